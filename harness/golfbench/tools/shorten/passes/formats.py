"""One format for a conversion and the string methods that follow it."""

import re
from collections.abc import Iterator

from golfbench.syntax import nodes as py
from golfbench.syntax.nodes import Tree
from golfbench.tools.shorten.arithmetic import integer
from golfbench.tools.shorten.passes import trick
from golfbench.tools.shorten.passes.tables import strings
from golfbench.tools.shorten.passes.templates import fit
from golfbench.tools.shorten.program import ParsedSource

_CONVERSIONS = {"str(A)": "d", "bin(A)[2:]": "b", "hex(A)[2:]": "x", "oct(A)[2:]": "o"}


def _formatted(node: Tree) -> tuple[Tree, str] | None:
    """The value, and the format specification that would give the same text."""
    for text, form in _CONVERSIONS.items():
        if bound := fit(node, text):
            return bound["A"], form
    match node:
        case py.FString([py.Field(value, "", py.FString([py.Str("", form)]))]):
            return value, form
        case py.BinOp("%", py.Str("", form), value) if re.fullmatch(r"%\d*[dxXos]", form):
            return value, form[1:].replace("s", "d")
    if bound := fit(node, "format(A,S)", "A.strftime(S)"):
        return bound["A"], "".join(strings([bound["S"]]))
    bound = fit(node, "A.upper()", "A.zfill(N)", "A.rjust(N,'0')")
    if bound and (inner := _formatted(bound["A"])):
        return inner[0], f"0{integer(bound['N'])}{inner[1]}" if "N" in bound else inner[1].upper()
    return None


@trick(
    "one format for several steps",
    "hex(n)[2:].upper().zfill(2) => '%02X'%n",
    "bin(n)[2:].zfill(8) => f'{n:08b}'",
    "d.strftime('%A') => f'{d:%A}'",
)
def merge_formats(program: ParsedSource) -> Iterator[Tree]:
    for place, node in program.changed(py.Call):
        if node.name in ("format", "strftime", "upper", "zfill", "rjust") and (
            found := _formatted(node)
        ):
            value, form = found
            yield place.put(py.BinOp("%", py.string(f"%{form}"), value))
            if program.version >= (3, 6):
                brief = py.FString([py.string(re.sub(r"(?<=\d)d$", "", form))])
                yield place.put(py.FString([py.Field(value, "", brief)]))
