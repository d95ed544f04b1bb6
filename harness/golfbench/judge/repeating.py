"""Run some of the inputs that passed again: backwards, in fresh processes, under other seeds."""

from golfbench.inputs.listing import scattered
from golfbench.judge.answers import FailedCase, terms_wanted
from golfbench.judge.attempts import Attempt, tried_on
from golfbench.judge.explain import explain_repeat, other_seeds
from golfbench.run.channel import starting_together

_MOST_INPUTS = 24
_SAMPLE_SECONDS = 0.01  # the time for the sample, plus a twentieth of what all the inputs took
_SPARE_SECONDS = 0.2  # for the repeats that are run only if they are cheap


def repeated(attempt: Attempt) -> FailedCase | None:
    """The failure of an input that had passed, if there is one."""
    setup, passed = attempt.setup, attempt.passed
    seeds = other_seeds(setup, passed[0][0])
    needed = len(seeds)
    places = _sample([seconds for _, seconds in passed], len(seeds))
    if setup.spec.generator:  # one run may take seconds, and several have had several seeds
        places = [min(places, key=lambda place: passed[place][1])]
        needed = int(len(seeds) > 2 and len(passed) == 1)
    cost = max(sum(passed[place][1] for place in places), 0.001)
    setups = [setup.seeded(seed) for seed in seeds[: max(needed, int(_SPARE_SECONDS / cost))]]
    sample = [passed[place][0] for place in places]
    if setup.form.io == "function" and setup.spec.problem.sequence != "endless":
        sample.append(sample[-1])  # the same call twice in a row
    workers = [each.script for each in setups if each.form.io == "function"]
    with starting_together(workers, unbuffered=bool(terms_wanted(setup.spec))):
        repeats = (tried_on(each, sample) for each in setups)
        again = next((each for each in repeats if each.failure), None)
    if again and again.failure:
        return explain_repeat(again.setup, again.failure, [args for args, _ in again.passed])
    return None


def _sample(seconds: list[float], times: int) -> list[int]:
    """The places of the inputs to repeat so many times, last first, given what each took."""
    allowance = (_SAMPLE_SECONDS + sum(seconds) / 20) / times
    places: list[int] = []
    for place in scattered(len(seconds))[: 10 * _MOST_INPUTS]:
        if seconds[place] <= allowance and len(places) < _MOST_INPUTS:
            allowance -= seconds[place]
            places.append(place)
    return sorted(places or [seconds.index(min(seconds))], reverse=True)
