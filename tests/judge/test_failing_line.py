"""A result gives the line of the user's source at which it fails."""

import pytest

from golfbench import Problem, api

CASES = [((1,), 2), ((2,), 4)]
LONG = "#" + "x" * 5000


def place(source, python="3", exact=False, **keywords):
    problem = Problem(examples=CASES, complete=True, **keywords)
    result = api.check(source, problem, python=python, exact=exact)
    assert not result.passed
    assert (result.as_json()["line"], result.as_json()["column"]) == (result.line, result.column)
    return result.line, result.column


@pytest.mark.parametrize(
    ("io", "source", "line"),
    [
        ("function", "a=1\nf=lambda n:n+*2\nb=2", 2),
        ("function", "a=1\nf=(\n", 2),
        ("function", b"a=1\nb='\xff'\nf=abs", 2),
        ("function", "a=1\nb=c\nf=abs", 2),
        ("function", "def g(n):\n return n//0\nf=lambda n:g(n)", 2),
        ("function", "import json\ndef f(n):\n json.loads('')\n return n", 3),
        ("function", "a=1\nf=lambda n:eval('\\n\\n\\n(')\nb=2\nc=3", 2),
        ("function", f"def g(n):\n n//0{LONG}\nf=lambda n:g(n){LONG}", 2),
        ("function", "\ufeff\r\n\r\nlambda n:n//0\r\n\r\n", 3),
        ("function", "a=1\nlambda n:n", None),
        ("stdin", "a=1\nprint(+)\nb=2", 2),
        ("stdin", f"def g():\n 1//0{LONG}\ng()", 2),
        ("stdin", "a=1\nexec('\\n\\n\\nb')\nc=3\nd=4", 2),
        ("stdin", "print(7)\nb\nc=3", 2),
        ("stdin", "a=1\nprint(7)", None),
    ],
    ids=lambda value: ascii(value)[:40],
)
def test_the_line_is_the_innermost_in_the_entry(io, source, line, python):
    assert place(source, python, io=io)[0] == line


@pytest.mark.parametrize("rules", ["code.golf", "kaggle", "stackexchange"])
def test_the_line_under_rules_that_run_an_entry_their_own_way(rules):
    assert place("a=1\np=b\nc=3", rules=rules)[0] == 2


def test_the_line_of_endless_output_and_of_a_difference():
    endless = Problem(examples=[((n,), n) for n in (1, 2, 3)], sequence="endless")
    assert api.check("print(1)\nb\nc=3", endless).line == 2
    inferred = Problem(examples=[((n,), 2 * n) for n in (1, 2, 5, 9)], oracle=lambda n: 2 * n)
    result = api.check("a={1:2,2:4,5:10,9:18}\nlambda n:a[n]", inferred)
    assert (result.verdict, result.line) == ("differs", 2)


def test_the_column_is_given_only_where_it_is_sure():
    assert place("def f(n):\n\treturn n+$", io="function") == (2, 11)
    assert place("f=lambda n:'éé'+$", io="function") == (1, None)
    assert place("\ufefflambda n:n*2\r\n", banned="2") == (1, 12)
    assert place("\ufefflambda n:n*2", exact=True, banned="2") == (1, 12)
    assert place("\r\n#é\r\nlambda é:é*2".encode("utf-16"), banned="2") == (3, 12)
