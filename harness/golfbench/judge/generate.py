"""Inputs drawn from a problem's Hypothesis strategy, the same ones on every run."""

import contextlib
import functools
import random
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from golfbench import settings
from golfbench.problem.spec import Spec, blame
from golfbench.run.process import on_tick
from golfbench.values import Args

_BASES = 12  # drawn inputs into which each number is planted


class _Enough(BaseException):
    """Leaves Hypothesis at once."""


class _Fails(Exception):
    pass


@contextlib.contextmanager
def _hypothesis(spec: Spec) -> Iterator[None]:
    """Keep Hypothesis out of the user's folder, and blind to the numbers in local source files,
    which would make its choices depend on what happens to be imported."""
    from hypothesis import configuration
    from hypothesis.internal.conjecture import providers
    from hypothesis.internal.constants_ast import Constants

    configuration.set_hypothesis_home_dir(settings.user_cache() / "hypothesis")
    harvest = providers._get_local_constants
    providers._get_local_constants = Constants
    providers.CONSTANTS_CACHE.cache.clear()
    try:
        with blame(spec.path, "`inputs` raised "):
            yield
    finally:
        providers._get_local_constants = harvest


def _explore(spec: Spec, count: int, visit: Callable[[Args], None]) -> None:
    import hypothesis.strategies

    def inputs(draw: Any) -> Args:
        return spec.draw(draw)

    @hypothesis.seed(0)
    @hypothesis.settings(
        hypothesis.settings.get_profile("default"),
        max_examples=count,
        database=None,
        deadline=None,
        derandomize=False,
        phases=[hypothesis.Phase.generate, hypothesis.Phase.shrink],
        suppress_health_check=list(hypothesis.HealthCheck),
        report_multiple_bugs=False,
        print_blob=False,
        verbosity=hypothesis.Verbosity.quiet,
    )
    @hypothesis.given(hypothesis.strategies.composite(inputs)())
    def explore(args: Args) -> None:
        visit(args)

    with _hypothesis(spec), contextlib.suppress(_Enough, _Fails):
        explore()


@functools.lru_cache(maxsize=8)
def drawn(spec: Spec, count: int) -> list[Args]:
    """Up to `count` inputs. A list, so that they can go to the worker in one batch."""
    found: list[Args] = []

    def visit(args: Args) -> None:
        on_tick.get()()  # a deep check's draws can take longer than a budget
        found.append(args)

    if spec.inputs is not None and count > 0:
        _explore(spec, count, visit)
    return found


def shrink(spec: Spec, count: int, fails: Callable[[Args], bool], stop: Callable[[], bool]) -> None:
    """Draw the same inputs as `drawn`, and shrink the first that `fails`, until `stop`."""

    def visit(args: Args) -> None:
        if stop():
            raise _Enough
        if fails(args):
            raise _Fails

    _explore(spec, count, visit)


def planted(spec: Spec, numbers: Sequence[int]) -> Iterator[Args]:
    """Inputs that hold each number, where the strategy allows it.

    A strategy cannot be asked whether it holds a value. But it is a function of a sequence of
    choices, so we change an integer choice, within its bounds, and let the strategy rebuild.
    """
    bases = _bases(spec)
    found = []
    with _hypothesis(spec):
        for turn, number in enumerate(numbers):
            nodes = bases[turn % len(bases)] if bases else ()
            places = [place for place, node in enumerate(nodes) if _allows(node, number)]
            for place in places[:4]:
                choices = [node.value for node in nodes]
                choices[place] = number
                if built := _build(spec, choices):
                    found.append(built[0])
    yield from found


def _allows(node: Any, number: int) -> bool:
    if node.type != "integer" or node.was_forced:
        return False
    low, high = node.constraints["min_value"], node.constraints["max_value"]
    return (low is None or low <= number) and (high is None or number <= high)


@functools.lru_cache(maxsize=8)
def _bases(spec: Spec) -> list[Sequence[Any]]:
    with _hypothesis(spec):
        built = [_build(spec, None, seed) for seed in range(_BASES)]
    return [each[1] for each in built if each and any(n.type == "integer" for n in each[1])]


def _build(spec: Spec, choices: Any, seed: int = 0) -> tuple[Args, Sequence[Any]] | None:
    from hypothesis.control import BuildContext
    from hypothesis.errors import StopTest, UnsatisfiedAssumption
    from hypothesis.internal.conjecture.data import ConjectureData

    assert spec.inputs is not None
    if choices is None:
        data = ConjectureData(random=random.Random(seed))
    else:
        data = ConjectureData.for_choices(choices)
    try:
        with BuildContext(data, wrapped_test=_build):
            return spec.draw(data.draw), data.nodes
    except (StopTest, UnsatisfiedAssumption):
        return None
