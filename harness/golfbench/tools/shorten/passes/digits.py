"""A loop that takes a number's digits by division, as one over its text."""

import contextlib
from collections.abc import Iterator, Sequence

from golfbench.syntax import tree as trees
from golfbench.syntax.tree import Tree
from golfbench.tools.shorten.passes import symbolic, trick
from golfbench.tools.shorten.passes.templates import code, filled, fit, statements, uses
from golfbench.tools.shorten.program import ParsedSource

_TEXTS = {"10": "str(A)", "2": "bin(A)[2:]", "8": "'%o'%A"}
_TESTS = ("A>0", "A!=0", "A>=1")
# What a variable X becomes for each digit D, and so for the whole text T.
_WHOLES = {
    "str(D)+X": "T+X",
    "X+str(D)": "X+T[::-1]",
    "X*10+D": "int(T[::-1])",
    "X+D": "X+sum(map(int,T))",
}


def over_digits(loop: Tree, before: Sequence[Tree]) -> Iterator[list[Tree]]:
    """The statements before the `while`, and then those that stand for it."""
    name = (fit(loop[1], *_TESTS) or {"A": loop[1]})["A"]
    with contextlib.suppress(symbolic.Inexpressible):
        values = symbolic.after(loop[2][1:], {})
        rest = values.pop(name, name)
        if fit(rest, "A>>1"):
            rest = code("A//2", A=name)
            values = {
                n: filled(v, {code("A&1", A=name): code("A%2", A=name)}) for n, v in values.items()
            }
        if not (bound := fit(rest, "A//N", "A/N")) or bound["N"][1] not in _TEXTS:
            return
        copies = [s for s in before if s[:2] == ("assign", name) and len(s) == 3][-1:]
        kept = [statement for statement in before if statement not in copies]
        text = code(_TEXTS[bound["N"][1]], A=copies[0][2] if copies else name)
        digit = code("A%N", **bound)
        totals = {n: filled(v, {digit: name}) for n, v in values.items() if uses(v, n)}
        for total, new in totals.items() if len(totals) == 1 else ():
            for step, whole in _WHOLES.items():
                if fit(new, step) == {"X": total, "D": name}:
                    yield [*kept, ("assign", total, code(whole, X=total, T=text))]
        body = "block", *(("assign", *pair) for pair in totals.items())
        for order in ("map(int,T)", "map(int,T[::-1])"):
            yield [*kept, ("loop", name, code(order, T=text), body, None)]


@trick(
    "text for a number's digits",
    "m=n\nwhile m>0:t+=m%10;m//=10 => t=t+sum(map(int,str(n)))",
    "while n:s=str(n%2)+s;n//=2 => s=bin(n)[2:]+s",
    "while n:d=n%10;t+=d*d;n//=10 => for n in map(int,str(n)):t=t+n*n",
)
def read_digits(program: ParsedSource) -> Iterator[Tree]:
    for place, loop in statements(program, "while"):
        block, at = trees.at(program.tree, place[:-1]), place[-1]
        for new in over_digits(loop, block[1:at]):
            yield program.put(place[:-1], ("block", *new, *block[at + 1 :]))
