"""A loaded problem, checked and ready to be asked for cases and answers."""

import contextlib
import copy
import dataclasses
import functools
import itertools
import marshal
import math
import sys
import time
import traceback
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from golfbench.base import values
from golfbench.base.errors import GolfError, JudgeError
from golfbench.base.silence import diverted
from golfbench.base.values import Args
from golfbench.problem import chances
from golfbench.problem.case import Case
from golfbench.problem.case import key as key
from golfbench.problem.environment import ProblemEnvironment
from golfbench.problem.model import MAX_DOMAIN, Problem, gives
from golfbench.problem.reference import Reference
from golfbench.problem.rulings import Rulings
from golfbench.rules import compare, rules_for
from golfbench.run import watchdog
from golfbench.run.cancellation import tick
from golfbench.run.languages import Language

_SCALARS = frozenset({int, bool, str, float})
_REMEMBERED = 50_000
_EVERY_LENGTH = 1000  # of the first n terms; the work grows as its square


def fault(path: Path, cause: str) -> JudgeError:
    return JudgeError(f"{path}: {cause} (the problem's fault, not an entry's)")


@contextlib.contextmanager
def blame(path: Path, doing: str = "") -> Iterator[None]:
    """Run the problem's own code. Exceptions become its fault, and its prints go to stderr."""
    try:
        with diverted("stdout", sys.stderr):
            yield
    except GolfError:
        raise
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == str(path)]
        text = str(error)
        if isinstance(error, SyntaxError) and error.filename == str(path):
            lines, text = [error.lineno], error.msg
        where = f"line {lines[-1]}: " if lines and lines[-1] else ""
        raise fault(path, f"{where}{doing}{type(error).__name__}: {text}") from None


class Spec:
    """A loaded problem. `domain` is every input if there are finitely many, else None.

    If `inferred`, the problem has inputs beyond its cases, and `domain` lists only the cases'.
    """

    def __init__(
        self,
        problem: Problem,
        path: Path,
        table: list[Case],
        environment: ProblemEnvironment,
        caveat: str = "",
        training: int = 0,
        rulings: Rulings | None = None,
        reference_source: bytes | None = None,
    ) -> None:
        self.rulings, self.reference_source = rulings or Rulings(), reference_source
        self.reference: Reference | None = None  # while it gives the answers
        self.training = self.rulings.applied(table[:training])  # an ARC task's training pairs
        self.caveat = "" if problem.oracle else caveat  # why the cases are too few, if they are
        self.problem, self.path, self.environment = problem, path, environment
        self.oracle, self.generator = problem.oracle, problem.generator
        if self.generator:
            self.oracle, self.caveat = self.generator.expected, self.generator.caveat
        self.rules = rules_for(problem.rules, problem.compare)
        self.name = path.parent.name
        self.inputs = problem.inputs
        self._answers: dict[bytes, Any] = {}
        self._running, self._next_tick = False, 0.0
        with blame(path):
            self.examples = [self._example(pair) for pair in problem.examples]
            given = problem.domain
            domain = None if given is None else list(itertools.islice(given, MAX_DOMAIN + 1))
        self.examples, table = self.rulings.applied(self.examples), self.rulings.applied(table)
        table = table + self.rulings.added(self.examples + table)
        self.table = table = [Case((), "")] if problem.quine else table
        self._learn(self.examples + table)
        says_inputs = any(each is not None for each in (domain, self.inputs, self.generator))
        whole = problem.complete or problem.terms or training or self.rules.whole_tables
        self.inferred = not (says_inputs or whole) and any(a for a, _ in self.examples + table)
        if says_inputs and reference_source is not None:
            if not self.examples + table:
                raise fault(path, "a reference needs `examples` or `cases`, to show how it is run")
            self.oracle = self._ask_reference
        if domain is not None:
            if len(domain) > MAX_DOMAIN:
                raise fault(path, f"domain has over {MAX_DOMAIN:,} inputs; give only `inputs`")
            for args in domain:
                self.checked(args, "domain")
        elif not says_inputs:
            domain = [case.args for case in self.examples + table]
        if domain == [] and not self.caveat:
            raise fault(path, "there are no cases: give `inputs`, `domain`, `examples` or `cases`")
        self.domain: list[Args] | None = domain
        self.first_index: int | None = None  # of a sequence whose entries are given an index
        self.terms: list[Case] = []  # of a sequence, each with its index
        self._forms: dict[str, Spec] = {}
        free_index = self.rules.conventions and gives(problem, "sequence")
        if problem.sequence != "nth" or problem.terms or free_index:
            self._keep_terms()
            self._ask_for_terms()

    @property
    def index_shifts(self) -> tuple[int, ...]:
        """What an entry's convention may add to an index, so as to count from 0 or from 1."""
        if (first := self.first_index) is None or not self.rules.conventions:
            return (0,)
        return tuple(dict.fromkeys((0, -first, 1 - first)))

    def as_sequence(self, form: str) -> "Spec":
        """The problem for an entry that chose this form of an `any` sequence."""
        if self.problem.sequence != "any" or not form:
            return self
        if form not in self._forms:
            chosen = self._forms[form] = copy.copy(self)
            chosen.problem = dataclasses.replace(self.problem, sequence=form)
            chosen._ask_for_terms()
        return self._forms[form]

    def with_terms(self, further: Iterable[Any]) -> "Spec":
        """The same sequence, with more terms."""
        more = (Case((at,), term) for at, term in enumerate(further, self.terms[-1].args[0] + 1))
        problem = dataclasses.replace(self.problem, oracle=None, examples=())
        return Spec(problem, self.path, [*self.terms, *more], self.environment)

    def refusal(self, language: Language) -> str:
        """Why no entry may be in this language, or else empty."""
        names = self.problem.languages
        if not names or any(map(language.is_called, names)):
            return ""
        return f"the problem's rules take only {' or '.join(names)}, not {language.title}"

    def for_reference(self) -> "Spec":
        """The cases alone, without the rules that are there to make golfing harder."""
        relaxed = copy.copy(self)
        free = {"allowed": None, "banned": "", "two_values": False, "languages": ()}
        relaxed.problem, relaxed._forms = dataclasses.replace(self.problem, **free), {}  # type: ignore[arg-type]
        if not self.inferred:
            relaxed.domain = [case.args for case in self.examples + self.table]
            relaxed.inputs = relaxed.oracle = relaxed.reference = None
            vars(relaxed).pop("places", None)
        return relaxed

    def consulting(self) -> contextlib.AbstractContextManager[None]:
        """Keep the reference's process alive for the whole block."""
        return self.reference or contextlib.nullcontext()

    def _ask_reference(self, *args: Any) -> Any:
        if self.reference is None:
            raise LookupError("no case has this input")
        if (reply := self.reference.ask(args)).failure:
            call = values.show_call("f", args)
            raise fault(self.path, f"{self.reference.name} {reply.failure} on {call}")
        return reply.answer

    @property
    def ios(self) -> tuple[str, ...]:
        if self.problem.entry_point or self.rules.functions_only:
            return ("function",)
        io = self.problem.io
        return (io,) if isinstance(io, str) else tuple(io)

    @functools.cached_property
    def mode(self) -> compare.Mode | None:
        """None if the problem has a checker of its own."""
        given = self.problem.compare
        return compare.mode_named(given) if isinstance(given, str) else None

    @functools.cached_property
    def places(self) -> dict[bytes, int]:
        """The index of each input in the domain."""
        return {key(args): place for place, args in enumerate(self.domain or ())}

    def admits(self, args: Args) -> bool:
        """Is this a valid input of the problem as it is now? For an infinite domain, ask the
        oracle.
        """
        if key(args) in self.places:
            return True
        if self.domain is not None:
            return any(args == case.args for case in self.examples + self.table)
        if self.generator and len(args) not in self.generator.counts:
            return False
        return self.answerable(args)

    def answerable(self, args: Args) -> bool:
        try:
            self.case(args)
        except JudgeError:
            return False
        return True

    def checked(self, args: Any, origin: str) -> Args:
        try:
            if type(args) is tuple and key(args):
                return args
        except ValueError:
            pass
        cause = "which is not a tuple of plain data; write one argument as (x,)"
        raise fault(self.path, f"{origin} gave {values.show(args)}, {cause}")

    def case(self, args: Args) -> Case:
        packed = key(args)
        if packed in self._answers:
            return Case(args, self._answers[packed])
        answer = self.ask_oracle(args)
        if len(self._answers) < _REMEMBERED:
            self._answers[packed] = answer
        return Case(args, answer)

    def cases(self, inputs: Iterable[Args]) -> list[Case]:
        """Many at once, which is several times as fast for a cheap oracle."""
        with self.running(building=False):
            return [self.case(args) for args in inputs]

    def submissions(self, seed: str, most: int, size: float = math.inf) -> Iterator[list[Args]]:
        """The generator's, until their arguments and answers have `size` characters."""
        assert self.generator
        for number in range(most):
            runs = self.generator.runs(f"{seed} {number}")
            size -= sum(len(c.expected) + sum(map(len, c.args)) for c in self.cases(runs))
            yield runs
            if size < 0:
                return

    def remember(self, answers: dict[bytes, Any]) -> None:
        """Answers that the oracle gave in an earlier process, by the keys of their inputs."""
        self._answers = answers | self._answers

    def sample_answer(self, case: Case) -> Any:
        """One right answer. Its type says how to parse what an entry prints."""
        return next(iter(case.expected)) if self.problem.random else case.expected

    def decision(self, case: Case) -> bool | None:
        """The case's answer as yes or no, if it is one."""
        binary = type(case.expected) in (bool, int) and case.expected in (0, 1)
        return bool(case.expected) if binary or self.problem.compare == "truthy" else None

    def accepts(self, case: Case, got: Any) -> bool:
        rule = self.problem.compare
        if self.problem.random:
            return any(compare.matches(str(rule), outcome, got) for outcome in case.expected)
        if rule == "exact" and case.expected == got:  # the usual case, without the calls below
            return True
        if isinstance(rule, str):
            if compare.matches(rule, case.expected, got, self.problem.tolerance):
                return True
            if not compare.matches(rule, case.expected, case.expected, self.problem.tolerance):
                given = f"{values.show_call('f', case.args)} is {values.show(case.expected)}"
                raise fault(self.path, f"{given}, which no answer matches under {rule!r}")
            return False

        def ask(answer: Any) -> bool:
            args, expected = marshal.loads(marshal.dumps(tuple(case), 2))
            return bool(self._call(rule, args, expected, answer))

        # A checker may trip over a wrong answer of the wrong shape, but not over the right one.
        with contextlib.suppress(Exception):
            if ask(compare.plain(got)):
                return True
        call = values.show_call("f", case.args)
        with blame(self.path, f"checking {call} raised "):
            if not ask(marshal.loads(marshal.dumps(case.expected, 2))):
                raise fault(self.path, f"the checker refuses the expected answer for {call}")
        return False

    def _example(self, pair: Any) -> Case:
        if not isinstance(pair, list | tuple) or len(pair) != 2:
            raise fault(self.path, f"example {values.show(pair)} is not (arguments, answer)")
        return Case(self.checked(pair[0], "examples"), self._plain(pair[1], "an example"))

    def _plain(self, answer: Any, origin: str) -> Any:
        if self.problem.random:
            answer = list(answer[: chances.MOST + 1]) if isinstance(answer, range) else answer
            if mistake := chances.mistake(self.problem.random, answer):
                raise fault(self.path, f"{origin} gave {values.show(answer, 60)}, but {mistake}")
        if type(answer) in _SCALARS:
            return answer
        if type(answer) in (list, tuple) and _SCALARS.issuperset(map(type, answer)):
            return answer[:]
        try:
            return values.loads(values.dumps(answer))
        except (TypeError, ValueError, RecursionError) as error:
            raise fault(self.path, f"{origin} has an unusable answer: {error}") from None

    @contextlib.contextmanager
    def running(self, building: bool = True) -> Iterator[None]:
        """Around the problem's own code: its oracle, its checker and its strategy."""
        outer, self._running = self._running, True
        self.environment.building = building
        try:
            with self.consulting(), self.environment, diverted("stdout", sys.stderr):
                yield
        finally:
            self._running, self.environment.building = outer, True
        if stray := self.environment.stray:
            cause = f"it reads {stray} only when called, so a change to that would go unseen"
            remedy = (
                "read it on loading, or keep it beside problem.py under a name that is not hidden"
            )
            raise fault(self.path, f"{cause}; {remedy}")

    def _call(self, function: Callable[..., Any], *args: Any) -> Any:
        if self._running:
            watchdog.step()
            return function(*args)
        with self.running():
            return function(*args)

    def ask_oracle(self, args: Args) -> Any:
        """The oracle's answer. Unlike `case`, it caches nothing."""
        if time.monotonic() > self._next_tick:  # a tick may cost more than a cheap oracle
            tick()
            self._next_tick = time.monotonic() + 0.05
        try:
            if self.oracle is None:
                raise LookupError("no case has this input")
            answer = self._call(self.oracle, *marshal.loads(key(args)))  # a copy, to change at will
        except (Exception, SystemExit):
            with blame(self.path, f"{values.show_call('oracle', args)} raised "):
                raise
        return self._plain(answer, "the oracle")

    def _learn(self, cases: Iterable[Case]) -> None:
        """Note the given answers, which must agree with the oracle and with each other."""
        for case in cases:
            packed = key(case.args)
            if self.problem.random:
                self._plain(case.expected, "a case")
            if packed not in self._answers:
                oracle = self.problem.oracle
                self._answers[packed] = self.ask_oracle(case.args) if oracle else case.expected
            known = self._answers[packed]
            agree = known is case.expected or (
                chances.same(known, case.expected)
                if self.problem.random
                else self.accepts(case, known)
            )
            if not agree:
                call = values.show_call("f", case.args)
                other = "the oracle" if self.problem.oracle else "another case"
                cause = f"{call} is given as {values.show(case.expected)}, but {other} says"
                raise fault(self.path, f"{cause} {values.show(known)}")

    def _keep_terms(self) -> None:
        """Check that the cases are a sequence, and keep as many terms as are enough."""
        indices = sorted({a[0] for a in self.domain or () if len(a) == 1 and type(a[0]) is int})
        if (
            len(indices) != len(self.places)
            or not indices
            or (indices[-1] - indices[0] != len(indices) - 1)
        ):
            raise fault(self.path, "`sequence` needs a domain or cases of consecutive integers")
        if (enough := self.problem.terms or len(indices)) > len(indices):
            raise fault(self.path, f"terms is {enough:,}, but only {len(indices):,} are known")
        self.first_index, end = indices[0], indices[0] + enough
        self.domain, self.inputs = [(index,) for index in indices[:enough]], None
        self.examples = [case for case in self.examples if case.args < (end,)]
        self.table = [case for case in self.table if case.args < (end,)]
        del self.places
        self.terms = list(map(self.case, self.domain))

    def _ask_for_terms(self) -> None:
        """Turn cases for the nth term into cases for the first n terms, or for all of them."""
        if self.problem.sequence not in ("first", "endless"):
            return
        terms = [case.expected for case in self.terms]
        self.first_index = 1 if self.problem.sequence == "first" else None
        self.examples, self.inputs, self.oracle = [], None, None
        if self.problem.sequence == "endless":
            self.table, self.domain = [Case((), terms)], [()]
        else:

            def first(n: int) -> list[Any]:
                if not 0 < n <= len(terms):
                    raise LookupError(f"{len(terms):,} terms are known")
                return terms[:n]

            always = {len(terms), *(2**power for power in range(len(terms).bit_length()))}
            every = range(1, min(len(terms), _EVERY_LENGTH) + 1)
            self.table = [Case((n,), first(n)) for n in sorted(always)]
            self.domain, self.oracle = [(n,) for n in sorted({*every, *always})], first
        self._answers = {key(case.args): case.expected for case in self.table}
        vars(self).pop("places", None)
