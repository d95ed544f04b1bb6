"""Write a text in Morse code, drawn with blocks.

A submission is two runs of one argument: the halves of a text made of seven words, the ten digits
and the alphabet, all shuffled.
"""

from random import Random
from string import ascii_uppercase, digits

from golfbench.generators._runs import shuffled
from golfbench.problem.generator import Generator, SiteData

WORDS = "BUD FOR JIGS NYMPH QUICK VEX WALTZ".split()
LETTER_GAP, WORD_GAP = " " * 3, " " * 10
_BLOCKS = {".": "▄", "-": "▄▄▄"}
_SIGNALS = (
    ".- -... -.-. -.. . ..-. --. .... .. .--- -.- .-.. -- "
    "-. --- .--. --.- .-. ... - ..- ...- .-- -..- -.-- --.. "
    "----- .---- ..--- ...-- ....- ..... -.... --... ---.. ----."
).split()
CODES = {
    symbol: " ".join(_BLOCKS[signal] for signal in signals)
    for symbol, signals in zip(ascii_uppercase + digits, _SIGNALS, strict=True)
}


def submission(dice: Random, data: SiteData) -> list[list[str]]:
    jumbles = ["".join(shuffled(dice, symbols)) for symbols in (digits, ascii_uppercase)]
    text = " ".join(shuffled(dice, WORDS + jumbles))
    middle = len(text) // 2
    return [[text[:middle].strip()], [text[middle:].strip()]]


def answer(argument: str) -> str:
    return WORD_GAP.join(
        LETTER_GAP.join(CODES[symbol] for symbol in word) for word in argument.split()
    )


GENERATOR = Generator(submission, counts={1}, answer=answer)
