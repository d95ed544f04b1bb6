"""From a plain source to a packed program that has passed the final check."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from golfbench.judge.verdict import Verdict
from golfbench.tools.aiming import Change
from golfbench.tools.gate import Gate
from golfbench.tools.pack import bodies, search
from golfbench.tools.pack.deflate import ENCODER
from golfbench.tools.pack.deflate.reader import code_lengths
from golfbench.tools.pack.deflate.sizing import Sizer
from golfbench.tools.shorten import clock
from golfbench.tools.shorten.moves import Moves
from golfbench.tools.shorten.packed.rewriting import Packing, Rewriter, glance
from golfbench.tools.shorten.passes import Trick
from golfbench.tools.shorten.screening import screening
from golfbench.tools.shorten.tricks import AnyTrick
from golfbench.workflow.judging import Judgement
from golfbench.workflow.unpacking import deflate_stream

_DEEP_SHARE = 0.2  # of the time, kept for the deep check where the quick one is not the whole
_MOST_KEPT = 0.15  # of the time, for the last verdict where it is
_REPAIR_SHARE = 0.1  # of the time, to make up for a refuted program, even past the deadline
_REPAIRS = 3
_GLANCE_SECONDS = 1.5  # a wrapper that does not work fails at once


@dataclass
class Finish:
    result: Judgement | None = None
    tricks: tuple[Trick, ...] = ()
    refuted: list[Verdict] = field(default_factory=list)  # by the deep check
    settled: bool = False  # without a result: `golf pack` would do no better
    interrupted: bool = False
    screened: int = 0


def pack_rewritten(
    gate: Gate,
    start: Judgement,
    changes: Sequence[Change],
    length: int,
    deadline: float,
    cores: int,
    own: Sequence[AnyTrick],
    seed: int = 0,
) -> Finish:
    """`changes` led to `start`. A result is shorter than `length`, and than the given source."""
    finish, source = Finish(), start.verdict.source
    if not ENCODER.ready():  # plain Python is too slow to measure edits
        return finish
    given = gate.candidate.like or source  # it may be packed
    length = min(length, len(given))
    if not (packing := _packing(gate, start, given)):
        return Finish(settled=True)
    wrapper, body = packing.wrapper, packing.sized.text
    if (runnable := wrapper.prefix + body) != source:
        start = gate.verdict(runnable)
        if not start.verdict.passed:
            return finish
    with screening(gate, start, cores) as (pool, parse):
        seconds = deadline - clock.now()
        check_seconds = pool.sampled.usual_seconds * start.verdict.cases
        kept = min(check_seconds, _MOST_KEPT * seconds) + 0.2
        kept = (
            kept if start.verdict.whole and not start.verdict.reference else _DEEP_SHARE * seconds
        )
        moves = Moves(pool.sampled, parse, cores, own)
        rewriter = Rewriter(
            gate, pool, moves, parse, packing, length, cores, seconds, check_seconds, seed
        )
        failures, stop = 0, deadline - kept
        while True:
            try:
                rewriter.run(stop)
                program, draft = rewriter.found[-1]
                if len(program) >= length:
                    finish.settled = True
                    break
                plain = wrapper.prefix + draft.sized.text
                aimed = [] if finish.interrupted else [*changes, (source, plain), (plain, source)]
                result = gate.final(program, clock.real(deadline), aimed)
            except KeyboardInterrupt:
                if finish.interrupted:
                    raise
                finish.interrupted, deadline, stop = True, 0, 0
                continue
            if result.verdict.passed:
                finish.result, finish.tricks = result, draft.tricks
                break
            finish.refuted += [result.verdict] * (result.verdict.depth == "deep")
            if len(rewriter.found) == 1:  # the plain source is at fault
                break
            rewriter.refute(draft, result.verdict)
            failures, now = failures + 1, clock.now()
            if failures <= _REPAIRS and not finish.interrupted:
                stop = max((now + deadline) / 2, now + _REPAIR_SHARE * seconds)
        finish.screened = pool.count
    return finish


def _packing(gate: Gate, start: Judgement, given: bytes) -> Packing | None:
    """The shortest that works. If `given` is this source packed, its stream and codes are kept."""
    found, sizer = [], Sizer()
    for wrapper, body in bodies.divisions(start.verdict.source, start.entry.python.startswith("2")):
        programs, blocks = [search.stock(wrapper, body)], [sizer.afresh(body)]
        if stream := deflate_stream(given, body):
            programs.insert(0, wrapper.wrap(stream, body))
            if lengths := code_lengths(stream):
                blocks.append(sizer.with_codes(body, lengths))
        sized = min(blocks, key=lambda each: each.bits)
        found.append(Packing(wrapper, sized, min(programs, key=len)))
    for packing in sorted(found, key=lambda each: len(each.program)):
        verdict = glance(gate, packing.program, _GLANCE_SECONDS)
        if not verdict or verdict.passed:
            return packing
    return None
