"""Turn a Gray code into its number. A submission is one run of 2,000 unpadded codes."""

from random import Random

from golfbench.generators import gray_code_encoder as encoder
from golfbench.generators._runs import shuffled
from golfbench.problem.generator import Generator, SiteData


def submission(dice: Random, data: SiteData) -> list[list[str]]:
    return [shuffled(dice, map(encoder.answer, encoder.numbers(dice)))]


def answer(argument: str) -> str:
    code, number = int(argument, 2), 0
    while code > 0:
        number ^= code
        code >>= 1
    return str(number)


GENERATOR = Generator(submission, counts={2000}, answer=answer)
