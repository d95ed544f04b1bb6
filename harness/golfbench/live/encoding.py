"""A source's bytes as the editor's text, and back, with nothing lost either way.

The text is in UTF-8, or in the codec that a coding line names if that has one byte a character.
A byte that is no character there is a lone surrogate, which the editor shows as \\xNN.
"""

import functools

from golfbench.base.errors import InputError
from golfbench.base.text import source_encoding, source_text, visible
from golfbench.judge import tidy
from golfbench.live.messages import Data, Lengths

_EVERY_BYTE = bytes(range(256))


def to_text(source: bytes) -> str:
    return source.decode(_codec(source), "surrogateescape")


def to_bytes(text: str) -> bytes:
    codec = _codec(text.encode(errors="replace"))
    try:
        return text.encode(codec, "surrogateescape")
    except UnicodeEncodeError as error:
        line, character = text.count("\n", 0, error.start) + 1, visible(text[error.start])
        raise InputError(f"line {line}: {character} cannot be saved in {codec}") from None


def lengths(source: bytes) -> Lengths:
    return {"bytes": len(source), "chars": len(source_text(source))}


def length(text: str, unit: str) -> int:
    return lengths(to_bytes(text))[unit]


def counts(text: str) -> Data:
    """A text's lengths, its codec, and what tidying would trim. Empty if it cannot be encoded."""
    try:
        source = to_bytes(text)
    except InputError:
        return {}
    tidied, needless = tidy.forms(source)[0]
    trim = {"what": needless, "text": to_text(tidied)} if needless and tidied else None
    return {**lengths(source), "codec": _codec(source), "trim": trim}


def _codec(source: bytes) -> str:
    named = source_encoding(source)
    return named if _one_byte_a_character(named) else "utf-8"


@functools.cache
def _one_byte_a_character(codec: str) -> bool:
    """It must also agree with ASCII, so that the coding line reads the same before and after."""
    try:
        alone = "".join(bytes([byte]).decode(codec, "surrogateescape") for byte in _EVERY_BYTE)
        pairs = b"\xc3\xa9\xa4\xa2".decode(codec, "surrogateescape")
        again = alone.encode(codec, "surrogateescape")
    except ValueError:
        return False
    return len(pairs) == 4 and again == _EVERY_BYTE and alone[:128].encode() == again[:128]
