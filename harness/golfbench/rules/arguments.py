"""The ways in which an entry may take a case's arguments, under rules that let it choose.

Each table is in the order in which the judge tries it. "" is the way of a problem with no rules.
"""

import json
from collections.abc import Callable, Iterable, Iterator
from typing import Any, Generic, NamedTuple, TypeVar

from golfbench.base.values import Args

_Function = TypeVar("_Function")


class Way(NamedTuple, Generic[_Function]):
    words: str  # for the verdict
    apply: _Function


def _each(applies: Callable[[Any], object], change: Callable[[Any], Any]) -> Callable[[Any], Any]:
    """A function that applies `change` to the outermost parts of a value for which `applies`."""

    def convert(value: Any) -> Any:
        if applies(value):
            return change(value)
        return type(value)(map(convert, value)) if isinstance(value, list | tuple) else value

    return convert


def is_text(value: Any) -> bool:
    return isinstance(value, str)


def _is_list(value: Any) -> bool:
    return isinstance(value, list | tuple)


def _is_digits(value: Any) -> bool:
    if type(value) is int:
        return value >= 0
    return isinstance(value, str) and value.isascii() and (value.isdigit() or not value)


def _list_of(test: Callable[[Any], object]) -> Callable[[Any], bool]:
    return lambda value: _is_list(value) and all(map(test, value))


def _is_symbol(value: Any) -> bool:
    return type(value) in (str, int) and len(str(value)) == 1


def _only_top(test: Callable[[Any], object], change: Callable[[Any], Any]) -> Callable[[Any], Any]:
    return lambda value: change(value) if test(value) else value


def _all_as(kind: type) -> Callable[[Any], Any]:
    def convert(value: Any) -> Any:
        return kind(map(convert, value)) if _is_list(value) else value

    return convert


def _rows_as_text(rows: Any) -> list[str]:
    return ["".join(map(str, row)) for row in rows]


def is_point(value: Any) -> bool:
    return _is_list(value) and len(value) == 2 and {int, float}.issuperset(map(type, value))


def _bytes(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


def _is_words(value: Any) -> bool:
    return is_text(value) and " ".join(value.split()) == value


def _is_distinct(value: Any) -> bool:
    hashable = _is_list(value) and not any(isinstance(i, dict | set) for i in _flat(value))
    return hashable and len(_as_set(value)) == len(value)


def _as_set(items: Any) -> set[Any]:
    return set(map(_all_as(tuple), items))


_is_grid = _list_of(_list_of(_is_symbol))
IF_ALLOWED = " (if the question allows)"  # many do, but it is not one of the site's defaults

# Each converts one argument, and leaves other types alone. None may lose information that the
# problem could be about, as a set would lose repeats.
TYPES: dict[str, Way[Callable[[Any], Any]]] = {
    "": Way("", lambda value: value),
    "characters": Way("text as a list of characters", _each(is_text, list)),
    "lines": Way("text as a list of lines", _only_top(is_text, lambda text: text.split("\n"))),
    "grid": Way(
        "text as a grid of characters",
        _only_top(is_text, lambda text: list(map(list, text.split("\n")))),
    ),
    "bytes": Way("text as bytes", _each(is_text, _bytes)),
    "codes": Way("text as character codes", _each(is_text, lambda text: list(map(ord, text)))),
    "words": Way("text as a list of words" + IF_ALLOWED, _only_top(_is_words, str.split)),
    "numerals": Way("numbers as text", _each(lambda value: type(value) in (int, float), str)),
    "digits": Way(
        "digits as a list" + IF_ALLOWED, _each(_is_digits, lambda n: list(map(int, str(n))))
    ),
    "numbers": Way("digits as a number", _each(lambda s: is_text(s) and s and _is_digits(s), int)),
    "binary": Way(
        "bits as a number" + IF_ALLOWED,
        _each(lambda text: is_text(text) and text and not text.strip("01"), lambda s: int(s, 2)),
    ),
    "joined": Way("lines as one text", _only_top(_list_of(is_text), "\n".join)),
    "spaced": Way(
        "a list as text, with spaces",
        _only_top(_list_of(lambda item: not _is_list(item)), lambda v: " ".join(map(str, v))),
    ),
    "unspaced": Way(
        "a list of characters or digits as text",
        _only_top(_list_of(_is_symbol), lambda items: "".join(map(str, items))),
    ),
    "rows": Way("a grid as a list of lines", _only_top(_is_grid, _rows_as_text)),
    "picture": Way("a grid as text", _only_top(_is_grid, lambda g: "\n".join(_rows_as_text(g)))),
    "tuples": Way("lists as tuples", _all_as(tuple)),
    "lists": Way("tuples as lists", _all_as(list)),
    "pairs": Way(
        "inner lists as tuples", _only_top(_is_list, lambda rows: list(map(_all_as(tuple), rows)))
    ),
    "sets": Way("lists as sets" + IF_ALLOWED, _only_top(_is_distinct, _as_set)),
    "complex": Way(
        "points as complex numbers" + IF_ALLOWED, _each(is_point, lambda pair: complex(*pair))
    ),
    "arrays": Way("lists as numpy arrays", lambda value: value),  # only the worker has numpy
    "bigints": Way("integers as big integers", lambda value: value),  # or has a second kind
}
OF_PYTHON = ("tuples", "lists", "pairs", "arrays")  # types that mean nothing to another language


def is_uniform(name: str, column: Iterable[Any]) -> bool:
    """Does a change of types treat one argument alike in all cases?

    If not, the entry could tell from the type alone whether a text is a number, say.
    """
    became: dict[tuple[int, type], type] = {}

    def alike(before: Any, after: Any, depth: int) -> bool:
        if became.setdefault((depth, type(before)), type(after)) is not type(after):
            return False
        if not (isinstance(before, list | tuple) and isinstance(after, list | tuple)):
            return True
        return all(alike(a, b, depth + 1) for a, b in zip(before, after, strict=False))

    return all(alike(arg, TYPES[name].apply(arg), 0) for arg in column)


def _spread(args: Iterable[Any]) -> Args:
    return tuple(item for arg in args for item in (arg if _is_list(arg) else [arg]))


# The arguments of a function.
CALLS: dict[str, Way[Callable[[Args], Args]]] = {
    "": Way("", lambda args: args),
    "spread": Way("each list as separate arguments", _spread),
    "spread last": Way(
        "the last list as separate arguments", lambda args: args[:-1] + _spread(args[-1:])
    ),
    "packed": Way("all arguments as one list", lambda args: (list(args),)),
    # The first argument is then not passed, but put on standard input.
    "stdin": Way("reading standard input", lambda args: (_lines(map(_word, args)),)),
    "stdin literals": Way(
        "reading literals on standard input", lambda args: (_lines(map(_literal, args)),)
    ),
    "stdin words": Way("reading one line of words", lambda args: (_lines([_words(args)]),)),
    "stdin first": Way(
        "reading its first input on standard input",
        lambda args: (_lines(map(_word, args[:1])), *args[1:]),
    ),
}


def _lines(lines: Iterable[bytes]) -> bytes:
    return b"".join(line + b"\n" for line in lines)


def _flat(items: Iterable[Any]) -> Iterator[Any]:
    for item in items:
        yield from _flat(item) if _is_list(item) else [item]


def _word(value: Any) -> bytes:
    return value if isinstance(value, bytes) else _bytes(str(value))


def _words(items: Iterable[Any], between: bytes = b" ") -> bytes:
    return between.join(map(_word, _flat(items)))


def _rows(arg: Any) -> list[bytes]:
    """A list as words on a line, and a list of lists as such a line for each."""
    nested = _is_list(arg) and arg and all(map(_is_list, arg))
    return list(map(_words, arg)) if nested else [_words([arg])]


def _literal(value: Any) -> bytes:
    return _bytes(repr(value))


def _json(value: Any) -> bytes:
    try:
        return _bytes(json.dumps(value, ensure_ascii=False))
    except TypeError:
        return _literal(value)


# The lines of a program's standard input, or the words of its command line.
TEXTS: dict[str, Way[Callable[[Args], list[bytes]]]] = {
    "": Way("", lambda args: list(map(_word, args))),
    "literals": Way("each argument as a literal", lambda args: list(map(_literal, args))),
    "tuple": Way("the arguments as one literal", lambda args: [b",".join(map(_literal, args))]),
    "words": Way("each list as words", lambda args: [row for arg in args for row in _rows(arg)]),
    "one line": Way("all as words on one line", lambda args: [_words(args)]),
    "items": Way("each item of a list by itself", lambda args: list(map(_word, _spread(args)))),
    "literal items": Way(
        "each item of a list as a literal", lambda args: list(map(_literal, _spread(args)))
    ),
    "commas": Way("all on one line, with commas", lambda args: [_words(args, b",")]),
    "file": Way("an empty text as no line", lambda args: [*map(_word, args)] * (args != ("",))),
    "json": Way("each argument as JSON", lambda args: list(map(_json, args))),
}
FLATTENING = ("words", "one line", "commas")


def is_regular(arg: Any) -> bool:
    """Is it a value, a list of values or a list of such lists? Deeper nesting is lost in words."""
    rows = arg if _is_list(arg) and all(map(_is_list, arg)) else [arg]
    return not any(_is_list(item) for row in rows if _is_list(row) for item in row)
