"""A tree as the shortest source: least spaces, brackets, indentation and lines."""

import functools
from collections.abc import Iterable

from golfbench.syntax import literals
from golfbench.syntax.lexer import glue
from golfbench.syntax.tree import Tree

# Precedence: how tightly each kind of expression binds. An operand that binds less tightly than
# its place needs gets brackets. The three below zero are not allowed in most places.
YIELD, TUPLE, WALRUS, TEST, OR, AND, NOT, COMPARE, BIT_OR = range(-3, 6)
UNARY, POWER, ATOM = 11, 12, 13
_LEVELS = ("if", "or", "and", "not", "< <= > >= == != in is", "|", "^", "&", "<< >>", "+ -")
PRECEDENCE = {
    symbol: level
    for level, symbols in enumerate((*_LEVELS, "* / // % @", "~", "**"))
    for symbol in symbols.split()
}
_COMPOUND = ("def", "class", "if", "while", "loop", "try", "decorated")


@functools.cache
def operand_levels(symbol: str) -> tuple[int, int]:
    """How tightly the left and the right of a binary operator must bind, to need no brackets."""
    level = PRECEDENCE[symbol]
    if level == POWER:
        return ATOM, UNARY
    return level + (level == COMPARE), level + (level > AND)


class Writer:
    """`highest` is the last character that the file's encoding can hold as it is."""

    def __init__(self, version: tuple[int, int], highest: int) -> None:
        self.version, self.highest = version, highest
        self._quotes: tuple[str, ...] = literals.QUOTES
        # Spellings are cached by node identity, since the edits of a tree share most nodes.
        self._known: dict[tuple[int, tuple[str, ...]], tuple[Tree, str, int]] = {}

    def source(self, tree: Tree) -> str:
        if len(self._known) > 200_000:
            self._known.clear()
        return self._lines(tree, 0)

    def text(self, node: Tree | None, needed: int = TEST) -> str:
        if node is None:
            return ""
        key = id(node), self._quotes
        if key not in self._known:
            self._known[key] = node, *self._expression(node)
        _, text, level = self._known[key]
        if node[0] == "tuple" and needed > TUPLE and node[1:]:
            return f"({self._items(node[1:], WALRUS)}{',' * (len(node) == 2)})"
        return f"({text})" if level < needed or (level == WALRUS and needed < WALRUS) else text

    def _items(self, nodes: Iterable[Tree], level: int) -> str:
        return ",".join(self.text(node, level) for node in nodes)

    def _expression(self, node: Tree) -> tuple[str, int]:
        text = self.text
        match node:
            case ("name", name):
                return name, ATOM
            case ("num", digits):
                return literals.number(digits), ATOM
            case ("str", prefix, value):
                raw_bytes = prefix == "b" or (self.version[0] == 2 and self.highest > 255)
                highest = 127 if raw_bytes else self.highest
                return literals.string(prefix, value, self._quotes, highest), ATOM
            case ("bin" | "bool", symbol, left, right):
                needs = operand_levels(symbol)
                return glue(text(left, needs[0]), symbol, text(right, needs[1])), PRECEDENCE[symbol]
            case ("un", symbol, operand):
                level = NOT if symbol == "not" else UNARY
                return glue(symbol, text(operand, level)), level
            case ("cmp", *parts):
                return glue(*(p if isinstance(p, str) else text(p, BIT_OR) for p in parts)), COMPARE
            case ("ifelse", value, test, other):
                return glue(text(value, OR), "if", text(test, OR), "else", text(other)), TEST
            case ("lambda", parameters, body):
                return glue("lambda", text(parameters), ":", text(body)), TEST
            case ("walrus", name, value):
                return f"{text(name)}:={text(value)}", WALRUS
            case ("yield", word, value):
                return glue(word, text(value, TUPLE if word == "yield" else TEST)), YIELD
            case ("tuple", _, *rest):
                return self._items(node[1:], TEST) + "," * (not rest), TUPLE
            case ("call", function, ("comp", "()", *_) as only):
                return text(function, ATOM) + text(only), ATOM
            case ("call", function, *arguments):
                return f"{text(function, ATOM)}({self._items(arguments, WALRUS)})", ATOM
            case ("attr", value, name):
                owner = text(value, ATOM)
                return f"{owner}{' ' * owner.isdigit()}.{name}", ATOM
            case ("sub", value, index):
                starred = index[0] == "tuple" and any(each[0] == "star" for each in index[1:])
                level = TEST if starred and self.version < (3, 11) else TUPLE
                level = WALRUS if index[0] == "walrus" and self.version >= (3, 10) else level
                return f"{text(value, ATOM)}[{text(index, level)}]", ATOM
            case ("comp", brackets, first, *clauses):
                inside = glue(text(first, WALRUS), *map(text, clauses))
                return brackets[0] + inside + brackets[1], ATOM
        return self._fragment(node), ATOM

    def _fragment(self, node: Tree) -> str:
        """Nodes that never need brackets: they have their own, or are parts of other nodes."""
        text = self.text
        match node:
            case ("tuple",):
                return "()"
            case ("list", *items):
                return f"[{self._items(items, WALRUS)}]"
            case ("set" | "dict", *items):
                return f"{{{self._items(items, WALRUS if self.version > (3, 8) else TEST)}}}"
            case ("pair", key, value):
                return f"{text(key)}:{text(value)}"
            case ("star", stars, value):
                return f"{stars}{text(value, BIT_OR)}"
            case ("kw", name, value):
                return f"{name}={text(value)}"
            case ("slice", low, high, step):
                return f"{text(low)}:{text(high)}" + (f":{text(step)}" if step else "")
            case ("for", target, items):
                return glue("for", text(target, TUPLE), "in", text(items, OR))
            case ("when", test):
                return glue("if", text(test, OR))
            case ("params", *parameters):
                return self._items(parameters, TEST)
            case ("param", stars, name, default):
                return f"{stars}{text(name)}" + (f"={text(default)}" if default else "")
            case ("alias", name, other):
                return glue(name, "as", text(other)) if other else str(name)
            case ("repr", value):
                return f"`{text(value, TEST)}`"
            case ("fstr", *_):
                return min(map(self._formatted, [node] * 2, self._quotes[:2]), key=len)
        raise ValueError(f"not an expression: {node[0]}")

    def _formatted(self, node: Tree, quote: str) -> str:
        outer = self._quotes
        if self.version < (3, 12):  # before 3.12, an f-string cannot contain its own quote
            self._quotes = tuple(each for each in outer if each[0] != quote[0]) or outer
        try:
            return f"f{quote}{self._pieces(node, quote)}{quote}"
        finally:
            self._quotes = outer

    def _pieces(self, node: Tree, quote: str) -> str:
        out = ""
        for piece in node[1:]:
            if piece[0] == "str":
                plain = literals.escaped(piece[2], quote, self.highest)
                out += plain.replace("{", "{{").replace("}", "}}")
                continue
            _, value, conversion, form = piece
            inner = self.text(value, TUPLE if value[0] in ("tuple", "ifelse") else OR)
            form = f":{self._pieces(form, quote)}" if form else ""
            if not inner.endswith("=") and out.endswith(f"{inner}=") and conversion == "!r":
                out, inner, conversion = out[: -len(inner) - 1], f"{inner}=", "!r" * bool(form)
            out += f"{{{' ' * inner.startswith('{')}{inner}{conversion}{form}}}"
        return out

    def _lines(self, block: Tree, depth: int) -> str:
        # Python 2 takes a tab as eight spaces, so a tab is a second level in one byte.
        indent = "\t" * (depth // 2) + " " * (depth % 2) if self.version[0] == 2 else " " * depth
        out, simple = "", False
        for statement in block[1:]:
            was_simple, simple = simple, statement[0] not in _COMPOUND
            out += ";" if was_simple and simple else f"\n{indent}"
            out += self._simple(statement) if simple else self._compound(statement, depth, indent)
        return out if depth else out[1:]

    def _suite(self, block: Tree, depth: int) -> str:
        if any(statement[0] in _COMPOUND for statement in block[1:]):
            return ":" + self._lines(block, depth + 1)
        return ":" + (";".join(map(self._simple, block[1:])) or "0")

    def _compound(self, node: Tree, depth: int, indent: str) -> str:
        text, other = self.text, None
        match node:
            case ("def", name, parameters, body):
                head = f"def {text(name)}({text(parameters)})"
            case ("class", name, body, *bases):
                head = f"class {text(name)}" + (f"({self._items(bases, TEST)})" if bases else "")
            case ("if" | "while" as word, test, body, other):
                head = glue(word, text(test, WALRUS))
            case ("loop", target, items, body, other):
                head = glue("for", text(target, TUPLE), "in", text(items, TUPLE))
            case ("decorated", decorator, inner):
                return f"@{text(decorator)}\n{indent}{self._compound(inner, depth, indent)}"
            case _:
                return f"\n{indent}".join(
                    glue(word, text(kind), "as" if name else "", text(name))
                    + self._suite(body, depth)
                    for _, word, kind, name, body in node[1:]
                )
        out = head + self._suite(body, depth)
        if other and node[0] == "if" and len(other) == 2 and other[1][0] == "if":
            return f"{out}\n{indent}el{self._compound(other[1], depth, indent)}"
        return f"{out}\n{indent}else{self._suite(other, depth)}" if other and other[1:] else out

    def _simple(self, node: Tree) -> str:
        match node:
            case ("expr", value):
                return self.text(value, YIELD)
            case ("assign", *parts):
                return "=".join(self.text(part, YIELD) for part in parts)
            case ("aug", symbol, target, value):
                return f"{self.text(target)}{symbol}={self.text(value, TUPLE)}"
            case ("return", value):
                return glue("return", self.text(value, TUPLE))
            case ("print", file, newline, *items):
                parts = [f">>{self.text(file)}"] * bool(file) + list(map(self.text, items))
                return glue("print", ",".join(parts)) + "," * (not newline)
            case ("exec", code, *spaces):
                within = ["in", self._items(spaces, TEST)] if spaces else []
                return glue("exec", self.text(code, BIT_OR), *within)
            case ("import", module, *aliases):
                return glue(
                    f"from {module}" if module else "", "import", self._items(aliases, TEST)
                )
            case ("words", word, *items):
                return glue(word, self._items(items, TEST))
        raise ValueError(f"not a statement: {node[0]}")
