"""The `Spec` of a problem whose inputs are inferred. The reference answers those inputs."""

import contextlib
import functools
import marshal
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from golfbench.base import values
from golfbench.base.errors import JudgeError
from golfbench.base.values import Args
from golfbench.inputs.inferred.inference import Change, Inference
from golfbench.problem.case import Case, key
from golfbench.problem.reference import Reference, Reply
from golfbench.problem.spec import Spec

_LONGEST_ANSWER = 20_000  # bytes, unless a case has a longer one
_QUICK = 0.001  # seconds; a shorter time is mostly the overhead of the call
_SECONDS_A_BYTE = 3e-7
_RULED_OUT = "is ruled out"
_ALIKE = {bool: int, float: int, tuple: list, frozenset: set}


class Unanswered(JudgeError):
    """The reference has no answer for an input."""


class InferredSpec(Spec):
    any_answer = False  # accept an answer even if no case has an answer of its type
    means_none = True  # and None too; else that only shows that the reference ran off its end

    def __init__(
        self,
        given: Spec,
        reference: Reference,
        seconders: Sequence[Reference],
        widening: Callable[[], Sequence[Change]],
    ) -> None:
        """An input is kept only if every program in `seconders` agrees with the reference."""
        vars(self).update(vars(given))
        vars(self).pop("places", None)
        self.given, self.reference, self.domain = given, reference, None
        self._seconders, self.widening = seconders, functools.cache(widening)
        self.answered: dict[bytes, Any] = {}  # the reference's answers, by the input's key
        self.dropped: dict[bytes, str] = {}  # inputs with no usable answer, and why
        self._doubts = 20
        self.seconds = 0.0  # the total time that the reference has taken

    @functools.cached_property
    def inference(self) -> Inference:
        return Inference.of(self.given, self.widening())

    @functools.cached_property
    def _usual(self) -> tuple[set[type], int]:
        """The types of the cases' answers, and how long an answer may be."""
        answers = [case.expected for case in (self.examples + self.table)[:1000]]
        longest = max(len(marshal.dumps(each, 2)) for each in answers)
        types = {_ALIKE.get(type(each), type(each)) for each in answers}
        return types, max(_LONGEST_ANSWER, 2 * longest)

    @contextlib.contextmanager
    def consulting(self) -> Iterator[None]:
        with super().consulting(), contextlib.ExitStack() as stack:
            for each in self._seconders:
                stack.enter_context(each)
            yield

    def is_given(self, args: Args) -> bool:
        return key(args) in self.given.places

    def admits(self, args: Args) -> bool:
        if self.is_given(args) or key(args) in self.answered:
            return True
        return self.inference.holds(args) and self.answerable(args)

    def answerable(self, args: Args) -> bool:
        packed = key(args)
        if not (packed in self.answered or packed in self.dropped or self.is_given(args)):
            self.ask(args)
        return packed not in self.dropped

    def ask(self, args: Args) -> Reply:
        assert self.reference is not None
        reply = self.reference.ask(args)
        own = reply.seconds - self.reference.start_cost
        if _QUICK < own < self.reference.seconds / 2 and self._doubts:
            self._doubts -= 1  # time it again, since a busy machine makes quick answers look slow
            again = self.reference.ask(args).seconds
            self._doubts += again < _QUICK
            reply = reply._replace(seconds=min(reply.seconds, again))
        # Charge for the answer's size too: transferring a long answer takes longer than computing
        # it.
        seconds = reply.seconds * (1 if reply.seconds > _QUICK else 0.2)
        seconds += len(marshal.dumps(reply.answer, 2)) * _SECONDS_A_BYTE
        self.seconds += seconds
        if failure := reply.failure or self._oddity(args, reply.answer):
            self.dropped[key(args)] = failure
        elif not all(self._is_seconded(each, Case(args, reply.answer)) for each in self._seconders):
            self.dropped[key(args)] = failure = _RULED_OUT
        else:
            self.answered[key(args)] = reply.answer
        return Reply(reply.answer, seconds, failure)

    def _is_seconded(self, seconder: Reference, case: Case) -> bool:
        reply = seconder.ask(case.args)
        self.seconds += reply.seconds
        return not reply.failure and self.accepts(case, reply.answer)

    def _oddity(self, args: Args, answer: Any) -> str:
        """Why this answer is unusable, or "". An answer such as None suggests an invalid input."""
        types, longest = self._usual
        is_answer = self.any_answer and (answer is not None or self.means_none)
        if _ALIKE.get(type(answer), type(answer)) not in types and self.mode and not is_answer:
            return "gives another type of answer than the cases have"
        if len(marshal.dumps(answer, 2)) > longest:
            return "gives too much output"
        with contextlib.suppress(JudgeError):
            known = next(iter(answer)) if self.problem.random else answer
            if self.accepts(Case(args, answer), known):
                return ""
        return "gives an answer that nothing matches"

    def case(self, args: Args) -> Case:
        if (packed := key(args)) in self.answered:
            return Case(args, self.answered[packed])
        if self.is_given(args):
            return self.given.case(args)
        if not self.answerable(args):
            assert self.reference is not None
            call = values.show_call("f", args)
            raise Unanswered(f"{self.reference.name} {self.dropped[packed]} on {call}")
        return Case(args, self.answered[packed])

    def cases(self, inputs: Iterable[Args]) -> list[Case]:
        with self.consulting():
            return list(map(self.case, inputs))

    def failures(self) -> Counter[str]:
        return Counter(each for each in self.dropped.values() if each != _RULED_OUT)
