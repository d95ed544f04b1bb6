"""The rewrites of `golf shorten`. A new one needs a row in `EXAMPLES`."""

import ast

import pytest

from golfbench.base.silence import no_warnings
from golfbench.syntax.tree import pattern
from golfbench.syntax.writer import Writer
from golfbench.tools.shorten.passes import idioms, rewrites
from golfbench.tools.shorten.passes.context import ParsedSource

# A source, and one of the sources that the rewrites must propose for it in Python 3.11.
EXAMPLES = [
    ("(n+1)*2", "-~n*2"),
    ("n<=9", "n<10"),
    ("a if n else b", "[b,a][n]"),
    ("list(range(n))", "[*range(n)]"),
    ("[str(c)for c in s]", "map(str,s)"),
    ("a.append(n)", "a+=n,"),
    ("a=0;b=0", "a=b=0"),
    ("t=0\nfor c in s:t+=c*c", "t=sum(c*c for c in s)"),
    ("if a:\n if b:f();g()", "if a and b:f();g()"),
]


def proposals(tree, version=(3, 11)):
    writer = Writer(version, 127)
    program = ParsedSource(tree, writer, None)
    trees = [*idioms.use_idioms(program), *idioms.use_statement_idioms(program)]
    return set(map(writer.source, trees))


@pytest.mark.parametrize(("source", "expected"), EXAMPLES)
def test_a_rewrite_is_proposed(source, expected):
    assert expected in proposals(pattern(source))


def test_every_rule_matches_its_own_pattern_and_gives_a_program():
    for line in filter(None, rewrites.RULES.splitlines()):
        python, (before, *afters) = idioms.parse_rule(line)
        version = (2, 7) if python == "2" else (3, 99)
        writer = Writer(version, 127)
        expected = set(map(writer.source, afters))
        assert expected - {writer.source(before)}, line
        assert expected <= proposals(before, version), line
        with no_warnings():
            assert all(map(ast.parse, expected)), line


def test_a_letter_matches_the_same_expression_each_time():
    assert "a*(b+c)" in proposals(pattern("a*b+a*c"))
    assert "a*(b+c)" not in proposals(pattern("a*b+d*c"))


def test_a_rule_applies_only_to_its_versions(monkeypatch):
    monkeypatch.setattr(idioms, "RULES", "2 f(A) => A+2\n3 f(A) => A+3\n3.8 f(A) => A+38")
    monkeypatch.setattr(idioms, "_rules", idioms._rules.__wrapped__)
    assert proposals(pattern("f(x)"), (2, 7)) == {"f(x)", "x+2"}
    assert proposals(pattern("f(x)"), (3, 7)) == {"f(x)", "x+3"}
    assert proposals(pattern("f(x)"), (3, 11)) == {"f(x)", "x+3", "x+38"}
