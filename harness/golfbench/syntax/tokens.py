"""Tokens, by pattern: enough to cut golf apart and to join it with no needless space."""

import re

TOKEN = re.compile(
    r"0[xX][0-9a-fA-F]+|[0-9]+|[^\W\d]\w*|\*\*|//|<<|>>|[<>=!:]=|\n[ \t]*|.", re.DOTALL
)
_NUMBER_AT_END = re.compile(r"(?<!\w)(0x[0-9a-f]+|[0-9]+(?:e[0-9]+)?j?)$")


def _wordy(character: str) -> bool:
    return character.isalnum() or character == "_"


def glue(*parts: str) -> str:
    """Join tokens with only the spaces that every supported Python needs."""
    text = ""
    for part in parts:
        if text and part and _wordy(text[-1]) and _wordy(part[0]):
            number = _NUMBER_AT_END.search(text, max(0, len(text) - 80))
            # `0or` starts an octal number, and `0xfand` goes on with the hexadecimal one.
            fuses = not number or (number[0] == "0" and part[0] == "o")
            if fuses or (number and "x" in number[0] and part[0] in "abcdef"):
                text += " "
        text += part
    return text
