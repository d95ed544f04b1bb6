"""Choose inputs that test the code which a tool has changed.

A tool keeps whatever passes, so it finds exactly the gaps in the quick check. To find inputs on
which the changed code matters, we mutate that code and keep the few inputs that catch a mutant.
"""

import dataclasses
import itertools
import math
import time
from collections.abc import Iterator, Sequence

from golfbench.base.difference import common_start, pieces
from golfbench.base.files import digest
from golfbench.base.values import Args
from golfbench.inputs.plan import Plan
from golfbench.judge.mutants import mutants
from golfbench.judge.rehearsal import Rehearsal
from golfbench.judge.trial import Trial, TrialSetup
from golfbench.workflow.deepcheck import Aim

# A passing source and another version of it. Their difference is the change to test.
Change = tuple[bytes, bytes]

_HUNTS = 4
_MOST_MUTANTS, _INPUTS = 24, 1500
_COMMON = 25  # a mutant that fails on so many inputs does not show where to look
_LONGEST = 2000  # bytes; a source's mutants take time and memory that grow as its length squared
_SECONDS, _CASE_SECONDS = 0.5, 0.1


def aim(plan: Plan, setup: TrialSetup, changes: Sequence[Change], seconds: float = math.inf) -> Aim:
    source, end = setup.script.source, time.monotonic() + min(seconds, _SECONDS)
    inputs = list(itertools.islice(plan.quick(b"", "function"), _INPUTS))
    rows = itertools.zip_longest(*(_mutants_at(*change) for change in reversed(changes)))
    favourites: list[Args] = []
    for mutant in itertools.islice(
        filter(None, itertools.chain.from_iterable(rows)), _MOST_MUTANTS
    ):
        if time.monotonic() > end:
            break
        favourites += _rare_failures(setup, mutant, inputs, end)
    return Aim(digest(source), _HUNTS, [passing for passing, _ in changes], favourites)


def _mutants_at(source: bytes, other: bytes) -> Iterator[bytes]:
    if len(source) > _LONGEST:
        return
    changed, place = set[int](), 0
    for change, text in pieces(source.decode("latin-1"), other.decode("latin-1")):
        if change != "same":
            changed.update(range(place - 1, place + 1 + len(text) * (change == "cut")))
        place += len(text) * (change != "added")
    for mutant in mutants(source):
        if common_start(source, mutant) in changed:
            yield mutant


def _rare_failures(
    setup: TrialSetup, mutant: bytes, inputs: Sequence[Args], end: float
) -> list[Args]:
    limits = dataclasses.replace(setup.script.limits, seconds=_CASE_SECONDS)
    script = dataclasses.replace(setup.script, source=mutant, limits=limits)
    form = dataclasses.replace(setup.form, function=None)  # it may have been renamed since
    failing = []
    with (Trial if form.io == "function" else Rehearsal)(
        TrialSetup(setup.spec, script, form)
    ) as trial:
        for failure in () if trial.broken else trial.run(inputs):
            if failure and failure.case:
                failing.append(failure.case.args)
            if len(failing) >= _COMMON or time.monotonic() > end:
                break
    return failing[:8] if len(failing) < _COMMON else []
