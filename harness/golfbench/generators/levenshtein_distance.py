"""Count the edits between two words. A submission is 40 pairs, dealt into two runs of 20."""

import re
from random import Random
from typing import Any

from golfbench.generators import Site
from golfbench.generators._runs import overlapping, shuffled
from golfbench.problem.generator import Generator, SiteData

SHORTEST, LONGEST = "a", "incomprehensible"


def read(site: Site) -> dict[str, Any]:
    pairs = re.findall(r'levenshteinTest\("(\w+)", "(\w+)"\)', site.source)
    return {"words": site.words, "planted": [" ".join(pair) for pair in pairs]}


def submission(dice: Random, data: SiteData) -> list[list[str]]:
    def word() -> str:
        return str(dice.choice(data["words"]))

    same = word()
    pairs = [(same, same), (SHORTEST, word()), (word(), SHORTEST), (LONGEST, word())]
    pairs += [(word(), word()) for _ in range(29)]
    return overlapping(shuffled(dice, [*data["planted"], *map(" ".join, pairs)]), 20)


def answer(argument: str) -> str:
    first, second = argument.split()
    row = list(range(len(second) + 1))  # from the part of `first` so far to each prefix of `second`
    for letter in first:
        above, row = row, [row[0] + 1]
        for index, other in enumerate(second):
            row.append(min(above[index] + (letter != other), above[index + 1] + 1, row[-1] + 1))
    return str(row[-1])


GENERATOR = Generator(submission, counts={20}, answer=answer)
