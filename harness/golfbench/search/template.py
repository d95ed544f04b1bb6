"""Templates such as `$M>>(s*$K^i*$K)%$A%$B&1`: parsed into a tree, never evaluated as code."""

import ast
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NoReturn

from golfbench.base.errors import InputError
from golfbench.base.silence import no_warnings
from golfbench.search.expression import Node, substitute, walk

MAX_LENGTH = 300
MASK_BITS, TABLE_SIZE = 64, 256  # the largest lookups that are searched for
_SYMBOLS: dict[type, str] = {
    **{ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.FloorDiv: "//", ast.Mod: "%", ast.Pow: "**"},
    **{ast.LShift: "<<", ast.RShift: ">>", ast.BitAnd: "&", ast.BitOr: "|", ast.BitXor: "^"},
    **{ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.Eq: "==", ast.NotEq: "!="},
    **{ast.USub: "u-", ast.Invert: "u~", ast.Not: "not", ast.And: "and", ast.Or: "or"},
    ast.In: "in",
}
_SPECIAL = re.compile(r"\$[A-Z][A-Z0-9_]*|\?|`([^`]*)`|[^ -~]")


@dataclass(frozen=True)
class Lookup:
    """The outer part of a template, which is solved from the hash instead of enumerated."""

    kind: str  # mask, digits, bytes, numerals or substring
    name: str
    size: int = 0  # a mask's field, such as 3 for two bits; or the base of digits


@dataclass(frozen=True)
class Template:
    tree: Node  # its unknowns are atoms: "$K", and "?0", "?1" for the holes
    hash: Node  # what the kernel computes: the tree, or the index of its lookup
    lookup: Lookup | None

    @property
    def unknowns(self) -> list[str]:
        """Those that are enumerated, in the order in which they are first needed."""
        atoms = (node for node in walk(self.hash) if isinstance(node, str))
        return list(dict.fromkeys(atom for atom in atoms if atom[0] in "$?"))

    def filled(self, picks: Mapping[str, Node], python: int) -> Node:
        """With its unknowns replaced. `$T[...]` gives a number in a way that suits the version."""
        tree = substitute(self.tree, picks)
        if isinstance(tree, tuple) and tree[0] == "[]":
            return ("call", "ord", tree) if python == 2 else ("[]", f"b{tree[1]}", tree[2])
        return tree


def parse(text: str, names: Sequence[str], python: int = 3) -> Template:
    tree = _Parser(text.strip(), names, python).tree()
    hashed, lookup = _split(tree)
    if lookup is None or list(walk(tree)).count(lookup.name) > 1:
        hashed, lookup = tree, None
    if any(isinstance(node, tuple) and node[0] in ("[]", "call", "in") for node in walk(hashed)):
        shapes = "$T[...], int($T[...]), ord($T[...]) or str(...)in$S"
        raise InputError(f"template {text!r}: a table must be the outermost part, as in {shapes}")
    return Template(tree, hashed, lookup)


def _split(tree: Node) -> tuple[Node, Lookup | None]:
    match tree:
        case ("&", (">>", str(name), hashed), int(field)) if field > 0:
            lookup = Lookup("mask", name, field)
        case ("%", (">>", str(name), hashed), int(size)) if size > 1 and size.bit_count() == 1:
            lookup = Lookup("mask", name, size - 1)
        case ("&", str(name), ("<<", 1, hashed)) | ("&", ("<<", 1, hashed), str(name)):
            lookup = Lookup("mask", name, 1)
        case ("%", ("//", str(name), ("**", int(base), hashed)), int(size)) if 1 < base == size:
            lookup = Lookup("digits", name, base)
        case ("[]", str(name), hashed) | ("call", "ord", ("[]", str(name), hashed)):
            lookup = Lookup("bytes", name)
        case ("call", "int", ("[]", str(name), hashed)):
            lookup = Lookup("numerals", name)
        case ("in", ("call", "str", hashed), str(name)):
            lookup = Lookup("substring", name)
        case _:
            return tree, None
    return hashed, lookup if name.startswith("$") else None


class _Parser:
    """Unknowns become names that Python can parse; `columns` maps places back for messages."""

    def __init__(self, text: str, names: Sequence[str], python: int) -> None:
        self.text, self.names, self.python = text, names, python
        self.unknowns: dict[str, str] = {}
        self.source, self.columns, self.holes = "", list[int](), 0
        if len(text) > MAX_LENGTH:
            raise InputError(f"the template is longer than {MAX_LENGTH} characters")
        self._translate(0, len(text))

    def _add(self, source: str, column: int) -> None:
        self.source += source
        self.columns += [column] * len(source)

    def _translate(self, place: int, end: int) -> None:
        while place < end:
            if not (special := _SPECIAL.match(self.text, place, end)):
                self._add(self.text[place], place)
                place += 1
                continue
            if special[1] is not None:
                self._add(" str(", place)
                self._translate(*special.span(1))
                self._add(")", special.end() - 1)
            elif special[0][0] in "$?":
                name = f"__{len(self.unknowns)}__"
                self.unknowns[name] = f"?{self.holes}" if special[0] == "?" else special[0]
                self.holes += special[0] == "?"
                self._add(f" {name} ", place)
            else:
                self._refuse(len(self.source), "this character is not allowed", place)
            place = special.end()

    def _refuse(self, offset: int, cause: str, column: int | None = None) -> NoReturn:
        if column is None:
            column = self.columns[offset] if 0 <= offset < len(self.columns) else len(self.text)
        raise InputError(
            f"template, column {column + 1}: {cause}\n  {self.text}\n  {'^':>{column + 1}}"
        )

    def tree(self) -> Node:
        padding = len(self.source) - len(self.source.lstrip())
        self.source, self.columns = self.source[padding:], self.columns[padding:]
        try:
            with no_warnings():
                return self._node(ast.parse(self.source, mode="eval").body)
        except SyntaxError as error:
            hint = "; a constant is $ and a capital, such as $K" * ("$" in self.source)
            self._refuse((error.offset or 0) - 1, error.msg + hint)

    def _symbol(self, operator: ast.AST, at: ast.expr) -> str:
        if isinstance(operator, ast.Div) and self.python == 2:
            return "//"
        if type(operator) not in _SYMBOLS:
            hint = "; write //, or use --python 2" * isinstance(operator, ast.Div)
            self._refuse(at.end_col_offset or 0, f"this is not an integer operator{hint}")
        return _SYMBOLS[type(operator)]

    def _node(self, node: ast.expr) -> Node:
        match node:
            case ast.Constant(value=int(value)):
                return int(value)
            case ast.Name(id=name) if name in self.unknowns or name in self.names:
                return self.unknowns.get(name, name)
            case ast.Name(id=name):
                known = ", ".join(self.names)
                self._refuse(node.col_offset, f"the table has no column {name} (it has {known})")
            case ast.BinOp(left, operator, right):
                return self._symbol(operator, left), self._node(left), self._node(right)
            case ast.UnaryOp(operator, operand):
                inner = self._node(operand)
                return (
                    inner if isinstance(operator, ast.UAdd) else (_SYMBOLS[type(operator)], inner)
                )
            case ast.BoolOp(operator, [first, *rest]):
                others = rest[0] if len(rest) == 1 else ast.BoolOp(operator, rest)
                return _SYMBOLS[type(operator)], self._node(first), self._node(others)
            case ast.Compare(left, operators, rights):
                parts = [self._node(left)]
                for relation, right in zip(operators, rights, strict=True):
                    parts += [self._symbol(relation, left), self._node(right)]
                if len(parts) == 3:
                    return parts[1], parts[0], parts[2]
                if "in" not in parts:
                    return "chain", *parts
            case ast.IfExp(test, value, other):
                return "if", self._node(value), self._node(test), self._node(other)
            case ast.Subscript(table, index):
                return "[]", self._node(table), self._node(index)
            case ast.Call(ast.Name(id="int" | "ord" | "str" as name), [argument], []):
                return "call", name, self._node(argument)
        self._refuse(node.col_offset, "only integers, columns, $K, ? and operators are allowed")
