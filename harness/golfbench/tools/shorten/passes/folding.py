"""Tricks that fold loops, branches and runs of assignments into expressions."""

import contextlib
import itertools
from collections.abc import Iterator, Sequence

from golfbench.syntax import tree as trees
from golfbench.syntax.tree import Tree
from golfbench.tools.shorten.passes import symbolic, trick
from golfbench.tools.shorten.passes.counting import counted
from golfbench.tools.shorten.passes.digits import over_digits
from golfbench.tools.shorten.passes.symbolic import BREAK, CONTINUE, Inexpressible, choice, negated
from golfbench.tools.shorten.passes.templates import ONE, code, filled, fit, statements, uses
from golfbench.tools.shorten.program import ParsedSource

_LONGEST_RUN = 8  # statements
_SIMPLE = ("assign", "aug", "if", "expr")


def without_continue(body: Sequence[Tree]) -> tuple[Tree, ...]:
    """What follows a branch that ends in `continue`, as that branch's `else`."""
    for at, statement in enumerate(body):
        if statement[0] == "if" and statement[2][-1] == CONTINUE and not statement[3]:
            test, then = statement[1], statement[2][:-1]
            rest = "block", *without_continue(body[at + 1 :])
            branch = ("if", test, then, rest) if then[1:] else ("if", negated(test), rest, None)
            return *body[:at], branch
    return tuple(body)


def _single(body: Sequence[Tree]) -> Tree:
    """The last statement, with the values of the assignments before it."""
    if not body or body[-1] == BREAK:
        raise Inexpressible
    values, last = symbolic.after(body[:-1], {}), symbolic.plain(body[-1])
    if any(uses(value, name) for name, value in values.items()):
        raise Inexpressible
    return filled(last, values)


def _innermost(loop: Tree) -> tuple[list[Tree], Tree]:
    """Nested loops and tests as a comprehension's clauses, and the block or statement inside."""
    clauses, node = [], loop
    while node is loop or (node[0] in ("loop", "if") and not node[-1]):
        clauses.append(("for", *node[1:3]) if node[0] == "loop" else ("when", node[1]))
        body = without_continue(node[-2][1:])
        try:
            node = _single(body)
        except Inexpressible:
            return clauses, ("block", *body)
    return clauses, ("block", node)


def _search(loop: Tree) -> Iterator[list[Tree]]:
    """A loop that looks for one item, to return, to break or to set a flag."""
    clauses, block = _innermost(loop)
    *outer, (kind, test, *_) = clauses
    targets = [("name", name) for c in clauses if c[0] == "for" for name in trees.names(c[1])]
    if kind != "when" or len(block) < 2:
        return
    found = code("any(A for CC in CC)", A=test, CC=tuple(outer))
    then = block[:-1] if block[-1] == BREAK else block
    if uses(block, *targets):
        if block[1][0] == "return" and block[1][1]:
            items = "comp", "[]", block[1][1], *clauses
            yield [("if", items, ("block", code("return A[0]", A=items)), None)]
    elif block[-1] == BREAK or block[-1][0] == "return" or fit(block[-1], "X=A"):
        if len(then) > 1:
            yield [("if", found, then, loop[4])]
        elif loop[4]:
            yield [("if", negated(found), loop[4], None)]


def _is_text(item: Tree, start: Tree | None) -> bool:
    return start[0] == "str" if start else any(n[0] in ("str", "fstr") for _, n in trees.walk(item))


def _total(name: Tree, new: Tree, clauses: list[Tree], start: Tree | None) -> Iterator[Tree]:
    """The variable's value after a loop in which it becomes `new` each time."""
    new = new[:2] + new[:1:-1] if new[:2] == ("bin", "*") and new[3] == name else new
    while new[:2] == ("bin", "+") and new[2][:2] == ("bin", "+"):  # (t+a)+b as t+(a+b)
        new = "bin", "+", new[2][2], symbolic.evaluated(("bin", "+", new[2][3], new[3]), {})
    parts = {"X": name, "CC": tuple(clauses)}
    if new[0] == "bin" and uses(new, name) == 1 and name in new[2:]:
        item, backwards = new[3] if new[2] == name else new[2], new[2] != name
        items = "comp", "[]", item, *clauses
        if new[1] == "+" and item[0] == "list" and len(item) == 2:
            whole = "comp", "[]", item[1], *clauses
            yield code("A[::-1]+X" if backwards else "X+A", X=name, A=whole)
        elif new[1] == "+" and start and start[0] == "list":
            yield code("sum(A,X)", X=name, A=items)
        elif new[1] == "+" and _is_text(item, start):
            text = "''.join(B[::-1])+X" if backwards else "X+''.join(A for CC in CC)"
            yield code(text, A=item, B=items, **parts)
        elif new[1] == "|" and item[0] == "set":
            yield code("X|{A for CC in CC}", A=item[1], **parts)
        elif new[1] in ("+", "-"):
            if item == ONE and clauses[-1][0] == "when":
                item, parts["CC"] = symbolic.boolean(clauses[-1][1]), tuple(clauses[:-1])
            yield code(f"X{new[1]}sum(A for CC in CC)", A=item, **parts)
        elif new[1] in ("*", "&") and symbolic.is_boolean(item):
            yield code("X*all(A for CC in CC)", A=item, **parts)
    elif new[0] == "bool" and uses(new, name) == 1 and name in new[2:]:
        word = "name", "all" if new[1] == "and" else "any"
        item = new[3] if new[2] == name else new[2]
        yield *new[:2], name, code("F(A for CC in CC)", F=word, A=item, **parts)
    elif new[0] == "call" and new[1][1:] in (("max",), ("min",)) and name in new[2:4]:
        item = new[3] if new[2] == name else new[2]
        yield code("F([X]+[A for CC in CC])", F=new[1], A=item, **parts)
        yield code("F(A for CC in CC)", F=new[1], A=item, **parts)


def _totals(loop: Tree, before: Sequence[Tree]) -> Iterator[list[Tree]]:
    """A loop that only adds to some variables, or keeps their extremes."""
    clauses, block = _innermost(loop)
    values = symbolic.after(block[1:], {})
    for name, new in values.items():
        for word, test in (("max", "A>X"), ("max", "A>=X"), ("min", "A<X"), ("min", "A<=X")):
            if clauses[-1][0] == "when" and fit(clauses[-1][1], test) == {"A": new, "X": name}:
                values[name], clauses = ("call", ("name", word), name, new), clauses[:-1]
    carried = [name for name, value in values.items() if uses(value, name)]
    ways = []
    for name in carried:
        others = [each for each in carried if each != name]
        if uses(("block", *clauses), *carried) or uses(values[name], *others):
            return
        start = next((s[-1] for s in before[::-1] if s[0] == "assign" and name in s[1:-1]), None)
        ways.append([("assign", name, v) for v in _total(name, values[name], clauses, start)])
    yield from map(list, itertools.product(*ways)) if ways else ()


def _folds(loop: Tree, before: Sequence[Tree]) -> Iterator[list[Tree]]:
    """Statements without a loop that do the same."""
    with contextlib.suppress(Inexpressible):
        yield from _search(loop)
        yield from () if loop[4] else _totals(loop, before)


def without_loops(block: Tree) -> Tree:
    """With every loop folded that can be, the inner ones first where it takes that."""
    done: list[Tree] = []
    for statement in block[1:]:
        if statement[0] == "while":
            ways = itertools.chain(counted(statement, done), over_digits(statement, done))
            *done, statement = next(ways, [*done, statement])
        if statement[0] == "loop" and (folded := next(_folds(statement, done), None)):
            done += folded
        elif statement[0] in ("loop", "while", "if"):
            inner = tuple(without_loops(p) if p and p[0] == "block" else p for p in statement)
            again = _folds(inner, done) if inner[0] == "loop" and inner != statement else iter(())
            done += next(again, [inner])
        else:
            done.append(statement)
    return "block", *done


def _started(before: Sequence[Tree], new: list[Tree]) -> list[Tree]:
    """Join each variable's first value to the statement that stands for its loop."""
    kept = list(before)
    with contextlib.suppress(Inexpressible):
        names = symbolic.after(new, {})
        starts: dict[Tree, Tree] = {}
        for at in range(len(kept) - 1, -1, -1):
            if fit(kept[at], "X=A") and kept[at][1] in names and kept[at][1] not in starts:
                _, name, value = kept.pop(at)
                starts[name] = value
        return kept + [("assign", *pair) for pair in symbolic.after(new, starts).items()]
    return [*before, *new]


@trick(
    "an expression for a loop",
    "t=0\nfor c in s:\n k=c*c\n if k>9:t+=k => t=sum(c*c for c in s if c*c>9)",
    "p=True\nfor d in a:\n if n%d==0:p=False;break => p=all(n%d for d in a)",
    "for d in a:\n if d>n:break\nelse:f() => if all(d<=n for d in a):f()",
    "r=''\nfor c in s:\n if c:r+=a\n else:r+=b => r=''.join(a if c else b for c in s)",
    "p=1;d=2\nwhile d<n:p=p and n%d;d+=1 => p=1and all(n%d for d in range(2,n))",
    "m=0\nfor x in a:\n if x>m:m=x => m=max(x for x in a)",
)
def fold_loops(program: ParsedSource) -> Iterator[Tree]:
    for place, node in statements(program, "loop", "while"):
        block, at = trees.at(program.tree, place[:-1]), place[-1]
        ways = counted(node, block[1:at]) if node[0] == "while" else [block[1 : at + 1]]
        for *before, loop in ways:
            for new in _folds(loop, before):
                yield program.put(place[:-1], ("block", *_started(before, new), *block[at + 1 :]))


def as_lambda(definition: Tree) -> Tree | None:
    with contextlib.suppress(Inexpressible):
        return "lambda", definition[2], symbolic.result(without_loops(definition[3])[1:], {})
    return None


@trick(
    "a lambda for a whole body",
    "def f(n):\n if n<2:return False\n for d in a:\n  if n%d==0:return False\n return True"
    " => f=lambda n:n>=2and all(n%d for d in a)",
    "def f(n):\n t=''\n if n>1:t+='s'\n return t => f=lambda n:'s'*(n>1)",
)
def fold_functions(program: ParsedSource) -> Iterator[Tree]:
    for place, node in statements(program, "def"):
        if function := as_lambda(node):
            yield program.put(place, ("assign", node[1], function))


@trick(
    "one assignment for several",
    "t='a'\nif n>1:t+='s'\nf(t) => f('a'+'s'*(n>1))",
    "if n%2:n*=3\nelse:n//=2 => n=n*3if n%2else n//2",
)
def fold_runs(program: ParsedSource) -> Iterator[Tree]:
    for place, first in statements(program, *_SIMPLE):
        block, start = trees.at(program.tree, place[:-1]), place[-1]
        values: dict[Tree, Tree] = {}
        for stop in range(start + 1, min(len(block), start + _LONGEST_RUN) + 1):
            try:
                values = symbolic.after([block[stop - 1]], values)
            except Inexpressible:
                break
            if stop == start + 1 and first[0] != "if":
                continue
            head, tail = block[:start], block[stop:]
            rest = program.put(place[:-1], (*head, *tail))
            live = {n: v for n, v in values.items() if uses(rest, n) or uses(v, n)}
            if len(live) < stop - start or first[0] == "if":
                names, given = (s[1] if len(s) == 2 else s for s in _sides(live))
                yield program.put(place[:-1], (*head, ("assign", names, given), *tail))
            if tail:
                yield program.put(place[:-1], (*head, *filled(("block", *tail), values)[1:]))


def _sides(values: dict[Tree, Tree]) -> tuple[Tree, Tree]:
    return ("tuple", *values), ("tuple", *values.values())


def _merged(test: Tree, yes: Tree, no: Tree) -> Tree:
    """Two statements or expressions that differ in one part, as one."""
    if yes[0] in trees.EXPRESSIONS and no[0] in trees.EXPRESSIONS:
        return choice(test, yes, no)
    if yes[:3] != no[:3] and "aug" in (yes[0], no[0]):
        yes, no = symbolic.plain(yes), symbolic.plain(no)
    if yes[:-1] != no[:-1] or yes[0] in trees.COMPOUND or type(yes[-1]) is not tuple or not no[-1]:
        raise Inexpressible
    return *yes[:-1], _merged(test, yes[-1], no[-1])


def _one_statement(body: Sequence[Tree]) -> Tree:
    if body and body[0][0] == "if" and body[0][2][-1][0] == "return" and not body[0][3]:
        body = [(*body[0][:3], ("block", *body[1:]))]
    last = body[0] if len(body) == 1 else _single(body)
    if last[0] == "if" and last[3]:
        return _merged(last[1], _one_statement(last[2][1:]), _one_statement(last[3][1:]))
    return last


@trick(
    "one statement for its branches",
    "if a:print(x)\nelif b:print(y)\nelse:print(z) => print(x if a else y if b else z)",
    "if a:f();g(x)\nelse:h();g(x) => if a:f()\nelse:h()\ng(x)",
)
def merge_branches(program: ParsedSource) -> Iterator[Tree]:
    for place, node in statements(program, "if"):
        block, (_, test, then, other) = trees.at(program.tree, place[:-1]), node
        with contextlib.suppress(Inexpressible):
            if other:
                yield program.put(place, _one_statement([node]))
            elif then[-1][0] == "return" or then[-1] == CONTINUE:
                whole = _one_statement(without_continue(block[place[-1] :]))
                yield program.put(place[:-1], (*block[: place[-1]], whole))
        if other and then[-1] == other[-1]:
            yield program.put(place, ("if", test, then[:-1], other[:-1]), then[-1])
        if other and then[1:2] == other[1:2]:
            branches = (("block", *each[2:]) for each in (then, other))
            yield program.put(place, *then[1:2], ("if", test, *branches))


@trick("a not inside", "not any(n%d==0for d in a) => all(n%d for d in a)")
def negate_searches(program: ParsedSource) -> Iterator[Tree]:
    for place, node in program.changed:
        match node:
            case ("un", "not", ("call", _, ("comp", *_)) as test) | (
                "bin",
                "-",
                ("num", "1"),
                ("call", _, ("comp", *_)) as test,
            ):
                yield program.put(place, negated(test))
