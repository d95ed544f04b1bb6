"""Tricks that move statements between blocks, or make statements of an expression's parts."""

from collections.abc import Iterator

from golfbench.syntax import tree as trees
from golfbench.syntax.tree import COMPOUND, Tree
from golfbench.tools.shorten.passes import trick
from golfbench.tools.shorten.passes.naming import renamed
from golfbench.tools.shorten.program import ParsedSource

_BODIES = {"loop": 3, "if": 2, "while": 2}
_MOST_STATEMENTS, _MOST_UPDATES = 40, 8


@trick(
    "move a statement",
    "a=1\nfor x in b:f(a) => for x in b:a=1;f(a)",
    "for x in b:f(x)\ng() => for x in b:f(x);g()",
    "for x in b:\n a=1\n if x:f(a) => a=1\nfor x in b:\n if x:f(a)",
    "for x in b:\n if x:f(a)\n a=1 => for x in b:\n if x:f(a)\na=1",
    "a=1\nif a:b\nc=2 => a=1;c=2\nif a:b",
)
def move_statements(program: ParsedSource) -> Iterator[Tree]:
    for place, block in program.blocks:
        for at, node in enumerate(block if len(block) < _MOST_STATEMENTS else ()):
            if at and (inside := _BODIES.get(node[0])):
                for changed in _moves(block[:at], node, inside, block[at + 1 :]):
                    yield program.put(place, changed)


def _moves(head: Tree, node: Tree, inside: int, tail: Tree) -> Iterator[Tree]:
    def holding(*statements: Tree) -> Tree:
        return trees.put(node, (inside,), ("block", *statements))

    body = node[inside][1:]
    before = len(head)
    while before > 1 and head[before - 1][0] not in COMPOUND:
        before -= 1
    after = next((at for at, each in enumerate(tail) if each[0] in COMPOUND), len(tail))
    for start in dict.fromkeys((before, len(head) - 1)) if before < len(head) else ():
        yield *head[:start], holding(*head[start:], *body), *tail
        yield *head[:start], holding(*body, *head[start:]), *tail
    for stop in dict.fromkeys((1, after)) if after else ():
        yield *head, holding(*body, *tail[:stop]), *tail[stop:]
        yield *head, holding(*tail[:stop], *body), *tail[stop:]
        yield *head, *tail[:stop], node, *tail[stop:]
    for at, each in enumerate(body if len(body) > 1 else ()):
        rest = holding(*body[:at], *body[at + 1 :])
        yield *head, each, rest, *tail
        yield *head, rest, each, *tail


@trick(
    "assign in a loop's target",
    "for x,y in a:g[x]=y => for x,g[x]in a:0",
    "for x in a:g[i]=x;i+=1 => for g[i]in a:i+=1",
)
def assign_in_targets(program: ParsedSource) -> Iterator[Tree]:
    for place, node in program.nodes:
        match node:
            case (
                "loop",
                target,
                items,
                ("block", ("assign", into, ("name", _) as name), *rest),
                _,
            ):
                body = trees.replace(("block", *rest), name, into)
                yield program.put(
                    place, ("loop", trees.replace(target, name, into), items, body, None)
                )


@trick(
    "a def for a sequence in a lambda",
    "f=lambda g:(c:=g[0],c+c)[1] => def f(g):c=g[0];return c+c",
    "f=lambda g:(c:=g[0],h(c))and g => def f(g):c=g[0];h(c);return g",
)
def unfold_sequences(program: ParsedSource) -> Iterator[Tree]:
    for place, node in program.nodes:
        match node:
            case ("assign", name, ("lambda", slots, ("sub", ("tuple" | "list", *steps, last), _))):
                pass
            case ("assign", name, ("lambda", slots, ("bool", _, ("tuple" | "list", *steps), last))):
                pass
            case _:
                continue
        body = (("assign", *step[1:]) if step[0] == "walrus" else ("expr", step) for step in steps)
        yield program.put(place, ("def", name, slots, ("block", *body, ("return", last))))


@trick(
    "loop without a list first",
    "for y,x in[(i,j)for i in a for j in i if j]:f(x) => for y in a:\n for x in y:\n  if x:f(x)",
)
def nest_loops(program: ParsedSource) -> Iterator[Tree]:
    for place, node in program.nodes:
        match node:
            case ("loop", target, ("comp", _, element, *clauses), body, None):
                old, new = trees.names(element), trees.names(target)
                if element[0] != target[0] or len(old) != len(new):
                    continue
                for clause in reversed(clauses):
                    head = renamed(clause, dict(zip(old, new, strict=True)), keywords=False)[1:]
                    body = "block", ("loop" if clause[0] == "for" else "if", *head, body, None)
                yield program.put(place, body[1])


@trick(
    "split an update, and use its new values",
    "a,b,c,d=b,2*a,2*a+d,c => a,b=b,2*a;c,d=b+d,c",
)
def split_updates(program: ParsedSource) -> Iterator[Tree]:
    def assigning(pairs: list[tuple[Tree, Tree]]) -> Tree:
        sides = zip(*pairs, strict=True)
        return "assign", *(("tuple", *side) if len(side) > 1 else side[0] for side in sides)

    for place, node in program.nodes:
        match node:
            case ("assign", ("tuple", *names), ("tuple", *values)) if len(names) == len(values):
                pairs = list(zip(names, values, strict=True))
                for at in range(1, len(pairs) if len(pairs) <= _MOST_UPDATES else 0):
                    for first, rest in ((pairs[:at], pairs[at:]), (pairs[at:], pairs[:at])):
                        for name, value in (each for each in first if each[1][0] != "name"):
                            rest = [(own, trees.replace(new, value, name)) for own, new in rest]
                        yield program.put(place, assigning(first), assigning(rest))
