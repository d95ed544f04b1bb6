"""Which uses of a letter are one variable, and which variables cannot share a letter."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from golfbench.syntax import tree as trees
from golfbench.syntax.tree import Tree, TreePath
from golfbench.tools.pack.annealing import edited

Scopes = tuple[TreePath, ...]  # from the module inwards
_NUMBERED = re.compile(r"_use(\d+)_")
_OWN_RULES = re.compile(rb"\b(?:class|global|nonlocal|locals|vars)\b")


class Variable(NamedTuple):
    offsets: tuple[int, ...]
    is_global: bool  # or it may be
    rivals: frozenset[int]  # by their index


def variables(
    text: bytes, offsets: Sequence[int], parse: Callable[[bytes], Tree | None], python2: bool
) -> list[Variable]:
    """`offsets` are those of one-letter names.

    A letter that is also used where no scope shows, as in a string or as a keyword argument, stays
    one variable, and the rival of all others.
    """
    tree = parse(edited(text, ((at, at + 1, b"_use%d_" % at) for at in offsets)))
    uses: dict[int, Scopes] = {}
    bound: dict[TreePath, set[int]] = defaultdict(set)
    if tree and not _OWN_RULES.search(text):
        for place, name, scopes in _names(tree, (), ((),), python2):
            if match := _NUMBERED.fullmatch(name):
                uses[at := int(match[1])] = scopes
                if trees.is_target(tree, place):
                    leaks = trees.at(tree, place[:-1])[0] == "walrus"
                    homes = (s for s in scopes if not leaks or trees.at(tree, s)[0] != "comp")
                    bound[[*homes][-1]].add(text[at])
    unscoped = {text[at] for at in offsets if at not in uses}
    found: dict[tuple[TreePath, int], list[int]] = defaultdict(list)
    crossed: dict[tuple[TreePath, int], set[TreePath]] = defaultdict(set)
    for at in offsets:
        scopes = ((),) if text[at] in unscoped else uses[at]
        depth = max((n for n, scope in enumerate(scopes) if text[at] in bound[scope]), default=0)
        found[scopes[depth], text[at]].append(at)
        crossed[scopes[depth], text[at]].update(scopes[depth:])

    def clash(one: tuple[TreePath, int], other: tuple[TreePath, int]) -> bool:
        hidden = one[0] in crossed[other] or other[0] in crossed[one]
        return one != other and (hidden or one[1] in unscoped or other[1] in unscoped)

    return [
        Variable(
            tuple(places), not key[0], frozenset(n for n, k in enumerate(found) if clash(key, k))
        )
        for key, places in found.items()
    ]


def _names(
    node: Tree, place: TreePath, scopes: Scopes, python2: bool
) -> Iterator[tuple[TreePath, str, Scopes]]:
    """Each name, with the scopes that it is looked up in."""
    kind = node[0]
    if kind == "name":
        yield place, node[1], scopes
    opens = kind in ("def", "lambda") or (kind == "comp" and not (python2 and node[1] == "[]"))
    for index, part in enumerate(node):
        if type(part) is tuple:
            inner = (*scopes, place) if opens and (kind, index) != ("def", 1) else scopes
            first_items = (kind, index, place[-1:]) == ("for", 2, (3,)) and scopes[-1] == place[:-1]
            if first_items or (kind, index) == ("param", 3):  # evaluated outside
                inner = scopes[:-1]
            yield from _names(part, (*place, index), inner, python2)
