"""A maker of runs for a problem whose site generates them, as code.golf does for many holes."""

import random
from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from golfbench.base.values import Args

SiteData = Mapping[str, Any]


@dataclass(frozen=True)
class Generator:
    """A *submission* is the runs that the site makes for one click, and a run is a list of texts.

    Give `answer` if each argument has its own part of the output, and otherwise `output`.
    """

    submission: Callable[[random.Random, SiteData], Sequence[Sequence[str]]]
    counts: Container[int]  # how many arguments a run may have
    answer: Callable[[str], str] | None = None  # "" if nothing is printed for it
    between: str = "\n"  # what stands between two answers
    output: Callable[[Sequence[str]], str] | None = None
    # Draws one argument, or with `output` all of them joined by newlines, as lines of text.
    picture: Callable[[str], str] | None = None
    data: SiteData = field(default_factory=dict)  # word lists and the like, for `submission`
    caveat: str = ""  # why its verdicts may not be the site's

    def runs(self, seed: str) -> list[Args]:
        """One submission, which is the same on every machine."""
        return [tuple(run) for run in self.submission(random.Random(seed), self.data)]

    def expected(self, *args: str) -> str:
        if self.output:
            return self.output(args)
        assert self.answer
        return self.between.join(filter(None, map(self.answer, args)))
