"""The verbs that make and show a workspace: init, new, show and doctor."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from golfbench.api.calls import StrPath, verb
from golfbench.api.results import Data
from golfbench.base import settings
from golfbench.base.errors import GolfError, InputError
from golfbench.base.files import from_here, read_limited
from golfbench.base.values import Args
from golfbench.board import grids
from golfbench.judge.trial import TrialSetup
from golfbench.judge.verdict import Counterexample
from golfbench.problem.casefiles import READ_AS as READ_AS
from golfbench.problem.casefiles import Ambiguous, Hints
from golfbench.problem.picture import Painter
from golfbench.problem.validate import CHOICES as CHOICES
from golfbench.run import confine, languages, packages, selftest, toolchains
from golfbench.run.tracebacks import error_line, renamed
from golfbench.store import scaffold
from golfbench.store.workspace import MAX_SOURCE, Workspace
from golfbench.workflow import asking, creating, problems, showing, targets
from golfbench.workflow import output as outputs
from golfbench.workflow.creating import NewProblem as NewProblem
from golfbench.workflow.creating import looks_like_path as looks_like_path
from golfbench.workflow.judging import Judge
from golfbench.workflow.references import Offered
from golfbench.workflow.status import Histories

__all__ = ["Ambiguous", "doctor", "init", "new", "show"]


@verb
def init(workspace: StrPath = ".", *, examples: bool = False) -> list[Path]:
    """Make a workspace, overwriting nothing. Returns the files written, relative to it."""
    return [path.relative_to(workspace) for path in scaffold.create(Path(workspace), examples)]


@verb
def new(
    problem: str | None = None,
    cases: Iterable[StrPath] = (),
    *,
    workspace: StrPath = ".",
    pasted: str | None = None,
    output: StrPath | int | None = None,
    encoding: str | None = None,
    read_as: str | Iterable[str] = (),
    separator: str | None = None,
    first_index: int | None = None,
    reference: StrPath | bytes | None = None,
    language: str | None = None,
    **keywords: Any,
) -> list[NewProblem]:
    """Start a problem, or one for each case file. `keywords` are those of `Problem`.

    `pasted` is the text of a case file, and `output` is a file that holds the output of a problem
    with no input. The path "-" is standard input. `reference` is a program, or its file, and
    `language` is the reference's. Cases that could be read in several ways raise `Ambiguous`,
    unless the reference settles it.
    """
    if isinstance(output, int):  # the keyword of `Problem`: a limit in bytes
        keywords["output"], output = output, None
    words = [read_as] if isinstance(read_as, str) else list(read_as)
    hints = Hints(tuple(words), separator, first_index)
    file = None if output is None else Path(output)
    program, home = program_of(reference, language), Workspace.containing(Path(workspace))
    material = creating.Material(
        targets.paths(cases), pasted, file, encoding, hints, program, home.languages
    )
    return creating.create(home, problem, material, **keywords)


def program_of(reference: StrPath | bytes | None, language: str | None = None) -> Offered | None:
    asked = asking.asked(None, language)
    if reference is None:
        if asked:
            raise InputError("--language is the reference's, so it goes only with --reference")
        return None
    if isinstance(reference, bytes):
        return Offered("the draft", reference, asked)
    return Offered(str(reference), read_limited(Path(reference), MAX_SOURCE), asked)


@dataclass(frozen=True, kw_only=True)
class ShownCase(Data):
    args: Args
    expected: Any
    got: Any = None  # the entry's answer
    verdict: str | None = None
    message: str = ""
    entry: Path | None = field(repr=False)
    error_line: str = field(default="", repr=False)  # `FILE:LINE: message`, if it fails at a line


@verb
def show(
    problem: str,
    words: Sequence[str] = (),
    *,
    workspace: StrPath = ".",
    entry: StrPath | None = None,
    python: str | None = None,
    language: str | None = None,
    svg: StrPath | None = None,
) -> ShownCase:
    """The right answer, and an entry's, for arguments as they are typed. `svg` gets a picture."""
    home = Workspace.containing(Path(workspace))
    spec = problems.opened(home, home.require_problem(problem))[0]
    case = showing.typed_case(spec, words)
    file, languages = Path(entry) if entry else None, home.languages
    asked = asking.resolved(languages, asking.asked(python, language))
    if not file and spec.problem.compare == "grid":
        own = [
            each for each in home.entries(problem) if not spec.refusal(languages.of(each.dialect))
        ]
        first = min(own, key=lambda each: not asking.admits(asked, each.dialect), default=None)
        file = Path(from_here(home.path(first))) if first else None
    answer: dict[str, Any] = {}
    if file:
        candidate = targets.candidate_for(Histories(home), file, problem, asked)
        (result,) = Judge(home, recording=False).check([candidate])
        interpreter = result.info.interpreter(result.entry.dialect)
        answer = {"got": case.expected, "verdict": "pass"}
        if failed := TrialSetup.of(spec, interpreter, result.verdict).last_failure(case.args):
            answer = {
                "got": failed.got,
                "verdict": failed.kind,
                "message": renamed(failed.message, candidate.filename),
                "error_line": error_line(candidate.filename, failed.place, failed.message),
            }
    if svg:
        painter = Painter.beside(spec.path)
        panels = grids.panels(Counterexample(*case, answer.get("got")))
        if not painter and not panels:
            raise InputError(f"{problem} draws no picture: it has no picture.py")
        picture = painter.draw(case.args) if painter else grids.svg(panels)
        outputs.write(Path(svg), picture.encode(), home)
    return ShownCase(args=case.args, expected=case.expected, entry=file, **answer)


@dataclass(frozen=True)
class Diagnosis:
    state: str  # ok, note or failed
    check: str


# For a Python version and its packages, whether an entry needs them: only then are they fetched.
_Needs = dict[tuple[str, tuple[str, ...]], bool]


@verb
def doctor(*, workspace: StrPath = ".") -> list[Diagnosis]:
    """Try the problems, the interpreters, and each guard of the confinement."""
    needed: _Needs = {("3", ()): True}
    used = dict.fromkeys(languages.known().by_name.values(), False)
    checks = [*_try_problems(Path(workspace), needed, used), *_try_interpreters(needed)]
    return [*checks, *(_try_language(each, now) for each, now in used.items() if not each.native)]


def _try_problems(
    folder: Path, needed: _Needs, used: dict[languages.Language, bool]
) -> Iterator[Diagnosis]:
    """Adds the Pythons that they need to `needed`, and says in `used` which languages they do."""
    try:
        home = Workspace.containing(folder)
    except InputError as error:
        yield Diagnosis("note", str(error))
        return
    try:
        known = home.languages
    except InputError as error:
        yield Diagnosis("failed", str(error))
        return
    used.clear()
    used |= dict.fromkeys(known.by_name.values(), False)
    names, sound = home.problems(), 0
    for name in names:
        try:
            found = problems.info(home, name)
            versions = {found.version(entry.python) for entry in home.entries(name) if entry.python}
            needed |= {(version, tuple(found.packages)): True for version in versions}
            used |= {known.of(entry.dialect): True for entry in home.entries(name)}
            if found.packages and not versions:
                needed.setdefault((found.python or "3", tuple(found.packages)), False)
            sound += 1
        except GolfError as error:
            yield Diagnosis("failed", str(error))
    yield Diagnosis("ok", f"workspace {home.root}: {sound} of {len(names)} problems load")


def _try_language(language: languages.Language, is_needed: bool) -> Diagnosis:
    try:
        found = (toolchains.find if is_needed else toolchains.installed)(language)
        if found is None:
            later = "it is fetched when an entry needs it"
            later = later if language.package else f"install {language.executable} to use it"
            return Diagnosis("note", f"no {language.title} yet; {later}")
        where = f"{language.title}: {found.version} at {found.executable}"
        if fault := selftest.sample_fault(found):
            return Diagnosis("failed" if is_needed else "note", f"{where} does not work: {fault}")
        return Diagnosis("ok", where)
    except GolfError as error:
        return Diagnosis("failed", str(error))


def _try_interpreters(needed: _Needs) -> Iterator[Diagnosis]:
    if lack := confine.missing():
        yield Diagnosis("failed" if settings.strict_confinement() else "note", lack)
    for (version, names), now in sorted(({("2", ()): False} | needed).items()):
        python = f"Python {version} with {', '.join(names)}" if names else f"Python {version}"
        try:
            found = (packages.find if now else packages.installed)(version, names)
            if found is None:
                later = "it is fetched when an entry needs it"
                yield Diagnosis("note", f"no {python} yet; {later}")
                continue
            yield Diagnosis("ok", f"{python}: {found.version} at {found.executable}")
            for promise, held in () if names else selftest.guards(found):
                state = "ok" if held else "note" if lack else "failed"
                yield Diagnosis(state, f"  {'not kept: ' * (not held)}an entry {promise}")
        except GolfError as error:
            yield Diagnosis("failed", str(error))
