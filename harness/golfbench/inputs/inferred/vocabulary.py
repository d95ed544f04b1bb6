"""Inputs for a reference that looks words up, such as the names of months.

No fact about text leads from "Monday" to "Tuesday". But if the reference names a case's word, and
refuses a made-up one in its place, then the other words that it names and accepts are inputs too.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from golfbench.base.values import Args
from golfbench.inputs.inferred.answering import InferredSpec
from golfbench.problem.case import key

_WORD = re.compile(r"[^\W\d_]{2,}")
_STYLES = str.lower, str.capitalize, str.upper
_MOST_ASKED, _MOST_PLACES = 1500, 4  # in all, and in one input

Put = Callable[[str], Any]  # a value, with another word in one place


class Vocabulary(NamedTuple):
    inputs: list[Args]
    whole: bool  # each argument is one word, and every choice of words was tried


def _places(value: Any) -> Iterator[tuple[str, Put]]:
    if isinstance(value, str):
        for match in _WORD.finditer(value):
            yield match[0], _between(value[: match.start()], value[match.end() :])
    elif isinstance(value, list | tuple):
        for at, item in enumerate(value):
            for word, put in _places(item):
                yield word, _within(value, at, put)


def _between(before: str, after: str) -> Put:
    return lambda word: before + word + after


def _within(items: list[Any] | tuple[Any, ...], at: int, put: Put) -> Put:
    return lambda word: type(items)([*items[:at], put(word), *items[at + 1 :]])


def explore(
    spec: InferredSpec, literals: Sequence[str], known: Sequence[Args], bold: bool
) -> Vocabulary:
    """`known` are inputs that the reference has answered, the cases first.

    With `bold`, words are changed even where the reference accepts any word.
    """
    named = {word.lower(): word for word in literals if _WORD.fullmatch(word)}
    inputs, seen, whole = [*known], set(map(key, known)), bool(known)
    asked = 0

    def is_input(args: Args) -> bool:
        return not spec.inference.is_invalid(args) and spec.answerable(args)

    for args in inputs:
        places = [(word, put) for word, put in _places(args) if word.lower() in named]
        closed = [(w, put) for w, put in places[:_MOST_PLACES] if not is_input(put(f"q{w}q"))]
        whole &= [word for word, _ in closed] == [*args]
        for word, put in places[:_MOST_PLACES] if bold else closed:
            style = next((each for each in _STYLES if each(word) == word), str)
            style = str if named[word.lower()] == word else style
            for other in map(style, named.values()):
                if key(new := put(other)) in seen:
                    continue
                if (asked := asked + 1) > _MOST_ASKED:
                    return Vocabulary(inputs[len(known) :], False)
                seen.add(key(new))
                inputs += [new] * is_input(new)
    return Vocabulary(inputs[len(known) :], whole)
