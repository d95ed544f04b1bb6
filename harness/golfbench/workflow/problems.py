"""A workspace's problems, loaded only when the cache cannot answer for them."""

import functools
import inspect
import json
import os
from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from golfbench.base import settings, values
from golfbench.base.errors import JudgeError
from golfbench.base.events import warn
from golfbench.base.files import digest
from golfbench.base.values import Args
from golfbench.inputs.plan import InputSource, Plan
from golfbench.judge import timing
from golfbench.problem.load import load
from golfbench.problem.model import Published
from golfbench.problem.spec import Spec, fault
from golfbench.problem.tolerance import tolerance_warning
from golfbench.run import interpreters
from golfbench.run.interpreters import Interpreter
from golfbench.store.workspace import Workspace, litter

# The settings that a verdict depends on. Deep passes are keyed on them, so only ever append,
# and only a setting that differs from its default.
_RULES = (
    "compare tolerance sequence io entry_point free_order allow_crash python seconds memory output"
)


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
    size: int | None  # of the domain
    workload: str  # a digest of the inputs that are timed
    warning: str = ""  # of something that its author will not have meant

    def version(self, python: str) -> str:
        """The interpreter version for entries in the folder of that version."""
        return self.python if self.python and self.python.startswith(f"{python}.") else python

    def interpreter(self, python: str) -> Interpreter:
        return interpreters.find(self.version(python))


def _content(path: Path) -> bytes | str:
    if path.is_dir():
        return "/".join(sorted(each.name for each in path.iterdir() if not litter(each.name)))
    return path.read_bytes()


def _digest_files(base: Path, paths: Iterable[Path]) -> str:
    try:
        names = {path.relative_to(base) if path.is_relative_to(base) else path for path in paths}
        return digest(*(digest(str(name), _content(base / name)) for name in sorted(names)))
    except OSError as error:
        raise JudgeError(f"{error.filename}: {error.strerror}") from None


def _own_digest(workspace: Workspace, name: str) -> str:
    if not workspace.has_problem(name):
        raise fault(workspace.problem_file(name), "the file is missing")
    return _digest_files(workspace.root, workspace.own_files(name))


def known_facts(workspace: Workspace, name: str) -> ProblemInfo | None:
    """The facts, if the cache has them for the files as they are now."""
    own = _own_digest(workspace, name)
    if not (text := workspace.cache.get(f"facts {own}")):
        return None
    fields, others = json.loads(text)
    if not all(Path(path).exists() for path in others):
        return None
    if fields["digest"] != digest(own, _digest_files(workspace.root, map(Path, others))):
        return None
    return ProblemInfo(
        **fields | {"published": [Published(**each) for each in fields["published"]]}
    )


def facts(workspace: Workspace, name: str) -> ProblemInfo:
    return known_facts(workspace, name) or opened(workspace, name)[1]


_loaded: dict[tuple[Path, str], tuple[Spec, ProblemInfo]] = {}


def opened(workspace: Workspace, name: str) -> tuple[Spec, ProblemInfo]:
    """The loaded problem. Only the latest stays in memory, as a workspace may have hundreds."""
    place = workspace.root, name
    if place in _loaded and _loaded[place][1] == known_facts(workspace, name):
        return _loaded[place]
    _loaded.clear()
    own = _own_digest(workspace, name)
    spec, read = load(workspace.problem_file(name))
    others = _track(workspace, spec, read)
    problem = spec.problem
    found = ProblemInfo(
        name=name,
        digest=digest(own, _digest_files(workspace.root, others)),
        title=problem.title or name,
        statement=inspect.cleandoc(problem.statement),
        published=list(problem.published),
        unit=problem.score,
        python=problem.python,
        size=None if spec.domain is None else len(spec.domain),
        workload=digest(values.dumps(timing.workload(spec))),
    )
    if problem.compare == "float":
        check = functools.partial(_tolerance_warning, Plan(_supply(workspace, spec, found)))
        found = replace(found, warning=workspace.cache.remember(f"tolerance {found.digest}", check))
    workspace.cache.put(f"facts {own}", json.dumps([asdict(found), sorted(map(str, others))]))
    _loaded[place] = spec, found
    return spec, found


def _tolerance_warning(plan: Plan) -> str:
    spec = plan.spec
    try:
        inputs = list(plan.quick(b"", "function"))
        return tolerance_warning(spec.problem, spec.cases(inputs[:: 1 + len(inputs) // 200]))
    except JudgeError:  # a check will meet the same fault, and say so
        return ""


_announced: set[str] = set()


def announce(workspace: Workspace, found: ProblemInfo) -> None:
    """Give a problem's warning, once."""
    if found.warning and found.digest not in _announced:
        _announced.add(found.digest)
        warn(f"{workspace.problem_file(found.name)}: {found.warning}")


def _track(workspace: Workspace, spec: Spec, read: set[Path]) -> set[Path]:
    """What else the problem is made from. From now on it may read no more of the workspace."""
    folder = spec.path.parent
    own = {path.resolve() for path in workspace.own_files(spec.name)}

    def covered(path: Path) -> bool:
        inside = Path(os.path.normpath(path)).is_relative_to(folder)
        return path.resolve() in own or (inside and path.is_dir())

    others = {path for path in read if not covered(path)}
    known = {path.resolve() for path in others}
    homes = workspace.root, workspace.solutions.resolve()

    def tracked(path: Path) -> bool:
        real = path.resolve()
        if not any(map(real.is_relative_to, homes)) or real in known or covered(path):
            return True
        return path.is_relative_to(settings.user_cache())

    spec.environment.tracked = tracked
    return others


def plan(workspace: Workspace, name: str, stored: Iterable[Args] = ()) -> Plan:
    return Plan(_supply(workspace, *opened(workspace, name)), list(stored))


def _inputs_key(found: ProblemInfo) -> str:
    return f"inputs {found.digest}"


_supplies: dict[Spec, InputSource] = {}


def _supply(workspace: Workspace, spec: Spec, found: ProblemInfo) -> InputSource:
    if spec not in _supplies:
        _supplies.clear()
        remember = functools.partial(workspace.cache.remember, _inputs_key(found))
        _supplies[spec] = InputSource(spec, remember)
    return _supplies[spec]


def forget_inputs(workspace: Workspace, name: str) -> None:
    """Have them built again, in case the problem follows something that we do not."""
    _supplies.clear()
    if found := known_facts(workspace, name):
        workspace.cache.forget(_inputs_key(found))


def answers_digest(workspace: Workspace, found: ProblemInfo) -> str:
    """A digest of a finite problem's rules and cases, which outlives edits to its wording."""

    def compute() -> str:
        spec = opened(workspace, found.name)[0]
        if spec.domain is None or callable(spec.problem.compare):
            return ""
        rules = [getattr(spec.problem, name) for name in _RULES.split()]
        cases = [*spec.examples, *spec.table, *map(spec.case, spec.domain)]
        return digest(values.dumps(rules), *sorted({values.dumps(tuple(case)) for case in cases}))

    return workspace.cache.remember(f"answers {found.digest}", compute)
