"""The search for short expressions."""

import math
import time
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from golfbench.api.calls import StrPath, verb
from golfbench.base import extras, values
from golfbench.base.errors import InputError
from golfbench.base.events import Event, emit, handing_over, note
from golfbench.search import planning, reading
from golfbench.search.driver import NO_LIMIT, NearMiss, Search
from golfbench.search.expression import PRECEDENCE as PRECEDENCE
from golfbench.search.expression import Dialect
from golfbench.search.table import MATCHES as MATCHES
from golfbench.search.table import GoalTable
from golfbench.workflow import searching

__all__ = ["search"]

LIMITS = {
    "bound": (1, 1 << 30),
    "hole_length": (1, 6),
    "max_length": (1, NO_LIMIT),
    "memory": (16, 1 << 60),
    "bits": (8, 62),
}
_OPEN_ENDED_BUDGET = 45


@dataclass(frozen=True)
class Hit:
    expression: str
    bytes: int


@dataclass(frozen=True)
class Miss(Hit):
    rows: list[tuple[int, ...]]  # the rows that it gets wrong
    message: str


@dataclass
class Hits(list[Hit]):
    """The shortest expressions found, and how far the search got."""

    exhausted: bool  # whether nothing shorter is left to try
    covered: list[str]  # what was searched, in words
    unfinished: bool
    interrupted: bool
    misses: list[Miss] = field(default_factory=list)  # the nearest, if nothing was found

    __eq__, __repr__ = list.__eq__, list.__repr__

    @property
    def summary(self) -> list[str]:
        head = f"Shortest found, {self[0].bytes} characters:" if self else "Nothing found."
        misses = (f"Near miss: {miss.expression}  {miss.message}" for miss in self.misses)
        return [head, *(f"     {hit.expression}" for hit in self), *self.covered, *misses]


@verb
def search(
    table: Mapping[Any, int | Iterable[int] | None] | StrPath,
    *,
    names: Sequence[str] | None = None,
    match: str = "exact",
    bound: int | None = None,
    template: str | None = None,
    ranges: Mapping[str, range] | None = None,
    hole_length: int = 4,
    operators: Iterable[str] | None = None,
    literals: Iterable[int] | None = None,
    shapes: bool = True,
    python: str = "3",
    precedence: str = "if",
    max_length: int | None = None,
    budget: float | None = None,
    memory: int = 800,
    bits: int | None = None,
    checkpoint: bool = False,
    fresh: bool = False,
    scheduler: str | None = None,
) -> Hits:
    """The shortest expressions (up to ten) for a table.

    The table is CSV, or maps arguments to a goal: an integer, a set of integers, or None for any.
    With `checkpoint`, an unfinished search is kept in the user's cache, and resumed unless `fresh`.
    """
    start = time.monotonic()
    choices = {"match": MATCHES, "precedence": PRECEDENCE, "python": ("2", "3")}
    for name, value in zip(choices, (match, precedence, python), strict=True):
        if value not in choices[name]:
            raise InputError(f"{name} is {value!r}; it must be one of {' '.join(choices[name])}")
    numbers = {"bound": bound, "hole_length": hole_length, "max_length": max_length}
    for name, number in (numbers | {"memory": memory, "bits": bits}).items():
        least, most = LIMITS[name]
        if number is not None and not least <= number <= most:
            raise InputError(f"{name} is {number}; it must be from {least} to {most:,}")
    if bound and match != "classes":
        note("--bound has no effect without --match classes")
    if isinstance(table, Mapping):
        goals, notes = reading.from_mapping(table, names, match, bound)
    else:
        goals, notes = reading.load(str(table), match, bound)
    for line in notes:
        if "header" not in line:
            note(line)
    dialect = Dialect(int(python), PRECEDENCE[precedence])
    if template is not None:
        if operators is not None or literals is not None:
            note("--operators and --literals have no effect on a template")
        spaces = planning.for_template(goals, dialect, template, ranges or {}, hole_length)
    elif ranges:
        raise InputError("--range needs --template; --literals is for the free search")
    else:
        extras.require_extra("search")
        spaces = planning.free(goals, dialect, operators, literals, shapes, memory << 20, bits or 0)
    extras.require_extra("cluster" if scheduler else "search")
    budget = budget or (math.inf if template or max_length else _OPEN_ENDED_BUDGET)
    found = Search(goals, dialect, spaces, max_length or NO_LIMIT)
    found.on_hit = lambda text: _announce(Hit(text, len(text)), time.monotonic() - start)
    key = repr((spaces, found.longest)) if checkpoint else None
    interrupted = True
    with handing_over(lambda: bool(found.hits)):
        interrupted = searching.run(found, start + budget, key, fresh, scheduler, template is None)
    hits = Hits(found.exhausted, found.covered(), found.unfinished, interrupted)
    hits += [Hit(text, len(text)) for text in found.hits]
    hits.misses = [] if hits else [_miss(each, goals) for each in found.misses]
    return hits


def _announce(hit: Hit, seconds: float) -> None:
    emit(Event("info", f"{hit.bytes:3}  {hit.expression}   ({seconds:.1f} s)", hit))


def _miss(miss: NearMiss, table: GoalTable) -> Miss:
    shown = [
        " ".join(f"{n}={v}" for n, v in zip(table.names, table.rows[row], strict=True))
        + f" gives {'an error' if miss.values[row] is None else values.show(miss.values[row])}"
        for row in miss.rows[:4]
    ]
    rows = "; ".join(shown + ["..."] * (miss.failing > 4))
    message = f"fails {miss.failing} of {len(table.rows)} rows: {rows}"
    return Miss(miss.text, miss.length, [table.rows[row] for row in miss.rows], message)
