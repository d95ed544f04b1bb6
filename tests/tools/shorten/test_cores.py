"""One `shorten` on several cores, and the counts that order its search."""

import math
import os
import subprocess
import sys
import threading
import time
from collections import Counter

import psutil
import pytest

from golfbench.screen.guesses import GuessQueue
from golfbench.store.workspace import Entry
from golfbench.tools.shorten import counts, crew, descent
from golfbench.tools.shorten.forms import Form
from golfbench.tools.shorten.passes import Trick
from golfbench.tools.shorten.shortening import shorten
from golfbench.workflow.judging import Candidate
from support.helpers import GOLF

linux = pytest.mark.skipif(sys.platform != "linux", reason="elsewhere one process makes guesses")
ROWS = "domain=[([n % 5, n % 3, n % 7, n // 4],) for n in range(40)]"
GOLFED = "lambda a:[x^a[3]*71%59for x in a[::-1]]"


def shortened(shop, source, cores=2):
    draft = Candidate(Entry("p", "a", "3"), source.encode(), draft=True)
    return shorten(shop.workspace, draft, math.inf, cores)


@pytest.fixture
def forking(monkeypatch):
    """The test runner's own threads hold no lock that a search needs."""
    monkeypatch.setattr(crew, "size_for", lambda cores: cores)


@linux
@pytest.mark.usefixtures("forking")
@pytest.mark.usefixtures("no_starter")
def test_each_process_makes_guesses_of_its_own(shop, guesses, monkeypatch, tmp_path):
    def noting(queue, batch, reply, usual=GuessQueue._results):
        for guess, sifted in usual(queue, batch, reply):
            with (tmp_path / f"{os.getpid()}.guesses").open("a") as file:
                print(guess.source, file=file)
            yield guess, sifted

    guesses(9000)
    monkeypatch.setattr(GuessQueue, "_results", noting)
    shop.problem(f"oracle={GOLFED.replace('59for', '59 for')}, {ROWS}")
    before = psutil.Process().children()
    outcome = shortened(shop, GOLFED)
    one, other = (set(file.read_text().splitlines()) for file in tmp_path.glob("*.guesses"))
    assert len(one & other) < min(len(one), len(other)) / 20
    assert outcome.screened > max(len(one), len(other))
    assert set(psutil.Process().children()) <= set(before)


@linux
@pytest.mark.usefixtures("forking")
def test_the_judge_sees_what_another_process_finds_and_corrects_it(shop, guesses, monkeypatch):
    """Here the first process makes no guess, and the screens begin without the telling input."""

    def turn(explorer, usual=descent.Explorer.turn):
        if os.getpid() != first:
            return usual(explorer)
        explorer.read_news()
        return False

    def stop(so_far):
        if so_far.result.score <= len("lambda n:n<9or n==642"):
            raise KeyboardInterrupt

    first, refused = os.getpid(), []
    guesses(60_000)
    monkeypatch.setattr(descent.Explorer, "turn", turn)
    monkeypatch.setattr("golfbench.screen.sampled._CASES", 30)
    usual = descent.Descent._refuse
    monkeypatch.setattr(descent.Descent, "_refuse", lambda *a: [refused.append(a), usual(*a)])
    shop.problem("oracle=lambda n: n < 9 or n == 642, domain=[(n,) for n in range(900)]")
    draft = Candidate(Entry("p", "a", "3"), b"lambda n:bool(n<9or n==640+2*1)", draft=True)
    outcome = shorten(shop.workspace, draft, math.inf, 2, stop)
    assert refused and outcome.interrupted
    assert shop.judge(outcome.result.verdict.source, deep=True).passed


def test_beside_another_thread_it_does_not_fork(shop, guesses, monkeypatch, tmp_path):
    forked = tmp_path / "forked"
    guesses(800)
    shop.problem()
    monkeypatch.setattr(crew.Crew, "_serve", lambda *_: [forked.touch(), os._exit(0)])
    found = []
    thread = threading.Thread(target=lambda: found.append(shortened(shop, "lambda n:n+n*1")))
    thread.start()
    thread.join()
    assert found[0].result.score == len("lambda n:n+n") and not forked.exists()


@linux
def test_no_process_outlives_a_killed_search(shop, guesses, monkeypatch):
    guesses(10**8)
    monkeypatch.setenv("GOLF_JOBS", "2")
    shop.problem(f"oracle={GOLFED.replace('59for', '59 for')}, {ROWS}")
    shop.write("a.py", GOLFED)
    with subprocess.Popen([*GOLF, "shorten", "a.py"], cwd=shop.root) as process:
        command, family = psutil.Process(process.pid), []
        # The watcher, the search, its fork, and that one's runner.
        while not any(command in each.parents()[2:] for each in family if each.is_running()):
            assert process.poll() is None
            time.sleep(0.05)
            family = command.children(recursive=True)
        process.kill()
    alive = psutil.wait_procs(family, 10)[1]
    assert [each for each in alive if each.status() != psutil.STATUS_ZOMBIE] == []


def test_a_run_logs_its_tries_and_the_bytes_won(shop, guesses, monkeypatch, tmp_path):
    guesses(1500)
    monkeypatch.setenv("GOLF_TRICK_LOG", str(log := tmp_path / "log"))
    shop.problem()
    outcome = shortened(shop, "lambda number:number+number*1", cores=1)
    (tally := counts.Tally()).read(log.read_text().splitlines())
    total = sum(tally.counts.values(), Counter())
    assert total["bytes"] == outcome.original.score - outcome.result.score > 0
    assert total["tries"] >= outcome.screened > total["passes"]


def test_a_side_step_shares_the_bytes_that_it_leads_to():
    first = Form(b"abcde", 5)
    side = Form(b"edcbaa", 6, first, (Trick("idiom", "turn"),))
    (tally := counts.Tally()).won(Form(b"e", 1, side, (Trick("idiom", "cut"),)))
    won = {key: row["bytes"] for key, row in tally.counts.items()}
    assert won == {("side", "turn"): 2, ("saving", "cut"): 2}


def test_counts_correct_a_prior(monkeypatch):
    rows = {"good": Counter(tries=1000, bytes=90), "idle": Counter(tries=1000)}
    monkeypatch.setattr(counts, "_table", lambda: {("side", n): row for n, row in rows.items()})
    found = counts.costs("side", {"good": 1, "idle": 1, "new": 1})
    assert found["good"] < found["new"] == 1 < found["idle"]


@linux
def test_a_member_that_is_dismissed_inside_a_finaliser_ends_in_silence():
    script = """
import time
from golfbench.tools.shorten.crew import Crew
class Slow:
    def __del__(self):
        crew.post("inside")
        time.sleep(60)
with Crew(2) as crew:
    crew.fork(lambda: (Slow() and None, time.sleep(60)))
    while not [*crew.news()]:
        time.sleep(0.01)
"""
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=30)
    assert (run.returncode, run.stderr) == (0, b"")
