"""The public description of a problem."""

from __future__ import annotations

import itertools
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import InitVar, dataclass, replace
from typing import TYPE_CHECKING, Any, Self

from golfbench.rules import rules_for

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

    from golfbench.problem.generator import Generator

MAX_DOMAIN = 5_000_000


@dataclass(frozen=True, kw_only=True)
class Published:
    """A score that someone has published, shown beside the ranking as a record to beat."""

    bytes: int
    language: str = ""  # such as "Ruby"; by default, Python
    python: str = ""
    technique: str = ""
    credit: str = ""


@dataclass(frozen=True, kw_only=True)
class Problem:
    """A problem. `problem.py` assigns one to the name `problem`."""

    _given: InitVar[frozenset[str]] = frozenset()  # must come first: see `__new__`

    title: str = ""  # for the leaderboard
    statement: str = ""  # in Markdown
    published: Sequence[Published] = ()  # records to beat

    oracle: Callable[..., Any] | None = None
    """A simple, correct solution, which gives the expected answers."""
    reference: str | os.PathLike[str] | None = None
    """A right program in place of an oracle, in any language, relative to `problem.py`."""
    complete: bool = False
    """The cases are the whole problem, so no other input is inferred."""
    inputs: SearchStrategy[tuple[Any, ...]] | None = None
    """A Hypothesis strategy of argument tuples. With no `inputs` or `domain`, they are inferred."""
    domain: Iterable[tuple[Any, ...]] | None = None
    """Every input, smallest first; at most 5,000,000. A finite `inputs` needs none."""
    generator: Generator | None = None
    """Makes the runs of a code.golf hole, and their answers. `golf new --holes` writes this."""
    examples: Iterable[tuple[tuple[Any, ...], Any]] = ()
    """Pairs of arguments and answer."""
    cases: str | os.PathLike[str] | None = None
    """A file or folder of cases, relative to `problem.py`."""
    quick: int | None = None
    """How many cases a quick check chooses. By default, 6,000 calls, or 100 runs of a program."""

    rules: str | None = None
    """Judge as this site does: stackexchange, code.golf, kaggle, anarchy, kattis, or none."""
    compare: str | Callable[[tuple[Any, ...], Any, Any], object] = "exact"
    """A comparison mode, or a checker: a function of (args, expected, got)."""
    tolerance: float = 1e-9
    """For `compare="float"`: the relative or absolute error allowed. Warns if 0 would pass."""
    sequence: str = "nth"
    """For a sequence: the nth term, the `first` n terms, `endless` output, or `any` of them."""
    terms: int | None = None
    """How many terms of a sequence are enough. By default, all that are known."""
    swap_truth: bool | None = None
    """May a decision swap true and false, or use its own two values? By default, if "truthy"."""
    two_values: bool = False
    """Must an entry to a decision problem give one constant for true, and another for false?"""
    random: str | None = None
    """An answer lists the possible outcomes: `uniform`, `weighted` (a dict) or `nonzero`."""
    quine: bool = False
    """An entry takes no input, and must print or return its own source."""
    allowed: str | None = None
    """The only characters that a source may hold."""
    banned: str | Sequence[str] = ""
    """Characters, or a list of texts, that a source may not hold."""

    io: str | Sequence[str] = ("function", "stdin", "argv")
    """The ways in which an entry may take its input."""
    entry_point: str | None = None
    """The name that the function must have."""
    free_order: bool = False
    """May an entry take its arguments in any order?"""
    allow_crash: bool = True
    """May a program end with an exception after printing the answer?"""
    languages: Sequence[str] = ()
    """The only languages that entries may be in, such as `["python", "c"]`. By default, any."""
    python: str | None = None
    """The interpreter for Python entries that give only its major version, such as "3.11"."""
    packages: Sequence[str] = ()
    """Third-party packages that Python entries need, which are fetched into their interpreter."""
    score: str = "bytes"
    """Or "chars"."""

    seconds: float = 5
    """CPU time for one case."""
    memory: int = 1024
    """In MiB, at least 7. Python 3 needs about 32."""
    output: int = 1 << 20
    """Bytes for one case, on each of standard output and standard error."""

    timed: Sequence[tuple[Any, ...]] | None = None
    """The inputs that `golf bench` times. By default, 8 that are spread over the problem."""
    sized: Callable[[int], tuple[Any, ...]] | None = None
    """The input of a given size, for measuring reach."""
    max_size: int = 1_000_000
    """The largest size that the oracle is asked for."""

    def __new__(cls, *_: Any, **keywords: Any) -> Self:
        """Record which keywords were given, to tell `compare="exact"` from the default.

        `dataclasses.replace` passes its changes, then the original's `_given`, then the rest.
        """
        problem = super().__new__(cls)
        names = itertools.takewhile(lambda name: name != "_given", keywords)
        vars(problem)["_given"] = frozenset([*names, *keywords.get("_given", ())])
        return problem

    def __post_init__(self, _given: frozenset[str]) -> None:
        """Turn iterators into lists, so that the problem can be loaded more than once."""
        for name, limit in (("domain", MAX_DOMAIN + 1), ("examples", None)):
            if isinstance(value := getattr(self, name), Iterator):
                vars(self)[name] = list(itertools.islice(value, limit))


def gives(problem: Problem, keyword: str) -> bool:
    """Was it given or implied, rather than left at its default?"""
    return keyword in vars(problem)["_given"]


def with_implied(problem: Problem, implied: dict[str, Any]) -> Problem:
    """Apply the keywords that a case file and the rules imply, unless the problem gives them."""
    given = vars(problem)["_given"]
    implied = {**rules_for(problem.rules, problem.compare).implied, **implied}
    return replace(problem, **{name: implied[name] for name in implied.keys() - given})
