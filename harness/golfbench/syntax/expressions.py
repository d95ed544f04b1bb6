"""Expressions, patterns and the parts of statements, with the fewest spaces and brackets."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from golfbench.syntax import fstrings, literals
from golfbench.syntax import nodes as py
from golfbench.syntax.lexer import glue
from golfbench.syntax.nodes import Tree
from golfbench.syntax.precedence import (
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

identity = object.__hash__  # as `id`, which is slow once a problem has installed its audit hook
Spelling = tuple[str, int]  # the text, and how tightly it binds
_Method = TypeVar("_Method", bound=Callable[..., Spelling])

_METHODS: dict[type[Tree], Callable[..., Spelling]] = {}


def _writes(*kinds: type[Tree]) -> Callable[[_Method], _Method]:
    """Register the method for some kinds of node."""

    def register(method: _Method) -> _Method:
        _METHODS.update(dict.fromkeys(kinds, method))
        return method

    return register


class ExpressionWriter:
    """`highest` is the last character that the file's encoding can hold as it is."""

    def __init__(self, version: tuple[int, int], highest: int) -> None:
        self.version, self.highest = version, highest
        self.quotes: tuple[str, ...] = literals.QUOTES
        # Spellings are cached by node identity, since the edits of a tree share most nodes.
        # Each entry holds its node, so that no other can take its identity.
        self._known: dict[int, tuple[Tree, str, int]] = {}
        self._inside: dict[str, ExpressionWriter] = {}

    def inside(self, quote: str) -> "ExpressionWriter":
        """The writer for the fields of an f-string, where they cannot contain its quote."""
        if quote not in self._inside:
            inner = self._inside[quote] = ExpressionWriter(self.version, self.highest)
            inner.quotes = tuple(each for each in self.quotes if quote not in each)
        return self._inside[quote]

    def text(self, node: Tree | None, needed: int = TEST) -> str:
        """The node, in brackets if it binds less tightly than `needed`."""
        if type(node) is py.Name:
            return node.name
        if node is None:
            return ""
        if known := self._known.get(identity(node)):
            _, text, level = known
        else:
            text, level = _METHODS[type(node)](self, node)
            self._known[identity(node)] = node, text, level
        if level >= needed and (level != WALRUS or needed == WALRUS):
            return text
        if isinstance(node, py.Tuple):
            return self._bracketed(node.items)
        return f"[{self.items(node.items)}]" if type(node) is py.SequencePattern else f"({text})"

    def items(self, nodes: Iterable[Tree], needed: int = TEST) -> str:
        return ",".join([self.text(node, needed) for node in nodes])

    def arguments(self, nodes: Iterable[Tree], needed: int = WALRUS) -> str:
        """Like `items`, where any expression may follow a star, as in `f(*a or b)`."""
        text = self.text
        return ",".join(
            [n.stars + text(n.value) if type(n) is py.Star else text(n, needed) for n in nodes]
        )

    def after(
        self, word: str, node: Tree | None, stars_from: tuple[int, int], needed: int = TUPLE
    ) -> str:
        """A word and then a value, which may be a bare tuple: with stars, from some version on."""
        if not isinstance(node, py.Tuple):
            return glue(word, self.text(node, needed))
        bracketed = glue(word, self.text(node))
        if self.version < stars_from and py.Star in map(type, node.items):
            return bracketed
        return min(glue(word, self.text(node, TUPLE)), bracketed, key=len)

    def _bracketed(self, items: Sequence[Tree]) -> str:
        return f"({self.items(items, WALRUS)}{',' * (len(items) == 1)})"

    # Literals

    @_writes(py.Num)
    def _number(self, node: py.Num) -> Spelling:
        return literals.number(node.text), ATOM

    @_writes(py.Str)
    def _string(self, node: py.Str) -> Spelling:
        prefix = node.prefix
        only_ascii = prefix == "b" or (self.version[0] == 2 and self.highest > 255)
        highest = 127 if only_ascii else self.highest
        is_bytes = prefix == "b" or (self.version[0] == 2 and not prefix)
        return literals.string(prefix, node.value, self.quotes, highest, is_bytes), ATOM

    @_writes(py.FString, py.TString)
    def _formatted(self, node: py.Formatted) -> Spelling:
        return fstrings.shortest(node, self), ATOM

    # Operators

    @_writes(py.BinOp)
    def _binary(self, node: py.BinOp) -> Spelling:
        op, left = node.op, node.left
        before, after = operand_levels(op)
        before = min(before, POWER) if type(left) is py.Await else before
        return f"{self.text(left, before)}{op}{self.text(node.right, after)}", PRECEDENCE[op]

    @_writes(py.BoolOp)
    def _boolean(self, node: py.BoolOp) -> Spelling:
        level = PRECEDENCE[node.op]
        return glue(self.text(node.left, level), node.op, self.text(node.right, level)), level

    @_writes(py.UnaryOp)
    def _unary(self, node: py.UnaryOp) -> Spelling:
        if node.op == "not":
            return glue("not", self.text(node.operand, NOT)), NOT
        return node.op + self.text(node.operand, UNARY), UNARY

    @_writes(py.Compare)
    def _comparison(self, node: py.Compare) -> Spelling:
        return glue(self.text(node.left, BIT_OR), node.op, self.text(node.right, BIT_OR)), COMPARE

    @_writes(py.Chain)
    def _chain(self, node: py.Chain) -> Spelling:
        texts = [term if isinstance(term, str) else self.text(term, BIT_OR) for term in node.terms]
        return glue(*texts), COMPARE

    @_writes(py.IfElse)
    def _conditional(self, node: py.IfElse) -> Spelling:
        text = self.text
        return glue(text(node.yes, OR), "if", text(node.test, OR), "else", text(node.no)), TEST

    @_writes(py.Lambda)
    def _lambda(self, node: py.Lambda) -> Spelling:
        return f"{glue('lambda', self.text(node.params))}:{self.text(node.body)}", TEST

    @_writes(py.Walrus)
    def _walrus(self, node: py.Walrus) -> Spelling:
        return f"{self.text(node.target)}:={self.text(node.value)}", WALRUS

    @_writes(py.Yield)
    def _yield(self, node: py.Yield) -> Spelling:
        if node.keyword == "yield":
            return self.after("yield", node.value, stars_from=(3, 8)), YIELD
        return glue(node.keyword, self.text(node.value)), YIELD

    @_writes(py.Await)
    def _await(self, node: py.Await) -> Spelling:
        return glue("await", self.text(node.value, ATOM)), POWER

    @_writes(py.Backticks)
    def _backticks(self, node: py.Backticks) -> Spelling:
        value = node.value
        several = isinstance(value, py.Tuple) and len(value.items) > 1  # no comma may come last
        return f"`{self.text(value, TUPLE if several else TEST)}`", ATOM

    # Calls, attributes and subscripts

    @_writes(py.Call)
    def _call(self, node: py.Call) -> Spelling:
        function, args = self.text(node.function, ATOM), node.args
        if len(args) == 1 and type(args[0]) is py.Comprehension and args[0].brackets == "()":
            return function + self.text(args[0]), ATOM
        return f"{function}({self.arguments(args)})", ATOM

    @_writes(py.Keyword)
    def _keyword(self, node: py.Keyword) -> Spelling:
        return f"{node.name}={self.text(node.value)}", ATOM

    @_writes(py.Star)
    def _star(self, node: py.Star) -> Spelling:
        return node.stars + self.text(node.value, BIT_OR), ATOM

    @_writes(py.Attribute)
    def _attribute(self, node: py.Attribute) -> Spelling:
        owner = self.text(node.owner, ATOM)
        return f"{owner} .{node.name}" if owner.isdigit() else f"{owner}.{node.name}", ATOM

    @_writes(py.Subscript)
    def _subscript(self, node: py.Subscript) -> Spelling:
        owner, index = self.text(node.owner, ATOM), node.index
        needed = WALRUS if self.version >= (3, 10) else TEST
        if type(index) is not py.Tuple or not index.items:
            return f"{owner}[{self.text(index, needed)}]", ATOM
        kinds = [type(item) for item in index.items]
        inside = self.arguments(index.items, needed)
        inside += "," * (len(kinds) == 1 and kinds != [py.Star])
        if py.Star in kinds and self.version < (3, 11):
            inside = self.text(index)
        elif py.Walrus in kinds and py.Slice not in kinds:
            inside = min(inside, self.text(index), key=len)
        return f"{owner}[{inside}]", ATOM

    @_writes(py.Slice)
    def _slice(self, node: py.Slice) -> Spelling:
        bounds = f"{self.text(node.low)}:{self.text(node.high)}"
        return f"{bounds}:{self.text(node.step)}" if node.step else bounds, ATOM

    # Collections

    @_writes(py.Tuple)
    def _tuple(self, node: py.Tuple) -> Spelling:
        if not (items := node.items):
            return "()", ATOM
        bare = self.items(items) + "," * (len(items) == 1)
        if ":=" in bare and len(bracketed := self._bracketed(items)) < len(bare):
            return bracketed, ATOM
        return bare, TUPLE

    @_writes(py.List)
    def _list(self, node: py.List) -> Spelling:
        return f"[{self.items(node.items, WALRUS)}]", ATOM

    @_writes(py.Set, py.Dict, py.MappingPattern)
    def _braces(self, node: py.Set | py.Dict | py.MappingPattern) -> Spelling:
        return f"{{{self.items(node.items, WALRUS if self.version > (3, 8) else TEST)}}}", ATOM

    @_writes(py.Pair)
    def _pair(self, node: py.Pair) -> Spelling:
        return f"{self.text(node.key)}:{self.text(node.value)}", ATOM

    @_writes(py.Comprehension)
    def _comprehension(self, node: py.Comprehension) -> Spelling:
        brackets = node.brackets
        write = self._old_clause if self.version[0] == 2 and brackets == "[]" else self.text
        inside = glue(self.text(node.element, WALRUS), *map(write, node.clauses))
        return f"{brackets[0]}{inside}{brackets[1]}", ATOM

    def _old_clause(self, clause: Tree) -> str:
        """In Python 2, a list comprehension may loop over a bare tuple of two or more items."""
        usual = self.text(clause)
        match clause:
            case py.ForClause(target, py.Tuple(items)) if len(items) > 1:
                bare = glue("for", self.text(target, TUPLE), "in", self.items(items, OR))
                return min(bare, usual, key=len)
        return usual

    @_writes(py.ForClause)
    def _for(self, node: py.ForClause) -> Spelling:
        return glue("for", self.text(node.target, TUPLE), "in", self.text(node.items, OR)), ATOM

    @_writes(py.AsyncClause)
    def _async(self, node: py.AsyncClause) -> Spelling:
        return f"async {self.text(node.inner)}", ATOM

    @_writes(py.IfClause)
    def _if(self, node: py.IfClause) -> Spelling:
        return glue("if", self.text(node.test, OR)), ATOM

    # Parts of definitions and other statements

    @_writes(py.Params)
    def _parameters(self, node: py.Params) -> Spelling:
        return self.items(node.items), ATOM

    @_writes(py.Param)
    def _parameter(self, node: py.Param) -> Spelling:
        return node.stars + self.text(node.name) + self._marked("=", node.default), ATOM

    @_writes(py.GenericName)
    def _generic(self, node: py.GenericName) -> Spelling:
        return f"{self.text(node.name)}[{self.items(node.variables)}]", ATOM

    @_writes(py.TypeParam)
    def _type_parameter(self, node: py.TypeParam) -> Spelling:
        limits = self._marked(":", node.bound) + self._marked("=", node.default)
        return node.stars + self.text(node.name) + limits, ATOM

    @_writes(py.Alias)
    def _alias(self, node: py.Alias) -> Spelling:
        return node.name + self._marked(" as ", node.target), ATOM

    @_writes(py.Cause)
    def _cause(self, node: py.Cause) -> Spelling:
        return glue(self.text(node.error), "from", self.text(node.cause)), ATOM

    def _marked(self, mark: str, node: Tree | None) -> str:
        return mark + self.text(node) if node else ""

    # The patterns of `match`

    @_writes(py.Capture)
    def _capture(self, node: py.Capture) -> Spelling:
        if node.pattern:
            return glue(self.text(node.pattern, OR), "as", self.text(node.target)), TEST
        return self.text(node.target) or "_", ATOM

    @_writes(py.OrPattern)
    def _or_pattern(self, node: py.OrPattern) -> Spelling:
        return "|".join([self.text(each, BIT_OR) for each in node.items]), BIT_OR

    @_writes(py.SequencePattern)
    def _sequence_pattern(self, node: py.SequencePattern) -> Spelling:
        items = node.items
        return (self.items(items) + "," * (len(items) == 1), TUPLE) if items else ("[]", ATOM)

    @_writes(py.ClassPattern)
    def _class_pattern(self, node: py.ClassPattern) -> Spelling:
        return f"{self.text(node.kind)}({self.items(node.items)})", ATOM
