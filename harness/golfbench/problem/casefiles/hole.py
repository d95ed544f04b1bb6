"""The cases of a code.golf hole: the file that `golf new --holes` wrote, and saved replies.

A case is one run: many tests as the arguments, and all their answers as the output.
"""

import json
import random
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from golfbench.base.errors import InputError
from golfbench.base.text import count
from golfbench.base.values import Args
from golfbench.problem.case import Case
from golfbench.problem.casefiles.casefile import CaseFile, TextReader
from golfbench.problem.casefiles.jsontext import JsonDocument
from golfbench.rules import codegolf

FORMAT = 1
_UPDATE = "`golf new --holes CHECKOUT` adds its generator"
_ADVICE = (
    "to add cases, save the site's replies to `POST /solution` as .json files in the problem's "
    "cases/ folder, or write an oracle"
)
_SHUFFLES = 3  # of a table; each stands for one submission to the site
_RUNS = ("whole", "halves", "twice")

Test = tuple[str, str]


@dataclass(frozen=True)
class HoleCases:
    """A code.golf hole's `cases/hole.json`, which also has `"format": 1`."""

    output: str | None = None  # the fixed output
    tests: list[Test] = field(default_factory=list)  # pairs of one argument and its answer
    separator: str = "\n"  # what stands between two answers
    runs: str = "whole"  # whole: shuffled; halves: also each half; twice: also in order
    generated: bool = False  # the site makes further tests
    alternatives: bool = False  # a test that is listed twice may have either answer
    any_case: bool = False  # letter case is ignored
    unfollowed: str = ""  # why a generated hole was given no generator

    def dumps(self) -> bytes:
        return json.dumps({"format": FORMAT, **asdict(self)}, indent=1).encode() + b"\n"

    def cases(self) -> list[Case]:
        if self.output is not None:
            return [Case((), self.output)]
        runs = dict.fromkeys(tuple(run) for run in self._runs() if run)
        return [Case(tuple(test[0] for test in run), self._output(run)) for run in runs]

    def _runs(self) -> Iterator[list[Test]]:
        """The seeds are fixed, so that two machines judge alike."""
        tests = list(dict(self.tests[::-1]).items())[::-1] if self.alternatives else self.tests
        if self.runs == "twice":
            yield tests
        for seed in range(_SHUFFLES):
            yield (shuffled := random.Random(seed).sample(tests, len(tests)))
            if self.runs == "halves":
                yield from (shuffled[: len(tests) // 2], shuffled[len(tests) // 2 :])

    def _output(self, run: tuple[Test, ...]) -> str:
        return self.separator.join(answer for _, answer in run if answer)

    def checker(self) -> Callable[[Args, Any, Any], bool]:
        """For a table that gives several right answers to one test."""
        right: dict[str, list[str]] = {}
        for test, answer in self.tests:
            right.setdefault(test, []).append(answer)

        def check(args: Args, expected: Any, got: Any) -> bool:
            wanted, given = (
                codegolf.trimmed(each).split(self.separator) for each in (expected, got)
            )
            return len(wanted) == len(given) == len(args) and all(
                any(codegolf.same(each, answer, self.any_case) for each in right.get(arg, [usual]))
                for arg, usual, answer in zip(args, wanted, given, strict=True)
            )

        return check


def is_reply(document: JsonDocument) -> bool:
    first = document.values[0] if document.values else None
    return isinstance(first, dict) and isinstance(first.get("runs"), list)


def read_reply(document: JsonDocument) -> CaseFile:
    return _found("reply of code.golf", HoleCases(generated=True), _replied(document))


def read_folder(folder: Path, reader: TextReader, has_generator: bool) -> CaseFile:
    """A generator puts the site's fixed tests into its own runs, among others."""
    hole, cases = HoleCases(generated=True), []
    for path in sorted(folder.glob("[!.]*")):
        if not path.is_file():
            continue
        document = JsonDocument(reader.read(path), str(path))
        if path.name == "hole.json":
            hole = _hole(document)
            cases += [] if has_generator else [(case, path.name) for case in hole.cases()]
        else:
            cases += _replied(document)
    return _found("code.golf hole", hole, cases)


def _found(name: str, hole: HoleCases, placed: list[tuple[Case, str]]) -> CaseFile:
    cases, caveat = [case for case, _ in placed], ""
    tests = len({arg for case in cases for arg in case.args})
    remedy = f"{hole.unfollowed}; {_ADVICE}" if hole.unfollowed else _UPDATE
    if not cases:
        caveat = f"this hole has no cases, since the site generates them; {remedy}"
    elif hole.generated and tests:
        caveat = f"rests on only {count(tests, 'test')}, where the site makes new ones; {remedy}"
    implied = {"compare": hole.checker()} if hole.alternatives else {}
    return CaseFile(
        name, cases, lambda index: placed[index][1], implied, caveat=caveat, site="code.golf"
    )


def _hole(document: JsonDocument) -> HoleCases:
    try:
        fields = dict(*document.values)
        if (version := fields.pop("format")) != FORMAT:
            raise InputError(f"{document.origin}: format {version!r} needs a newer golfbench")
        fields["tests"] = [(test, answer) for test, answer in fields.get("tests", [])]
        hole = HoleCases(**fields)
        texts = [hole.output or "", hole.separator, *(part for t in hole.tests for part in t)]
        if hole.runs in _RUNS and hole.separator and all(isinstance(t, str) for t in texts):
            return hole
    except (TypeError, ValueError, KeyError):
        pass
    raise InputError(f"{document.origin}: it is damaged; `golf new --holes` writes it")


def _replied(document: JsonDocument) -> list[tuple[Case, str]]:
    """Each run's arguments and the site's own answer, whether or not the solution passed."""
    cases = []
    for index, reply in enumerate(document.values):
        runs = reply.get("runs") if isinstance(reply, dict) else None
        if not isinstance(runs, list) or not runs:
            raise document.fault((index,), "not a reply to `POST /solution`: it has no runs")
        for number, run in enumerate(runs):
            match run:
                case {"args": list() | None as args, "answer": str(answer)} if (
                    answer.strip() and all(isinstance(arg, str) for arg in args or ())
                ):
                    where = f"{Path(document.origin).name}, run {number + 1}"
                    cases.append((Case(tuple(args or ()), answer), where))
                case _:
                    raise document.fault((index, "runs", number), "a run needs `args` and `answer`")
    return cases
