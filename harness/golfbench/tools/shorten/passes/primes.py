"""The tests for a prime, for one another: a sieve, trial division, and Fermat's and Wilson's."""

from collections.abc import Iterator

from golfbench.syntax import tree as trees
from golfbench.syntax.tree import Tree
from golfbench.tools.shorten.arithmetic import integer
from golfbench.tools.shorten.passes import symbolic, trick
from golfbench.tools.shorten.passes.counting import counted, span
from golfbench.tools.shorten.passes.templates import (
    ONE,
    bounds,
    code,
    filled,
    fit,
    loops,
    statements,
    uses,
)
from golfbench.tools.shorten.program import ParsedSource

_FIRST_PSEUDOPRIME = 341  # to base 2
_TWO = "num", "2"
_COUNTS = ("sum((E for X in B))==N", "sum((E for X in B))<N")
_REMAINDERS = ("A%X", "A%X!=0", "A%X>0", "A%X>=1")


def _trials(scope: Tree, name: Tree) -> Iterator[Tree]:
    """Each test that nothing divides the variable, or that just two numbers do."""
    for _, node in trees.walk(scope):
        if node[0] == "call" and (bound := fit(node, "all((E for X in B if CC))")):
            test = bound["E"]
        elif node[0] == "cmp" and (bound := fit(node, *_COUNTS)):
            test = symbolic.negated(bound["E"])
        else:
            continue
        if (found := fit(test, *_REMAINDERS)) and found["A"] == name:
            yield node


def _with_fermat(tree: Tree, trial: Tree, name: Tree, items: Tree) -> Iterator[Tree]:
    """Only for a range in which the test is right."""
    ends = [integer(end) for end in (bounds(items) or (None,))[:2]]
    if all(end is not None and end <= _FIRST_PSEUDOPRIME for end in ends):
        yield trees.replace(tree, trial, code("2**X%X==2%X", X=name))


@trick(
    "a theorem for trial division",
    "for n in range(2,99):all(n%d for d in range(2,n))and f(n)"
    " => for n in range(2,99):2**n%n==2%n and f(n)",
    "for n in range(999):all(n%d for d in range(2,n))and f(n)"
    " => a=1\nfor n in range(2,999):a%n and f(n);a*=n*n",
)
def apply_theorems(program: ParsedSource) -> Iterator[Tree]:
    for place, node in statements(program, "while"):
        for *_, loop in counted(node, trees.at(program.tree, place[:-1])[1 : place[-1]]):
            for trial in _trials(node, loop[1]):
                yield from _with_fermat(program.tree, trial, loop[1], loop[2])
    for place, node, scope in loops(program):
        if not (found := bounds(node[2])):
            continue
        name, stop = node[1], found[1]
        for trial in _trials(trees.at(program.tree, scope), name):
            for items in dict.fromkeys([node[2], span(_TWO, stop)]):
                yield from _with_fermat(program.put((*place, 2), items), trial, name, items)
            if node[0] == "loop" and program.unused:
                product = "name", program.unused[0]
                body = filled(node[3], {trial: ("bin", "%", product, name)})
                body = *body, code("P*=X*X", P=product, X=name)
                loop = "loop", name, span(_TWO, stop), body, None
                yield program.put(place, ("assign", product, ONE), loop)


def _strikes(statement: Tree) -> Tree | None:
    """The list in which a loop strikes out every so many items."""
    for _, node in trees.walk(statement):
        match node:
            case ("loop", _, ("call", _, _, _, _), ("block", ("assign", ("sub", items, _), _)), _):
                return items  # type: ignore[no-any-return]
            case ("assign", ("sub", items, ("slice", _, _, ("name", _))), _):
                return items  # type: ignore[no-any-return]
    return None


@trick(
    "trial division for a sieve",
    "s=[1]*n\nfor i in range(2,n):\n for j in range(i*i,n,i):s[j]=0\nf(s[k])"
    " => f(k>1and all(k%a for a in range(2,k)))",
)
def replace_sieves(program: ParsedSource) -> Iterator[Tree]:
    for place, loop in statements(program, "loop", "while"):
        if not program.unused or not (items := _strikes(loop)):
            continue
        block, divisor = trees.at(program.tree, place[:-1]), ("name", program.unused[0])
        made = [s for s in block[1:] if s[0] == "assign" and uses(s[1], items)]
        size = next((s[2][3] for s in made if s[2][:2] == ("bin", "*")), None)

        def change(
            node: Tree, items: Tree = items, divisor: Tree = divisor, size: Tree | None = size
        ) -> Tree:
            if node[:2] == ("sub", items):
                return code("A>1and all(A%X for X in range(2,A))", A=node[2], X=divisor)
            if (
                node[0] == "comp"
                and size
                and (bound := fit(node, "(A for I,X in enumerate(B)if X)"))
            ):
                test = change(("sub", items, bound["I"]))
                return code("[A for I in range(N)if C]", A=bound["A"], I=bound["I"], N=size, C=test)
            return node

        def without_strikes(node: Tree) -> Tree:
            if node[0] != "block":
                return node
            return "block", *(s for s in node[1:] if s[0] == "if" or not _strikes(s))

        # The sieve's own loop may be where the primes are used.
        for kept in ([], [(*loop[:-2], trees.rewrite(loop[-2], without_strikes), None)]):
            new = (e for s in block[1:] if s not in made for e in (kept if s is loop else [s]))
            yield program.put(place[:-1], trees.rewrite(("block", *new), change))
