"""Rewrite a problem's source so that it reports the values that it computes and compares.

Python's own tracing sees only lines, and different ones in each version. A syntax tree is the
same everywhere, and reaches inside a one-line lambda.
"""

import ast
from typing import Any

VALUE, TEST, LEFT, RIGHT = "_golf_value", "_golf_test", "_golf_left", "_golf_right"
_PROBED_OPS = (ast.Mod, ast.FloorDiv, ast.Div, ast.Sub, ast.BitAnd, ast.BitOr, ast.BitXor)
_ORDERINGS = (ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE)
_NOT_THE_ORACLE = {"title", "statement", "published", "domain", "examples", "timed"}


class Instrumenter(ast.NodeTransformer):
    """Each probe is a call with a site's number and a value, which it returns."""

    def __init__(self) -> None:
        self.constants: list[object] = []
        self.tests: dict[int, tuple[int, str]] = {}  # by site: a condition's line and text
        self._sites = 0

    def _site(self) -> int:
        self._sites += 1
        return self._sites

    def _probe(self, name: str, node: ast.expr, site: int | None = None) -> ast.expr:
        number = ast.Constant(site or self._site())
        return ast.copy_location(ast.Call(ast.Name(name, ast.Load()), [number, node], []), node)

    def _test(self, node: ast.expr) -> ast.expr:
        if isinstance(node, ast.Constant | ast.BoolOp | ast.Compare):  # constant, or probed inside
            return self.visit(node)  # type: ignore[no-any-return]
        return self._probe(TEST, node=self.visit(node), site=self._condition(node))

    def _condition(self, node: ast.expr) -> int:
        site = self._site()
        self.tests[site] = node.lineno, self._text(node)
        return site

    def instrumented(self, source: str) -> ast.Module:
        self._lines = source.encode("utf-8", "surrogateescape").splitlines()
        return ast.fix_missing_locations(self.visit(ast.parse(source)))  # type: ignore[no-any-return]

    def _text(self, node: ast.expr) -> str:
        end = node.end_col_offset if node.end_lineno == node.lineno else None
        return self._lines[node.lineno - 1][node.col_offset : end].decode(errors="replace")

    def visit_Constant(self, node: ast.Constant) -> ast.AST:
        self.constants.append(node.value)
        return node

    def visit_Expr(self, node: ast.Expr) -> ast.AST:
        return node if isinstance(node.value, ast.Constant) else self.generic_visit(node)

    def visit_keyword(self, node: ast.keyword) -> ast.AST:
        return node if node.arg in _NOT_THE_ORACLE else self.generic_visit(node)

    def visit_MatchValue(self, node: ast.MatchValue) -> ast.AST:
        self.constants += [each.value for each in ast.walk(node) if isinstance(each, ast.Constant)]
        return node

    def _value(self, node: ast.expr) -> ast.AST:
        self.generic_visit(node)
        return self._probe(VALUE, node)

    visit_Call = visit_Set = visit_SetComp = _value

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        return self._value(node) if isinstance(node.op, _PROBED_OPS) else self.generic_visit(node)

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        self.generic_visit(node)
        if not isinstance(node.slice, ast.Slice | ast.Tuple | ast.Constant):
            node.slice = self._probe(VALUE, node.slice)
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        site = self._condition(node)
        self.generic_visit(node)
        if all(isinstance(each, _ORDERINGS) for each in node.ops):
            node.left = self._probe(LEFT, node.left, self._sites + 1)
            node.comparators = [self._probe(RIGHT, each) for each in node.comparators]
        return self._probe(TEST, node, site)

    def visit_BoolOp(self, node: ast.BoolOp) -> ast.AST:
        node.values = [*map(self._test, node.values[:-1]), self.visit(node.values[-1])]
        return node

    def _branch(self, node: Any) -> ast.AST:
        test, node.test = node.test, ast.Pass()
        self.generic_visit(node)
        node.test = self._test(test)
        return node  # type: ignore[no-any-return]

    visit_If = visit_IfExp = visit_While = _branch

    def visit_comprehension(self, node: ast.comprehension) -> ast.AST:
        tests, node.ifs = node.ifs, []
        self.generic_visit(node)
        node.ifs = [*map(self._test, tests)] or [self._probe(TEST, ast.Constant(True))]
        return node

    def visit_For(self, node: ast.For) -> ast.AST:
        self.generic_visit(node)
        node.body.insert(0, ast.Expr(self._probe(TEST, ast.Constant(True))))
        return node

    def visit_AugAssign(self, node: ast.AugAssign) -> Any:
        self.generic_visit(node)
        if not isinstance(node.target, ast.Name):
            return node
        return [node, ast.Expr(self._probe(VALUE, ast.Name(node.target.id, ast.Load())))]
