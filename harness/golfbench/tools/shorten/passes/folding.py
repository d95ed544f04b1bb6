"""Tricks that fold loops into comprehensions, and so whole functions into lambdas."""

import contextlib
import itertools
from collections.abc import Iterator, Sequence

from golfbench.syntax import nodes as py
from golfbench.syntax import tree as trees
from golfbench.syntax.nodes import Tree
from golfbench.syntax.tree import Place
from golfbench.tools.shorten.passes import scans, symbolic, trick
from golfbench.tools.shorten.passes.blocks import from_block_start, functions
from golfbench.tools.shorten.passes.counting import counted, multiplied
from golfbench.tools.shorten.passes.digits import over_digits
from golfbench.tools.shorten.passes.effects import empties, lowered
from golfbench.tools.shorten.passes.reductions import Reducer
from golfbench.tools.shorten.passes.restating import bodies
from golfbench.tools.shorten.passes.scans import Scan, Turn
from golfbench.tools.shorten.passes.simplifying import neat, simplified
from golfbench.tools.shorten.passes.symbolic import (
    NEVER,
    Inexpressible,
    condition,
    factored,
    is_finished,
    negated,
    outcomes,
    with_outcomes,
)
from golfbench.tools.shorten.passes.templates import Values, code, uses
from golfbench.tools.shorten.program import ParsedSource

# The outcome of a turn of a loop is a returned value, or a call of one of these with the
# variables' values.
_GO_ON, _STOP = py.Name("#continue"), py.Name("#break")
_PURE_SCANS = scans.by_prefix, scans.by_neighbour


def _is(outcome: Tree, kind: Tree) -> bool:
    return isinstance(outcome, py.Call) and outcome.function == kind


def _values(tree: Tree, kind: Tree, names: Sequence[Tree]) -> dict[Tree, Tree]:
    """Each variable's value, given that the turn ends in this way."""

    def value(at: int) -> Tree:
        return with_outcomes(
            tree, lambda end: end.args[at] if isinstance(end, py.Call) and _is(end, kind) else NEVER
        )

    return {name: value(at) for at, name in enumerate(names)}


def variables(tree: Tree) -> list[Tree]:
    """Those that its statements assign to."""
    targets = (t for each in trees.find(tree, py.Assign) for t in each.targets)
    targets_of_loops = (each.target for each in trees.find(tree, py.For))
    return [*dict.fromkeys(trees.find(py.Tuple([*targets, *targets_of_loops]), py.Name))]


class Folder:
    """Folds the loops of lowered statements. `scan` is for variables that a loop also reads."""

    def __init__(
        self, body: Sequence[Tree], fresh: Sequence[Tree], scan: Scan | None = None
    ) -> None:
        self._whole, self._empties = py.Block(body), empties(body)
        self._fresh, self._scan = iter(fresh), scan
        self.has_scanned = False

    def without_loops(self, body: Sequence[Tree], earlier: Sequence[Tree] = ()) -> list[Tree]:
        """The earlier statements, and then the body with every loop folded that can be."""
        done = [*earlier]
        for written in body:
            statement = trees.mapped(written, self.in_block)
            with contextlib.suppress(Inexpressible):
                statement = multiplied(statement) if type(statement) is py.While else statement
            if isinstance(statement, py.While):
                ways = itertools.chain(counted(statement, done), over_digits(statement, done))
            else:
                ways = itertools.chain([(done, statement)])
            for before, loop in ways:
                with contextlib.suppress(Inexpressible):
                    new = self._folded(loop, written) if isinstance(loop, py.For) else [loop]
                    done = [*before, *new]
                    break
            else:
                done.append(statement)
        return done

    def in_block(self, part: Tree) -> Tree:
        return py.Block(self.without_loops(part.statements)) if isinstance(part, py.Block) else part

    def _folded(self, loop: py.For, written: Tree) -> list[Tree]:
        """`written` is what stands for the loop in the whole."""
        if isinstance(loop.items, py.Comprehension):  # it would be merged with the loop too soon
            items = py.Name(f"#items{hash(loop.items)}")
            folded = self._folded(py.amended(loop, items=items), written)
            return [trees.replace(each, items, loop.items) for each in folded]
        names, targets = variables(loop), [*trees.find(loop.target, py.Name)]
        tree = symbolic.result(
            loop.body.statements,
            {},
            lambda values: py.Call(_GO_ON, [values.get(name, name) for name in names]),
            lambda values: py.Call(_STOP, [values.get(name, name) for name in names]),
        )
        step = {n: v for n, v in _values(tree, _GO_ON, names).items() if n not in targets}
        head = py.ForClause(loop.target, loop.items)
        turn = Turn(head, {n: v for n, v in step.items() if v != n}, self._empties, self._fresh)
        live = [name for name in names if uses(self._whole, name) > uses(written, name)]
        exits = [each for each in outcomes(tree) if not _is(each, _GO_ON)]
        test = condition(tree, exits.__contains__)
        finals = [(name, self._final(turn, name, test)) for name in live if name in turn.step]
        ending: list[Tree] = [py.assign_all(finals)] if finals else []
        ending += loop.orelse.statements if loop.orelse else ()
        if not exits:
            return ending

        def first(value: Tree) -> Tree:
            if value == NEVER or not uses(value, *targets, *turn.step):
                return value
            items = py.Comprehension("()", value, [head, py.IfClause(test)])
            return py.call("next", self._resolved(turn, items))

        found = py.call("any", self._resolved(turn, py.Comprehension("()", test, [head])))
        if all(_is(each, _STOP) for each in exits):
            if not live:
                return [py.If(negated(simplified(found)), py.Block(ending), None)]
            stopped = _values(tree, _STOP, names)
            then: Tree = py.assign_all([(name, first(stopped[name])) for name in live])
        elif not any(_is(each, _STOP) for each in exits):
            then = py.Return(first(with_outcomes(tree, lambda v: v if v in exits else NEVER)))
        else:
            raise Inexpressible
        lost = [py.assign(name, NEVER) for name in live if name in targets]
        return [py.If(simplified(found), py.Block([then]), py.Block([*lost, *ending]))]

    def _final(self, turn: Turn, name: Tree, test: Tree) -> Tree:
        """The value after a loop that `test` did not end. An unknown one may never be needed."""

        def resolve(node: Tree) -> Tree:
            if isinstance(node, py.Comprehension) and node.clauses[0] == turn.head:
                return self._resolved(turn, node)
            return node

        total = None
        with contextlib.suppress(Inexpressible):
            total = trees.rewrite(Reducer(*turn).total(name), resolve)
        others = (new for other, new in turn.step.items() if other != name)
        if not total or uses(py.Tuple([test, *others]), name):
            self.has_scanned = True
            with contextlib.suppress(Inexpressible):
                if self._scan is scans.by_walrus:
                    return scans.last_value(turn, name, total)
        return total or py.Name("#unknown")

    def _resolved(self, turn: Turn, items: py.Comprehension) -> Tree:
        if not turn.read_by(py.Tuple([items.element, *items.clauses[1:]])):
            return items
        self.has_scanned = True
        if not self._scan:
            raise Inexpressible
        return self._scan(turn, items)


def _boldly(node: Tree) -> Tree:
    """As if a loop never had no items, and its first value never counted."""
    match node:
        case py.Call(py.Name("max" | "min") as word, [py.List([_, py.Star(_, items)]), *key]):
            return neat(py.Call(word, [items, *key]))
        case py.Subscript(py.List([_, py.Star(_, items)]), index):
            return py.Subscript(items, index)
        case py.Call(py.Name("next"), [py.Comprehension() as items]):
            return code("A[0]", A=py.amended(items, brackets="[]"))
    return node


def spellings(value: Tree) -> list[Tree]:
    """Of an expression that statements gave: from the likeliest to be short to the safest."""
    short = simplified(factored(value))
    ways = dict.fromkeys([trees.rewrite(short, _boldly), short, value])
    return [each for each in ways if is_finished(each)]


def folded_values(
    body: Sequence[Tree], fresh: Sequence[Tree], ways: Sequence[Scan] = _PURE_SCANS
) -> Iterator[tuple[Values, Tree]]:
    """What lowered statements return, with the first values of any walrus's variables."""
    for scan in ways:
        folder = Folder(body, fresh, scan)
        with contextlib.suppress(Inexpressible):
            yield scans.started(symbolic.result(folder.without_loops(body), {}))
        if not folder.has_scanned:
            break


def as_lambda(function: py.Def, fresh: Sequence[Tree]) -> py.Lambda | None:
    for body in bodies(function):
        for _, value in folded_values(body, fresh):
            if is_finished(value):
                return py.Lambda(function.params, factored(value))
    return None


def with_helpers_folded(program: ParsedSource) -> Iterator[tuple[Place, py.Def]]:
    """Each function. One that uses others comes again, in a program where those are lambdas."""
    for place, function in functions(program):
        yield place, function
        tree: Tree = program.tree
        for other, helper in program.find(py.Def):
            is_used = other.parent is place.parent and uses(function.body, helper.name)
            if is_used and helper != function and (value := as_lambda(helper, program.unused)):
                tree = other.within(tree).put(py.assign(helper.name, value))
        if tree is not program.tree:
            yield place.within(tree), function


def _functions(function: py.Def, starts: Values, value: Tree) -> Iterator[Tree]:
    given = function.params.names
    varying = {n: v for n, v in starts.items() if n in given or uses(v, *given)}
    if varying:
        firsts = [py.assign(name, start) for name, start in starts.items()]
        yield py.amended(function, body=py.Block([*firsts, py.Return(value)]))
    copies = {name: start for name, start in varying.items() if start in given}
    defaults = (
        py.Param("", name, py.number(0) if name in varying else start)
        for name, start in starts.items()
        if name not in given and name not in copies
    )
    params = py.Params([*function.params.items, *defaults])
    yield py.assign(function.name, py.Lambda(params, trees.replace_all(value, copies)))


@trick(
    "a lambda for a whole body",
    "def f(n):\n if n<2:return False\n for d in a:\n  if n%d==0:return False\n return True"
    " => f=lambda n:n>=2and all(n%d for d in a)",
    "def f(n):\n t=''\n if n>1:t+='s'\n return t => f=lambda n:'s'*(n>1)",
    "def f(a):\n s=set()\n for x in a:\n  if x in s:return x\n  s.add(x)"
    " => f=lambda a:[x for d,x in enumerate(a)if x in a[:d]][0]",
    "def f(a):\n p=t=0\n for x in a:t+=x<p;p=x\n return t"
    " => f=lambda a:sum(x<b for b,x in zip(a,a[1:]))",
    "def f(a):\n m=0\n for x in a:\n  if g(x)>m:m=g(x);r=x\n return r"
    " => f=lambda a:max(a,key=lambda x:g(x))",
    "def f(s):\n t=0\n for c in s:\n  if c=='+':t+=1\n  elif c=='-':t-=1\n return t"
    " => f=lambda s:s.count('+')-s.count('-')",
    "def f(a):\n r=[0]*9\n for x in a:r[x]+=1\n return r"
    " => f=lambda a:[a.count(b)for b in range(9)]",
    structural=True,
)
def fold_functions(program: ParsedSource) -> Iterator[Tree]:
    return _folded_functions(program, _PURE_SCANS)


@trick(
    "a walrus for what a loop carries",
    "def f(a):\n t=m=0\n for x in a:t+=x;m=max(m,t)\n return m"
    " => f=lambda a,t=0:max(t:=t+x for x in a)",
    "def f(a):\n p=t=0\n for x in a:t+=x>p;p=x\n return t"
    " => f=lambda a,p=0:sum(p<(p:=x)for x in a)",
    structural=True,
)
def scan_functions(program: ParsedSource) -> Iterator[Tree]:
    if program.version >= (3, 8):
        found = _folded_functions(program, [scans.by_walrus])
        yield from (tree for tree in found if any(trees.find(tree, py.Walrus)))


def _folded_functions(program: ParsedSource, ways: Sequence[Scan]) -> Iterator[Tree]:
    for place, function in with_helpers_folded(program):
        for body in bodies(function) if isinstance(place.node, py.Def) else ():
            for starts, value in folded_values(body, program.unused, ways):
                for each in spellings(value):
                    yield from map(place.put, _functions(function, starts, each))


def _started(before: Sequence[Tree], new: list[Tree]) -> list[Tree]:
    """Join each variable's first value to the statement that stands for its loop."""
    with contextlib.suppress(Inexpressible):
        names, kept, starts = symbolic.after(new, {}), list[Tree](), dict[Tree, Tree]()
        for each in reversed(before):
            if py.is_assign(each) and each.target in names and each.target not in starts:
                starts[each.target] = each.value
            else:
                kept.insert(0, each)
        values = symbolic.after(new, starts, symbolic.branch)
        return kept + [py.assign(*pair) for pair in values.items()]
    return [*before, *new]


@trick(
    "an expression for a loop",
    "t=0\nfor c in s:\n k=c*c\n if k>9:t+=k => t=sum(c*c for c in s if c*c>9)",
    "p=True\nfor d in a:\n if n%d==0:p=False;break => p=all(n%d for d in a)",
    "for d in a:\n if d>n:break\nelse:f() => if all(d<=n for d in a):f()",
    "r=''\nfor c in s:\n if c:r+=a\n else:r+=b => r=''.join(a if c else b for c in s)",
    "p=1;d=2\nwhile d<n:p=p and n%d;d+=1 => p=1and all(n%d for d in range(2,n))",
    "m=0\nfor x in a:\n if x>m:m=x => m=max(a)",
    "while n>=v:r+=s;n-=v => r=r+n//v*s;n=n%v",
)
def fold_loops(program: ParsedSource) -> Iterator[Tree]:
    for place, node in program.find(py.For, py.While):
        with contextlib.suppress(Inexpressible):
            loop = lowered([node])
            folder = Folder([place.put(), *loop], program.unused)
            *before, last = folder.without_loops(loop, place.before) or [node]
            if not isinstance(last, (py.For, py.While)):
                for block in spellings(py.Block(_started(before, [last]))):
                    yield from_block_start(place, (each.node for each in Place(block).children()))


@trick(
    "a for loop for a while",
    "i=1\nwhile i<=n:f(i);i+=1 => for i in range(1,n+1):f(i)",
    "r=[]\nwhile len(r)<n:r+=f(), => r=[]\nfor _ in range(n):r+=f(),",
    "while n:n-=1;f(n) => for n in range(n,0,-1):f(n-1)",
    "m=n\nwhile m>0:t+=m%10;m//=10 => t=t+sum(map(int,str(n)))",
    "while n:s=str(n%2)+s;n//=2 => s=bin(n)[2:]+s",
    "while n:d=n%10;t+=d*d;n//=10 => for n in map(int,str(n)):t=t+n*n",
)
def replace_whiles(program: ParsedSource) -> Iterator[Tree]:
    for place, loop in program.find(py.While):
        for before, new in (*counted(loop, place.before), *over_digits(loop, place.before)):
            yield from_block_start(place, [*before, new])
