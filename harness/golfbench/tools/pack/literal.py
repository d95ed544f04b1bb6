"""The shortest string literal for some bytes, in a file whose encoding is Latin-1."""

from golfbench.syntax import literals

BACKSLASH = ord("\\")
OCTAL = frozenset(b"01234567")
AFTER_BACKSLASH = frozenset(literals.AFTER_BACKSLASH.encode())


def quoted(data: bytes, highest: int = 255) -> bytes:
    """The literal, with bytes above `highest` escaped. At 127 it needs no coding line."""
    text = data.decode("latin-1")
    spellings = (q + literals.escaped(text, q, highest) + q for q in literals.QUOTES)
    return min(spellings, key=len).encode("latin-1")


def surcharge(before: int, byte: int, quote: int) -> int:
    """The extra bytes that `byte` costs after `before`, between single `quote` marks."""
    extra = byte in (0, 10, 13, quote)
    if before == BACKSLASH:
        return extra + (byte in AFTER_BACKSLASH)
    return extra + 2 * (before == 0 and byte in OCTAL)
