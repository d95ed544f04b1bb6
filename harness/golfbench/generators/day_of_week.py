"""Name the weekday of each `YYYY-MM-DD`.

Four shuffled runs of 688. Each has the ten fixed tests, and one date in each of 678 years: 1583 to
2082, the later century years, and 9901 to 9999. Those dates take each of a year's first 313 days
twice, and its next 52 once.
"""

from datetime import date, timedelta
from random import Random
from typing import Any

from golfbench.generators import Site
from golfbench.generators._runs import shuffled
from golfbench.problem.generator import Generator, SiteData

_NAMES = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split()
_YEARS = [*range(1583, 2083), *range(2100, 9901, 100), *range(9901, 10_000)]
_DAYS_PASSED = [*range(365), *range(313)]


def read(site: Site) -> dict[str, Any]:
    return {"planted": [day for day, _ in site.tests]}


def submission(dice: Random, data: SiteData) -> list[list[str]]:
    return [shuffled(dice, data["planted"] + _dates(dice)) for _ in range(4)]


def _dates(dice: Random) -> list[str]:
    paired = zip(_YEARS, shuffled(dice, _DAYS_PASSED), strict=True)
    return [(date(year, 1, 1) + timedelta(days)).isoformat() for year, days in paired]


def answer(argument: str) -> str:
    return _NAMES[date.fromisoformat(argument).weekday()]


GENERATOR = Generator(submission, counts={688}, answer=answer)
