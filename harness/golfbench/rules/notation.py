"""Values as languages other than Python write them."""

import json
import re
from collections.abc import Iterable, Mapping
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
_PLAIN_KEY = re.compile(r'(?!"__proto__")".*|[0-9]{1,15}')
_MOST_DECIMAL_BITS = 10_000  # Python refuses to write a much larger integer in decimal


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


def literal(value: Any, spelling: Mapping[str, str], bigints: bool) -> str:
    """An argument as the entry gets it. `spelling` is that of its language's record."""

    def within(kind: str, default: str, parts: Iterable[str]) -> str:
        return spelling.get(kind, default).replace("{}", ", ".join(parts))

    def spelt(value: Any) -> str:
        if isinstance(value, str):  # in some languages, `#` may start an interpolation
            return re.sub(r"#(?=[{$@])", r"\\#", json.dumps(value, ensure_ascii=False))
        if isinstance(value, list | tuple):
            return f"[{', '.join(map(spelt, value))}]"
        if isinstance(value, bytes):
            return within("bytes", "[{}]", map(str, value))
        if isinstance(value, set | frozenset):
            return within("set", "{{}}", sorted(map(spelt, value)))
        if isinstance(value, dict):
            if "map" in spelling and not {*map(type, value)} <= {str, int}:
                return within("map", "", map(spelt, value.items()))
            pairs = (key(each) + spelling.get("pair", ": ") + spelt(value[each]) for each in value)
            return f"{{{', '.join(pairs)}}}"
        if type(value) is int:
            is_big = bigints or value.bit_length() > 1023 or float(value) != value
            digits = hex(value) if value.bit_length() > _MOST_DECIMAL_BITS else str(value)
            return digits + (spelling.get("bigint", "") if is_big else "")
        return spelling.get(repr(value), repr(value))

    def key(value: Any) -> str:
        """A key that JavaScript would refuse or misread is written as an expression."""
        text = spelt(value)
        return text if _PLAIN_KEY.fullmatch(text) else within("key", "{}", [text])

    return spelt(value)


def shown(value: Any, spelling: Mapping[str, str], bigints: bool, width: int) -> str:
    return visible(clip(literal(value, spelling, bigints), width), keep="")
