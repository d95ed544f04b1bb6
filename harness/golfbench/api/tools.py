"""What the verbs shorten, pack and fill share."""

import dataclasses
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from golfbench.api.calls import StrPath
from golfbench.api.entries import write
from golfbench.api.results import Result
from golfbench.base.errors import InputError
from golfbench.problem.validate import CHOICES
from golfbench.store.workspace import Workspace
from golfbench.tools.gate import Gate
from golfbench.workflow import targets
from golfbench.workflow.status import Histories


@dataclass(frozen=True, kw_only=True)
class ToolResult(Result):
    shows_source = True
    output: Path | None = None  # where it was written


def check_unit(unit: str | None) -> None:
    if unit not in (None, *CHOICES["score"]):
        raise InputError(f"score must be {' or '.join(CHOICES['score'])}, not {unit!r}")


Written = TypeVar("Written", bound=ToolResult)


def written(result: Written, out: StrPath | None) -> Written:
    if not (out and result.passed):
        return result
    write(result.source, out)
    return dataclasses.replace(result, output=Path(out))


def gate_for(file: StrPath, workspace: StrPath, problem: str | None, python: str | None) -> Gate:
    home = Workspace.containing(Path(workspace))
    return Gate(home, targets.candidate_for(Histories(home), Path(file), problem, python))
