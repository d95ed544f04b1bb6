"""Choose a problem's reference, and make the plan that compares entries with it."""

import dataclasses
import functools
import json
import re
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from golfbench.base import values
from golfbench.base.errors import InputError, JudgeError
from golfbench.base.events import status, warn
from golfbench.base.files import digest
from golfbench.base.values import Args
from golfbench.inputs.literals import Literals, literals
from golfbench.inputs.plan import InputSource, Plan
from golfbench.judge import chance, tidy
from golfbench.judge.check import check
from golfbench.judge.reference import ProgramReference, calibrated
from golfbench.judge.terms import further_terms
from golfbench.judge.trial import TrialSetup
from golfbench.judge.verdict import Verdict
from golfbench.problem.reference import Reference
from golfbench.problem.spec import Spec, fault
from golfbench.problem.validate import conflicts
from golfbench.run.languages import Language, Languages
from golfbench.run.tracebacks import renamed
from golfbench.store import history, records
from golfbench.store.workspace import Workspace
from golfbench.workflow import asking, problems
from golfbench.workflow.problems import ProblemInfo
from golfbench.workflow.versions import python_by_syntax

ORACLE, GIVEN, ITSELF = "the oracle", "the source that it was given", "itself"
# The reference's time limit for one inferred input; more if it is slow on the cases.
_LEAST_SECONDS = 0.02
# None as an answer that is given on purpose, unlike the None in `best = None` or `best is None`.
_NONE = re.compile(rb"(?m)(?<!=)(?<!= )(?<!is )(?<!not )\bNone\b|\breturn\s*(?:$|[;#])|\.get\b")


@dataclass(frozen=True)
class Source:
    data: bytes
    dialect: str


@dataclass(frozen=True)
class Offered:
    """A program that is offered as the reference."""

    label: str  # its file, or else what messages call it
    data: bytes
    asked: str | None = None  # see `asking.py`

    def language(self, languages: Languages) -> Language:
        return asking.language_for(languages, Path(self.label), self.asked)

    def source(self, languages: Languages, spec: Spec) -> Source:
        if not (language := self.language(languages)).native:
            return Source(self.data, language.name)
        return Source(self.data, (spec.problem.python or python_by_syntax(self.data))[0])


@dataclass(frozen=True)
class Chosen:
    """A chosen reference: a program that passes the cases, or with no `verdict`, the oracle."""

    name: str
    dialect: str = ""
    verdict: Verdict | None = None
    seconds: float = _LEAST_SECONDS
    may_crash: bool = False

    @property
    def id(self) -> str:
        return digest(self.name, self.dialect, self.verdict.source if self.verdict else b"")

    def is_same(self, source: Source) -> bool:
        own = self.verdict and (self.verdict.source, self.dialect)
        return any((form, source.dialect) == own for form, _ in tidy.forms(source.data))


def chosen(workspace: Workspace, info: ProblemInfo, like: Source | None = None) -> Chosen | None:
    """The reference of a problem whose inputs are inferred. If it has none, `like` is used.

    The choice is cached until a version is accepted, so usually none of the problem's code runs.
    """
    if not info.inferred:
        return None
    if (text := workspace.cache.get(key := _key(workspace, info))) is None:
        found, remark = _choose(workspace, info)
        workspace.cache.put(key, text := json.dumps([_dumps(found), remark]))
    own, remark = json.loads(text)
    if remark:
        warn(remark)
    return _loads(own) or _model(workspace, info, like)


def _key(workspace: Workspace, info: ProblemInfo) -> str:
    versions = records.names(records.folder(workspace, info.name, "versions"))
    return f"reference {info.digest} {digest(repr(info.languages), *versions)}"


def is_known(workspace: Workspace, info: ProblemInfo) -> bool:
    return not info.inferred or workspace.cache.get(_key(workspace, info)) is not None


def _model(workspace: Workspace, info: ProblemInfo, like: Source | None) -> Chosen | None:
    usable = like and like.data and info.inferred and not info.random
    return _tried(workspace, info, GIVEN, like)[0] if like and usable else None


def setup_of(workspace: Workspace, info: ProblemInfo, like: Source | None) -> TrialSetup | None:
    """How to run the source that a tool was given, if the problem's inputs are inferred."""
    found = _model(workspace, info, like)
    if not found or not found.verdict:
        return None
    spec = plan(workspace, info.name, like=like).spec
    return TrialSetup.of(spec, info.interpreter(found.dialect), found.verdict)


def _dumps(found: Chosen | None) -> Any:
    return found and vars(found) | {"verdict": found.verdict and found.verdict.dumps()}


def _loads(data: Any) -> Chosen | None:
    return data and Chosen(**data | {"verdict": data["verdict"] and Verdict.loads(data["verdict"])})


def _choose(workspace: Workspace, info: ProblemInfo) -> tuple[Chosen | None, str]:
    """The reference, and a warning if the one that the problem names has been ruled wrong."""
    spec, remark = problems.opened(workspace, info.name)[0], ""
    if spec.problem.oracle:
        start = time.process_time()
        for case in (sample := (spec.examples + spec.table)[-20:]):
            spec.ask_oracle(case.args)
        usual = (time.process_time() - start) / len(sample)
        return Chosen(
            ORACLE, seconds=min(max(_LEAST_SECONDS, 10 * usual), spec.problem.seconds)
        ), ""
    if info.random:  # one run of a program gives one outcome, not all the possible ones
        return None, ""
    if spec.reference_source is not None:
        found, verdict = _named(workspace, info)
        if found:
            return found, ""
        example = verdict.counterexample
        if not example or not spec.rulings.concerns(example.args):
            raise _unfit(spec, verdict)
        remedy = f"`golf edit {info.name} --reference FILE` gives a new one"
        name = f"{info.name}/{spec.problem.reference}"
        remark = f"{name}: {_refusal(name, verdict)}; {remedy}"
    versions = (each for its in history.histories(workspace, info.name).values() for each in its)
    for version in sorted(versions, key=lambda each: (each.date, each.step, each.id)):
        name = f"{version.entry.name} ({len(version.source)} bytes)"
        if found := _tried(workspace, info, name, Source(version.source, version.entry.dialect))[0]:
            return found, remark
    return None, remark


def _named(workspace: Workspace, info: ProblemInfo) -> tuple[Chosen | None, Verdict]:
    spec = problems.opened(workspace, info.name)[0]
    try:
        source = named_by(spec).source(info.languages, spec)
    except InputError as error:
        raise fault(spec.path, f"the reference {error}") from None
    return _tried(workspace, info, str(spec.problem.reference), source)


def named_by(spec: Spec) -> Offered:
    """The program that the problem names."""
    return Offered(str(spec.problem.reference), spec.reference_source or b"")


class Unfit(InputError):
    """A program that was offered as the reference fails the cases."""

    def __init__(self, message: str, verdict: Verdict) -> None:
        super().__init__(message)
        self.verdict = verdict


def require_fit(languages: Languages, spec: Spec, program: Offered) -> None:
    """Raise InputError unless this program can be the problem's reference."""
    label = program.label
    problem = dataclasses.replace(spec.problem, reference=label)
    for conflict in conflicts(problem):
        raise InputError(f"{label}: {conflict}")
    found, verdict = _try_out(languages, spec, label, program.source(languages, spec))
    if not found:
        raise Unfit(f"{label}: {_refusal(label, verdict)}", verdict)


def _unfit(spec: Spec, verdict: Verdict) -> JudgeError:
    name = str(spec.problem.reference)
    return fault(spec.path.parent / name, _refusal(name, verdict))


def _refusal(name: str, verdict: Verdict) -> str:
    """Why the program in the file `name` cannot be the reference."""
    example, why = verdict.counterexample, renamed(verdict.message, name)
    if example and verdict.kind == "wrong":
        why = f"it gives {values.show(example.got, 80)}, not {values.show(example.expected, 80)}"
    where = f" at {verdict.show_call(example.args, 80)}" if example else ""
    line = f"line {verdict.place[0]}: " if verdict.place else ""
    return f"{line}a reference must pass the cases, but its verdict is {verdict.kind}{where}: {why}"


def _tried(
    workspace: Workspace, info: ProblemInfo, name: str, source: Source
) -> tuple[Chosen | None, Verdict]:
    interpreter = info.interpreter(source.dialect)
    key = f"as reference {name} {digest(source.data)} {info.digest} {interpreter}"
    if (text := workspace.cache.get(key)) is None:
        spec = problems.opened(workspace, info.name)[0]
        found, verdict = _try_out(info.languages, spec, name, source)
        workspace.cache.put(key, text := json.dumps([_dumps(found), verdict.dumps()]))
    data, verdict_text = json.loads(text)
    return _loads(data), Verdict.loads(verdict_text)


def _try_out(
    languages: Languages, spec: Spec, name: str, source: Source
) -> tuple[Chosen | None, Verdict]:
    """Judge a program on the cases, and check that it can be run as a reference."""
    spec, version = spec.for_reference(), problems.version_for(spec.problem.python, source.dialect)
    packages = sorted(set(spec.problem.packages))
    interpreter = problems.interpreter_for(languages, version, spec.problem.rules, packages)
    verdict = check(Plan(InputSource(spec)), interpreter, source.data)
    if not verdict.passed:
        return None, verdict
    setup = TrialSetup.of(spec, interpreter, verdict)
    watched = [case.args for case in (setup.spec.examples + setup.spec.table)[:8]]
    # In another language, a word such as `operand` would be the only evidence.
    if interpreter.language.native and chance.draws(setup, watched):
        return None, dataclasses.replace(verdict, kind="flaky", message="it draws on chance")
    endless = setup.spec.problem.sequence == "endless"
    if not (measured := (0, False) if endless else calibrated(name, setup)):
        why = "it cannot be run many times in one process"
        return None, dataclasses.replace(verdict, kind="error", message=why)
    seconds = min(max(_LEAST_SECONDS, 4 * measured[0]), spec.problem.seconds)
    return Chosen(name, source.dialect, verdict, seconds, measured[1]), verdict


def _started(spec: Spec, info: ProblemInfo, found: Chosen, seconds: float) -> Reference:
    if found.verdict is None:
        from golfbench.inputs.inferred.oracle import OracleReference

        return OracleReference(spec, seconds)
    setup = TrialSetup.of(spec.for_reference(), info.interpreter(found.dialect), found.verdict)
    return ProgramReference(found.name, seconds, setup, found.may_crash)


def opinion(workspace: Workspace, name: str, args: Args) -> str:
    """What a program as reference gives, in words. Empty unless the input is like the cases."""
    spec, info = problems.opened(workspace, name)
    if spec.terms or not (found := chosen(workspace, info)) or not found.verdict:
        return ""
    from golfbench.inputs.inferred.inference import Inference

    if not Inference.of(spec, ()).holds(args):
        return ""
    reply = _started(spec, info, found, spec.problem.seconds).ask(args)
    said = reply.failure or f"gives {values.show(reply.answer, 2000)}"
    return f"the reference, {found.name}, {said}"


def plan(
    workspace: Workspace, name: str, stored: Iterable[Args] = (), like: Source | None = None
) -> Plan:
    """The problem's plan, with the inferred inputs if it has a reference."""
    info = problems.opened(workspace, name)[1]
    given = problems.plan(workspace, name, stored)
    if not (found := chosen(workspace, info, like)):
        return given
    kept = problems.kept_with_latest()
    if (place := f"{found.id} {digest(repr(like))}") not in kept:
        model = _model(workspace, info, like) or found if like else None
        kept[place] = _compared(workspace, info, found, given, model)
    compared: Plan = dataclasses.replace(kept[place], stored=given.stored)
    return compared


def make_oracle(workspace: Workspace, spec: Spec, info: ProblemInfo) -> None:
    """Use the reference as the oracle, for a problem that has `inputs` or a `domain`."""
    found, verdict = _named(workspace, info)
    if not found:
        raise _unfit(spec, verdict)
    spec.reference = _started(spec, info, found, spec.problem.seconds)


def _compared(
    workspace: Workspace, info: ProblemInfo, found: Chosen, given: Plan, model: Chosen | None
) -> Plan:
    """`model` is the source given to a tool. It answers extra inputs that obey fewer facts."""
    from golfbench.inputs.inferred.plan import InferredPlan, InferredSource, TermsPlan

    spec, forgotten = given.spec, workspace.cache.get(f"forgotten {info.digest}")

    def cached(answering: Chosen, bold: bool, part: str, build: Callable[[], str]) -> str:
        interpreter = info.interpreter(answering.dialect) if answering.dialect else ""
        key = f"inferred {info.digest} {answering.id} {interpreter} {forgotten} {bold} {part}"
        if (text := workspace.inputs_cache.get(key)) is None:
            status(lambda: f"Inferring inputs for {info.name}")
            workspace.inputs_cache.put(key, text := build())
        return text

    if spec.terms:
        build = functools.partial(further_terms, spec, _started(spec, info, found, found.seconds))
        terms = values.loads(cached(found, False, "terms", build))
        return TermsPlan(InputSource(spec.with_terms(terms)), known=given, name=found.name)
    ruled = (Source(each.source, each.dialect) for each in spec.rulings.with_sources)
    seconders = [*filter(None, (_tried(workspace, info, "an entry", each)[0] for each in ruled))]

    def source(answering: Chosen, bold: bool) -> InferredSource:
        started = [_started(spec, info, each, each.seconds) for each in (answering, *seconders)]
        verdict = answering.verdict
        own = literals(verdict.source) if verdict else _literals_of_oracle(spec)
        made = InferredSource(spec, started, own, functools.partial(cached, answering, bold), bold)
        if verdict and spec.problem.compare != "truthy":
            is_python = info.languages.of(answering.dialect).native
            made.spec.means_none = is_python and bool(_NONE.search(verdict.source))
        return made

    bold = source(model, True) if model else None
    return InferredPlan(given.input_source, inferred=source(found, False), bold=bold)


def _literals_of_oracle(spec: Spec) -> Literals:
    from golfbench.inputs.probes import constants_in

    return Literals.of(constants_in(getattr(spec.problem.oracle, "__code__", None)))
