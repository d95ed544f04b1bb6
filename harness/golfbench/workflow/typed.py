"""Read a case that the user typed, such as `"abc", 2 -> "abcabc"`, guided by the known cases."""

import re
from collections.abc import Sequence
from typing import Any

from golfbench.base import values
from golfbench.base.errors import InputError
from golfbench.base.text import count
from golfbench.base.values import Args
from golfbench.problem.case import Case
from golfbench.problem.reader import grammar

_LONGEST = 1 << 20


def _literals(text: str) -> list[Any] | None:
    try:
        return grammar.items(text, strict=True)
    except grammar.LimitError as error:
        raise InputError(f"{values.show(text, 60)}: {error}") from None


def _values(text: str, known: Sequence[Sequence[Any]], what: str) -> Sequence[Any]:
    """Parse Python literals. If the known cases have one text here, unquoted input is that text."""
    if len(text) > _LONGEST:
        raise InputError(f"the {what} is longer than the limit of {_LONGEST:,} characters")
    found, counts = _literals(text), set(map(len, known))
    if counts == {1} and all(type(each[0]) is str for each in known):
        return found if found and [*map(type, found)] == [str] else [text.strip()]
    example = f", such as {values.show(_Typed(known[0]), 60)}" if known else ""
    if found is None:
        raise InputError(f"{text.strip()!r}: write the {what} as Python or JSON values{example}")
    if len(counts) == 1 and len(found) not in counts:
        wanted = count(min(counts), "value")
        raise InputError(f"{text.strip()!r}: give {wanted} as the {what}{example}")
    has_tuples = any('{"tuple"' in values.dumps(list(each)) for each in known[:100])
    return found if has_tuples else _listed(found)


class _Typed(tuple[Any, ...]):
    def __repr__(self) -> str:
        return values.typed_arguments(tuple(self))


def _listed(value: Any) -> Any:
    return list(map(_listed, value)) if isinstance(value, list | tuple) else value


def arguments(text: str, cases: Sequence[Case]) -> Args:
    return tuple(_values(text, [case.args for case in cases], "arguments"))


def answer(text: str, cases: Sequence[Case]) -> Any:
    (value,) = _values(text, [[each.expected] for each in cases] or [[None]], "answer")
    return value


def case(text: str, cases: Sequence[Case]) -> Case:
    sides = [(text[: m.start()], text[m.end() :]) for m in re.finditer("->|=>|→", text)]
    if not sides:
        raise InputError(f"{values.show(text, 60)}: write a case as ARGUMENTS -> ANSWER")
    written = (each for each in sides if _literals(each[0]) is not None)
    if (split := next(written, None)) is None and sides[1:]:
        raise InputError(f"{values.show(text, 60)} has several arrows; put its texts in quotes")
    left, right = split or sides[0]
    expected = answer(right, cases)
    return Case(arguments(left, cases), expected)
