"""Change the keywords of a `problem.py`, and leave the rest of its text as it is."""

import ast
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from golfbench.base.errors import InputError
from golfbench.base.silence import no_warnings

UNSET = ...


class Code(str):
    """A keyword's value that is an expression of ours, and not text."""


def literal(value: Any) -> str:
    """Python source, with the double quotes that formatters prefer."""
    if isinstance(value, Code):
        return value
    if isinstance(value, str | tuple):
        return json.dumps(value, ensure_ascii=False).encode(errors="backslashreplace").decode()
    return repr(int(value) if isinstance(value, float) and value.is_integer() else value)


def with_keywords(path: Path, source: str, keywords: Mapping[str, Any]) -> str:
    """A keyword whose value is UNSET is removed."""
    for name, value in keywords.items():
        source = _with_keyword(path, source.encode(), name, value).decode()
    return source


def keywords_in(path: Path, source: str) -> set[str]:
    return {each.arg for each in _call(path, source.encode()).keywords if each.arg}


def with_import(path: Path, source: str, line: str) -> str:
    """The line goes after the last import that comes before the problem."""
    first = _call(path, source.encode()).lineno
    with no_warnings():
        earlier = (each for each in ast.parse(source).body if each.lineno < first)
    imports = (each for each in earlier if isinstance(each, ast.Import | ast.ImportFrom))
    lines = source.split("\n")
    lines.insert(max((each.end_lineno or 0 for each in imports), default=first - 1), line)
    return "\n".join(lines)


def _call(path: Path, source: bytes) -> ast.Call:
    try:
        with no_warnings():
            statements = ast.parse(source.decode()).body
    except SyntaxError as error:
        raise InputError(f"{path}: line {error.lineno}: {error.msg}") from None
    for statement in reversed(statements):
        match statement:
            case ast.Assign([ast.Name("problem")], value) | ast.AnnAssign(
                ast.Name("problem"), value=value
            ):
                if isinstance(value, ast.Call) and ast.unparse(value.func).endswith("Problem"):
                    return value
                break
    raise InputError(f"{path}: it does not end in `problem = Problem(...)`; edit the file itself")


def _with_keyword(path: Path, source: bytes, name: str, value: Any) -> bytes:
    call, lines = _call(path, source), source.split(b"\n")

    def span(node: ast.expr | ast.keyword) -> tuple[int, int]:
        start, end = (sum(len(each) + 1 for each in lines[: (n or 1) - 1]) for n in _rows(node))
        return start + node.col_offset, end + (node.end_col_offset or 0)

    text = b"" if value is UNSET else f"{name}={literal(value)}".encode()
    if old := next((each for each in call.keywords if each.arg == name), None):
        start, end = span(old)
        before, after = source[:start], source[end:]
        if not text:
            after = after.lstrip(b" \n").removeprefix(b",").lstrip(b" ")
            if before.rstrip(b" ").endswith(b"\n") and after.startswith(b"\n"):
                before, after = before.rstrip(b" "), after[1:]
        return before + text + after
    if not text:
        return source
    if not call.keywords:
        return source[: span(call)[1] - 1] + text + source[span(call)[1] - 1 :]
    # Add it after the last keyword: on its own line if that one is, and otherwise before its comma.
    last = call.keywords[-1]
    indent = lines[last.lineno - 1][: last.col_offset]
    end, rest = span(last)[1], source[span(last)[1] :]
    if indent.isspace() and rest.startswith(b",") and (call.end_lineno or 0) > _rows(last)[1]:
        end = source.index(b"\n", end)
        return source[:end] + b"\n" + indent + text + b"," + source[end:]
    return source[:end] + b", " + text + rest


def _rows(node: ast.expr | ast.keyword) -> tuple[int, int]:
    return node.lineno, node.end_lineno or node.lineno
