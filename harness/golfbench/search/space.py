"""The interface between the driver and a kind of search (free or template)."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from golfbench.search.expression import Node

TIES = 10  # how many equally short hits a job, or a whole search, keeps


@dataclass(frozen=True)
class SearchJob:
    key: Hashable  # tells `run` what to do; its repr must be stable, for resuming
    length: int  # none of its hits is shorter
    seconds: float  # estimated, on one core; about a quarter of a second at most


@dataclass
class Findings:
    """A job's unchecked results. The driver evaluates each in Python and counts its length."""

    hits: list[Node] = field(default_factory=list)
    misses: list[Node] = field(default_factory=list)  # a few expressions that fail only some rows
    gap: str = ""  # what this job had to leave out, if anything


class Space(Protocol):
    """A set of expressions to search. It is sent to workers, so its pickle must be small."""

    def waits(self) -> bool:
        """Would a job on this machine have to wait for the compiler?"""

    def jobs(self, longest: int) -> Iterator[SearchJob]:
        """The jobs, in the order to run them. Must be cheap, and the same on every run."""

    def run(self, job: SearchJob, longest: int, want_misses: bool) -> Findings:
        """A job's shortest hits, at most TIES. It is called from several threads at once.

        `longest` only cuts off longer hits, and must not change which ones are found.
        """

    def covered(self, done: Sequence[SearchJob], left: Sequence[SearchJob]) -> str:
        """Exactly what has been searched, as a sentence."""
