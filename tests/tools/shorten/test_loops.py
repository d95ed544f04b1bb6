"""Readable functions, each with a lambda that a structural trick must offer for it."""

import copy
import itertools

import pytest

from golfbench.base.silence import no_warnings
from golfbench.syntax.parsing import pattern
from golfbench.syntax.writer import Writer
from golfbench.tools.shorten.passes import CODED, folding, recursion
from golfbench.tools.shorten.program import ParsedSource

WRITER = Writer((3, 11), 127)
TRICKS = [
    coded.propose
    for coded in CODED
    if coded.structural and coded.propose.__module__ in (folding.__name__, recursion.__name__)
]
# By the name of the parameter.
INPUTS = {
    "s": ["".join(each) for n in range(5) for each in itertools.product("abc", repeat=n)],
    "a": [[*each] for n in range(4) for each in itertools.product(range(4), repeat=n)],
    "n": [*range(25)],
}
DRAFTS = {
    "a stack": (
        "def f(s):\n r=[]\n for c in s:\n  if r and r[-1]==c:r.pop()\n  else:r.append(c)\n"
        " return''.join(r)",
        "f=lambda s,r='':f(s[1:],r[:-1]if r and r[-1]==s[0]else r+s[0])if s else r",
    ),
    "a pop after a test": (
        "def f(s):\n r=[]\n for c in s:\n  if c=='a':r.append(c)\n"
        "  elif not r or r.pop()!='a':return False\n return not r",
        "f=lambda s,r='':all(not[c!='a'and(not r or r[-1]!='a'),r:="
        "r+c if c=='a'else r[:-1]][0]for c in s)and not r",
    ),
    "a dictionary of counts": (
        "def f(s):\n d={}\n for c in s:\n  if c in d:d[c]+=1\n  else:d[c]=1\n"
        " return[d[c]for c in s]",
        "f=lambda s:[s.count(c)for c in s]",
    ),
    "a word buffer": (
        "def f(s):\n r=[];w=''\n for c in s:\n  if c!='a':w+=c\n  elif w:r.append(w);w=''\n"
        " if w:r.append(w)\n return r",
        "f=lambda s:[*''.join(c if c!='a'else' 'for c in s).split()]",
    ),
    "two indexes": (
        "def f(s):\n i,j,t=0,len(s)-1,0\n while i<j:t+=s[i]!=s[j];i+=1;j-=1\n return t",
        "f=lambda s:(s[0]!=s[-1])+f(s[1:-1])if s[1:]else 0",
    ),
    "a walrus that is read after the loop": (
        "def f(s):\n d=0\n for c in s:\n  d+=1if c=='a'else-1\n  if d<0:return False\n return d==0",
        "f=lambda s,d=0:all((d:=d+(1if c=='a'else-1))>=0for c in s)and d==0",
    ),
    "a step that is no constant": (
        "def f(s):\n r=[]\n for i in range(0,len(s),s.count('z')+2):r.append(s[i:i+2])\n return r",
        "f=lambda s:[s[:2]]+f(s[s.count('z')+2:])if s else[]",
    ),
    "try": (
        "def f(s):\n try:i=s.index('b')\n except ValueError:return s\n return s[:i]",
        "f=lambda s:s[:s.index('b')]if'b'in s else s",
    ),
    "a running best": (
        "def f(a):\n m=0;r=[]\n for x in a:\n  if x>m:m=x\n  r.append(m)\n return r",
        "f=lambda a,m=0:[m:=max(m,x)for x in a]",
    ),
    "the place of the best": (
        "def f(a):\n m=k=-1\n for i,x in enumerate(a+[0]):\n  if x%3>m:m=x%3;k=i\n return k",
        "f=lambda a:(a+[0]).index(max(a+[0],key=lambda x:x%3))",
    ),
    "skipped items": (
        "def f(a):\n p=t=0\n for x in a:\n  if x==0:continue\n  t+=x<p;p=x\n return t",
        "f=lambda a,p=0:sum(p>(p:=x)for x in a if x)",
    ),
    "items replaced in place": (
        "def f(a):\n for i in range(len(a)):\n  if a[i]>1:a[i]*=2\n return a",
        "f=lambda a:[a[0]*2if a[0]>1else a[0]]+f(a[1:])if a else[]",
    ),
    "two loops": (
        "def f(n):\n r=[]\n while n>0:\n  a=1\n  while a*2<=n:a*=2\n  r.append(a);n-=a\n return r",
        "f=lambda n,a=1:(f(n,a*2)if a*2<=n else[a]+f(n-a))if n>0else[]",
    ),
    "a guard for one more turn": (
        "def f(n):\n if n==0:return'0'\n r=''\n while n:r=str(n%3)+r;n//=3\n return r",
        "f=lambda n:(f(n//3)if n//3!=0else'')+str(n%3)",
    ),
    "a list that grows to a length": (
        "def f(n):\n r=[];k=0\n while len(r)<n:\n  k+=1\n  if k*k%7>1:r.append(k)\n return r",
        "f=lambda n,k=1:[k]*(k*k%7>1)+f(n-(k*k%7>1),k+1)if 0<n else[]",
    ),
    "a list that starts with the argument": (
        "def f(n):\n r=[n]\n while r[-1]*3%10not in r:r.append(r[-1]*3%10)\n return r",
        "f=lambda n,r=[]:f(n*3%10,r+[n])if n*3%10not in r+[n]else r+[n]",
    ),
    "a written list of steps": (
        "def f(n):\n t=0\n for c in 5,2:\n  while n>=c:n-=c;t+=1\n return t",
        "f=lambda n:n//5+n%5//2",
    ),
    "a list that a star starts": (
        "def f(n):\n k,*r=2,\n while n:r+=n%k,;n//=k;k+=1\n return r",
        "f=lambda n,k=2:[n%k]+f(n//k,k+1)if n else[]",
    ),
    "a generator": (
        "def f(n):\n while n:yield n;n//=2",
        "f=lambda n:[n]+f(n//2)if n else[]",
    ),
    "a copy of the argument": (
        "def f(n):\n k=n+1\n while k*k%7!=1:k+=1\n return k",
        "f=lambda n:f(n+1)if(n+1)*(n+1)%7!=1else n+1",
    ),
}


def proposals(draft):
    program = ParsedSource(pattern(draft), WRITER, None)
    return [WRITER.source(tree) for propose in TRICKS for tree in propose(program)]


def answers(source, inputs):
    space = {}
    with no_warnings():
        exec(source, space)
    found = (space["f"](copy.copy(each)) for each in inputs)
    return [[*each] if hasattr(each, "send") else each for each in found]


@pytest.mark.parametrize(("draft", "short"), DRAFTS.values(), ids=DRAFTS)
def test_a_draft_is_offered_a_lambda_that_does_the_same(draft, short):
    assert short in proposals(draft)
    inputs = INPUTS[draft[len("def f(")]]
    assert answers(short, inputs) == answers(draft, inputs)


def test_branches_that_double_the_paths_are_given_up():
    turn = "  if x>1:\n   t+=u\n   if t>9:return t\n   u+=1\n"
    assert proposals(f"def f(a):\n t=u=0\n for x in a:\n{turn} return t")
    assert not proposals(f"def f(a):\n t=u=0\n for x in a:\n{turn * 14} return t")
