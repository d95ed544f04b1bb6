"""What the quick check's inputs leave out, and what a problem's author could add."""

from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING

from golfbench.base import values
from golfbench.base.text import clip, count
from golfbench.inputs.dice import Dice
from golfbench.inputs.literals import Literals
from golfbench.inputs.nesting import DEEPEST
from golfbench.inputs.plan import QUICK_RUNS, Plan
from golfbench.inputs.probes import Probes, quietly
from golfbench.problem.spec import key

if TYPE_CHECKING:
    from golfbench.inputs.strategies import Strategy

_FEW_ANSWERS = 12  # with more distinct answers than this, a rare one is not reported
_RARE = 10  # inputs
_MOST_STEPS = 20_000_000


def _nesting(strategy: "Strategy") -> Iterator[str]:
    with strategy.making() as make:  # `composite` and `flatmap` show their parts only when run
        dice = Dice(0, Literals())
        for _ in range(20):
            dice.start()
            make(None, dice)
    for depth in sorted(strategy.depths):
        if depth < DEEPEST:
            yield (
                f"`st.recursive` nests at most {count(depth, 'level')} here. Doubling `max_leaves` "
                f"adds one, and `st.deferred` is tried to {DEEPEST}."
            )
        else:
            yield f"Inputs nest at most {DEEPEST} levels. Add deeper ones to `examples`."


def advice(plan: Plan) -> Iterator[str]:
    spec = plan.spec
    if spec.inferred and not spec.oracle and spec.reference_source is None:
        yield f"Name a readable draft as the reference: `golf edit {spec.name} --reference FILE`."
    if strategy := plan.input_source.strategy:
        yield from _nesting(strategy)
    if spec.oracle is None or spec.generator or plan.whole("function"):
        return
    if spec.inputs is None:
        yield "Add `inputs`, a strategy for the same domain, and the judge can hunt in it."
    inputs = list(plan.quick(b"", "function"))
    if spec.problem.quick and spec.problem.quick < 10 * QUICK_RUNS:
        yield f"`quick` holds the check to {count(len(inputs), 'input')}. Raise it, or remove it."
    probes, features, steps = Probes(spec), set[int](), 0
    with spec.running(), quietly():
        for args in inputs:
            trace = probes.trace(key(args))
            features.update(trace.features)
            if (steps := steps + trace.steps) > _MOST_STEPS:
                break
        else:
            for line, text, outcome in probes.one_sided(features):
                yield (
                    f"No input makes `{clip(text, 60)}` (line {line}) {str(outcome).lower()}. "
                    "If one can, add it to `examples`: the judge makes more inputs from it."
                )
    answers = Counter(values.show(case.expected, 40) for case in spec.cases(inputs))
    for answer, times in sorted(answers.items()) if len(answers) <= _FEW_ANSWERS else ():
        if len(answers) == 1:
            yield f"Every input has the answer {answer}. Add `examples` that have another."
        elif times < min(_RARE, len(inputs) / 100):
            yield f"The answer {answer} has only {count(times, 'input')}. Add more to `examples`."
