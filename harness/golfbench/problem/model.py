"""The public description of a problem."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy


@dataclass(frozen=True, kw_only=True)
class Published:
    """A score that someone has published, shown beside the ranking as a record to beat."""

    bytes: int
    python: str = ""
    technique: str = ""
    credit: str = ""


@dataclass(frozen=True, kw_only=True)
class Problem:
    """A problem. `problem.py` assigns one to the name `problem`; docs/problems.md has examples."""

    title: str = ""
    statement: str = ""
    published: Sequence[Published] = ()

    oracle: Callable[..., Any] | None = None
    """A plain, right solution."""
    inputs: SearchStrategy[tuple[Any, ...]] | None = None
    """A Hypothesis strategy of argument tuples."""
    domain: Iterable[tuple[Any, ...]] | None = None
    """Every input, smallest first. A finite `inputs` needs none."""
    examples: Iterable[tuple[tuple[Any, ...], Any]] = ()
    """Pairs of arguments and answer."""
    cases: str | os.PathLike[str] | None = None
    """A file or folder of cases, relative to `problem.py`."""
    quick: int | None = None
    """How many cases a quick check chooses."""

    compare: str | Callable[[tuple[Any, ...], Any, Any], object] = "exact"
    """exact, truthy, float, unordered, text, grid, or a function of (args, expected, got)."""
    tolerance: float = 1e-9
    """For `compare="float"`: the relative or absolute error allowed."""
    sequence: str = "nth"
    """For a sequence: the nth term, the `first` n terms, or `endless` output."""

    io: str | Sequence[str] = ("function", "stdin", "argv")
    """The ways in which an entry may take its input."""
    entry_point: str | None = None
    """The name that the function must have."""
    free_order: bool = False
    """May an entry take its arguments in any order?"""
    allow_crash: bool = True
    """May a program end with an exception after printing the answer?"""
    python: str | None = None
    """The interpreter for entries that give only its major version, such as "3.11"."""
    score: str = "bytes"
    """Or "chars"."""

    seconds: float = 5
    """CPU time for one case."""
    memory: int = 1024
    """In MiB."""
    output: int = 1 << 20
    """Bytes for one case."""

    timed: Sequence[tuple[Any, ...]] | None = None
    """The inputs that `golf bench` times."""
    sized: Callable[[int], tuple[Any, ...]] | None = None
    """The input of a given size, for measuring reach."""
    max_size: int = 1_000_000
    """The largest size that the oracle is asked for."""
