"""Apply the rules of `rewrites.py` wherever they match."""

import functools
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from golfbench.syntax.tree import Tree, pattern, rewrite
from golfbench.tools.shorten.passes.context import ParsedSource
from golfbench.tools.shorten.passes.rewrites import RULES

Bindings = dict[str, Any]
_FOLDS = {"+": int.__add__, "-": int.__sub__, "*": int.__mul__}


def parse_rule(line: str) -> tuple[str, list[Tree]]:
    """The version, and a block for the pattern and for each replacement."""
    version, rule = line.split(" ", 1)
    sides = re.split(" => | ; ", rule)
    return version, [pattern(re.sub(" ⏎ | ?⏎", "\n", side.strip())) for side in sides]


@functools.cache
def _rules(python: tuple[int, int]) -> dict[str, list[list[Tree]]]:
    """By the kind of the expression, or of the first statement, that a pattern matches."""
    found = defaultdict(list)
    for version, sides in map(parse_rule, filter(None, RULES.splitlines())):
        major, _, minor = version.partition(".")
        if major not in ("*", str(python[0])) or int(minor or 0) > python[1]:
            continue
        if all(len(side) == 2 and side[1][0] == "expr" for side in sides):
            found[sides[0][1][1][0]].append([side[1][1] for side in sides])
        else:
            found[sides[0][1][0]].append(sides)
    return found


def _variable(wanted: Tree) -> str | None:
    match wanted:
        case ("name", str(name)) if len(name) == 1 and name.isupper():
            return name
        case ("block", ("expr", ("name", "BODY" | "REST" as name))):
            return str(name)
    return None


def _match(wanted: Any, node: Any, bindings: Bindings) -> bool:
    if type(wanted) is not tuple or type(node) is not tuple:
        return bool(wanted == node)
    if name := _variable(wanted):
        return bool(bindings.setdefault(name, node) == node) and node[0] not in ("star", "slice")
    return len(wanted) == len(node) and all(
        _match(part, other, bindings) for part, other in zip(wanted, node, strict=True)
    )


def _fill(shape: Tree, bindings: Bindings) -> Tree:
    if name := _variable(shape):
        bound: Tree = bindings[name]
        return bound
    return fold(tuple(_fill(part, bindings) if type(part) is tuple else part for part in shape))


def fold(node: Tree) -> Tree:
    """Do the arithmetic between two integers."""
    match node:
        case ("bin", symbol, ("num", a), ("num", b)) if symbol in _FOLDS and (a + b).isdigit():
            value = _FOLDS[symbol](int(a), int(b))
            return ("num", str(value)) if value >= 0 else ("un", "-", ("num", str(-value)))
    return node


def use_idioms(program: ParsedSource) -> Iterator[Tree]:
    rules = _rules(program.version)
    for place, node in program.values:
        for before, *afters in rules.get(node[0], ()):
            if _match(before, node, bindings := Bindings()):
                yield from (program.put(place, _fill(after, bindings)) for after in afters)
    yield rewrite(program.tree, fold)


def use_statement_idioms(program: ParsedSource) -> Iterator[Tree]:
    rules = _rules(program.version)
    for place, block in program.blocks:
        for start in range(1, len(block)):
            for before, *afters in rules.get(block[start][0], ()):
                stop = start + len(before) - 1
                if _match(before, ("block", *block[start:stop]), bindings := Bindings()):
                    for after in afters:
                        new = _fill(after, bindings)[1:]
                        yield program.put(place, (*block[:start], *new, *block[stop:]))
