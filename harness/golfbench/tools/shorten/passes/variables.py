"""Tricks that change what a variable holds, or where it gets its value, and mend its uses."""

import itertools
from collections.abc import Callable, Iterator

from golfbench.syntax import tree as trees
from golfbench.syntax.tree import Tree, TreePath
from golfbench.tools.shorten.arithmetic import integer, number, substituted, tidied
from golfbench.tools.shorten.passes import trick
from golfbench.tools.shorten.program import ParsedSource

_MOST_VARIABLES, _MOST_PLACES = 16, 12
_LONGEST_TABLE = 40


def _constants(node: Tree) -> list[int] | None:
    """The integers that a loop goes through, if they are written out."""
    values: list[int | None] = []
    match node:
        case ("list" | "tuple", *items) if len(items) <= _LONGEST_TABLE:
            values = [integer(item) for item in items]
        case ("str", "b", text) if len(text) <= _LONGEST_TABLE:
            values = [ord(each) for each in text]
        case ("call", ("name", "range"), *bounds) if 0 < len(bounds) < 4:
            given = [value for each in bounds if (value := integer(each)) is not None]
            if len(given) == len(bounds) and given[2:] != [0]:
                span = range(*given)
                values = [] if span[_LONGEST_TABLE:] else list(span)
    return [each for each in values if each is not None] if values and None not in values else None


def _tables(values: list[int], version: tuple[int, int]) -> Iterator[Tree]:
    yield "list", *map(number, values)
    if version[0] == 3 and all(0 <= each < 128 for each in values):
        yield "str", "b", "".join(map(chr, values))
    if sorted(values) == list(range(len(values))):
        yield "call", ("name", "range"), number(len(values))


def _shifts(program: ParsedSource, name: Tree) -> list[tuple[int, int]]:
    """Each (sign, offset) such that the variable might better hold sign*value+offset."""
    offsets = {1, -1}
    for _, node in program.values:
        if node[0] == "bin" and node[1] in "+-" and name in node[2:]:
            value = integer(node[2]) or integer(node[3]) or 1
            offsets |= {value, -value}
    return [(-1, 0), *itertools.product((1, -1), sorted(offsets))]


def _scaled(sign: int, offset: int) -> Callable[[Tree], Tree]:
    return lambda node: tidied(
        ("bin", "+", node if sign > 0 else ("un", "-", node), number(offset))
    )


@trick(
    "shift or negate a loop's values",
    "[a[t-x]for x in[-9,-1,2]] => [a[t+x]for x in[9,1,-2]]",
    "[x+2for x in[-2,5,6,7]] => [x for x in b'\\0\\x07\\x08\\t']",
    sweeping=True,
)
def shift_tables(program: ParsedSource) -> Iterator[Tree]:
    for place, node in program.nodes:
        if node[0] not in ("for", "loop") or node[1][0] != "name":
            continue
        if not (values := _constants(node[2])):
            continue
        scope, name = place if node[0] == "loop" else place[:-1], node[1]
        for sign, offset in {(1, 0), (1, -min(values)), *_shifts(program, name)}:
            was = _scaled(sign, -sign * offset)(name)
            tree = program.put(scope, substituted(trees.at(program.tree, scope), name, was))
            for table in _tables([sign * each + offset for each in values], program.version):
                yield trees.put(trees.put(tree, (*place, 1), name), (*place, 2), table)


@trick(
    "shift or negate a variable",
    "f=lambda n,k=-3:k*n or f(n,k+1) => f=lambda n,k=3:-k*n or f(n,k-1)",
    "k=n-1;f(k+1,k+1) => k=n;f(k,k)",
    sweeping=True,
)
def shift_variables(program: ParsedSource) -> Iterator[Tree]:
    for name in (("name", each) for each in program.variables[:_MOST_VARIABLES]):
        slots = _slots(program, name)
        arithmetic = (n for _, n in program.values if n[0] in ("bin", "un") and n[1] in "+-~")
        if slots is None or not any(name in node for node in arithmetic):
            continue
        for sign, offset in _shifts(program, name):
            new, was = _scaled(sign, offset), _scaled(sign, -sign * offset)(name)
            yield _reassigned(program.tree, name, was, new, slots, sign)


def _slots(program: ParsedSource, name: Tree) -> dict[Tree, int] | None:
    """The functions with this parameter, each with its index in a call. None if a loop sets it."""
    slots = {}
    for place, node in program.nodes:
        if node == name and trees.is_target(program.tree, place):
            holder = trees.at(program.tree, place[:-1])
            if holder[0] == "param" and holder[3]:
                owner = trees.at(program.tree, place[:-3])
                owner = trees.at(program.tree, place[:-4]) if owner[0] == "lambda" else owner
                slots[owner[1]] = place[-2] + 1
            elif holder[0] not in ("assign", "walrus", "aug") or len(holder) > 3 + (
                holder[0] == "aug"
            ):
                return None
    return slots


def _reassigned(
    tree: Tree,
    name: Tree,
    was: Tree,
    new: Callable[[Tree], Tree],
    slots: dict[Tree, int],
    sign: int,
) -> Tree:
    """Every value that the variable gets goes through `new`, and every use becomes `was`."""

    def change(node: Tree) -> Tree:
        if node == name:
            return was
        parts = [change(part) if type(part) is tuple else part for part in node]
        match node:
            case ("assign", target, _) if target == name:
                return "assign", name, new(parts[2])
            case ("walrus", target, _) if target == name:
                return trees.replace(was, name, ("walrus", name, new(parts[2])))
            case ("param", stars, target, _) if target == name:
                return "param", stars, name, new(parts[3])
            case ("aug", symbol, target, _) if target == name:
                turned = {"+": "-", "-": "+"}.get(symbol, symbol)
                return "aug", symbol if sign > 0 else turned, name, parts[3]
            case ("call", function, *_) if len(node) > (at := slots.get(function, len(node))):
                parts[at] = parts[at] if parts[at][0] in ("star", "kw") else new(parts[at])
        changed = tuple(parts)
        return tidied(changed) if changed != node and node[0] in trees.EXPRESSIONS else changed

    return change(tree)


def _definitions(program: ParsedSource) -> Iterator[tuple[Tree, Tree, Tree]]:
    """Each variable with a value, and the program without that definition."""
    for place, node in program.nodes:
        match node:
            case ("assign", ("name", _) as name, value):
                yield name, value, program.put(place)
            case ("param", "", ("name", _) as name, value) if value:
                yield name, value, program.put(place)
            case ("walrus", name, value):
                yield name, value, program.put(place, value)
                yield name, value, program.put(place, name)
                holder = trees.at(program.tree, place[:-1])
                if holder[0] == "when" or (holder[0] in ("list", "tuple") and len(holder) > 2):
                    yield name, value, program.put(place[:-1] if holder[0] == "when" else place)
                elif holder[0] == "list" and trees.at(program.tree, place[:-2])[0] == "when":
                    yield name, value, program.put(place[:-2])
                elif holder[0] in ("bin", "bool"):
                    yield name, value, program.put(place[:-1], holder[5 - place[-1]])


def _uses(tree: Tree, *wanted: Tree) -> list[TreePath]:
    found = (place for place, node in trees.walk(tree) if node in wanted)
    return [place for place in found if not trees.is_target(tree, place)][:_MOST_PLACES]


@trick(
    "move a walrus",
    "[f(b)for b in a if a!=(a:=b)] => [f(a:=b)for b in a if a!=b]",
    "lambda r,s=0:r[0]+s => lambda r:r[s:=0]+s",
    kind="inlining",
)
def move_walruses(program: ParsedSource) -> Iterator[Tree]:
    for name, value, rest in _definitions(program) if program.version >= (3, 8) else ():
        for place in _uses(rest, name, value):
            yield trees.put(rest, place, ("walrus", name, value))


@trick("define it as a statement", "f(k:=n*n,k) => k=n*n;f(k,k)", kind="alias")
def lift_walruses(program: ParsedSource) -> Iterator[Tree]:
    for place, node in program.values:
        if node[0] == "walrus":
            rest = program.put(place, node[1])
            depth = max(d for d in range(len(place)) if trees.at(rest, place[:d])[0] == "block")
            here = place[: depth + 1]
            yield trees.put(rest, here, ("assign", *node[1:]), trees.at(rest, here))


@trick(
    "reuse a variable",
    "a=1;b=2;a+b => a=1;a+a",
    "lambda g,s=0:[s:=x for x in g] => lambda g:[g:=x for x in g]",
    kind="swap",
    sweeping=True,
)
def merge_variables(program: ParsedSource) -> Iterator[Tree]:
    """Call a variable by another's name, and delete what gave it its first value."""
    others = [("name", each) for each in program.variables[:_MOST_VARIABLES]]
    for place, node in program.nodes:
        match node:
            case ("assign", ("name", _) as name, *values):
                rest = program.put((*place, 1)) if values[1:] else program.put(place)
            case ("param", _, ("name", _) as name, _) if place[-1] > 1:
                rest = program.put(place)
            case _:
                continue
        yield from (trees.replace(rest, name, other) for other in others if other != name)
    for place, node in program.nodes:  # an item of a zip, with its argument
        match node:
            case ("for" | "loop", ("tuple", *names), ("call", _, *given), *_):
                scope = place if node[0] == "loop" else place[:-1]
                for at, name in enumerate(names if len(names) == len(given) > 1 else ()):
                    rest = trees.put(program.put((*place, 1, at + 1)), (*place, 2, at + 2))
                    if len(names) == 2:
                        rest = program.put(
                            place, (node[0], names[1 - at], given[1 - at], *node[3:])
                        )
                    for other in others:
                        yield trees.put(
                            rest, scope, trees.replace(trees.at(rest, scope), name, other)
                        )


@trick("move work into a definition", "k=n;f(k*3,k*3) => k=n*3;f(k,k)", kind="alias", sweeping=True)
def absorb_uses(program: ParsedSource) -> Iterator[Tree]:
    """Where a variable is used in one way, let it hold the result of that."""
    for place, node in program.nodes:
        if node[0] not in ("assign", "walrus", "param") or node[-1] is None or len(node) > 4:
            continue
        name, value = node[-2:]
        holders = (
            each
            for _, each in program.values
            if name in each and each[0] in ("bin", "un", "sub", "call", "attr")
        )
        for use in itertools.islice(dict.fromkeys(holders), _MOST_PLACES):
            held = (*node[:-1], trees.replace(use, name, value))
            marked = trees.replace(program.put(place, ("name", "?")), use, name)
            inner = trees.replace(use, name, ("name", "?"))  # a walrus is itself a use
            yield trees.replace(trees.replace(marked, inner, held), ("name", "?"), held)
