"""Find an entry's convention, by trying each on a few cases in the scout.

The search only proposes. Each convention that those cases do not refute gets a real trial.
"""

import contextlib
import dataclasses
import functools
import itertools
import re
from collections.abc import Generator, Iterator

from golfbench.base.values import Args
from golfbench.inputs.plan import Plan
from golfbench.judge import conventions
from golfbench.judge.answers import FailedCase
from golfbench.judge.leads import SMALL_PROBES, Lead, ProbeCases
from golfbench.judge.scout import AnyScout, scout_for
from golfbench.judge.style import CallStyle
from golfbench.problem.case import Case
from golfbench.run.channel import starting_together
from golfbench.run.process import Script

# A wrong feeding may never end, so the search goes in rounds. Each round has the CPU seconds for
# one try (None is the problem's own limit), and the number of time-outs that end it.
_ROUNDS = ((0.01, 6), (0.25, 4), (None, 2))
_FOREIGN_LATE = 16  # for the first round, where a function's arity rules fewer feedings out
_MOST_TRIALS = 12
_RIVALS = 4  # feedings that are compared, to choose the one whose failure is shown
_DEFINES = re.compile(rb"lambda|def\b")


class ConventionSearch:
    """Proposes call styles. Take `styles` one by one, and `note` how each one's real trial went."""

    def __init__(self, plan: Plan, script: Script) -> None:
        self._plan, self._script, self._spec = plan, script, plan.spec
        self._tried: set[str] = set()
        self._failures: dict[str, list[Case]] = {}  # by the form of a sequence
        self._explained = False  # a real trial has failed in a way that is worth showing
        self._timed_out = False
        self._probes = functools.cache(lambda form: ProbeCases(plan.as_sequence(form)))
        self._forms = conventions.sequence_forms(plan.spec)
        self._language = script.interpreter.language
        self._loads = "function" in plan.spec.ios and self._language.has_functions
        self._programs = [io for io in plan.spec.ios if io != "function"]
        self._reading = [io for io in self._programs if conventions.reads(script, io)]

    def refuting(self, style: CallStyle) -> list[Args]:
        """The inputs that a trial must include, for a pass in this style to count."""
        if style.sequence == "endless":
            return []
        probes = self._probes(style.sequence)
        return probes.inputs + (probes.against_idling(style) or [])

    def note(self, style: CallStyle, failure: FailedCase | None, telling: bool) -> None:
        """Record a real trial. `telling` says that the author most likely meant this style."""
        self._tried.add(repr(style))
        self._explained |= telling
        if failure and failure.kind == "timeout":
            self._timed_out = True
        elif failure and failure.case:
            self._failures.setdefault(style.sequence, []).append(failure.case)

    def styles(self) -> Generator[CallStyle]:
        """The styles to try. There is always at least one, if only to show how the entry fails."""
        with contextlib.closing(self._proposals()) as proposals:
            spelt = (style.written_in(self._language) for style in proposals)
            fresh = (style for style in spelt if repr(style) not in self._tried)
            yield from itertools.islice(fresh, _MOST_TRIALS)

    def _proposals(self) -> Generator[CallStyle]:
        settled: dict[CallStyle, Lead] = {}
        for seconds, most_late in _ROUNDS:
            if seconds is None and self._timed_out:
                return
            if self._loads and not self._language.native and seconds == _ROUNDS[0][0]:
                most_late = _FOREIGN_LATE
            with self._scout(seconds or self._script.limits.seconds) as scout:
                late: list[Lead] = []
                for lead in self._leads(scout, settled):
                    lead.follow(scout, lead.probes.cases)
                    if not lead.late:
                        settled[lead.feeding] = lead
                    if not lead.late or (len(lead.seen) >= SMALL_PROBES and not self._timed_out):
                        yield from self._surviving(scout, lead)
                    late += [lead] * lead.late
                    if len(late) >= most_late:
                        break
                yield from (endless := self._endless(scout))
                slow_to_load = self._loads and scout.load().status == "timeout" and not endless
                if self._timed_out and (late or slow_to_load):
                    continue
                if late:  # it may only be slow
                    lead = max(late, key=lambda lead: len(lead.seen))
                    yield from itertools.islice(self._surviving(scout, lead), 1)
                elif slow_to_load:
                    yield from self._plain()[:1]
                else:
                    if not self._explained and not endless:
                        yield from self._closest(scout, list(settled.values()))
                    return
        if not self._tried:
            yield from self._plain()

    @contextlib.contextmanager
    def _scout(self, seconds: float) -> Iterator[AnyScout]:
        """Start the scout and a function's first trial together, so their start-up overlaps."""
        scout = scout_for(self._script, self._spec.problem.entry_point, seconds)
        defines = _DEFINES.search(self._script.source) or not self._reading
        trial = [self._script] * bool(self._loads and defines and not self._tried)
        own = [scout.own_script] if self._loads or self._language.native else []
        with starting_together([*own, *trial], unbuffered=False), scout:
            yield scout

    def _leads(self, scout: AnyScout, settled: dict[CallStyle, Lead]) -> Iterator[Lead]:
        for form in (form for form in self._forms if form != "endless"):
            probes = self._probes(form)
            for feeding in self._feedings(scout, probes):
                feeding = dataclasses.replace(feeding, sequence=form) if form else feeding
                feeding = feeding.written_in(self._language)
                if feeding not in settled:
                    yield Lead(feeding, probes, probes.readings(feeding))

    def _feedings(self, scout: AnyScout, probes: ProbeCases) -> Iterator[CallStyle]:
        spec, script, inputs = probes.spec, self._script, probes.inputs
        functions = scout.functions() if self._loads else {}
        yield from conventions.function_feedings(spec, script, functions, inputs)
        ios = self._reading
        hides = conventions.RUNS_TEXT.search(script.source) or not self._language.has_functions
        if not ios and hides and not functions:
            ios = self._programs
        if not ios and not inputs[0] and not (functions and not scout.load().printed):
            ios = self._programs[:1]
        for io in ios:
            yield from conventions.program_feedings(spec, script, io, inputs)

    def _surviving(self, scout: AnyScout, lead: Lead) -> Iterator[CallStyle]:
        """The lead's styles that also pass, in the scout, the cases that earlier trials failed."""
        for read in list(lead.readings):
            lead.follow(scout, self._failures.get(lead.feeding.sequence, ()))
            if read in lead.readings and (style := lead.style(read)):
                yield style

    def _endless(self, scout: AnyScout) -> list[CallStyle]:
        """Styles for endless output.

        The scout cannot wait for it, so they go by the loaded source.
        """
        if "endless" not in self._forms:
            return []
        functions = scout.functions() if self._loads else {}
        styles = [
            CallStyle("function", name) for name, (fewest, _) in functions.items() if not fewest
        ]
        if not self._reading and (not functions or scout.load().printed):
            styles += [CallStyle(io) for io in self._programs[:1]]
        if self._loads and not functions and scout.load().status == "error":
            styles = self._plain()[:1] + styles  # so that the load error is shown
        terms = self._spec.as_sequence("endless").table[0].expected
        digits = all(type(term) is int and 0 <= term <= 9 for term in terms)
        unspaced = digits and re.match(rb"[0-9]{2}", scout.load().printed if self._loads else b"")
        shapes = ["unspaced"] if unspaced else ["", "unspaced"] if digits else [""]
        return [
            dataclasses.replace(style, sequence="endless", channel="", shape=shape)
            for style in styles
            for shape in shapes
        ]

    def _plain(self) -> list[CallStyle]:
        """The default styles, for a source of which the scout learnt nothing."""
        ios = self._reading or (["function"] if self._loads else self._programs[:1])
        decision = "truthy" if self._spec.problem.compare == "truthy" else ""
        pair = (False, True) if decision and self._spec.problem.two_values else ()
        decision = "pair" if pair else decision
        return [
            CallStyle(io, sequence=self._forms[0], channel=channel, decision=decision, pair=pair)
            for io in ios
            for channel in (["return", "print"] if io == "function" else ["print"])
        ]

    def _closest(self, scout: AnyScout, leads: list[Lead]) -> list[CallStyle]:
        """The style that is right on most probes: the one that the author most likely meant."""
        answering = [lead for lead in leads if lead.promise]
        # Show the first style's error; fall back on a plain style if only the scout has it.
        if not answering:
            first = [lead.style(lead.probes.readings(lead.feeding)[0]) for lead in leads[:1]]
            return [*filter(None, first), *self._plain()[:1]] if leads else self._plain()
        best = sorted(answering, key=lambda lead: lead.promise or (), reverse=True)[:_RIVALS]
        rivals = [lead for lead in leads if lead is leads[0] or lead in best]
        scores = [  # with nothing right, the plainest feeding that answers at all is the likeliest
            ((right, lead is leads[0] and fitting > 0, fitting), style)
            for lead in rivals
            for (right, fitting), style in lead.closeness(scout)
        ]
        ranked = (style for _, style in sorted(scores, key=lambda pair: pair[0], reverse=True))
        counting = (s for s in ranked if self._probes(s.sequence).against_idling(s) is not None)
        return list(itertools.islice(counting, 1)) or self._plain()
