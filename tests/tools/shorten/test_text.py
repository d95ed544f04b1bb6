"""What the blind edits know of a source's variables."""

import pytest

from golfbench.tools.shorten.text import Text


@pytest.mark.parametrize(
    ("source", "atoms"),
    [
        ("f=lambda g:[[Q for x in r]for r in g]", "fgxr0"),
        ("f=lambda g:[[x for x in r]+Q for r in g]", "fgr0"),
        ("f=lambda g:[s:=x for x in g]+Q", "fgs0"),
        ("f=lambda g:max(g,key=lambda x:x)+Q", "fg0"),
        ("for x in 1,2:f(x)\nQ", "x0"),
        ("f=lambda g,n:g[n//2]+Q[0]", "fg"),
    ],
)
def test_only_variables_of_the_scope_and_of_the_right_shape_are_tried(source, atoms):
    text = Text(source.encode())
    at = text.words.index("Q")
    assert set(text.atoms_for(at, at, ["0"])) == set(atoms)
