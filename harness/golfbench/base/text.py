"""Untrusted text, made safe to show."""

import codecs
import re
from collections.abc import Mapping

_CODING = re.compile(rb"(?:[ \t\f]*(?:#[^\n]*)?\r?\n)??[ \t\f]*#[^\n]*?coding[:=][ \t]*([-\w.]+)")
_FENCE = re.compile(r"(\s*)```[\w-]*[ \t]*(?=\n)")
# For `str.translate`: what word processors and web pages write for a minus sign.
MINUS = dict.fromkeys(map(ord, "\u2212\u2010\u2011\u2012\u2013\ufe63\uff0d"), "-")


def visible(text: str, keep: str = "\n") -> str:
    """Escape whatever is not printable, apart from the characters in `keep`."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or c in keep else _escape(c) for c in text)


def _escape(character: str) -> str:
    code = ord(character)
    if 0xDC80 <= code <= 0xDCFF:  # a byte that was not UTF-8
        return f"\\x{code - 0xDC00:02x}"
    return character.encode("unicode_escape").decode()


def from_bytes(data: bytes) -> str:
    """Decode as UTF-8 without losing the bytes that are not."""
    return data.decode("utf-8", "surrogateescape")


def source_encoding(source: bytes) -> str:
    """The codec that a coding line names, else UTF-8."""
    if match := _CODING.match(source):
        try:
            name = codecs.lookup(match[1].decode()).name
            if b"a".decode(name) == "a":
                return name
        except (LookupError, ValueError):
            pass
    return "utf-8"


def source_text(source: bytes) -> str:
    """Source as the interpreter reads it."""
    try:
        return source.decode(source_encoding(source), "surrogateescape")
    except ValueError:
        return source.decode("latin-1")


def fenced(code: str, language: str = "", keep: str = "\n\t") -> str:
    """A Markdown block that nothing inside can close, with `visible`'s escapes."""
    marks = "`" * max(3, 1 + max(map(len, re.findall("`+", code)), default=0))
    tag = re.sub(r"[^\w+#.-]", "", language)
    return "\n".join((marks + tag, visible(code, keep), marks))


def unfenced(text: str) -> str:
    """Drop the code fence of text copied from Markdown. Lines keep their numbers."""
    if (fence := _FENCE.match(text)) and text.rstrip().endswith("\n```"):
        return fence[1] + text.rstrip()[fence.end() : -3]
    return text


def plain_lines(text: str) -> str:
    """The text with LF line ends and no byte order marks."""
    if "\r" in text:
        text = re.sub(r"\r\r?\n|\r", "\n", text)
    # Files that were joined end to end each bring their own mark.
    return text.lstrip("\ufeff").replace("\n\ufeff", "\n")


def line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


def clip(text: str, width: int = 200) -> str:
    """Drop the middle of a long text."""
    if len(text) <= width:
        return text
    half = (width - 5) // 2
    return f"{text[:half]} ... {text[-half:]}"


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def amounts(totals: Mapping[str, int]) -> str:
    """Lengths by their units, as in `12 bytes and 1 char`."""
    return " and ".join(count(total, unit[:-1]) for unit, total in totals.items())


def duration(seconds: float) -> str:
    """Two significant figures: repeated timings do not agree on a third."""
    rounded = float(f"{seconds:.2g}")
    for unit, size in (("s", 1.0), ("ms", 1e-3), ("µs", 1e-6)):
        if rounded >= size:
            return f"{rounded / size:g} {unit}"
    return f"{rounded * 1e9:g} ns"
