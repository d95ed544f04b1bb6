"""What the search learns of one expression by running the program."""

import pytest

from golfbench.syntax.parsing import pattern
from golfbench.syntax.tree import Place
from golfbench.syntax.writer import Writer
from golfbench.tools.shorten.observing import observed


@pytest.mark.parametrize(
    ("source", "part", "inputs", "rows"),
    [
        ("[x+1 for x in(1,2)]", "x+1", "x,", [((1,), 2), ((2,), 3)]),
        ("[(x>1)*(x+1)for x in(1,2)]", "x+1", "x,", [((2,), 3)]),
        ("[[x+1,0][x%2]for x in(1,2)]", "x+1", "x,", [((2,), 3)]),
        (
            "[a.pop()+x for a in[[5,7]]for x in(1,2)]",
            "a.pop()+x",
            "a.pop(),x",
            [((7, 1), 8), ((5, 2), 7)],
        ),
        ("[(s:=1),s+(s:=s*3),s]", "s+(s:=s*3)", "s,(s:=s*3)", [((1, 3), 4)]),
    ],
)
def test_a_value_is_noted_where_it_matters_and_the_result_is_unchanged(source, part, inputs, rows):
    wanted, noted = pattern(part).last.value, []
    place = next(each for each in Place(pattern(source)).walk() if each.node == wanted)
    text = Writer((3, 11), 127).source(observed(place, pattern(inputs).last.value.items))
    result = eval(text, {"__note": lambda given, value: noted.append((given, value)) or value})
    assert (result, noted) == (eval(source, {}), rows)
