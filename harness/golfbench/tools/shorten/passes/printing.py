"""Tricks that build text another way, or leave the building to `print`."""

import contextlib
import re
from collections.abc import Iterator
from string import Formatter

from golfbench.syntax import tree as trees
from golfbench.syntax.tree import Tree
from golfbench.tools.shorten.passes import trick
from golfbench.tools.shorten.passes.templates import code, fit, string
from golfbench.tools.shorten.program import ParsedSource

Piece = str | tuple[Tree, str]  # text, or a value with its format

_PERCENT = re.compile(r"%([-\d.]*[sdfxXo])")
_FORMAT = re.compile(r"([<>]?)(\d*(?:\.\d+)?)([sdfxXo]?)")


def pieces_of(node: Tree) -> list[Piece]:
    """Text as its fixed and its varying parts, however it is built."""
    match node:
        case ("str", "", text):
            return [text]
        case ("fstr", *parts):
            return [piece for part in parts for piece in pieces_of(part)]
        case ("field", value, _, None) | ("call", ("name", "str"), value) | ("repr", value):
            return [(value, "")]
        case ("field", value, _, ("fstr", ("str", _, form))):
            return [(value, form)]
        case ("call", ("name", "format"), value, ("str", "", form)):
            return [(value, form)]
        case ("bin", "+", left, right):
            return pieces_of(left) + pieces_of(right)
        case ("bin", "%", ("str", "", text), given):
            values, parts = given[1:] if given[0] == "tuple" else [given], _PERCENT.split(text)
            if len(parts) == 2 * len(values) + 1:
                forms = (form.replace("-", "<").rstrip("sd") for form in parts[1::2])
                parts[1::2] = zip(values, forms, strict=True)
                return parts
        case ("call", ("attr", ("str", "", text), "format"), *given):
            with contextlib.suppress(ValueError, LookupError):
                return list(_formatted(text, given))
    return [(node, "")]


def _formatted(text: str, given: list[Tree]) -> Iterator[Piece]:
    named = {each[1]: each[2] for each in given if each[0] == "kw"}
    for at, (fixed, field, form, _) in enumerate(Formatter().parse(text)):
        yield fixed
        if field is not None:
            yield named.get(field) or given[int(field or at)], form or ""


def _with_percent(pieces: list[Piece]) -> Iterator[Tree]:
    text, values = "", []
    for piece in pieces:
        if isinstance(piece, str):
            text += piece.replace("%", "%%")
        elif form := _FORMAT.fullmatch(piece[1]):
            text += f"%{'-' * (form[1] == '<')}{form[2]}{form[3] or 'sd'[form[2][:1] == '0']}"
            values.append(piece[0])
        else:
            return
    yield "bin", "%", string(text), ("tuple", *values) if values[1:] else values[0]


def _with_fields(pieces: list[Piece]) -> Tree:
    def part(piece: Piece) -> Tree:
        if isinstance(piece, str):
            return string(piece)
        return "field", piece[0], "", ("fstr", string(piece[1])) if piece[1] else None

    return "fstr", *map(part, pieces)


def spellings(pieces: list[Piece], version: tuple[int, int]) -> Iterator[Tree]:
    if all(isinstance(piece, str) for piece in pieces):
        yield string("".join(map(str, pieces)))
        return
    yield from _with_percent(pieces)
    if version >= (3, 6):
        yield _with_fields(pieces)


def _spaced(pieces: list[Piece]) -> list[Tree] | None:
    """The arguments that `print` would join to the same text."""
    given, spaced = [], True
    for at, piece in enumerate(pieces):
        if not isinstance(piece, str):
            if piece[1] or not spaced:
                return None
            given.append(piece[0])
            spaced = False
        elif spaced or piece[0] == " ":
            spaced = piece[-1] == " "
            word = piece[at > 0 :].removesuffix(" ")
            given += [string(word)] * bool(word)
        else:
            return None
    return given


@trick(
    "build text another way",
    "'{} of {n:02}'.format(a,n=b) => '%s of %02d'%(a,b)",
    "str(a)+':'+str(b) => f'{a}:{b}'",
    "print(f'{a} is {b}') => print(a,'is',b)",
)
def rebuild_text(program: ParsedSource) -> Iterator[Tree]:
    for place, node in program.changed:
        if node[0] not in ("fstr", "bin", "call") or (pieces := pieces_of(node)) == [(node, "")]:
            continue
        pieces = [piece for piece in pieces if piece]
        is_sum = node[:2] == ("bin", "+") and not any(isinstance(p, str) for p in pieces)
        if all(isinstance(p, str) for p in pieces) or (is_sum and "str" not in trees.names(node)):
            continue
        yield from (program.put(place, way) for way in spellings(pieces, program.version))
        holder = trees.at(program.tree, place[:-1])
        is_printed = holder[0] == "print" or holder[:2] == ("call", ("name", "print"))
        if is_printed and (given := _spaced(pieces)):
            yield program.put(place, *given)


@trick(
    "a star for a join",
    "print(' '.join(str(x)for x in a if x)) => print(*[x for x in a if x])",
    "print(''.join(f'{x} 'for x in a).strip()) => print(*a)",
    "print(','.join(map(str,a))) => print(*a,sep=',')",
)
def star_items(program: ParsedSource) -> Iterator[Tree]:
    for place, node in program.values if program.version[0] == 3 else ():
        if node[:2] != ("call", ("name", "print")) or len(node) != 3:
            continue
        if not (
            bound := fit(
                node[2], "S.join(A)", "S.join(A).strip()", "S.join(A).rstrip()", "S.join(A)[:-1]"
            )
        ):
            continue
        mark, items = bound["S"][2], (fit(bound["A"], "map(str,A)") or bound)["A"]
        if items[0] == "comp":
            match [piece for piece in pieces_of(items[2]) if piece]:
                case [(value, "")]:
                    items = "comp", "[]", value, *items[3:]
                case [(value, ""), str(end)] if not mark:
                    items, mark = ("comp", "[]", value, *items[3:]), end
            items = (fit(items, "[X for X in A]") or {"A": items})["A"]
        yield program.put(
            place, code("print(*A)" if mark == " " else "print(*A,sep=S)", A=items, S=string(mark))
        )
