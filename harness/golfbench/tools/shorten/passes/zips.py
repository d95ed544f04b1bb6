"""Tricks on the targets and arguments of a loop over `zip`."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from golfbench.syntax import tree as trees
from golfbench.syntax.tree import Tree, TreePath
from golfbench.tools.shorten.arithmetic import number
from golfbench.tools.shorten.passes import trick
from golfbench.tools.shorten.program import ParsedSource

_MOST_ITEMS = 6


class Zipped(NamedTuple):
    program: ParsedSource
    place: TreePath
    node: Tree  # the clause of a comprehension, or a loop statement
    pairs: list[tuple[Tree, Tree]]  # each target with its argument

    @property
    def scope(self) -> TreePath:
        return self.place if self.node[0] == "loop" else self.place[:-1]

    def put(self, pairs: Sequence[tuple[Tree, Tree]], target: Tree | None = None) -> Tree:
        names, given = zip(*pairs, strict=True)
        items = (*self.node[2][:2], *given)
        if len(pairs) == 1 and not target:
            target, items = (names[0][2], items) if names[0][0] == "star" else pairs[0]
        head = self.node[0], target or ("tuple", *names), items
        return self.program.put(self.place, (*head, *self.node[3:]))

    def using(self, tree: Tree, old: Tree, new: Tree) -> Tree:
        return trees.put(tree, self.scope, trees.replace(trees.at(tree, self.scope), old, new))


def zips(program: ParsedSource) -> Iterator[Zipped]:
    for place, node in program.nodes:
        match node:
            case ("for" | "loop", ("tuple", *names), ("call", ("name", _), *given), *_) if (
                1 < len(names) == len(given) <= _MOST_ITEMS
            ):
                yield Zipped(program, place, node, list(zip(names, given, strict=True)))


@trick(
    "regroup the items of a zip",
    "[y*c[0]for*c,y in zip(*g,r)] => [y*c[0]for y,*c in zip(r,*g)]",
    "[y*max(c)for*c,y in zip(*g,r)] => [c[0]*max(c)for c in zip(r,*g)]",
    "[s*y*c[1]for*c,y,s in zip(*g,r,q)] => [c[0]*y*c[1]for*c,y in zip(q,*g,r)]",
    "[max(x,y)for x,y in zip(a,b)] => [max(x)for x in zip(a,b)]",
    "[c[0]*max(c)for c in zip(r,*g)] => [a*max(c)for a,*c in zip(r,*g)]",
)
def regroup_zips(program: ParsedSource) -> Iterator[Tree]:
    for zipped in zips(program):
        pairs = zipped.pairs
        for at, pair in enumerate(pairs):
            rest = pairs[:at] + pairs[at + 1 :]
            yield from (zipped.put(order) for order in ([pair, *rest], [*rest, pair]))
            yield from _absorbed(zipped, pair, rest) if pair[0][0] == "name" else ()
        if all(name[0] == "name" for name, _ in pairs):
            yield from _as_one(zipped)
    for place, node in program.nodes:
        match node:
            case ("for", ("name", _) as name, ("call", _, _, ("star", *_))) if program.unused:
                first, scope = ("name", program.unused[0]), place[:-1]
                tree = program.put((*place, 1), ("tuple", first, ("star", "*", name)))
                used = trees.replace(trees.at(tree, scope), ("sub", name, number(0)), first)
                yield trees.put(tree, scope, used)


def _absorbed(
    zipped: Zipped, pair: tuple[Tree, Tree], rest: list[tuple[Tree, Tree]]
) -> Iterator[Tree]:
    """An item joins the starred target, at either end."""
    for at, (name, _) in enumerate(rest):
        if name[0] == "star":
            target = ("tuple", *(each for each, _ in rest)) if rest[1:] else name[2]
            for index, spot in ((0, at), (-1, at + 1)):
                tree = zipped.put([*rest[:spot], pair, *rest[spot:]], target)
                yield zipped.using(tree, pair[0], ("sub", name[2], number(index)))


def _as_one(zipped: Zipped) -> Iterator[Tree]:
    """One name for the whole tuple, and a function of it for what combined its items."""
    names = [name for name, _ in zipped.pairs]
    tree = zipped.put(zipped.pairs, whole := names[0])
    for below, node in trees.walk(trees.at(tree, zipped.scope)):
        if len(node) > 2 and node[0] != "comp" and set(trees.names(node)) >= {n[1] for n in names}:
            for function in ("max", "sum", "any", "min", "all"):
                yield trees.put(tree, (*zipped.scope, *below), ("call", ("name", function), whole))


@trick(
    "pop in place of an item of a zip",
    "[x+y+z for x,y,z in zip(a,b,c[::-1])] => [x+y+c.pop()for x,y in zip(a,b)]",
    "[x+y for x,y in zip(a,a[::-1])] => [x+a.pop()for x in a*1]",
    "[x+y for x,y in zip(a,b[4:])] => [x+b.pop(4)for x in a]",
)
def pop_items(program: ParsedSource) -> Iterator[Tree]:
    for zipped in zips(program):
        for at, (name, items) in enumerate(zipped.pairs):
            match items:
                case ("sub", owner, ("slice", None, None, ("un", "-", _))):
                    given: Tree = ()
                case ("sub", owner, ("slice", tuple(start), None, None)):
                    given = (start,)
                case ("name", _):
                    owner, given = items, (number(0),)
                case _:
                    continue
            tree = zipped.put(zipped.pairs[:at] + zipped.pairs[at + 1 :])
            tree = zipped.using(tree, name, ("call", ("attr", owner, "pop"), *given))
            rest = trees.at(tree, place := (*zipped.place, 2))
            for copied in (rest, ("bin", "*", rest, number(1)), ("list", ("star", "*", rest))):
                yield trees.put(tree, place, copied)


@trick(
    "lists for the tuples of a zip",
    "[(0,)+x for x in zip(*g)] => [[0]+x for*x,in zip(*g)]",
    "[[0]+x for*x,in zip(*g)] => [(0,)+x for x in zip(*g)]",
)
def retype_rows(program: ParsedSource) -> Iterator[Tree]:
    """The target and the literals that are added to it must change together."""
    for place, node in program.nodes:
        match node:
            case ("for" | "loop", ("name", _) as name, ("call", ("name", "zip"), *_), *_):
                target, old, new = ("tuple", ("star", "*", name)), "tuple", "list"
            case ("for" | "loop", ("tuple", ("star", _, target)), *_):
                old, new = "list", "tuple"
            case _:
                continue
        tree, scope = program.put((*place, 1), target), place[: -1 if node[0] == "for" else None]
        for at, each in program.values:
            if each[0] == old and at[: len(scope)] == scope and trees.at(tree, at[:-1])[0] == "bin":
                yield (tree := trees.put(tree, at, (new, *trees.at(tree, at)[1:])))
