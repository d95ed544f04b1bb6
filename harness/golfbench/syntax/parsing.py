"""Source to tree, by the target interpreter or by our own."""

import ast
import contextlib
import platform
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import cast

from golfbench.base.silence import no_warnings
from golfbench.run.confine import Limits
from golfbench.run.interpreters import Interpreter
from golfbench.run.process import Script
from golfbench.run.worker import Worker
from golfbench.syntax import nodes as py
from golfbench.syntax.boot import reader
from golfbench.syntax.nodes import Tree

Parse = Callable[[bytes], py.Block | None]  # None for what is no program


@contextlib.contextmanager
def parser(interpreter: Interpreter) -> Iterator[Parse]:
    """The target interpreter does the parsing: other parsers misread ordinary golf."""
    if interpreter.version == platform.python_version():  # ours reads alike, and needs no process
        yield _parsed_like_a_file
        return
    script = Script(Path(reader.__file__).read_bytes(), interpreter, Limits(output=16 << 20))
    with Worker(script, "flat") as worker:
        yield lambda source: _program(next(worker.calls([(source,)])).value or [None])


def _parsed_like_a_file(source: bytes) -> py.Block | None:
    with contextlib.suppress(RecursionError, MemoryError):  # it is nested too deeply
        return parsed_here(source)
    return None


def parsed_here(text: str | bytes) -> py.Block | None:
    """As our own interpreter reads the text. None if that is no program."""
    with no_warnings():
        return _program(reader.flat(text))  # type: ignore[no-untyped-call]


def pattern(text: str) -> py.Block:
    """Parse trusted source, such as a rewrite rule, in this process."""
    tree = parsed_here(text)
    assert tree, text
    return tree


def parse_expression(text: str) -> tuple[Tree, dict[int, int]]:
    """By our own interpreter, with the column of each node by its `id`. Raises SyntaxError."""
    with no_warnings():
        root = ast.parse(text, mode="eval").body
    try:
        read = reader.read(root)  # type: ignore[no-untyped-call]
    except KeyError:
        raise SyntaxError("this kind of expression is not supported") from None
    placed = (each for each in ast.walk(root) if isinstance(each, ast.expr))
    known = {id(vars(each).get("tree")): each.col_offset for each in placed}
    columns = {}

    def converted(sent: tuple[object, ...], outer: int) -> Tree:
        column = known.get(id(sent), outer)
        node = _node([converted(p, column) if type(p) is tuple else p for p in sent])
        columns[id(node)] = column
        return node

    return converted(read, 0), columns


def _node(sent: list[py.Part]) -> Tree:
    kind = sent[0] = cast("type[Tree]", getattr(py, str(sent[0])))
    return py.from_tuple(kind, sent)


def _program(flat: list[object]) -> py.Block | None:
    """From the list that `reader.flat` makes."""
    stack: list[py.Part] = []
    for item in flat:
        if type(item) is list:
            (count,) = item
            stack[-count:] = [_node(stack[-count:])]
        else:  # Python 2's strings arrive as a subclass, which could not be sent to a runner
            stack.append(str(item) if isinstance(item, str) else item)
    return cast(py.Block | None, stack.pop())
