"""Make programs of what the runner found. A hit is text, with `_0`, `_1`... for a scope's parts."""

from collections.abc import Iterator, Sequence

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
# For an expression E that fails only where the variable A is zero or empty, and should give K.
_BASE_CASES = [
    *("A and E", "A>[]and E", "A>''and E", "A==[]or E", "''==A or E", "A<1or E", "A<2or E"),
    *("A[1:]and E or A", "A[2:]and E or A", "A*(A<10)or E", "E if A[1:]else A[0]"),
    *("E or K", "A and E or K", "E if A else K"),
]


def programs(
    program: ParsedSource, scope: Scope, goal: Goal, hit: str, bases: list[str] | None
) -> Iterator[Tree]:
    """With `bases`, the hit needs a base case, which may give one of those values."""
    atoms: dict[Tree, Tree] = {py.Name(f"_{at}"): part.tree for at, part in enumerate(scope.parts)}
    atoms |= zip((n for n in _LOOP_VARIABLES if n.name in hit), program.unused, strict=False)
    function = None if scope.root else entry_function(program)
    variables: list[Tree] = [part.tree for part in scope.parts if isinstance(part.tree, py.Name)]
    for expression in _expressions(hit):
        tidy = trees.rewrite(trees.replace_all(expression, atoms), _bare_generator)
        ways = _with_tables(program, tidy) if "_T(" in hit else [tidy]
        if bases is not None:
            ways = _with_base_cases(tidy, function.params.names if function else variables, bases)
        for new in ways:
            if goal.place and ENTRY not in trees.walk(new):
                yield starred(with_imports(goal.place.put(new)))
            elif function and not goal.place:
                yield from _as_function(program, function, new)


def _with_tables(program: ParsedSource, tree: Tree) -> list[Tree]:
    """The shortest lookups in place of `_T(key,{...})`."""
    call = next(each for each in trees.find(tree, py.Call) if each.name == "_T")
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


def _with_base_cases(new: Tree, variables: Sequence[Tree], bases: list[str]) -> list[Tree]:
    values = [each for base in bases or ["0", "1"] for each in _expressions(base)]
    made = (
        code(text, A=name, E=new, K=value)
        for text in _BASE_CASES
        for name in variables[:3]
        for value in values
    )
    return [*dict.fromkeys(made)]


def _as_function(program: ParsedSource, function: Function, body: Tree) -> Iterator[Tree]:
    """Alone, and with the program's other statements."""
    is_short = program.entry_point or program.length(function.name) == 1
    name = function.name if is_short else py.Name("f")
    new = py.Lambda(function.params, trees.replace_all(body, {ENTRY: name, function.name: name}))
    is_named = program.entry_point or name in trees.walk(new)
    statement = py.assign(name, new) if is_named else py.Expr(new)
    for tree in py.Block([statement]), function.statement.put(statement):
        yield (tree := starred(with_imports(tree)))
        yield point_free(tree)
