"""The shortest spellings of numbers and strings."""

import functools
import re
from collections.abc import Iterator

QUOTES = ("'", '"', "'''", '"""')
# A backslash before any other character stands for itself, and need not be doubled.
AFTER_BACKSLASH = "\0\n\r\\'\"abfnrtvxNuU01234567"


def number(text: str) -> str:
    if text.isdigit():
        return min(text, f"{int(text):#x}", key=len)
    if text.endswith("j"):
        return number(text[:-1]).removesuffix(".") + "j"
    if text == "inf":
        return "1e999"
    mantissa, _, exponent = text.partition("e")
    whole, _, fraction = mantissa.partition(".")
    fraction = fraction.rstrip("0")
    digits = (whole + fraction).lstrip("0")
    power = int(exponent or 0) - len(fraction) + len(digits) - len(digits.rstrip("0"))
    scientific = f"{digits.rstrip('0') or 0}e{power}"
    plain = f"{whole.lstrip('0') if fraction else whole}.{fraction}"
    return scientific if exponent else min(plain, scientific, key=len)


@functools.cache
def _needs_escape(quote: str, highest: int) -> re.Pattern[str]:
    unwritable = rf"[^\0-\U{highest:08x}]|[\ud800-\udfff]"
    backslash = rf"\\(?=[{re.escape(AFTER_BACKSLASH)}]|{unwritable}|\Z)"
    # Between triple quotes, every third quote of a run is escaped, counting from its end.
    mark = quote[0]
    ending = rf"{mark}(?=(?:{quote})*(?:{mark * 2}[^{mark}]|\Z))" if quote[1:] else rf"[\n{mark}]"
    return re.compile(rf"{backslash}|{ending}|[\0\r]|{unwritable}")


def _escape(match: re.Match[str]) -> str:
    if match[0] == "\0":
        return "\\000" if "0" <= match.string[match.end() : match.end() + 1] < "8" else "\\0"
    return "\\" + match[0] if match[0] in "'\"" else match[0].encode("unicode_escape").decode()


def escaped(value: str, quote: str, highest: int) -> str:
    """The inside of a literal. Characters above `highest` cannot stand in the file as they are."""
    return _needs_escape(quote, highest).sub(_escape, value)


@functools.lru_cache(maxsize=4096)
def string(prefix: str, value: str, quotes: tuple[str, ...], highest: int) -> str:
    def spellings() -> Iterator[str]:
        for quote in quotes:
            yield prefix + quote + escaped(value, quote, highest) + quote
            clean = all(" " <= each <= chr(highest) for each in value) and quote[0] not in value
            if clean and not value.endswith("\\"):
                yield f"{prefix}r{quote}{value}{quote}"

    return min(spellings(), key=len)
