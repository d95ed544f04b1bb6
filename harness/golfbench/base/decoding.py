"""Text files, however an editor or a spreadsheet saved them."""

import codecs
import re
from typing import NamedTuple

from golfbench.base.errors import InputError

# For `str.translate`: what word processors and web pages write for a minus sign.
MINUS = dict.fromkeys(map(ord, "\u2212\u2010\u2011\u2012\u2013\ufe63\uff0d"), "-")
BYTE_ORDER_MARKS = tuple(
    "\ufeff".encode(name) for name in ("utf-8", "utf-16le", "utf-16be", "utf-32le", "utf-32be")
)
_FENCE = re.compile(r"(\s*)```[\w-]*[ \t]*(?=\n)")


class DecodedText(NamedTuple):
    text: str  # with LF line ends and no byte order mark
    encoding: str


class EncodingError(InputError):
    """A file is not text in the encoding that was tried."""


def bad_line(origin: object, line: int, cause: str) -> InputError:
    return InputError(f"{origin}: line {line}: {cause}")


def line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


def decode(data: bytes, origin: object) -> str:
    return decode_as(data, origin).text


def decode_as(data: bytes, origin: object, encoding: str | None = None) -> DecodedText:
    """Decode by the byte order mark, else as `encoding`: by default, UTF-8 or Windows-1252."""
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x1f\x8b")):
        cause = "it is a spreadsheet or an archive, not text; save it as CSV, or unpack it"
        raise InputError(f"{origin}: {cause}")
    encodings = [_codec(encoding, origin)] if encoding else ["utf-8", "windows-1252"]
    if not data or data in BYTE_ORDER_MARKS:  # UnicodeDammit takes an empty text for a failure
        return DecodedText("", "utf-8")
    if data.isascii() and b"\0" not in data and not encoding:  # saves importing bs4 at each check
        return DecodedText(plain_lines(data.decode()), "utf-8")
    import logging

    from bs4.dammit import UnicodeDammit

    logging.getLogger("bs4.dammit").setLevel(logging.ERROR)  # we raise where it would warn
    found = UnicodeDammit(data, user_encodings=encodings)
    text, used = plain_lines(found.unicode_markup or ""), found.original_encoding
    mark = found.detector.sniffed_encoding
    encodings = [mark] if mark else encodings
    # When those fail, UnicodeDammit guesses, with chardet if that is installed. Refuse a guess.
    guessed = used not in encodings or found.contains_replacement_characters
    if b"\0" in data and not mark and not encoding:
        line = data.count(b"\n", 0, data.index(0)) + 1
        cause = "a NUL byte, so this is UTF-16 with no byte order mark, or is not text"
    elif guessed or not used:
        line, cause = _first_bad_byte(found.markup, encodings)
    elif odd := re.search("[\0\ud800-\udfff]", text):
        line, cause = line_at(text, odd.start()), f"U+{ord(odd[0]):04X}, so this is not {used} text"
    else:
        return DecodedText(text, used)
    raise EncodingError(f"{origin}: line {line}: {cause}; save the file as UTF-8")


def plain_lines(text: str) -> str:
    """The text with LF line ends and no byte order marks."""
    if "\r" in text:
        text = re.sub(r"\r\r?\n|\r", "\n", text)
    # Files that were joined end to end each bring their own mark.
    return text.lstrip("\ufeff").replace("\n\ufeff", "\n")


def unfenced(text: str) -> str:
    """Drop the code fence of text copied from Markdown. Lines keep their numbers."""
    if (fence := _FENCE.match(text)) and text.rstrip().endswith("\n```"):
        return fence[1] + text.rstrip()[fence.end() : -3]
    return text


def _codec(name: str, origin: object) -> str:
    try:
        "a".encode(name)  # fails for codecs that are not for text, such as hex
        return codecs.lookup(name).name
    except (LookupError, ValueError):
        cause = f"{name!r} is not a known encoding; give a name such as cp1251 or utf-16-le"
        raise InputError(f"{origin}: {cause}") from None


def _first_bad_byte(data: bytes, encodings: list[str]) -> tuple[int, str]:
    """The line and the cause, for a message."""
    try:
        data.decode(encodings[-1])
    except UnicodeDecodeError as error:
        before = plain_lines(data[: error.start].decode(encodings[-1], "ignore"))
        cause = f"byte 0x{data[error.start]:02x} is not valid {' or '.join(encodings)}"
        return line_at(before, len(before)), cause
    return 1, f"this is not valid {' or '.join(encodings)}"
