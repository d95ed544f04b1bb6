"""Templates such as `$M>>(s*$K^i*$K)%$A%$B&1`: parsed into a tree, never evaluated as code."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NoReturn

from golfbench.base.errors import InputError
from golfbench.search.expression import Node, substitute, walk
from golfbench.search.operators import BY_SYMBOL
from golfbench.syntax import lexer
from golfbench.syntax.tree import TreePath, at, parse_expression

MAX_LENGTH = 300
MASK_BITS, TABLE_SIZE = 64, 256  # the largest lookups that are searched for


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
        """The constants and holes that are enumerated, in order of first use."""
        atoms = (node for node in walk(self.hash) if isinstance(node, str))
        return list(dict.fromkeys(atom for atom in atoms if atom[0] in "$?"))

    def filled(self, picks: Mapping[str, Node], python: int) -> Node:
        """The tree with its unknowns replaced. `$T[...]` becomes `ord('...'[...])` in Python 2."""
        tree = substitute(self.tree, picks)
        if isinstance(tree, tuple) and tree[0] == "[]":
            return ("call", "ord", tree) if python == 2 else ("[]", f"b{tree[1]}", tree[2])
        return tree


def parse(text: str, names: Sequence[str], python: int = 3) -> Template:
    tree = _Parser(text.strip(), names, python).node(())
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
    """Respells a template as `source`, which Python can parse. `columns` maps offsets back."""

    def __init__(self, text: str, names: Sequence[str], python: int) -> None:
        self.text, self.python = text, python
        self.atoms: dict[str, Node] = {"False": 0, "True": 1} | {name: name for name in names}
        self.known = ", ".join(names)
        self.source, self.columns = "", list[int]()
        if len(text) > MAX_LENGTH:
            raise InputError(f"the template is longer than {MAX_LENGTH} characters")
        for column, character in enumerate(text):
            if not " " <= character <= "~":
                self._refuse(0, "this character is not allowed", column)
        holes = backticks = 0
        for token in lexer.tokens(text):
            word, space = token[0], " " * bool(self.source)
            if token.lastgroup == "hole":
                name = f"__{token.start()}__"
                self.atoms[name] = f"?{holes}" if word == "?" else word
                word, holes = f"{space}{name} ", holes + (word == "?")
            elif word == "`":
                word, backticks = ")" if backticks % 2 else f"{space}str(", backticks + 1
            self.source += word
            self.columns += [min(token.start() + n, token.end() - 1) for n in range(len(word))]
        if backticks % 2:
            self._refuse(0, "this backtick is never closed", text.rindex("`"))
        try:
            self.tree, self.positions = parse_expression(self.source)
        except SyntaxError as error:
            hint = "; a constant is $ and a capital, such as $K" * ("$" in self.source)
            self._refuse((error.offset or 0) - 1, error.msg + hint)

    def _refuse(self, offset: int, cause: str, column: int | None = None) -> NoReturn:
        if column is None:
            column = self.columns[offset] if 0 <= offset < len(self.columns) else len(self.text)
        raise InputError(
            f"template, column {column + 1}: {cause}\n  {self.text}\n  {'^':>{column + 1}}"
        )

    def _symbol(self, symbol: str, right: TreePath) -> str:
        if symbol == "/" and self.python == 2:
            return "//"
        if symbol not in (*BY_SYMBOL, "in"):
            offset = self.source.rfind(symbol.split()[0], 0, self.positions[right][1])
            hint = "; write //, or use --python 2" * (symbol == "/")
            self._refuse(offset, f"this is not an integer operator{hint}")
        return symbol

    def node(self, place: TreePath) -> Node:
        def part(index: int) -> Node:
            return self.node((*place, index))

        offset = self.positions[place][1]
        match tree := at(self.tree, place):
            case ("num", digits) if digits.isdigit():
                return int(digits)
            case ("name", name) if name in self.atoms:
                return self.atoms[name]
            case ("name", name):
                self._refuse(offset, f"the table has no column {name} (it has {self.known})")
            case ("bin" | "bool", symbol, _, _):
                return self._symbol(symbol, (*place, 3)), part(2), part(3)
            case ("un", symbol, _):
                return part(2) if symbol == "+" else ("u" * (symbol != "not") + symbol, part(2))
            case ("cmp", _, symbol, _):
                return self._symbol(symbol, (*place, 3)), part(1), part(3)
            case ("cmp", *parts) if "in" not in parts:
                return "chain", *(
                    part(n) if n % 2 else self._symbol(tree[n], (*place, n + 1))
                    for n in range(1, len(tree))
                )
            case ("ifelse", *_):
                return "if", part(1), part(2), part(3)
            case ("sub", *_):
                return "[]", part(1), part(2)
            case ("call", ("name", "int" | "ord" | "str" as name), _):
                return "call", name, part(2)
        self._refuse(offset, "only integers, columns, $K, ? and operators are allowed")
