"""Several files in one `shorten`."""

import threading

import pytest

from golfbench import api
from golfbench.tools.shorten import shortening

DRAFT = "lambda number : number * 2"


@pytest.fixture
def searched(shop, monkeypatch, guesses):
    """The names of the files that have been searched, one at a time."""
    guesses(600)
    monkeypatch.setenv("GOLF_JOBS", "1")
    names, usual = [], shortening.shorten

    def shorten(home, candidate, **options):
        outcome = usual(home, candidate, **options)
        names.append(candidate.entry.name)
        return outcome

    monkeypatch.setattr(shortening, "shorten", shorten)
    for name in "ab":
        shop.problem(name=name)
        shop.write(f"in/{name}.py", DRAFT)
    return names


def test_a_batch_that_was_interrupted_goes_on_and_a_finished_one_starts_again(shop, searched):
    def run():
        results = api.shorten_files([shop.root / "in"], workspace=shop.root)
        return [each and each.bytes for each in results]

    cancel = threading.Event()
    with api.monitor(lambda event: event.kind == "result" and cancel.set(), cancel):
        assert run() == [12, None]
    assert run() == [12, 12] and searched == ["a", "b"]
    assert run() == [12, 12] and searched == ["a", "b"] * 2


def test_a_problem_that_does_not_load_does_not_end_a_batch(shop, searched):
    shop.write("solutions/a/problem.py", "1 // 0")
    with pytest.raises(api.JudgeError, match="ZeroDivisionError"):
        api.shorten_files([shop.root / "in"], workspace=shop.root, out=shop.root / "out")
    assert [len(path.read_bytes()) for path in (shop.root / "out").iterdir()] == [12]
