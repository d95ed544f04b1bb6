"""Encode a text with its own Huffman code. A submission is one run of 13 alphanumeric texts."""

from collections import Counter
from random import Random
from string import ascii_letters, digits

from golfbench.generators._runs import shuffled
from golfbench.problem.generator import Generator, SiteData

PLANTED = ["baabddddde", "AAAB", "ILOVECHICKEN123"]


def submission(dice: Random, data: SiteData) -> list[list[str]]:
    symbols = ascii_letters + digits
    texts = ["".join(dice.choices(symbols, k=dice.randint(10, 31))) for _ in range(10)]
    return [shuffled(dice, PLANTED + texts)]


def answer(argument: str) -> str:
    """Ties go to the older node. Leaves are oldest, in the order of their first appearance."""
    nodes = list(Counter(argument).items())  # the symbols under each node, and their count
    codes = dict.fromkeys(argument, "")
    while len(nodes) > 1:
        nodes.sort(key=lambda node: node[1])  # stable, so older nodes stay ahead
        (left, left_count), (right, right_count), *nodes = nodes
        for bit, symbols in (("0", left), ("1", right)):
            for symbol in symbols:
                codes[symbol] = bit + codes[symbol]
        nodes.append((left + right, left_count + right_count))
    return "".join(codes[symbol] for symbol in argument)


GENERATOR = Generator(submission, counts={13}, answer=answer)
