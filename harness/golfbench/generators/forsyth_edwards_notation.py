"""Draw the board of each chess position in Forsyth-Edwards Notation.

One run of five, shuffled: four planted positions, and one made of eight planted ranks in any order.
"""

import re
from random import Random
from typing import Any

from golfbench.generators import Site
from golfbench.generators._runs import shuffled
from golfbench.problem.generator import Generator, SiteData

_PIECES = dict(zip("KQRBNPkqrbnp", "♔♕♖♗♘♙♚♛♜♝♞♟", strict=True))


def read(site: Site) -> dict[str, Any]:
    [other_fields] = re.findall(r'\+ "( [^"]+)"', site.source)
    return {
        "planted": re.findall(r'(?m)^\t\t"([^"]+)",$', site.source),
        "ranks": re.findall(r'"([1-8pnbrqkPNBRQK]{1,8})"', site.source),
        "other_fields": other_fields,
    }


def submission(dice: Random, data: SiteData) -> list[list[str]]:
    mixed = "/".join(shuffled(dice, data["ranks"])) + data["other_fields"]
    return [shuffled(dice, [*data["planted"], mixed])]


def answer(argument: str) -> str:
    ranks = argument.split()[0].split("/")
    return "\n".join("".join(map(_squares, rank)).rstrip() for rank in ranks)


def _squares(symbol: str) -> str:
    return " " * int(symbol) if symbol.isdigit() else _PIECES[symbol]


GENERATOR = Generator(submission, counts={5}, answer=answer, between="\n\n")
