"""Passes over functions, loops and literals that no single pattern can express."""

from collections.abc import Iterator

from golfbench.syntax import tree as trees
from golfbench.syntax.tree import Tree
from golfbench.tools.shorten.passes import trick
from golfbench.tools.shorten.passes.symbolic import plain
from golfbench.tools.shorten.passes.templates import code, fit, statements, string
from golfbench.tools.shorten.program import ParsedSource


@trick("least layout", "'Doubles.'\nn = 2 => n=2", kind="layout")
def strip_remarks(program: ParsedSource) -> Iterator[Tree]:
    def strip(node: Tree) -> Tree:
        if node[0] != "block":
            return node
        return "block", *(s for s in node[1:] if not (s[0] == "expr" and s[1][0] == "str"))

    yield program.tree
    yield trees.rewrite(program.tree, strip)


@trick("a lambda for a def", "def f(n):return n => f=lambda n:n")
def make_lambdas(program: ParsedSource) -> Iterator[Tree]:
    for place, node in program.nodes:
        match node:
            case ("def", name, slots, ("block", ("return" | "expr", value))) if value:
                yield program.put(place, ("assign", name, ("lambda", slots, value)))
            case ("assign", name, ("lambda", *_) as value) if place == (len(program.tree) - 1,):
                if not program.entry_point:
                    yield program.put(place, ("expr", value))
            case ("return", value) if value and program.version[0] == 2:
                yield program.put(place, ("print", None, True, value))


@trick("flatten or reorder statements", "if a:b\nelse:c => if a:b\nc", "a;b => b;a")
def flatten_branches(program: ParsedSource) -> Iterator[Tree]:
    for place, block in program.blocks:
        for index, node in enumerate(block[1:], 1):
            head, tail = block[:index], block[index + 1 :]
            match node:
                case ("if", test, ("block", ("words", "continue")), None) if tail:
                    rest = ("if", ("un", "not", test), ("block", *tail), None)
                    yield program.put(place, (*head, rest))
                case ("if", test, body, tuple(other)):
                    yield program.put(place, (*head, ("if", test, body, None), *other[1:], *tail))
            if node[0] in ("if", "while", "loop", "try"):
                for body in (part for part in node if type(part) is tuple and part[0] == "block"):
                    yield program.put(place, (*head, *body[1:], *tail))
            if tail:
                yield program.put(place, (*head, tail[0], node, *tail[1:]))


@trick(
    "loop without an index",
    "for i in range(9):f() => exec('f();'*9)",
    "[a[i]for i in range(9)] => [i for i in a]",
)
def rewrite_loops(program: ParsedSource) -> Iterator[Tree]:
    """A counted loop as a repeated `exec`; and a loop over indices as one over items."""
    for place, node in program.nodes:
        match node:
            case ("loop", _, ("call", ("name", "range"), times), body, None):
                code = program.writer.source(body)
                text = ("bin", "*", ("str", "", code + ("\n" if "\n" in code else ";")), times)
                call = ("expr", ("call", ("name", "exec"), text))
                yield program.put(place, ("exec", text) if program.version[0] == 2 else call)
        match node:
            case ("loop" | "for", index, ("call", _, bound), *_) if index[0] == "name":
                scope = place if node[0] == "loop" else place[:-1]
                inside = trees.at(program.tree, scope)
                subs = (n for _, n in trees.walk(inside) if n[0] == "sub" and n[2] == index)
                for item in dict.fromkeys(subs):
                    tree = program.put((*place, 2), item[1])
                    yield trees.put(tree, scope, trees.replace(trees.at(tree, scope), item, index))
                if bound[0] != "star":
                    yield program.put((*place, 2), ("bin", "*", ("list", ("num", "0")), bound))


@trick("respell a literal", "65536 => 4**8", "[97,98] => b'ab'")
def respell_literals(program: ParsedSource) -> Iterator[Tree]:
    for place, node in program.values:
        yield from (program.put(place, other) for other in _spellings(node, program.version[0]))


def _spellings(node: Tree, major: int) -> Iterator[Tree]:
    def num(value: int) -> Tree:
        return "num", str(value)

    match node:
        case ("num", str(text)) if text.isdigit() and 2 < len(text) < 300:
            value = int(text)
            yield "num", f"{value}.0"
            zeros = (value & -value).bit_length() - 1
            yield "bin", "<<", num(value >> zeros), num(zeros)
            for power in range(2, min(value.bit_length(), 99)):
                if round(value ** (1 / power)) ** power == value:
                    yield "bin", "**", num(round(value ** (1 / power))), num(power)
        case ("str", "", str(text)) if major == 2 and text.isdecimal() and text.isascii():
            yield "repr", num(int(text))
        case ("call", ("name", "str" | "repr"), value) if major == 2:
            yield "repr", value
        case ("dict", *pairs) if all(p[0] == "pair" and p[1][0] == "num" for p in pairs):
            table = {int(float(pair[1][1])): pair[2] for pair in pairs}
            if table and max(table) < 2 * len(table):
                yield "list", *(table.get(key, num(0)) for key in range(max(table) + 1))
        case ("list" | "tuple" | "set", *items) if items:
            if all(item[0] == "num" and item[1].isdigit() and len(item[1]) < 4 for item in items):
                yield "str", "b", "".join(chr(int(item[1]) % 128) for item in items)
            if all(item[:2] == ("str", "") for item in items):
                words = [item[2] for item in items]
                yield "str", "", "".join(words)
                yield "call", ("attr", ("str", "", " ".join(words)), "split")
            for period in range(1, len(items) // 2 + 1):
                if items[:period] * (len(items) // period) == items:
                    yield "bin", "*", (node[0], *items[:period]), num(len(items) // period)
            if node[0] == "list":
                yield "tuple", *items


@trick("import with a star", "import math;math.pi => from math import*;pi")
def import_with_a_star(program: ParsedSource) -> Iterator[Tree]:
    for place, node in program.nodes:
        if node[0] == "import" and (node[1] or len(node) == 3):
            module = node[1] or node[2][1]
            owner = node[2][2] or ("name", module)

            def bare(each: Tree, owner: Tree = owner) -> Tree:
                return ("name", each[2]) if each[:2] == ("attr", owner) else each

            yield trees.rewrite(program.put(place, ("import", module, ("alias", "*", None))), bare)


@trick("a code for a character", "ord(c)-ord('a') => ord(c)-97", "chr(97) => 'a'")
def fold_characters(program: ParsedSource) -> Iterator[Tree]:
    for place, node in program.changed:
        match node:
            case ("call", ("name", "ord" | "len" as word), ("str", _, text)) if text:
                yield program.put(place, ("num", str(ord(text[0]) if word == "ord" else len(text))))
            case ("call", ("name", "chr"), ("num", text)) if text.isdigit() and len(text) < 4:
                yield program.put(place, ("str", "", chr(int(text))))


@trick(
    "a string for a list of its parts",
    "r=[]\nwhile f():r.append(g())\nh(''.join(r)) => r=''\nwhile f():r+=g()\nh(r)",
)
def join_as_made(program: ParsedSource) -> Iterator[Tree]:
    for _, node in statements(program, "assign"):
        if node[2] != ("list",):
            continue

        def change(each: Tree, name: Tree = node[1]) -> Tree:
            if each == ("assign", name, ("list",)):
                return "assign", name, string("")
            if each[0] in ("expr", "aug"):
                bound = fit(plain(each), "X=X+[A]", "X=X+[A]*B")
                if bound and bound["X"] == name:
                    return code("X+=A*B" if "B" in bound else "X+=A", **bound)
            return name if each == code("''.join(X)", X=name) else each

        yield trees.rewrite(program.tree, change)


# What a loop is often written out for, by the number of the function's parameters.
_BUILT_IN = {
    1: "sorted(A) sorted(A)[::-1] sorted({*A}) A[::-1] A==A[::-1] A==sorted(A) max(A) min(A) "
    "sum(A) len(A) len({*A}) sum(A,[]) max(A,key=len) max(A,key=A.count) A.title() A.swapcase() "
    "A.upper() A.lower() A.split() int(A) int(A,2) int(A**.5) len(str(A))",
    2: "A**B A*B A//B A.count(B) A.index(B) A.find(B) sorted(A+B) sorted(A)==sorted(B) "
    "A[B:]+A[:B] A[-B:]+A[:-B] int(A,B)",
}


@trick(
    "a builtin for a loop",
    "def f(a):\n while g(a):h(a)\n return a => f=lambda a:sorted(a)",
    kind="deletion",
)
def use_builtins(program: ParsedSource) -> Iterator[Tree]:
    for place, (_, name, slots, body) in statements(program, "def"):
        given = dict(zip("AB", (slot[2] for slot in slots[1:] if not slot[3]), strict=False))
        if any(statement[0] in ("loop", "while") for statement in body[1:]):
            for text in _BUILT_IN.get(len(given), "").split():
                yield program.put(place, ("assign", name, ("lambda", slots, code(text, **given))))
