"""A workspace's problems, loaded only when the cache cannot answer for them."""

import functools
import inspect
import json
import os
import threading
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from golfbench.base import occasion, values
from golfbench.base.errors import JudgeError
from golfbench.base.events import warn
from golfbench.base.files import digest
from golfbench.base.silence import PROBLEM_CODE
from golfbench.base.values import Args
from golfbench.inputs.plan import InputSource, Plan
from golfbench.inputs.runs import RunsPlan
from golfbench.judge import timing
from golfbench.problem import migration
from golfbench.problem.environment import ProblemEnvironment
from golfbench.problem.load import load, prepare
from golfbench.problem.model import Problem, Published
from golfbench.problem.spec import Spec, fault
from golfbench.problem.tolerance import tolerance_warning
from golfbench.run import packages, toolchains
from golfbench.run.interpreters import Interpreter
from golfbench.run.languages import Languages, known
from golfbench.store import rulings
from golfbench.store.workspace import NoWorkspace, Workspace, litter

# The settings in `answers_digest`, which deep passes store. To keep stored digests valid, never
# change the first list. Append to the second, whose settings count only if not at their default.
_RULES = (
    "compare tolerance sequence io entry_point free_order allow_crash python seconds memory output"
)
_LATER_RULES = "terms swap_truth random quine allowed banned two_values"


@dataclass(frozen=True)
class ProblemInfo:
    """What ranking needs to know of a problem."""

    name: str
    digest: str  # of every file that it is made from
    title: str
    statement: str
    published: list[Published]
    unit: str
    python: str | None
    packages: list[str]
    size: int | None  # of the domain
    workload: str  # a digest of the inputs that are timed
    stored_workloads: list[str]  # every digest under which timings of those inputs may be stored
    compare: str | None  # the comparison mode; None if it has a checker
    tolerance: float
    rules: str | None
    both_scores: bool  # it also has a best in the other unit
    inferred: bool  # its inputs are inferred from its cases
    random: bool
    generated: bool  # it has a `Generator`
    untracked: str = ""  # what its code does that the cache cannot track
    warning: str = ""  # about a likely mistake in the problem
    root: str = ""  # the folder whose languages.toml applies

    @property
    def languages(self) -> Languages:
        return known(Path(self.root) if self.root else None)

    def version(self, dialect: str) -> str:
        """The dialect, with the Python version that the problem pins for it."""
        return version_for(self.python, dialect)

    def interpreter(self, dialect: str) -> Interpreter:
        return interpreter_for(self.languages, self.version(dialect), self.rules, self.packages)


def interpreter_for(
    languages: Languages, dialect: str, rules: str | None = None, names: Sequence[str] = ()
) -> Interpreter:
    """`names` are those of the Python packages that it needs."""
    language = languages.of(dialect)
    if language.native:
        return packages.find(dialect, names)
    return toolchains.find(language.under(rules))


def version_for(pinned: str | None, dialect: str) -> str:
    return pinned if pinned and pinned.startswith(f"{dialect}.") else dialect


def _content(path: Path) -> bytes | str:
    if path.is_dir():
        return "/".join(sorted(each.name for each in path.iterdir() if not litter(each.name)))
    return path.read_bytes() if path.exists() else "\0missing"


def _digest_files(base: Path, paths: Iterable[Path]) -> str:
    try:
        names = {path.relative_to(base) if path.is_relative_to(base) else path for path in paths}
        return digest(*(digest(str(name), _content(base / name)) for name in sorted(names)))
    except OSError as error:
        raise JudgeError(f"{error.filename}: {error.strerror}") from None


def _given(workspace: Workspace) -> Problem | None:
    return workspace.given if isinstance(workspace, NoWorkspace) else None


def own_digest(workspace: Workspace, name: str) -> str:
    if problem := _given(workspace):  # it has no files to digest, so it gets a random id
        return str(vars(problem).setdefault("_identity", os.urandom(12).hex()))
    if not workspace.has_problem(name):
        raise fault(workspace.problem_file(name), "the file is missing")
    return _digest_files(workspace.root, workspace.own_files(name) + rulings.files(workspace, name))


def untracked(workspace: Workspace, name: str) -> bool:
    """Has the problem been seen to use something whose changes we cannot follow?"""
    return bool(workspace.cache.get(f"untracked {own_digest(workspace, name)}"))


def _digest(workspace: Workspace, own: str, others: Iterable[Path], variables: list[str]) -> str:
    """A digest of all that a problem depends on. If some is untracked, it lasts for one command."""
    parts = [own, _digest_files(workspace.root, others)]
    parts += [repr((name, os.environ.get(name))) for name in variables]
    if workspace.cache.get(f"untracked {own}"):
        parts.append(occasion.current())
    return digest(*parts)


def known_info(workspace: Workspace, name: str) -> ProblemInfo | None:
    """The problem's info, if the cache has it for the files as they are now."""
    own = own_digest(workspace, name)
    if not (text := workspace.cache.get(f"info {own}")):
        return None
    fields, others, variables = json.loads(text)
    if fields["digest"] != _digest(workspace, own, map(Path, others), variables):
        return None
    published = [Published(**each) for each in fields["published"]]
    root = str(workspace.languages_folder)
    return ProblemInfo(**fields | {"published": published, "root": root})


def other_files(workspace: Workspace, name: str) -> list[Path]:
    """What the problem read besides its own files, when it was last loaded."""
    text = workspace.cache.get(f"info {own_digest(workspace, name)}")
    return [Path(os.path.normpath(each)) for each in json.loads(text)[1]] if text else []


def info(workspace: Workspace, name: str) -> ProblemInfo:
    return known_info(workspace, name) or opened(workspace, name)[1]


class _Latest(threading.local):
    """Only the problem last used stays in memory, as a workspace may have hundreds."""

    root: Path | None = None
    spec: Spec
    found: ProblemInfo
    inputs: InputSource | None = None
    kept: dict[str, Any]


_latest = _Latest()


def opened(workspace: Workspace, name: str) -> tuple[Spec, ProblemInfo]:
    if _latest.root == workspace.root and _latest.found == known_info(workspace, name):
        return _latest.spec, _latest.found
    vars(_latest).clear()
    own = own_digest(workspace, name)
    if given := _given(workspace):
        spec, others = prepare(given, Path("Problem"), ProblemEnvironment(None)), set[Path]()
    else:
        spec = load(workspace.problem_file(name), rulings.read(workspace, name))
        # Watch for later reads, which the cache would miss. Only a real workspace's cache lasts.
        lasting = not isinstance(workspace, NoWorkspace)
        homes = (workspace.root, workspace.solutions.resolve()) if lasting else ()
        report = functools.partial(workspace.cache.put, f"untracked {own}")
        others = spec.environment.seal(workspace.own_files(name), homes, report)
    variables = sorted(spec.environment.variables)
    problem, timed = spec.problem, timing.workload(spec)
    found = ProblemInfo(
        name=name,
        digest=_digest(workspace, own, others, variables),
        title=problem.title or name,
        statement=inspect.cleandoc(problem.statement),
        published=list(problem.published),
        unit=problem.score,
        python=problem.python,
        packages=sorted(set(problem.packages)),
        size=None if spec.domain is None else len(spec.domain),
        workload=digest(values.dumps(timed)),
        stored_workloads=migration.workload_digests(timed, spec.ios),
        compare=problem.compare if isinstance(problem.compare, str) else None,
        tolerance=float(problem.tolerance),
        rules=problem.rules,
        both_scores=spec.rules.both_scores,
        inferred=spec.inferred,
        random=bool(problem.random),
        generated=bool(spec.generator),
        untracked=workspace.cache.get(f"untracked {own}") or "",
        root=str(workspace.languages_folder),
    )
    if problem.compare == "float":
        if (warning := workspace.cache.get(key := f"tolerance {found.digest}")) is None:
            warning = _tolerance_warning(workspace, spec, found)
            workspace.cache.put(key, warning)
        found = replace(found, warning=warning)
    kept = [asdict(found), sorted(map(str, others)), variables]
    workspace.cache.put(f"info {own}", json.dumps(kept))
    _latest.root, _latest.spec, _latest.found = workspace.root, spec, found
    _latest.kept = {}
    if spec.oracle and spec.reference_source is not None:
        from golfbench.workflow.references import make_oracle  # here, since it imports this module

        try:
            make_oracle(workspace, spec, found)
        except BaseException:
            vars(_latest).clear()
            raise
    return spec, found


def kept_with_latest() -> dict[str, Any]:
    """A dictionary that lasts until another problem is opened."""
    return _latest.kept


def _tolerance_warning(workspace: Workspace, spec: Spec, found: ProblemInfo) -> str:
    try:
        inputs = list(Plan(_inputs(workspace, spec, found)).quick(b"", "function"))
        return tolerance_warning(spec.problem, spec.cases(inputs[:: 1 + len(inputs) // 200]))
    except JudgeError:  # the check will report this error
        return ""


def announce(workspace: Workspace, found: ProblemInfo) -> None:
    if cause := found.untracked:
        warn(f"{workspace.problem_file(found.name)}: it {cause}, so its verdicts are not cached")
    if found.warning:
        where = "Problem" if _given(workspace) else workspace.problem_file(found.name)
        warn(f"{where}: {found.warning}")


def plan(workspace: Workspace, name: str, stored: Iterable[Args] = ()) -> Plan:
    inputs = _inputs(workspace, *opened(workspace, name))
    return (RunsPlan if inputs.spec.generator else Plan)(inputs, list(stored))


def _inputs_key(found: ProblemInfo) -> str:
    return f"inputs {found.digest} {found.size}"


def _inputs(workspace: Workspace, spec: Spec, found: ProblemInfo) -> InputSource:
    if _latest.inputs is None or _latest.inputs.spec is not spec:
        with PROBLEM_CODE:  # so that other threads wait for these inputs, and do not build them too
            saved = workspace.inputs_cache.get(_inputs_key(found))
            inputs = InputSource(spec, saved)
            if inputs.corpus and inputs.saved and not saved:
                workspace.inputs_cache.put(_inputs_key(found), inputs.saved)
        _latest.inputs = inputs
    return _latest.inputs


def forget_inputs(workspace: Workspace, name: str) -> None:
    """Drop the cached inputs, in case the problem depends on something that we do not track."""
    _latest.inputs, _latest.kept = None, {}
    if found := known_info(workspace, name):
        workspace.cache.forget(_inputs_key(found))
        workspace.cache.put(f"forgotten {found.digest}", os.urandom(8).hex())


def answers_digest(workspace: Workspace, found: ProblemInfo) -> str:
    """A digest of a finite problem's rules and cases. Edits to its wording do not change it."""
    if (answers := workspace.cache.get(key := f"answers {found.digest}")) is None:
        spec, answers = opened(workspace, found.name)[0], ""
        if spec.domain is not None and not callable(spec.problem.compare):
            rules = [getattr(spec.problem, name) for name in _RULES.split()]
            rules += filter(None, [spec.problem.rules, found.packages])
            later = {name: getattr(spec.problem, name) for name in _LATER_RULES.split()}
            rules += [item for item in later.items() if item[1] != getattr(Problem, item[0])]
            rules += [spec.index_shifts] * (len(spec.index_shifts) > 1)
            cases = [*spec.examples, *spec.table, *map(spec.case, spec.domain)]
            texts = sorted({values.dumps(tuple(case)) for case in cases})
            answers = digest(values.dumps(rules), *texts)
        workspace.cache.put(key, answers)
    return answers
