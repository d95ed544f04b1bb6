"""The live judge's tasks, called in this process."""

import json

import pytest

from golfbench import api
from golfbench.live.session import Session
from golfbench.live.worker import TASKS
from golfbench.serve import jobs
from golfbench.serve.drafts import Found, FoundStep
from golfbench.serve.wording import for_page
from golfbench.store.workspace import name_from
from golfbench.tools.fill.shape import fitted

SQUARES = f"examples={[((n,), n * n) for n in range(1, 7)]}, complete=True"


@pytest.fixture
def call(shop):
    """A task's reply, after a trip through JSON. `call.events` has what it sent before."""

    def call(task, **arguments):
        call.events.clear()
        return json.loads(json.dumps(TASKS[task](live, **arguments)))

    call.events = []
    live = Session(shop.workspace, "", call.events.append, "p")
    yield call
    live.spares.clear()


def tried(call, text):
    call("try_cases", text=text)
    return [each for event in call.events for each in event["results"]]


@pytest.mark.parametrize(
    ("settings", "source", "verdicts"),
    [
        ("", "lambda n:n*n+(n==2)", "pass wrong pass pass pass pass"),
        ("", "n=int(input());print(n*n//(n!=4))", "pass pass pass error pass pass"),
        ("", "import os\nlambda n:n*n if n-2 else os._exit(1)", "pass error pass pass pass pass"),
        ("seconds=0.1", "def f(n):\n while n>1:0\n return 1", "pass timeout timeout"),
        ("", "lambda n:n*", ""),
        ("banned='*'", "lambda n:n*n", ""),
        ("sequence='first'", "lambda n:[1,4,9,0,25,36][:n]", "pass pass pass wrong wrong wrong"),
        ("sequence='endless'", "print(1,5,9)", "pass wrong pass wrong"),
    ],
)
def test_each_case_has_its_own_verdict(shop, call, settings, source, verdicts):
    shop.problem(f"{SQUARES}, {settings}")
    assert call("list_cases")["total"] == 6
    assert [each["verdict"] for each in tried(call, source)] == verdicts.split()


def test_a_mended_case_keeps_its_place_and_what_was_not_retyped(shop, call):
    long = "x" * 9000
    shop.problem(f"examples=[(({long!r},), 1), (('b',), 2)], complete=True")
    first, second = call("list_cases")["cases"]
    with pytest.raises(api.InputError, match="paste all of its text"):
        call("edit_case", key=first["key"], arguments=f'"y{first["arguments"][1:]}', expected="7")
    call("edit_case", key=first["key"], arguments=first["arguments"], expected="7")
    call("edit_case", key=second["key"], arguments="c", expected="2")
    cases = api.edit("p", workspace=shop.root).cases
    assert [(case.args, case.expected) for case in cases] == [((long,), 7), (("c",), 2)]
    with pytest.raises(api.InputError, match="has just been changed"):
        call("edit_case", key=second["key"])


def test_a_problems_only_case_can_be_replaced_but_not_removed(shop, call):
    shop.problem("examples=[((1,), 2)]")
    (only,) = call("list_cases")["cases"]
    with pytest.raises(api.InputError, match="nothing was changed"):
        call("edit_case", key=only["key"])
    call("edit_case", key=only["key"], arguments="3", expected="6")
    assert [case["arguments"] for case in call("list_cases")["cases"]] == ["3"]


@pytest.mark.parametrize(
    ("example", "typed", "shown"),
    [
        ((1,), "f(4567)", "f(4567)"),
        ((1,), "2**70", f"f({2**70})"),
        (([1], 2), "[*range(3)], -1", "f([0, 1, 2], -1)"),
        (("a",), "1+2", "f('1+2')"),
        (("a",), "g(x)", "f('g(x)')"),
        (("a",), "'ab'*2", "f('abab')"),
        (("a",), 'f("it")', "f('it')"),
    ],
)
def test_run_takes_arguments_as_they_are_typed(shop, call, example, typed, shown):
    shop.problem(f"examples=[({example!r}, 0)], complete=True")
    assert call("run", text="lambda*a:0", arguments=typed)["call"] == shown


@pytest.mark.parametrize("typed", ["open('made','w')", "1+", "object()"])
def test_arguments_that_are_no_values_are_refused(shop, call, typed):
    shop.problem(SQUARES)
    with pytest.raises(api.InputError, match="cannot be the arguments"):
        call("run", text="lambda n:0", arguments=typed)


@pytest.mark.parametrize("settings", [{"oracle": "print"}, {"cases": "../x"}, {"seconds": "x"}])
def test_only_plain_settings_can_be_edited(shop, call, settings):
    before = shop.problem(SQUARES).read_text()
    with pytest.raises(api.InputError):
        call("edit", settings=settings)
    assert shop.workspace.problem_file("p").read_text() == before


@pytest.mark.parametrize(
    ("source", "expression", "expected"),
    [
        ("8*?", "a<1-b", "8*(a<1-b)"),
        ("8+?", "a-b", "8+a-b"),
        ("8-?", "a-b", "8-(a-b)"),
        ("?**2", "-a", "(-a)**2"),
        ("f(?)", "a or b", "f(a or b)"),
        ("return?or c", "a%b", "return a%b or c"),
        ("x[?]*2", "a+b", "x[a+b]*2"),
        ("?", "a if b else c", "a if b else c"),
    ],
)
def test_an_expression_gets_the_brackets_that_it_needs(source, expression, expected):
    before, after = source.split("?")
    assert before + fitted(before, expression, after) + after == expected


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("Is it a prime?", "Is it a prime"),
        ("../etc/x", "etc x"),
        ("Golf: C++, 3.5 times!", "Golf C++ 3.5 times"),
        ("é" * 99, "é" * 50),
        ("√2", "√2"),
    ],
)
def test_any_title_gives_a_name(title, name):
    assert name_from(title) == name


def cases_of(shop):
    return [(case.args, case.expected) for case in api.edit("p", workspace=shop.root).cases]


def test_a_case_never_overwrites_another(shop, call):
    shop.problem(SQUARES)
    before, first = cases_of(shop), call("list_cases")["cases"][0]
    for key in ("", first["key"]):
        with pytest.raises(api.InputError, match="case 3 already has that input"):
            call("edit_case", key=key, arguments="3", expected="1")
    assert cases_of(shop) == before


def test_a_picture_is_typed_as_it_stands(shop, call):
    shop.problem(r"examples=[((1,), ' /\n/ '), ((2,), 'a\r\nb')], complete=True")
    plain, odd = call("list_cases")["cases"]
    assert (plain["to_edit"], odd["to_edit"]) == (" /\n/ ", r'"a\r\nb"')
    call("edit_case", key=plain["key"], arguments="1", expected=' "\\\n/ ')
    call("edit_case", arguments="3", expected="  #\n ##\n")
    assert cases_of(shop) == [((1,), ' "\\\n/ '), ((2,), "a\r\nb"), ((3,), "  #\n ##\n")]


def test_a_fixed_output_is_listed_whole(shop, call):
    text = "\n".join(map(str, range(200)))
    shop.problem(f"examples=[((), {text!r})], compare='text'")
    page, source = call("list_cases"), "for n in range(200):print(n)"
    assert (page["cases"][0]["lines"], page["takes_input"]) == (text, False)
    assert call("check", text=source)["summary"] == "The output is right."
    assert tried(call, source)[0]["printed"] == text


def test_an_oracles_inputs_are_listed_after_the_cases_that_were_added(shop, call):
    shop.problem("oracle=lambda n: n % 7, domain=[(n,) for n in range(1000)]")
    call("edit_case", arguments="500", expected="3")
    added, *others = call("list_cases")["cases"]
    assert (added["arguments"], added["editable"]) == ("500", True)
    assert len(others) >= 10 and not any(each["editable"] for each in others)
    wanted = ["pass" if int(each["arguments"]) < 7 else "wrong" for each in (added, *others)]
    assert [each["verdict"] for each in tried(call, "lambda n:n")] == wanted


def test_a_quine_is_listed_and_run(shop, call):
    shop.problem("quine=True")
    source = "s='s=%r;print(s%%s)';print(s%s)"
    assert [each["editable"] for each in call("list_cases")["cases"]] == [False]
    for text, verdict in [(source, "wrong"), (f"{source}\n", "pass")]:
        call("check", text=text)
        assert [each["verdict"] for each in tried(call, text)] == [verdict]
        assert call("run", text=text)["verdict"] == verdict


def test_the_terms_of_a_sequence_are_its_cases(shop, call):
    shop.problem(f"{SQUARES}, rules='stackexchange', sequence='any'")
    endless = "def f(n=0):\n while 1:n+=1;yield n*n"
    assert call("check", text=f"{endless}+(n==5)")["summary"] == "Wrong answer on case 5."
    assert call("check", text=endless)["summary"] == "Right on all 6 terms."
    assert call("run", text=endless, arguments="3")["verdict"] == "pass"


def test_standard_input_is_judged_by_the_programs_convention(shop, call):
    shop.problem(f"{SQUARES}, rules='stackexchange', sequence='nth'")
    ran = call("run", text="print((int(input())+1)**2)", stdin="2")
    assert (ran["verdict"], ran["outputs"]) == ("pass", [["Standard output", "9"]])


def test_a_hole_with_no_cases_takes_an_argument_on_each_line(shop, call):
    shop.problem("rules='code.golf', cases='cases'")
    (shop.root / "solutions/p/cases").mkdir()
    source = "import sys\nfor a in sys.argv[1:]:print(a[::-1])"
    for typed in ("12\na b", '"12", "a b"'):
        assert call("run", text=source, arguments=typed)["call"] == "argv('12', 'a b')"
    call("edit_case", arguments="12\na b", expected="21\nb a")
    checked = call("check", text=source)
    assert checked["verdict"] == "pass"
    assert checked["message"].startswith("rests only on the cases that were added")


def test_floats_can_be_compared_exactly_again(shop, call):
    shop.problem("examples=[((1,), 0.5)], compare='float', tolerance=0.1")
    call("edit", settings={"compare": "exact"})
    assert call("check", text="lambda n:.51")["verdict"] == "wrong"


QUESTION = """Given a list and a number n, repeat each item n times.
The shortest code in bytes wins.

[1,2], 2 -> [1,1,2,2]
[4], 1 -> [4]
[7], 3 -> [7,7,7]
[], 4 -> []
[5,6], 1 -> [5,6]
"""


def form(**fields):
    names = "statement rules compare sequence score separator complete read_as first_index whole"
    return dict.fromkeys([*names.split(), "reference", "language"], "") | fields


def test_a_pasted_question_keeps_its_prose(shop, call):
    shown = call("preview", form=form(cases=QUESTION))
    assert (shown["made"]["cases"], shown["made"]["notes"]) == (5, [])
    call("new", name="p", form=form(cases=QUESTION))
    assert call("question")["statement"] == QUESTION.split("\n\n")[0].replace("\n", "  \n")
    own = call("preview", form=form(cases=QUESTION, statement="Mine."))
    assert (own["question"]["statement"], len(own["made"]["notes"])) == ("Mine.", 2)


def test_a_draft_does_not_settle_a_mistyped_case_by_dropping_it(shop, call):
    draft = "lambda l,n:[x for x in l for _ in range(n)]"
    slip = form(cases=QUESTION.replace("[7,7,7]", "[7,7,7"), reference=draft)
    with pytest.raises(api.InputError, match=r"^line 6: .* Mend that line, or choose a reading\.$"):
        call("new", name="p", form=slip)
    assert not shop.workspace.has_problem("p")


@pytest.mark.parametrize(
    ("message", "reworded"),
    [
        ("--entry-point is 'a --seconds b=c'", "“The function's name” is 'a --seconds b=c'"),
        ("--range K: give 1 value", "“Ranges” K: give 1 value"),
        ("it was stopped after 30 s; --deep runs it to the end", "it was stopped after 30 s"),
        (
            'this would be wrong: /a/problem.py: swap_truth needs rules="stackexchange"',
            "this would be wrong: “True and false may be swapped” needs "
            '“Judge as this site does” set to "stackexchange"',
        ),
    ],
)
def test_messages_name_the_pages_controls(message, reworded):
    assert for_page(message) == reworded


@pytest.mark.parametrize(("comment", "is_shown"), [("#why", True), ("#why\n" * 9, False)])
def test_a_step_that_cuts_many_lines_shows_only_what_is_left(comment, is_shown):
    step = FoundStep("lambda n:n*2", f"lambda n:n*2{comment}")
    listing = jobs.listed([Found("1", "shorten", "3", "", [step])]).partition("<pre")[2]
    assert "lambda" in listing
    assert ("#why" in listing) == is_shown


PERL = {"text": "print<>*2", "dialect": "perl"}
FEW = "oracle=lambda n: 2 * n, domain=[(1,), (2,), (7,)]"


def test_another_language_is_checked_run_stored_and_ranked_among_its_own(shop, call):
    records = "[(P := __import__('golfbench').Published)(bytes=10), P(bytes=8, language='Ruby')]"
    shop.problem(f"{FEW}, published={records}")
    shop.entry("a", "lambda n:n*2")
    assert call("check", text="lambda n:n+n")["written_in"] == "Python 3"
    assert [call("check", **PERL)[key] for key in ("verdict", "written_in")] == ["pass", "Perl"]
    call("try_cases", **PERL)
    assert [each["verdict"] for event in call.events for each in event["results"]] == ["pass"] * 3
    assert call("run", **PERL, arguments="21")["outputs"] == [["Standard output", "42"]]
    assert call("submit", **PERL, name="b.pl")["entry"] == "p/perl/b"
    standing = call("ranking")
    ranks = [(row["dialect"], row["ranks"], row["language_ranks"]) for row in standing["rows"]]
    assert ranks == [("perl", {"bytes": 1}, {"bytes": 1}), ("3", {"bytes": 2}, {"bytes": 1})]
    assert {name: best["bytes"] for name, best in standing["best_in"].items()} == {
        "perl": 9,
        "python": 12,
    }
    targets = [(each["where"], each["theirs"], each["ours"]) for each in standing["targets"]]
    assert targets == [(" in Python", 10, 12), (" in Ruby", 8, None)]
    (version,) = call("history")["versions"]
    assert {key: version[key] for key in PERL} == PERL


def test_the_reference_and_a_post_may_be_in_another_language(shop, call):
    cases = "2 -> 4\n3 -> 6\n5 -> 10\n8 -> 16"
    call(
        "new",
        name="p",
        form=form(cases=cases, rules="stackexchange", reference="lambda n:n*2", language="python"),
    )
    assert "reference.pl" in call("edit", reference=PERL["text"], language="perl")["said"]
    rules = call("rules")
    assert (rules["reference_language"]["name"], rules["reference_text"]) == ("perl", PERL["text"])
    assert call("check", text="lambda n:n*2%17")["verdict"] == "differs"
    post = call("export", **PERL, name="a", format="post")["text"]
    assert "Perl" in post.splitlines()[0] and "9 bytes" in post


def test_pythons_tools_and_hints_leave_other_languages_alone(shop, call):
    shop.problem(FEW)
    assert call("check", text="lambda n:n*?")["blanks"]
    broken = call("check", text="x=n*?", dialect="javascript")
    assert (broken["verdict"], broken["blanks"], broken["python2"]) == ("error", False, False)
    table = {"table": "n,goal\n1,2", "match": "exact", "template": "", "ranges": ""}
    for tool, given in [("shorten", PERL), ("pack", PERL), ("fill", PERL), ("search", table)]:
        with pytest.raises(api.InputError, match=r"^Shorten, .* work only on Python\.$"):
            call(tool, budget=1, **given | {"dialect": "perl"})


@pytest.mark.parametrize(
    ("path", "problem", "dialect"),
    [
        ("solutions/p/perl/a.pl", "p", "perl"),
        ("solutions/p/python2/a.js", "p", "javascript"),
        ("solutions/p/c/a.py", "p", ""),
        ("p.rb", "p", "ruby"),
        ("solutions/p/golfbench.pl", "p", "perl"),  # though problem.py imports that name
        ("solutions/p/reference.pl", "", ""),
        ("solutions/p/perl/notes.txt", "", ""),
    ],
)
def test_a_files_suffix_gives_its_language(shop, call, path, problem, dialect):
    shop.problem(FEW)
    place = call("place", path=path)
    assert (place["problem"], place["dialect"]) == (problem, dialect)


def test_a_source_that_does_not_compile_is_not_said_to_crash_on_a_case(shop, call):
    shop.problem()
    broken = call("check", text="main(){puts(1)}", dialect="c")
    assert (broken["summary"], broken["failure"]) == ("It does not compile.", None)
    assert "error" in "".join(broken["details"]) and not broken["details"][0].startswith("call")
    assert call("check", text="main(){*(int*)0=1;}", dialect="c")["summary"].startswith(
        "It crashes"
    )


def test_a_rivals_answers_are_targets_in_their_own_languages(shop):
    shop.problem(FEW)
    shop.entry("a", "lambda n:n*2")
    shop.write("solutions/p/perl/a.pl", PERL["text"])
    shop.write("theirs/p.py", "2 .__mul__")
    shop.write("theirs/p.pl", "print<>*2;")
    standing = TASKS["ranking"](Session(shop.workspace, str(shop.root / "theirs"), print, "p"))
    targets = [(each["where"], each["theirs"], each["ours"]) for each in standing["targets"]]
    assert targets == [(" in Python", 10, 12), (" in Perl", 10, 9)]
