"""A function that applies one step to its argument several times, in each of its spellings."""

from collections.abc import Iterator
from typing import NamedTuple

from golfbench.syntax import nodes as py
from golfbench.syntax.nodes import Tree, number, string
from golfbench.syntax.parsing import parsed_here
from golfbench.syntax.tree import Place
from golfbench.tools.shorten.arithmetic import integer, substituted
from golfbench.tools.shorten.catalogue.matching import Bindings, Surrounding
from golfbench.tools.shorten.passes import trick
from golfbench.tools.shorten.passes.grids import popped, turned
from golfbench.tools.shorten.passes.templates import code, fit, fits, reads, uses
from golfbench.tools.shorten.program import ParsedSource, of_kind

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
    "F=lambda G,K=0,AA=0:AROUND(K or F(G,G))",
    "F=lambda G,K=1,AA=0:K and F(E,0)or G",
    "F=lambda G,AA=0:(K:=lambda G:E)(K(G))",
    "F=lambda H,K=lambda G:E,AA=0:K(K(H))",
]
_BY_EXEC = "F=lambda G,AA=0:exec(S*N)or G"
_BY_MAP = "F=lambda G:[*map(H:=lambda*X,BB=0:A,*map(H,*G))]"
_OF_TEXT = "F=lambda G,AA=0:eval(A*N+B+C*N)"
# The argument is doubled until it has more than N items, and the slice gives one copy back. That
# takes an argument of a known length. Beside each is the number of steps that need no doubling.
_DOUBLING = [
    ("F=lambda G,AA=0:G[N:]or AROUND(F(G*2))", 0),
    ("F=lambda G,AA=0:AROUND(G[N:]or F(G*2))", 1),
]
_LENGTHS = 3, 10  # to try, where the argument's is not known
_SHAPES = _COUNTED + [(text, 0, 2) for text in _TWICE]
_OUTSIDE = [text for text, _, _ in _COUNTED[:2]]
_INSIDE = [text for text, _, _ in _COUNTED[4:6]]
_LOOP = _COUNTED[8][0]
_PERIOD = 4  # a step that turns a grid is back where it began after so many
_MOST_USES, _MOST_DOUBLINGS, _MOST_STEPS = 4, 12, 6
_MOST_GROWTH = 3  # characters


class _Repeat(NamedTuple):
    bound: Bindings
    step: Tree
    times: int
    is_original: bool = True  # the step is as the program has it

    @property
    def counter(self) -> Tree:
        return self.bound.get("K", py.Name(""))


def _repeats(node: Tree) -> Iterator[_Repeat]:
    for text, slope, start in _SHAPES:
        for bound in fits(node, text):
            step = bound.get("E") or code("AROUND(G)", **bound)
            yield _Repeat(bound, step, slope * (integer(bound.get("N")) or 0) + start)
    for bound in fits(node, _BY_MAP):
        yield _Repeat({**bound, "AA": bound["BB"]}, code("[A for X in zip(*G)]", **bound), 2)
    for bound in fits(node, "F=lambda G,AA=0:eval(S*N+B+C)"):
        yield from (_Repeat(bound, step, integer(bound["N"]) or 0) for step in _in_text(bound))
    for bound in fits(node, _BY_EXEC):
        run = bound["S"]
        match isinstance(run, py.Str) and parsed_here(run.value):
            case py.Block([py.Assign([py.Subscript(_, py.Slice(None, None, stride))], value)]):
                step = code("[*A]", A=value) if isinstance(value, py.Call) else value
                step = code("A[::B]", A=step, B=stride) if stride else step
                yield _Repeat(bound, step, integer(bound["N"]) or 0)


def _in_text(bound: Bindings) -> Iterator[Tree]:
    """The step whose first part is the string S, and whose last is in the string that C repeats."""
    match bound["S"], bound["G"], bound["C"]:
        case py.Str(_, before), py.Name(name), py.BinOp("*", py.Str(_, after), count):
            closing = after * ((integer(count) or 0) // (integer(bound["N"]) or 1))
            match parsed_here(f"{before} {name} {closing}"):
                case py.Block([py.Expr(step)]):
                    yield step


def _spellings(program: ParsedSource, repeat: _Repeat) -> Iterator[Tree]:
    step, argument, times = repeat.step, repeat.bound["G"], repeat.times
    bound = {"K": program.unused[0], **repeat.bound, "E": step}

    def spelled(text: str, **parts: Tree) -> Tree:
        return code(text, **bound | parts)

    holes = reads(step, argument)[:_MOST_USES]
    counter = bound["K"]
    for value in _recounted(counter, times) if uses(step, counter) else [counter]:
        counted = substituted(step, counter, value)
        for texts, places in ((_OUTSIDE, [Place(counted)]), (_INSIDE, reads(counted, argument))):
            for text, sign in zip(texts, (1, -1), strict=True):
                for place in places[:_MOST_USES]:
                    start = number(sign * (times - 1))
                    yield spelled(text, N=start, E=counted, AROUND=Surrounding(place))
    for text in _TWICE[:3] if times == 2 else ():
        yield from (spelled(text, AROUND=Surrounding(place)) for place in holes)
    if program.version >= (3, 8):
        longer = py.BinOp("*", argument, number(min(9, 2 + times // 4)))
        for items in (argument, longer, py.call("range", number(times))):
            yield from (spelled(_LOOP, B=items, N=number(last)) for last in (times - 1, -1))
    if uses(step, counter):
        counts = "".join(map(chr, range(times, 0, -1)))
        for text in (counts, counts[::-1]) if times < 9 else ():
            for value in (counter, code("K-1", K=counter)):
                counted = substituted(step, counter, value)
                yield spelled(_LOOP, E=counted, B=py.Str("b", text), N=number(times - 1))
        return
    for value, stride in _assigned(step):
        target = py.Subscript(argument, py.Slice(None, None, stride))
        for text in program.quoted(py.Block([py.assign(target, value)])):
            yield spelled(_BY_EXEC, S=string(text + ";"), N=number(times))
    for place in holes if len(holes) == 1 else ():
        for text in program.quoted(py.Block([py.Expr(place.put(py.Name("\1")))])):
            before, after = map(string, text.split("\1", 1))
            name = string(program.writer.text(argument))
            yield spelled(_OF_TEXT, A=before, B=name, C=after, N=number(times))


def _recounted(counter: Tree, times: int) -> list[Tree]:
    """What a step may need in place of a counter that runs another way."""
    return [code(text, K=counter, N=number(times - 1)) for text in ("K", "-K", "K+1", "N-K", "N+K")]


def _doublings(repeat: _Repeat, length: int) -> Iterator[Tree]:
    for text, free in _DOUBLING if 1 < repeat.times <= _MOST_DOUBLINGS else ():
        bound = repeat.bound | {"N": number(length * (2 ** (repeat.times - free) - 1))}
        for place in reads(repeat.step, bound["G"])[:_MOST_USES]:
            yield code(text, **bound | {"AROUND": Surrounding(place)})


def _assigned(step: Tree) -> Iterator[tuple[Tree, Tree | None]]:
    """What to assign to a slice of the argument, and that slice's stride."""
    back = number(-1)
    ways: list[tuple[Tree, Tree | None]] = [(step, None)]
    for place, node in of_kind(Place(step).walk(), py.Subscript):
        if node.index == py.Slice(None, None, back):
            ways.append((place.put(node.owner), back))
    for value, stride in ways:
        yield (fit(value, "[*A]") or {"A": value})["A"], stride


@trick(
    "another way to repeat a step",
    "f=lambda g,k=3:-k*g or f(h(g),k-1) => f=lambda g:[g:=h(g)for k in g][3]",
    "f=lambda g:[g:=h(*g)for k in g][1] => f=lambda g,*k:h(*k or f(g,*g))",
    "f=lambda g,k=3:-k*g or[*zip(*f(g,k-1))][::-1] => f=lambda g:exec('g[::-1]=zip(*g);'*4)or g",
    "f=lambda g:[g:=h(g)for k in g][2] => f=lambda g:eval('h('*3+'g'+')'*3)",
    "f=lambda g,k=3:-k*g or f(h(str([*zip(*g)][::-1])),k-1)"
    " => f=lambda g:exec('g[::-1]=zip(*h(str(g)));'*4)or g",
    wide=True,
)
def respell_repeats(program: ParsedSource) -> Iterator[Tree]:
    longest = len(program.spelled(program.tree) or "") + _MOST_GROWTH
    for place, repeat in _variants(program):
        for tree in map(place.put, _spellings(program, repeat)):
            if repeat.is_original or len(program.spelled(tree) or "") <= longest:
                yield tree


@trick(
    "double the argument to count the steps",
    "f=lambda g,k=3:-k*g or f(h(g),k-1) => f=lambda g:h(g[21:]or f(g*2))",
    wide=True,
)
def count_by_doubling(program: ParsedSource) -> Iterator[Tree]:
    given = program.argument_length
    for place, repeat in _variants(program) if given != 0 else ():
        for length in () if uses(repeat.step, repeat.counter) else [given] if given else _LENGTHS:
            yield from map(place.put, _doublings(repeat, length))


def _variants(program: ParsedSource) -> Iterator[tuple[Place, _Repeat]]:
    """Each repeat, also with fewer steps, and with its grid turned at another point."""
    for place, node in program.find(py.Assign, py.Def) if program.unused else ():
        for repeat in _repeats(node) if program.version[0] > 2 else ():
            given, grid = repeat.times if repeat.times > 0 else _PERIOD, repeat.bound["G"]
            fewer = range((given - 1) % _PERIOD + 1, min(given, _MOST_DOUBLINGS + 1), _PERIOD)
            steps = [*turned(repeat.step, grid), *popped(repeat.step, program.unused[-1])]
            longest = program.length(repeat.step) + _MOST_GROWTH
            steps = sorted((s for s in steps if program.length(s) <= longest), key=program.length)
            for times in dict.fromkeys([given, *fewer, *[2] * (2 < given < 6)]):
                for step in dict.fromkeys([repeat.step, *steps[:_MOST_STEPS]]):
                    yield place, _Repeat(repeat.bound, step, times, step is repeat.step)
