"""Carry an index or the previous item in a walrus, in place of `enumerate` or a shifted `zip`."""

from collections.abc import Iterator

from golfbench.syntax import tree as trees
from golfbench.syntax.tree import Tree, TreePath
from golfbench.tools.shorten.arithmetic import number
from golfbench.tools.shorten.passes import trick
from golfbench.tools.shorten.passes.zips import Zipped, zips
from golfbench.tools.shorten.program import ParsedSource

_MOST_USES = 4
_ONE = number(1)


def _started(tree: Tree, place: TreePath, name: Tree, value: Tree) -> Iterator[Tree]:
    """Each way to give the variable a value before the comprehension at `place` runs."""
    loop = trees.at(tree, place)
    yield tree
    yield trees.put(tree, place, ("bool", "or", ("walrus", name, value), loop))
    yield trees.put(tree, place, ("bin", "*", ("walrus", name, _ONE), loop))
    for depth in range(len(place)):
        holder = trees.at(tree, above := place[:depth])
        if holder[0] in ("lambda", "def"):
            slots = (*above, len(holder) - 2)
            yield trees.put(tree, slots, (*holder[-2], ("param", "", name, value)))
        elif holder[0] == "comp" and place[depth] == 2:
            yield trees.put(tree, above, (*holder, ("when", ("list", ("walrus", name, value)))))


def _updated(loop: Tree, wanted: list[Tree], update: Tree) -> Iterator[Tree]:
    """The update in place of each use of one of these expressions."""
    uses = (at for at, node in trees.walk(loop) if node in wanted and not trees.is_target(loop, at))
    for _, at in zip(range(_MOST_USES), uses, strict=False):
        yield trees.put(loop, at, update)


@trick(
    "count with a walrus",
    "lambda a:[a[i+1:]for i,x in enumerate(a)] => lambda a,i=0:[a[(i:=i+1):]for x in a]",
    "lambda a:[x*i for i,x in enumerate(a)] => lambda a,i=-1:[x*(i:=i+1)for x in a]",
    "lambda a:[x*a[~i]for i,x in enumerate(a)] => lambda a,i=0:[x*a[i:=i-1]for x in a]",
)
def count_with_walruses(program: ParsedSource) -> Iterator[Tree]:
    for place, node in program.nodes if program.version >= (3, 8) else ():
        match node:
            case ("for", ("tuple", ("name", _) as index, *items), ("call", ("name", _), given)) if (
                items and given[0] != "star"
            ):
                target = items[0] if items[0][0] != "star" and not items[1:] else ("tuple", *items)
                clauses = [("for", target, given)]
            case ("for", ("name", _) as index, ("call", _, ("call", ("name", "len"), given))):
                clauses = [("for", ("name", name), given) for name in program.unused[:1]]
            case _:
                continue
        up, down = (("walrus", index, ("bin", sign, index, _ONE)) for sign in "+-")
        following = [("bin", "+", index, _ONE), ("un", "-", ("un", "~", index))]
        ways = [([index], up, (-1, 0)), (following, up, (0,)), ([("un", "~", index)], down, (0,))]
        for clause in clauses:
            loop = trees.at(program.put(place, clause), place[:-1])
            for wanted, update, starts in ways:
                for changed in _updated(loop, wanted, update):
                    tree = program.put(place[:-1], changed)
                    for start in starts:
                        yield from _started(tree, place[:-1], index, number(start))


def _shifted(items: Tree) -> tuple[Tree, Tree] | None:
    """The first item and the rest, of `[a]+b` or `[a,*b]`."""
    match items:
        case ("bin", "+", ("list" | "tuple", first), rest):
            return first, rest
        case ("list" | "tuple", first, ("star", "*", rest)):
            return first, rest
        case ("bin", "+", ("sub", *_), rest):
            return number(0), rest
    return None


def _previous(zipped: Zipped) -> Iterator[tuple[int, Tree, Tree]]:
    """Each item that lags one behind another: its index, its first value, and that other."""
    for at, (name, items) in enumerate(zipped.pairs):
        if name[0] == "name" and (shift := _shifted(items)):
            yield from ((at, shift[0], other) for other, given in zipped.pairs if given == shift[1])


@trick(
    "remember the last item with a walrus",
    "lambda a:[y-x for x,y in zip(a,[0]+a)] => lambda a,y=0:[y-(y:=x)for x in a]",
    "[[x or y for x,y in zip(r,[0,*r])]for r in g] => [(y:=0)or[y:=x or y for x in r]for r in g]",
)
def remember_with_walruses(program: ParsedSource) -> Iterator[Tree]:
    for zipped in zips(program) if program.version >= (3, 8) else ():
        for at, start, current in _previous(zipped) if zipped.node[0] == "for" else ():
            name = zipped.pairs[at][0]
            tree = zipped.put(zipped.pairs[:at] + zipped.pairs[at + 1 :])
            loop = trees.at(tree, zipped.scope)
            whole = (*loop[:2], ("walrus", name, loop[2]), *loop[3:])
            for changed in (whole, *_updated(loop, [current], ("walrus", name, current))):
                yield from _started(
                    trees.put(tree, zipped.scope, changed), zipped.scope, name, start
                )


@trick(
    "start a walrus elsewhere",
    "lambda g:(s:=0)or[s:=s+x for x in g] => lambda g,s=0:[s:=s+x for x in g]",
    "lambda g,s=0:[[s:=s+x for x in g]] => lambda g:[(s:=0)or[s:=s+x for x in g]]",
)
def restart_walruses(program: ParsedSource) -> Iterator[Tree]:
    for place, node in program.nodes if program.version >= (3, 8) else ():
        match node:
            case ("param", "", name, ("num", _) as value):
                rest = program.put(place)
            case ("when", ("list", ("walrus", name, value))):
                rest = program.put(place)
            case ("bool" | "bin", _, ("walrus", name, ("num", _) as value), other):
                rest = program.put(place, other)
            case _:
                continue
        sets = [at for at, each in trees.walk(rest) if each[:2] == ("walrus", name)]
        for at in sets[:1]:
            for depth in (d for d in range(len(at)) if trees.at(rest, at[:d])[0] == "comp"):
                yield from _started(rest, at[:depth], name, value)
