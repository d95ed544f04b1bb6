"""Describe a problem's reference and inferred inputs, for the user."""

import marshal
from collections.abc import Sequence
from dataclasses import dataclass, field

from golfbench.base.text import count
from golfbench.base.values import show_call
from golfbench.inputs.inferred.inference import Change, Inference, statement
from golfbench.inputs.inferred.kinds import Number, Sequential
from golfbench.inputs.inferred.plan import InferredPlan, TermsPlan
from golfbench.inputs.plan import Plan
from golfbench.store.workspace import Workspace
from golfbench.workflow import problems, references


@dataclass(frozen=True)
class Grounds:
    reference: str | None = None  # what answers the inferred inputs
    inputs: list[str] = field(default_factory=list)  # a description of each argument
    assumed: list[str] = field(default_factory=list)  # the same, fact by fact
    # Facts that the cases obey, but that are not assumed.
    spare: list[str] = field(default_factory=list)
    tried: str = ""  # how many there are, and how large


def of(workspace: Workspace, name: str) -> Grounds:
    """Describe a problem. It builds the inferred inputs if they are not in the cache."""
    spec = problems.opened(workspace, name)[0]
    if not spec.inferred:
        return Grounds()
    plan = references.plan(workspace, name)
    if spec.terms:
        inputs = [f"the terms after f({spec.terms[-1].args[0]})"]
        if not isinstance(plan, TermsPlan):
            return Grounds(inputs=inputs)
        more = count(len(plan.spec.terms) - len(spec.terms), "further term")
        return Grounds(plan.reference, inputs, tried=plan.remark or more)
    inference = Inference.of(spec, widening_of(plan))
    spare = list(dict.fromkeys(statement(*each) for each in inference.spare()))
    inputs = inference.describe() + [
        f"only where the entry of the ruling on {show_call('f', each.args, 40)} agrees"
        for each in spec.rulings.with_sources
    ]
    if not isinstance(plan, InferredPlan):
        return Grounds(None, inputs, inference.assumed(), spare)
    tried = plan.remark or _extent(plan, inference)
    return Grounds(plan.reference, inputs, inference.assumed(), spare, tried)


def widening_of(plan: Plan) -> Sequence[Change]:
    return plan.spec.widening() if isinstance(plan, InferredPlan) else ()


def _large(number: float) -> str:
    return f"{number:,}" if number < 10**21 else f"{len(str(int(number))):,} digits"


def _extent(plan: InferredPlan, inference: Inference) -> str:
    corpus = plan.inferred.corpus
    largest = (marshal.loads(each) for ladder in corpus.ladders for each in ladder[-40:])
    parts = [part for args in largest for part in inference.root.walk(args)]
    numbers = [abs(view) for kind, view in parts if isinstance(kind, Number)]
    lengths = [len(view) for kind, view in parts if isinstance(kind, Sequential)]
    sizes = [f"numbers up to {_large(max(numbers))}"] if numbers else []
    sizes += [f"lengths up to {max(lengths):,}"] if lengths else []
    return count(len(corpus.answers), "input") + f", with {' and '.join(sizes)}" * bool(sizes)
