"""Recipes as plain trees: tuples, with numbers and strings as leaves. None asks for a draw."""

from collections.abc import Callable, Iterator
from typing import Any

Recipe = Any
RecipePath = tuple[int, ...]
LARGEST = ...  # asks for the largest value, such as "99" for up to two digits


def plain(recipe: Recipe) -> Recipe:
    """The recipe with plain tuples for subclasses of tuple, so that `marshal` can store it."""
    if isinstance(recipe, tuple):
        return tuple([plain(part) if isinstance(part, tuple) else part for part in recipe])
    return recipe


def parts(recipe: Recipe, path: RecipePath = ()) -> Iterator[tuple[RecipePath, Recipe]]:
    yield path, recipe
    if isinstance(recipe, tuple):
        for place, part in enumerate(recipe):
            yield from parts(part, (*path, place))


def flat(recipe: Recipe) -> list[Recipe]:
    """All its parts, the outer ones first."""
    found = [recipe]
    for part in found:
        if isinstance(part, tuple):
            found += part
    return found


def at(recipe: Recipe, path: RecipePath) -> Recipe:
    return at(recipe[path[0]], path[1:]) if path else recipe


def put(items: tuple[Recipe, ...], place: int, item: Recipe) -> tuple[Recipe, ...]:
    return (*items[:place], item, *items[place + 1 :])


def replaced(recipe: Recipe, path: RecipePath, part: Recipe) -> Recipe:
    return put(recipe, path[0], replaced(recipe[path[0]], path[1:], part)) if path else part


def each_leaf(recipe: Recipe, change: Callable[[Any], Any]) -> Recipe:
    if isinstance(recipe, tuple):
        return tuple([each_leaf(part, change) for part in recipe])
    return change(recipe)


def swapped(recipe: Recipe, old: Any, new: Any) -> Recipe:
    return each_leaf(recipe, lambda leaf: new if leaf == old else leaf)


def without(recipe: Recipe, depth: int, place: int) -> Recipe:
    """Drop one place from each tuple at this depth: a row at depth 0, a column at depth 1."""
    if not isinstance(recipe, tuple):
        return recipe
    if depth:
        return tuple(without(part, depth - 1, place) for part in recipe)
    return recipe[:place] + recipe[place + 1 :]
