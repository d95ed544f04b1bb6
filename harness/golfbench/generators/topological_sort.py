"""Put a graph's nodes in the only order in which every edge points forward.

Two runs share 388 graphs: three for each number of nodes from 2 to 10 and each possible number of
edges, and a planted path whose edges are listed from last to first.
"""

import graphlib
import itertools
from random import Random

from golfbench.generators._runs import shuffled
from golfbench.problem.generator import Generator, SiteData

_PLANTED = "\n".join(f"{node} {node + 1}" for node in reversed(range(9)))


def _graph(dice: Random, size: int, shortcuts: int) -> str:
    """A path through all the nodes, and so many edges that skip some."""
    order = shuffled(dice, range(size))
    path = [f"{start} {end}" for start, end in itertools.pairwise(order)]
    skips = [f"{start} {end}" for at, start in enumerate(order) for end in order[at + 2 :]]
    return "\n".join(shuffled(dice, path + dice.sample(skips, shortcuts)))


def submission(dice: Random, data: SiteData) -> list[list[str]]:
    drawn = [
        _graph(dice, size, shortcuts)
        for size in range(2, 11)
        for shortcuts in range((size - 1) * (size - 2) // 2 + 1)
        for _ in range(3)
    ]
    graphs = shuffled(dice, [*drawn, _PLANTED])
    return [graphs[:194], graphs[194:]]


def answer(argument: str) -> str:
    sorter = graphlib.TopologicalSorter[str]()
    for start, end in map(str.split, argument.split("\n")):
        sorter.add(end, start)
    return " ".join(sorter.static_order())


GENERATOR = Generator(submission, counts={194}, answer=answer)
