"""Shorten one file within a budget, and put the result to the deep check."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from golfbench.base import events, extras
from golfbench.base.errors import InputError
from golfbench.base.events import handing_over
from golfbench.base.files import digest
from golfbench.judge.verdict import Verdict, score
from golfbench.store.workspace import Workspace
from golfbench.tools.gate import Gate
from golfbench.tools.shorten import clock, conventions, crew
from golfbench.tools.shorten.descent import Descent
from golfbench.tools.shorten.forms import JudgedStep
from golfbench.tools.shorten.packed.prospects import Prospects
from golfbench.tools.shorten.passes import Trick
from golfbench.tools.shorten.screening import screening
from golfbench.tools.shorten.tricks import AnyTrick
from golfbench.workflow import problems
from golfbench.workflow.judging import Candidate, Judgement

PACK, UNPACK = Trick("pack", "pack"), Trick("pack", "unpack")

_THIN = (
    "{0} has only its cases to judge by, so only layout, names and packing are tried; "
    "`golf edit {0}` says why, and its --complete lets a result fit the cases"
)
_LARGEST_REWRITTEN = 4096  # bytes; a longer source is packed as it is
_PACK_SHARE = 0.2  # of the budget, kept for packing where that could pay
_LEAST_PACKED = 40  # bytes; a shorter source cannot make up for the packer
# What is kept for the last checks, where the quick one is not the whole: so many seconds and a
# share of the budget, but at most a share of the time that is left.
_CHECK_SECONDS, _CHECK_SHARE, _MOST_CHECKING = 1.2, 0.1, 0.4
_RETRY_SHARE, _RETRY_SECONDS = 0.1, 1.0  # for a search after the deep check has failed a step


@dataclass
class Shortened:
    original: Judgement
    result: Judgement
    unit: str  # what is counted
    seed: int = 0
    steps: list[JudgedStep] = field(default_factory=list)
    cases_only: bool = False  # its table is the whole problem, so a step may do no more than fit it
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
    own: Sequence[AnyTrick] = (),
    pack: bool = False,
    seed: int = 0,
) -> Shortened:
    """`unit` is what to count, if not the problem's own. `own` are tricks beside the bundled.

    With `pack`, a packed source is unpacked first, and the result is packed where that pays.
    Each `seed` but 0 gives the search another order.
    """
    with clock.started(budget) as budget:
        end = clock.now() + budget
        gate = Gate(workspace, candidate)
        original = gate.original()
        outcome = Shortened(original, original, unit or original.info.unit, seed)
        if not original.verdict.passed:
            return outcome
        try:
            with handing_over(lambda: True):
                _improve(gate, outcome, budget, end, cores, on_step, unit, own, pack)
        except KeyboardInterrupt:
            outcome.interrupted = True
        return outcome


def _improve(
    gate: Gate,
    outcome: Shortened,
    budget: float,
    end: float,
    cores: int,
    on_step: Callable[[Shortened], None],
    unit: str | None,
    own: Sequence[AnyTrick],
    pack: bool,
) -> None:
    """Whenever this ends, `outcome` holds a source that the judge has passed, if one passes."""
    workspace, candidate, original = gate.workspace, gate.candidate, outcome.original
    spec = problems.opened(workspace, candidate.entry.problem)[0]
    outcome.cases_only = spec.oracle is None and not spec.inferred
    if gate.is_thin():
        events.note(_THIN.format(candidate.entry.problem))

    def note(step: JudgedStep) -> None:
        workspace.cache.put(_key(candidate, unit), step.after.hex())
        on_step(outcome)

    unpacked = _unpacked(gate, original.verdict.source) if pack else None
    if not unpacked:
        _Stages(gate, outcome, budget, end, cores, own, note).shorten(pack)
        return
    # Its steps are longer than the packed source until the last, so they are shown as one.
    inner = Shortened(unpacked.original(), unpacked.original(), outcome.unit, outcome.seed)
    with handing_over(lambda: True):
        _Stages(unpacked, inner, budget, end, cores, own, lambda step: None).shorten(pack)
    outcome.interrupted, outcome.screened = inner.interrupted, inner.screened
    outcome.refuted, before, after = inner.refuted, original.verdict, inner.result.verdict
    if not after.passed:  # the deep check may have refuted both forms
        outcome.result = outcome.original = gate.original()
    elif score(after.source, outcome.unit) < score(before.source, outcome.unit):
        tricks = dict.fromkeys([UNPACK, *(each for step in inner.steps for each in step.tricks)])
        outcome.result = inner.result
        outcome.steps.append(JudgedStep(before.source, after.source, tuple(tricks)))
        note(outcome.steps[-1])


def _unpacked(gate: Gate, source: bytes) -> Gate | None:
    """A gate for the source inside a packed one, if that passes."""
    if source.isascii() and b"decompress" not in source:
        return None
    from golfbench.workflow.unpacking import unpack

    try:
        inner = gate.on(unpack(source))
    except InputError:
        return None
    return inner if inner.original().verdict.passed else None


@dataclass
class _Stages:
    gate: Gate
    outcome: Shortened
    budget: float
    end: float
    cores: int
    own: Sequence[AnyTrick]
    on_step: Callable[[JudgedStep], None]
    prospects: Prospects | None = None  # while packing for bytes may yet pay
    packing: float = 0  # seconds that are kept for `golf pack`, if the run is to end with it

    def shorten(self, pack: bool) -> None:
        outcome, entry = self.outcome, self.gate.candidate.entry
        source = outcome.original.verdict.source
        pack = pack and len(source) >= _LEAST_PACKED
        self.packing = self.budget * _PACK_SHARE * (pack and outcome.unit == "chars")
        self.end -= self.packing
        spec = problems.opened(self.gate.workspace, entry.problem)[0]
        if pack and outcome.unit == "bytes" and "zlib" not in spec.rules.missing_modules:
            self.prospects = Prospects(spec, entry.python.startswith("2"), source, self.end)
        retried = False
        while True:
            try:
                if not (self.prospects and self.prospects.first):
                    with handing_over(lambda: True):  # the steps so far still get their deep check
                        self._shorten_plain()
                if self.prospects and self.prospects.pays:
                    prospects, self.prospects = self.prospects, None
                    if self._pack_bytes(prospects.start):
                        return
                    if not outcome.interrupted and self.end - clock.now() > self.budget / 3:
                        continue  # the plain search has the rest of the time after all
            except KeyboardInterrupt:
                outcome.interrupted = True
            # What the deep check finds is then tried first, so another search goes another way.
            # One such search is worth a moment past the end, or a draft may come back as it was.
            least = min(_RETRY_SHARE * self.budget, _RETRY_SECONDS)
            retry = not outcome.interrupted and (not retried or clock.now() + least < self.end)
            if not _confirm(self.gate, outcome, 0 if outcome.interrupted else self.end, retry):
                break
            retried, self.end = True, max(self.end, clock.now() + least)
        if self.packing and outcome.result.verdict.passed and not outcome.interrupted:
            self._pack_as_it_is(self.packing + max(0, self.end - clock.now()))

    def _note(self, step: JudgedStep, result: Judgement | None = None) -> None:
        self.outcome.result = result or self.gate.verdict(step.after)
        self.outcome.steps.append(step)
        if self.prospects:
            self.prospects.note(step.after)
        self.on_step(step)

    def _shorten_plain(self) -> None:
        gate, outcome, verdict = self.gate, self.outcome, self.outcome.original.verdict
        whole, thin = verdict.whole and not verdict.reference, gate.is_thin()
        kept = _CHECK_SECONDS + _CHECK_SHARE * self.budget
        stop = self.end - (0 if whole else min(kept, (self.end - clock.now()) * _MOST_CHECKING))
        checks = [self.prospects.check] if self.prospects else []
        # A screen knows one convention, so others are tried between descents.
        for share in (0.5, 1) if verdict.convention else (1,):
            now = clock.now()
            if not thin:
                conventions.try_others(gate, outcome.result.verdict, stop, self._note)
            _descend(
                gate, outcome, now + (stop - now) * share, self.cores, self._note, self.own, *checks
            )

    def _pack_bytes(self, start: bytes) -> bool:
        """Rewrite this source for its packed length. True if that gave the result."""
        outcome, plain = self.outcome, self.outcome.result.verdict.source
        if (
            extras.has_extra("search")
            and len(start) <= _LARGEST_REWRITTEN
            and not self.gate.is_thin()
        ):
            from golfbench.tools.shorten.packed.finishing import pack_rewritten

            is_first = start == outcome.original.verdict.source
            judged = outcome.original if is_first else self.gate.verdict(start)
            changes = [(step.before, step.after) for step in outcome.steps]
            self.end = max(self.end, clock.now() + self.budget / 3)
            finish = pack_rewritten(
                self.gate, judged, changes, len(plain), self.end, self.cores, self.own, outcome.seed
            )
            outcome.interrupted = finish.interrupted
            outcome.screened += finish.screened
            outcome.refuted += finish.refuted
            if finish.result:
                packed = finish.result.verdict.source
                self._note(JudgedStep(plain, packed, (*finish.tricks, PACK)), finish.result)
                return True
            if finish.settled:
                return False
        self.packing = self.budget * _PACK_SHARE
        self.end -= self.packing
        return False

    def _pack_as_it_is(self, budget: float) -> None:
        """End with what `golf pack` makes of the result, if that is shorter."""
        from golfbench.tools.pack.char_packer import CharPacker
        from golfbench.tools.pack.zlib_packer import ZlibPacker

        outcome, plain = self.outcome, self.outcome.result.verdict.source
        gate = self.gate.on(plain, exact=True)
        packer = (CharPacker if outcome.unit == "chars" else ZlibPacker)(gate, budget)
        packed = packer.run()
        outcome.interrupted = packer.interrupted
        if not packed.verdict.passed:  # its final check found a counterexample to the plain source
            _confirm(self.gate, outcome, 0)
        elif packed.verdict.source != plain:
            self._note(JudgedStep(plain, packed.verdict.source, (PACK,)), packed)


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
    own: Sequence[AnyTrick],
    check: Callable[[], None] = lambda: None,
) -> None:
    """`check` may end it early, by raising OutOfTime."""
    unit, cases = outcome.unit, outcome.result.verdict.cases + outcome.result.verdict.inferred
    measure = len if unit == "bytes" else lambda source: score(source, unit)
    processes = crew.size_for(cores)  # one that cannot fork still has a runner for each core
    with screening(gate, outcome.result, cores // processes) as (pool, parse):
        descent = Descent(gate, pool, parse, measure, note, own, outcome.seed)
        try:
            descent.run(processes, deadline, pool.sampled.usual_seconds * cases, check)
            descent.settle()
        finally:
            outcome.screened += pool.count
            outcome.screen_seconds += pool.seconds
            descent.log_counts()


def _confirm(gate: Gate, outcome: Shortened, deadline: float, retry: bool = False) -> bool:
    """Undo steps until a source passes. A counterexample to one step is tried on the others.

    With `retry`, those others get only the quick check, and True asks for another search.
    """
    again = False
    while outcome.steps:
        try:
            hunting = not (again or outcome.interrupted)  # after Ctrl-C nobody wants to wait
            changes = [(step.before, step.after) for step in outcome.steps if hunting]
            result = gate.final(outcome.steps[-1].after, clock.real(deadline), changes, hurry=True)
        except KeyboardInterrupt:
            outcome.interrupted, deadline = True, 0
            continue
        if result.verdict.passed:
            outcome.result = result
            return again and not outcome.interrupted
        if retry:
            again, deadline = True, 0
        outcome.refuted += [result.verdict] * (result.verdict.depth == "deep")
        outcome.steps.pop()
        outcome.result = outcome.original  # until an earlier step has met the counterexample
    # The counterexamples to the steps may fail the original too.
    outcome.result = outcome.original = gate.original()
    return again and not outcome.interrupted and outcome.result.verdict.passed
