"""Compare an answer with the expected one.

Both are plain data, so an entry's `__eq__` never runs.
"""

import functools
import json
import math
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from golfbench.base.text import from_bytes
from golfbench.base.values import (
    ArrayAnswer,
    ByteString,
    DecimalAnswer,
    FractionAnswer,
    ObjectAnswer,
    Stream,
)
from golfbench.rules import codegolf
from golfbench.rules.tokens import TokenComparison

_Exact = FractionAnswer | DecimalAnswer
_PRINTABLE = (str, int, float, list, tuple, FractionAnswer, DecimalAnswer)


@dataclass(frozen=True)
class Mode:
    """One value of a problem's `compare`. `MODES`, below, lists them all."""

    # Called with the expected answer, the entry's answer and the tolerance.
    same: Callable[[Any, Any, float], bool]
    # What `same` gets from an entry that prints: a value of the expected type, the text as it is,
    # or a number or boolean whose truth counts.
    printed_as: Literal["value", "text", "truth"] = "value"
    # True if two integers match only when equal. It makes `fill` faster; False is always safe.
    exact_integers: bool = False


def matches(mode: str, expected: Any, got: Any, tolerance: float = 0) -> bool:
    return mode_named(mode).same(expected, got, tolerance)


@functools.cache
def mode_named(name: str) -> Mode:
    """One of `MODES`, or "tokens" followed by flags. Raises ValueError for any other name."""
    if name in MODES:
        return MODES[name]
    if name.startswith("tokens "):
        return _output_mode(TokenComparison.parse(name.split()[1:]).same)
    raise ValueError(f"it must be one of {', '.join(MODES)}")


def truth(value: Any) -> bool | None:
    """None for an answer that is neither true nor false, such as an array of several items."""
    said = getattr(value, "truth", bool(value))
    return None if said is None else bool(said)


def trim(text: str) -> str:
    """Forgive spaces at the end of each line, and newlines at the end."""
    return "\n".join(line.rstrip(" ") for line in text.split("\n")).rstrip("\n")


def listed(value: Any) -> Any:
    """What an iterator yielded or an array holds, as a list; anything else as it is."""
    if isinstance(value, ArrayAnswer):
        return list(value)
    return list(value.items) if isinstance(value, Stream) else value


def plain(value: Any) -> Any:
    """As `listed`, at every depth."""
    value = listed(value)
    if isinstance(value, dict):
        items = {name: plain(item) for name, item in value.items()}
        return ObjectAnswer(items) if isinstance(value, ObjectAnswer) else items
    return type(value)(map(plain, value)) if isinstance(value, list | tuple) else value


def _same_text(expected: Any, got: Any, _: float) -> bool:
    both = isinstance(expected, _PRINTABLE) and isinstance(got, _PRINTABLE)
    return both and trim(str(expected)) == trim(str(got))


def _output_mode(same: Callable[[bytes, bytes], bool]) -> Mode:
    """A mode that compares the bytes of two outputs. A value stands for what `print` writes."""

    def output(value: Any) -> bytes:
        text = value if isinstance(value, str) else f"{value}\n"
        try:
            return text.encode("utf-8", "surrogateescape")
        except UnicodeEncodeError:
            return text.encode("utf-8", "surrogatepass")

    def same_output(expected: Any, got: Any, _: float) -> bool:
        both = isinstance(expected, _PRINTABLE) and isinstance(got, _PRINTABLE)
        return both and same(output(expected), output(got))

    return Mode(same_output, printed_as="text")


def _same_but_for_the_end(expected: bytes, got: bytes) -> bool:
    """anarchy golf's rule. The site uses Ruby's `rstrip`, which also strips NUL bytes."""
    wanted, output = (
        each.replace(b"\r\n", b"\n").rstrip(b"\0\t\n\v\f\r ") for each in (expected, got)
    )
    return wanted == output


def _same(expected: Any, got: Any, tolerance: float) -> bool:
    if expected == got:
        return True
    got = listed(got)
    if isinstance(expected, list | tuple):
        return (
            isinstance(got, list | tuple)
            and len(expected) == len(got)
            and all(_same(a, b, tolerance) for a, b in zip(expected, got, strict=True))
        )
    if isinstance(expected, dict):
        if isinstance(got, ObjectAnswer) and all(type(name) is int for name in expected):
            expected = {str(name): item for name, item in expected.items()}
        return (
            isinstance(got, dict)
            and expected.keys() == got.keys()
            and all(_same(expected[name], got[name], tolerance) for name in expected)
        )
    if isinstance(expected, bytes):
        return isinstance(got, ByteString) and got.raw() == expected
    if isinstance(expected, float | complex) and isinstance(got, int | float | complex):
        return _close(expected, got, tolerance)
    if isinstance(expected, float | complex) and isinstance(got, _Exact):
        try:
            return _close(expected, float(got), tolerance)
        except OverflowError:
            return False
    return False


def _close(expected: complex, got: complex, tolerance: float) -> bool:
    if not tolerance:
        return expected != expected and got != got  # both NaN
    try:
        error = abs(expected - got)
    except OverflowError:
        return False
    return math.isfinite(error) and error <= tolerance * max(1, abs(expected))


def _same_numbers(expected: Any, got: Any, tolerance: float) -> bool:
    """Two texts are compared word by word."""
    if not (isinstance(expected, str) and isinstance(got, str)):
        return _same(expected, got, tolerance)

    def same(wanted: str, word: str) -> bool:
        try:
            if wanted.lstrip("+-").isdigit():
                return int(wanted) == (int(word) if word.lstrip("+-").isdigit() else float(word))
            return _close(float(wanted), float(word), tolerance)
        except ValueError:
            return False

    wanted, words = expected.split(), got.split()
    pairs = zip(wanted, words, strict=False)
    return len(wanted) == len(words) and all(a == b or same(a, b) for a, b in pairs)


def frozen(value: Any) -> Any:
    """A hashable form of a value, in which lists and tuples are alike."""
    value = listed(value)
    if isinstance(value, list | tuple):
        return tuple(map(frozen, value))
    if isinstance(value, dict):
        return dict, frozenset((name, frozen(item)) for name, item in value.items())
    return frozenset(value) if isinstance(value, set) else value


def _same_items(expected: Any, got: Any, _: float) -> bool:
    if isinstance(expected, str) and isinstance(got, str):
        expected, got = trim(expected).split("\n"), trim(got).split("\n")
    got = listed(got)
    if all(isinstance(each, list | tuple | set | frozenset) for each in (expected, got)):
        return Counter(map(frozen, expected)) == Counter(map(frozen, got))
    return _same(expected, got, 0)


def _same_grid(expected: Any, got: Any, _: float) -> bool:
    """Kaggle's rule: the answer goes through JSON, where a minus sign is refused, even -0.0."""
    try:
        text = json.dumps(got)
    except (TypeError, ValueError):
        return False
    return "-" not in text and _same(expected, json.loads(text), 0)


def _hole_mode(any_case: bool = False, delimiter: str | None = None) -> Mode:
    def same(expected: bytes, got: bytes) -> bool:
        return codegolf.same(from_bytes(expected), from_bytes(got), any_case, delimiter)

    return _output_mode(same)


MODES = {
    "exact": Mode(lambda expected, got, _: _same(expected, got, 0), exact_integers=True),
    "truthy": Mode(lambda expected, got, _: truth(expected) == truth(got), printed_as="truth"),
    "float": Mode(_same_numbers, exact_integers=True),
    "unordered": Mode(_same_items, exact_integers=True),
    "text": Mode(_same_text, printed_as="text", exact_integers=True),
    "grid": Mode(_same_grid, exact_integers=True),
    "rstrip": _output_mode(_same_but_for_the_end),
    "tokens": _output_mode(TokenComparison().same),
    "code.golf": _hole_mode(),
    "code.golf-any-case": _hole_mode(any_case=True),
    "code.golf-any-order": _hole_mode(delimiter="\n"),
    "code.golf-any-order-paragraphs": _hole_mode(delimiter="\n\n"),
}
