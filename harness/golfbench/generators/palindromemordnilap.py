"""Append as little as possible to make a palindrome.

One run of 106 arguments: the site's 30 planted ones, and 76 of up to 8 random characters followed
by a mirror image of their end, one of each shape.
"""

import re
from random import Random
from string import ascii_letters, digits
from typing import Any

from golfbench.generators import Site
from golfbench.generators._runs import shuffled
from golfbench.problem.generator import Generator, SiteData


def read(site: Site) -> dict[str, Any]:
    [literal] = re.findall(r"(?s)fixedInputs := \[\]string\{(.*?)\}", site.source)
    return {"planted": re.findall(r'"(\w+)"', literal)}


def _mirrored(dice: Random, length: int, tail: int, pivot: int) -> str:
    """`pivot` is 1 if the mirror stands on the last random character, and 0 if after it."""
    base = "".join(dice.choices(ascii_letters + digits, k=length))
    return base + base[::-1][pivot : pivot + tail]


def submission(dice: Random, data: SiteData) -> list[list[str]]:
    texts = list(data["planted"])
    for length in range(1, 9):
        texts += [_mirrored(dice, length, tail, pivot=1) for tail in range(length)]
        shortest = 4 if length == 8 else 0
        texts += [_mirrored(dice, length, tail, pivot=0) for tail in range(shortest, length + 1)]
    return [shuffled(dice, texts)]


def answer(argument: str) -> str:
    longer = (argument + argument[:added][::-1] for added in range(len(argument) + 1))
    return next(text for text in longer if text == text[::-1])


GENERATOR = Generator(submission, counts={106}, answer=answer)
