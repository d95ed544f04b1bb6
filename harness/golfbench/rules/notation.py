"""Values as languages other than Python write them."""

import json
import re
from collections.abc import Mapping
from typing import Any

from golfbench.base.text import clip, visible

_WORDS = {"true": "True", "false": "False", "Infinity": "inf"}
_WORDS |= dict.fromkeys(("null", "nil", "undefined"), "None")
_PART = re.compile(
    r"""(?x)
    (?P<text> "(?>(?:[^"\\]|\\.)*)" | '(?>(?:[^'\\]|\\.)*)' )
    | (?P<kind> \b(?:Map|[A-Z][a-z]++[0-9]++(?:Clamped)?Array|Set)\([0-9]++\)\ (?=[\[{]) )
    | (?<=[{,\s]) (?P<key> [A-Za-z_$][\w$]*+ ) (?=:\ )
    | (?<=[\[{,\s]) :(?P<symbol> [A-Za-z_]\w*+ )
    | \b(?P<big> [0-9]++ )n\b
    | (?P<arrow> => )
    | \b(?P<word> [A-Za-z]++ )\b
    """
)
_SET = re.compile(r"Set\(0\) \{\}|Set\[(.*)\]|#<Set: \{(.*)\}>", re.S)


def in_python(text: str) -> str:
    """Printed values, with `true`, `nil`, `5n`, `{ a: 1 }` or `{1 => 2}` as Python prints them."""

    def translated(part: re.Match[str]) -> str:
        match part.lastgroup:
            case "key" | "symbol":
                return repr(part[part.lastgroup])
            case "word":
                return _WORDS.get(part[0], part[0])
            case "kind":
                return ""
            case "arrow":
                return ":"
        return part["big"] or part[0]

    if whole := _SET.fullmatch(text.strip()):
        text = f"{{{items}}}" if (items := whole[1] or whole[2]) else "set()"
    return _PART.sub(translated, text)


def shown(value: Any, spelling: Mapping[str, str], bigints: bool, width: int) -> str:
    """An argument as the entry gets it. `spelling` is that of its language's record."""

    def spelt(value: Any) -> str:
        if isinstance(value, str):
            return json.dumps(value, ensure_ascii=False).replace("#{", "\\#{")
        if isinstance(value, list | tuple):
            return f"[{', '.join(map(spelt, value))}]"
        if isinstance(value, set | frozenset):
            return spelling.get("set", "{{}}").replace("{}", ", ".join(sorted(map(spelt, value))))
        if isinstance(value, dict):
            pairs = (spelling.get("pair", ": ").join(map(spelt, pair)) for pair in value.items())
            return f"{{{', '.join(pairs)}}}"
        if type(value) is int and (bigints or value.bit_length() > 1023 or float(value) != value):
            return f"{value}{spelling.get('bigint', '')}"
        return spelling.get(repr(value), repr(value))

    try:
        return visible(clip(spelt(value), width), keep="")
    except ValueError:
        return "<a number too long to show>"
