"""Plain data, and the tagged JSON that carries it out of a worker and into records.

None, booleans, strings, lists, finite floats and small integers are themselves. Anything else is an
object with one key: `tuple`, `set`, `frozenset` (a list), `bytes`, `int` (hex), `float` ("nan"),
`dict` (a list of pairs) or `complex` (`[re, im]`). Decoding never runs code.
"""

import json
import math
import re
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any

from golfbench.base.text import clip, visible

Args = tuple[Any, ...]

MAX_DEPTH = 100
MAX_RATIO_BITS = 1 << 19  # reducing a fraction is quadratic
# Converting digits is quadratic, so the limit stays, but far above Python's 4,300.
MAX_DIGITS = 200_000
if 0 < sys.get_int_max_str_digits() < MAX_DIGITS:
    sys.set_int_max_str_digits(MAX_DIGITS)


@dataclass(frozen=True)
class Opaque:
    """An answer that is not plain data. It equals no expected value."""

    description: str
    truth: bool | None  # None if it is neither true nor false

    def __repr__(self) -> str:
        return self.description


@dataclass(frozen=True)
class Stream:
    """What an iterator yielded."""

    items: tuple[Any, ...]
    truth: bool = True  # an iterator is true even when empty, but a range is not

    def __repr__(self) -> str:
        return f"iter({list(self.items)!r})"


class ByteString(str):
    """A Python 2 `str`, which stands for text and for bytes alike."""

    def raw(self) -> bytes:
        return self.encode("utf-8", "surrogateescape")


class ObjectAnswer(dict[str, Any]):
    """A JavaScript object. Its keys can only be text, so "1" also stands for the number."""


# Only an answer can be one of these three. A problem's own Fraction or Decimal is not plain data.


class FractionAnswer(Fraction):
    """A rational number that is not whole."""

    def __repr__(self) -> str:
        return f"Fraction({self.numerator}, {self.denominator})"


class DecimalAnswer(Decimal):
    """A finite Decimal."""


class ArrayAnswer(list[Any]):
    """A numpy array or a sympy matrix. It acts as a list, but has its own truth value."""

    truth: bool | None = None

    def __repr__(self) -> str:
        return f"array({self})"

    def __str__(self) -> str:
        return super().__repr__()


def encode(value: Any) -> Any:
    """Tagged JSON for plain data. Raises TypeError for anything else."""
    if value is None or isinstance(value, bool | str):
        return value
    if isinstance(value, int):
        return int(value) if abs(value) < 1 << 63 else {"int": f"{value:x}"}
    if isinstance(value, float):
        return value if math.isfinite(value) else {"float": repr(value)}
    if isinstance(value, list):
        if isinstance(value, ArrayAnswer):
            return {"array": [encode(list(value)), value.truth]}
        return [encode(item) for item in value]
    if isinstance(value, Stream):
        return {"stream" if value.truth else "false stream": [encode(item) for item in value.items]}
    if isinstance(value, tuple):
        return {"tuple": [encode(item) for item in value]}
    if isinstance(value, bytes):
        return {"bytes": value.hex()}
    if isinstance(value, complex):
        return {"complex": [encode(value.real), encode(value.imag)]}
    if isinstance(value, dict):
        tag = "object" if isinstance(value, ObjectAnswer) else "dict"
        return {tag: [[encode(key), encode(item)] for key, item in value.items()]}
    if isinstance(value, set | frozenset):
        tag = "set" if isinstance(value, set) else "frozenset"
        return {tag: sorted((encode(item) for item in value), key=json.dumps)}
    if isinstance(value, Opaque):
        return {"opaque": [value.description, value.truth]}
    if isinstance(value, FractionAnswer):
        return {"fraction": [encode(value.numerator), encode(value.denominator)]}
    if isinstance(value, DecimalAnswer):
        return {"decimal": str(value)}
    raise TypeError(f"a {type(value).__name__} is not plain data")


def _truth(part: Any) -> bool | None:
    return None if part is None else part is True


def _fraction(parts: list[Any]) -> FractionAnswer:
    top, bottom = parts
    if max(int.bit_length(top), int.bit_length(bottom)) > MAX_RATIO_BITS:
        raise ValueError("too long a fraction")
    return FractionAnswer(top, bottom)


def _decimal(text: str) -> DecimalAnswer:
    if not (number := DecimalAnswer(text)).is_finite():  # comparing a signalling NaN raises
        raise ValueError("not a finite decimal")
    return number


def _array(parts: list[Any]) -> ArrayAnswer:
    array = ArrayAnswer(list.copy(parts[0]))
    array.truth = _truth(parts[1])
    return array


_DECODERS: dict[str, tuple[type, Callable[[Any], Any]]] = {
    "int": (str, lambda text: int(text, 16)),
    "float": (str, float),
    "bytes": (str, bytes.fromhex),
    "str2": (str, lambda text: ByteString(bytes.fromhex(text).decode("utf-8", "surrogateescape"))),
    "complex": (list, lambda parts: complex(*parts)),
    "tuple": (list, tuple),
    "stream": (list, lambda items: Stream(tuple(items))),
    "false stream": (list, lambda items: Stream(tuple(items), truth=False)),
    "set": (list, set),
    "frozenset": (list, frozenset),
    "dict": (list, dict),
    "object": (list, ObjectAnswer),
    "opaque": (list, lambda parts: Opaque(str(parts[0]), _truth(parts[1]))),
    "fraction": (list, _fraction),
    "decimal": (str, _decimal),
    "array": (list, _array),
}


def _untag(tagged: dict[str, Any]) -> Any:
    ((tag, content),) = tagged.items()
    kind, build = _DECODERS[tag]
    if type(content) is not kind:
        raise ValueError(f"bad content for {tag}")
    return build(content)


_DECODER = json.JSONDecoder(object_hook=_untag)


def dumps(value: Any) -> str:
    return json.dumps(encode(value), separators=(",", ":"))


def loads(text: str) -> Any:
    """The inverse of `dumps`. Raises ValueError, and nothing else, for any other text."""
    try:
        value, end = _DECODER.raw_decode(text)
        if end < len(text):
            raise ValueError("text after the value")
        if text.count("[") > MAX_DEPTH and too_deep(
            value, MAX_DEPTH + 5
        ):  # an answer sits in a frame
            raise ValueError("nested too deeply")
    except (LookupError, TypeError, ArithmeticError, RecursionError) as error:
        raise ValueError(f"not tagged data: {type(error).__name__}") from None
    return value


def _parts(value: Any) -> Iterable[Any]:
    if isinstance(value, dict):
        return [*value, *value.values()]
    if isinstance(value, Stream):
        return value.items
    return value if isinstance(value, list | tuple | set | frozenset) else ()


def too_deep(value: Any, limit: int = MAX_DEPTH) -> bool:
    level = [value]
    for _ in range(limit):
        if not (level := [part for holder in level for part in _parts(holder)]):
            return False
    return True


def show(value: Any, width: int = 200) -> str:
    """A short, safe rendering for people."""
    try:
        # Python spells a byte that was not UTF-8 as a surrogate; people know it as \xff.
        text = re.sub(r"(\\\\)|\\udc(?=[89a-f])", lambda match: match[1] or "\\x", repr(value))
        return visible(clip(text, width), keep="")
    except ValueError:
        return "<a number too long to show>"


def typed_value(value: Any) -> str:
    """As a user would type it: all of it, on one line, with double quotes where they serve."""
    if isinstance(value, str):
        text = repr(value)
        return f'"{text[1:-1]}"' if text[0] == "'" and '"' not in value else text
    if type(value) in (list, tuple):
        items = ", ".join(map(typed_value, value))
        return f"[{items}]" if type(value) is list else f"({items}{',' * (len(value) == 1)})"
    if type(value) is dict:
        pairs = (f"{typed_value(name)}: {typed_value(item)}" for name, item in value.items())
        return f"{{{', '.join(pairs)}}}"
    return repr(value)


def holds_text(value: Any) -> bool:
    if isinstance(value, dict | list | tuple | set | frozenset):
        return any(map(holds_text, value.items() if isinstance(value, dict) else value))
    return isinstance(value, str | bytes)


def typed_arguments(args: Args) -> str:
    return ", ".join(map(typed_value, args))


def show_call(name: str, args: Args, width: int = 200) -> str:
    return f"{visible(name, keep='')}({', '.join(show(arg, width) for arg in args)})"


def to_json(value: Any) -> Any:
    """The natural JSON for `--json`: sequences are arrays, and what JSON lacks is a string."""
    if isinstance(value, list | tuple | Stream):
        return [to_json(item) for item in _parts(value)]
    if isinstance(value, dict) and all(isinstance(key, str) for key in value):
        return {key: to_json(item) for key, item in value.items()}
    if isinstance(value, float) and math.isfinite(value):
        return value
    # Readers of JSON commonly refuse integers past 4,300 digits.
    if isinstance(value, int) and value.bit_length() < 14_000:
        return value
    return value if value is None or isinstance(value, str) else show(value, 10_000)
