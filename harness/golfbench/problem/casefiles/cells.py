"""Parse one cell of a table as a number, a truth value or a container."""

import ast
import contextlib
import json
import math
import re
import unicodedata
from typing import Any

from golfbench.base import values
from golfbench.base.decoding import MINUS
from golfbench.base.silence import no_warnings
from golfbench.problem.casefiles.casefile import too_deep

_WORDS = {"true": True, "false": False, "none": None, "null": None}
_INFINITE = re.compile(r"[-+]?inf(?:inity)?", re.IGNORECASE)
_INTEGER = re.compile(r"-?[1-9][0-9]{0,999}|0")
_SPACES = str.maketrans(dict.fromkeys("\xa0\u2009\u202f\u2019", "'"))
_SIGNS = re.compile(r"""("(?:[^"\\]|\\.)*+"?|'(?:[^'\\]|\\.)*+'?)|[^\x00-\x7f]""")
_MAX_LITERAL = 2_000_000  # for Python's parser, which needs far more memory than JSON's


def _number_pattern(mark: str, group: str) -> re.Pattern[str]:
    whole = rf"0|[1-9][0-9]*+|[1-9][0-9]{{0,2}}(?:[{group}'][0-9]{{3}})+"
    bare = r"|\.[0-9]+" if mark == "." else ""
    return re.compile(rf"[-+]?(?:(?:{whole})(?:[{mark}][0-9]+)?{bare})(?:[eE][-+]?[0-9]+)?")


_NUMBERS = {".": (_number_pattern(".", ","), ","), ",": (_number_pattern(",", "."), ".")}


def readings(cell: str) -> dict[str, Any]:
    """The cell's value by decimal mark ("." or ","), for each mark that fits. Empty for text.

    Raises ValueError for a number that is too large.
    """
    if _INTEGER.fullmatch(cell):
        return dict.fromkeys(".,", int(cell))
    cell = cell.strip()
    if cell.lower() in _WORDS:
        return dict.fromkeys(".,", _WORDS[cell.lower()])
    if cell.startswith(("[", "(", "{")):
        return _container(cell)
    cell = "".join(map(_narrow, cell.translate(MINUS | _SPACES))) if not cell.isascii() else cell
    if _INFINITE.fullmatch(cell):
        return dict.fromkeys(".,", float(cell))
    return {
        mark: _number(cell.replace(group, "").replace("'", "").replace(mark, "."))
        for mark, (pattern, group) in _NUMBERS.items()
        if pattern.fullmatch(cell)
    }


def _narrow(character: str) -> str:
    """A full-width digit or sign in ASCII. Full NFKC would turn 2² into 22."""
    wide = "\uff01" <= character <= "\uff5e"
    return unicodedata.normalize("NFKC", character) if wide else character


def _number(text: str) -> int | float:
    if text.lstrip("+-").isdigit():
        return int(text)
    if math.isinf(number := float(text)):
        raise ValueError(text)
    return number


def _container(cell: str) -> dict[str, Any]:
    """As `readings`, for a list, tuple, set or dict that is written in JSON or Python."""
    if not cell.isascii():
        cell = _SIGNS.sub(lambda match: match[1] or match[0].translate(MINUS), cell)
    failures = ValueError, SyntaxError, TypeError, OverflowError, RecursionError
    for parse in (json.loads, ast.literal_eval)[: 1 + (len(cell) <= _MAX_LITERAL)]:
        # Python's parser raises MemoryError for deep nesting. From the JSON parser it is a real
        # lack of memory, which must not silently turn the list into text.
        deep = () if parse is json.loads else (MemoryError,)
        with contextlib.suppress(*failures, *deep), no_warnings():
            value = parse(cell)
            if isinstance(value, list | tuple | set | dict) and not too_deep(value):
                values.encode(value)  # refuses `...`
                return dict.fromkeys(".,", value)
    return {}
