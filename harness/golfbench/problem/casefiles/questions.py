"""The question that is raised where a text has several likely readings."""

import shlex
from collections.abc import Sequence
from typing import NamedTuple

from golfbench.base import values
from golfbench.base.errors import InputError
from golfbench.base.text import count
from golfbench.problem.case import Case
from golfbench.problem.casefiles.casefile import CaseFile
from golfbench.problem.reader.options import Hints

_REMEDY = "If none is right, change that line, or write each case as `input -> answer`."


class Choice(NamedTuple):
    hints: Hints  # with which the text is read so
    found: CaseFile
    may_lose_cases: bool = False  # it leaves out text that could be a case, or a part of one


class OfferedReading(NamedTuple):
    """One reading of a text, as the user is shown it."""

    read_as: tuple[str, ...]
    separator: str | None
    options: str  # those two, as on the command line
    cases: str  # how many, and the first in which the readings differ


class Ambiguous(InputError):
    """Cases could be read in several ways, or their one reading is in doubt.

    `question` says why, and `readings` are the likely ones, best first.
    """

    def __init__(self, question: str, choices: Sequence[Choice], is_tie: bool = False) -> None:
        self.question, self.choices, self.is_tie = question, choices, is_tie
        self.text = ""  # that was read
        tables = [choice.found.cases for choice in choices]
        rows = enumerate(zip(*tables, strict=False))
        start = next((at for at, cases in rows if any(case != cases[0] for case in cases)), 0)
        self.readings = [
            OfferedReading(
                hints.read_as,
                hints.separator,
                shlex.join(hints.as_options()),
                f"{count(len(found.cases), 'case')}: "
                + "; ".join(map(shown, found.cases[start:][:2])),
            )
            for hints, found, _ in choices
        ]
        listed = "".join(f"\n  {each.options}\n      {each.cases}" for each in self.readings)
        super().__init__(f"{question}. Choose a reading with its option:{listed}\n{_REMEDY}")


def shown(case: Case) -> str:
    return f"{values.show_call('f', case.args, 40)} → {values.show(case.expected, 40)}"
