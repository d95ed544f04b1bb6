"""Sort words by a scrambled alphabet.

One run of 100 arguments, each an alphabet and 3 to 9 words. Two are planted: one has a word that
would sort before its alphabet, and one has words that begin with another.
"""

from random import Random
from string import ascii_lowercase
from typing import Any

from golfbench.generators import Site
from golfbench.generators._runs import shuffled
from golfbench.problem.generator import Generator, SiteData

_AFTER_EERIE = "eyxmrgjbiunlwczqpsdtkhavfo"


def read(site: Site) -> dict[str, Any]:
    return {"words": site.words}


def submission(dice: Random, data: SiteData) -> list[list[str]]:
    def argument(drawn: int, *planted: str, alphabet: str = "") -> str:
        words = shuffled(dice, [*planted, *dice.choices(data["words"], k=drawn)])
        return " ".join([alphabet or "".join(shuffled(dice, ascii_lowercase)), *words])

    arguments = [argument(dice.randint(3, 9)) for _ in range(98)]
    arguments.append(argument(4, "eerie", alphabet=_AFTER_EERIE))
    arguments.append(argument(2, "the", "then", "there", "they"))
    return [shuffled(dice, arguments)]


def answer(argument: str) -> str:
    alphabet, *words = argument.split()
    return " ".join(sorted(words, key=lambda word: [alphabet.index(letter) for letter in word]))


GENERATOR = Generator(submission, counts={100}, answer=answer)
