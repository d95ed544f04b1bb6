"""Make programs of what the runner found. A hit is text, with `_0`, `_1`... for a scope's parts."""

from collections.abc import Iterator

from golfbench.syntax import nodes as py
from golfbench.syntax import tree as trees
from golfbench.syntax.nodes import Tree
from golfbench.syntax.parsing import parsed_here
from golfbench.tools.shorten.passes.arguments import point_free, starred
from golfbench.tools.shorten.passes.lookups import by_keys, translated
from golfbench.tools.shorten.passes.modules import with_imports
from golfbench.tools.shorten.passes.templates import code, fit
from golfbench.tools.shorten.program import ParsedSource
from golfbench.tools.shorten.synthesis.scopes import ENTRY, Function, Goal, Scope, entry_function

_MOST_TABLES = 4
_LOOP_VARIABLES = [py.Name(name) for name in ("_X", "_Y", "_Z", "_E", "_U", "_V")]


def programs(program: ParsedSource, scope: Scope, goal: Goal, hit: str) -> Iterator[Tree]:
    atoms: dict[Tree, Tree] = {py.Name(f"_{at}"): part.tree for at, part in enumerate(scope.parts)}
    atoms |= zip((n for n in _LOOP_VARIABLES if n.name in hit), program.unused, strict=False)
    function = None if scope.root else entry_function(program)
    for expression in _expressions(hit):
        tidy = trees.rewrite(trees.replace_all(expression, atoms), _bare_generator)
        for new in _with_tables(program, tidy):
            if goal.place:
                named = trees.replace(new, ENTRY, function.name) if function else new
                yield starred(with_imports(goal.place.put(named)))
            elif function:
                yield from _as_function(program, function, new)


def _with_tables(program: ParsedSource, tree: Tree) -> list[Tree]:
    """With each of the shortest lookups in place of `_T(key,{...})`, if it has that."""
    if not (call := next((c for c in trees.find(tree, py.Call) if c.name == "_T"), None)):
        return [tree]
    key, given = call.args
    table = {pair.key: pair.value for pair in trees.find(given, py.Pair)}
    ways = [trees.replace(tree, call, each) for each in by_keys(program, table, key, None)]
    ways += [new for each in ways for new in translated(each)]
    return sorted(ways, key=program.length)[:_MOST_TABLES]


def _expressions(text: str) -> list[Tree]:
    """One, or none if Python 3 cannot read the text."""
    block = parsed_here(text)
    return [each.value for each in block.statements if isinstance(each, py.Expr)] if block else []


def _bare_generator(node: Tree) -> Tree:
    """`sum([*map(f,a)])` as `sum(map(f,a))`, and the same for a comprehension."""
    if isinstance(node, py.ForClause) and (bound := fit(node.items, "[*A]")):
        return py.ForClause(node.target, bound["A"])
    takers = "sum max min all any sorted join".split()
    if not (isinstance(node, py.Call) and node.name in takers and len(node.args) == 1):
        return code("{*A}", **bound) if (bound := fit(node, "{*[*A]}")) else node
    match node.args[0]:
        case py.Comprehension("[]", element, clauses):
            return py.Call(node.function, [py.Comprehension("()", element, clauses)])
        case py.List([py.Star("*", items)]):
            return py.Call(node.function, [items])
    return node


def _as_function(program: ParsedSource, function: Function, body: Tree) -> Iterator[Tree]:
    """Alone, and with the program's other statements."""
    is_short = program.entry_point or program.length(function.name) == 1
    name = function.name if is_short else py.Name("f")
    new = py.Lambda(function.params, trees.replace_all(body, {ENTRY: name}))
    is_named = program.entry_point or name in trees.walk(new)
    statement = py.assign(name, new) if is_named else py.Expr(new)
    for tree in py.Block([statement]), function.statement.put(statement):
        yield (tree := starred(with_imports(tree)))
        yield point_free(tree)
