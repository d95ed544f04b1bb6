"""What a release offered keeps working, and what users stored with it keeps opening."""

import dataclasses
import shutil

from helpers import ROOT

import golfbench
from golfbench.store import evidence, history
from golfbench.store.workspace import Entry

KEYWORDS = """title statement published oracle inputs domain examples cases quick compare tolerance
sequence io entry_point free_order allow_crash python score seconds memory output timed sized
max_size"""


def test_the_public_api():
    assert {"Problem", "Published"} <= set(golfbench.__all__)
    assert set(KEYWORDS.split()) <= {field.name for field in dataclasses.fields(golfbench.Problem)}
    assert golfbench.Published(bytes=1, python="2", technique="t", credit="c").bytes == 1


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
