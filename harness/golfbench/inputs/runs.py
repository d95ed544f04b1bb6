"""The inputs of a problem with a `Generator`: whole runs, exactly as its site could make them."""

import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from golfbench.base.values import Args
from golfbench.inputs.plan import Plan
from golfbench.problem.spec import key

_HUNTED, _HUNTED_SIZE = 15, 300_000  # the most submissions in one hunt, and bytes
_REAL_RUNS = 2  # of each hunt; the rest are rehearsed


@dataclass(frozen=True)
class RunsPlan(Plan):
    """The quick check runs one submission, as the site does, and rehearses many more.

    A run is never mutated or shrunk, since an answer may rely on all that the site always does.
    """

    rehearsal_seconds = 0.5

    def budget(self, io: str) -> int:
        return _REAL_RUNS

    def quick(self, source: bytes, io: str) -> Iterator[Args]:
        """No function is judged, so what one would get stands for all of the corpus."""
        spec, corpus = self.spec, self.input_source.corpus
        given = (case.args for case in spec.examples + spec.table)
        generated = corpus.inputs(0, None if io == "function" else corpus.telling)
        runs = itertools.chain(filter(spec.admits, self.stored), given, generated)
        yield from {key(args): args for args in runs}.values()

    def telling(self, count: int) -> list[Args]:
        return list(self.input_source.corpus.inputs(0, count))

    def everything(self, io: str) -> Sequence[Args] | None:
        return None

    def hunt(
        self,
        seed: str,
        sources: Iterable[bytes],
        favourites: Iterable[Args] = (),
        stop: Callable[[], bool] = bool,
    ) -> list[Args]:
        runs = list[Args]()
        for submission in self.spec.submissions(seed, _HUNTED, _HUNTED_SIZE):
            runs += submission
            if stop():
                break
        return runs
