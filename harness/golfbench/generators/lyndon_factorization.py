"""Split a word into Lyndon words that never increase. A submission is one run of 100 words."""

import re
from random import Random
from string import ascii_lowercase
from typing import Any

from golfbench.generators import Site
from golfbench.generators._runs import shuffled
from golfbench.problem.generator import Generator, SiteData


def read(site: Site) -> dict[str, Any]:
    [listed] = re.findall(r"(?s)fixedInputs = \[\]string\{(.*?)\}", site.source)
    return {"planted": re.findall(r'"([a-z]+)"', listed)}


def submission(dice: Random, data: SiteData) -> list[list[str]]:
    words = ["".join(dice.choices(ascii_lowercase, k=dice.randint(1, 30))) for _ in range(92)]
    return [shuffled(dice, data["planted"] + words)]


def answer(argument: str) -> str:
    """A letter is a Lyndon word, and so is a Lyndon word followed by a greater one."""
    factors: list[str] = []
    for letter in argument:
        factors.append(letter)
        while len(factors) > 1 and factors[-2] < factors[-1]:
            factors[-2:] = [factors[-2] + factors[-1]]
    return " ".join(factors)


GENERATOR = Generator(submission, counts={100}, answer=answer)
