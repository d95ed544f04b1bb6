"""A hole's generated runs, with the checks that every hole must pass."""

import dataclasses
import importlib

_OUTPUT_LIMIT = 128 << 10


def generator_of(hole, data=None):
    """`data` stands in for what `read` takes from a checkout."""
    module = importlib.import_module(f"golfbench.generators.{hole.replace('-', '_')}")
    assert (data is not None) == hasattr(module, "read")
    return dataclasses.replace(module.GENERATOR, data=data or {})


def submissions(hole, data=None, count=3):
    """Some submissions, each a list of runs, each a list of pairs of argument and answer.

    Where the arguments are one input, a run is a single pair: all of them, and the output.
    """
    generator = generator_of(hole, data)
    made = [generator.runs(f"test {number}") for number in range(count)]
    assert made[0] == generator.runs("test 0")
    assert count == 1 or made[0] != made[1]
    return [[_checked(generator, run) for run in runs] for runs in made]


def pairs(hole, data=None, count=3):
    """The pairs of all the runs of some submissions."""
    return [pair for runs in submissions(hole, data, count) for run in runs for pair in run]


def _checked(generator, run):
    assert len(run) in generator.counts
    assert all(type(each) is str and "\0" not in each for each in run)
    answer = generator.answer
    found = [(each, answer(each)) for each in run] if answer else [(run, generator.output(run))]
    output = generator.between.join(text for _, text in found)
    assert output.strip() and len(output.encode()) < _OUTPUT_LIMIT
    assert not generator.picture or generator.picture(run[0] if answer else "\n".join(run))
    return found
