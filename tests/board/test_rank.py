"""`golf rank`, and the leaderboard that it writes."""

import json
import shutil
import subprocess
import sys
import zlib

import pytest

from support.helpers import DOUBLE

CONTRACT = "problem name python bytes chars verdict cases message counterexample"


def test_ties_share_a_rank_and_failures_stand_apart(shop):
    shop.problem(DOUBLE + ", seconds=.3")
    shop.submit("lambda n:n+n", "zeta")
    shop.submit("lambda n:n*2", "alpha", "--python", "2")
    shop.entry("long", "def g(n):print(2*n)")
    shop.entry("off", "lambda n:n*2+(n>6)")
    shop.entry("loop", "while 1:0")
    results = shop.results("rank", status=1)
    assert [(r["name"], r["rank"], r["verdict"]) for r in results] == [
        ("zeta", 1, "pass"),
        ("alpha", 1, "pass"),
        ("long", 3, "pass"),
        ("loop", None, "timeout"),
        ("off", None, "wrong"),
    ]
    assert set(CONTRACT.split()) <= set(results[0])
    assert results[-1]["counterexample"] == {"args": [7], "expected": 14, "got": 15, "after": []}
    ranked, failing = shop.leaderboard.split("### Failing")
    assert "off.py" not in ranked
    assert "| wrong | f(7) | 14 | 15 |" in failing


def test_ranking_again_changes_no_byte_with_or_without_the_cache(shop):
    shop.problem()
    shop.entry("good", "lambda n:n*2\n")
    shop.entry("early", "lambda n:n*2+(n>3)")
    shop.entry("late", "lambda n:n*2+(n>9)")
    shop.golf("rank", status=1)
    before = shop.snapshot()
    shop.golf("rank", status=1)
    shutil.rmtree(shop.root / ".golf")
    shop.golf("rank", status=1)
    assert shop.snapshot() == before


def test_rank_check_fails_when_stale_and_writes_nothing(shop):
    shop.problem()
    shop.submit("lambda n:n*2")
    shop.golf("rank", "--check")
    shop.entry("b", "lambda n:n+n")
    before = shop.snapshot()
    assert "stale" in shop.golf("rank", "--check", status=1).stdout
    assert shop.snapshot() == before


def test_without_python_2_the_leaderboard_is_left_alone(shop, tmp_path):
    shop.problem()
    shop.submit("lambda n:n*2")
    shop.entry("old", "def f(n):print n*2", "2")
    before = shop.snapshot()
    dead = shop.write("bin/python2", "#!/bin/sh\nexit 127\n")
    dead.chmod(0o755)
    bare = {"PATH": str(dead.parent), "PYENV_ROOT": str(tmp_path), "GOLF_CACHE": str(tmp_path)}
    run = shop.golf("rank", status=3, env=bare | {"GOLF_NO_FETCH": "1", "GOLF_PYTHON2": ""})
    assert "no Python 2 was found" in run.stderr
    assert "GOLF_PYTHON2" in run.stderr
    assert shop.snapshot() == before


def test_a_setting_that_names_the_wrong_interpreter_is_refused(shop):
    shop.problem()
    shop.entry("old", "lambda n:n*2", "2")
    run = shop.golf("check", status=3, env={"GOLF_PYTHON2": sys.executable})
    assert "not a working CPython 2" in run.stderr


def test_a_deep_pass_is_recorded_and_outlives_a_rewording_only(shop):
    rules = "oracle=lambda n: 2 * n, domain=[(n,) for n in range(%d)], quick=20"
    shop.problem(rules % 600)
    shop.entry("a", "lambda n:n*2")
    shop.golf("rank")
    assert "| quick |" in shop.leaderboard
    (result,) = shop.results("check", "--deep")
    assert (result["depth"], result["cases"], result["exhaustive"]) == ("deep", 600, True)
    shutil.rmtree(shop.root / ".golf")
    shop.problem(rules % 600 + ", statement='Double it.'")
    shop.golf("rank")
    assert "| all 600 inputs on {}.{} |".format(*sys.version_info) in shop.leaderboard
    shop.problem(rules % 601)
    shop.golf("rank")
    assert "| quick |" in shop.leaderboard


def test_a_deep_failure_unranks_an_entry_that_the_quick_check_passed(shop):
    shop.problem("oracle=lambda n: 0, domain=[(n,) for n in range(900)], quick=20")
    shop.entry("a", "lambda n:n==ord('ʂ')")
    shop.golf("rank")
    assert shop.results("check", "--deep", status=1)[0]["counterexample"]["args"] == [642]
    shutil.rmtree(shop.root / ".golf")
    assert shop.results("rank", status=1)[0]["cases"] == 1


def test_bench_writes_pyperf_results_reach_and_the_best_trade_offs(shop):
    shop.problem(DOUBLE + ", timed=[(9,)], sized=lambda n: (n,), max_size=30")
    shop.submit("lambda n:n*2", "short")
    shop.submit("lambda n:sum(range(9999))and n*2%44", "slow")
    short, slow = shop.results("bench")
    assert (short["reach"], slow["reach"]) == (30, 21)
    compare = [sys.executable, "-m", "pyperf", "compare_to", short["pyperf"], slow["pyperf"]]
    assert "slower" in subprocess.run(compare, capture_output=True, text=True, check=True).stdout
    with (shop.root / short["pyperf"]).open() as file:
        assert set(json.load(file)["metadata"]) == {"name", "unit", "python_version"}
    assert "short.py) ★" in shop.leaderboard
    assert "slow.py) ★" not in shop.leaderboard
    assert "| ≥ 30 |" in shop.leaderboard
    shop.submit("lambda n:n*2+0", "longer")  # untimed, but it cannot beat a shorter entry
    assert "short.py) ★" in shop.leaderboard
    shop.entry("short", "lambda n:n+n")  # now untimed, and the slow entry must not get its star
    shop.golf("rank")
    assert ") ★" not in shop.leaderboard
    assert shop.leaderboard.count("| untimed |") == 2


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["check", "missing.py"], "missing.py: No such file"),
        (["check", "solutions"], "solutions: the folder has no *.py files"),
        (["check", "-p", "nope"], "no problem named 'nope'"),
        (["check", "draft.py", "--python", "4"], "not a Python version"),
        (["check", "--python", "4"], "not a Python version"),
        (["check", "--python", "3.9"], "no entry is in a folder python3.9"),
        (["check", "solutions/p"], "that is the problem, not an entry"),
        (["chek"], "No such command"),
    ],
)
def test_bad_usage_gets_one_line_and_status_2(shop, words, cause):
    shop.problem()
    shop.write("draft.py", "lambda n:n*2")
    run = shop.golf(*words, "--json", status=2)
    assert cause in run.stderr
    assert run.stderr.count("\n") == 1
    assert cause in json.loads(run.stdout)["error"]


def test_init_overwrites_nothing(shop):
    shop.write(".gitignore", "mine")
    shop.write("solutions/numpad-knight/problem.py", "mine")
    shop.golf("init", "--examples")
    assert (shop.root / ".gitignore").read_text().startswith("mine\n.golf/\n")
    assert (shop.root / "solutions/numpad-knight/problem.py").read_text() == "mine"
    assert (shop.root / "solutions/spiral-knight/python3/fastest.py").exists()
    assert shop.json("init", "--examples") == {"written": [], "results": []}


def test_a_leaderboard_that_we_did_not_write_is_kept(shop):
    shop.problem()
    shop.write("leaderboard.md", "# My scores")
    assert "displaced" in shop.golf("rank").stderr
    assert [path.read_text() for path in shop.root.glob(".golf/displaced/*")] == ["# My scores"]


@pytest.mark.parametrize("place", ["Python3/a.py", "py3/a.py", "python3/a.PY", "python3/a.py.txt"])
def test_a_misnamed_entry_is_not_passed_over(shop, place):
    shop.problem()
    shop.write(f"solutions/p/{place}", "lambda n:n*2")
    assert place.split("/")[0] in shop.golf("rank", status=2).stderr


def test_a_tie_goes_by_when_each_author_arrived(shop):
    shop.problem()
    for source, name, author in (("n*2", "s", "one"), ("n+n", "t", "two"), ("2*n", "s", "three")):
        shop.submit(f"lambda n:{source}", name, "--author", author, "--force")
    assert [each["name"] for each in shop.results("rank")] == ["t", "s"]
    assert shop.submit("lambda n:2*n", "s", "--author", "four")["outcome"] == "unchanged"
    shop.submit("lambda n:2*n", "s", "--author", "four", "--force")
    assert "| four |" in shop.leaderboard


def test_a_hole_has_a_best_in_each_score_and_totals_keep_them_apart(shop):
    shop.problem("rules='code.golf', python='3', examples=[((), 'é')]", "hole")
    shop.entry("plain", "print('é')#abc", problem="hole")
    shop.entry("packed", "print('é')#中中", problem="hole")
    shop.problem()
    shop.entry("a", "lambda n:n*2")
    shop.problem("oracle=lambda n: n, domain=[(1,)], score='chars'", "q")
    shop.entry("a", "abs#é", problem="q")
    run = shop.golf("rank", "--json")
    board = json.loads(run.stdout)
    assert (board["total"], board["totals"]) == (15 + 12, {"bytes": 15 + 12, "chars": 13 + 5})
    best = [(each["unit"], each["name"], each["score"]) for each in board["best"][:2]]
    assert best == [("bytes", "plain", 15), ("chars", "packed", 13)]
    assert board["results"][1]["ranks"] == {"bytes": 2, "chars": 1}
    assert "18 bytes   13 chars  hole/python3/packed" in run.stderr
    assert "best: 15 bytes (plain), 13 chars (packed)" in run.stderr
    assert "**Total: 27 bytes, 18 chars**" in shop.leaderboard
    assert "| 2 | 18 | **13** | [packed]" in shop.leaderboard
    shop.write("theirs.csv", "hole,bytes,chars\nhole,14,9\n")
    shop.golf("report", "-o", "site", "--against", "theirs.csv")
    overview = (shop.root / "site/index.html").read_text()
    assert "<strong>27</strong> bytes and <strong>18</strong> chars" in overview
    assert "To gain: 1 byte and 4 chars." in overview
    page = (shop.root / "site/problems/hole/index.html").read_text()
    assert "Best in chars: <strong>13</strong>, packed." in page


def test_against_our_earlier_answers_gains_read_as_gains(shop):
    shop.problem()
    shop.entry("a", "lambda n:n*2")
    shop.write("earlier/p.py", "lambda n: n * 2")
    printed = shop.golf("rank", "--against", "earlier").stdout
    assert "3 ahead" in printed and "Gained: 3 bytes." in printed and "-3" not in printed


def test_a_packed_entry_is_called_packed_and_shows_the_source_inside(shop):
    shop.problem()
    packed = f"import zlib;exec(zlib.decompress({zlib.compress(b'f=lambda n:n*2')!r}))"
    shop.entry("small", packed)
    shop.entry("plain", "lambda n:eval('n*2')")
    shop.golf("rank")
    assert "small.py) (packed) |" in shop.leaderboard and shop.leaderboard.count("(packed)") == 1
    shown = "Packed. The source inside has 14 bytes:\n\n```python\nf=lambda n:n*2\n```"
    assert shown in shop.leaderboard and "decompress" not in shop.leaderboard
