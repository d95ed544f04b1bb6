"""Read a sentence by columns: its words' first letters, then their second letters, and so on.

One run of 100 to 130 sentences of 4 to 7 random words, and one that is planted.
"""

import itertools
from random import Random
from typing import Any

from golfbench.generators import Site
from golfbench.generators._runs import shuffled
from golfbench.problem.generator import Generator, SiteData

_PLANTED = "concentration is essential for success"


def read(site: Site) -> dict[str, Any]:
    return {"words": site.words}


def submission(dice: Random, data: SiteData) -> list[list[str]]:
    lengths = [dice.randint(4, 7) for _ in range(dice.randint(100, 130))]
    sentences = [" ".join(dice.choices(data["words"], k=length)) for length in lengths]
    return [shuffled(dice, [*sentences, _PLANTED])]


def answer(argument: str) -> str:
    return " ".join(map("".join, itertools.zip_longest(*argument.split(), fillvalue="")))


GENERATOR = Generator(submission, counts=range(101, 132), answer=answer)
