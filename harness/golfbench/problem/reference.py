"""The interface of a reference: a program or an oracle that answers inputs beyond the cases."""

import contextlib
from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Any, NamedTuple

from golfbench.base.values import Args


class Reply(NamedTuple):
    answer: Any = None
    seconds: float = 0  # of CPU
    failure: str = ""  # why there is no answer, such as "raises"


Lines = tuple[list[int], list[int]]
TOO_SLOW = "runs too long"


class Reference(ABC):
    """Its process starts at the first `ask`, and lasts until the outermost `with` ends."""

    start_cost = 0.0  # the part of each reply's seconds that does not depend on the input

    def __init__(self, name: str, seconds: float) -> None:
        # Its name in verdicts; the time limit for one input.
        self.name, self.seconds = name, seconds
        self._depth, self._process = 0, contextlib.ExitStack()

    def __enter__(self) -> None:
        self._depth += 1

    def __exit__(self, *_: object) -> None:
        self._depth -= 1
        if not self._depth:
            self._process.close()

    def ask(self, args: Args) -> Reply:
        with self._asking():
            return self._ask(args)

    def lines(self, args: Args) -> Lines:
        """The lines that run for an input, and all the lines of the functions that were entered."""
        with self._asking():
            return self._lines(args)

    @contextlib.contextmanager
    def _asking(self) -> Iterator[None]:
        with self:
            try:
                yield
            except BaseException:  # a request was interrupted, so the process is out of step
                self._process.close()
                raise

    @abstractmethod
    def _ask(self, args: Args) -> Reply: ...

    @abstractmethod
    def _lines(self, args: Args) -> Lines: ...
