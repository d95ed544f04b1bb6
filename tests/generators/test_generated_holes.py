"""Holes with a generator: making and updating them, and how their answers are judged."""

import json
import pkgutil
import subprocess
import sys
from pathlib import Path

import pytest

from golfbench import Problem, api, generators
from golfbench.exchange.holes import generated
from golfbench.exchange.holes.checkout import Checkout
from golfbench.generators.followed import FINGERPRINTS
from golfbench.problem.generator import Generator
from support import site_checkout
from support.holes import generator_of

ARGS = "import sys\nfor a in sys.argv[1:]:"
ISBN = ARGS + "print(a+'0123456789X'[sum(i*int(d)for i,d in enumerate(a.replace('-',''),1))%11])"
GO = 'answerFunc("isbn", ours)\n'
# As the release before generators made it, with a fixed test.
EARLIER = """\
from pathlib import Path

from golfbench import Problem

problem = Problem(
    title="ISBN",
    statement=Path(__file__).with_name("statement.md").read_text("utf-8"),
    rules="code.golf",
    cases="cases",
    python="3",
    # The site generates this hole's cases. To add some, save its replies to `POST /solution` as
    # .json files in cases/. Or give an oracle, from a run's arguments to its whole output:
    #   oracle=lambda *arguments: "\\n".join(map(solve, arguments)),
    #   inputs=st.lists(STRATEGY, min_size=1).map(tuple),
)
"""


@pytest.fixture
def site(tmp_path, monkeypatch):
    """A checkout with a stand-in for the site's ISBN, which counts as the one that we follow."""
    root = site_checkout.write(tmp_path / "site")
    with (root / "config/data/holes.toml").open("a") as settings:
        settings.write("[ISBN]\n")
    (root / "hole/isbn.go").write_text(GO)
    monkeypatch.setitem(FINGERPRINTS, "isbn", generated.fingerprint(Checkout(root).site("isbn")))
    return root


@pytest.fixture
def isbn(shop, site):
    made = api.new_holes(site, ["isbn"], workspace=shop.root, python="3")
    assert made.changed == []
    return shop.root / "solutions/isbn"


def numbers(answer, count=20, between="\n", **more):
    """A problem whose runs have `count` numbers below 1,000."""

    def submission(dice, _):
        return [[str(dice.randrange(1000)) for _ in range(count)]]

    generator = Generator(submission, [count], answer=answer, between=between, **more)
    return Problem(generator=generator, rules="code.golf", python="3")


def test_every_followed_hole_has_a_module_and_a_test():
    modules = {each.name for each in pkgutil.iter_modules(generators.__path__)}
    assert len(FINGERPRINTS) == 71
    assert {hole.replace("-", "_") for hole in FINGERPRINTS} <= modules
    tests = "".join(path.read_text() for path in Path(__file__).parent.glob("test_holes*.py"))
    assert [hole for hole in FINGERPRINTS if f'"{hole}"' not in tests] == []


def test_runs_are_the_same_under_any_hash_seed():
    script = (
        "import hashlib, importlib; from golfbench.generators.followed import FINGERPRINTS as F\n"
        "for hole in F:\n"
        "    module = importlib.import_module('golfbench.generators.' + hole.replace('-', '_'))\n"
        "    runs = hasattr(module, 'read') or module.GENERATOR.runs('0')\n"
        "    print(hole, hashlib.md5(repr(runs).encode()).hexdigest())"
    )
    one, other = (
        subprocess.check_output([sys.executable, "-c", script], env={"PYTHONHASHSEED": seed})
        for seed in "12"
    )
    assert one.splitlines() == other.splitlines()


def test_the_core_imports_no_generator():
    script = "import sys; from golfbench import api; api.check; api.submit; print(*sys.modules)"
    assert b"golfbench.generators" not in subprocess.check_output([sys.executable, "-c", script])


def test_a_new_hole_is_judged_on_runs_like_the_sites(shop, isbn):
    relies_on_the_count = ISBN.replace("[1:]", "[1:101]if len(sys.argv)==101 else 0")
    result = api.check(relies_on_the_count, isbn)
    assert (result.verdict, result.message, result.exhaustive) == ("pass", "", False)
    assert result.rehearsed > 20
    wrong = shop.golf("check", shop.write("a.py", ISBN.replace("X", "x")), status=1).stdout
    run = generator_of("isbn").runs("quick 0")[0]
    first = next(at for at, a in enumerate(run) if generator_of("isbn").answer(a).endswith("X"))
    assert f"argument {first + 1} of 100" in wrong
    assert f"expected '{run[first]}X'" in wrong and f"got      '{run[first]}x'" in wrong
    assert shop.results("run", shop.write("b.py", ISBN), "0-000-00000-")[0]["verdict"] == "pass"


@pytest.mark.parametrize(
    ("answer", "between", "body", "expected", "got"),
    [
        (str, "\n", "print(a if a[-1]<'9'else'?')", "'{}'", "'?'"),
        (str, "\n", "a[-1]<'9'and print(a)", "'{}'", "nothing"),
        (lambda a: a * (a[-1] < "9"), "\n", "print(a)", "nothing", "'{}'"),
        (lambda a: f"{a}\n#", "\n\n", "print(a,'#?'[a[-1]>'8'],'',sep='\\n')", "'#'", "'?'"),
        (str, "\n", "1/(a[-1]<'9');print(a)", "'{}'", "nothing"),
    ],
)
def test_a_failure_names_its_argument(answer, between, body, expected, got):
    result = api.check(ARGS + body, numbers(answer, between=between, picture=lambda a: f"<{a}>"))
    args = result.counterexample.args
    at = next(at for at, each in enumerate(args) if each.endswith("9"))
    assert (result.difference.input_index, result.difference.input) == (at, args[at])
    assert result.message.startswith(f"argument {at + 1} of 20, '{args[at]}'")
    assert f"expected {expected}, got {got}".replace("{}", args[at]) in result.message
    assert f"picture  <{args[at]}>" in result.details


def test_a_missing_blank_line_between_answers_is_shown():
    result = api.check(ARGS + "print(a)", numbers(str, between="\n\n"))
    assert result.message.startswith("argument 1 of 20")
    assert result.message.endswith("line 2: a newline is missing")


def test_a_crash_before_any_output_names_its_argument_too():
    source = "import sys;print(*[1//(a[-1]<'9')*a for a in sys.argv[1:]],sep='\\n')"
    result = api.check(source, numbers(str))
    at = next(at for at, each in enumerate(result.counterexample.args) if each.endswith("9"))
    assert result.message.startswith(f"argument {at + 1} of 20")
    assert "ZeroDivisionError" in result.message


@pytest.mark.parametrize("runs", [1, 2])
def test_an_answer_too_slow_to_repeat_still_meets_a_second_hash_seed(runs, monkeypatch):
    monkeypatch.setattr("golfbench.judge.repeating._SPARE_SECONDS", 0)
    generator = Generator(lambda *_: [[str(n)] for n in range(runs)], [1], answer=str)
    problem = Problem(generator=generator, rules="code.golf", python="3")
    assert api.check(ARGS + "print(a)", problem).passed
    assert not api.check(ARGS + "print(a*-~sys.flags.hash_randomization)", problem).passed


def test_the_deep_check_says_how_often_a_lucky_answer_fails():
    lucky, problem = ARGS + "print(a*(a!='500'))", numbers(str, 100)
    assert api.check(lucky, problem).failure_rate is None
    result = api.check(lucky, problem, deep=True)
    assert result.failure_rate == pytest.approx(1 - 0.999**100, abs=0.08)
    assert "It can pass on the site by luck" in result.message
    assert api.check(ARGS + "print(0)", problem, deep=True).failure_rate == 1


def test_the_tools_and_import_work_on_a_generated_hole(shop, isbn, guesses):
    guesses(150)
    draft = ISBN.replace("print(", "print ( ").replace("sys\n", "sys\n\n")
    shortened = api.shorten(draft, isbn, budget=3)
    assert shortened.passed and shortened.bytes <= len(ISBN)
    packed = api.pack(ISBN, isbn, budget=0.1, score="chars")
    assert packed.passed and packed.chars < len(ISBN)
    solution = {"hole": "isbn", "lang": "python", "scoring": "bytes", "code": ISBN}
    export = shop.write("export.json", json.dumps({"name": "a", "solutions": [solution]}))
    (imported,) = api.import_post(export, workspace=shop.root).results
    assert (imported.outcome, imported.depth) == ("stored", "deep")


def test_a_hole_that_was_made_earlier_gets_its_cases_and_keeps_its_own(shop, site):
    folder = shop.write("solutions/isbn/problem.py", EARLIER).parent
    fixed = {"format": 1, "generated": True, "tests": [["1-000-00000-", "1-000-00000-1"]]}
    reply = {"runs": [{"args": ["own"], "answer": "ours"}]}
    shop.write(folder / "statement.md", "")
    shop.write(folder / "cases/hole.json", json.dumps(fixed))
    needs_100 = ISBN.replace("[1:]", "[1:]*(len(sys.argv)>99)") + "\nsys.argv[2:]or print('ours')"
    entry = shop.entry("mine", needs_100, problem="isbn")
    assert [each.verdict for each in api.check_files(workspace=shop.root)] == ["wrong"]
    shop.write(folder / "cases/reply.json", json.dumps(reply))
    before = shop.snapshot()

    assert api.new_holes(site, workspace=shop.root).updated == ["isbn"]
    after = shop.snapshot()
    assert [path.name for path in before if before[path] != after[path]] == ["problem.py"]
    assert "#" not in (folder / "problem.py").read_text()
    assert api.check_files([entry], workspace=shop.root)[0].verdict == "pass"
    assert api.check(ISBN, folder).counterexample.args == ("own",)
    assert api.new_holes(site, workspace=shop.root).updated == []


def test_a_hole_with_an_oracle_of_its_own_is_left_alone(shop, site):
    own = EARLIER.replace('python="3",', "oracle=str, domain=[('1',)],")
    path = shop.write("solutions/isbn/problem.py", own)
    shop.write(path.parent / "cases/hole.json", '{"format": 1, "generated": true}')
    made = api.new_holes(site, ["isbn"], workspace=shop.root)
    assert ("its own `domain`" in made.skipped[0].cause, path.read_text()) == (True, own)


@pytest.mark.parametrize("file", ["hole/isbn.go", "hole/fixed-tests/isbn.txt"])
def test_a_changed_or_new_hole_is_not_judged_as_if_it_were_known(shop, site, isbn, file, tmp_path):
    (site / file).write_text(GO + "< 1\n> 2\n")
    assert "has changed" in api.new_holes(site, ["isbn"], workspace=shop.root).changed[0].cause
    assert "the site has changed this hole" in api.check(ISBN, isbn).message
    api.init(fresh := tmp_path / "fresh")
    causes = {each.problem: each.cause for each in api.new_holes(site, workspace=fresh).changed}
    assert "has changed since commit" in causes["isbn"] and "is new" in causes["triple"]
    with pytest.raises(api.JudgeError, match=r"no cases.*has changed since commit"):
        api.check(ISBN, fresh / "solutions/isbn", python="3")


def test_damaged_site_data_is_named_and_written_again(shop, site, isbn):
    (isbn / "site.json").write_text("{")
    with pytest.raises(api.JudgeError, match=r"site\.json: it is missing or damaged"):
        api.check(ISBN, isbn)
    assert api.new_holes(site, ["isbn"], workspace=shop.root).updated == ["isbn"]
    assert api.check(ISBN, isbn).passed
