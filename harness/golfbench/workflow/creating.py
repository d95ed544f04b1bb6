"""Create problems, from case files or as a `problem.py` to fill in."""

import contextlib
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from golfbench.base.errors import InputError, JudgeError
from golfbench.base.events import progress
from golfbench.base.files import read_standard_input
from golfbench.problem.case import key
from golfbench.problem.casefiles import (
    SUFFIXES,
    Ambiguous,
    CaseFile,
    Hints,
    case_sets,
    questions,
    read_cases,
    read_output,
    reader_for,
)
from golfbench.problem.casefiles.casefile import MAX_BYTES
from golfbench.problem.casefiles.pairs import site_of
from golfbench.problem.environment import ProblemEnvironment
from golfbench.problem.model import Problem, with_implied
from golfbench.problem.spec import Spec
from golfbench.problem.tolerance import tolerance_warning
from golfbench.problem.validate import conflicts, mistakes
from golfbench.rules import NO_SITE
from golfbench.run.languages import Languages, known
from golfbench.store import newproblem
from golfbench.store.workspace import Workspace, check_name
from golfbench.workflow import references

Keywords = dict[str, Any]

_STANDARD_INPUT = Path("-")
_SHOWN = 3  # cases


@dataclass(frozen=True)
class Material:
    """What problems are made from, and how to read it. With nothing, they are to be filled in."""

    cases: Sequence[Path] = ()
    pasted: str | None = None  # the text of a case file
    output: Path | None = None  # a file with the output of a problem that has no input
    encoding: str | None = None
    hints: Hints = field(default_factory=Hints)
    reference: references.Offered | None = None
    languages: Languages = field(default_factory=known)


@dataclass(frozen=True)
class NewProblem:
    """A problem that was created. The fields are those of `golf new --json`."""

    problem: str
    path: str  # of its `problem.py`, relative to the workspace
    format: str | None = None  # of its case file, or None for a problem to fill in
    cases: int = 0
    first: str | None = None  # the first case, such as "f(1) → 1"
    notes: list[str] = field(default_factory=list)  # on how the case file was read
    shown: list[str] = field(default_factory=list)  # the first few cases, like `first`
    implied: Keywords = field(default_factory=dict)  # keywords that the cases added to problem.py
    reference: str | None = None  # what answers the inferred inputs
    inputs: list[str] = field(default_factory=list)  # as they were inferred, if it is the only one
    tried: str = ""  # how many of them the reference answered


def create(
    workspace: Workspace, name: str | None, material: Material, **options: Any
) -> list[NewProblem]:
    """Create the problem `name` or, with no name, one problem for each case file.

    `options` are keywords of `Problem`; None and () mean "not given". Nothing is overwritten, and
    on an error nothing is created.
    """
    keywords = checked_keywords(options)
    if name is not None and looks_like_path(name) and Path(name).is_file():
        raise InputError(f"{name} is a file; write `golf new [PROBLEM] --cases {name}`")
    if material.hints and not material.cases and material.pasted is None:
        raise InputError("--read-as, --separator and --first-index go only with --cases")
    if sources := _sources(name, material):
        if material.reference and len(sources) > 1:
            raise InputError(f"--reference is for one problem, not {len(sources):,}")
        made = _from_cases(workspace, sources, material, keywords)
        return made if made[1:] else [_with_grounds(workspace, made[0])]
    if material.reference:
        raise InputError("--reference goes only with --cases")
    if material.encoding is not None:
        raise InputError("--encoding goes only with --cases or --output")
    if name is None:
        raise InputError("Give a PROBLEM, or --cases FILE.")
    name = check_name(name, "a problem")
    _refuse_conflicts(with_implied(Problem(**keywords), {}))
    newproblem.create(workspace, [name], [newproblem.to_fill_in(name, keywords)])
    return [NewProblem(name, _relative_path(workspace, name))]


def _with_grounds(workspace: Workspace, made: NewProblem) -> NewProblem:
    from golfbench.workflow import grounds

    found = grounds.of(workspace, made.problem)
    return replace(made, reference=found.reference, inputs=found.inputs, tried=found.tried)


def looks_like_path(word: str) -> bool:
    """Is this word more likely a case file than a problem's name?"""
    return word.lower().endswith((*SUFFIXES, ".txt")) or "/" in word


def checked_keywords(options: Keywords) -> Keywords:
    """The options that were given, as keywords of `Problem`."""
    keywords = {name: value for name, value in sorted(options.items()) if value not in (None, ())}
    if len(keywords.get("io", ())) == 1:
        (keywords["io"],) = keywords["io"]
    if "tolerance" in keywords and keywords.setdefault("compare", "float") != "float":
        raise InputError("--tolerance goes only with --compare float")
    for mistake in mistakes(Problem(**keywords)):
        name, _, cause = mistake.partition(" ")
        option = "package" if name == "packages" else name.replace("_", "-")
        raise InputError(f"--{option} {cause}")
    return keywords


def _refuse_conflicts(problem: Problem) -> None:
    for conflict in conflicts(problem):
        raise InputError(conflict)


def _sources(name: str | None, material: Material) -> dict[str, Path]:
    """The file of each problem, by the problem's name."""
    if bool(material.cases) + (material.pasted is not None) + (material.output is not None) > 1:
        raise InputError("give only one of --cases and --output")
    paths = [material.output] if material.output else material.cases
    if material.pasted is not None:
        paths = [_STANDARD_INPUT]
    if _STANDARD_INPUT not in paths and not material.output:
        return _sources_by_name(name, paths) if paths else {}
    if paths[1:]:
        raise InputError("standard input cannot go with other case files")
    if name is None:
        raise InputError("Give a PROBLEM: there is no case file to name it after.")
    return {check_name(name, "a problem"): paths[0]}


def _sources_by_name(name: str | None, paths: Sequence[Path]) -> dict[str, Path]:
    sources = [source for path in paths for source in case_sets(path)]
    if name is not None:
        if len(sources) > 1:
            remedy = "leave the name out, and each becomes a problem"
            raise InputError(f"{name!r} is one name for {len(sources):,} case files; {remedy}")
        return {check_name(name, "a problem"): sources[0]}
    named: dict[str, Path] = {}
    taken: dict[str, Path] = {}
    for source in sources:
        stem = source.resolve().name if source.is_dir() else source.stem
        name = check_name(stem, f"the problem in {source}")
        if taken.setdefault(name.casefold(), source) != source:
            raise InputError(f"{source}: {taken[name.casefold()]} would also be named {name!r}")
        named[name] = source
    return named


def _from_cases(
    workspace: Workspace, sources: dict[str, Path], material: Material, keywords: Keywords
) -> list[NewProblem]:
    created: list[NewProblem] = []
    program = material.reference
    file = f"reference{program.language(material.languages).suffix}" if program else ""
    # Read before the workspace is locked, since someone may be typing.
    label, data = _unfiled(material) if _STANDARD_INPUT in sources.values() else (None, None)

    def contents() -> Iterator[newproblem.Files]:  # one at a time, as there may be hundreds
        for name, source in progress(sources.items(), "reading", len(sources)):
            found, site = _read_for_site(label or source, data, material, keywords)
            implied = site | _implied(found, site | keywords)
            if site and all(each.implied.get("rules") != site["rules"] for each in created):
                remedy = f"--rules {NO_SITE} turns that off"
                found.notes.append(f"such cases are judged by {site['rules']}'s rules; {remedy}")
            shown = [questions.shown(case) for case in found.cases[:_SHOWN]]
            path, number = _relative_path(workspace, name), len(found.cases)
            created.append(
                NewProblem(name, path, found.format, number, shown[0], found.notes, shown, implied)
            )
            files = {}
            if program:
                problem = with_implied(Problem(**site, **keywords), found.implied)
                _require_fit(problem, source, found, material)
                files = {file: program.data}
            named = {"reference": file} if files else {}
            yield files | newproblem.from_cases(name, named | implied | keywords, source, found)

    newproblem.create(workspace, list(sources), contents())
    return created


def _unfiled(material: Material) -> tuple[Path, bytes]:
    """Text that is in no file, and what messages call it."""
    if material.pasted is not None:
        return Path("the pasted text"), material.pasted.encode(errors="surrogatepass")
    return Path("standard input"), read_standard_input(MAX_BYTES)


def _read_for_site(
    source: Path, data: bytes | None, material: Material, keywords: Keywords
) -> tuple[CaseFile, Keywords]:
    """The cases and, unless `keywords` has rules, those of the site that they come from."""
    if "rules" in keywords:
        return _read(source, data, material, Problem(**keywords)), {}
    site = site_of(source) if data is None else None
    found = _read(source, data, material, Problem(rules=site, **keywords))
    if not (site := site or found.site):
        return found, {}
    _refuse_conflicts(with_implied(Problem(rules=site, **keywords), found.implied))
    return found, {"rules": site}


def _read(source: Path, data: bytes | None, material: Material, given: Problem) -> CaseFile:
    """Read the cases, and check that they make a problem that will load."""
    reader = reader_for(material.encoding)
    if material.output:
        found = read_output(source, given, reader=reader, data=data)
    else:
        try:
            found = read_cases(source, given, reader=reader, hints=material.hints, data=data)
        except Ambiguous as question:
            settled = replace(material, hints=_settled(question, source, material, given))
            found = _read(source, data, settled, given)
            found.notes.append(
                "the cases could be read in several ways, and the reference passes this one"
            )
            return found
    if not found.as_json and (
        material.hints or (found.format in ("CSV", "TSV") and source.suffix.lower() not in SUFFIXES)
    ):
        found = _as_values(found, source, is_needed=bool(material.hints))
    problem = with_implied(given, found.implied)
    _refuse_conflicts(problem)
    if problem.sequence != "nth":
        try:
            Spec(problem, source, found.cases, ProblemEnvironment(source.parent))
        except JudgeError:
            cause = "--sequence needs cases whose inputs are consecutive integers"
            raise InputError(f"{source}: {cause}") from None
    if warning := tolerance_warning(problem, found.cases):
        found.notes.append(warning)
    return found


def _as_values(found: CaseFile, source: Path, is_needed: bool) -> CaseFile:
    """A copy of a table is read by its name and with no options, so store its values instead."""
    with contextlib.suppress(TypeError):
        rows = [[*args, answer] for args, answer in found.cases]
        if repr(json.loads(json.dumps(rows))) == repr(rows):
            return replace(found, as_json=True)
    if is_needed:
        remedy = "write them as lists, or change the file so that it needs no option"
        raise InputError(
            f"{source}: the table has values that JSON lacks, such as tuples; {remedy}"
        )
    return found


def _settled(question: Ambiguous, source: Path, material: Material, given: Problem) -> Hints:
    """The options of the likeliest reading that the reference passes, and that loses no case.

    Without one, it raises the question or, if no reading would pass, the case that fails.
    """
    refusals: list[references.Unfit] = []
    for hints, found, may_lose_cases in question.choices:
        if material.reference and hints != material.hints:
            try:
                _require_fit(with_implied(given, found.implied), source, found, material)
            except references.Unfit as refusal:
                refusals.append(refusal)
            except (InputError, JudgeError):
                continue
            else:
                if not may_lose_cases:
                    return hints
    if question.is_tie and len(refusals) == len(question.choices):
        # In the reading that is meant, the reference gets furthest.
        raise max(refusals, key=lambda each: each.verdict.cases) from None
    raise question


def _require_fit(problem: Problem, source: Path, found: CaseFile, material: Material) -> None:
    """A refusal says where the failing case is written, since that may be what is mistyped."""
    assert material.reference
    spec = Spec(problem, source, found.cases, ProblemEnvironment(None))
    try:
        references.require_fit(material.languages, spec, material.reference)
    except references.Unfit as refusal:
        inputs, failing = [key(case.args) for case in found.cases], refusal.verdict.counterexample
        if failing and failing.args and key(failing.args) in inputs:
            place = found.locate(inputs.index(key(failing.args)))
            refusal.args = (f"{refusal}; see {place} of the cases",)
        raise


def _implied(found: CaseFile, keywords: Keywords) -> Keywords:
    """What the cases imply, but for what the options or the site's rules say otherwise."""
    problem = with_implied(Problem(**keywords), implied := found.defaults | found.implied)
    return {
        name: value
        for name, value in implied.items()
        if name not in keywords and getattr(problem, name) == value
    }


def _relative_path(workspace: Workspace, name: str) -> str:
    return str(workspace.problem_file(name).relative_to(workspace.root))
