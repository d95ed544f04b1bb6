"""Write a fraction as a decimal, with its repeating digits in parentheses.

One run of 100 arguments `a/b`: 49 planted, and 51 with a from 0 to 99 and b from 1 to 99.
"""

import re
from random import Random
from typing import Any

from golfbench.generators import Site
from golfbench.generators._runs import shuffled
from golfbench.problem.generator import Generator, SiteData


def read(site: Site) -> dict[str, Any]:
    return {"planted": ["/".join(pair) for pair in re.findall(r"\{(\d+), (\d+)\}", site.source)]}


def submission(dice: Random, data: SiteData) -> list[list[str]]:
    drawn = [f"{dice.randint(0, 99)}/{dice.randint(1, 99)}" for _ in range(51)]
    return [shuffled(dice, data["planted"] + drawn)]


def answer(argument: str) -> str:
    numerator, denominator = map(int, argument.split("/"))
    whole, remainder = divmod(numerator, denominator)
    decimals = ""
    seen: dict[int, int] = {}
    while remainder and remainder not in seen:
        seen[remainder] = len(decimals)
        digit, remainder = divmod(10 * remainder, denominator)
        decimals += str(digit)
    if remainder:
        start = seen[remainder]
        decimals = f"{decimals[:start]}({decimals[start:]})"
    return f"{whole}.{decimals}" if decimals else str(whole)


GENERATOR = Generator(submission, counts={100}, answer=answer)
