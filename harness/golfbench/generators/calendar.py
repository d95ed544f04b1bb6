"""Print the calendar of each `MM YYYY`, with weeks that start on Monday.

One run of 50, shuffled, from the years 1800 to 2400: February of each century year, every month in
a common year, two leap Februaries, four more months of leap years, and 25 of any kind.
"""

from calendar import MONDAY, Calendar, isleap
from random import Random

from golfbench.generators._runs import shuffled
from golfbench.problem.generator import Generator, SiteData

_MONTHS, _YEARS = range(1, 13), range(1800, 2401)


def submission(dice: Random, data: SiteData) -> list[list[str]]:
    leap = [year for year in _YEARS if isleap(year)]
    common = [year for year in _YEARS if not isleap(year)]
    months = [(2, year) for year in _YEARS[::100]]
    months += [(month, dice.choice(common)) for month in _MONTHS]
    months += [(2, dice.choice(leap)) for _ in range(2)]
    months += [(dice.choice(_MONTHS), dice.choice(leap)) for _ in range(4)]
    months += [(dice.choice(_MONTHS), dice.choice(_YEARS)) for _ in range(25)]
    return [shuffled(dice, (f"{month:02} {year}" for month, year in months))]


def answer(argument: str) -> str:
    month, year = map(int, argument.split())
    weeks = Calendar(MONDAY).monthdayscalendar(year, month)
    lines = [" ".join(f"{day or '':2}" for day in week).rstrip() for week in weeks]
    return "\n".join(["Mo Tu We Th Fr Sa Su", *lines])


GENERATOR = Generator(submission, counts={50}, answer=answer, between="\n\n")
