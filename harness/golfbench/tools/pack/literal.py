"""The shortest string literal for some bytes, in a file whose encoding is Latin-1."""

import re

BACKSLASH = ord("\\")
OCTAL = frozenset(b"01234567")
# A backslash before anything else stands for itself, and need not be doubled.
AFTER_BACKSLASH = frozenset(b"\0\n\r\\'\"abfnrtvxNuU") | OCTAL

_LONE = b"".join(b"\\x%02x" % byte for byte in sorted(AFTER_BACKSLASH))
_ALWAYS = rb"\\(?=[%s]|\Z)|\0(?=[0-7])|[\0\r]" % _LONE
_NEEDS = {
    b"'": re.compile(_ALWAYS + rb"|[\n']"),
    b'"': re.compile(_ALWAYS + rb'|[\n"]'),
    b"'''": re.compile(_ALWAYS + rb"|'(?=''|'?\Z)"),
    b'"""': re.compile(_ALWAYS + rb'|"(?=""|"?\Z)'),
}
_SPELLING = {b"\0": b"\\0", b"\n": b"\\n", b"\r": b"\\r"}


def _escape(match: re.Match[bytes]) -> bytes:
    if match[0] == b"\0" and match.string[match.end() : match.end() + 1].isdigit():
        return b"\\x00" if match.string[match.end()] in OCTAL else b"\\0"
    return _SPELLING.get(match[0], b"\\" + match[0])


def quoted(data: bytes) -> bytes:
    return min((q + needs.sub(_escape, data) + q for q, needs in _NEEDS.items()), key=len)


def in_ascii(data: bytes) -> bytes:
    """Longer, but it needs no coding line."""

    def spell(match: re.Match[bytes]) -> bytes:
        lone, byte = match[1], match[2]
        return match[0] if byte is None else lone * 2 + b"\\x%02x" % byte[0]

    return re.sub(rb"\\\\|(\\?)([\x80-\xff])", spell, quoted(data))


def surcharge(before: int, byte: int, quote: int) -> int:
    """The extra bytes that `byte` costs after `before`, between single `quote` marks."""
    extra = byte in (0, 10, 13, quote)
    if before == BACKSLASH:
        return extra + (byte in AFTER_BACKSLASH)
    return extra + 2 * (before == 0 and byte in OCTAL)
