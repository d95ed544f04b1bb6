"""Print the arguments that have all 26 letters, in either case.

Two runs of 76 arguments in random case: the site's 25 pangrams, a spoilt copy of each, and the 26
alphabets that lack one letter. The first run also has characters from `{|}~` strewn in.
"""

import re
from random import Random
from string import ascii_lowercase
from typing import Any

from golfbench.generators import Site
from golfbench.generators._runs import shuffled
from golfbench.problem.generator import Generator, SiteData


def read(site: Site) -> dict[str, Any]:
    literals = re.findall(r'(?m)^\t\t\[\]byte\((`.*`|".*")\),$', site.source)
    unescaped = (re.sub(r"\\(.)", r"\1", each) if each[0] == '"' else each for each in literals)
    return {"pangrams": [each[1:-1] for each in unescaped]}


def _others(letter: str) -> str:
    return ascii_lowercase.replace(letter, "")


def _spoilt(dice: Random, pangram: str, letter: str) -> str:
    text = pangram.replace(letter, dice.choice(_others(letter)))
    for _ in range(dice.randint(0, 4)):
        text = text.replace(dice.choice(ascii_lowercase), dice.choice(ascii_lowercase))
    return text


def _run(dice: Random, pangrams: list[str]) -> list[str]:
    texts = list(pangrams)
    for pangram, letter in zip(pangrams, shuffled(dice, _others("z")), strict=True):
        texts.append(_spoilt(dice, pangram, letter))
    texts += ["".join(shuffled(dice, _others(letter))) for letter in ascii_lowercase]
    return [
        "".join(each.upper() if dice.random() < 1 / 2 else each for each in text)
        for text in shuffled(dice, texts)
    ]


def _strewn(dice: Random, text: str) -> str:
    for _ in range(dice.randint(2, 5)):
        place = dice.randrange(len(text))  # never at the end
        text = text[:place] + dice.choice("{|}~") + text[place:]
    return text


def submission(dice: Random, data: SiteData) -> list[list[str]]:
    first, second = _run(dice, data["pangrams"]), _run(dice, data["pangrams"])
    return [[_strewn(dice, text) for text in first], second]


def answer(argument: str) -> str:
    return argument if set(ascii_lowercase) <= set(argument.lower()) else ""


GENERATOR = Generator(submission, counts={76}, answer=answer)
