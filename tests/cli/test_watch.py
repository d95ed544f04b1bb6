"""`golf watch`, through the real command."""

import json
import signal
import subprocess
import time

import pytest

from support.helpers import DOUBLE, GOLF


@pytest.fixture
def watcher(shop, request):
    name, source = getattr(request, "param", ("draft.py", "lambda n:n*2+0"))
    shop.problem(DOUBLE + ", seconds=600")
    shop.write(name, source)
    command = [*GOLF, "watch", name, "--json"]
    with subprocess.Popen(command, cwd=shop.root, stdout=subprocess.PIPE, text=True) as process:
        signal.alarm(120)  # a verdict that never comes must not hang the run
        try:
            yield process
        finally:
            signal.alarm(0)
            process.kill()


def verdict(watcher):
    (result,) = json.loads(watcher.stdout.readline())["results"]
    return result["verdict"], result["bytes"], result["change"], result["best"]


def test_each_save_gets_a_verdict_and_the_best_draft_is_kept(shop, watcher):
    assert verdict(watcher) == ("pass", 14, None, 14)
    shop.write("draft.py~", "lambda n:n*2\n").replace(shop.root / "draft.py")
    assert verdict(watcher) == ("pass", 12, -2, 12)
    (shop.root / "draft.py").rename(shop.root / "backup")
    time.sleep(0.1)
    shop.write("draft.py", "lambda n:n")
    assert verdict(watcher) == ("wrong", 10, -2, 12)
    shop.write("draft.py", "\nlambda n:b")
    (raised,) = json.loads(watcher.stdout.readline())["results"]
    assert (raised["line"], 'File "draft.py", line 2' in raised["traceback"]) == (2, True)
    watcher.send_signal(signal.SIGINT)
    assert watcher.wait() == 0
    assert (shop.root / ".golf/drafts/p/python3/draft.py").read_text() == "lambda n:n*2"
    assert [path.read_text() for path in shop.root.glob(".golf/displaced/*")] == ["lambda n:n*2+0"]
    assert not (shop.root / "solutions/p/records").exists()


def test_a_newer_save_drops_the_running_check(shop, watcher):
    verdict(watcher)
    shop.write("draft.py", "while 1:0")
    time.sleep(0.5)
    shop.write("draft.py", "lambda n:n+n")
    assert verdict(watcher)[:2] == ("pass", 12)


def test_it_outlives_a_broken_problem_and_judges_by_the_mended_one(shop, watcher):
    verdict(watcher)
    shop.write("next", "problem = (").replace(shop.workspace.problem_file("p"))
    assert "problem's fault" in json.loads(watcher.stdout.readline())["error"]
    shop.problem("examples=[((1,), 3)]", name="q").replace(shop.workspace.problem_file("p"))
    assert verdict(watcher) == ("wrong", 14, 0, None)


def test_inputs_are_built_while_the_draft_is_watched(shop, watcher):
    """Our own reads of the draft, between the oracle's calls, are not the problem's."""
    assert verdict(watcher)[0] == "pass"
    shop.problem("oracle=lambda n: 2 * n + (n > 99), inputs=st.tuples(st.integers()), quick=200")
    assert verdict(watcher)[0] == "wrong"


@pytest.mark.parametrize("watcher", [("draft.pl", "print<>*2")], indirect=True)
def test_another_language_is_judged_again_when_its_record_changes(shop, watcher):
    assert verdict(watcher) == ("pass", 9, None, 9)
    assert (shop.root / ".golf/drafts/p/perl/draft.pl").read_text() == "print<>*2"
    shop.write("next", "[perl").replace(shop.root / "languages.toml")
    assert "languages.toml" in json.loads(watcher.stdout.readline())["error"]
    record = '[perl]\ncommand = ["{executable}", "-e", "print 1", "{file}"]'
    shop.write("next", record).replace(shop.root / "languages.toml")
    assert verdict(watcher) == ("wrong", 9, 0, None)
