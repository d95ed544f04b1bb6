"""Other ways to transpose or turn a list of rows."""

import itertools
from collections.abc import Iterator

from golfbench.syntax import nodes as py
from golfbench.syntax import tree as trees
from golfbench.syntax.nodes import Tree
from golfbench.syntax.tree import Place
from golfbench.tools.shorten.passes import trick
from golfbench.tools.shorten.passes.columns import once
from golfbench.tools.shorten.passes.templates import ZERO, code, fit, reads
from golfbench.tools.shorten.program import ParsedSource, of_kind

_REVERSED = "A[::-1]"
_TRANSPOSED = "[*zip(*A)]", "zip(*A)", "(*zip(*A),)"
_BY_ROWS = "[A for*X,in B]", "[A for X[::-1]in B]", "[A for X in B]"
# The inner loop and the outer, where the inner pops from each row X of the grid G.
_POPPING = [
    ("[A for X in G]", "[A for X in G]"),
    ("[A for X in G]", "[A for X in G[0]*1]"),
    ("[A for _ in G]", "[A for*X,in zip(*G)]"),
]
# The loop B for a list G, and A for a number.
_LEVELS = "G*0!=0and B or A", "G*-1*-1or B", "G*0==0and A or B", "G*-1and A or G and B"
# Where a step turns its argument A: before its work, and after it.
_TURNS = [
    *(("A", "[*zip(*A)]"), ("[*zip(*A)]", "A"), ("A", "[*zip(*A)][::-1]")),
    *(("[*zip(*A)]", "A[::-1]"), ("[*zip(*A[::-1])]", "A"), ("A", "[*zip(*A[::-1])]")),
]


def _plain(node: Tree) -> Tree:
    """Without a list that is only read once."""
    if isinstance(node, py.ForClause) and (bound := fit(node.items, "[*A]")):
        return py.ForClause(node.target, bound["A"])
    if bound := fit(node, "str([*A])", "'%s'%[*A]", "f'{[*A]}'"):
        return code("f'{*A,}'", **bound)
    return code("str(A)", **bound) if (bound := fit(node, "f'{A}'")) else node


def turned(step: Tree, grid: Tree) -> Iterator[Tree]:
    """A step that is repeated may as well turn the grid at another point, or the other way."""
    core, turns = step, 0
    while bound := fit(core, _REVERSED, *_TRANSPOSED):
        core, turns = bound["A"], turns + (not fit(core, _REVERSED))
    for hole in reads(core, grid)[:2]:
        last, count = hole, turns
        for place in hole.lineage()[::-1]:
            if (bound := fit(place.node, _REVERSED, *_TRANSPOSED)) and (
                bound["A"] is last.node or (fit(last.node, "zip(*A)") or {}).get("A") is bound["A"]
            ):
                last, count = place, count + (bool(fit(place.node, "zip(*A)")))
        for before, after in _TURNS if count == 1 else ():
            yield trees.rewrite(code(after, A=last.put(code(before, A=grid))), _plain)


def _cells(loop: Tree, row: Tree) -> Iterator[tuple[Tree, Tree | None]]:
    """The variables of a loop over the row: for the cell, and for its neighbour."""
    if (bound := fit(loop, "[A for Y in B[::-1]]", "[A for Y in B]")) and bound["B"] == row:
        yield bound["Y"], None
    elif bound := fit(loop, "[A for X,Y in zip(B,C)]"):
        for cell, items, other in (("X", "B", "Y"), ("Y", "C", "X")):
            if bound[items] == row:
                yield bound[cell], bound[other]


def popped(node: Tree, spare: Tree) -> Iterator[Tree]:
    """A loop over columns and their cells, as one that pops each cell from its row."""
    outer = fit((fit(node, _REVERSED) or {"A": node})["A"], *_BY_ROWS)
    if not outer or not (source := fit(outer["B"], "zip(*G[::-1])", "zip(*G)")):
        return
    row, grid = outer["X"], source["G"]
    name = spare if row == grid else row
    for place, loop in of_kind(Place(outer["A"]).walk(), py.Comprehension):
        is_reversed = bool(fit(place.holder, _REVERSED))
        for cell, neighbour in _cells(loop, row):
            element = trees.replace(loop.element, row, name)
            if neighbour:
                element = trees.replace(element, neighbour, code("[0,*X][-1]", X=name))
            for text, pop in itertools.product(_POPPING, ("X.pop()", "X.pop(0)")):
                inner = code(text[0], A=element, X=name, G=grid)
                for each in once(Place(inner), cell, code(pop, X=name)):
                    rows = (place.parent if is_reversed else place).put(each)
                    yield code(text[1], A=rows, X=name, G=grid)


@trick(
    "pop the cells to turn a grid",
    "[[y%3for y in x]for x in zip(*g)][::-1] => [[x.pop()%3for x in g]for x in g]",
    "[[y|z for y,z in zip(x,[0,*x])]for x in zip(*g[::-1])]"
    " => [[x.pop()|[0,*x][-1]for _ in g]for*x,in zip(*g)]",
)
def pop_cells(program: ParsedSource) -> Iterator[Tree]:
    for place, node in program.changed(py.Comprehension, py.Subscript) if program.unused else ():
        yield from map(place.put, popped(node, program.unused[0]))


@trick(
    "a first cell that resets a variable",
    "[(s:=0)or[s:=y and s+y for y in x]for x in zip(*g[::-1])]"
    " => [[s:=y and s+y for y in[0]+x][:0:-1]for*x,in zip(*g)]",
)
def reset_by_padding(program: ParsedSource) -> Iterator[Tree]:
    """The slice that drops that cell also reverses the row, in place of another reversal."""
    for place, node in program.changed(py.Comprehension, py.Subscript, py.List):
        rows = (fit(node, _REVERSED) or {"A": node})["A"]
        if mapped := fit(rows, "[*map(lambda*X,V=B:A,*G)]"):
            rows = code("[(V:=B)or A for X in zip(*G)]", **mapped)
        outer = fit(rows, *_BY_ROWS)
        if not outer or not (reset := fit(outer["A"], "(V:=B)or A", "(V:=B)*A", "(V:=B)and A")):
            continue
        if inner := fit((fit(reset["A"], _REVERSED) or reset)["A"], "[A for Y in C]"):
            source = fit(outer["B"], "zip(*G[::-1])")
            parts = inner | {
                "X": outer["X"],
                "B": code("zip(*G)", **source) if source else outer["B"],
            }
            for first in dict.fromkeys([ZERO, reset["B"], *trees.find(node, py.Num)]):
                for cut in ("[:0:-1]", "[1:]"):
                    yield place.put(code(f"[[A for Y in[D]+X]{cut}for*X,in B]", **parts, D=first))


@trick(
    "one loop for rows and cells",
    "f=lambda g:[[y%3for y in x+x]for x in g+g] => f=lambda g:g*0!=0and[*map(f,g+g)]or g%3",
    "f=lambda g:[[y for y in x for _ in'ab']for x in g for _ in'ab']"
    " => f=lambda g:g*0!=0and[f(x)for x in g for _ in'ab']or g",
    wide=True,
)
def recurse_on_levels(program: ParsedSource) -> Iterator[Tree]:
    """The function calls itself for each row, and then for each cell."""
    for place, node in program.find(py.Assign):
        bound = fit(node, "F=lambda G,AA=0:AROUND([[A for Y in C if DD]for X in B if CC])")
        if not bound:
            continue
        cell = trees.replace(bound["A"], bound["Y"], bound["G"])
        inner = code("[F(Y)for Y in C if DD]", **bound)
        loops = [
            *(code(text, **bound) for text in ("[*map(F,B)]", "[F(X)for X in B if CC]")),
            trees.replace(inner, bound["X"], bound["G"]),
        ]
        for loop, text in itertools.product(loops, _LEVELS):
            body = code(text, **bound | {"A": cell, "B": code("AROUND(B)", **bound | {"B": loop})})
            yield place.put(code("F=lambda G,AA=0:A", **bound | {"A": body}))
