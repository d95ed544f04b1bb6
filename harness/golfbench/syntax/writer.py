"""A tree as the shortest source: least spaces, brackets, indentation and lines."""

from golfbench.syntax import indentation
from golfbench.syntax.expressions import ExpressionWriter
from golfbench.syntax.indentation import Lines
from golfbench.syntax.lexer import glue
from golfbench.syntax.precedence import (
    AND,
    ATOM,
    BIT_OR,
    COMPARE,
    NOT,
    OR,
    POWER,
    PRECEDENCE,
    TEST,
    TUPLE,
    UNARY,
    WALRUS,
    YIELD,
    operand_levels,
)
from golfbench.syntax.tree import COMPOUND, Tree

__all__ = [
    "AND", "ATOM", "BIT_OR", "COMPARE", "NOT", "OR", "POWER", "PRECEDENCE", "TEST", "TUPLE",
    "UNARY", "WALRUS", "YIELD", "Writer", "operand_levels",
]  # fmt: skip

_NEVER = (99, 0)  # as a version
_SPARE_NODES = 2000


class Writer(ExpressionWriter):
    """Writes whole programs. A malformed tree raises ValueError, TypeError or LookupError."""

    def __init__(self, version: tuple[int, int], highest: int) -> None:
        super().__init__(version, highest)
        self._statements: dict[int, tuple[Tree, str | Lines]] = {}
        self._most_cached = 0

    def source(self, tree: Tree) -> str:
        # Most cached nodes belong to past edits, and a small cache is faster than a large one.
        if full := len(self._known) + len(self._statements) >= self._most_cached:
            for cache in (self._known, self._statements, self._inside):
                cache.clear()
        lines = self._lines(tree)
        if full:
            self._most_cached = _SPARE_NODES + 20 * (len(self._known) + len(self._statements))
        if len(lines) == 1 and not lines[0][1]:
            return lines[0][0]
        return (indentation.with_tabs if self.version[0] == 2 else indentation.with_spaces)(lines)

    def _lines(self, block: Tree) -> Lines:
        lines: Lines = []
        simple: list[str] = []  # the statements that will share the next line
        for node in block[1:]:
            if not (known := self._statements.get(id(node))):
                write = self._compound if node[0] in COMPOUND else self._simple
                known = self._statements[id(node)] = node, write(node)
            if isinstance(known[1], str):
                simple.append(known[1])
                continue
            if simple:
                lines.append((";".join(simple), []))
                simple = []
            lines += known[1]
        if simple:
            lines.append((";".join(simple), []))
        return lines

    def _suite(self, head: str, block: Tree) -> Lines:
        lines = self._lines(block)
        if len(lines) > 1 or (lines and block[1][0] in COMPOUND):
            return [(f"{head}:", lines)]
        return [(f"{head}:{lines[0][0] if lines else 0}", [])]

    def _else(self, block: Tree | None) -> Lines:
        return self._suite("else", block) if block and len(block) > 1 else []

    def _compound(self, node: Tree, prefix: str = "") -> Lines:
        text = self.text
        match node:
            case ("def", name, parameters, body):
                return self._suite(f"{prefix}def {text(name)}({text(parameters)})", body)
            case ("loop", target, items, body, other):
                head = self.after(glue(f"{prefix}for", text(target, TUPLE), "in"), items, (3, 9))
                return self._suite(head, body) + self._else(other)
            case ("if", test, body, ("block", ("if", *_) as inner)):
                head = glue(f"{prefix}if", text(test, WALRUS))
                return self._suite(head, body) + self._compound(inner, "el")
            case ("if" | "while" as word, test, body, other):
                head = glue(prefix + word, text(test, WALRUS))
                return self._suite(head, body) + self._else(other)
            case ("class", name, body, *bases):
                inherits = f"({self.arguments(bases)})" if bases else ""
                return self._suite(f"class {text(name)}{inherits}", body)
            case ("decorated", decorator, inner):
                return [(f"@{text(decorator, WALRUS)}", []), *self._compound(inner)]
            case ("async", inner):
                return self._compound(inner, "async ")
            case ("with", *_):
                return self._with(node, prefix)
            case ("try", *clauses):
                return [line for clause in clauses for line in self._clause(clause)]
            case ("match", subject, *cases):
                lines = [line for case in cases for line in self._case(case)]
                return [(f"{self._subject(subject)}:", lines)]
        raise ValueError(f"not a compound statement: {node[0]}")

    def _with(self, node: Tree, prefix: str) -> Lines:
        """A `with` that holds only another shares its line."""
        managers = []
        while True:
            _, manager, target, body = node
            text = self.text(manager)
            if target:
                text = glue(text, "as", self.text(target))
            elif manager[0] == "tuple":
                text = f"({text})"  # or its items would be the managers
            managers.append(text)
            match body:
                case ("block", ("with", *_) as node) if not prefix:
                    continue
                case ("block", ("async", ("with", *_) as node)) if prefix:
                    continue
            return self._suite(glue(f"{prefix}with", ",".join(managers)), body)

    def _clause(self, clause: Tree) -> Lines:
        _, word, kind, name, body = clause
        if name:
            link = "," if self.version[0] == 2 else "as"
            return self._suite(glue(word, self.text(kind), link, self.text(name)), body)
        if kind and kind[0] == "tuple" and self.version >= (3, 14):
            return self._suite(self.after(word, kind, stars_from=_NEVER), body)
        return self._suite(glue(word, self.text(kind)), body)

    def _subject(self, subject: Tree) -> str:
        if subject[0] == "tuple" and len(subject) > 1:
            return glue("match", self.items(subject[1:], WALRUS)) + "," * (len(subject) == 2)
        return glue("match", self.text(subject, WALRUS))

    def _case(self, case: Tree) -> Lines:
        _, pattern, guard, body = case
        test = ("if", self.text(guard, WALRUS)) if guard else ()
        return self._suite(glue("case", self.text(pattern, TUPLE), *test), body)

    def _simple(self, node: Tree) -> str:
        text = self.text
        match node:
            case ("assign", *parts):
                return "=".join([text(part, YIELD) for part in parts])
            case ("expr", value):
                return text(value, YIELD)
            case ("aug", symbol, target, value):
                return self.after(f"{text(target)}{symbol}=", value, (3, 9), YIELD)
            case ("return", value):
                return self.after("return", value, (3, 8))
            case ("print", file, newline, *items):
                parts = [f">>{text(file)}"] * bool(file) + list(map(text, items))
                return glue("print", ",".join(parts)) + "," * (not newline)
            case ("exec", code, *spaces):
                within = ["in", self.items(spaces)] if spaces else []
                return glue("exec", text(code, BIT_OR), *within)
            case ("import", module, *aliases):
                return glue("from" if module else "", module, "import", self.items(aliases))
            case ("words", word, *items):
                return glue(word, self.items(items))
            case ("member" | "annotated" as kind, target, annotation, value):
                head = f"{target if kind == 'member' else text(target)}:{text(annotation)}"
                if value and self.version >= (3, 8):
                    return self.after(f"{head}=", value, (3, 8), YIELD)
                return f"{head}={text(value)}" if value else head
            case ("type", name, value):
                return f"type {text(name)}={text(value)}"
        raise ValueError(f"not a statement: {node[0]}")
