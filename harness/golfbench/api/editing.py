"""The verb edit: show a problem, and change it without opening its files."""

import dataclasses
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from golfbench.api.calls import StrPath, verb
from golfbench.api.results import Data
from golfbench.api.workspaces import program_of
from golfbench.base.errors import GolfError, InputError
from golfbench.base.events import warn
from golfbench.base.values import Args
from golfbench.problem.casefiles import Hints
from golfbench.problem.model import Problem
from golfbench.store.problemfile import UNSET
from golfbench.store.workspace import Workspace
from golfbench.workflow import creating, editing, grounds, problems, targets

__all__ = ["edit"]

SETTINGS = """title statement rules compare tolerance complete two_values swap_truth sequence terms
io entry_point free_order allow_crash allowed banned python packages score seconds memory output
quick""".split()


@dataclass(frozen=True, kw_only=True)
class ListedCase(Data):
    args: Args
    expected: Any


@dataclass(frozen=True, kw_only=True)
class EditedProblem(Data):
    """A problem as it is after the changes."""

    problem: str
    changes: list[str]  # in words
    settings: dict[str, Any]  # those that are not the default
    cases: list[ListedCase]
    invalid: list[Args]  # the inputs that were ruled out
    reference: str | None
    inputs: list[str]  # what was inferred, in words
    assumed: list[str]  # the facts that inferred inputs obey
    spare: list[str]  # other facts that the cases obey
    tried: str  # how many inferred inputs the reference answered
    inferred: bool = field(repr=False)


@verb
def edit(
    problem: str,
    *,
    workspace: StrPath = ".",
    case: Iterable[str] = (),
    cases: Iterable[StrPath] = (),
    read_as: str | Iterable[str] = (),
    separator: str | None = None,
    remove: Iterable[str] = (),
    invalid: Iterable[str] = (),
    assume: Iterable[str] = (),
    drop: Iterable[str] = (),
    reference: StrPath | bytes | None = None,
    language: str | None = None,
    unset: Iterable[str] = (),
    **settings: Any,
) -> EditedProblem:
    """Make all of the changes or none, and return the problem. Texts are as on the command line."""
    home = Workspace.containing(Path(workspace))
    name, unset = home.require_problem(problem), [each.replace("-", "_") for each in _texts(unset)]
    if unknown := [each for each in (*settings, *unset) if each not in (*SETTINGS, "reference")]:
        raise InputError(f"{unknown[0]} is not a setting; they are {', '.join(SETTINGS)}")
    changes = editing.Changes(
        *(_texts(case), targets.paths(cases), _texts(remove), _texts(invalid)),
        *(_texts(assume), _texts(drop), program_of(reference, language)),
        hints=Hints(tuple(_texts(read_as)), separator),
        settings=dict.fromkeys(unset, UNSET) | creating.checked_keywords(settings),
    )
    wanted = any(vars(changes).values())
    return described(home, name, editing.edit(home, name, changes) if wanted else [])


def _texts(given: Iterable[str]) -> list[str]:
    return [given] if isinstance(given, str) else list(given)


def described(home: Workspace, name: str, changes: list[str]) -> EditedProblem:
    spec = problems.opened(home, name)[0]
    own = {each: getattr(spec.problem, each) for each in SETTINGS}
    try:
        found = grounds.of(home, name)
    except GolfError as error:
        if not changes:
            raise
        warn(str(error))  # the changes are made all the same
        found = grounds.Grounds()
    return EditedProblem(
        problem=name,
        changes=changes,
        settings={
            each: "a function" if callable(value) else value
            for each, value in own.items()
            if value != getattr(Problem, each)
        },
        cases=[ListedCase(args=c.args, expected=c.expected) for c in editing.given_cases(spec)],
        invalid=spec.rulings.invalid,
        inferred=bool(found.inputs),
        **dataclasses.asdict(found),
    )
