"""What answers the inputs that no case has: a reference program, or the oracle."""

import contextlib
from abc import ABC, abstractmethod
from typing import Any, NamedTuple

from golfbench.base.values import Args


class Reply(NamedTuple):
    answer: Any = None
    seconds: float = 0  # of CPU
    failure: str = ""  # why there is no answer, such as "raises"


TOO_SLOW = "runs too long"


class Reference(ABC):
    """Its process starts at the first question, and lasts until the outermost `with` ends."""

    def __init__(self, name: str, seconds: float) -> None:
        self.name, self.seconds = name, seconds  # what verdicts call it; the limit for one input
        self._depth, self._process = 0, contextlib.ExitStack()

    def __enter__(self) -> None:
        self._depth += 1

    def __exit__(self, *_: object) -> None:
        self._depth -= 1
        if not self._depth:
            self._process.close()

    def ask(self, args: Args) -> Reply:
        with self:
            try:
                return self._ask(args)
            except BaseException:  # a question is half asked, so the process is of no more use
                self._process.close()
                raise

    @abstractmethod
    def _ask(self, args: Args) -> Reply: ...
