"""Put a number of seconds into words, such as `in an hour` or `2 days ago`.

One run of 321 arguments: 0, and eight for each of 40 units, among which are all seven.
"""

import itertools
from random import Random

from golfbench.generators._runs import shuffled
from golfbench.problem.generator import Generator, SiteData

_DAY = 24 * 60 * 60
_UNITS = {
    1: "second",
    60: "minute",
    60 * 60: "hour",
    _DAY: "day",
    7 * _DAY: "week",
    30 * _DAY: "month",
    365 * _DAY: "year",
}
_SPANS = list(itertools.pairwise([*_UNITS, 1000 * 365 * _DAY]))  # a unit, and where it stops


def _distances(dice: Random, unit: int, stop: int) -> list[int]:
    """One unit and a part, several, exactly two, and close to a multiple."""
    slack = min(unit - 1, 1000)
    return [
        dice.randrange(unit, 2 * unit),
        dice.randrange(2 * unit, stop),
        2 * unit,
        dice.randint(2, 6) * unit + dice.randint(-slack, slack),
    ]


def submission(dice: Random, data: SiteData) -> list[list[str]]:
    seconds = [
        sign * distance
        for unit, stop in _SPANS + dice.choices(_SPANS, k=33)
        for sign in (1, -1)
        for distance in _distances(dice, unit, stop)
    ]
    return [shuffled(dice, map(str, [0, *seconds]))]


def answer(argument: str) -> str:
    seconds = int(argument)
    if not seconds:
        return "now"
    unit = max(each for each in _UNITS if each <= abs(seconds))
    count, name = abs(seconds) // unit, _UNITS[unit]
    article = "an" if name == "hour" else "a"
    distance = f"{article} {name}" if count == 1 else f"{count} {name}s"
    return f"in {distance}" if seconds > 0 else f"{distance} ago"


GENERATOR = Generator(submission, counts={321}, answer=answer)
