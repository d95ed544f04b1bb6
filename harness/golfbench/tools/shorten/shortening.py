"""Shorten one file within a budget, and put the result to the deep check."""

import contextlib
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from golfbench.base.files import digest
from golfbench.judge.trial import TrialSetup
from golfbench.judge.verdict import Verdict, score
from golfbench.run.cancellation import OutOfTime, until
from golfbench.screen.pool import Pool
from golfbench.screen.sampled import SampledScreen
from golfbench.store.workspace import Workspace
from golfbench.syntax.tree import parser
from golfbench.tools.gate import Gate
from golfbench.tools.shorten import conventions
from golfbench.tools.shorten.catalogue.notation import PatternTrick
from golfbench.tools.shorten.descent import Descent
from golfbench.tools.shorten.forms import Guess, JudgedStep
from golfbench.tools.shorten.moves import Moves
from golfbench.tools.shorten.passes import Trick
from golfbench.workflow import problems
from golfbench.workflow.judging import Candidate, Judgement

PACK = Trick("pack", "pack")
# These kinds of trick keep the behaviour. Any other step is only as good as the problem's cases.
SOUND = {"layout", "names", "pack"}

_PACK_SHARE = 0.2  # of the budget, kept for packing where that could pay
_LEAST_PACKED = 40  # bytes; a shorter source cannot make up for the packer
_MOST_KNOWN = 40  # inputs that have caught something, or are likely to, for the screen
_DEEP_SHARE = 0.3  # of the time left, kept for the deep check where the quick one is not the whole


@dataclass
class Shortened:
    original: Judgement
    result: Judgement
    unit: str  # what is counted
    steps: list[JudgedStep] = field(default_factory=list)
    cases_only: bool = False  # the problem has no oracle
    interrupted: bool = False
    refuted: list[Verdict] = field(default_factory=list)  # by the deep check
    screened: int = 0  # guesses
    screen_seconds: float = 0


def shorten(
    workspace: Workspace,
    candidate: Candidate,
    budget: float,
    cores: int = 1,
    on_step: Callable[[Shortened], None] = lambda so_far: None,
    unit: str | None = None,
    own: Sequence[PatternTrick] = (),
) -> Shortened:
    """`unit` is what to count, if not the problem's own. `own` are tricks beside the bundled."""
    end = time.monotonic() + budget
    gate = Gate(workspace, candidate)
    original = gate.original()
    outcome = Shortened(original, original, unit or original.info.unit)
    if not original.verdict.passed:
        return outcome
    outcome.cases_only = (
        problems.opened(workspace, candidate.entry.problem)[0].problem.oracle is None
    )

    def note(step: JudgedStep) -> None:
        outcome.steps.append(step)
        outcome.result = gate.verdict(step.after)
        workspace.cache.put(_key(candidate, unit), step.after.hex())
        on_step(outcome)

    packs = outcome.unit == "chars" and len(original.verdict.source) >= _LEAST_PACKED
    packing = budget * _PACK_SHARE * packs
    end -= packing
    end = max(end, time.monotonic() + budget / 2)  # one verdict on a slow entry can take it all
    while True:
        refuted = len(outcome.refuted)
        try:
            reserve = 0 if original.verdict.whole else (end - time.monotonic()) * _DEEP_SHARE
            stop = end - reserve
            # A screen knows one convention, so others are tried between descents.
            for share in (0.5, 1) if original.verdict.convention else (1,):
                now = time.monotonic()
                conventions.try_others(gate, outcome.result.verdict, stop, note)
                until_then = now + (stop - now) * share
                _descend(gate, outcome, until_then, cores, note, own)
        except KeyboardInterrupt:
            outcome.interrupted, end = True, 0
        _confirm(gate, outcome, end)
        # What the deep check found is now tried first, so another walk goes another way.
        again = len(outcome.refuted) > refuted and outcome.result.verdict.passed
        if not again or outcome.interrupted or time.monotonic() > end:
            break
    if packs and outcome.result.verdict.passed and not outcome.interrupted:
        _pack(gate, outcome, packing + max(0, end - time.monotonic()), on_step)
    return outcome


def _pack(
    gate: Gate, outcome: Shortened, budget: float, on_step: Callable[[Shortened], None]
) -> None:
    """End with the packed form, if that has fewer characters."""
    from golfbench.tools.pack.char_packer import CharPacker

    plain = outcome.result.verdict.source
    draft = Candidate(gate.candidate.entry, plain, exact=True)
    packer = CharPacker(Gate(gate.workspace, draft), budget)
    packed = packer.run()
    outcome.interrupted = packer.interrupted
    if not packed.verdict.passed:  # its final check found a counterexample to the plain source
        _confirm(gate, outcome, 0)
    elif packed.verdict.source != plain:
        outcome.result = packed
        outcome.steps.append(JudgedStep(plain, packed.verdict.source, (PACK,)))
        on_step(outcome)


def _key(candidate: Candidate, unit: str | None) -> str:
    return f"shortest {candidate.entry} {digest(candidate.data)} {unit}"


def salvage(
    workspace: Workspace, candidate: Candidate, unit: str | None = None
) -> Shortened | None:
    """The last step of a run in another process that was cut short, if it made one."""
    if not (kept := workspace.cache.get(_key(candidate, unit))):
        return None
    gate = Gate(workspace, candidate)
    result = gate.verdict(bytes.fromhex(kept))
    unit = unit or result.info.unit
    return Shortened(gate.original(), result, unit) if result.verdict.passed else None


def _descend(
    gate: Gate,
    outcome: Shortened,
    deadline: float,
    cores: int,
    note: Callable[[JudgedStep], None],
    own: Sequence[PatternTrick],
) -> None:
    start = outcome.result.counted_in(outcome.unit)
    workspace, entry, verdict = gate.workspace, start.entry, start.verdict
    plan = problems.plan(workspace, entry.problem).as_sequence(verdict.form.sequence)
    interpreter = start.info.interpreter(entry.python)
    setup = TrialSetup.of(plan.spec, interpreter, verdict)
    inputs = plan.quick(verdict.source, verdict.form.io)
    first = gate.counterexamples()[:_MOST_KNOWN] + plan.telling(_MOST_KNOWN)
    measure = len if start.info.unit == "bytes" else lambda source: score(source, start.info.unit)
    with (
        SampledScreen(setup, inputs, first) as screen,
        Pool[Guess](screen, cores) as pool,
        parser(interpreter) as parse,
    ):
        descent = Descent(gate, pool, Moves(screen, parse, cores, own), measure, note)
        try:
            with contextlib.suppress(OutOfTime), until(deadline):
                descent.run(deadline, screen.usual_seconds * verdict.cases)
        finally:
            outcome.screened += pool.count
            outcome.screen_seconds += pool.seconds
        descent.settle()


def _confirm(gate: Gate, outcome: Shortened, deadline: float) -> None:
    """Undo steps until a source passes. A counterexample to one step is tried on the others."""
    while outcome.steps:
        try:
            # After Ctrl-C nobody wants to wait for a hunt.
            changes = [(s.before, s.after) for s in outcome.steps if not outcome.interrupted]
            outcome.result = gate.final(outcome.steps[-1].after, deadline, changes)
        except KeyboardInterrupt:
            outcome.interrupted, deadline = True, 0
            continue
        if outcome.result.verdict.passed:
            return
        if outcome.result.verdict.depth == "deep":
            outcome.refuted.append(outcome.result.verdict)
        outcome.steps.pop()
    # The counterexamples to the steps may fail the original too.
    outcome.result = outcome.original = gate.original()
