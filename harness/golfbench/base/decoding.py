"""Text files, however an editor or a spreadsheet saved them."""

import codecs
import re

from golfbench.base.errors import InputError

# For `str.translate`: what word processors and web pages write for a minus sign.
MINUS = dict.fromkeys(map(ord, "\u2212\u2010\u2011\u2012\u2013\ufe63\uff0d"), "-")

_MARKS = (  # the mark of UTF-32 begins with that of UTF-16
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    (codecs.BOM_UTF8, "utf-8"),
)
_FENCE = re.compile(r"(\s*)```[\w-]*[ \t]*(?=\n)")


def bad_line(origin: object, line: int, cause: str) -> InputError:
    return InputError(f"{origin}: line {line}: {cause}")


def line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


def decode(data: bytes, origin: object) -> str:
    """UTF-8, UTF-16, UTF-32 or Windows-1252, as text with LF line ends and no byte order mark."""
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x1f\x8b")):
        cause = "it is a spreadsheet or an archive, not text; save it as CSV, or unpack it"
        raise InputError(f"{origin}: {cause}")
    encoding = wide_or_marked(data) or _narrow(data, origin)
    try:
        text = _plain_lines(data.decode(encoding))
    except UnicodeDecodeError as error:
        cause = f"byte 0x{data[error.start]:02x} is not valid {encoding}; save the file as UTF-8"
        raise _bad_byte(origin, data, error.start, encoding, cause) from None
    if "\0" in text:
        raise bad_line(origin, line_at(text, text.index("\0")), "a NUL byte; this is not text")
    return text


def wide_or_marked(data: bytes) -> str | None:
    """The encoding that a byte order mark gives, or UTF-16 where every other byte is zero."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    start = data[:4096]
    even, odd = start[::2].count(0), start[1::2].count(0)
    if max(even, odd) > max(len(start) // 8, 4 * min(even, odd)):
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def unfenced(text: str) -> str:
    """Drop the code fence of text copied from Markdown. Lines keep their numbers."""
    if (fence := _FENCE.match(text)) and text.rstrip().endswith("\n```"):
        return fence[1] + text.rstrip()[fence.end() : -3]
    return text


def _plain_lines(text: str) -> str:
    if "\r" in text:
        text = re.sub(r"\r\r?\n|\r", "\n", text)
    # Files that were joined end to end each bring their own mark.
    return text.lstrip("\ufeff").replace("\n\ufeff", "\n")


def _narrow(data: bytes, origin: object) -> str:
    """UTF-8 or Windows-1252. Any bytes would pass for the latter, so it must look Western."""
    if data.isascii():
        return "utf-8"
    try:
        data.decode()
    except UnicodeDecodeError:
        pass
    else:
        return "utf-8"
    if re.search(rb"[\xc2-\xc5][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}", data):
        return "utf-8"  # in part: it is damaged, or two encodings are mixed
    runs = re.findall(rb"[\x80-\xff]+", data)
    words = [run for run in runs if len(run) > 3]
    if 2 * sum(map(len, words)) > sum(map(len, runs)):
        cause = "this is not UTF-8, and does not look like Windows-1252; save the file as UTF-8"
        raise _bad_byte(origin, data, data.index(words[0]), "latin-1", cause)
    return "windows-1252"


def _bad_byte(origin: object, data: bytes, offset: int, encoding: str, cause: str) -> InputError:
    before = _plain_lines(data[:offset].decode(encoding, "replace"))
    return bad_line(origin, line_at(before, len(before)), cause)
