"""What a problem can ask for, and what counts as right under each rule."""

import pytest

from support.helpers import DOUBLE, LEAP

SQUARES = "oracle=lambda n: n * n, domain=[(n,) for n in range(1, 41)]"
GRID = (
    "examples=[(([[1, 0]],), [[0, 1]]), (([[2, 3]],), [[3, 2]])], compare='grid', entry_point='p'"
)
MINUS = "oracle=lambda a, b: a - b, domain=[(a, b) for a in range(4) for b in range(4)]"
HALF = "examples=[((1,), 0.5), ((2,), 1)], compare='float', tolerance=1e-3"
HELLO = "examples=[(('x',), 'a x\\nb')], compare='text'"
PAIR = "examples=[((1,), [1, 2])]"
ONE = "examples=[((0,), 1)]"
COUNT = "oracle=lambda n: list(range(n)), domain=[(n,) for n in range(4)]"
ROWS = "oracle=lambda n: [[i, n] for i in range(n)], domain=[(n,) for n in range(1, 4)]"
WORDS = "oracle=lambda n: n * 'a', domain=[(n,) for n in range(4)]"
ROW = "examples=[((1,), [(0, 1)])]"
BIG = "oracle=lambda n: n > 2, domain=[(n,) for n in range(5)], compare='truthy'"


def packed(source):
    return f"exec(bytes('{source.encode().decode('utf-16-le')}','u16')[2:])"


RULES = [
    (ONE, "lambda n:True", "pass"),
    (ONE, "lambda n:1.0", "pass"),
    (ONE, "lambda n:1+1e-15", "wrong"),
    (ONE, "lambda n:'1'", "wrong"),
    (ONE, "lambda n:print('1.00000000000000001')", "wrong"),
    (ONE, "lambda n:print('0x1')", "wrong"),
    (ONE, "lambda n:print(1)or 2", "wrong"),
    (ONE, "def f(n):print(1);1/0", "error"),
    (ONE, "x=1", "error"),
    (ONE, "import functools as F\ng=lambda a,n:a\nF.partial(g,1)", "pass"),
    (ONE, "import functools as F\nh=lambda n:0\ng=F.lru_cache()(lambda n:h(n)+1)", "pass"),
    (ONE, "(1).__add__", "pass"),
    (ONE, "lambda n:cos(n)\nfrom math import*", "pass"),
    (ONE, "lambda n:sin(n)\nfrom math import*", "wrong"),
    (ONE, "lambda n:g(n)+1\ng=lambda n:n", "pass"),
    (ONE, "from math import*", "error"),
    ("examples=[((0,), 2**53 + 1)]", "lambda n:2.**53", "wrong"),
    ("examples=[((0,), 9**9999)]", "lambda n:9**9999", "pass"),
    (PAIR, "lambda n:(1,2)", "pass"),
    (PAIR, "lambda n:map(abs,(1,2))", "pass"),
    (PAIR, "lambda n:print(1,2)", "pass"),
    (PAIR, "lambda n:print([1,2])", "pass"),
    (PAIR, "lambda n:{1,2}", "wrong"),
    (PAIR, "lambda n:[2,1]", "wrong"),
    (PAIR + ", compare='unordered'", "lambda n:{2,1}", "pass"),
    (PAIR + ", compare='unordered'", "lambda n:[2,1,1]", "wrong"),
    (ONE + ", compare='truthy'", "lambda n:__import__('re').match('','')", "pass"),
    (ONE + ", compare='truthy'", "lambda n:[]", "wrong"),
    (ONE + ", compare='truthy'", "lambda n:print('no')", "wrong"),
    ("examples=[((0,), 0)], compare='truthy'", "input();1/0", "error"),
    (BIG, "lambda n:range(2,n)", "pass"),
    (BIG, "lambda n:iter(range(2,n))", "wrong"),
    (ONE + ", compare='truthy'", "lambda n:{}.keys()", "wrong"),
    (COUNT, "def f(n):\n for i in range(n):print(i)", "pass"),
    (COUNT, "lambda n:[*range(n)]or None", "wrong"),
    (COUNT, "def f(n):\n if n:return[*range(n)]\n if 0:print()", "wrong"),
    (COUNT, "n=int(input());print([*range(n+0//n)])", "error"),
    (ROWS, "def f(n):\n for i in range(n):print([i,n])", "pass"),
    (ROWS, "def f(n):r=[[i,n]for i in range(n)];print(r if n>1else r[0])", "wrong"),
    (WORDS, "def f(n):\n if n:print(n*'a')", "pass"),
    (WORDS, "lambda n:n*'a'or None", "wrong"),
    (COUNT, "n=int(input());i=0\nwhile 1/(n-i):print(i);i+=1", "pass"),
    (COUNT + ", allow_crash=False", "n=int(input());i=0\nwhile 1/(n-i):print(i);i+=1", "error"),
    (ROW, "lambda n:print((0,1))", "pass"),
    (ROW, "lambda n:print([(0,1)])", "pass"),
    (ROW, "lambda n:print((1,0))", "wrong"),
    ("examples=[((1,), ['()'])]", "lambda n:print('()')", "pass"),
    ("examples=[((1,), [[]]), ((2,), [[1], [2]])]", "lambda n:print([[1],[2]]*(n>1))", "wrong"),
    (DOUBLE, packed("print(int(input())*2) "), "pass"),
    (DOUBLE, packed("print(int(input())*3) "), "wrong"),
    (DOUBLE, packed("import sys;print(int(sys.argv[1])*2)"), "pass"),
    ("examples=[((1,), [[1]])], compare=lambda a, e, g: g == e", "lambda n:[map(abs,[n])]", "pass"),
    (HALF, "lambda n:n/2+(n<2)*1e-4", "pass"),
    (HALF, "lambda n:n/2+(n<2)*1e-2", "wrong"),
    (HALF, "lambda n:n/2+1e-4", "wrong"),
    (HALF, "lambda n:float('nan')", "wrong"),
    (HALF, "lambda n:1e999", "wrong"),
    (HELLO, "print('a',input(),' \\nb\\n\\n')", "pass"),
    (HELLO, "lambda s:'a %s\\nb\\n'%s", "pass"),
    (HELLO, "print(' a',input()+'\\nb')", "wrong"),
    (HELLO, "print('a',input()+'\\r\\nb')", "wrong"),
    (GRID, "p=lambda g:[g[0][::-1]]", "pass"),
    (GRID, "p=lambda g:(tuple(c*1.for c in g[0][::-1]),)", "pass"),
    (GRID, "p=lambda g,a=[[[3,2]],[[False,True]]]:a.pop()", "pass"),
    (GRID, "p=lambda g:[reversed(g[0])]", "wrong"),
    (GRID, "p=lambda g:[[c or-0.for c in g[0][::-1]]]", "wrong"),
    (GRID, "p=lambda g:print([g[0][::-1]])", "wrong"),
    (GRID, "f=lambda g:[g[0][::-1]]", "error"),
    ("examples=[((9,), 3)], compare=lambda a, e, g: g * g == a[0]", "lambda n:-3", "pass"),
    ("examples=[((9,), 3)], compare=lambda a, e, g: g * g == a[0]", "lambda n:'3'", "wrong"),
    (MINUS, "lambda b,a:a-b", "wrong"),
    (MINUS + ", free_order=True", "lambda b,a:a-b", "pass"),
    (MINUS + ", free_order=True", "lambda b,a:abs(a-b)", "wrong"),
    (MINUS, "print(int(input())-int(input()))", "pass"),
    (MINUS, "import sys;_,a,b=sys.argv;print(int(a)-int(b))", "pass"),
    (MINUS + ", io='function'", "print(int(input())-int(input()))", "error"),
    (MINUS + ", io='stdin'", "lambda a,b:a-b", "wrong"),
    (ONE, "print(1);input();input()", "pass"),
    (ONE + ", allow_crash=False", "print(1);input();input()", "error"),
    (ONE + ", memory=100", "lambda n:len(bytes(200<<20))>0", "limit"),
    (SQUARES + ", sequence='first'", "lambda n:[i*i for i in range(1,n+1)]", "pass"),
    (SQUARES + ", sequence='first'", "lambda n:[i*i%1600for i in range(1,n+1)]", "wrong"),
    (SQUARES + ", sequence='first'", "lambda n:[i*i+(n==6*6)for i in range(1,n+1)]", "wrong"),
    (SQUARES + ", sequence='endless'", "i=1\nwhile 1:print(i*i);i+=1", "pass"),
    (SQUARES + ", sequence='endless'", "def f(i=1):\n while 1:yield i*i;i+=1", "pass"),
    (SQUARES + ", sequence='endless'", "def f(i=1):\n while 1:print(i*i);i+=i<41", "pass"),
    (SQUARES + ", sequence='endless'", "i=1\nwhile 1:print(i*i%1600);i+=1", "wrong"),
    (SQUARES + ", sequence='endless'", "for i in range(1,40):print(i*i)", "wrong"),
]


@pytest.mark.parametrize(("rules", "source", "expected"), RULES)
def test_each_rule_gives_the_verdict_that_it_promises(shop, rules, source, expected):
    shop.problem(rules)
    verdict = shop.judge(source)
    assert verdict.kind == expected, verdict


def test_bare_printing_is_recognised_when_only_the_deep_check_meets_an_empty_answer(shop):
    shop.problem("oracle=lambda n: [n] * (n != 642), domain=[(n,) for n in range(900)], quick=4")
    for shown, kind in (("n", "pass"), ("[n]", "wrong")):
        source = f"def f(n):\n if n-ord('ʂ'):print({shown})"
        assert shop.judge(source, deep=True).kind == kind


def test_python_2_gets_str_and_int_and_may_print_longs(shop):
    shop.problem("examples=[(('é', 2**40), ['str', 'int', 'é'])]")
    assert shop.judge("lambda s,n:[type(s).__name__,type(n).__name__,s]", "2").passed
    shop.problem("examples=[((1,), [1, 2])]")
    assert shop.judge("print[input(),2L]", "2").passed


def test_scoring_in_characters_changes_the_order(shop):
    shop.problem(DOUBLE + ", score='chars'")
    shop.entry("narrow", "lambda n:n+n+0")
    shop.entry("wide", "lambda 数:数*2")
    first, second = shop.results("rank")
    assert (first["name"], first["chars"], first["bytes"], second["chars"]) == ("wide", 12, 16, 14)


def test_a_problem_pins_the_interpreter(shop):
    shop.problem(DOUBLE + ", python='3.99'")
    shop.entry("a", "lambda n:n*2")
    assert "no Python 3.99" in shop.golf("check", status=3, env={"GOLF_NO_FETCH": "1"}).stderr


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ("oracle=abs, examples=[((-1,), 2)]", "f(-1) is given as 2, but the oracle says 1"),
        ("examples=[((1,), 2), ((1,), 3)]", "another case says 2"),
        ("oracle=lambda n: 1 // (n - 3), domain=[(n,) for n in range(5)]", "oracle(3) raised Zero"),
        ("oracle=abs, domain=range(5)", "write one argument as (x,)"),
        ("oracle=abs, inputs=st.integers()", "write one argument as (x,)"),
        ("oracle=abs, inputs=st.nothing()", "Unsatisfiable"),
        ("oracle=lambda n: object(), domain=[(1,)]", "not plain data"),
        ("oracle=abs", "there are no cases"),
        (DOUBLE + ", compare='roughly'", "compare is 'roughly'"),
        (DOUBLE + ", compare=lambda *_: False", "the checker refuses the expected answer"),
        (DOUBLE + ", seconds='5'", "seconds is '5'"),
        (DOUBLE + ", timed=5", "timed must be a list"),
        (DOUBLE + ", allow_crash='no'", "must be True or False"),
        (DOUBLE + ", tolerance=.1", "tolerance has no effect"),
        (DOUBLE + ", io='stdin', entry_point='f'", "need a function"),
        ("examples=[((1,), [[-1]])], compare='grid'", "no answer matches under 'grid'"),
        (DOUBLE + ", typo=1", "problem.py:2: TypeError"),
        (DOUBLE + ", (", "problem.py:2: SyntaxError"),
        ("oracle=exit(0)", "SystemExit"),
    ],
)
def test_a_broken_problem_is_its_own_fault(shop, rules, cause):
    shop.problem(rules)
    shop.entry("a", "lambda n:1//(n-3)if n-3else 0")
    error = shop.golf("rank", status=3).stderr
    assert "problem.py" in error
    assert cause in error
    assert "the problem's fault" in error
    assert not (shop.root / "leaderboard.md").exists()


def test_hypothesis_shrinks_a_failure_in_an_infinite_domain(shop):
    shop.problem("oracle=sorted, inputs=st.tuples(st.lists(st.integers(0, 9), min_size=2))")
    assert shop.judge("sorted").passed
    assert shop.judge("lambda a:sorted({*a})").counterexample.args == ([0, 0],)


def test_a_literal_is_planted_in_an_infinite_domain(shop):
    shop.problem(LEAP + ", inputs=st.tuples(st.integers(1))")
    verdict = shop.judge("lambda y:y%4<1 and(y%100>0 or y%400<1)or y==123456789")
    assert verdict.counterexample.args == (123456789,)
