"""`golf improve`: what it stores, what it remembers, and how it plans."""

import dataclasses
import functools
import os
import signal
import subprocess
import threading
import time

import pytest

from golfbench import api
from golfbench.cli.common import Seconds
from golfbench.run.isolation import Isolation
from golfbench.store import ledger
from golfbench.store.evidence import source_id
from golfbench.store.ledger import Turn
from golfbench.store.workspace import Entry
from golfbench.syntax.parsing import pattern
from golfbench.syntax.writer import Writer
from golfbench.tools.improve import splicing, storing, wins
from golfbench.tools.improve.agenda import Agenda, ProblemAgenda
from golfbench.tools.improve.starts import Start
from golfbench.tools.improve.storing import Survey
from golfbench.tools.shorten.catalogue.applying import Catalogue
from golfbench.tools.shorten.program import ParsedSource
from support.helpers import DOUBLE, GOLF

DRAFT = "def double(number):\n    # twice as much\n    return number * 2"
RARE = "oracle=lambda n: n < 9 or n == 642, domain=[(n,) for n in range(900)], quick=20"
WRITER = Writer((3, 11), 127)


def until_gains(shop, number, **options):
    """Cancels once so many problems have gained."""
    cancel, gained = threading.Event(), set()

    def hear(event):
        gained.update([event.data.problem] if event.kind == "result" else [])
        if len(gained) == number:
            cancel.set()

    with api.monitor(hear, cancel):
        return api.improve(workspace=shop.root, budget=300, **options)


def found_earlier(shop, start, found):
    turn = Turn(source_id(start.encode(), "3"), "3", "bytes", found=found.encode(), follows="a")
    ledger.add_turn(shop.workspace, "p", turn)


def test_a_gain_is_stored_with_its_credit_and_shown_while_faults_are_left_out(shop, guesses):
    guesses(300)
    shop.problem()
    shop.submit(DRAFT, "a", "--author", "<b>Ann")
    shop.entry("wrong", "abs")
    for name, text in {"ends": "import os; os._exit(0)", "raises": "1 // 0"}.items():
        shop.write(f"solutions/{name}/problem.py", text)
        shop.entry("a", DRAFT * 2, problem=name)
    shop.problem(name="unsolved")
    done = until_gains(shop, 1)
    gain = done.results[0]
    assert (gain.name, gain.before, gain.follows) == ("improved", 61, "a (61 bytes by <b>Ann)")
    assert gain.score == 61 - gain.saved < 15
    assert "ZeroDivisionError" in done.faults["raises"] and "ended" in done.faults["ends"]
    assert (done.unsolved, done.interrupted) == (["unsolved"], True)
    assert (shop.root / "solutions/p/python3/a.py").read_text() == DRAFT
    row = api.log("p/improved", workspace=shop.root)[0]
    assert (row.found_by, row.follows, row.source) == ("golf improve", gain.follows, gain.source)
    for name in done.faults:
        (shop.root / "solutions" / name).rename(shop.root / name)
    api.report(shop.root / "site", workspace=shop.root)
    saved = f"has saved <strong>{done.saved['bytes']} bytes</strong>"
    assert saved in (shop.root / "site/index.html").read_text()
    page = (shop.root / "site/problems/p/index.html").read_text()
    assert saved in page and "<b>Ann" not in page


def test_a_run_stores_what_a_killed_one_found_and_repeats_no_turn(shop, guesses, monkeypatch):
    guesses(100)
    monkeypatch.setenv("GOLF_JOBS", "1")
    shop.problem()
    shop.entry("a", DRAFT)
    found_earlier(shop, DRAFT, "lambda n:n*2")
    found_earlier(shop, "other", "lambda n:n")

    def searches():
        return [(t.start, t.seed) for t in ledger.turns(shop.workspace, "p") if t.budget]

    for ending, status in (signal.SIGKILL, -9), (signal.SIGTERM, 130):
        command, earlier = [*GOLF, "improve", "p", "--budget", "1h"], searches()
        with subprocess.Popen(command, cwd=shop.root, stdout=subprocess.PIPE) as process:
            while process.poll() is None and searches() == earlier:
                time.sleep(0.05)
            process.send_signal(ending)
            printed = process.communicate()[0]
        assert process.returncode == status
    assert b"Interrupted after" in printed and len(searches()) == len(set(searches())) > 1
    assert [row.source for row in api.log("p/improved", workspace=shop.root)] == [b"lambda n:n*2"]


def test_a_run_ends_when_no_guess_is_left(shop, guesses):
    guesses(100)
    shop.problem()
    shop.entry("a", DRAFT)
    printed = shop.golf("improve", "--budget", "1h", env={"GOLF_JOBS": "1"}).stdout
    assert "Saved 49 bytes on 1 problem." in printed and "[improved]" in shop.leaderboard


def test_a_source_that_fails_only_the_deep_check_is_not_stored(shop):
    shop.problem(RARE)
    shop.entry("a", origin := b"lambda n:n<9or n==ord('\\u0282')")
    found = Start(Entry("p", "found", "3"), b"lambda n:n<9", "a", "")
    assert shop.judge(found.source).passed
    assert storing.store(shop.workspace, found, origin, "bytes", print).refused
    assert [row.name for row in api.log(workspace=shop.root)] == ["a"]


def test_a_gain_that_was_overtaken_is_not_stored(shop):
    shop.problem()
    shop.entry("a", "lambda n:n+n")
    found = Start(Entry("p", "found", "3"), b"lambda n:n*2", "a", "")
    stored = storing.store(shop.workspace, found, DRAFT.encode(), "bytes", print)
    assert (stored.refused, stored.gain, stored.survey.bests) == (False, None, {("3", "bytes"): 12})


def agenda_of(shop, **sources):
    agenda = Agenda()
    for name, entries in sources.items():
        shop.problem(name=name)
        for number, source in enumerate(entries):
            shop.entry(f"e{number}", source, problem=name)
        agenda.problems[name] = ProblemAgenda(shop.workspace, name)
        agenda.problems[name].read(Survey("digest", {("3", "bytes"): len(entries[0])}))
    return agenda


def take_turn(agenda):
    problem, line, _ = agenda.choose(set())
    turn = problem.begin(line, line.seconds)
    problem.end(turn, dataclasses.replace(turn, seconds=turn.budget))
    return problem.name, line.start.entry.name, turn.budget


def test_all_get_a_short_turn_and_then_the_likeliest_get_longer_ones(shop):
    agenda = agenda_of(shop, short=["1" * 30], long=["1" * 200, "2" * 201, "3" * 600])
    turns = [take_turn(agenda) for _ in range(22)]
    assert turns[:3] == [("long", "e0", 8), ("short", "e0", 3), ("long", "e0", 20)]
    assert {entry for _, entry, _ in turns} == {"e0", "e1", "e2"}
    again = agenda_of(shop, long=["1" * 200]).problems["long"].lines[0]
    assert len(again.turns) == sum(turn[:2] == ("long", "e0") for turn in turns)


def test_many_sources_earn_a_problem_no_more_time_and_a_new_best_goes_first(shop):
    agenda = agenda_of(shop, many=[f"{n}" * 100 for n in range(1, 7)], one=["1" * 100])
    turns = [take_turn(agenda) for _ in range(20)]
    many, one = (sum(t[2] for t in turns if t[0] == name) for name in ("many", "one"))
    assert one / 3 < many < 3 * one
    shop.entry("new", "7" * 20, problem="one")
    agenda.problems["one"].read(Survey("digest", {("3", "bytes"): 20}))
    assert take_turn(agenda)[:2] == ("one", "new")


def test_a_problem_that_is_slow_to_judge_gives_way_in_later_runs_too(shop):
    sources = {"slow": ["1" * 200], "quick": ["1" * 30]}
    problem, line, _ = agenda_of(shop, **sources).choose(set())
    problem.postpone(line, 10)
    later = agenda_of(shop, **sources)
    assert [take_turn(later) for _ in range(2)] == [("quick", "e0", 3), ("slow", "e0", 25)]


def test_renamed_copies_share_a_line_and_a_deleted_gain_stays_deleted(shop):
    shop.problem()
    shop.submit("lambda n:n*2", "improved")
    (shop.root / "solutions/p/python3/improved.py").unlink()
    found_earlier(shop, DRAFT, "lambda n:n*2")
    problem = agenda_of(shop, p=["lambda a:a*4//2", "lambda b:b*4//2"]).problems["p"]
    assert (len(problem.lines), problem.unstored) == (1, [])


@pytest.mark.parametrize(
    ("before", "after", "elsewhere", "made"),
    [
        (
            "lambda n:sum(range(n+1))",
            "lambda a:-a*~a//2",
            "sum(range(len(s)+1))",
            "-len(s)*~len(s)//2",
        ),
        (
            "lambda g:[r[:1]+r[2:3]for r in g]",
            "lambda g:[r[:3:2]for r in g]",
            "x[:1]+x[2:3]",
            "x[:3:2]",
        ),
    ],
)
def test_an_edit_that_won_is_tried_on_other_code(before, after, elsewhere, made):
    tricks = [*wins.as_tricks(["not a pattern", *wins.patterns(pattern(before), pattern(after))])]
    program = ParsedSource(pattern(elsewhere), WRITER, None)
    proposals = Catalogue(tricks, WRITER.version).proposals(program)
    assert made in [program.spelled(tree) for *_, tree in proposals]


def test_the_edits_of_every_problem_are_offered(shop):
    agenda = agenda_of(shop, p=["1"], q=["1"])
    for name, edits in {"p": ("rare", "common"), "other": ("common",)}.items():
        ledger.add_turn(shop.workspace, name, Turn("", "3", "bytes", edits=edits))
    agenda.problems["p"].read()
    agenda.learn_from(shop.workspace, "other")
    assert agenda.edits() == ["common", "rare"]


def test_a_part_of_another_answer_is_spliced_in_under_our_names():
    ours = ParsedSource(pattern("lambda g,k:[sum(r)//len(r)*k for r in g[::-1]]"), WRITER, None)
    donor = pattern("lambda m,n:[*reversed([n*max(w,key=abs)for w in m])]")
    made = [ours.spelled(tree) for tree in splicing.splices(donor, ours)]
    assert "lambda g,k:[k*max(r,key=abs)for r in g[::-1]]" in made


@pytest.mark.parametrize(
    ("text", "seconds"), [("8h", 28_800), ("1H 30min", 5400), ("2.5", 2.5), ("45s", 45)]
)
def test_a_budget_may_name_its_unit(text, seconds):
    assert Seconds(0, 1e9).convert(text, None, None) == seconds


def test_a_call_that_hangs_costs_only_its_worker():
    isolation = Isolation()
    with pytest.raises(api.JudgeError, match="still running"):
        isolation.call(functools.partial(time.sleep, 99), 1, 0.1).opened()
    worker = isolation.call(os.getpid, 1, 60).opened()
    isolation.close()
    with pytest.raises(ProcessLookupError):
        os.kill(worker, signal.SIGCONT)


def test_a_cluster_needs_no_shared_folder_and_says_what_is_amiss(shop):
    import distributed

    shop.write("factor.txt", "2")
    folder = "__import__('pathlib').Path(__file__).parents[2]"
    oracle = f"lambda n, k=int(({folder} / 'factor.txt').read_text()): k * n"
    shop.problem(DOUBLE.replace("lambda n: 2 * n", oracle))
    shop.entry("a", "lambda n: n * 2")
    options = {"threads_per_worker": 2, "processes": False, "dashboard_address": None}
    with distributed.LocalCluster(
        n_workers=0, host="127.0.0.1", protocol="tcp", **options
    ) as local:
        address = local.scheduler_address
        printed = shop.golf("improve", "--budget", "1", "--scheduler", address).stdout
        assert "has no workers" in printed and "Nothing saved" in printed
        local.scale(1)
        local.wait_for_workers(1)
        command = [*GOLF, "improve", "--budget", "1h", "--scheduler", address]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        with subprocess.Popen(command, cwd=shop.root, **pipes) as process:
            assert "has 2 threads" in process.stdout.readline()
            assert "p/python3/improved" in process.stdout.readline()
            local.close()
            errors = process.communicate()[1]
    assert errors == f"golf: the Dask scheduler at {address} has stopped answering\n"
    assert process.returncode == 3 and "improved" in shop.leaderboard
