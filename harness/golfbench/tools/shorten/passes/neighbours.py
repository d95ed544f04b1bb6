"""A loop over neighbouring items, as one over single items that keeps the last in a variable."""

from collections.abc import Iterator

from golfbench.syntax import nodes as py
from golfbench.syntax import tree as trees
from golfbench.syntax.nodes import Tree
from golfbench.syntax.tree import Place
from golfbench.tools.shorten.arithmetic import MIRRORED
from golfbench.tools.shorten.passes import trick
from golfbench.tools.shorten.passes.templates import code, fit, uses
from golfbench.tools.shorten.program import ParsedSource

# A loop's target and items, and then what reads the earlier item and the later.
_LOOPS = {
    "(X,Y),zip(A,A[1:])": ("X", "Y"),
    "I,range(len(A)-1)": ("A[I]", "A[I+1]"),
    "I,range(1,len(A))": ("A[I-1]", "A[I]"),
}
_FIRST_VALUES = "0", "2", "-1", ".5", "''", "9e9"  # of the variable, before any item


def _carried(element: Tree, old: Tree, new: Tree, kept: Tree) -> Iterator[Tree]:
    """With a walrus in an operation whose operands do the same to each of the two items."""
    for place in Place(element).walk():
        if isinstance(node := place.node, py.BinOp | py.Compare):
            left, right = node.left, node.right
            if uses(left, old) and trees.replace(left, old, new) == right:
                yield place.put(py.amended(node, left=kept, right=py.Walrus(kept, right)))
            elif uses(right, old) and trees.replace(right, old, new) == left:
                op = MIRRORED.get(node.op, node.op)
                turned = py.amended(node, op=op, left=kept, right=py.Walrus(kept, left))
                yield place.put(turned)
                if op == "-":
                    yield place.put(py.UnaryOp("-", turned))


def _with_first_values(place: Place, kept: Tree) -> Iterator[Tree]:
    """As a default of the function around. The loop has one more turn, so a `1+` may go."""
    outers = place.lineage()
    if not (function := next((p for p in outers if isinstance(p.node, py.Lambda)), None)):
        return
    ways = [place.root]
    ways += [p.put(bound["A"]) for p in outers[-3:] if (bound := fit(p.node, "1+A", "-~A"))]
    for tree in ways:
        if isinstance(node := (at := function.within(tree)).node, py.Lambda):
            for text in _FIRST_VALUES:
                params = py.Params([*node.params.items, py.Param("", kept, code(text))])
                yield at.put(py.amended(node, params=params))


@trick(
    "a walrus for the item before",
    "lambda s:all((a in v)!=(b in v)for a,b in zip(s,s[1:]))"
    " => lambda s,d=2:all(d!=(d:=c in v)for c in s)",
    "lambda a:1+sum(a[i]>a[i-1]for i in range(1,len(a))) => lambda a,c=0:sum(c<(c:=b)for b in a)",
    structural=True,
)
def carry_neighbours(program: ParsedSource) -> Iterator[Tree]:
    if program.version < (3, 8) or len(program.unused) < 2:
        return
    item, kept = program.unused[:2]
    for place, node in program.find(py.Comprehension):
        head, *others = node.clauses
        if others or not isinstance(head, py.ForClause):
            continue
        for loop, texts in _LOOPS.items():
            if bound := fit(py.Tuple([head.target, head.items]), loop):
                old, new = (code(text, **bound) for text in texts)
                for element in _carried(node.element, old, new, kept):
                    clauses = [py.ForClause(item, bound["A"])]
                    made = py.Comprehension(
                        node.brackets, trees.replace(element, new, item), clauses
                    )
                    yield from _with_first_values(place.holding(made), kept)
