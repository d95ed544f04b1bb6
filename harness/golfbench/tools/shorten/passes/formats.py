"""Tricks that turn f-strings and `%` formats into each other."""

import re
from collections.abc import Iterator

from golfbench.syntax.tree import Tree
from golfbench.tools.shorten.passes import trick
from golfbench.tools.shorten.program import ParsedSource

_FIELD = re.compile(r"(%[sdir])")


@trick("a % format for an f-string", "f'a{ {n}}b' => 'a%sb'%{n}", "f'{a},{b}' => '%s,%s'%(a,b)")
def use_percent(program: ParsedSource) -> Iterator[Tree]:
    for place, node in program.changed:
        if node[0] == "fstr" and (values := [part[1] for part in node[1:] if part[0] == "field"]):
            text = "".join(p[2].replace("%", "%%") if p[0] == "str" else "%s" for p in node[1:])
            given = values[0] if len(values) == 1 else ("tuple", *values)
            yield program.put(place, ("bin", "%", ("str", "", text), given))
            if len(values) > 1 and len(set(values)) == 1:
                given = "bin", "*", ("tuple", values[0]), ("num", str(len(values)))
                yield program.put(place, ("bin", "%", ("str", "", text), given))


@trick("an f-string for a % format", "'%d,%s'%(a,b) => f'{a},{b}'", "'{%d}'%n => '%s'%{n}")
def use_fields(program: ParsedSource) -> Iterator[Tree]:
    for place, node in program.changed:
        match node:
            case ("bin", "%", ("str", "", text), given):
                values = given[1:] if given[0] == "tuple" else (given,)
                pieces = _FIELD.split(text)
                if len(pieces) != 2 * len(values) + 1:
                    continue
                if program.version >= (3, 6):
                    parts = (
                        ("field", values[at // 2], "", None) if at % 2 else ("str", "", piece)
                        for at, piece in enumerate(pieces)
                        if piece
                    )
                    yield program.put(place, ("fstr", *parts))
                if len(values) == 1:  # a set or a list prints its own brackets
                    for kind, field in (("set", r"\{%[sdi]\}"), ("list", r"\[%[sdi]\]")):
                        bare = "str", "", re.sub(field, "%s", text)
                        if bare[2] != text:
                            yield program.put(place, ("bin", "%", bare, (kind, given)))
