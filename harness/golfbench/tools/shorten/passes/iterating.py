"""A function that applies one step to its argument several times, in each of its spellings."""

from collections.abc import Iterator
from typing import NamedTuple

from golfbench.syntax import tree as trees
from golfbench.syntax.tree import Tree, pattern
from golfbench.tools.shorten.arithmetic import integer, number
from golfbench.tools.shorten.catalogue.matching import Bindings, built, compiled, matches
from golfbench.tools.shorten.passes import trick
from golfbench.tools.shorten.program import ParsedSource

# F is the function, G its argument, E the step, K a counter and AA the other parameters. Beside
# each spelling are a and b, such that the step is taken a*N+b times.
_COUNTED = [
    ("F=lambda G,K=N,AA=0:-K*G or F(E,K-1)", 1, 1),
    ("F=lambda G,K=N,AA=0:K*G or F(E,K+1)", -1, 1),
    ("F=lambda G,K=N,AA=0:K and F(E,K-1)or G", 1, 0),
    ("F=lambda G,K=N,AA=0:F(E,K-1)if K else G", 1, 0),
    ("F=lambda G,K=N,AA=0:-K*G or AROUND(F(G,K-1))", 1, 1),
    ("F=lambda G,K=N,AA=0:K*G or AROUND(F(G,K+1))", -1, 1),
    ("F=lambda G,K=N,AA=0:AROUND(-K*G or F(G,K-1))", 1, 2),
    ("F=lambda G,K=N,AA=0:AROUND(K*G or F(G,K+1))", -1, 2),
    ("F=lambda G,AA=0:[G:=E for K in B][N]", 1, 1),
    ("def F(G,AA=0):\n for K in range(N):G=E\n return G", 1, 0),
    ("def F(G,AA=0):\n for K in[B]*N:G=E\n return G", 1, 0),
]
_TWICE = [
    "F=lambda G,*K,AA=0:AROUND(K or F(G,*G))",
    "F=lambda G,K=0,AA=0:AROUND(K*G or F(G,1))",
    "F=lambda G,K=1,AA=0:K and F(E,0)or G",
    "F=lambda G,AA=0:(K:=lambda G:E)(K(G))",
]
_BY_EXEC = "F=lambda G,AA=0:exec(S*N)or G"
_PERIOD = 4  # a step that turns a grid is back where it began after so many
_MOST_USES = 4


class _Repeat(NamedTuple):
    bound: Bindings
    step: Tree
    times: int


def _shape(text: str) -> Tree:
    return compiled(pattern(text)[1])


_SHAPES = [(_shape(text), a, b) for text, a, b in _COUNTED] + [(_shape(t), 0, 2) for t in _TWICE]
_EXEC = _shape(_BY_EXEC)


def _repeats(node: Tree) -> Iterator[_Repeat]:
    for shape, slope, start in _SHAPES:
        for bound in matches(shape, node, {}):
            step = bound.get("E") or trees.put(*bound["AROUND"], bound["G"])
            yield _Repeat(bound, step, slope * (integer(bound.get("N")) or 0) + start)
    for bound in matches(_EXEC, node, {}):
        match trees.parsed_here(bound["S"][2]):
            case ("block", ("assign", ("sub", _, ("slice", None, None, step)), value)):
                value = ("list", ("star", "*", value)) if value[0] == "call" else value
                turned = ("sub", value, ("slice", None, None, step)) if step else value
                yield _Repeat(bound, turned, integer(bound["N"]) or 0)


_OUTSIDE = [_shape(text) for text, _, _ in _COUNTED[:2]]
_INSIDE = [_shape(text) for text, _, _ in _COUNTED[4:6]]
_INSIDE_TWICE = [_shape(text) for text in _TWICE[:2]]
_LOOP = _shape(_COUNTED[8][0])
_OF_TEXT = _shape("F=lambda G,AA=0:eval(A*N+B+C*N)")


def _spellings(program: ParsedSource, repeat: _Repeat, times: int) -> Iterator[Tree]:
    step, argument = repeat.step, repeat.bound["G"]
    bound = {"K": ("name", program.unused[0]), **repeat.bound, "E": step}
    uses = [place for place, node in trees.walk(step) if node == argument][:_MOST_USES]
    for shapes, places in ((_OUTSIDE, [()]), (_INSIDE, uses)):
        for shape, sign in zip(shapes, (1, -1), strict=True):
            for place in places:
                start = number(sign * (times - 1))
                yield built(shape, {**bound, "N": start, "AROUND": (step, place)})
    for shape in _INSIDE_TWICE if times == 2 else ():
        yield from (built(shape, {**bound, "AROUND": (step, place)}) for place in uses)
    if program.version >= (3, 8):
        counts = ("call", ("name", "range"), number(times))
        longer = ("bin", "*", argument, number(min(9, 2 + times // 4)))
        for items in (argument, longer, counts):
            for last in (times - 1, -1):
                yield built(_LOOP, {**bound, "B": items, "N": number(last)})
    if bound["K"] not in (node for _, node in trees.walk(step)):
        yield from _as_text(program, bound, uses, times)


def _as_text(
    program: ParsedSource, bound: Bindings, uses: list[trees.TreePath], times: int
) -> Iterator[Tree]:
    step, argument = bound["E"], bound["G"]
    for value, stride in _assigned(step):
        target = "sub", argument, ("slice", None, None, stride)
        for code in program.quoted(("block", ("assign", target, value))):
            yield built(_EXEC, {**bound, "S": ("str", "", code + ";"), "N": number(times)})
    for place in uses[:1] * (len(uses) == 1):
        for code in program.quoted(("block", ("expr", trees.put(step, place, ("name", "\1"))))):
            before, after = code.split("\1", 1)
            parts = {"A": before, "B": argument[1], "C": after}
            texts = {name: ("str", "", text) for name, text in parts.items()}
            yield built(_OF_TEXT, {**bound, **texts, "N": number(times)})


def _assigned(step: Tree) -> Iterator[tuple[Tree, Tree | None]]:
    """What to assign to a slice of the argument, and that slice's stride."""
    back = number(-1)
    reverse = ("slice", None, None, back)
    ways: list[tuple[Tree, Tree | None]] = [(step, None)]
    for place, node in trees.walk(step):
        if node[0] == "sub" and node[2] == reverse:
            ways.append((trees.put(step, place, node[1]), back))
    for value, stride in ways:
        is_listed = value[0] == "list" and len(value) == 2 and value[1][0] == "star"
        yield value[1][2] if is_listed else value, stride


@trick(
    "another way to repeat a step",
    "f=lambda g,k=3:-k*g or f(h(g),k-1) => f=lambda g:[g:=h(g)for k in g][3]",
    "f=lambda g:[g:=h(*g)for k in g][1] => f=lambda g,*k:h(*k or f(g,*g))",
    "f=lambda g,k=3:-k*g or[*zip(*f(g,k-1))][::-1] => f=lambda g:exec('g[::-1]=zip(*g);'*4)or g",
    "f=lambda g:[g:=h(g)for k in g][2] => f=lambda g:eval('h('*3+'g'+')'*3)",
)
def respell_repeats(program: ParsedSource) -> Iterator[Tree]:
    for place, node in program.nodes:
        if node[0] in ("assign", "def") and program.unused and program.version[0] == 3:
            for repeat in _repeats(node):
                fewer = range((repeat.times - 1) % _PERIOD + 1, min(repeat.times, 11), _PERIOD)
                for times in (repeat.times, *fewer) if repeat.times > 0 else ():
                    yield from (program.put(place, w) for w in _spellings(program, repeat, times))
