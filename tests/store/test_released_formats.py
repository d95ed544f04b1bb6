"""Workspaces that releases stored, in tests/formats/, open whole."""

import shutil

import pytest

from golfbench.problem.load import load
from golfbench.serve.drafts import DraftFiles
from golfbench.store import evidence, history
from golfbench.store.workspace import Entry
from support.helpers import ROOT


def test_a_workspace_of_format_1_opens_whole(shop):
    shutil.copytree(ROOT / "tests/formats/1", shop.root, dirs_exist_ok=True)
    versions = history.histories(shop.workspace, "double")[Entry("double", "a", "3")]
    assert [(each.source, each.credit.author) for each in versions] == [
        (b"#coding:L1\nlambda n:n*2#\xe9", "first"),
        (b"lambda n:n*2", "second"),
    ]
    failures = evidence.failures(shop.workspace, "double").values()
    assert {each.calls for each in failures} == {((29,),), ((1,), (2,))}
    shop.entry("a", "lambda n:n*n", problem="square")
    assert shop.golf("rank").stderr == ""
    assert "| twice | second |" in shop.leaderboard
    assert "| ≥ 2 | all 30 inputs on 3.11 |" in shop.leaderboard


def test_a_workspace_of_tables_opens_whole_and_keeps_its_ranking(shop):
    shutil.copytree(ROOT / "tests/formats/1-tables", shop.root, dirs_exist_ok=True)

    def ranking():  # every cell of the rows, up to what each was checked on
        rows = (
            line.split(" | ") for line in shop.leaderboard.splitlines() if "](solutions" in line
        )
        return [row[:8] for row in rows]

    before, stored = ranking(), shop.snapshot()
    results = {f"{r['problem']}/{r['name']}": r for r in shop.results("rank")}
    assert ranking() == before and len(before) == 7
    assert {path for path, data in shop.snapshot().items() if stored.get(path) != data} == {
        shop.root / "leaderboard.md"
    }
    assert (results["tri/fitted"]["verdict"], results["tri/fitted"]["rank"]) == ("differs", 2)
    assert "open question: f(4)" in shop.leaderboard
    assert (
        results["task001/fitted"]["verdict"] == "pass" and results["task001/fitted"]["exhaustive"]
    )
    assert [row["bytes"] for row in shop.results("log", "tri/plain")] == [45, 17]
    draft = DraftFiles(shop.root / ".golf/workbench/tri", pytest.fail).current()
    assert (draft.text, draft.dialect) == ("lambda n:n*n+n>>1#unfinished", "3")
    shop.golf("rank", "--check")
    shop.golf("edit", "tri", "--complete")
    assert all(each["exhaustive"] for each in shop.results("check", "-p", "tri"))


@pytest.mark.parametrize(
    ("name", "cases"),
    [
        ("western", [(("café",), 4), (("€",), 1)]),
        ("wide", [(("é",), 1), (("ab",), 2)]),
        ("prices", [((1,), 0.5), ((2,), 1.1)]),
        ("noted", [((2,), 4), ((3,), 9)]),
        ("tabs", [(("ab c",), 3), (("d",), 1)]),
        ("terms", [((1,), 1), ((2,), 4)]),
    ],
)
def test_copies_of_case_files_keep_their_cases(name, cases):
    assert load(ROOT / "tests/formats/1-case-files/solutions" / name / "problem.py").table == cases
