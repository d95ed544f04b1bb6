"""Run a `problem.py`, and note which other files it depends on."""

import contextlib
import sys
import types
from collections.abc import Iterator, Sized
from pathlib import Path

from golfbench.base.errors import InputError, JudgeError
from golfbench.base.files import read_limited
from golfbench.base.text import source_encoding
from golfbench.problem.casefiles.casefile import MAX_BYTES
from golfbench.problem.environment import ProblemEnvironment
from golfbench.problem.migration import stored_cases, stored_text
from golfbench.problem.model import Problem, with_implied
from golfbench.problem.rulings import Rulings
from golfbench.problem.spec import Spec, blame, fault
from golfbench.problem.validate import conflicts, mistakes
from golfbench.rules import rules_for


def load(
    path: Path,
    rulings: Rulings | None = None,
    source: str | None = None,
    reference: bytes | None = None,
) -> Spec:
    """With `source` or `reference`, what would be loaded if those files held that."""
    environment = ProblemEnvironment(path.parent)
    with environment:
        source = source_of(path) if source is None else source
        with blame(path):
            module = types.ModuleType("golfbench_problem")
            module.__file__ = str(path)
            sys.modules[module.__name__] = module  # dataclasses look for it
            exec(compile(source, str(path), "exec", dont_inherit=True), vars(module))
        problem = getattr(module, "problem", None)
        if not isinstance(problem, Problem):
            raise fault(path, "it must assign a golfbench.Problem to the name `problem`")
    return prepare(problem, path, environment, rulings, reference)


def prepare(
    problem: Problem,
    path: Path,
    environment: ProblemEnvironment,
    rulings: Rulings | None = None,
    reference: bytes | None = None,
) -> Spec:
    """Validate a problem and read its `cases`, relative to `path.parent`. `path` need not exist."""
    with environment:
        for mistake in mistakes(problem):
            raise fault(path, mistake)
        table, implied, caveat, training = [], {}, "", 0
        if problem.cases is not None:
            with _problems_fault():
                found = stored_cases(path.parent / problem.cases, problem)
            table, implied, caveat = found.cases, found.implied, found.caveat
            training = found.training
            if caveat and not table and rulings and rulings.cases:
                caveat = "rests only on the cases that were added, where the site makes new ones"
        runs = _runs(problem, table + (rulings.cases if rulings else []))
        shared = rules_for(problem.rules, problem.compare).shared_time(runs)
        problem = with_implied(problem, shared | implied)
        for conflict in conflicts(problem):
            raise fault(path, conflict)
        with _problems_fault():
            if problem.reference and reference is None:
                reference = read_limited(path.parent / problem.reference, MAX_BYTES)
        return Spec(problem, path, table, environment, caveat, training, rulings, reference)


def _runs(problem: Problem, table: Sized) -> int:
    """How many cases it lists; with a strategy, more than any site has."""
    lists = table, problem.examples, problem.domain
    listed = sum(len(each) for each in lists if isinstance(each, Sized))
    return listed if problem.inputs is None else sys.maxsize


def source_of(path: Path) -> str:
    """The source as Python reads it or, if Python cannot, as an editor saved it."""
    with _problems_fault():
        data = read_limited(path, MAX_BYTES)
        return stored_text(data, path, source_encoding(data)).text


@contextlib.contextmanager
def _problems_fault() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise JudgeError(f"{error} (the problem's fault, not an entry's)") from None
