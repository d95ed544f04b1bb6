"""The shortest spellings of numbers and strings."""

import functools
from collections.abc import Iterator

QUOTES = ("'", '"', "'''", '"""')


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


def escaped(value: str, quote: str, highest: int) -> str:
    """The inside of a literal. Characters above `highest` cannot stand in the file as they are."""
    text = ""
    for character in reversed(value):
        code, following = ord(character), text[:1]
        if character == "\\":
            lone = following and following not in "\n\\'\"abfnrtvxNuU01234567"
            character = "\\" if lone else "\\\\"
        elif character == quote[0] and (len(quote) == 1 or not text or text[:2] == quote[:2]):
            character = "\\" + character
        elif character == "\r" or (character == "\n" and len(quote) == 1):
            character = repr(character)[1:-1]
        elif code == 0:
            character = "\\000" if following.isdigit() else "\\0"
        elif code > highest or 0xD800 <= code < 0xE000:
            character = character.encode("unicode_escape").decode()
        text = character + text
    return text


@functools.lru_cache(maxsize=4096)
def string(prefix: str, value: str, quotes: tuple[str, ...], highest: int) -> str:
    def spellings() -> Iterator[str]:
        for quote in quotes:
            yield prefix + quote + escaped(value, quote, highest) + quote
            clean = all(" " <= each <= chr(highest) for each in value) and quote[0] not in value
            if clean and not value.endswith("\\"):
                yield f"{prefix}r{quote}{value}{quote}"

    return min(spellings(), key=len)
