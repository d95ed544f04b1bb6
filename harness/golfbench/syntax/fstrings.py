"""The shortest spelling of an f-string or a t-string."""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from golfbench.syntax import literals
from golfbench.syntax.precedence import OR, YIELD
from golfbench.syntax.tree import Tree

if TYPE_CHECKING:
    from golfbench.syntax.expressions import ExpressionWriter


def shortest(prefix: str, pieces: Tree, writer: "ExpressionWriter") -> str:
    """Raises ValueError if the writer's Python has no way to spell it."""
    return min(_spellings(prefix, pieces, writer), key=len)


def _spellings(prefix: str, pieces: Tree, writer: "ExpressionWriter") -> Iterator[str]:
    backslashes = any(piece[0] == "str" and "\\" in piece[2] for piece in pieces)
    for raw in (False, True) if backslashes else (False,):
        for quote in writer.quotes:
            inner = writer.inside(quote) if writer.version < (3, 12) else writer
            with contextlib.suppress(ValueError):
                inside = _Style(inner, quote, raw, prefix == "f").text(pieces)
                yield f"{'r' * raw}{prefix}{quote}{inside}{quote}"


@dataclass
class _Style:
    """One way to quote the string. Its methods raise ValueError for what that cannot hold."""

    writer: "ExpressionWriter"
    quote: str
    raw: bool
    may_echo: bool  # may `x={x!r}` be written `{x=}`?

    def text(self, pieces: Tree, in_format: bool = False) -> str:
        out, plain = "", ""
        for piece in pieces:
            if piece[0] == "str":
                plain += piece[2]
                continue
            _, value, conversion, form = piece
            code = self._code(value)
            echoes = self.may_echo and self.writer.version >= (3, 8) and not in_format
            if echoes and plain.endswith(f"{code}=") and (conversion or form):
                plain, code = plain.removesuffix(f"{code}="), f"{code}="
                conversion = "" if conversion == "!r" and not form else conversion
            form = f":{self.text(form[1:], in_format=True)}" if form else ""
            out += f"{self._plain(plain, in_format, then='{')}{{{code}{conversion}{form}}}"
            plain = ""
        return out + self._plain(plain, in_format)

    def _plain(self, text: str, in_format: bool, then: str = "") -> str:
        text += then  # a backslash before a field need not be doubled
        if not self.raw:
            text = literals.escaped(text, self.quote, self.writer.highest)
        elif not literals.can_be_raw(text, self.quote, self.writer.highest):
            raise ValueError("needs an escape")
        text = text.removesuffix(then)
        if in_format:
            return text.replace("{", r"\x7b").replace("}", r"\x7d")
        return text.replace("{", "{{").replace("}", "}}")

    def _code(self, value: Tree) -> str:
        code = self.writer.text(value, YIELD)
        if "lambda" in code:  # its colon would start the format
            code = self.writer.text(value, OR)
        if self.writer.version < (3, 12):
            newline = "\n" in code and len(self.quote) == 1
            if newline or "\\" in code or self.quote in code:
                raise ValueError("not allowed in a field before Python 3.12")
        return f" {code}" if code.startswith("{") else code
