"""Expressions, patterns and the parts of statements, with the fewest spaces and brackets."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from golfbench.syntax import fstrings, literals
from golfbench.syntax.lexer import glue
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
from golfbench.syntax.tree import Tree

Spelling = tuple[str, int]  # the text, and how tightly it binds
_Method = TypeVar("_Method", bound=Callable[..., Spelling])

_METHODS: dict[str, Callable[..., Spelling]] = {}


def _writes(*kinds: str) -> Callable[[_Method], _Method]:
    """Register the method for some kinds of node. It is called with the node's parts."""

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
        if node is None:
            return ""
        kind = node[0]
        if kind == "name":
            name: str = node[1]
            return name
        if known := self._known.get(id(node)):
            _, text, level = known
        elif method := _METHODS.get(kind):
            text, level = method(self, *node[1:])
            self._known[id(node)] = node, text, level
        else:
            raise ValueError(f"not an expression: {kind}")
        if level >= needed and (level != WALRUS or needed == WALRUS):
            return text
        if kind == "tuple":
            return self._bracketed(node[1:])
        return f"[{self.items(node[1:], TEST)}]" if kind == "sequence" else f"({text})"

    def items(self, nodes: Iterable[Tree], needed: int = TEST) -> str:
        return ",".join([self.text(node, needed) for node in nodes])

    def arguments(self, nodes: Iterable[Tree], needed: int = WALRUS) -> str:
        """Like `items`, where any expression may follow a star, as in `f(*a or b)`."""
        texts = []
        for node in nodes:
            starred = node[0] == "star"
            texts.append(node[1] + self.text(node[2]) if starred else self.text(node, needed))
        return ",".join(texts)

    def after(
        self, word: str, node: Tree | None, stars_from: tuple[int, int], needed: int = TUPLE
    ) -> str:
        """A word and then a value, which may be a bare tuple: with stars, from some version on."""
        if node is None or node[0] != "tuple":
            return glue(word, self.text(node, needed))
        bracketed = glue(word, self.text(node))
        if self.version < stars_from and any(item[0] == "star" for item in node[1:]):
            return bracketed
        return min(glue(word, self.text(node, TUPLE)), bracketed, key=len)

    def _bracketed(self, items: Tree) -> str:
        return f"({self.items(items, WALRUS)}{',' * (len(items) == 1)})"

    # Literals

    @_writes("num")
    def _number(self, digits: str) -> Spelling:
        return literals.number(digits), ATOM

    @_writes("str")
    def _string(self, prefix: str, value: str) -> Spelling:
        only_ascii = prefix == "b" or (self.version[0] == 2 and self.highest > 255)
        highest = 127 if only_ascii else self.highest
        is_bytes = prefix == "b" or (self.version[0] == 2 and not prefix)
        return literals.string(prefix, value, self.quotes, highest, is_bytes), ATOM

    @_writes("fstr")
    def _f_string(self, *pieces: Tree) -> Spelling:
        return fstrings.shortest("f", pieces, self), ATOM

    @_writes("tstr")
    def _t_string(self, *pieces: Tree) -> Spelling:
        return fstrings.shortest("t", pieces, self), ATOM

    # Operators

    @_writes("bin")
    def _binary(self, symbol: str, left: Tree, right: Tree) -> Spelling:
        before, after = operand_levels(symbol)
        before = min(before, POWER) if left[0] == "await" else before
        return f"{self.text(left, before)}{symbol}{self.text(right, after)}", PRECEDENCE[symbol]

    @_writes("bool")
    def _boolean(self, word: str, left: Tree, right: Tree) -> Spelling:
        level = PRECEDENCE[word]
        return glue(self.text(left, level), word, self.text(right, level)), level

    @_writes("un")
    def _unary(self, symbol: str, operand: Tree) -> Spelling:
        if symbol == "not":
            return glue(symbol, self.text(operand, NOT)), NOT
        return symbol + self.text(operand, UNARY), UNARY

    @_writes("cmp")
    def _comparison(self, *parts: Any) -> Spelling:
        return glue(*[self.text(p, BIT_OR) if type(p) is tuple else p for p in parts]), COMPARE

    @_writes("ifelse")
    def _conditional(self, value: Tree, test: Tree, other: Tree) -> Spelling:
        text = self.text
        return glue(text(value, OR), "if", text(test, OR), "else", text(other)), TEST

    @_writes("lambda")
    def _lambda(self, parameters: Tree, body: Tree) -> Spelling:
        return f"{glue('lambda', self.text(parameters))}:{self.text(body)}", TEST

    @_writes("walrus")
    def _walrus(self, name: Tree, value: Tree) -> Spelling:
        return f"{self.text(name)}:={self.text(value)}", WALRUS

    @_writes("yield")
    def _yield(self, word: str, value: Tree | None) -> Spelling:
        if word == "yield":
            return self.after(word, value, stars_from=(3, 8)), YIELD
        return glue(word, self.text(value)), YIELD

    @_writes("await")
    def _await(self, value: Tree) -> Spelling:
        return glue("await", self.text(value, ATOM)), POWER

    @_writes("repr")
    def _backticks(self, value: Tree) -> Spelling:
        several = value[0] == "tuple" and len(value) > 2  # no comma may come last
        return f"`{self.text(value, TUPLE if several else TEST)}`", ATOM

    # Calls, attributes and subscripts

    @_writes("call")
    def _call(self, function: Tree, *arguments: Tree) -> Spelling:
        if len(arguments) == 1 and arguments[0][0] == "comp" and arguments[0][1] == "()":
            return self.text(function, ATOM) + self.text(arguments[0]), ATOM
        return f"{self.text(function, ATOM)}({self.arguments(arguments)})", ATOM

    @_writes("kw")
    def _keyword(self, name: str, value: Tree) -> Spelling:
        return f"{name}={self.text(value)}", ATOM

    @_writes("star")
    def _star(self, stars: str, value: Tree) -> Spelling:
        return stars + self.text(value, BIT_OR), ATOM

    @_writes("attr")
    def _attribute(self, value: Tree, name: str) -> Spelling:
        owner = self.text(value, ATOM)
        return f"{owner} .{name}" if owner.isdigit() else f"{owner}.{name}", ATOM

    @_writes("sub")
    def _subscript(self, value: Tree, index: Tree) -> Spelling:
        needed = WALRUS if self.version >= (3, 10) else TEST
        if index[0] != "tuple" or len(index) == 1:
            return f"{self.text(value, ATOM)}[{self.text(index, needed)}]", ATOM
        kinds = [item[0] for item in index[1:]]
        inside = self.arguments(index[1:], needed) + "," * (len(kinds) == 1 and kinds != ["star"])
        if "star" in kinds and self.version < (3, 11):
            inside = self.text(index)
        elif "walrus" in kinds and "slice" not in kinds:
            inside = min(inside, self.text(index), key=len)
        return f"{self.text(value, ATOM)}[{inside}]", ATOM

    @_writes("slice")
    def _slice(self, low: Tree | None, high: Tree | None, step: Tree | None) -> Spelling:
        bounds = f"{self.text(low)}:{self.text(high)}"
        return f"{bounds}:{self.text(step)}" if step else bounds, ATOM

    # Collections

    @_writes("tuple")
    def _tuple(self, *items: Tree) -> Spelling:
        if not items:
            return "()", ATOM
        bare = self.items(items) + "," * (len(items) == 1)
        if ":=" in bare and len(bracketed := self._bracketed(items)) < len(bare):
            return bracketed, ATOM
        return bare, TUPLE

    @_writes("list")
    def _list(self, *items: Tree) -> Spelling:
        return f"[{self.items(items, WALRUS)}]", ATOM

    @_writes("set", "dict", "mapping")
    def _braces(self, *items: Tree) -> Spelling:
        return f"{{{self.items(items, WALRUS if self.version > (3, 8) else TEST)}}}", ATOM

    @_writes("pair")
    def _pair(self, key: Tree, value: Tree) -> Spelling:
        return f"{self.text(key)}:{self.text(value)}", ATOM

    @_writes("comp")
    def _comprehension(self, brackets: str, first: Tree, *clauses: Tree) -> Spelling:
        write = self._old_clause if self.version[0] == 2 and brackets == "[]" else self.text
        inside = glue(self.text(first, WALRUS), *map(write, clauses))
        return f"{brackets[0]}{inside}{brackets[1]}", ATOM

    def _old_clause(self, clause: Tree) -> str:
        """In Python 2, a list comprehension may loop over a bare tuple of two or more items."""
        usual = self.text(clause)
        match clause:
            case ("for", target, ("tuple", *items)) if len(items) > 1:
                bare = glue("for", self.text(target, TUPLE), "in", self.items(items, OR))
                return min(bare, usual, key=len)
        return usual

    @_writes("for")
    def _for(self, target: Tree, items: Tree) -> Spelling:
        return glue("for", self.text(target, TUPLE), "in", self.text(items, OR)), ATOM

    @_writes("async")
    def _async(self, clause: Tree) -> Spelling:
        return f"async {self.text(clause)}", ATOM

    @_writes("when")
    def _when(self, test: Tree) -> Spelling:
        return glue("if", self.text(test, OR)), ATOM

    # Parts of definitions and other statements

    @_writes("params")
    def _parameters(self, *parameters: Tree) -> Spelling:
        return self.items(parameters), ATOM

    @_writes("param")
    def _parameter(self, stars: str, name: Tree | None, default: Tree | None) -> Spelling:
        return stars + self.text(name) + (f"={self.text(default)}" if default else ""), ATOM

    @_writes("generic")
    def _generic(self, name: Tree, *variables: Tree) -> Spelling:
        return f"{self.text(name)}[{self.items(variables)}]", ATOM

    @_writes("typevar")
    def _type_variable(
        self, stars: str, name: Tree, bound: Tree | None, default: Tree | None
    ) -> Spelling:
        text = stars + self.text(name) + (f":{self.text(bound)}" if bound else "")
        return f"{text}={self.text(default)}" if default else text, ATOM

    @_writes("alias")
    def _alias(self, name: str, other: Tree | None) -> Spelling:
        return f"{name} as {self.text(other)}" if other else name, ATOM

    @_writes("cause")
    def _cause(self, error: Tree, cause: Tree) -> Spelling:
        return glue(self.text(error), "from", self.text(cause)), ATOM

    # The patterns of `match`

    @_writes("capture")
    def _capture(self, pattern: Tree | None, name: Tree | None) -> Spelling:
        if pattern:
            return glue(self.text(pattern, OR), "as", self.text(name)), TEST
        return self.text(name) or "_", ATOM

    @_writes("either")
    def _either(self, *patterns: Tree) -> Spelling:
        return "|".join([self.text(each, BIT_OR) for each in patterns]), BIT_OR

    @_writes("sequence")
    def _sequence(self, *patterns: Tree) -> Spelling:
        return (
            (self.items(patterns) + "," * (len(patterns) == 1), TUPLE) if patterns else ("[]", ATOM)
        )

    @_writes("instance")
    def _instance(self, kind: Tree, *patterns: Tree) -> Spelling:
        return f"{self.text(kind)}({self.items(patterns)})", ATOM
