"""Split Python 2 or 3 source into tokens, and join tokens with no needless space.

The lexer is rough and accepts anything: every character lands in exactly one token.
"""

import re
import string
from typing import AnyStr

_COMMENT = r"#[^\n]*"
_OPERATOR = r"\*\*|//|<<|>>|[<>=!]="
_TRIPLE_QUOTED = "|".join(rf"{q * 3}(?:\\.|[^\\])*?{q * 3}" for q in "'\"")
_QUOTED = "|".join(rf"{q}(?:\\.|[^\\{q}\n])*{q}" for q in "'\"")
_KINDS = {
    "comment": _COMMENT,
    "string": rf"(?i:[bfru]{{0,2}})(?:{_TRIPLE_QUOTED}|{_QUOTED})",
    "number": r"0[xX][\da-fA-F]+[lL]?|0[oObB]\d+|\.?\d[\d_]*\.?\d*(?:[eE][-+]?\d+)?[jJlL]?",
    "name": r"(?:\w|[^\0-\x7f])+",
    "hole": r"\?|\$[A-Z][A-Z0-9_]*",  # of `golf fill` and of templates
    "other": rf"{_OPERATOR}|\\\n|.",
}
_TOKEN = "(?as)" + "|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _KINDS.items())
_PIECE = rf"(?s)0[xX][0-9a-fA-F]+|[0-9]+|[^\W\d]\w*|{_OPERATOR}|:=|\n[ \t]*|."
_FRAGMENT = rf"(?s)0x[0-9a-fA-F]+|[0-9]+|[A-Za-z_]+|{_OPERATOR}|{_COMMENT}|."
_NUMBER = re.compile(r"0x[0-9a-f]+|[0-9]+(?:e[0-9]+)?[jL]?")
_NUMBER_ENDS = frozenset("0123456789abcdefjL")
_WORD = string.ascii_letters + string.digits + "_"
_NOT_WORD = frozenset(["", *map(chr, range(128))]) - set(_WORD)


def tokens(source: AnyStr) -> list[re.Match[AnyStr]]:
    """Whole tokens. A token's kind, a key of `_KINDS`, is its `lastgroup`."""
    if isinstance(source, str):
        return list(re.finditer(_TOKEN, source))
    return list(re.finditer(_TOKEN.encode(), source))


def pieces(text: str) -> list[str]:
    """Names, integers and operators, inside strings too, since golf keeps code in strings."""
    return re.findall(_PIECE, text)


def fragments(source: bytes) -> list[bytes]:
    """Like `pieces`, but digits are split from letters, as in `1e9`, and comments stay whole."""
    return re.findall(_FRAGMENT.encode(), source)


def statement_starts(source: bytes) -> list[int]:
    """The offsets after each newline or semicolon outside brackets, in lines not indented."""
    starts, depth, indented = [0], 0, False
    for token in tokens(source):
        depth += (token[0] in (b"(", b"[", b"{")) - (token[0] in (b")", b"]", b"}"))
        following = source[token.end() : token.end() + 1]
        if token[0] == b"\n" and not depth:
            indented = following.isspace()
        if token[0] in (b"\n", b";") and not depth and not indented and following:
            starts.append(token.end())
    return starts


def _fuses(text: str, part: str) -> bool:
    """Would the word that starts `part` be read as more of the word that ends `text`?"""
    before = text.rstrip(_WORD)
    word = text[len(before) :]
    if not _NUMBER.fullmatch(word) or not before[-1:].isascii():
        return True
    if word == "0" and part[0] == "o":  # the start of an octal number, unless in a fraction
        return not before.endswith(".")
    # `0xfand` goes on with the hexadecimal number, and only some keywords may touch any number.
    return ("x" in word and part[0] in "abcdef") or part.startswith(("as", "from"))


def glue(*parts: str) -> str:
    """Join tokens with only the spaces that every supported Python needs."""
    text = ""
    for part in parts:
        if part[:1] in _NOT_WORD or text[-1:] in _NOT_WORD:
            text += part
        elif text[-1] not in _NUMBER_ENDS or _fuses(text, part):
            text = f"{text} {part}"
        else:
            text += part
    return text
