"""`golf shorten` on readable drafts, where it must change the structure."""

import math

import pytest

from golfbench.base.silence import no_warnings
from golfbench.store.workspace import Entry
from golfbench.syntax.parsing import pattern
from golfbench.syntax.writer import Writer
from golfbench.tools.shorten.passes import CODED, goals, primes
from golfbench.tools.shorten.program import ParsedSource
from golfbench.tools.shorten.shortening import shorten
from golfbench.workflow.judging import Candidate

WRITER = Writer((3, 11), 127)
ODD = [
    "def f(*a,k,**b):\n for x in a:k+=x\n else:return\n return k\nf(*[1],k=2)",
    "def f():\n while 1:yield\nfor[a,*b]in f():a.b+=1;a[0]=b",
    "def f(a,/):\n while a:\n  try:a-=1\n  finally:continue\nf(1)",
    "for i in range(1,9,0):pass\nfor i in range(*a):print(*i,sep='')\nprint()",
    "r=[]\nfor x in r:r.append()\nprint(''.join(),'{'.format(),'%s%s'%r,{**r}[0],[][0])",
    "x=[0,1]\nwhile x:x.append(x[9:])\nprint({1:2}.get(),''.split('')[0],dict()[1])",
]


def parsed(source):
    return ParsedSource(pattern(source), WRITER, None)


def function(source):
    space = {}
    with no_warnings():
        exec(source, space)
    return space["f"]


def by_trick(name, source):
    (coded,) = (each for each in CODED if each.trick.name == name)
    return [WRITER.source(tree) for tree in coded.propose(parsed(source))]


@pytest.mark.parametrize(
    "body",
    [
        "t=0\n i=1\n while i<=n:\n  if i%3==0:t+=i\n  i+=1\n return t",
        "t=0\n for i in range(n):\n  if i%2:continue\n  k=i*i\n  t+=k\n return t",
        "ok=True\n for d in range(2,n):\n  if n%d==0:\n   ok=False\n   break\n return ok",
        "for d in range(2,n):\n  if n%d==0:break\n else:return 'prime'\n return 'not'",
        "for d in range(2,n):\n  if n%d==0:return d\n return n",
        "if n<0:raise ValueError\n r=[]\n"
        " for i in range(n):\n  for j in range(i):r.append(j)\n return r",
        "t=0\n while n>0:\n  n,d=divmod(n,10)\n  t+=d**2\n return t",
        "if n<3:s='low'\n elif n<9:s='mid'\n else:s='high'\n if n%2:s+='!'\n return s",
    ],
)
def test_a_body_becomes_a_lambda_that_does_the_same(body):
    draft = f"def f(n):\n {body}"
    found = by_trick("a lambda for a whole body", draft)
    assert found
    for folded in found:
        assert folded.startswith("f=lambda")
        assert [*map(function(folded), range(40))] == [*map(function(draft), range(40))]


def test_recursion_keeps_its_default_arguments_in_every_proposal():
    sources = by_trick("recursion for a loop", "def f(n):\n t=0\n while n>1:n//=2;t+=1\n return t")
    assert "f=lambda n,t=0:f(n//2,t+1)if n>1else t" in sources
    assert not any(source.startswith("f=lambda n:") and "t+1" in source for source in sources)


def test_no_trick_stumbles_on_odd_syntax():
    for program in map(parsed, ODD):
        trees = [tree for coded in CODED if not coded.wide for tree in coded.propose(program)]
        assert any(map(program.spelled, trees))


@pytest.mark.parametrize(("stop", "offered"), [("341", True), ("342", False), ("k", False)])
def test_fermats_test_is_offered_only_below_its_first_error(stop, offered):
    program = parsed(f"for n in range(2,{stop}):all(n%d for d in range(2,n))and f(n)")
    assert any("2**n" in WRITER.source(t) for t in primes.apply_theorems(program)) == offered


@pytest.mark.parametrize(("count", "recursive"), [(14, True), (40, False)])
def test_a_recurrence_is_read_from_the_answers(count, recursive):
    pell = [0, 1]
    while len(pell) < count:
        pell.append(2 * pell[-1] + pell[-2])
    found = goals.of_function({(n,): value for n, value in enumerate(pell)}, 99, None)
    sources = [WRITER.source(t) for goal in found for e in goal.known for t in goal.programs(e)]
    right = [s for s in sources if [*map(function(s), range(count))] == pell]
    assert any("pow" in source for source in right)
    assert any("f(n-2)" in source for source in right) == recursive


def test_a_loop_becomes_a_recursion_that_is_too_slow_for_the_screen(shop, guesses):
    guesses(200_000)
    shop.problem(
        "oracle=lambda n: round(1.618034**n / 5**0.5), domain=[(n,) for n in range(1, 23)]"
    )
    draft = b"def fib(n):\n a, b = 0, 1\n for _ in range(n):\n  a, b = b, a + b\n return a"

    def stop(so_far):
        if so_far.result.score <= 30:
            raise KeyboardInterrupt

    candidate = Candidate(Entry("p", "a", "3"), draft, draft=True)
    result = shorten(shop.workspace, candidate, math.inf, on_step=stop).result
    assert result.verdict.passed
    assert result.score <= 30
