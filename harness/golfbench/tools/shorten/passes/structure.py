"""Passes over functions, loops and literals that no single pattern can express."""

from collections.abc import Iterator

from golfbench.syntax import nodes as py
from golfbench.syntax import tree as trees
from golfbench.syntax.nodes import Tree, number, string
from golfbench.tools.shorten.arithmetic import integer
from golfbench.tools.shorten.passes import trick
from golfbench.tools.shorten.passes.blocks import expanded, to_block_end
from golfbench.tools.shorten.passes.symbolic import CONTINUE, plain
from golfbench.tools.shorten.passes.tables import integers, listed, strings
from golfbench.tools.shorten.passes.templates import ZERO, fit
from golfbench.tools.shorten.program import ParsedSource


@trick("least layout", "'Doubles.'\nn = 2 => n=2", kind="layout")
def strip_remarks(program: ParsedSource) -> Iterator[Tree]:
    def without_docstring(statement: Tree) -> list[Tree]:
        is_text = isinstance(statement, py.Expr) and isinstance(statement.value, py.Str)
        return [] if is_text else [statement]

    yield program.tree
    yield expanded(program.tree, without_docstring)


@trick("a lambda for a def", "def f(n):return n => f=lambda n:n")
def make_lambdas(program: ParsedSource) -> Iterator[Tree]:
    for place, node in program.find(py.Def, py.Assign, py.Return):
        match node:
            case py.Def(name, params, py.Block([py.Return(value) | py.Expr(value)])) if value:
                yield place.put(py.assign(name, py.Lambda(params, value)))
            case py.Assign([_], py.Lambda() as function) if node is program.tree.last:
                if not program.entry_point:
                    yield place.put(py.Expr(function))
            case py.Return(value) if value and program.version[0] == 2:
                yield place.put(py.Print(None, True, [value]))


@trick("flatten or reorder statements", "if a:b\nelse:c => if a:b\nc", "a;b => b;a")
def flatten_branches(program: ParsedSource) -> Iterator[Tree]:
    for place, node in program.find(py.Statement):
        later = place.after
        if isinstance(node, py.If) and node.orelse:
            yield place.put(py.If(node.test, node.body, None), *node.orelse.statements)
        elif isinstance(node, py.If) and node.body == py.Block([CONTINUE]) and later:
            yield to_block_end(place, [py.If(py.UnaryOp("not", node.test), py.Block(later), None)])
        if isinstance(node, (py.Conditional, py.For)):
            yield from (place.put(*each.statements) for each in (node.body, node.orelse) if each)
        if later:
            yield to_block_end(place, [later[0], node, *later[1:]])


@trick(
    "respell a literal",
    "65536 => 4**8",
    "[97,98] => b'ab'",
    "['a b','c','d','e','f','g','h'] => 'a b,c,d,e,f,g,h'.split(',')",
)
def respell_literals(program: ParsedSource) -> Iterator[Tree]:
    for place in program.values:
        yield from map(place.put, _spellings(program, place.node))


def _spellings(program: ParsedSource, node: Tree) -> Iterator[Tree]:
    major = program.version[0]
    match node:
        case py.Num() if (value := integer(node) or 0) > 99:
            yield py.Num(f"{value}.0")
            zeros = (value & -value).bit_length() - 1
            yield py.BinOp("<<", number(value >> zeros), number(zeros))
            for power in range(2, min(value.bit_length(), 99)):
                if (root := round(value ** (1 / power))) ** power == value:
                    yield py.BinOp("**", number(root), number(power))
        case py.Str() if major == 2 and not node.prefix and node.value.isascii():
            if (spelt := integer(py.Num(node.value))) is not None:
                yield py.Backticks(number(spelt))
        case py.Call() if major == 2 and py.is_call(node, "str", "repr") and len(node.args) == 1:
            yield py.Backticks(*node.args)
        case py.Dict():
            pairs = [each for each in node.items if isinstance(each, py.Pair)]
            keys = integers([pair.key for pair in pairs]) if len(pairs) == len(node.items) else []
            if keys and min(keys) >= 0 and max(keys) < 2 * len(set(keys)):
                table = {key: pair.value for key, pair in zip(keys, pairs, strict=True)}
                yield py.List([table.get(key, ZERO) for key in range(max(keys) + 1)])
        case py.Collection() if items := node.items:
            if (codes := integers(items)) and all(0 <= each < 1000 for each in codes):
                yield py.Str("b", "".join(chr(each % 128) for each in codes))
            if words := strings(items):
                yield string("".join(words))
                yield listed(program, items)
            for period in range(1, len(items) // 2 + 1):
                if [*items[:period]] * (len(items) // period) == [*items]:
                    yield py.BinOp("*", type(node)(items[:period]), number(len(items) // period))


@trick("import with a star", "import math;math.pi => from math import*;pi")
def import_with_a_star(program: ParsedSource) -> Iterator[Tree]:
    for place, node in program.find(py.Import):
        if node.module or len(node.aliases) == 1:
            module = node.module or node.aliases[0].name
            owner = node.aliases[0].target or py.Name(module)
            dotted = (each for _, each in program.find(py.Attribute) if each.owner == owner)
            starred = place.put(py.Import(module, [py.Alias("*", None)]))
            yield trees.replace_all(starred, {each: py.Name(each.name) for each in dotted})


@trick("a code for a character", "ord(c)-ord('a') => ord(c)-97", "chr(97) => 'a'")
def fold_characters(program: ParsedSource) -> Iterator[Tree]:
    for place, call in program.changed(py.Call):
        match call:
            case py.Call(py.Name("ord" | "len" as word), [py.Str(_, text)]) if text:
                yield place.put(number(ord(text[0]) if word == "ord" else len(text)))
            case py.Call(py.Name("chr"), [py.Num(text)]) if text.isdigit() and len(text) < 4:
                yield place.put(string(chr(int(text))))


@trick(
    "one list for a queue and what it has held",
    "s={0};q=[0]\nwhile q:\n x=q.pop()\n if g(x)not in s:s.add(g(x));q.append(g(x))\nf(s)"
    " => q=[0]\nfor x in q:\n if g(x)not in q:q.append(g(x))\nf(q)",
    structural=True,
)
def merge_queues(program: ParsedSource) -> Iterator[Tree]:
    """A `for` loop goes on over the items that are added to its list."""
    for place, loop in program.find(py.While):
        first, *rest = loop.body.statements
        if not (taken := fit(first, "X=Q.pop(AA)", "X=Q.popleft()")):
            continue
        queue = taken["Q"]
        tree = place.put(py.For(taken["X"], queue, py.Block(rest), None))
        yield (
            tree := trees.rewrite(tree, lambda node: (fit(node, "deque(A)") or {"A": node})["A"])
        )
        for test in trees.find(loop, py.Compare):
            if test.op in ("in", "not in") and isinstance(seen := test.right, py.Name):
                others = expanded(tree, lambda each: [each] * (not _assigns(each, seen)))
                yield trees.replace(others, seen, queue)


def _assigns(statement: Tree, name: Tree) -> bool:
    return py.is_assign(plain(statement), name)
