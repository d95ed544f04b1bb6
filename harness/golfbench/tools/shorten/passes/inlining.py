"""Tricks that put a function's body where it is called, and a loop's where its items are made."""

from collections.abc import Callable, Iterator, Sequence

from golfbench.syntax import tree as trees
from golfbench.syntax.tree import Tree, TreePath
from golfbench.tools.shorten.passes import symbolic, trick
from golfbench.tools.shorten.passes.folding import as_lambda
from golfbench.tools.shorten.passes.templates import code, filled, fit, statements, uses
from golfbench.tools.shorten.program import ParsedSource


def _arguments(slots: Tree, call: Tree) -> dict[Tree, Tree] | None:
    """Each parameter's value in this call."""
    if any(slot[1] for slot in slots[1:]) or any(each[0] == "star" for each in call[2:]):
        return None
    values = {slot[2]: slot[3] for slot in slots[1:]}
    values |= zip(list(values), (each for each in call[2:] if each[0] != "kw"), strict=False)
    values |= {("name", each[1]): each[2] for each in call[2:] if each[0] == "kw"}
    return values if all(values.values()) else None


@trick(
    "inline a function",
    "def g(x):y=x*x;return y\nf(g(a),g(b)) => f(a*a,b*b)",
    "g=lambda x:-x;map(g,a) => (-x for x in a)",
    kind="inlining",
)
def inline_expressions(program: ParsedSource) -> Iterator[Tree]:
    for place, node in statements(program, "def", "assign"):
        rest = program.put(place)
        if (node[0] == "assign" and node[2][0] != "lambda") or not uses(rest, node[1]):
            continue
        if function := as_lambda(node) if node[0] == "def" else node[2]:
            yield _with_calls_replaced(rest, node[1], function)


def _with_calls_replaced(tree: Tree, name: Tree, function: Tree) -> Tree:
    _, slots, value = function

    def change(node: Tree) -> Tree:
        if node[0] != "call":
            return node
        if node[1] == name and (values := _arguments(slots, node)) is not None:
            return filled(value, values)
        if len(node) == 4 and node[2] == name and len(slots) == 2:
            text = {"map": "(A for X in B)", "filter": "(X for X in B if A)"}.get(node[1][-1])
            return code(text, A=value, X=slots[1][2], B=node[3]) if text else node
        return node

    return trees.replace(trees.rewrite(tree, change), name, function)


def _returning(body: Sequence[Tree], use: Callable[[Tree], Sequence[Tree]]) -> list[Tree]:
    """With `use` of its value in place of each `return`, and an `else` for what that skips."""
    for at, statement in enumerate(body):
        if statement[0] == "return":
            return [*body[:at], *use(statement[1] or ("name", "None"))]
        if not any(node[0] == "return" for _, node in trees.walk(statement)):
            continue
        later = body[at + 1 :]
        if statement[0] == "if":
            ways = ((*(block or ())[1:], *later) for block in statement[2:])
            branches = (("block", *_returning(way, use)) for way in ways)
            return [*body[:at], ("if", statement[1], *branches)]
        if statement[0] in ("loop", "while"):
            inside = _expanded(
                statement[-2], lambda s: s[0] == "return" and [*use(s[1]), symbolic.BREAK]
            )
            return [*body[:at], (*statement[:-2], inside, ("block", *_returning(later, use)))]
    return list(body)


def _expanded(tree: Tree, change: Callable[[Tree], Sequence[Tree] | bool | None]) -> Tree:
    """Replace each statement for which `change` gives others."""

    def in_block(node: Tree) -> Tree:
        if node[0] != "block":
            return node
        ways = (new if isinstance(new := change(s), list | tuple) else [s] for s in node[1:])
        return "block", *(each for way in ways for each in way)

    return trees.rewrite(tree, in_block)


def _bound(name: Tree, value: Tree, body: Tree) -> Sequence[Tree]:
    """The body, where the name has that value."""
    is_assigned = set(trees.names(name)) & set(trees.bound_names(body))
    if name == value:
        return body[1:]
    if name[0] == "name" and not is_assigned and (uses(body, name) < 2 or len(value) == 2):
        return filled(body, {name: value})[1:]
    return ("assign", name, value), *body[1:]


def _inlined(
    program: ParsedSource, definition: Tree, rest: Tree, place: TreePath
) -> Iterator[Tree]:
    """`place` is that of the one call in `rest`."""
    call = trees.at(rest, place)
    depth = max(d for d in range(len(place)) if trees.at(rest, place[:d])[0] == "block") + 1
    caller, inside = trees.at(rest, place[:depth]), place[depth:]
    if (values := _arguments(definition[2], call)) is None:
        return
    body = "block", *(s for s in definition[3][1:] if not symbolic.is_remark(s))
    own = [*values, *(("name", name) for name in trees.bound_names(body))]
    clashes = [n for n in dict.fromkeys(own) if uses(rest, n)]
    for names in ({}, dict(zip(clashes, (("name", n) for n in program.unused), strict=False))):
        block = trees.rewrite(body, lambda node, new=names: new.get(node, node))  # type: ignore[misc]
        for name, value in reversed(values.items()):
            block = "block", *_bound(names.get(name, name), value, block)
        if caller[0] == "loop" and any(node[0] == "yield" for _, node in trees.walk(block)):
            new = _expanded(
                block,
                lambda s: (
                    s[0] == "expr" and s[1][0] == "yield" and _bound(caller[1], s[1][2], caller[3])
                ),
            )[1:]
        elif caller == ("expr", call):
            new = tuple(
                _returning(block[1:], lambda value: [("expr", value)] * (value[0] == "call"))
            )
        else:
            new = tuple(_returning(block[1:], lambda value: [trees.put(caller, inside, value)]))
        yield trees.put(rest, place[:depth], *new)


@trick(
    "a function's statements for its call",
    "def m():f();g()\nh()\nm() => h();f();g()",
    "def g(n):\n while n>9:n//=2\n return n\nf(g(k)) => n=k\nwhile n>9:n//=2\nf(n)",
    "def g():\n while h():yield 1\nfor x in g():f(x) => while h():f(1)",
    kind="inlining",
)
def inline_statements(program: ParsedSource) -> Iterator[Tree]:
    for place, node in statements(program, "def"):
        rest = program.put(place)
        found = [at for at, each in trees.walk(rest) if each == node[1]]
        if len(found) == 1 and found[0][-1] == 1 and trees.at(rest, found[0][:-1])[0] == "call":
            yield from _inlined(program, node, rest, found[0][:-1])


def _each(items: Tree, name: Tree, body: Tree) -> Sequence[Tree]:
    """Statements that run the body for each of the items."""
    if items[0] == "list" and len(items) == 2 and items[1][0] != "star":
        return _bound(name, items[1], body)
    if (bound := fit(items, "[A]*B")) and symbolic.is_boolean(bound["B"]):
        return [("if", bound["B"], ("block", *_bound(name, bound["A"], body)), None)]
    if items[0] != "comp":
        return [("loop", name, items, body, None)]
    inner = _bound(name, items[2], body)
    for clause in reversed(items[3:]):
        inner = [("loop" if clause[0] == "for" else "if", *clause[1:], ("block", *inner), None)]
    return inner


def _consumer(program: ParsedSource, statement: Tree) -> tuple[Tree, Tree, Tree] | None:
    """A statement that does something with each of some items: those, a name, and the body."""
    if statement[0] == "loop":
        return statement[2], statement[1], statement[3]
    if statement[0] == "print" and len(statement) == 4:
        statement = "expr", code("print(A)", A=statement[3])
    if statement[0] != "expr" or not program.unused:
        return None
    name, call = ("name", program.unused[0]), statement[1]
    lines = fit(call, "print('\\n'.join(A))", "print(*A,sep='\\n')", "*map(print,A),")
    if not (found := lines or fit(call, "print(''.join(A))", "print(A)")):
        return None
    items = found["A"]
    if (texts := fit(items, "map(str,A)")) and lines:
        items = texts["A"]
    show = "expr", code("print(X)" if lines else "print(end=X)", X=name)
    return items, name, ("block", ("print", None, True, name) if program.version[0] == 2 else show)


@trick(
    "use each item as it is made",
    "for x in[y*y for y in a if y]:f(x) => for y in a:\n if y:f(y*y)",
    "r=[]\nwhile f():r.append(g())\nprint('\\n'.join(map(str,r))) => while f():print(g())",
    "r=''\nwhile f():r+=g()\nprint(r) => while f():print(end=g())",
    "print(''.join(c*2for c in s)) => for c in s:print(end=c*2)",
)
def fuse_loops(program: ParsedSource) -> Iterator[Tree]:
    for place, node in statements(program, "loop", "expr", "print"):
        if not (found := _consumer(program, node)):
            continue
        items, name, body = found
        if items[0] == "comp" or node[0] != "loop":
            yield program.put(place, *_each(items, name, body))
        if items[0] == "name":
            yield _as_made(program.put(place), items, name, body)


def _as_made(tree: Tree, items: Tree, name: Tree, body: Tree) -> Tree:
    """Run the body wherever the variable `items` gets more."""

    def change(statement: Tree) -> Sequence[Tree] | None:
        if (update := symbolic.plain(statement))[:2] != ("assign", items) or len(update) > 3:
            return None
        added = update[2][3] if update[2][:3] == ("bin", "+", items) else update[2]
        if added in symbolic.EMPTY:
            return []
        is_text = any(node[:2] == ("kw", "end") for _, node in trees.walk(body))
        return (
            _bound(name, added, body)
            if is_text and added[0] != "list"
            else _each(added, name, body)
        )

    return _expanded(tree, change)
