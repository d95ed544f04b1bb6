"""A problem with a few cases and a reference: the verdict `differs`, and what settles it."""

import shlex
import shutil
import subprocess

import pytest

from golfbench import Problem, api
from golfbench.inputs.inferred import plan
from golfbench.store.workspace import Entry
from golfbench.tools.gate import Gate
from golfbench.workflow.judging import Candidate
from support.helpers import LEAP

TRI = "n,t\n0,0\n1,1\n2,3\n3,6\n10,55\n"
DRAFT = "def triangle(n):\n    return sum(range(n + 1))\n"
RIGHT, FITTED = "lambda n:n*-~n//2", "lambda n:[0,1,3,6,55][min(n,4)]"
YEARS = [((y,), True) for y in (1996, 2000, 2024)] + [((y,), False) for y in (2001, 2019, 1900)]


@pytest.fixture(autouse=True)
def _fewer_inputs(monkeypatch):
    monkeypatch.setattr(plan, "COUNT", 500)


def gate_for(shop, source):
    return Gate(shop.workspace, Candidate(Entry("p", "a", "3"), source))


class Question:
    def __init__(self, shop, cases=TRI, draft=DRAFT, **keywords):
        self.shop, self.where = shop, {"workspace": shop.root}
        reference = draft and draft.encode()
        (self.made,) = api.new("p", pasted=cases, reference=reference, **keywords, **self.where)

    def check(self, source, **options):
        return api.check_files([self.shop.write("mine.py", source)], **options, **self.where)[0]

    def submit(self, source, **options):
        return api.submit([self.shop.write("mine.py", source)], **options, **self.where)[0]

    def edit(self, **changes):
        return api.edit("p", **changes, **self.where)

    def shorten(self, source):
        files = [self.shop.write("mine.py", source)]
        return api.shorten_files(files, **self.where)[0]


def test_a_run_on_another_input_shows_what_the_reference_gives_and_is_no_verdict(shop):
    Question(shop)
    shop.write("mine.py", FITTED)
    assert "the reference, reference.py, gives 28" in shop.golf("run", "mine.py", "7").stdout
    like, unlike = (api.run_file(shop.root / "mine.py", [n], workspace=shop.root) for n in "7x")
    assert (like.verdict, like.expected, unlike.opinion) == (None, None, "")


def test_the_command_shows_a_difference_and_the_line_that_settles_it(shop):
    shop.write("tri.csv", TRI)
    shop.write("draft.py", DRAFT)
    made = shop.golf("new", "tri", "--cases", "tri.csv", "--reference", "draft.py").stdout
    assert "a is an integer from 0" in made
    assert (shop.root / "solutions/tri/reference.py").read_text() == DRAFT
    shop.write("mine.py", FITTED)
    (result,) = shop.results("submit", "mine.py", status=1)
    assert (result["verdict"], result["outcome"]) == ("differs", "refused")
    assert result["counterexample"] == {"args": [4], "expected": 10, "got": 55, "after": []}
    assert not (shop.root / "solutions/tri/records").exists()
    lines = shop.golf("check", "mine.py", status=1).stdout.splitlines()
    shop.golf(*shlex.split(next(line for line in lines if "--case" in line), comments=True)[1:])
    assert shop.results("check", "mine.py", status=1)[0]["verdict"] == "wrong"


def test_a_pass_says_what_it_rests_on_and_a_few_cases_are_not_all(shop):
    question = Question(shop, draft=None)
    alone = question.check(FITTED, deep=True)
    assert (alone.coverage, alone.exhaustive, alone.inputs) == ("deep, only 5 cases", False, None)
    question.edit(reference=DRAFT.encode())
    compared = question.check(RIGHT)
    assert "5 cases, and agrees with reference.py on" in compared.coverage
    assert compared.inferred > 100 and not compared.exhaustive
    assert question.check(RIGHT, deep=True).inferred > compared.inferred
    question.edit(complete=True)
    assert question.check(FITTED).coverage == "quick, all 5 cases"


def test_the_earliest_accepted_version_guards_the_entry(shop):
    question = Question(shop, draft=None)
    assert question.submit(DRAFT).outcome == "stored"
    before = shop.snapshot()
    refused = question.submit(FITTED)
    assert (refused.verdict, refused.outcome, shop.snapshot()) == ("differs", "refused", before)
    shop.entry("mine", FITTED)
    assert api.rank(workspace=shop.root).results[0].regression == "broken"


def test_sources_that_arrive_together_are_compared_too(shop):
    question = Question(shop, draft=None)
    files = [shop.write("a.py", DRAFT), shop.write("b.py", FITTED)]
    assert [r.outcome for r in api.submit(files[::-1], **question.where)] == ["refused", "stored"]
    shutil.rmtree(shop.root / "solutions/p/records")
    shop.entry("0", FITTED)
    ranked = {each.name: each.rank for each in api.rank(workspace=shop.root).results}
    assert ranked == {"a": 1, "0": None}
    assert not api.rank(workspace=shop.root, check=True).stale


def test_submitting_regardless_ranks_it_and_the_record_says_so(shop):
    question = Question(shop)
    assert question.submit(FITTED, force=True).outcome == "refused"
    assert question.submit(FITTED, regardless=True).rank == 1
    assert api.log(workspace=shop.root)[0].differs == "f(4) from reference.py"
    assert "open question: f(4)" in shop.leaderboard
    assert FITTED in api.export("p/mine", "post", workspace=shop.root).text
    assert question.submit("lambda n:n", regardless=True).outcome == "refused"


def test_an_invalid_input_stops_its_kind_and_no_more(shop):
    draft = "def days(m):\n    return 28 if m == 2 else 30 if m in (4, 6, 9, 11) else 31"
    question = Question(shop, "1 -> 31\n2 -> 28\n4 -> 30\n7 -> 31\n12 -> 31\n", draft)
    right, wrong = "lambda m:28+(62648012>>m*2&3)", "lambda m:[31,28,30][(m==2)+2*(m==4)]"
    assert question.check(right).counterexample.args == (13,)
    assert question.edit(invalid="13").inputs == ["a is an integer from 1 to 12"]
    assert question.check(right).passed
    assert question.check(wrong).counterexample.args == (6,)
    question.edit(remove="13")
    assert question.check(right).verdict == "differs"


def test_two_rulings_settle_a_precondition_that_no_fact_states(shop):
    cases = "".join(f"{n * -~n // 2} -> {n}\n" for n in (1, 2, 3, 4, 6, 9, 20))
    draft = "def row(t):\n    return next(n for n in range(t + 1) if n * (n + 1) >= 2 * t)"
    question, right = Question(shop, cases, draft), "lambda t:((8*t+1)**.5-1)/2"
    for _ in range(2):
        question.edit(invalid=repr(question.check(right).counterexample.args[0]))
    assert question.check(right).passed
    assert question.check("lambda t:int((t*2)**.5)-(t==15)").counterexample.args == (15,)


def test_a_reference_that_is_ruled_wrong_gives_way(shop):
    question, warnings = Question(shop, draft=FITTED), []
    assert question.check(RIGHT).verdict == "differs"
    question.edit(case="4 -> 10")
    with api.monitor(lambda event: event.kind == "warning" and warnings.append(event.text)):
        assert question.submit(RIGHT).outcome == "stored"
    assert "reference.py" in warnings[0] and "golf edit p --reference" in warnings[0]


def test_rulings_merge_in_git(shop):
    def git(*words):
        identity = ["-c", "user.name=a", "-c", "user.email=a@example.org"]
        subprocess.run(["git", *identity, *words], cwd=shop.root, check=True, capture_output=True)

    question = Question(shop, draft=None)
    git("init", "-b", "main")
    for branch, change in [("base", {}), ("one", {"case": "4 -> 10"}), ("two", {"remove": "10"})]:
        git("checkout", "-b", branch, *["base"] * bool(change))
        question.edit(**change)
        git("add", "solutions")
        git("commit", "-m", branch)
    git("merge", "one", "-m", "both")
    assert [case.args for case in question.edit().cases] == [(0,), (1,), (2,), (3,), (4,)]


@pytest.mark.parametrize(
    ("draft", "cause"),
    [
        ("def f(n):\n    while 1: pass", "timeout at f.0.: no answer within 0.2 s"),
        ("lambda n:1//0", "error at f.0.: ZeroDivisionError"),
        ("def f(n):\n    while 1: print('x' * 9999)", "limit at f.0.: more than"),
        ("lambda n:n", "wrong at f.2.: it gives 2, not 3"),
        ("def f(", "SyntaxError"),
    ],
)
def test_a_reference_that_fails_the_cases_makes_nothing(shop, draft, cause):
    line = "line 1: " if "Error" in cause else ""
    with pytest.raises(api.InputError, match=f"the draft: {line}a reference must pass.*{cause}"):
        Question(shop, draft=draft, seconds=0.2)
    assert not list((shop.root / "solutions").iterdir())


@pytest.mark.parametrize(
    ("otherwise", "cause"),
    [("pass", "runs too long"), ("1 // 0", "raises"), ("print('x' * 99999)", "too much output")],
)
def test_a_reference_that_answers_only_the_cases_is_named(shop, otherwise, cause):
    draft = f"def f(n):\n    while n not in (0, 1, 2, 3, 10): {otherwise}\n    return n * -~n // 2"
    result = Question(shop, draft=draft).check(FITTED)
    assert result.coverage == "quick, only 5 cases"
    assert result.message.startswith("reference.py") and cause in result.message


def test_the_reference_is_confined(shop):
    secret = shop.write("secret.txt", "0")
    with pytest.raises(api.InputError, match="PermissionError"):
        Question(shop, draft=f"lambda n:n*-~n//2+int(open({str(secret)!r}).read())")


def test_an_assert_states_a_precondition_and_a_branch_lifts_one(shop):
    draft = "def f(a):\n    assert len(a) < 5\n    if not a:\n        return -7\n    return max(a)"
    question = Question(shop, "[1] -> 1\n[4, 2] -> 4\n[3, 9, -5] -> 9\n[2, 2, 8, 0] -> 8\n", draft)
    assert question.check("lambda a:max(a[:4],default=-7)").passed
    assert question.check("max").counterexample.args == ([],)


@pytest.mark.parametrize(
    ("cases", "draft", "wrong"),
    [
        ("[] -> 0\n[1] -> 1\n[5, 2, 2] -> 3\n", "len", "lambda a:len(a[:70])"),
        ("1 -> 1\n25 -> 2\n310 -> 3\n", "lambda n:len(str(n))", "lambda n:min(len(str(n)),6)"),
        (
            '"" -> 0\n"()" -> 1\n"(())()" -> 2\n"((()))" -> 3\n',
            "lambda s:max(s[:i].count('(')*2-i for i in range(len(s)+1))",
            "lambda s:min(20,max(s[:i].count('(')*2-i for i in range(len(s)+1)))",
        ),
    ],
)
def test_inputs_go_far_beyond_the_cases(shop, cases, draft, wrong):
    assert Question(shop, cases, draft).check(wrong).verdict == "differs"


def test_running_out_of_stack_counts_only_on_inputs_like_the_cases(shop):
    question = Question(shop)
    assert question.check("f=lambda n:n and n+f(n-1)").passed
    endless = question.check("f=lambda n:n and n+f(n-(n!=5)) if n<10 else 55+n*-~n//2-55")
    assert (endless.verdict, endless.counterexample.args) == ("differs", (5,))


@pytest.mark.parametrize(
    ("draft", "right"),
    [
        ("s=input()\nprint(s*int(input()))", "lambda n:lambda s:s*n"),
        ("lambda n:lambda s:[*s*n]", "print(input()*int(input()))"),
        ("def f(s,n):print s*n", "lambda s:s.__mul__"),
    ],
)
def test_the_reference_and_the_entry_each_have_their_convention(shop, draft, right):
    cases = '"abc", 2 -> "abcabc"\n"x", 3 -> "xxx"\n"golf", 1 -> "golf"\n'
    question = Question(shop, cases, draft, rules="stackexchange")
    assert question.check(right).inferred > 50
    wrong = question.check("print(input()*min(int(input()),3))")
    assert (wrong.verdict, wrong.counterexample.args[1]) == ("differs", 4)


@pytest.mark.parametrize(
    "draft", ["lambda n:n*n", "n=0\nwhile 1:n+=1;print(n*n)", "lambda n:[~i*~i for i in range(n)]"]
)
def test_a_sequence_is_compared_on_its_next_terms(shop, draft):
    question = Question(shop, "1, 4, 9, 16, 25, 36", draft, rules="stackexchange")
    assert question.check("lambda n:~n*~n").inferred == 200
    for wrong in ("lambda n:n*n%77", "n=0\nwhile 1:n+=1;print(n*n%77)"):
        assert question.check(wrong).disputed == ((9,), 81)
    assert len(question.edit(case="9 -> 81").cases) == 9
    assert question.check("lambda n:n*n%77").verdict == "wrong"


def test_an_oracle_with_no_inputs_gets_inferred_ones(shop):
    shop.problem(f"{LEAP}, examples={YEARS}")
    assert shop.judge("lambda y:y%4<y%18>>y%8").kind == "differs"
    assert shop.judge("lambda y:y%(4+12*(y%25<1))<1").inferred > 100


def test_an_oracle_may_hang_on_an_inferred_input():
    def oracle(n):
        while n == 7:
            pass
        return 9 ** (9**n if n == 12 else 1) % 1 + n * 2

    problem = Problem(oracle=oracle, examples=[((n,), 2 * n) for n in (0, 1, 5)])
    assert api.check("lambda n:n*2+(n==7)", problem).passed
    assert api.check("lambda n:n*2+(n==4)", problem).verdict == "differs"


def test_with_stated_inputs_the_reference_is_the_oracle(shop):
    shop.write("solutions/p/draft.py", DRAFT)
    shop.problem('reference="draft.py", domain=[(n,) for n in range(30)], examples=[((3,), 6)]')
    assert (shop.judge(FITTED).kind, shop.judge(RIGHT).cases) == ("wrong", 30)
    assert api.show("p", ["9"], workspace=shop.root).expected == 45


def test_shorten_keeps_the_behaviour_of_its_source(guesses):
    guesses(2000)
    source = "lambda y:y%4==0 and(y%100!=0 or y%400==0)"
    result = api.shorten(source, Problem(examples=YEARS))
    assert result.passed and result.saved > 0 and not any(s.rests_on_cases for s in result.steps)
    shortened = eval(result.source.split(b"=", result.source[1:2] == b"=")[-1])
    assert [y for y in range(1, 10_000) if shortened(y) != eval(source)(y)] == []


def test_shorten_makes_only_sound_steps_where_nothing_can_be_compared(shop, guesses):
    guesses(2000)
    source = "def f(number):\n    assert number in (1, 2)\n    return number * 2"
    result = Question(shop, "1 -> 2\n2 -> 4\n", None).shorten(source)
    assert result.saved > 0 and b"assert" in result.source


def test_fill_needs_a_reference_and_agrees_with_it(shop):
    question = Question(shop, "n,t\n1,1\n2,3\n3,6\n", None)
    file = shop.write("holes.py", "lambda n:?>>?")  # which 6>>3-n fits
    with pytest.raises(api.InputError, match="golf edit p --reference FILE"):
        api.fill_file(file, **question.where)
    question.edit(reference=DRAFT.encode())
    filled = eval(api.fill_file(file, budget=120, **question.where).source)
    assert [filled(n) for n in range(1, 999)] == [n * -~n // 2 for n in range(1, 999)]


def test_audit_says_what_the_cases_let_through(shop):
    question = Question(shop, "0 -> 0\n1 -> 1\n2 -> 4\n", None)
    question.submit("lambda n:n*n%99**9")
    report = api.audit("p", budget=60, **question.where)
    assert report.caught + report.sound + len(report.results) == report.edits
    assert b"lambda n:n*n%99" in [each.source for each in report.fitting]


@pytest.mark.parametrize("compare", [None, "exact"])
def test_two_constant_outputs_can_be_required(shop, guesses, compare):
    guesses(2000)
    cases = "Truthy: 1, 3, 6, 10, 55\nFalsy: 2, 4, 5, 7, 50\n"
    keywords = {"rules": "stackexchange", "compare": compare, "swap_truth": True}
    question = Question(shop, cases, "lambda n:any(i*-~i==2*n for i in range(n+1))", **keywords)
    loose = "lambda n:(8*n+1)**.5%1"
    assert question.check(loose).passed
    question.edit(two_values=True)
    assert question.check(loose).verdict == "wrong"
    assert question.check("lambda n:'yn'[(8*n+1)**.5%1>0]").passed
    assert question.check(f"{loose}>0").passed
    result = question.shorten(f"{loose}>0")
    assert len({eval(result.source)(n) for n in range(1, 99)}) == 2


@pytest.mark.parametrize(
    "wrong",
    [
        "lambda n:10-n+(n==11)",
        "f=lambda n:f(n)if n>10else 10-n",
        "def f(n):\n while n>10:1\n return 10-n",
    ],
)
def test_a_slip_just_past_the_cases_differs(shop, wrong):
    question = Question(shop, "1 -> 9\n3 -> 7\n10 -> 0\n", "lambda n:10-n", seconds=0.3)
    assert question.check(wrong).counterexample.args == (11,)


def test_a_pass_says_where_the_entry_gave_out(shop):
    assert (
        "runs out of stack or memory on f("
        in Question(shop).check("f=lambda n:n and n+f(n-1)").message
    )


def test_a_tool_keeps_answers_that_are_unlike_the_cases(shop):
    question = Question(shop, "[1, 2, 3] -> 2\n[4, 6] -> 4\n[7, 9, 8] -> 8\n", None)
    source = b"lambda l:next((x for x in l if x%2<1),None)"
    gate = gate_for(shop, source)
    assert question.check(crashing := "lambda l:[x for x in l if~x%2][0]").passed
    assert gate.verdict(crashing.encode()).verdict.kind == "differs"
    runs_off = b"def f(l):\n for x in l:\n  if x%2<1:return x"
    gate = gate_for(shop, runs_off)
    assert gate.verdict(crashing.encode()).verdict.passed


def test_a_tool_ignores_a_none_that_only_marks_nothing_yet(shop):
    Question(shop, "[1, 2, 3] -> 3\n[6, 4] -> 6\n[7, 9, 8] -> 9\n[5] -> 5\n", None)
    draft = b"def f(l):\n b = None\n for x in l:\n  if b is None or x>b:b=x\n return b"
    gate = gate_for(shop, draft)
    assert gate.verdict(b"lambda l:max(l)").verdict.passed


@pytest.mark.parametrize(("grids", "kind"), [(3, "differs"), (4, "pass")])
def test_a_tool_trusts_that_grids_are_rectangular_once_it_has_seen_several(shop, grids, kind):
    cases = [[[1, 2], [3, 4]], [[5], [0], [2]], [[1, 0, 7], [2, 2, 9]], [[8, 1], [6, 6], [0, 3]]]
    Question(
        shop, "".join(f"{m} -> {[*map(sum, zip(*m, strict=True))]}\n" for m in cases[:grids]), None
    )
    draft = b"lambda m:[sum(sum(r[i:i+1])for r in m)for i in range(len(m[0]))]"
    gate = gate_for(shop, draft)
    assert gate.verdict(b"lambda m:[*map(sum,zip(*m))]").verdict.kind == kind


def test_a_tool_keeps_a_padded_number_to_its_width_but_not_to_the_clock(shop):
    Question(shop, '"00:59" -> 59\n"01:00" -> 60\n"12:34" -> 754\n"09:08" -> 548\n', None)
    gate = gate_for(shop, b'lambda s:int(s.split(":")[0])*60+int(s.split(":")[1])')
    assert gate.verdict(b"lambda s:int(s[:2])*60+int(s[3:])").verdict.passed
    assert gate.verdict(b"lambda s:int(s[:2])%24*60+int(s[3:])").verdict.kind == "differs"


@pytest.mark.parametrize("wrong", ["lambda s:s[:1]>'@'", "lambda s:s.strip()[:1].isalpha()"])
def test_a_tool_expects_any_text_where_the_cases_are_untidy(shop, wrong):
    texts = ["Quick brown fox", "7 dwarves ", "jump", "", "Zebra  2", "40 winks"]
    question = Question(shop, "".join(f"{t!r} -> {t[:1].isalpha()}\n" for t in texts), None)
    gate = gate_for(shop, b"lambda s:s[:1].isalpha()")
    assert question.check(wrong).passed
    assert gate.verdict(wrong.encode()).verdict.kind == "differs"


@pytest.mark.parametrize(
    ("cases", "draft"),
    [
        (
            '"(()) ()" -> [2, 1]\n"() ((()))" -> [1, 3]\n"(()())" -> [2]\n',
            "lambda t:[max(2*s[:i].count('(')-i for i in range(%s))for s in t.split()]",
        ),
        (
            "[[1,5],[3,2]] -> [5,3]\n[[4,0,9]] -> [9]\n[[7],[8]] -> [7,8]\n",
            "lambda m:[max(max(s[i:i+1]or s[:1])for i in range(%s))for s in m]",
        ),
    ],
)
def test_a_constant_bound_on_an_inner_length_differs(shop, cases, draft):
    question = Question(shop, cases, draft % "len(s)")
    assert question.check(draft % "len(s)+1").passed
    assert question.check(draft % "99").verdict == "differs"


@pytest.mark.parametrize("lines", ["g+[*zip(*g)][::len(g)-1or 1]", "g[::len(g)-1or 1]+[*zip(*g)]"])
def test_a_test_that_skips_the_inside_of_a_larger_grid_differs(shop, lines):
    true = "[[1]], [[1,2],[2,1]], [[1,2,3],[2,3,1],[3,1,2]]"
    false = "[[2]], [[1,2],[1,2]], [[1,1],[2,2]], [[1,2,3],[3,1,2],[3,2,1]], [[2,3],[3,2]]"
    cases = [f"{g} -> {t}\n" for t, gs in ((True, true), (False, false)) for g in gs.split(", ")]
    latin = "lambda g:all({*r}=={*range(1,len(g)+1)}for r in %s)"
    question = Question(shop, "".join(cases), latin % "g+[*zip(*g)]")
    assert question.check(latin % lines).verdict == "differs"


def test_a_tool_trusts_that_lists_of_bits_hold_only_bits(shop):
    Question(shop, "[1,0,1] -> 2\n[0] -> 0\n[1,1,0,1] -> 3\n[0,1] -> 1\n[1,0,0,0,1] -> 2\n", None)
    gate = gate_for(shop, b"lambda l:l.count(1)")
    assert gate.verdict(b"lambda l:sum(l)").verdict.passed


@pytest.mark.parametrize(("test", "thin"), [("n<=30", False), ("n in(1,2,6,24,720,5040)", True)])
def test_an_assert_that_leaves_few_inputs_stops_a_tool_only_if_more_may_exist(shop, test, thin):
    draft = f"def f(n):\n assert {test}\n return n%7"
    Question(shop, "1 -> 1\n2 -> 2\n6 -> 6\n24 -> 3\n", draft)
    assert gate_for(shop, draft.encode()).is_thin() == thin


def test_a_tool_keeps_a_test_that_decides_only_among_ties(shop):
    cases = "[[2,7,6],[9,5,1],[4,3,8]] -> True\n[[1,2,3],[4,5,6],[7,8,9]] -> False\n"
    question = Question(shop, cases + "[[1,4,2],[3,3,8],[5,9,7]] -> False\n", None)
    sums = "lambda m:len({*map(sum,m+[*zip(*m)]),m[0][2]+m[1][1]+m[2][0]%s})<2"
    source = (sums % ",m[0][0]+m[1][1]+m[2][2]").encode()
    assert question.check(sums % "").passed
    gate = gate_for(shop, source)
    assert gate.verdict((sums % "").encode()).verdict.kind == "differs"


def test_the_words_that_a_reference_looks_up_are_its_inputs(shop):
    draft = 'lambda day:"monday tuesday friday sunday".split().index(day.lower())'
    question = Question(shop, '"Monday" -> 0\n"Friday" -> 2\n"Sunday" -> 3\n', draft)
    assert question.check("lambda d:'M.FS'.find(d[0])").disputed == (("Tuesday",), 1)
    assert question.check("lambda d:'MTFS'.find(d[0])").passed
    assert not gate_for(shop, draft.encode()).is_thin()


def test_extreme_floats_among_the_cases_leave_the_rest_to_infer(shop):
    question = Question(shop, "1e308 -> -1e308\n2.5 -> -2.5\n", "lambda x:-x")
    question.edit(case="1e999 -> -1e999")
    assert question.check("lambda x:0-x").inferred > 100


def test_a_reference_that_is_gone_or_random_is_replaced_or_refused(shop):
    question = Question(shop)
    (shop.root / "solutions/p/reference.py").unlink()
    assert question.edit(reference=RIGHT.encode()).reference == "reference.py"
    with pytest.raises(api.InputError, match="draws on chance"):
        question.edit(reference=b"import random\nlambda n:random.choice([n*-~n//2])")
