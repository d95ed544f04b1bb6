"""What golfers have decided about a problem's cases and inputs since it was made."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal

from golfbench.base.values import Args
from golfbench.problem.case import Case, key

Decision = Literal["case", "remove", "invalid", "assume", "drop"]


@dataclass(frozen=True)
class Ruling:
    decision: Decision  # case, remove, invalid, assume or drop
    args: Args = ()
    answer: Any = None  # of a case
    facts: tuple[str, ...] = ()  # to assume or to drop; for an invalid input, to assume
    # For an invalid input that no fact explains: the entry that relies on the precondition, and its
    # dialect. From then on, an input counts only where that entry agrees with the reference.
    source: bytes = b""
    dialect: str = ""


class Rulings:
    """The sum of some rulings, oldest first. Of two on one input, the later holds."""

    def __init__(self, rulings: Iterable[Ruling] = ()) -> None:
        self.all = list(rulings)
        on_inputs = (each for each in self.all if each.decision not in ("assume", "drop"))
        self._latest = latest = {key(each.args): each for each in on_inputs}
        self.invalid = [each.args for each in latest.values() if each.decision == "invalid"]
        self.with_sources = [each for each in latest.values() if each.source]
        self.facts = [  # each with whether it is assumed
            (fact, each.decision != "drop")
            for each in self.all
            if each.decision != "invalid" or latest[key(each.args)].decision == "invalid"
            for fact in each.facts
        ]

    @property
    def cases(self) -> list[Case]:
        ruled = self._latest.values()
        return [Case(each.args, each.answer) for each in ruled if each.decision == "case"]

    def concerns(self, args: Args) -> bool:
        return key(args) in self._latest

    def applied(self, cases: list[Case]) -> list[Case]:
        """Without the cases that were removed. One that was mended keeps its place."""
        if not self._latest:
            return cases
        ruled = ((case, self._latest.get(key(case.args))) for case in cases)
        return [
            Case(case.args, ruling.answer) if ruling else case
            for case, ruling in ruled
            if not ruling or ruling.decision == "case"
        ]

    def added(self, known: list[Case]) -> list[Case]:
        """The cases that are not among these."""
        inputs = {key(case.args) for case in known} if self._latest else set()
        return [case for case in self.cases if key(case.args) not in inputs]
