"""Tricks that turn code into text for `eval` or `exec`."""

from collections.abc import Iterator

from golfbench.syntax import tree as trees
from golfbench.syntax.tree import Tree
from golfbench.tools.shorten.passes import trick
from golfbench.tools.shorten.program import ParsedSource

_FEWEST_ITEMS = 5


@trick(
    "a string of letters for a list of variables",
    "[a,b,c,a,1][n] => eval('abca1'[n])",
    "[a,b,c,a,n<1][k] => (n<1)|eval('abca0'[k])",
)
def index_letters(program: ParsedSource) -> Iterator[Tree]:
    """One longer item may stay outside, joined by an operator to a 0 in its place."""
    for place, node in program.changed:
        match node:
            case ("sub", ("list" | "tuple", *items), index) if len(items) >= _FEWEST_ITEMS:
                texts = [program.writer.text(item) for item in items]
                longer = {item for item, text in zip(items, texts, strict=True) if len(text) > 1}
                letters = "str", "", "".join(text if len(text) == 1 else "0" for text in texts)
                value: Tree = "call", ("name", "eval"), ("sub", letters, index)
                if not longer:
                    yield program.put(place, value)
                for item in longer if len(longer) == 1 else ():
                    yield from (program.put(place, ("bin", sign, item, value)) for sign in "|+")


def _code(statement: Tree) -> tuple[int, ...] | None:
    """The path to what an `exec` statement or call runs."""
    if statement[0] == "exec":
        return (1,)
    return (
        (1, 2)
        if statement[0] == "expr" and statement[1][:2] == ("call", ("name", "exec"))
        else None
    )


@trick(
    "one exec for an exec and an eval",
    "exec(s*n);x=1+eval(t) => exec(s*n+'x=1+'+t)",
    "exec(s*n);print(eval(t)) => exec(s*n+'print(%s)'%t)",
)
def merge_evals(program: ParsedSource) -> Iterator[Tree]:
    for place, block in program.blocks:
        for at, statement in enumerate(block[1:-1], 1):
            if not (path := _code(statement)):
                continue
            for text in _as_text(program, block[at + 1]):
                code = trees.at(statement, path)
                for part in text:
                    code = "bin", "+", code, part
                merged = trees.put(statement, path, code)
                yield program.put(place, (*block[:at], merged, *block[at + 2 :]))


def _as_text(program: ParsedSource, statement: Tree) -> Iterator[list[Tree]]:
    """The parts of a text that has the argument of an `eval` in place of its call."""
    for place, node in trees.walk(statement):
        if node[:2] == ("call", ("name", "eval")) and len(node) == 3:
            marked = trees.put(statement, place, ("name", "_MARK_"))
            before, _, after = (program.spelled(("block", marked)) or "").partition("_MARK_")
            if after:
                yield [("bin", "%", ("str", "", f"{before}%s{after}"), node[2])]
            else:
                yield [("str", "", before), node[2]]
