"""Plans for a problem with cases and a reference: first the cases, then inferred inputs."""

import base64
import dataclasses
import functools
import json
import marshal
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from golfbench.base.values import Args
from golfbench.inputs import planting
from golfbench.inputs.dice import Dice
from golfbench.inputs.inferred import vocabulary, widening
from golfbench.inputs.inferred.answering import InferredSpec
from golfbench.inputs.inferred.building import FARTHEST, Expedition, InferredStrategy, Pace
from golfbench.inputs.inferred.kinds import Misfit
from golfbench.inputs.listing import scattered
from golfbench.inputs.literals import Literals, literals
from golfbench.inputs.plan import Plan
from golfbench.inputs.recipes import Recipe
from golfbench.inputs.shrinking import Shrinker
from golfbench.problem.case import Case, key
from golfbench.problem.reference import Reference
from golfbench.problem.spec import Spec

COUNT = 3000
_PLANTED, _PLANTING_SECONDS = 150, 0.05
_SEEDS = 100
_ROOMY = 10  # steps of growth in length


class Ladder(NamedTuple):
    inputs: Sequence[Args]  # smallest first
    usual: bool  # no input is larger than the cases, so running out of time or stack is a failure


class ComparedPlan(Plan, ABC):
    """A plan that compares an entry with a reference. `given` is the plan for the cases alone.

    The reference answers the other inputs, which may not be valid.
    """

    @property
    @abstractmethod
    def reference(self) -> str:
        """The reference's name."""

    @abstractmethod
    def is_given(self, args: Args) -> bool: ...

    @abstractmethod
    def further(self, source: bytes) -> Iterator[Ladder]:
        """The inputs that a quick check runs after the cases."""

    @abstractmethod
    def ladders(self, inputs: Iterable[Args]) -> list[Ladder]: ...

    def disputed(self, case: Case, term: int | None) -> Case:
        """The case to add to the problem if the reference is right about this difference."""
        return case

    @property
    def remark(self) -> str:
        """A message that says why few inputs were inferred, or "" if there are enough."""
        return ""

    def whole(self, io: str) -> bool:
        return False

    def everything(self, io: str) -> None:
        return None


@dataclass
class InferredCorpus:
    ladders: list[list[bytes]]
    telling: list[bytes]
    answers: dict[bytes, Any]
    failures: dict[str, int]  # how often the reference gave no answer, by the reason
    whole: bool  # the reference refuses every input but these

    def dumps(self) -> str:
        return base64.b64encode(marshal.dumps(vars(self), 4)).decode()

    @staticmethod
    def loads(text: str) -> "InferredCorpus":
        return InferredCorpus(**marshal.loads(base64.b64decode(text)))


class InferredSource:
    """The inferred inputs and answers that all entries of a problem share.

    `cached(name, build)` returns the cached text for a name, and calls `build` on a miss.
    """

    def __init__(
        self,
        given: Spec,
        references: Sequence[Reference],
        own: Literals,
        cached: Callable[[str, Callable[[], str]], str],
        bold: bool = False,
    ) -> None:
        """The first of `references` gives the answers, and any others must agree.

        With `bold`, inputs may break the doubtful facts, and numbers may be huge.
        """
        self.literals, self._cached, self._bold = own, cached, bold
        self._spec_with = functools.partial(InferredSpec, given, references[0], references[1:])
        self.spec = self._spec_with(lambda: json.loads(cached("widening", self._widen)))
        self.spec.any_answer = bold

    def _widen(self) -> str:
        if self._bold:
            return json.dumps([*widening.doubtful(self._spec_with(tuple).inference)])
        return json.dumps(
            widening.changes(lambda more: self._spec_with(lambda: more), self.literals)
        )

    def _build(self) -> str:
        spec, run = self.spec, Expedition(self.spec, Dice(0, self.literals), huge=self._bold)
        run.run(COUNT // 3 if self._bold else COUNT)
        if self._bold:
            run.add_ties(COUNT // 4)
        run.add_grids(COUNT // 3)
        failures, known = dict(spec.failures()), [*(spec.given.domain or [])[:_SEEDS]]
        known += map(marshal.loads, run.telling[:_SEEDS])
        with spec.consulting():
            words = vocabulary.explore(spec, self.literals.words, known, self._bold)
        run.found |= {
            key(args): self.recipe(args) for args in words.inputs if not spec.is_given(args)
        }
        answers = {packed: spec.answered[packed] for packed in run.found}
        ladders = run.pace.ladders(run.found.items())
        whole = words.whole or (bool(failures) and run.has_found_all())
        return InferredCorpus(ladders, run.telling, answers, failures, whole).dumps()

    @functools.cached_property
    def corpus(self) -> InferredCorpus:
        corpus = InferredCorpus.loads(self._cached("inputs", self._build))
        self.spec.answered.update(corpus.answers)
        return corpus

    @functools.cached_property
    def ladders(self) -> list[Ladder]:
        listed = ([*map(marshal.loads, keys)] for keys in self.corpus.ladders)
        return [Ladder(inputs, at == 0) for at, inputs in enumerate(listed)]

    @functools.cached_property
    def pace(self) -> Pace:
        return Pace(self.spec)

    @functools.cached_property
    def strategy(self) -> InferredStrategy:
        return InferredStrategy(self.spec, FARTHEST, self.pace)

    @functools.cached_property
    def roomy(self) -> InferredStrategy:
        """Nested lists share the usual growth. Here there is room for a long inner one."""
        return InferredStrategy(self.spec, FARTHEST._replace(lengths=_ROOMY), self.pace)

    @functools.cached_property
    def bases(self) -> list[Recipe]:
        """Recipes to mutate: the cases, and the telling inputs of the cases' size."""
        usual = set(self.corpus.ladders[0])
        telling = [each for each in self.corpus.telling if each in usual]
        chosen = map(marshal.loads, telling[:: len(telling) // _SEEDS + 1])
        return [*self.pace.seeds, *map(self.recipe, chosen)]

    def recipe(self, args: Args) -> Recipe:
        try:
            return self.spec.inference.root.recipe(args)
        except Misfit:
            return args


@dataclass(frozen=True)
class InferredPlan(ComparedPlan):
    inferred: InferredSource = field(kw_only=True)
    bold: InferredSource | None = field(default=None, kw_only=True)  # more inputs, for a tool

    @property
    def spec(self) -> InferredSpec:
        return self.inferred.spec

    @property
    def given(self) -> Plan:
        return Plan(self.input_source, self.stored)

    @property
    def reference(self) -> str:
        assert self.spec.reference is not None
        return self.spec.reference.name

    @property
    def remark(self) -> str:
        corpus = self.inferred.corpus
        failures, answered = corpus.failures, len(corpus.answers)
        if corpus.whole or (answered >= min(200, sum(failures.values())) and answered):
            return ""
        if not failures:
            return "the cases leave no other input to infer"
        why, asked = max(failures, key=failures.__getitem__), answered + sum(failures.values())
        return f"{self.reference} {why} on {failures[why]:,} of the {asked:,} inferred inputs"

    def is_given(self, args: Args) -> bool:
        return self.spec.is_given(args)

    def quick(self, source: bytes, io: str) -> Iterator[Args]:
        yield from self.given.quick(source, io)
        inputs = (args for ladder in self.further(source) for args in ladder.inputs)
        yield from {key(args): args for args in inputs}.values()

    def rehearsed(self, source: bytes, io: str) -> Iterator[Args]:
        return iter(())

    def further(self, source: bytes) -> Iterator[Ladder]:
        # Read first, since loading the corpus fills `spec.answered`.
        ladders = self.inferred.ladders
        if self.bold:
            own, bold = self.spec.answered, self.bold.corpus.answers
            own.update({packed: bold[packed] for packed in bold.keys() - own.keys()})
            ladders = [*ladders, *self.bold.ladders]
        stored = (args for args in self.stored if not self.is_given(args))
        yield from self.ladders(filter(self.spec.admits, stored))
        yield from ladders
        yield from self.ladders(self._planted(source, _PLANTED))

    def ladders(self, inputs: Iterable[Args]) -> list[Ladder]:
        found = {key(args): self.inferred.recipe(args) for args in inputs}
        ladders = self.inferred.pace.ladders(found.items()) if found else []
        return [Ladder([*map(marshal.loads, keys)], at == 0) for at, keys in enumerate(ladders)]

    def telling(self, count: int) -> list[Args]:
        keys = self.inferred.corpus.telling
        return [marshal.loads(keys[at]) for at in scattered(len(keys))[:count]]

    def _planted(self, source: bytes, count: int) -> Iterator[Args]:
        inferred, end = self.inferred, self.spec.seconds + _PLANTING_SECONDS
        made = planting.planted(
            source, inferred.strategy, inferred.bases, count, lambda: self.spec.seconds > end
        )
        made += planting.delayed(source, inferred.roomy, inferred.bases)
        return filter(self._is_fresh, (args for _, args in made))

    def _is_fresh(self, args: Args) -> bool:
        return key(args) not in self.inferred.corpus.answers and not self.is_given(args)

    def hunt(
        self,
        seed: str,
        sources: Iterable[bytes],
        favourites: Iterable[Args] = (),
        stop: Callable[[], bool] = bool,
    ) -> list[Args]:
        inferred = self.inferred
        dice = Dice(seed, sum(map(literals, sources), inferred.literals))
        run = Expedition(self.spec, dice, stop)
        run.run(COUNT, inferred.bases, [*map(inferred.recipe, favourites)])
        return list(filter(self._is_fresh, map(marshal.loads, run.found)))

    def shrinker(self, args: Args) -> Shrinker:
        return Shrinker(self.inferred.roomy, self.inferred.recipe(args), args)


@dataclass(frozen=True)
class TermsPlan(ComparedPlan):
    """The plan for a sequence: the further inputs are its next terms, held by `input_source`."""

    known: Plan = field(kw_only=True)
    name: str = field(kw_only=True)

    @property
    def given(self) -> Plan:
        return dataclasses.replace(self.known, stored=self.stored)

    @property
    def reference(self) -> str:
        return self.name

    @property
    def remark(self) -> str:
        more = len(self.spec.terms) > len(self.known.spec.terms)
        if more:
            return ""
        ruled = self.known.spec.rulings.invalid
        return (
            "later terms are ruled out" if ruled else f"{self.name} gives no further term in time"
        )

    def as_sequence(self, form: str) -> "TermsPlan":
        source, known = self.input_source.as_sequence(form), self.known.as_sequence(form)
        return TermsPlan(source, self.stored, known=known, name=self.name)

    def is_given(self, args: Args) -> bool:
        if self.spec.problem.sequence == "endless":
            return False
        return not args or args <= (self.known.spec.domain or [()])[-1]

    def quick(self, source: bytes, io: str) -> Iterator[Args]:
        return Plan(self.input_source, self.stored).quick(source, io)

    def further(self, source: bytes) -> Iterator[Ladder]:
        return iter(() if self.remark else self.ladders(self.spec.domain or ()))

    def ladders(self, inputs: Iterable[Args]) -> list[Ladder]:
        return [Ladder(sorted(args for args in inputs if not self.is_given(args)), False)]

    def disputed(self, case: Case, term: int | None) -> Case:
        if self.spec.problem.sequence == "first":
            term = case.args[0] - 1
        return case if term is None else self.spec.terms[term]
