"""When `shorten` uses the compiled search."""

import sys

import pytest

from golfbench.search.free import KERNELS
from golfbench.tools.shorten.searching import _may_search

RUNNER = "golfbench.search.free.runner"


@pytest.mark.parametrize(
    ("ready", "loaded", "seconds_left", "searches"),
    [
        (False, False, 60, False),
        (True, False, 2, False),
        (True, False, 4, True),
        (True, True, 2, True),
    ],
)
def test_it_is_loaded_only_if_ready_and_with_time_to_pay_back(
    monkeypatch, ready, loaded, seconds_left, searches
):
    monkeypatch.setattr(KERNELS, "ready", lambda: ready)
    monkeypatch.setitem(sys.modules, RUNNER, sys)
    if not loaded:
        monkeypatch.delitem(sys.modules, RUNNER)
    assert _may_search(seconds_left, 3) == searches
