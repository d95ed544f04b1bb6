"""Read Morse code that is drawn with blocks. A submission is the encoder's, in Morse."""

from random import Random

from golfbench.generators import morse_encoder as encoder
from golfbench.problem.generator import Generator, SiteData

SYMBOLS = {code: symbol for symbol, code in encoder.CODES.items()}


def submission(dice: Random, data: SiteData) -> list[list[str]]:
    return [[encoder.answer(text)] for [text] in encoder.submission(dice, data)]


def answer(argument: str) -> str:
    return " ".join(
        "".join(SYMBOLS[code] for code in word.split(encoder.LETTER_GAP))
        for word in argument.split(encoder.WORD_GAP)
    )


GENERATOR = Generator(submission, counts={1}, answer=answer)
