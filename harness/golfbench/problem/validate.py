"""Catch a problem's mistakes when it loads, rather than as an entry's failure."""

import os
import sys
from collections.abc import Iterator

from golfbench.base.settings import PYTHON_VERSION
from golfbench.problem.generator import Generator
from golfbench.problem.model import Problem, Published
from golfbench.rules import NAMES, rules_for
from golfbench.rules.compare import MODES, mode_named
from golfbench.run import packagenames

CHOICES = {
    "compare": tuple(MODES),
    "rules": NAMES,
    "sequence": ("nth", "first", "endless", "any"),
    "random": ("uniform", "weighted", "nonzero"),
    "score": ("bytes", "chars"),
    "io": ("function", "stdin", "argv"),
}
_OPTIONAL = ("rules", "random", "quick", "terms")
# CPython 2.7 needs about 8 MiB to start, and the system takes a limit in bytes as 63 bits.
_RANGES = {"memory": (7, 1 << 42, "MiB"), "output": (1, 1 << 60, "bytes")}


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and 0 <= value <= sys.float_info.max


def mistakes(problem: Problem) -> Iterator[str]:
    for name, allowed in CHOICES.items():
        value = getattr(problem, name)
        if name == "compare" and isinstance(value, str) and value.startswith("tokens "):
            try:
                mode_named(value)
            except ValueError as error:
                yield f"compare is {value!r}; {error}"
            continue
        several = name == "io" and isinstance(value, list | tuple) and value
        for each in value if several else [value]:
            unlisted = (name == "compare" and callable(each)) or (
                each is None and name in _OPTIONAL
            )
            if each not in allowed and not unlisted:
                yield f"{name} is {each!r}; it must be one of {', '.join(allowed)}"
    for name in ("quick", "terms", "memory", "output", "max_size"):
        value = getattr(problem, name)
        if not (isinstance(value, int) and value > 0) and not (value is None and name in _OPTIONAL):
            yield f"{name} is {value!r}; it must be a positive whole number"
    for name, (least, most, unit) in _RANGES.items():
        value = getattr(problem, name)
        if isinstance(value, int) and value < least:
            yield f"{name} is {value}; Python cannot start in less than {least} {unit}"
        elif isinstance(value, int) and value > most:
            yield f"{name} is {value}; no limit can be above {most:,} {unit}"
    if not _is_number(problem.seconds) or not problem.seconds:
        yield f"seconds is {problem.seconds!r}; it must be a positive number"
    if not _is_number(problem.tolerance):
        yield f"tolerance is {problem.tolerance!r}; it must be a number, zero or more"
    for name in ("oracle", "sized"):
        if getattr(problem, name) is not None and not callable(getattr(problem, name)):
            yield f"{name} must be a function"
    if not isinstance(problem.timed, list | tuple | None):
        yield "timed must be a list of argument tuples"
    for name in ("free_order", "allow_crash", "quine", "swap_truth", "two_values", "complete"):
        if getattr(problem, name) not in (True, False, getattr(Problem, name)):
            yield f"{name} must be True or False"
    if not isinstance(problem.allowed, str | None) or problem.allowed == "":
        yield "allowed must be a string of the characters that a source may hold"
    banned = problem.banned
    if not isinstance(banned, str | list | tuple) or not all(b and type(b) is str for b in banned):
        yield "banned must be a string of characters, or a list of texts that are not empty"
    for name in ("title", "statement"):
        if not isinstance(getattr(problem, name), str):
            yield f"{name} must be a string"
    if problem.cases is not None and not isinstance(problem.cases, str | os.PathLike):
        yield "cases must be the path of a file or folder; give pairs as examples"
    if not isinstance(problem.reference, str | os.PathLike | None):
        yield "reference must be the path of a program"
    names = problem.languages
    if not isinstance(names, list | tuple) or not all(each and type(each) is str for each in names):
        yield 'languages must be a list of names, such as ["python", "c"]'
    yield from packagenames.mistakes(problem.packages)
    point = problem.entry_point
    if point is not None and not (isinstance(point, str) and point.isidentifier()):
        yield f"entry_point is {point!r}, which is not a Python name"
    version = problem.python
    if version is not None and not (isinstance(version, str) and PYTHON_VERSION.fullmatch(version)):
        yield f'python is {version!r}; it must be a string such as "2", "3" or "3.12"'
    if not isinstance(problem.published, list | tuple) or not all(
        isinstance(record, Published)
        and isinstance(record.bytes, int)
        and isinstance(record.language, str)
        for record in problem.published
    ):
        yield "published must be a list of golfbench.Published"
    if problem.inputs is not None and not hasattr(problem.inputs, "do_draw"):
        yield "inputs must be a Hypothesis strategy of argument tuples"
    if not isinstance(problem.generator, Generator | None):
        yield "generator must be as `golf new --holes` wrote it"
    if problem.oracle is None and problem.sized is not None:
        yield "sized needs an oracle to give the answers"
    for name in ("inputs", "domain") if not (problem.oracle or problem.reference) else ():
        if getattr(problem, name) is not None:
            yield f"{name} needs an oracle or a reference to give the answers"


def conflicts(problem: Problem) -> Iterator[str]:
    """Keywords that rule each other out, once a case file has implied its own."""
    ways = (problem.io,) if isinstance(problem.io, str) else problem.io
    rules = rules_for(problem.rules, problem.compare)
    needs_function = problem.entry_point or rules.functions_only
    if needs_function and "function" not in ways:
        yield "an entry point and the grid rule need a function: add `function` to io"
    if problem.tolerance not in (0, Problem.tolerance) and problem.compare != "float":
        yield 'tolerance has no effect without compare="float"'
    if problem.sequence == "any" and not rules.conventions:
        yield 'sequence="any" lets an entry choose, which needs rules="stackexchange"'
    if problem.swap_truth and not rules.conventions:
        yield 'swap_truth lets an entry choose, which needs rules="stackexchange"'
    if problem.two_values and not rules.conventions:
        yield 'two_values limits what an entry may choose, which needs rules="stackexchange"'
    others = problem.oracle, problem.reference, problem.inputs, problem.domain
    if problem.generator and any(each is not None for each in others):
        yield "a generator gives the inputs and their answers; remove it to give your own"
    if problem.generator and (tuple(ways) != ("argv",) or problem.random or problem.complete):
        yield "a generator makes ever new runs of a program on argv; remove it to change that"
    if problem.reference and problem.oracle:
        yield "a reference stands in for an oracle, so give only one of them"
    if problem.reference and (problem.quine or problem.random):
        yield "a quine has no reference, and a random problem needs an oracle instead"
    if problem.complete and (problem.inputs is not None or problem.domain is not None):
        yield "complete says that the cases are every input, so there is no `inputs` or `domain`"
    if problem.quine and (problem.oracle or problem.cases or problem.examples or problem.random):
        yield "a quine's answer is its source, so it has no oracle, cases, examples or random"
    if problem.random and (problem.sequence != "nth" or problem.terms):
        yield "a sequence cannot be random"
    if problem.random and problem.compare not in ("exact", "text", "unordered"):
        yield 'random outcomes are counted, so compare must be "exact", "text" or "unordered"'
