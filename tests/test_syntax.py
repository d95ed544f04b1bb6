"""The lexer, and the positions of a tree's nodes."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from golfbench.run import interpreters
from golfbench.syntax import lexer, tree


@given(st.text() | st.text("'\"\\\n #?$Kbx01e.*<="))
def test_every_character_is_in_one_token(text):
    source = text.encode()
    assert "".join(token[0] for token in lexer.tokens(text)) == text
    assert b"".join(token[0] for token in lexer.tokens(source)) == source
    assert "".join(lexer.pieces(text)) == text
    assert b"".join(lexer.fragments(source)) == source


@pytest.mark.parametrize(
    ("text", "kind"),
    [("rb'?#'", "string"), ("#'", "comment"), ("1e9", "number"), ("é1", "name"), ("$K", "hole")],
)
def test_kinds_of_token(text, kind):
    assert [token.lastgroup for token in lexer.tokens(text)] == [kind]


def test_every_node_has_a_position(python):
    interpreter = interpreters.find(python)
    root, positions = tree.parse_with_positions(b"a=1\nif a:b=c+d", interpreter)
    nodes = dict(tree.walk(root))
    assert nodes.keys() == positions.keys()
    names = [positions[place] for place, node in nodes.items() if node[0] == "name"]
    assert names == [(1, 0), (2, 3), (2, 5), (2, 7), (2, 9)]
    assert tree.parse_with_positions(b"(", interpreter) is None
