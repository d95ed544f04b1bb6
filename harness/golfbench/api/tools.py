"""What the verbs shorten, pack and fill share."""

import dataclasses
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from golfbench.api.calls import StrPath
from golfbench.api.results import Result
from golfbench.base.errors import GolfError, InputError, JudgeError, described
from golfbench.base.events import info
from golfbench.judge import tidy
from golfbench.judge.verdict import score
from golfbench.problem.model import Problem
from golfbench.problem.validate import CHOICES
from golfbench.run.languages import Language, Languages
from golfbench.store import history
from golfbench.store.workspace import MAX_SOURCE, Entry, Workspace
from golfbench.tools.gate import Gate
from golfbench.workflow import asking, output, targets
from golfbench.workflow.judging import Candidate, Judge
from golfbench.workflow.status import EntryStatus, Histories


@dataclass(frozen=True, kw_only=True)
class ToolResult(Result):
    shows_source = True
    output: Path | None = None  # where it was written; null if a shorter source is there


def check_unit(unit: str | None) -> None:
    if unit not in (None, *CHOICES["score"]):
        raise InputError(f"score must be {' or '.join(CHOICES['score'])}, not {unit!r}")


Written = TypeVar("Written", bound=ToolResult)


def written(result: Written, out: StrPath | None, home: Workspace) -> Written:
    """A shorter source that passes stays where it is. A result that is not written is returned."""
    if not (out and result.passed):
        return result
    try:
        entry = Entry(result.problem, result.name, result.dialect)
        if there := shorter_in(Path(out), result.score, result.unit, (home, entry)):
            info(f"{out} is left as it is: it passes with {there} {result.unit}.")
            return result
        output.write(Path(out), result.source, home)
    except (GolfError, OSError) as error:
        rescue = history.set_aside(home, Path(f"{result.name}.py"), result.source)
        raise JudgeError(f"{described(error)}; the result is in {rescue}") from None
    return dataclasses.replace(result, output=Path(out))


def shorter_in(
    path: Path, length: int, unit: str, place: tuple[Workspace, Entry] | None = None
) -> int | None:
    """The score of what is in a file, if that passes and is shorter.

    An entry's file is judged as that entry, and any other as a draft for `place`.
    """
    if (its := output.home_of(path)) and (placed := its.entry_at(path.resolve())):
        place = its, placed
    if not place or not path.is_file() or not 0 < path.stat().st_size <= MAX_SOURCE:
        return None
    (home, entry), data = place, path.read_bytes()
    if score(tidy.forms(data)[0][0], unit) >= length:
        return None
    (there,) = Judge(home, recording=False).check([Candidate(entry, data, draft=True)])
    own = score(there.verdict.source, unit)
    return own if EntryStatus(there, Histories(home).of(entry)).stands and own < length else None


def _require_python(tool: str, origin: object, language: Language | None) -> None:
    if language and not language.native:
        raise InputError(f"{origin}: `golf {tool}` works only on Python, not on {language.title}")


def require_python(
    tool: str, languages: Languages, files: Iterable[StrPath | None], asked: str | None = None
) -> None:
    """Refuse these files to read or to write, if their suffix or `asked` is another language's."""
    word = asking.resolved(languages, asked)
    for file in filter(None, files):
        _require_python(tool, file, languages.with_suffix(Path(file).suffix))
        _require_python(tool, file, languages.of(word) if word else None)


def draft_for(
    tool: str, source: bytes | str, problem: Problem | StrPath, asked: str | None
) -> tuple[Workspace, Candidate]:
    home, draft = targets.without_workspace(source, problem, asked)
    _require_python(tool, "source", home.languages.of(draft.entry.dialect))
    return home, draft


def gate_for(
    tool: str,
    file: StrPath,
    workspace: StrPath,
    problem: str | None,
    asked: str | None,
    out: StrPath | None,
) -> Gate:
    if out:
        output.check(Path(out))
    home = Workspace.containing(Path(workspace))
    require_python(tool, home.languages, [file, out], asked)
    return Gate(home, targets.candidate_for(Histories(home), Path(file), problem, asked))
