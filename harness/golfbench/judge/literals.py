"""The numbers in a source, near which its behaviour tends to change."""

import itertools
import re

_NUMBER = re.compile(rb"0[xX][0-9a-fA-F]{1,16}|[0-9]{1,18}(?:e[0-9]{1,2})?")
_POWER = re.compile(rb"([0-9]{1,4})(\*\*|<<|\*)([0-9]{1,3})(?![0-9])")
_MOST = 200


def literals(source: bytes) -> list[int]:
    """Found by pattern, not by parsing, so those inside an `exec` string count too."""
    found = set()
    for text in _NUMBER.findall(source):
        mantissa, _, exponent = text.partition(b"e")
        hexadecimal = text[:2].lower() == b"0x"
        found.add(int(text, 16) if hexadecimal else int(mantissa) * 10 ** int(exponent or 0))
    for left, operator, right in _POWER.findall(source):
        a, b = int(left), int(right)
        found.add({b"**": a**b, b"<<": a << b, b"*": a * b}[operator])
    return sorted((number for number in found if number < 1 << 64), reverse=True)[:_MOST]


def around(numbers: list[int]) -> list[int]:
    """Each number, then the neighbours of each, then their negatives."""
    near = [number + step for step in (0, 1, -1, 2, -2) for number in numbers]
    return list(dict.fromkeys(itertools.chain(near, (-number for number in numbers))))
