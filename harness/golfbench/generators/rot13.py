"""Move each letter 13 places along the alphabet.

One run of 100 arguments: a single letter, and 99 of 25 to 100 printable characters, none of which
starts with `@`.
"""

import codecs
from random import Random
from string import ascii_letters

from golfbench.generators._runs import shuffled
from golfbench.problem.generator import Generator, SiteData

_PRINTABLE = "".join(map(chr, range(32, 127)))


def _text(dice: Random) -> str:
    first = dice.choice(_PRINTABLE.replace("@", ""))
    return first + "".join(dice.choices(_PRINTABLE, k=dice.randint(25, 100) - 1))


def submission(dice: Random, data: SiteData) -> list[list[str]]:
    return [shuffled(dice, [dice.choice(ascii_letters), *(_text(dice) for _ in range(99))])]


def answer(argument: str) -> str:
    return codecs.encode(argument, "rot13")


GENERATOR = Generator(submission, counts={100}, answer=answer)
