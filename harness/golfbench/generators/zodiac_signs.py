"""Give the sun sign of a date and time, and the ascending sign if that is another.

One run of 620 arguments. A *stretch* is the days of one month that have one sign. Each stretch
comes at every hour, and once more on its day beside the change of sign. The other 20 are random.
February has 28 days.
"""

from random import Random

from golfbench.generators._runs import shuffled
from golfbench.problem.generator import Generator, SiteData

_SIGNS = "♑♒♓♈♉♊♋♌♍♎♏♐"  # in which each month begins
_SIGN_ENDS = (19, 18, 20, 19, 20, 21, 22, 22, 22, 22, 22, 21)  # and the last day of that sign
_MONTH_ENDS = (31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)


def submission(dice: Random, data: SiteData) -> list[list[str]]:
    def moment(month: int, day: int, hour: int) -> str:
        return f"{month:02}-{day:02} {hour:02}:{dice.randrange(60):02}"

    stretches, moments = [], []
    for month, (last, end) in enumerate(zip(_SIGN_ENDS, _MONTH_ENDS, strict=True), start=1):
        stretches += [(month, range(1, last + 1)), (month, range(last + 1, end + 1))]
        moments += [moment(month, day, dice.randrange(24)) for day in (last, last + 1)]
    for month, days in stretches:
        moments += [moment(month, dice.choice(days), hour) for hour in range(24)]
    for month, days in dice.choices(stretches, k=20):
        moments.append(moment(month, dice.choice(days), dice.randrange(24)))
    return [shuffled(dice, moments)]


def answer(argument: str) -> str:
    month, day, hour = int(argument[:2]), int(argument[3:5]), int(argument[6:8])
    place = month - 1 if day <= _SIGN_ENDS[month - 1] else month % 12
    # The sun sign ascends from 04:00, and the next sign two hours later.
    sun, ascending = _SIGNS[place], _SIGNS[(place + (hour - 4) // 2) % 12]
    return sun if ascending == sun else sun + ascending


GENERATOR = Generator(submission, counts={620}, answer=answer)
