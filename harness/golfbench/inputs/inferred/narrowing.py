"""Choose the facts that explain why an input is invalid, so that its whole kind stops coming.

An entry that relies on a precondition differs from the reference where that is broken. So the best
fact rules out the inputs on which the two differ, and few of those on which they agree.
"""

from collections.abc import Iterator, Sequence

from golfbench.base.values import Args
from golfbench.inputs.inferred.inference import Inference, statement
from golfbench.inputs.inferred.kinds import Misfit

# What ruling out every agreeing input costs, where ruling out every differing one gains 1. It
# falls with each ruling on one entry, so that a third settles what no simple fact explains.
_PRICES = (1.5, 0.6, 0.0)
_MOST_FACTS = 3


def explanation(
    inference: Inference,
    invalid: Args,
    differing: Sequence[Args],
    agreeing: Sequence[Args],
    earlier: int,
) -> list[str]:
    """Facts that every case obeys and `invalid` does not. `earlier` rulings did not settle it."""
    spare = inference.spare()

    def broken(args: Args, among: Sequence[int]) -> Iterator[int]:
        try:
            parts = list(inference.root.walk(args))
        except Misfit:
            return
        for index in among:
            kind, fact = spare[index]
            if not all(fact.holds(view) for each, view in parts if each is kind):
                yield index

    price = _PRICES[min(earlier, len(_PRICES) - 1)]
    candidates = list(broken(invalid, range(len(spare))))
    bad = [set(broken(args, candidates)) for args in differing]
    good = [set(broken(args, candidates)) for args in agreeing]
    weights = 1 / max(len(bad), 1), max(price, 0.01) / max(len(good), 1)

    def worth(index: int) -> float:
        gain, loss = (sum(index in each for each in side) for side in (bad, good))
        return gain * weights[0] - loss * weights[1]

    chosen: list[int] = []
    while candidates and len(chosen) < _MOST_FACTS:
        best = max(candidates, key=worth)
        if chosen and worth(best) <= 0:
            break
        chosen.append(best)
        bad, good = ([each for each in side if best not in each] for side in (bad, good))
        kind, fact = spare[best]
        candidates = [
            i for i in candidates if (spare[i][0], spare[i][1].topic) != (kind, fact.topic)
        ]
    return [statement(*spare[index]) for index in chosen]
