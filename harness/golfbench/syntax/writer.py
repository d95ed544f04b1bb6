"""A tree as the shortest source: least spaces, brackets, indentation and lines."""

from golfbench.syntax import indentation
from golfbench.syntax import nodes as py
from golfbench.syntax.expressions import ExpressionWriter, identity
from golfbench.syntax.indentation import Lines
from golfbench.syntax.lexer import glue
from golfbench.syntax.nodes import Tree
from golfbench.syntax.precedence import BIT_OR, TUPLE, WALRUS, YIELD

_NEVER = (99, 0)  # as a version
_SPARE_NODES = 2000


class Writer(ExpressionWriter):
    """Writes whole programs. Raises Unwritable for a string that its version cannot spell."""

    def __init__(self, version: tuple[int, int], highest: int) -> None:
        super().__init__(version, highest)
        self._statements: dict[int, tuple[Tree, str | Lines]] = {}
        self._most_cached = 0

    def source(self, tree: Tree) -> str:
        # Most cached nodes belong to past edits, and a small cache is faster than a large one.
        if full := len(self._known) + len(self._statements) >= self._most_cached:
            for cache in (self._known, self._statements, self._inside):
                cache.clear()
        assert isinstance(tree, py.Block), tree
        lines = self._lines(tree)
        if full:
            self._most_cached = _SPARE_NODES + 20 * (len(self._known) + len(self._statements))
        if len(lines) == 1 and not lines[0][1]:
            return lines[0][0]
        return (indentation.with_tabs if self.version[0] == 2 else indentation.with_spaces)(lines)

    def _lines(self, block: py.Block) -> Lines:
        lines: Lines = []
        simple: list[str] = []  # the statements that will share the next line
        for node in block.statements:
            if not (known := self._statements.get(identity(node))):
                write = self._compound if isinstance(node, py.Compound) else self._simple
                known = self._statements[identity(node)] = node, write(node)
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

    def _suite(self, head: str, block: py.Block) -> Lines:
        lines = self._lines(block)
        if len(lines) > 1 or (lines and isinstance(block.statements[0], py.Compound)):
            return [(f"{head}:", lines)]
        return [(f"{head}:{lines[0][0] if lines else 0}", [])]

    def _else(self, block: py.Block | None) -> Lines:
        return self._suite("else", block) if block and block.statements else []

    def _compound(self, node: Tree, prefix: str = "") -> Lines:
        text = self.text
        match node:  # patterns with no arguments are several times faster
            case py.Def():
                return self._suite(f"{prefix}def {text(node.name)}({text(node.params)})", node.body)
            case py.For():
                head = glue(f"{prefix}for", text(node.target, TUPLE), "in")
                head = self.after(head, node.items, (3, 9))
                return self._suite(head, node.body) + self._else(node.orelse)
            case py.If():
                lines = self._suite(glue(f"{prefix}if", text(node.test, WALRUS)), node.body)
                match node.orelse and node.orelse.statements:
                    case [py.If() as inner]:
                        return lines + self._compound(inner, "el")
                return lines + self._else(node.orelse)
            case py.While():
                head = glue("while", text(node.test, WALRUS))
                return self._suite(head, node.body) + self._else(node.orelse)
            case py.ClassDef():
                inherits = f"({self.arguments(node.bases)})" if node.bases else ""
                return self._suite(f"class {text(node.name)}{inherits}", node.body)
            case py.Decorated():
                return [(f"@{text(node.decorator, WALRUS)}", []), *self._compound(node.inner)]
            case py.Async():
                return self._compound(node.inner, "async ")
            case py.With():
                return self._with(node, prefix)
            case py.Try():
                return [line for clause in node.clauses for line in self._clause(clause)]
            case py.Match():
                lines = [line for case in node.cases for line in self._case(case)]
                return [(f"{self._subject(node.subject)}:", lines)]
        raise TypeError(f"not a compound statement: {node}")

    def _with(self, node: py.With, prefix: str) -> Lines:
        """A `with` that holds only another shares its line."""
        managers = []
        while True:
            text = self.text(node.manager)
            if node.target:
                text = glue(text, "as", self.text(node.target))
            elif isinstance(node.manager, py.Tuple):
                text = f"({text})"  # or its items would be the managers
            managers.append(text)
            match node.body.statements:
                case [py.With() as inner] if not prefix:
                    node = inner
                case [py.Async(py.With() as inner)] if prefix:
                    node = inner
                case _:
                    return self._suite(glue(f"{prefix}with", ",".join(managers)), node.body)

    def _clause(self, clause: py.TryClause) -> Lines:
        head = glue(clause.keyword, self.text(clause.errors))
        if clause.target:
            head = glue(head, "," if self.version[0] == 2 else "as", self.text(clause.target))
        elif isinstance(clause.errors, py.Tuple) and self.version >= (3, 14):
            head = self.after(clause.keyword, clause.errors, stars_from=_NEVER)
        return self._suite(head, clause.body)

    def _subject(self, subject: Tree) -> str:
        if isinstance(subject, py.Tuple) and (items := subject.items):
            return glue("match", self.items(items, WALRUS)) + "," * (len(items) == 1)
        return glue("match", self.text(subject, WALRUS))

    def _case(self, case: py.Case) -> Lines:
        test = ("if", self.text(case.guard, WALRUS)) if case.guard else ()
        return self._suite(glue("case", self.text(case.pattern, TUPLE), *test), case.body)

    def _simple(self, node: Tree) -> str:
        text = self.text
        match node:
            case py.Assign():
                return "=".join([text(part, YIELD) for part in (*node.targets, node.value)])
            case py.Expr():
                return text(node.value, YIELD)
            case py.Return():
                return self.after("return", node.value, (3, 8))
            case py.AugAssign():
                return self.after(f"{text(node.target)}{node.op}=", node.value, (3, 9), YIELD)
            case py.Print():
                parts = [f">>{text(node.file)}"] * bool(node.file) + list(map(text, node.items))
                return glue("print", ",".join(parts)) + "," * (not node.newline)
            case py.Exec():
                within = ["in", self.items(node.spaces)] if node.spaces else []
                return glue("exec", text(node.code, BIT_OR), *within)
            case py.Import():
                origin = ["from", node.module] if node.module else []
                return glue(*origin, "import", self.items(node.aliases))
            case py.KeywordStatement():
                return glue(node.keyword, self.items(node.items))
            case py.Member() | py.AnnAssign():
                target = node.name if isinstance(node, py.Member) else text(node.target)
                head = f"{target}:{text(node.annotation)}"
                if node.value and self.version >= (3, 8):
                    return self.after(f"{head}=", node.value, (3, 8), YIELD)
                return head + self._marked("=", node.value)
            case py.TypeStatement():
                return f"type {text(node.name)}={text(node.value)}"
        raise TypeError(f"not a statement: {node}")
