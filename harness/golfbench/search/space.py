"""What the driver needs of a kind of search, so that threads and a cluster can run any."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from golfbench.search.expression import Node

TIES = 10  # the most hits that are kept, of a job and of a search


@dataclass(frozen=True)
class SearchJob:
    key: Hashable  # tells `run` what to do; its repr is the same on every run, for resuming
    length: int  # none of its hits is shorter
    seconds: float  # a guess, for one core; about a quarter of a second at most


@dataclass
class Findings:
    """Proposals. The driver checks each in real Python, and measures it."""

    hits: list[Node] = field(default_factory=list)
    misses: list[Node] = field(default_factory=list)  # a few that came near
    gap: str = ""  # what this job had to leave out, if anything


class Space(Protocol):
    """Picklable, and small when pickled: what `run` builds, it keeps for its own process."""

    def jobs(self, longest: int) -> Iterator[SearchJob]:
        """In the order in which they are best run. Cheap, and the same on every run."""

    def run(self, job: SearchJob, longest: int, want_misses: bool) -> Findings:
        """Called from several threads at once. Gives the job's shortest hits, at most TIES,
        the same ones whatever `longest` is, provided that they are no longer than it."""

    def covered(self, done: Sequence[SearchJob], left: Sequence[SearchJob]) -> str:
        """Exactly what has been searched, as a sentence."""
