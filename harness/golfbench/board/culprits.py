"""The one argument of a generated run that went wrong, in lines for people."""

from golfbench.base import values
from golfbench.base.text import clip, count, visible
from golfbench.board import excerpts
from golfbench.judge.locate import Difference, locate
from golfbench.judge.verdict import Counterexample, Culprit

_MOST_LINES, _WIDTH = 60, 2000


def _difference(culprit: Culprit) -> Difference | None:
    return locate(Counterexample((), culprit.expected, culprit.got), "code.golf", 0)


def _shown(answer: str) -> str:
    return values.show(answer, _WIDTH) if answer else "nothing"


def _is_short(culprit: Culprit) -> bool:
    both = culprit.expected, culprit.got
    return excerpts.is_small(*both) and not excerpts.are_pictures(*both)


def _which(culprit: Culprit, arguments: int) -> str:
    if culprit.number is None:
        return count(arguments, "argument")
    return f"argument {culprit.number + 1:,} of {arguments:,}"


def one_line(culprit: Culprit, arguments: int, answered: bool) -> str:
    """Without `answered`, it names only the argument."""
    given = f"{_which(culprit, arguments)}, {values.show(culprit.argument, 80)}"
    if not answered:
        return given
    if not _is_short(culprit) and (found := _difference(culprit)):
        return f"{given}: {excerpts.one_line(found)}"
    return f"{given}: expected {_shown(culprit.expected)}, got {_shown(culprit.got)}"


def lines(culprit: Culprit, arguments: int, answered: bool) -> list[str]:
    is_block = "\n" in culprit.argument
    given = culprit.argument if is_block else values.show(culprit.argument, _WIDTH)
    shown = [f"in       {_which(culprit, arguments)}", *_block("input", given)]
    shown += _block("picture", culprit.picture)
    if not answered:
        return shown + _block("expected", culprit.expected)
    if _is_short(culprit) or not (found := _difference(culprit)):
        return [*shown, f"expected {_shown(culprit.expected)}", f"got      {_shown(culprit.got)}"]
    return shown + excerpts.lines(culprit.expected, culprit.got, found)


def _block(label: str, text: str) -> list[str]:
    rows = [visible(clip(row, _WIDTH)) for row in text.splitlines()]
    if len(rows) > _MOST_LINES:
        rows[_MOST_LINES:] = [f"and {count(len(rows) - _MOST_LINES, 'more line')}"]
    return [f"{'' if at else label:9}{row}" for at, row in enumerate(rows)]
