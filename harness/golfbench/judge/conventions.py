"""List the conventions that a source could have, likeliest first."""

import dataclasses
import functools
import itertools
import marshal
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from golfbench.base.values import Args
from golfbench.judge.style import CallStyle
from golfbench.problem.case import Case
from golfbench.problem.spec import Spec
from golfbench.rules.arguments import (
    CALLS,
    FLATTENING,
    OF_PYTHON,
    TEXTS,
    TYPES,
    is_regular,
    is_uniform,
)
from golfbench.rules.compare import MODES
from golfbench.rules.shapes import SHAPES
from golfbench.run.process import Script
from golfbench.run.worker import WORKERS_TYPES, Arity

_LOOKALIKES = re.compile(rb"input(?!\()|\B(?:stdin|argv)|(?:stdin|argv)\B")
RUNS_TEXT = re.compile(rb"exec|eval")  # such a source may read its input in any way
_READS_TO_THE_END = re.compile(rb"stdin|open\(0|read\(0|exec")
# Without one of these, a function cannot change its argument.
_MAY_CHANGE = re.compile(
    rb"(?s)\.\s*[^\d\s]|\].*(?:=|in)|[-+*|&^]=|del|exec|eval|import|attr|[^\0-~]"
)
_MOST_ORDERS = 120
_MOST_FEEDINGS = 1500  # of one function, or of one kind of program
_FEWEST_TO_CHOOSE = 3  # with only two cases, any entry that tells them apart would pass


def reads(script: Script, io: str, surely: bool = False) -> bool:
    """Might the source read "stdin" or "argv"? The judge tries each way that it might.

    `surely` is for running it in only one way, so a variable called `input` does not count.
    """
    source = _LOOKALIKES.sub(b" ", script.source) if surely else script.source
    pattern = dict(script.interpreter.language.reads).get(io, "")
    return bool(re.search(pattern.encode(), source))


def orders(spec: Spec, arity: int) -> list[tuple[int, ...] | None]:
    every = itertools.permutations(range(arity if spec.problem.free_order else 0))
    return [None, *itertools.islice(every, 1, _MOST_ORDERS)]


def sequence_forms(spec: Spec) -> list[str]:
    """The values that a style's `sequence` may have."""
    form = spec.problem.sequence
    if form == "any":
        return ["nth", "first", "endless"]
    return ["" if form == "nth" and spec.first_index is None else form]


def curryings(size: int) -> list[tuple[int, ...]]:
    """The usual `cuts` of a function of so many arguments."""
    some = {tuple(range(1, size)), (1,), (size - 1,)} if size > 1 else set()
    return sorted(some, key=len)[::-1]


def function_feedings(
    spec: Spec, script: Script, functions: Mapping[str, Arity], inputs: Sequence[Args]
) -> Iterator[CallStyle]:
    """The ways to call these functions that differ on `inputs`, and that their arities allow."""
    size, native = len(inputs[0]), script.interpreter.language.native
    layouts = [each for each in CALLS if not each.startswith("stdin")]
    if reads(script, "stdin") and size:
        regular = all(is_regular(arg) for args in inputs for arg in args)
        layouts += [
            each for each in CALLS if each not in layouts and (regular or "words" not in each)
        ]
    calls: list[tuple[str, tuple[int, ...]]] = [(layout, ()) for layout in layouts]
    curried = [(layout, cuts) for layout in ("", "spread last") for cuts in curryings(size)]
    calls = calls + curried if native else calls[:1] + curried + calls[1:]
    numpy = b"numpy" in script.source or "numpy" in spec.problem.packages
    types_tried = _types(script, ["arrays"] * numpy if native else [])
    if script.interpreter.language.bigints:
        types_tried.insert(1, "bigints")
    changeable = (list, dict, set) if native else (list, dict, set, str)
    changes = not native or _MAY_CHANGE.search(script.source)
    for name, arity in functions.items():
        styles = (
            CallStyle("function", name, order, shift=shift, types=types, layout=layout, cuts=cuts)
            for shift, types, order in _changes(spec, inputs, types_tried)
            for layout, cuts in calls
        )
        fitting = filter(functools.partial(_fits, arity, inputs), styles)
        for style in _distinct(fitting, inputs):
            yield style
            for place, arg in enumerate(
                style.arrange(inputs[0]) if changes and not style.is_fed else ()
            ):
                if isinstance(arg, changeable) and style.layout != "spread":
                    yield dataclasses.replace(style, changed=place)


def _types(script: Script, more: Sequence[str] = ()) -> list[str]:
    skipped = WORKERS_TYPES + (() if script.interpreter.language.native else OF_PYTHON)
    return [*(name for name in TYPES if name not in skipped), *more]


def _fits(arity: Arity, inputs: Sequence[Args], style: CallStyle) -> bool:
    """Does the arity fit every case? An impossible call must not count as a decision by raising."""
    fewest, most = arity
    sizes = (len(style.split(style.arrange(args))[0]) for args in inputs)
    return all(fewest <= size and (most is None or size <= most) for size in sizes)


def program_feedings(
    spec: Spec, script: Script, io: str, inputs: Sequence[Args]
) -> Iterator[CallStyle]:
    native = script.interpreter.language.native
    newlines = [True, False] if not native or _READS_TO_THE_END.search(script.source) else [True]
    regular = all(is_regular(arg) for args in inputs for arg in args)
    evaluates = RUNS_TEXT.search(script.source) or script.interpreter.is_python2
    both = io == "argv" and reads(script, "stdin")
    splits = [(), *((cut,) for cut in range(1, len(inputs[0]) if both else 0))]
    styles = (
        CallStyle(
            io, None, order, newline=newline, shift=shift, types=types, layout=layout, cuts=cuts
        )
        for shift, types, order in _changes(spec, inputs, _types(script))
        for layout in TEXTS
        if layout != "json" or not native
        for newline in newlines
        for cuts in splits
        if evaluates or not (types or "literal" in layout)
        if regular or layout not in FLATTENING
    )
    return _distinct(styles, inputs)


def _changes(
    spec: Spec, inputs: Sequence[Args], types: Sequence[str]
) -> Iterator[tuple[int, str, tuple[int, ...] | None]]:
    """Each shift, change of types and order. A change that alters no input is left out."""
    args, columns = [arg for each in inputs for arg in each], list(zip(*inputs, strict=False))

    def is_change(name: str) -> bool:
        if not name or name in WORKERS_TYPES:
            return True
        alters = _key(list(map(TYPES[name].apply, args))) != _key(args)
        return alters and all(is_uniform(name, column) for column in columns)

    for name in filter(is_change, types):
        for order, shift in itertools.product(orders(spec, len(inputs[0])), spec.index_shifts):
            yield shift, name, order


def _key(value: object) -> bytes:
    return marshal.dumps(value, 2)  # type: ignore[arg-type]


def _distinct(styles: Iterable[CallStyle], inputs: Sequence[Args]) -> Iterator[CallStyle]:
    seen: set[object] = set()
    for style in styles:
        mark = style.calling, _key(list(map(style.given, inputs)))
        if mark not in seen:
            seen.add(mark)
            yield style
            if len(seen) >= _MOST_FEEDINGS:
                return


def readings(spec: Spec, cases: Sequence[Case], feeding: CallStyle) -> list[CallStyle]:
    """The ways to read an answer that the problem allows, and that `cases` could refute."""
    problem, truthy = spec.problem, spec.mode is MODES["truthy"]
    answers = [case.expected for case in cases]
    kinds = set(map(type, answers)) if spec.mode and not problem.random else set()
    decides = truthy or kinds == {bool}
    binary = decides or (kinds == {int} and set(answers) <= {0, 1})
    both = binary and len(set(map(bool, answers))) == 2
    either_way = both and len(cases) >= _FEWEST_TO_CHOOSE
    swaps = either_way and (truthy if problem.swap_truth is None else problem.swap_truth)

    shapes = [] if truthy else [""] if decides else list(SHAPES)
    decisions = ["truthy"] * bool(truthy or (decides and both) or swaps)
    decisions += ["swapped", "pair"] * bool(swaps)
    statuses = ["truthy", "swapped"] * either_way
    if kinds == {int} and not binary and len(set(answers)) > 1 and set(answers) <= set(range(256)):
        statuses = [""]

    if problem.two_values and binary:
        shapes = [""] * (not truthy and not decides)
        decisions = ["pair"]

    def on(channel: str) -> list[CallStyle]:
        reading = functools.partial(CallStyle, channel=channel, spelling=feeding.spelling)
        found = [reading(shape=shape) for shape in shapes]
        return found + [reading(decision=each) for each in decisions]

    if feeding.changed is not None:
        return on("argument")
    exits = [CallStyle(channel="status", decision=each) for each in statuses]
    return on("return") * (feeding.io == "function") + on("print") + exits + on("stderr")
