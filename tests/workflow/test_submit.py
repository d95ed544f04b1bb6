"""Which entry a submit goes to, and when it replaces what is there."""

import pytest

from golfbench import api

DRAFT = "def double(number):\n    # twice as much\n    return number * 2\n"
SHORT, LONG = "lambda n:n*2", "lambda n:n+n+0"


def ranked(shop):
    board = api.rank(workspace=shop.root)
    return {each.name: each.bytes for each in board.results if each.rank}, board.best[0].author


@pytest.mark.parametrize(
    ("name", "second"),
    [(None, "2 .__mul__"), (None, "lambda k:k*2"), (None, LONG), ("mine", "lambda k:k*2")],
)
def test_another_author_replaces_an_entry_only_by_naming_and_beating_it(shop, name, second):
    shop.problem()
    for author, source in (("first", SHORT), ("second", second), ("second", second)):
        file = shop.write(f"{author}/mine.py", source)
        assert api.submit([file], workspace=shop.root, author=author, name=name)[0].rank
    holder = "second" if len(second) < len(SHORT) else "first"
    assert ranked(shop) == ({"mine": len(SHORT), "mine-second": len(second)}, holder)


def test_an_edit_in_place_that_saves_nothing_takes_no_record(shop):
    shop.problem()
    api.submit([shop.write("a.py", SHORT)], workspace=shop.root, author="first")
    api.submit([shop.entry("a", "lambda k:k*2")], workspace=shop.root, author="second")
    shop.entry("a", "lambda j:j*2")
    assert ranked(shop) == ({"a": 12}, "first")


def test_a_submit_is_compared_with_the_file_that_is_ranked(shop):
    shop.problem()
    shop.submit(DRAFT)
    shop.entry("a", SHORT)
    refused = shop.submit(LONG, status=1)
    assert (refused["outcome"], refused["saved"]) == ("refused", -2)
    shop.entry("a", "abs")
    assert shop.submit(LONG)["outcome"] == "stored"


def test_files_named_as_people_name_them_find_their_tasks(shop):
    for number in (1, 2, 3):
        shop.problem(f"examples=[((1,), {number})], complete=True", f"task00{number}")
    files = {"Task001.py": "lambda n:n", "task001 (1).py": "abs", "task2.py": "lambda n:2"}
    for name, source in (files | {"TASK003.PY": "lambda n:3"}).items():
        shop.write(f"mine/{name}", source)
    results = shop.results("submit", "mine")
    assert sorted((r["problem"], r["name"], r["bytes"], r["outcome"]) for r in results) == [
        (f"task00{n}", f"task00{n}", size, "stored")
        for n, size in [(1, 3), (1, 10), (2, 10), (3, 10)]
    ]


@pytest.mark.parametrize(
    "name", ["conftest", "Conftest.py", "__init__", "__main__", "sitecustomize", "test_a", "a_test"]
)
def test_no_new_entry_gets_a_name_that_would_run_it_unconfined(shop, name):
    shop.problem()
    (result,) = api.submit([shop.write("draft.py", SHORT)], workspace=shop.root, name=name)
    assert result.outcome == "refused" and "unconfined" in result.message
    assert not (shop.root / "solutions/p/python3").exists()


def test_an_entry_that_has_such_a_name_can_still_be_improved(shop):
    shop.problem()
    entry = shop.entry("prime_test", LONG)
    api.submit([shop.write("draft.py", SHORT)], workspace=shop.root, name="prime_test")
    assert entry.read_text() == SHORT
