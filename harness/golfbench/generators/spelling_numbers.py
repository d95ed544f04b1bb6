"""Spell a number in British English.

One run of every number from 0 to 1000, shuffled.
"""

from random import Random

from golfbench.generators._runs import shuffled
from golfbench.problem.generator import Generator, SiteData

_SMALL = """zero one two three four five six seven eight nine ten
eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen""".split()
_TENS = dict(enumerate("twenty thirty forty fifty sixty seventy eighty ninety".split(), start=2))


def submission(dice: Random, data: SiteData) -> list[list[str]]:
    return [shuffled(dice, map(str, range(1001)))]


def _spelled(number: int) -> str:
    if not 0 <= number <= 1000:
        raise ValueError(f"{number} is not between 0 and 1000")
    if number < 20:
        return _SMALL[number]
    if number < 100:
        tens, units = divmod(number, 10)
        return f"{_TENS[tens]}-{_SMALL[units]}" if units else _TENS[tens]
    if number < 1000:
        hundreds, rest = divmod(number, 100)
        start = f"{_SMALL[hundreds]} hundred"
        return f"{start} and {_spelled(rest)}" if rest else start
    return "one thousand"


def answer(argument: str) -> str:
    return _spelled(int(argument))


GENERATOR = Generator(submission, counts={1001}, answer=answer)
