"""Print a greeting, the ten digits and the arguments, each on a line.

Five runs, each of 1 to 75 random words.
"""

from collections.abc import Sequence
from random import Random
from string import digits
from typing import Any

from golfbench.generators import Site
from golfbench.problem.generator import Generator, SiteData


def read(site: Site) -> dict[str, Any]:
    return {"words": site.words}


def submission(dice: Random, data: SiteData) -> list[list[str]]:
    return [dice.choices(data["words"], k=dice.randint(1, 75)) for _ in range(5)]


def output(arguments: Sequence[str]) -> str:
    return "\n".join(["Hello, World!", *digits, *arguments])


GENERATOR = Generator(submission, counts=range(1, 76), output=output)
