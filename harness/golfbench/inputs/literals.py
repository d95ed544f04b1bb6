"""The numbers and strings in a source, near which its behaviour tends to change."""

import itertools
import math
import re
from collections.abc import Iterable
from dataclasses import dataclass

from golfbench.base.text import source_text

_NUMBER = re.compile(r"0[xX][0-9a-fA-F]{1,16}|[0-9]{1,18}(?:e[0-9]{1,2})?")
_FLOAT = re.compile(r"[0-9]{0,18}\.[0-9]{1,18}(?:e-?[0-9]{1,2})?|[0-9]{1,18}e-[0-9]{1,2}")
_POWER = re.compile(r"([0-9]{1,4})(\*\*|<<|\*)([0-9]{1,3})(?![0-9])")
_STRING = re.compile(r"""(["'])((?:\\.|(?!\1)[^\\\n]){1,200})\1""")
# Text as other languages write it: a template, a list of words, and a pattern or a character where
# an operand is due, which sets those two apart from a division and a conditional.
_OTHER_TEXT = re.compile(
    r"`([^`\n]{1,200})`|(?:\bqw|%w)[(\[{]([^)\]}\n]{1,200})"
    r"|(?:^|[(\[{,;=~!&|?:]|\b(?:if|unless|split)\b) ?(?:/((?:\\.|[^/\\\n]){1,200})/|\?(\w)\b)"
)
_MOST = 200
_LONGEST_WORD = 12


@dataclass(frozen=True)
class Literals:
    integers: tuple[int, ...] = ()
    floats: tuple[float, ...] = ()
    words: tuple[str, ...] = ()

    @staticmethod
    def of(constants: Iterable[object]) -> "Literals":
        integers, floats, words = set(), set(), set()
        for each in constants:
            if type(each) is int and each < 1 << 64:
                integers.add(each)
            elif type(each) is float and math.isfinite(each):
                floats.add(each)
            elif type(each) is str:
                pieces = (each, *each.split(), *re.findall(r"\w+|\W", each))
                words |= {piece for piece in pieces if 0 < len(piece) <= _LONGEST_WORD}
                words |= set(each)
        largest = sorted(integers, reverse=True)
        longest = sorted(words, key=lambda word: (-len(word), word))
        return Literals(*(tuple(each[:_MOST]) for each in (largest, sorted(floats), longest)))  # type: ignore[arg-type]

    def __add__(self, other: "Literals") -> "Literals":
        return Literals(
            self.integers + other.integers, self.floats + other.floats, self.words + other.words
        )


def literals(source: bytes) -> Literals:
    """Found by pattern, not by parsing, so those inside an `exec` string count too."""
    text = source_text(source)
    found: list[object] = [match[1] for match in _STRING.findall(text)]
    found += map("".join, _OTHER_TEXT.findall(text))
    found += map(float, _FLOAT.findall(text))
    for number in _NUMBER.findall(text):
        mantissa, _, exponent = number.partition("e")
        hexadecimal = number[:2].lower() == "0x"
        found.append(int(number, 16) if hexadecimal else int(mantissa) * 10 ** int(exponent or 0))
    for left, operator, right in _POWER.findall(text):
        a, b = int(left), int(right)
        found.append({"**": a**b, "<<": a << b, "*": a * b}[operator])
    return Literals.of(found)


def around(numbers: Iterable[int]) -> list[int]:
    """Each number, then the neighbours of each, then their negatives."""
    numbers = list(numbers)
    near = [number + step for step in (0, 1, -1, 2, -2) for number in numbers]
    return list(dict.fromkeys(itertools.chain(near, (-number for number in numbers))))
