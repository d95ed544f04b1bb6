"""Parse JSON, allowing comments and trailing commas, and find the line that a value is on."""

import json
import re
import sys
from collections import Counter
from typing import Any

from golfbench.base.errors import InputError, bad_line
from golfbench.base.text import MINUS, line_at
from golfbench.base.values import MAX_DEPTH, MAX_DIGITS, show
from golfbench.problem.casefiles.casefile import limit_count

JsonPath = tuple[int | str, ...]
"""The index of a value in the file, then the indices and keys that lead into it."""

_STRING = r'"(?>(?:[^"\\\n]++|\\.)*)"?'
_COMMENT = r"(?://|#).*|/\*(?s:.*?)(?:\*/|\Z)"
_LOOSE = re.compile(rf"{_STRING}|({_COMMENT})|True|False|None|[^\x00-\x7f]")
_LAST_COMMA = re.compile(rf"{_STRING}|[\[{{,]\s*+,|(,)(?=\s*+[\]}}])")
_STRICT = {"True": "true", "False": "false", "None": "null", "\xa0": " "}
_GAP = re.compile(r"[\s,:]*")
_PLAIN = json.JSONDecoder()


class _Repeated(Exception):
    """A key that an object has twice: `json` would silently keep the last."""


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = {sys.intern(name): value for name, value in pairs}  # interned keys save memory
    if len(found) < len(pairs):
        raise _Repeated(Counter(name for name, _ in pairs).most_common(1)[0][0])
    return found


_CAREFUL = json.JSONDecoder(object_pairs_hook=_object)


class JsonDocument:
    """The `values` in a file: one for JSON, several for JSON Lines."""

    def __init__(self, text: str, origin: str) -> None:
        self.text, self.origin = text, origin
        self.values: list[Any] = []
        self._starts: list[int] = []
        try:
            self._parse()
        except json.JSONDecodeError:
            self.text = _tidied(text)
            try:
                self._parse()
            except json.JSONDecodeError as error:
                raise self._invalid(error) from None

    def locate(self, place: JsonPath) -> str:
        """A value's line and path, for a message. This is slow: it parses the text again."""
        offset = self._starts[int(place[0])]
        for step in place[1:]:
            offset = self._skip(offset + 1)
            if isinstance(step, int):
                for _ in range(step):
                    offset = self._next(offset)
            else:
                while _PLAIN.raw_decode(self.text, offset)[0] != step:
                    offset = self._next(self._next(offset))
                offset = self._next(offset)
        way = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in place[1:])
        return f"line {line_at(self.text, offset)}" + (f" ({way.removeprefix('.')})" if way else "")

    def fault(self, place: JsonPath, cause: str) -> InputError:
        return InputError(f"{self.origin}: {self.locate(place)}: {cause}")

    def _skip(self, offset: int) -> int:
        gap = _GAP.match(self.text, offset)
        return gap.end() if gap else offset

    def _next(self, offset: int) -> int:
        return self._skip(_PLAIN.raw_decode(self.text, offset)[1])

    def _parse(self) -> None:
        self.values, self._starts = [], []
        offset = self._skip(0)
        while offset < len(self.text):
            self._starts.append(offset)
            limit_count(len(self._starts), "cases", self.origin)
            try:
                value, end = _CAREFUL.raw_decode(self.text, offset)
            except json.JSONDecodeError:
                raise
            except _Repeated as error:
                raise self._repeated(error.args[0], offset) from None
            except RecursionError:
                raise self._at(offset, f"nested deeper than the limit of {MAX_DEPTH}") from None
            except ValueError:
                raise self._at(offset, f"a number of over {MAX_DIGITS:,} digits") from None
            self.values.append(value)
            offset = self._skip(end)

    def _at(self, offset: int, cause: str) -> InputError:
        return bad_line(self.origin, line_at(self.text, offset), cause)

    def _invalid(self, error: json.JSONDecodeError) -> InputError:
        cause = error.msg.removesuffix(" at").removesuffix(" starting")
        start = line_at(self.text, self._starts[-1])
        near = self.text[error.pos : error.pos + 20].partition("\n")[0]
        where = f"at {show(near)}" if near else "at the end"
        if start != error.lineno:
            where += f", in the value that starts on line {start}"
        return self._at(error.pos, f"not valid JSON: {cause[0].lower()}{cause[1:]} {where}")

    def _repeated(self, name: str, start: int) -> InputError:
        seen: list[int | None] = [None]  # for each open object, where it first has the key
        for token in re.compile(rf"({_STRING})(\s*:)?|[{{}}]").finditer(self.text, start):
            if token[0] == "{":
                seen.append(None)
            elif token[0] == "}":
                seen.pop()
            elif token[2] and json.loads(token[1]) == name:
                if seen[-1] is not None:
                    first = line_at(self.text, seen[-1])
                    return self._at(token.start(), f"the key {show(name)} is also on line {first}")
                seen[-1] = token.start()
        return self._at(start, f"the key {show(name)} is there twice")


def _tidied(text: str) -> str:
    """Make loose JSON strict: comments, trailing commas, `True`, dashes. Line numbers stay."""

    def strict(match: re.Match[str]) -> str:
        if match[1]:
            return " " + "\n" * match[1].count("\n")
        return match[0] if match[0][0] == '"' else _STRICT.get(match[0], match[0].translate(MINUS))

    return _LAST_COMMA.sub(lambda match: " " if match[1] else match[0], _LOOSE.sub(strict, text))
