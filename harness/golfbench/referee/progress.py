"""How a long job shows how far it is."""

from collections.abc import Iterable
from typing import Protocol, TypeVar

Step = TypeVar("Step")


class Progress(Protocol):
    """Wraps the steps of a long job."""

    def __call__(self, steps: Iterable[Step], name: str, total: int) -> Iterable[Step]: ...


def silently(steps: Iterable[Step], name: str, total: int) -> Iterable[Step]:
    return steps
