"""Under Stack Exchange's rules an entry chooses its convention, and is held to it."""

import itertools
import math
import subprocess

import pytest

from golfbench import Problem, api
from golfbench.exchange import links
from golfbench.judge import finding
from golfbench.judge.check import check
from golfbench.judge.trial import TrialSetup
from golfbench.run import interpreters
from golfbench.screen.sampled import SampledScreen
from golfbench.store.workspace import Entry
from golfbench.tools.gate import Gate
from golfbench.tools.shorten.conventions import try_others
from golfbench.workflow import problems
from golfbench.workflow.judging import Candidate


def table(oracle, *inputs, **keywords):
    inputs = [each if isinstance(each, tuple) else (each,) for each in inputs]
    examples = [(args, oracle(*args)) for args in inputs]
    return Problem(examples=examples, **{"rules": "stackexchange", **keywords})


def fibonacci(n):
    return 1 if n < 3 else fibonacci(n - 1) + fibonacci(n - 2)


LISTS = [3, 1, 2], [5], [9, 4], [2, 2, 7, 1]
PROBLEMS = {
    "repeat": lambda **k: table(lambda s, n: s * n, ("ab", 2), ("c", 3), ("x y", 1), **k),
    "add": lambda **k: table(lambda a, b: a + b, (1, 2), (2, 5), (10, -3), **k),
    "subtract": lambda **k: table(lambda a, b: a - b, (1, 2), (7, 5), (10, -3), **k),
    "sum": lambda **k: table(sum, *LISTS, **k),
    "sort": lambda **k: table(sorted, *LISTS, **k),
    "reverse": lambda **k: table(lambda s: s[::-1], "abc", "hello world", "x", **k),
    "odd": lambda **k: table(lambda n: n % 2 == 1, 1, 2, 3, 6, **k),
    "power": lambda **k: table(lambda n: n in (1, 2, 8), 1, 2, 3, 7, 8, compare="truthy", **k),
    "square": lambda **k: table(lambda n: "\n".join(["*" * n] * n), 1, 2, 3, **k),
    "count": lambda **k: table(lambda n: list(range(n)), 0, 1, 2, 4, **k),
    "digits": lambda **k: table(lambda n: sum(map(int, str(n))), 5, 12, 987, **k),
    "numeric": lambda **k: table(str.isdigit, "12", "a", "7", "1x", "305", **k),
    "natural": lambda **k: table(lambda n: n >= 0, 5, -3, 12, -40, **k),
    "blank": lambda **k: table(bool, "", "a", "b", **k),
    "binary": lambda **k: table(lambda s: int(s, 2), "1", "101", "1100", **k),
    "equal": lambda **k: table(lambda a: len({*a}) < 2, [1], [1, 1], [1, 2], [3, 3, 4], **k),
    "flatten": lambda **k: table(lambda a: [*a[0], *a[1]], [[1], [2, 3]], [[4, 5], [6]], **k),
    "halves": lambda **k: table(lambda n: divmod(n, 2), 0, 3, 8, **k),
    "tally": lambda **k: table(lambda s: (s[0], len(s)), "aa", "b", **k),
    "parity": lambda **k: table(lambda n: n % 2, *range(8), sequence="any", **k),
    "fibonacci": lambda **k: table(fibonacci, *range(1, 9), sequence="any", **k),
}

# The problem, the entry, and words that its verdict must have.
LEGAL = [
    ("add", "lambda a,b:a+b", "function; returns the answer"),
    ("repeat", "lambda s:lambda n:s*n", "curried"),
    ("add", "lambda a:a.__add__", "curried"),
    ("subtract", "lambda b,a:a-b", "order 2, 1"),
    ("subtract", "lambda b:b.__rsub__", "curried, arguments in the order 2, 1"),
    ("sum", "lambda*a:sum(a)", "each list as separate arguments"),
    ("add", "sum", "all arguments as one list"),
    ("add", "a,b=eval(input());print(a+b)", "the arguments as one literal"),
    ("sum", "print(sum(map(int,input().split())))", "each list as words"),
    ("sum", "import sys;print(sum(map(int,sys.argv[1:])))", "argv, each item"),
    ("reverse", "print(open(0).read()[::-1])", "no final newline"),
    ("add", "lambda:int(input())+int(input())", "function, reading standard input"),
    ("sum", "lambda:sum(eval(open(0).read()))", "function, reading standard input"),
    ("repeat", "lambda n:input()*n", "reading its first input on standard input"),
    ("subtract", "import sys;print(int(sys.argv[1])-int(input()))", "argv, and on standard input"),
    ("sort", "lambda a:'|'.join(map(str,sorted(a)))", "with a separator of its own"),
    ("sort", "lambda a:print(*sorted(a),sep=' ; ')", "with a separator of its own"),
    ("sort", "list.sort", "changes its argument"),
    ("sort", "def f(a):a.sort()", "changes its argument"),
    ("odd", "exit(int(input())%2)", "exits with an error for true"),
    ("odd", "exit(~int(input())%2)", "exits with an error for false"),
    ("odd", "lambda n:1/(n%2)", "raises for false"),
    ("odd", "lambda n:n%2*5", "a truthy value for true"),
    ("digits", "import os;os._exit(sum(map(int,input())))", "as its status"),
    ("reverse", "exit(input()[::-1])", "standard error"),
    ("power", "lambda n:n&n-1", "a falsy value for true"),
    ("power", "lambda n:'yn'[n&n-1>0]", "'y' for true and 'n' for false"),
    ("power", "n=int(input());print('yn'[n&n-1>0])", "prints 'y' for true"),
    ("square", 'lambda n:["*"*n]*n', "returns text as a list of lines"),
    ("square", 'lambda n:[["*"]*n]*n', "a grid of characters"),
    ("reverse", "reversed", "returns text as a list of characters"),
    ("reverse", "list.reverse", "text as a list of characters; changes its argument"),
    ("reverse", "lambda s:s.decode()[::-1]", "text as bytes"),
    ("digits", "lambda s:sum(map(int,s))", "numbers as text"),
    ("count", "lambda n:[print(i)for i in range(n)]", "prints a list"),
    ("count", "def f(n,i=0):1/(n-i);print(i);f(n,i+1)", "prints a list"),
    ("fibonacci", "f=lambda n:n<2or f(n-1)+f(n-2)", "the nth term, counting from 0"),
    ("fibonacci", "f=lambda n:n<3or f(n-1)+f(n-2)", "the nth term, counting from 1"),
    ("fibonacci", "f=lambda n,a=1,b=1:n*[0]and[a]+f(n-1,b,a+b)", "the terms up to the nth"),
    ("fibonacci", "a=b=1\nwhile 1:print(a);a,b=b,a+b", "standard input; endless terms"),
    ("fibonacci", "def f(a=1,b=1):\n while 1:yield a;a,b=b,a+b", "function; endless terms"),
    ("parity", "while 1:print(end='01')", "endless terms"),
    ("tally", "s=input();print(s[0],len(s))", "a list as words"),
    ("square", 'lambda n:("*"*n+"\\n")*n', "text with a final newline"),
    ("halves", "lambda n:n//2+n%2*1j", "points as complex numbers (if the question allows)"),
    ("repeat", "lambda s,n:[s]*n", "text as a list of pieces"),
    ("binary", "lambda s:int(s,2)", "function; returns the answer"),
]

REFUSED = [
    # The convention would do the entry's work.
    ("numeric", "abs"),
    ("numeric", "lambda l:0"),
    ("natural", "len"),
    ("blank", "def f(l):pass"),
    ("binary", "abs"),
    ("equal", "lambda l:len(l)<2"),
    ("flatten", "print(input())"),
    ("add", "lambda a,b:a+b if a>1else print(a+b)"),
    ("add", "lambda a,b:a+b if a>1else str(a+b)"),
    ("subtract", "lambda a,b:[a-b,b-a][a<b]"),
    ("square", 'lambda n:["*"*n]*n if n%2else"\\n".join(["*"*n]*n)'),
    ("sort", "lambda a:a.sort()if len(a)>2else sorted(a)"),
    ("count", "def f(n):l=[*range(n)];print(*[[l],l][n>2])"),
    ("odd", "n=int(input())\nif n<3:print(n%2)\nelse:exit(n%2)"),
    ("odd", "lambda n:1-n%2"),
    ("power", "lambda n:[n&n-1,n&n-1<1][n>3]"),
    ("power", "lambda n:n+1"),
    ("power", "lambda n:'yes'if n&n-1<1else str(n)"),
    ("fibonacci", "f=lambda n:n<4or f(n-1)+f(n-2)"),
    ("fibonacci", "a,b=1,2\nwhile 1:print(a);a,b=b,a+b"),
    *itertools.product(["odd", "power", "sort"], ["lambda*a:None", "lambda*a:1/0", "exit(1)", "0"]),
    ("power", "input()"),
    ("power", "input();exit(1)"),
]


@pytest.mark.parametrize(("name", "source", "words"), LEGAL)
def test_a_legal_convention_passes_and_is_named(name, source, words):
    result = api.check(source, PROBLEMS[name]())
    assert result.verdict == "pass", (result.convention, result.message)
    assert words in result.convention


@pytest.mark.parametrize(
    ("name", "source", "words"),
    [
        ("reverse", "print input()[::-1]", "each argument as a literal"),
        ("add", "print sum(input())", "the arguments as one literal"),
        ("repeat", "lambda s:lambda n:s*n", "curried"),
    ],
)
def test_conventions_of_python_2(name, source, words):
    result = api.check(source, PROBLEMS[name](), python="2")
    assert (result.verdict, words in result.convention) == ("pass", True)


@pytest.mark.parametrize(("name", "source"), REFUSED)
def test_mixing_conventions_or_doing_nothing_is_refused(name, source):
    assert api.check(source, PROBLEMS[name]()).verdict in ("wrong", "error")


@pytest.mark.parametrize(
    ("name", "source"), [("add", "lambda a:a.__add__"), ("power", "lambda n:n&n-1")]
)
def test_a_problem_with_no_rules_allows_no_choice(name, source):
    result = api.check(source, PROBLEMS[name](rules=None))
    assert (result.passed, result.convention) == (False, "")


def test_swapping_truth_is_the_problems_to_allow():
    assert not api.check("lambda n:n&n-1", PROBLEMS["power"](swap_truth=False)).passed
    assert api.check("lambda n:1-n%2", PROBLEMS["odd"](swap_truth=True)).passed


@pytest.mark.parametrize(
    ("problem", "source"),
    [
        (table(sorted, [1, 2], [3], [4, 5, 6]), "def f(a):0"),
        (table(bool, 1, 2, 3, compare="truthy"), "lambda n:0"),
        (table(bool, 1, 2, 3, compare="truthy"), "lambda n:1/0"),
        (table(bool, 0, 1, compare="truthy"), "lambda n:n+7"),
    ],
)
def test_a_convention_that_the_cases_could_not_refute_does_not_count(problem, source):
    assert not api.check(source, problem).passed


@pytest.mark.parametrize(
    ("name", "source", "convention", "message"),
    [
        ("add", "lambda a:lambda b:a|b+(a>9)", "curried", "f(10)(-3): expected 7, got -2"),
        ("repeat", "lambda n:lambda s:s*-~n", "curried", "f(2)('ab'): expected 'abab'"),
        ("square", 'lambda n:["*"*n]*-~n', "list of lines", "got '*\\n*'"),
        ("sum", "print(max(map(int,input().split())))", "words", "stdin('3 1 2\\n')"),
        ("add", "lambda a,b:a+", "", "SyntaxError"),
        ("add", "lambda a,b:a+c", "function", "NameError"),
    ],
)
def test_a_failure_is_shown_in_the_convention_that_was_meant(name, source, convention, message):
    result = api.check(source, PROBLEMS[name]())
    assert convention in result.convention
    assert message in result.message


def test_a_pass_says_if_the_plain_convention_nearly_fits():
    inputs = [[n, n + 1] for n in range(1, 70)] + [[0, 5]]
    result = api.check("lambda a:[x for x in a if x][::-1]", table(lambda a: a[::-1], *inputs))
    assert "numbers as text" in result.convention
    assert result.message == "it passes only in this convention: f([0, 5]) is wrong"


CURRIED = 'oracle=lambda a, b: a - b, domain=[(5, 1), (2, 7), (0, 3)], rules="stackexchange"'
NONZERO = 'oracle=bool, domain=[(0,), (1,), (2,)], rules="stackexchange"'


def test_a_likely_convention_spares_the_search(shop, monkeypatch):
    shop.problem(CURRIED)
    plan, python = problems.plan(shop.workspace, "p"), interpreters.find("3")
    found = check(plan, python, b"lambda a:a.__sub__").form
    assert check(plan, python, b"lambda a,b:a-b", likely=found).passed
    monkeypatch.setattr(finding, "scout_for", None)
    assert check(plan, python, b"g=lambda a:lambda b:a-b", likely=found).passed


def test_the_leaderboard_and_the_post_name_the_convention(shop):
    shop.problem(CURRIED)
    shop.entry("a", "lambda a:a.__sub__")
    api.rank(workspace=shop.root)
    assert "| function, curried; returns the answer |" in shop.leaderboard
    post = api.export("p/a", workspace=shop.root).text
    assert "Convention: function, curried; returns the answer." in post


def test_a_slow_entry_is_found_behind_an_order_that_never_ends():
    source = "def f(b,a):\n while(a,b)==(2,1):0\n for _ in' '*10**6:0\n return a-b"
    assert "order 2, 1" in api.check(source, PROBLEMS["subtract"](seconds=0.4)).convention


@pytest.mark.parametrize(
    ("keywords", "source", "right", "wrong"),
    [
        (CURRIED, b"lambda a:a.__sub__", b"lambda a:lambda b:a-b", b"lambda a,b:a-b"),
        (CURRIED + ', banned="+"', b"lambda a,b:a-b", b"int.__sub__", b"lambda a,b:+a-b"),
        (NONZERO, b"lambda n:1//n*0", b"lambda n:0%n", b"lambda n:1/-~n"),
        (NONZERO, b"exit(int(input())>0)", b"exit(int(input()))", b"exit(input()<'1')"),
    ],
)
def test_the_screen_holds_a_variant_to_the_convention(shop, keywords, source, right, wrong):
    shop.problem(keywords)
    plan, python = problems.plan(shop.workspace, "p"), interpreters.find("3")
    setup = TrialSetup.of(plan.spec, python, check(plan, python, source))
    with SampledScreen(setup, plan.spec.domain) as screen:
        assert (screen.verdict(right), screen.verdict(wrong)) == ("right", "wrong")


@pytest.mark.parametrize(
    ("keywords", "source", "footer", "printed"),
    [
        (
            "examples=[((3,), 6)]",
            "from random import*\nlambda n:n*randint(2,2)",
            "f=lambda n:n*randint(2,2)\nprint(f(3))  # 6",
            "6\n",
        ),
        (CURRIED, "lambda b:b.__rsub__", "print(f(1)(5))  # 4", "4\n-5\n-3\n"),
        ("examples=[((2,), [[0], [0]])]", "lambda n:map(range,[1]*n)", None, "[[0], [0]]\n"),
        ('examples=[(([2, 1],), [1, 2])], rules="stackexchange"', "list.sort", None, "[1, 2]\n"),
        (
            NONZERO,
            "lambda n:{1:0,2:0}[n]",
            None,
            "no error\nno error\nKeyError(0)\n",
        ),
    ],
)
def test_a_footer_is_plain_calls_that_run(shop, keywords, source, footer, printed):
    shop.problem(keywords)
    shop.entry("a", source)
    link = links.read(api.export("p/a", "ato", workspace=shop.root).text)
    words = [interpreters.find("3").executable, "-"]
    run = subprocess.run(words, input=link.program, capture_output=True, check=True)
    assert run.stdout.decode() == printed
    assert footer is None or link.footer.decode().startswith(footer)


def test_a_function_that_reads_standard_input_is_exported_with_it(shop):
    shop.problem('examples=[((3,), 6), ((5,), 10)], rules="stackexchange"')
    shop.entry("a", "lambda:int(input())*2")
    link = links.read(api.export("p/a", "ato", workspace=shop.root).text)
    assert (link.stdin, link.footer) == (b"3\n", b"print(f())  # 6")


def test_shorten_tries_a_shorter_convention(shop):
    shop.problem('examples=[((1,), "*"), ((2,), "**\\n**")], rules="stackexchange"')
    gate = Gate(shop.workspace, Candidate(Entry("p", "a", "3"), b'lambda n:"\\n".join(["*"*n]*n)'))
    steps = []
    try_others(gate, gate.original().verdict, math.inf, steps.append)
    assert [(s.after, s.passes) for s in steps] == [(b'lambda n:(["*"*n]*n)', {"convention"})]
