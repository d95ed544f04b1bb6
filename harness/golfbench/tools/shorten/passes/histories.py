"""A list that grows in a loop, and of which only the last few items are read, as variables."""

from collections.abc import Iterator, Sequence

from golfbench.syntax import nodes as py
from golfbench.syntax import tree as trees
from golfbench.syntax.nodes import Tree, number
from golfbench.tools.shorten.arithmetic import integer, plus, substituted_inside, terms
from golfbench.tools.shorten.passes import trick
from golfbench.tools.shorten.passes.blocks import to_block_end
from golfbench.tools.shorten.passes.iteration import Range, as_range
from golfbench.tools.shorten.passes.symbolic import plain
from golfbench.tools.shorten.passes.templates import (
    ONE,
    ZERO,
    Values,
    code,
    filled_inside,
    fit,
    uses,
)
from golfbench.tools.shorten.program import ParsedSource

_MOST_KEPT = 4


def _reads(loop: py.For | py.While, items: Tree, names: Sequence[Tree]) -> Values:
    """The variable for each item that the loop reads, from the end or by the loop's index."""
    found = dict[Tree, Tree]()
    for node in (each for each in trees.find(loop, py.Subscript) if each.owner == items):
        parts, at = terms(node.index)
        if (
            isinstance(loop, py.For)
            and parts == {loop.target: 1}
            and (span := as_range(loop.items))
        ):
            at += integer(span.start) or 0
        elif parts or at >= 0:
            continue
        if -len(names) <= at < len(names):
            found[node] = names[at]
    return found


def _shifted(loop: Tree, items: Tree, names: Sequence[Tree]) -> py.For | py.While | None:
    """The loop, with a shift of the variables in place of its `append`."""
    if not isinstance(loop, (py.For, py.While)):
        return None
    for at, statement in enumerate(loop.body.statements):
        if (bound := fit(plain(statement), "X=X+[A]")) and bound["X"] == items:
            shift = py.assign_all([*zip(names, [*names[1:], bound["A"]], strict=True)])
            shifted = py.amended(loop, body=trees.with_part(loop.body, at, shift))
            return filled_inside(shifted, _reads(loop, items, names))
    return None


@trick(
    "variables for the end of a list",
    "r=[0,1]\nfor i in range(2,n):r.append(r[i-1]+r[i-2])\nf(r[-1])"
    " => a=0;b=1\nfor i in range(2,n):a,b=b,b+a\nf(b)",
    "r=[n]\nwhile r[-1]>1:r+=r[-1]//2,\nf(len(r)) => a=n;b=1\nwhile a>1:a=a//2;b+=1\nf(b)",
    "r=[0,1]\nwhile len(r)<9:r+=r[-1]+r[-2],\nfor x in r:f(x)"
    " => a=0;b=1\nfor c in range(9):f(a);a,b=b,b+a",
    "r=[0,1]\nwhile len(r)<n:r+=r[-1]+r[-2],\nreturn r[:n]"
    " => a=0;b=1;r=[]\nfor c in range(n):r+=[a];a,b=b,b+a\nreturn r",
    structural=True,
)
def keep_last_items(program: ParsedSource) -> Iterator[Tree]:
    for place, first in program.find(py.Assign):
        values = first.value.items if py.is_assign(first) and type(first.value) is py.List else ()
        if not 0 < len(values) <= min(_MOST_KEPT, len(program.unused)):
            continue
        *names, counter = [*program.unused, py.Name("_")][: len(values) + 1]
        starts, later = [*map(py.assign, names, values)], place.after
        for at, statement in enumerate(later):
            if loop := _shifted(statement, first.target, names):
                for tail in _endings(loop, py.Block(later[at + 1 :]), first.target, names, counter):
                    yield to_block_end(place, [*starts, *later[:at], *tail])


def _endings(
    loop: py.For | py.While, rest: py.Block, items: Tree, names: Sequence[Tree], counter: Tree
) -> Iterator[list[Tree]]:
    """The loop and what follows it, mended where they use the list's length or its items."""
    length, kept, before = py.call("len", items), number(len(names)), []
    counts: Values = {length: counter}
    if isinstance(loop, py.While) and (bound := fit(loop.test, "len(X)<A", "len(X)<=A")):
        stop = plus(bound["A"], ONE if fit(loop.test, "len(X)<=A") else ZERO)
        loop = py.For(counter, Range(kept, stop).call, filled_inside(loop.body, counts), None)
    elif uses(loop, length) or uses(rest, length):
        body = py.Block([*loop.body.statements, py.AugAssign("+", counter, ONE)])
        loop = filled_inside(py.amended(loop, body=body, orelse=None), counts)
        rest, before = filled_inside(rest, counts), [py.assign(counter, kept)]
    match loop, rest.statements:
        case py.For() as maker, [py.For() as user, *others] if span := as_range(maker.items):
            # Each item is used as it leaves the variables, so the loop goes on for so many more.
            use = substituted_inside(user.body, user.target, names[0])
            longer = Range(plus(span.start, number(-len(names))), span.stop).call
            body = py.Block([*use.statements, *maker.body.statements])
            yield [py.For(maker.target, longer, body, None), *others]
    is_returned = rest.last and fit(rest.last, "return X", "return X[:A]") and uses(rest, items)
    if is_returned and isinstance(loop, py.For) and (span := as_range(loop.items)):
        longer = Range(ZERO, plus(span.distance, kept)).call
        body = py.Block([code("X+=[A]", X=items, A=names[0]), *loop.body.statements])
        yield [code("X=[]", X=items), py.For(loop.target, longer, body, None), py.Return(items)]
    read: list[Tree] = [each for each in trees.find(rest, py.Subscript) if each.owner == items]
    for name in names if read else names[:1]:
        yield [*before, loop, *filled_inside(rest, dict.fromkeys(read, name)).statements]
