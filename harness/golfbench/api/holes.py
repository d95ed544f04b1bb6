"""The verb that makes problems from a checkout of code.golf."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from golfbench.api.calls import StrPath, verb
from golfbench.api.results import Data
from golfbench.base.errors import InputError
from golfbench.exchange.holes import generated
from golfbench.exchange.holes.checkout import Checkout, Hole, UnsupportedError
from golfbench.store import history, newproblem
from golfbench.store.workspace import Workspace, check_name
from golfbench.workflow import creating
from golfbench.workflow.creating import NewProblem

__all__ = ["new_holes"]


@dataclass(frozen=True, kw_only=True)
class SkippedHole(Data):
    problem: str
    cause: str


@dataclass(frozen=True, kw_only=True)
class NewHoles(Data):
    results: list[NewProblem]
    skipped: list[SkippedHole]
    updated: list[str]  # holes that were made earlier, and now have a generator or its new data
    changed: list[SkippedHole]  # generated holes that are new, or not as golfbench knows them


@verb
def new_holes(
    checkout: StrPath, holes: Iterable[str] = (), *, workspace: StrPath = ".", **keywords: Any
) -> NewHoles:
    """Make a problem of each named hole or, with none named, of each that is not one yet.

    A hole that was made without its generator gets it. `keywords` are those of `Problem`, and
    overrule the site's.
    """
    home, source = Workspace.containing(Path(workspace)), Checkout(Path(checkout))
    given = creating.checked_keywords(keywords)
    named = list(dict.fromkeys(map(source.named, [holes] if isinstance(holes, str) else holes)))
    found, earlier, skipped = list[Hole](), list[Hole](), []
    for name in named or source.settings:
        try:
            was_made = generated.was_made(home, check_name(name, "a problem"))
            if not named and not was_made and home.has_problem(name):
                raise UnsupportedError("it is a problem already")
            (earlier if was_made else found).append(source.hole(name))
        except (UnsupportedError, InputError) as error:
            if named:
                raise InputError(f"{checkout}: {name} cannot be judged here: {error}") from None
            skipped.append(SkippedHole(problem=name, cause=str(error)))
    newproblem.create(home, [hole.id for hole in found], (generated.files(h, given) for h in found))
    updated = []
    with history.writing(home):
        for hole in earlier:
            try:
                generated.update(home, hole)
                updated.append(hole.id)
            except (UnsupportedError, InputError) as error:
                skipped.append(SkippedHole(problem=hole.id, cause=str(error)))
    causes = ((hole.id, generated.unfollowed(hole)) for hole in found + earlier)
    return NewHoles(
        results=[_made(home, hole) for hole in found],
        skipped=sorted(skipped, key=lambda each: each.problem),
        updated=updated,
        changed=[SkippedHole(problem=name, cause=cause) for name, cause in causes if cause],
    )


def _made(workspace: Workspace, hole: Hole) -> NewProblem:
    path = str(workspace.problem_file(hole.id).relative_to(workspace.root))
    if not (cases := hole.cases):
        return NewProblem(hole.id, path, "quine", 1)
    kind = "generated" if cases.generated else "fixed table" if cases.tests else "fixed output"
    notes = [cause] if (cause := generated.unfollowed(hole)) else []
    return NewProblem(hole.id, path, kind, len(cases.cases()), notes=notes)
