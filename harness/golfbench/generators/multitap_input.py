"""Turn the presses of a phone's keypad into text, where a space is a pause.

A submission is one run of 50 texts: five planted sentences, and 45 of three to nine random words.
"""

import re
from itertools import groupby
from random import Random
from typing import Any

from golfbench.generators import Site
from golfbench.generators._runs import shuffled
from golfbench.problem.generator import Generator, SiteData

KEYPAD = [" ", "", "ABC", "DEF", "GHI", "JKL", "MNO", "PQRS", "TUV", "WXYZ"]
PRESSES = {
    letter: str(key) * count
    for key, letters in enumerate(KEYPAD)
    for count, letter in enumerate(letters, 1)
}


def read(site: Site) -> dict[str, Any]:
    return {"words": site.words, "planted": re.findall(r'\{"([A-Z ]+)"\}', site.source)}


def submission(dice: Random, data: SiteData) -> list[list[str]]:
    drawn = [" ".join(dice.choices(data["words"], k=dice.randint(3, 9))) for _ in range(45)]
    return [shuffled(dice, [_typed(dice, text.upper()) for text in data["planted"] + drawn])]


def _typed(dice: Random, text: str) -> str:
    """A needless pause may also come before or after the key for a space."""
    typed = PRESSES[text[0]]
    for letter in text[1:]:
        if PRESSES[letter][0] == typed[-1] or dice.random() < 1 / 4:
            typed += " "
        typed += PRESSES[letter]
    return typed


def answer(argument: str) -> str:
    return "".join(
        KEYPAD[int(key)][len(list(presses)) - 1] for key, presses in groupby(argument) if key != " "
    )


GENERATOR = Generator(submission, counts={50}, answer=answer)
