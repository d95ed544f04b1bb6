"""Advance a 32 by 32 grid of Conway's Life by one step.

A submission is one run of one argument: the site's template, with each `?` made live or dead.
"""

import re
from random import Random
from typing import Any

from golfbench.generators import Site
from golfbench.problem.generator import Generator, SiteData

AROUND = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right]


def read(site: Site) -> dict[str, Any]:
    return {"template": re.findall(r'"([.#?]{32})"', site.source)}


def submission(dice: Random, data: SiteData) -> list[list[str]]:
    template = "\n".join(data["template"])
    return [["".join(dice.choice(".#") if cell == "?" else cell for cell in template)]]


def answer(argument: str) -> str:
    rows = argument.split("\n")
    live = {(y, x) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell == "#"}

    def following(y: int, x: int) -> str:
        neighbours = sum((y + down, x + right) in live for down, right in AROUND)
        return "#" if neighbours == 3 or (neighbours == 2 and (y, x) in live) else "."

    return "\n".join(
        "".join(following(y, x) for x in range(len(row))) for y, row in enumerate(rows)
    )


GENERATOR = Generator(submission, counts={1}, answer=answer)
