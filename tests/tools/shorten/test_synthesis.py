"""Synthesis of expressions, in a real runner."""

from golfbench.syntax import tree as trees
from golfbench.syntax.parsing import parser, pattern
from golfbench.syntax.writer import Writer
from golfbench.tools.shorten.program import ParsedSource
from golfbench.tools.shorten.synthesis.synthesiser import Synthesiser, vocabulary
from support.screens import screen_of

NUMBERS = "[(n*n*37,)for n in range(60)]"
LISTS = f"[([int(c)%5 for c in str(n)],)for n,in {NUMBERS}]+[([],)]"
WORDS = f"[(''.join(chr(97+int(c))for c in str(n)),)for n,in {NUMBERS}]"
COUNTING = "def f(a):\n k=0\n for x in a:\n  if a.count(x)>k:k=a.count(x);b=x\n return b"


def is_proposed(shop, draft, domain, wanted, python="3", options=""):
    """It stops at the first scope that gives the wanted source."""
    oracle = f"(lambda space:exec({draft!r},space)or space['f'])({{}})"
    shop.problem(f"oracle={oracle}, domain={domain}{options}")
    writer = Writer((2, 7) if python == "2" else (3, 11), 127)
    with screen_of(shop, draft.encode(), python) as screen:
        with parser(screen.setup.script.interpreter) as parse:
            program = ParsedSource(parse(draft.encode()), writer, None)
        found = Synthesiser(screen, b"", "utf-8").propose(program, 3)
        return any(wanted in map(program.spelled, trees) for trees in found)


def test_a_whole_function_is_found_from_its_answers(shop, python):
    assert is_proposed(shop, COUNTING, f"({LISTS})[:-1]", "lambda a:max(a,key=a.count)", python)


def test_a_recursion_is_found_with_its_base_case(shop):
    draft = "def f(a):\n t=0\n for i,x in enumerate(a):t+=x if i%2==0 else-x\n return t"
    assert is_proposed(shop, draft, LISTS, "f=lambda a:a>[]and a[0]-f(a[1:])")


def test_a_base_case_may_give_another_argument(shop):
    draft = "def f(a,b):\n r=[]\n for i in range(len(a+b)):r+=a[i:i+1]+b[i:i+1]\n return r"
    pairs = f"[(a,b)for(a,),(b,)in zip({LISTS},({LISTS})[::-1])]"
    assert is_proposed(shop, draft, pairs, "f=lambda a,b:a and a[:1]+f(b,a[1:])or b")


def test_a_recursion_on_the_inner_lists_of_a_nested_list_is_found(shop):
    draft = "def f(a):\n s=[a];r=[]\n while s:\n  x=s.pop()\n"
    draft += "  if x*0==[]:s+=x[::-1]\n  else:r+=x,\n return r"
    nested = f"[([a[:1],*a[1:3],[a[3:],7]],)for a,in {LISTS}]"
    assert is_proposed(shop, draft, nested, "f=lambda a:sum([f(_)if _*0==[]else[_]for _ in a],[])")


def test_a_recursion_may_take_several_items_at_a_time(shop):
    draft = "def f(a,n):\n r=[]\n for x in a:\n  if not r or len(r[-1])==n:r+=[],\n"
    draft += "  r[-1]+=x,\n return r"
    pairs = f"[(a,1+i%4)for i,(a,)in enumerate({LISTS})]"
    assert is_proposed(shop, draft, pairs, "f=lambda a,n:a and[a[:n]]+f(a[n:],n)")


def test_a_constant_is_worked_out_and_the_import_goes(shop):
    draft = "import string\nf=lambda s:[string.ascii_lowercase.index(c)*2+1 for c in s]"
    assert is_proposed(shop, draft, WORDS, "lambda s:[ord(a)*2-193for a in s]")


def test_a_table_has_the_letters_that_no_input_had(shop):
    draft = "f=lambda s:sum(2 if c=='a' else 1 if c=='b' or c=='z' else 0 for c in s)"
    assert is_proposed(shop, draft, WORDS, "lambda s:sum('aabz'.count(d)for d in s)")


def test_order_is_ignored_where_the_problem_ignores_it(shop):
    draft, options = "f=lambda n:sorted(str(n))", ", compare='unordered'"
    assert is_proposed(shop, draft, NUMBERS, "lambda n:[*str(n)]", options=options)


def test_each_line_of_the_vocabulary_is_python_with_a_kind_for_each_operand():
    for _, signatures, text in vocabulary():
        names = set(trees.names(pattern(f"[0 {text}]" if text.startswith("for ") else text)))
        for kinds in (signature.rstrip("~") for signature in signatures):
            assert names & {*"ABC"} == {*"ABC"[: len(kinds)]}, text
            assert {*kinds} <= {*"nikjscdelwmaqtv"}, text
