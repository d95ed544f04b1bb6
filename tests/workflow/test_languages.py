"""Entries and references in other languages than Python, from the options to the history."""

import subprocess

import pytest

from golfbench import Problem, api
from golfbench.inputs.inferred.inference import Inference
from golfbench.inputs.literals import literals
from golfbench.judge.reference import ProgramReference
from golfbench.judge.style import CallStyle
from golfbench.judge.trial import TrialSetup
from golfbench.run.confine import Limits
from golfbench.run.process import Script
from golfbench.store.workspace import Entry
from golfbench.tools.improve import starts, storing
from golfbench.workflow import asking, problems
from golfbench.workflow.cluster import ProblemCopy
from golfbench.workflow.status import Histories

DOUBLE = "examples=[((1,), 2), ((7,), 14)], complete=True, io='stdin'"
PERL, PYTHON = "print<STDIN>*2", "print(int(input())*2)"
# A language of the workspace's own, which needs nothing but Perl.
CAMEL = '[camel]\nsuffix = ".camel"\nexecutable = "perl"\nreadable = ["{prefix}/lib"]\n'
TRIANGLES = "0 -> 0\n1 -> 1\n2 -> 3\n3 -> 6\n10 -> 55\n"
TRIANGLE = "$n=<STDIN>;die if$n>30||$n<0;print$n*($n+1)/2"


@pytest.fixture
def home(shop, monkeypatch):
    shop.problem(DOUBLE)
    monkeypatch.chdir(shop.root)
    return shop


def warnings_of(call):
    events = []
    with api.monitor(events.append):
        result = call()
    return result, [each.text for each in events if each.kind == "warning"]


@pytest.mark.parametrize(
    ("python", "language", "word"),
    [
        (None, None, None),
        ("2", None, "2"),
        ("2", "Python", "2"),
        ("3.12", "python3", "3.12"),
        (None, "py", "python"),
        (None, "Python 2", "2"),
        (None, "JS", "JS"),
    ],
)
def test_the_two_options_give_one_word(python, language, word):
    assert asking.asked(python, language) == word


@pytest.mark.parametrize(
    ("file", "options", "cause"),
    [
        ("a.txt", {"python": "3", "language": "perl"}, "--python 3 and --language perl disagree"),
        ("a.txt", {"python": "3", "language": "python2"}, "disagree"),
        ("a.txt", {"python": "perl"}, "not a Python version: .* --language perl"),
        ("a.txt", {"language": "3"}, "did you mean --python 3"),
        ("a.txt", {"language": "klingon"}, "'klingon' is not a known language"),
        ("a.pl", {"python": "3"}, "a.pl: its suffix says Perl, but --python 3 says Python"),
        ("a.py", {"language": "pl"}, "a.py: its suffix says Python, but --language perl says Perl"),
        ("a.lua", {}, r"a.lua: no language has the suffix .lua; .* languages.toml, .*\[lua\]"),
        ("a.RS", {}, r"a.RS: no language .*\[rust\]"),
        ("a.mjs", {}, "a.mjs: a JavaScript file must end in .js"),
    ],
)
def test_a_language_that_cannot_be_meant_gets_one_message(home, file, options, cause):
    home.write(file, PERL)
    for call in (api.check_files, api.submit, api.run_file, api.watch):
        with pytest.raises(api.InputError, match=cause):
            call(file, **options)


def test_other_suffixes_are_python_unless_an_option_says_otherwise(home):
    files = [home.write(name, PYTHON) for name in ("a", "a.txt", "a.py2", "a.bak", "a.v2")]
    assert {(each.verdict, each.python) for each in api.check_files(files)} == {("pass", "3")}
    (result,) = api.check_files([home.write("a.lua", PERL)], language="Perl")
    assert (result.verdict, result.language, result.python) == ("pass", "perl", "")
    piped = home.results("check", "-", "--language", "perl", input=PERL)
    assert [(each["verdict"], each["language"]) for each in piped] == [("pass", "perl")]


def test_a_language_of_python_leaves_the_version_to_be_found(home):
    (result,) = api.check_files([home.entry("old", "print input()*2", "2")], language="python")
    assert (result.verdict, result.python) == ("pass", "2")


def test_a_folder_stands_for_its_sources_in_every_language_or_in_one(home):
    home.problem(DOUBLE, "fizz-buzz")
    for name, source in {"fizz-buzz.pl": PERL, "P (1).py": PYTHON, "p.lua": ""}.items():
        home.write(f"in/{name}", source)
    results, warned = warnings_of(lambda: api.submit(["in"], author="Ann"))
    assert [each.entry for each in results] == ["p/python3/p", "fizz-buzz/perl/fizz-buzz"]
    assert [each.partition(":")[0] for each in warned] == ["passed over in/p.lua"]
    assert [each.language for each in api.check_files(["in"], python="3")] == ["python"]
    assert [each.language for each in api.check_files(language="pl")] == ["perl"]
    with pytest.raises(api.InputError, match="--language ruby: no entry is in a folder ruby"):
        api.check_files(language="ruby")


def test_history_is_kept_and_named_by_language(home):
    api.submit([home.write("a.py", PYTHON)], name="mine", author="Ann")
    for source in (f"{PERL};", PERL):
        api.submit([home.write("a.pl", source)], name="mine.pl", author="Ann")
    assert [row.bytes for row in api.log("p/mine.pl")] == [15, 14]
    assert [row.language for row in api.log("mine.py")] == ["python"]
    with pytest.raises(api.InputError, match="p/python3/mine or p/perl/mine"):
        api.restore("p/mine")
    with pytest.raises(api.InputError, match="is an entry in Perl, not in Python 3"):
        api.restore("p/mine.pl", python="3")
    home.golf("restore", "p/mine", "1", "--language", "perl")
    file = home.root / "solutions/p/perl/mine.pl"
    assert file.read_text() == f"{PERL};"
    file = file.rename(file.with_name("renamed.pl"))
    assert {row.name for row in api.log("p", language="perl")} == {"renamed"}
    file.rename(home.root / "solutions/p/python3/moved.py")  # Perl's history is not Python's
    assert {row.name for row in api.log("p", language="python")} == {"mine"}


def test_an_imported_entry_may_be_named_as_its_file(home):
    post = home.write("post.md", f"# Perl, 14 bytes\n\n    {PERL}\n")
    (result,) = api.import_post(post, name="theirs.pl").results
    assert (result.entry, result.outcome) == ("p/perl/theirs", "stored")


def test_only_python_files_have_names_that_pytest_runs(home):
    files = home.write("test_a.pl", PERL), home.write("test_a.py", PYTHON)
    assert [each.outcome for each in api.submit(files)] == ["stored", "refused"]


@pytest.mark.parametrize(
    ("stray", "advice"),
    [
        ("js/a.js", "move it to javascript/a.js"),
        ("JavaScript/a.js", "move it to javascript/a.js"),
        ("perl5.36/a.pl", "move it to perl/a.pl"),
        ("python3/a.rb", "move it to ruby/a.rb"),
        ("perl/a.py", "move it to python3/a.py"),
        ("c/a.C", "move it to c/a.c"),
        ("lua/a.lua", "add a record"),
        ("python3/a.rs", "add a record"),
    ],
)
def test_a_misplaced_entry_gets_a_warning_and_the_workspace_still_ranks(home, stray, advice):
    for name in (stray, "c/data.txt", "tools/make.js", "js/.a.js.swp"):
        home.write(f"solutions/p/{name}", "")
    board, (warning,) = warnings_of(api.rank)
    assert warning.startswith(f"solutions/p/{stray} is not judged") and advice in warning
    assert board.written and not board.results


def test_a_workspaces_own_language_runs_with_no_problem_and_outlives_its_record(home):
    record, file = home.write("languages.toml", CAMEL), home.write("a.camel", PERL)
    assert api.check(PERL, "solutions/p", language="camel").passed
    assert "languages.toml" in ProblemCopy.of(home.workspace, "p").files
    home.problem(DOUBLE, "q")
    ran = api.run_file(file, stdin="21")
    assert (ran.problem, ran.language, ran.python, ran.stdout) == (None, "camel", "", "42")
    api.submit([file], problem="p")
    record.unlink()
    board, warned = warnings_of(api.rank)
    assert not board.results and "languages.toml has no [camel]" in warned[0]
    record.write_text(CAMEL)
    assert [row.source for row in api.log()] == [PERL.encode()]


def test_run_finds_how_a_program_takes_its_input_with_no_pattern_in_the_record(home):
    home.write("languages.toml", CAMEL)
    home.problem("examples=[((1,), 2), ((7,), 14)], complete=True")
    for source, form in ((PERL, "stdin"), ("print 2*pop", "argv")):
        ran = api.run_file(home.write("a.camel", source), ["7"])
        assert (ran.form, ran.verdict) == (form, "pass")
    home.problem(DOUBLE, "q")  # so that the file answers no problem
    assert api.run_file(home.write("a.camel", PERL), ["7"]).stdout == "14"
    assert api.run_file("a.camel", piped=lambda: b"4").stdout == "8"


def test_git_keeps_the_bytes_of_every_language(home):
    api.init()
    files = [f"solutions/p/{name}" for name in ("javascript/a.js", "c/a.c", "camel/a.camel")]
    subprocess.run(["git", "init", "-q"], check=True)
    told = subprocess.check_output(["git", "check-attr", "text", *files], text=True)
    assert told.splitlines() == [f"{file}: text: unset" for file in files]


def test_the_reference_may_be_in_another_language(home):
    draft = home.write("draft.pl", TRIANGLE)
    (made,) = api.new("tri", pasted=TRIANGLES, reference=draft, io="stdin", python="3")
    assert made.reference == "reference.pl"
    assert (home.root / "solutions/tri/reference.pl").read_text() == TRIANGLE
    slip = home.write("tri.py", "n=int(input());print(n*-~n//2*(n!=5))")
    (result,) = api.check_files([slip])
    assert (result.verdict, result.counterexample.expected) == ("differs", "15")
    with pytest.raises(api.InputError, match=r"the draft: .* must pass the cases"):
        api.edit("tri", reference=b"print 0", language="perl")
    with pytest.raises(api.InputError, match=r"draft\.lua: no language has the suffix"):
        api.edit("tri", reference=home.write("draft.lua", ""))


def test_the_start_of_a_reference_is_not_taken_for_the_cost_of_a_larger_input(home):
    draft = home.write("draft.pl", "$n=<STDIN>;print$n*($n+1)/2")
    api.new("tri", pasted=TRIANGLES, reference=draft, io="stdin", python="3")
    (result,) = api.check_files([home.write("tri.py", "n=int(input());print(n*-~n//2*(n<9*9))")])
    assert result.verdict == "differs"


def test_a_slow_start_is_not_what_a_program_as_reference_is_charged_for(home):
    spec, info = problems.opened(home.workspace, "p")
    script = Script(PERL.encode(), info.interpreter("perl"), Limits())
    reference = ProgramReference("r", 1, TrialSetup(spec, script, CallStyle("stdin")), False)
    costs = [reference._charged(seconds) for seconds in (0.04, 0.075, 1.08, 0.002)]
    assert costs == pytest.approx([0.008, 0.008, 1.008, 0.008])


def test_a_program_that_crashes_is_charged_its_processor_time_and_not_its_waiting(home):
    spec, info = problems.opened(home.workspace, "p")
    script = Script(b"select$a,$a,$a,.5;die", info.interpreter("perl"), Limits())
    reference = ProgramReference("r", 1, TrialSetup(spec, script, CallStyle("stdin")), False)
    reply = reference.ask((1,))
    assert reply.failure == "raises"
    assert 0 < reply.seconds < 0.5


@pytest.mark.parametrize("io", ["stdin", "argv"])
def test_a_programs_numerals_are_inferred_as_numbers(home, io):
    api.new("tri", pasted=TRIANGLES, io=io, python="3")
    spec, _ = problems.opened(home.workspace, "tri")
    assert Inference.of(spec, ()).describe() == ["a is an integer from 0"]


def test_a_reference_in_another_language_serves_as_an_oracle(home):
    home.problem("examples=[((1,), 2)], domain=[(1,), (2,), (3,)], reference='right.pl'")
    home.write("solutions/p/right.pl", PERL)
    assert home.judge("lambda n:n*2").passed
    assert home.judge("lambda n:n+1").counterexample.expected == 4


def test_pythons_version_and_packages_leave_other_languages_alone(monkeypatch):
    monkeypatch.setenv("GOLF_NO_FETCH", "1")
    pinned = {"python": "3.99", "packages": ["absent"], "io": "stdin", "complete": True}
    assert api.check(PERL, Problem(examples=[((1,), 2)], **pinned), language="perl").passed


def test_a_problem_may_take_only_some_languages():
    task = Problem(rules="kaggle", examples=[(([[1]],), [[1]])])
    result = api.check("p=g=>g", task, language="js")
    cause = "the problem's rules take only Python, not JavaScript"
    assert (result.verdict, result.message) == ("wrong", cause)
    with pytest.raises(api.InputError, match=cause):
        api.run("p=g=>g", [[[1]]], problem=task, language="js")
    only_perl = Problem(examples=[((1,), 2)], complete=True, io="stdin", languages=["perl"])
    assert api.check(PERL, only_perl, language="perl").passed
    assert api.check(PYTHON, only_perl).message.endswith("only perl, not Python")


@pytest.mark.parametrize("tool", ["shorten", "pack", "fill"])
def test_the_tools_refuse_another_language_in_one_line(home, tool):
    home.problem("oracle=1 / 0")  # so any work would be a fault
    home.write("a.pl", PERL)
    cause = f"`golf {tool}` works only on Python, not on Perl"
    assert home.golf(tool, "a.pl", status=2).stderr == f"golf: a.pl: {cause}\n"
    with pytest.raises(api.InputError, match=cause):
        getattr(api, tool)(PERL, "solutions/p", language="perl")
    on_file = getattr(api, f"{tool}_files" if tool == "shorten" else f"{tool}_file")
    with pytest.raises(api.InputError, match=f"b.pl: {cause}"):
        on_file(str(home.write("a.py", PYTHON)), out="b.pl")


def test_shorten_and_improve_pass_over_other_languages(home):
    api.submit([home.write("in/a.pl", PERL), home.write("in/a.py", PYTHON)])
    histories = Histories(home.workspace)
    found = [*starts.files(histories, "p"), *starts.versions(histories, "p")]
    assert {each.entry for each in found} == {Entry("p", "a", "3")}
    assert storing.survey(home.workspace, "p").bests == {("3", "bytes"): len(PYTHON)}
    home.write("in/a.py", "print(0)")  # it fails, so no search starts
    assert [each.file.name for each in api.shorten_files(["in"])] == ["a.py"]


def test_audit_edits_an_entry_in_its_own_language(home):
    home.write("solutions/p/perl/a.pl", PERL)
    assert api.audit("p", budget=0.5).caught > 0


@pytest.mark.parametrize(
    ("source", "word"),
    [
        ("s=>s==`fizz`", "fizz"),
        ("s=>s.match(/buzz/)", "buzz"),
        ("print if/woof/", "woof"),
        ("%w[ab cd].index s", "cd"),
        ("@a=qw(one two)", "two"),
        ("s==?x", "x"),
    ],
)
def test_texts_in_other_notations_seed_the_hunt(source, word):
    assert word in literals(source.encode()).words
    assert not literals(b"f=lambda a,b:a/b+b/a//2 if a else(a//b)").words
