"""Try one way of feeding an entry on a few cases, and keep the readings that they do not refute."""

import dataclasses
import itertools
from collections.abc import Sequence
from dataclasses import dataclass, field

from golfbench.base import values
from golfbench.base.values import Args
from golfbench.inputs.plan import Plan
from golfbench.judge import conventions, reading
from golfbench.judge.answers import assess
from golfbench.judge.scout import AnyScout
from golfbench.judge.style import CallStyle
from golfbench.problem.case import Case
from golfbench.problem.spec import Spec, key
from golfbench.rules.compare import plain
from golfbench.run.process import Outcome

_SAMPLE, _LONGEST_SAMPLE = 60, 3000  # the longer is for finding a second answer
SMALL_PROBES, _PROBES = 3, 8


class ProbeCases:
    """A few small cases with different answers, and the readings that they could refute."""

    def __init__(self, plan: Plan) -> None:
        self.spec = spec = plan.spec
        # Leave out stored counterexamples, so that the search goes the same way on every machine.
        inputs = Plan(plan.input_source).quick(b"", "function")
        self._sample = spec.cases(itertools.islice(inputs, _SAMPLE))
        while len(self._sample) < _LONGEST_SAMPLE and len(self._by_answer(self._sample)) < 2:
            if not (more := spec.cases(itertools.islice(inputs, _SAMPLE))):
                break
            self._sample += more
        by_size = sorted(self._sample, key=lambda case: len(values.dumps(case.args)))
        spread = by_size[:: -(-len(by_size) // (_PROBES - SMALL_PROBES))]
        chosen = [*self._by_answer(by_size)[:SMALL_PROBES], *spread[1:], by_size[-1]]
        self.cases = list({key(case.args): case for case in chosen}.values())
        self.inputs = [case.args for case in self.cases]
        self._readings: dict[object, list[CallStyle]] = {}
        self._right: dict[object, dict[CallStyle, bool]] = {}

    def _by_answer(self, cases: Sequence[Case]) -> list[Case]:
        truthy = self.spec.problem.compare == "truthy"
        first: dict[object, Case] = {}
        for case in cases:
            first.setdefault(bool(case.expected) if truthy else values.dumps(case.expected), case)
        return list(first.values())

    def readings(self, feeding: CallStyle) -> list[CallStyle]:
        if (kind := (feeding.io, feeding.changed is None)) not in self._readings:
            self._readings[kind] = conventions.readings(self.spec, self._sample, feeding)
        return self._readings[kind]

    def against_idling(self, style: CallStyle) -> list[Args] | None:
        """Inputs on which an entry that only echoes its input would fail, or None if there are
        none.

        With none, the convention itself solves the problem, so it must not be accepted.
        """
        converts = style.types or style.layout or style.shape or style.changed is not None
        if not converts or self.spec.problem.random:
            return []
        idle = [(case, _echoes(style, case.args)) for case in self._sample]
        found = []
        for way in range(min(len(echoes) for _, echoes in idle)):
            failing = (c.args for c, echoes in idle if assess(self.spec, style, c, echoes[way]))
            if (args := next(failing, None)) is None:
                return None
            found.append(args)
        return found

    def surviving(
        self, readings: list[CallStyle], seen: Sequence[tuple[Case, Outcome]]
    ) -> list[CallStyle]:
        """The readings that the last outcome does not refute.

        It is cached: most feedings fail alike.
        """
        case, outcome = seen[-1]
        known = self._right.setdefault((key(case.args), outcome.mark), {})
        for each in readings:
            if each not in known and each.decision != "pair":
                known[each] = assess(self.spec, each, case, outcome) is None
        return [r for r in readings if (known[r] if r in known else _paired(self.spec, r, seen))]


def _echoes(style: CallStyle, args: Args) -> list[Outcome]:
    """The outcomes of an entry that only echoes its whole input, or one argument."""
    if style.io != "function":
        words, stdin = style.program_input(args)
        text = stdin or b" ".join(words)
        return [Outcome("ok", printed=text, errors=text, code=0)]
    given = style.arrange(args)
    echoes = [given, *given] if style.changed is None else [given[style.changed]]
    texts = [str(echo).encode(errors="replace") for echo in echoes]
    pairs = zip(echoes, texts, strict=True)
    return [Outcome("ok", echo, text, errors=text, code=0) for echo, text in pairs]


def _paired(spec: Spec, style: CallStyle, seen: Sequence[tuple[Case, Outcome]]) -> CallStyle | None:
    """The style with the entry's own values for false and true, or None if it has no such pair."""
    found: dict[bool | None, object] = {}
    for case, outcome in seen:
        value = plain(reading.raw_answer(style, outcome))
        answered = reading.has_answer(spec, style, outcome)
        if not answered or found.setdefault(spec.decision(case), value) != value:
            return None
    if len(found) < 2:
        return style
    pair = found.get(False), found.get(True)
    return None if pair[0] == pair[1] else dataclasses.replace(style, pair=pair)


@dataclass(eq=False)
class Lead:
    """One way to feed the entry, with its outcomes so far and the readings that survive them."""

    feeding: CallStyle
    probes: ProbeCases
    readings: list[CallStyle]
    seen: list[tuple[Case, Outcome]] = field(default_factory=list)
    late: bool = False

    def follow(self, scout: AnyScout, cases: Sequence[Case]) -> None:
        for case in cases:
            if not self.readings or self.late:
                return
            if all(case is not earlier for earlier, _ in self.seen):
                outcome = scout.run(self.feeding, case.args)
                self.late = outcome.status == "timeout"
                if not self.late:
                    self.seen.append((case, outcome))
                    self.readings = self.probes.surviving(self.readings, self.seen)

    def style(self, read: CallStyle) -> CallStyle | None:
        """The whole call style for a reading, or None if the cases could not refute it."""
        style = self.feeding.read_as(read)
        if read.decision == "pair":
            if not (paired := _paired(self.probes.spec, style, self.seen)) or not paired.pair:
                return None
            style = paired
        return None if self.probes.against_idling(style) is None else style

    @property
    def promise(self) -> tuple[int, bool] | None:
        """How far it got, and whether its first answer had the right type. None if it gave none."""
        answers = [(case, each) for case, each in self.seen if _answers(self.feeding, case, each)]
        if not answers:
            return None
        case, outcome = answers[0]
        like = self.probes.spec.sample_answer(case)
        return len(self.seen), type(plain(outcome.value)) is type(like)

    def closeness(self, scout: AnyScout) -> list[tuple[tuple[int, int], CallStyle]]:
        """Each of the lead's styles, with a score for how near it is to passing all probes."""
        spec = self.probes.spec
        seen = [(case, scout.run(self.feeding, case.args)) for case in self.probes.cases]
        styles = [
            _likeliest_pair(spec, style, seen) if style.decision == "pair" else style
            for style in map(self.feeding.read_as, self.probes.readings(self.feeding))
            if style.decision != "pair" or spec.problem.two_values
        ]
        return [(_closeness(spec, style, seen), style) for style in styles]


def _likeliest_pair(
    spec: Spec, style: CallStyle, seen: Sequence[tuple[Case, Outcome]]
) -> CallStyle:
    """The style with the entry's commonest value for each answer."""

    def commonest(decision: bool) -> object:
        given = [o for case, o in seen if spec.decision(case) == decision and o.status == "ok"]
        found = [plain(reading.raw_answer(style, outcome)) for outcome in given]
        return max(found, key=found.count, default=decision)

    false, true = commonest(False), commonest(True)
    return dataclasses.replace(style, pair=(False, True) if false == true else (false, true))


def _answers(style: CallStyle, case: Case, outcome: Outcome) -> bool:
    """Is this a real answer? An unchanged argument is not, nor is a curried function's closure."""
    if style.changed is not None and outcome.value == style.arrange(case.args)[style.changed]:
        return False
    return outcome.status == "ok" and not isinstance(outcome.value, values.Opaque)


def _closeness(
    spec: Spec, style: CallStyle, seen: Sequence[tuple[Case, Outcome]]
) -> tuple[int, int]:
    """How many probes the style gets right (0 if it may be luck), and how well its types fit."""
    right, fitting = list[Case](), 0
    for case, outcome in seen:
        failure = assess(spec, style, case, outcome)
        silent = reading.raw_answer(style, outcome) in (None, "")
        right += [case] * (failure is None)
        like = spec.sample_answer(case)
        fits = not failure or (failure.kind == "wrong" and type(plain(failure.got)) is type(like))
        if not silent and _answers(style, case, outcome) and style.channel != "status":
            fitting += 1 + fits
    lucky = len(seen) * 3 // 4 if style.decision else 1
    constant = style.decision and len(set(map(spec.decision, right))) < 2
    return len(right) * (len(right) > lucky and not constant), fitting
