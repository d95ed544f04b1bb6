import re

from support.helpers import ROOT

POSSESSIVE_GROUP = re.compile(r"(?<!\\)\)(?:[*+?]|\{+[0-9,]+\}+)\+")


def test_no_pattern_repeats_a_group_possessively():
    """Before 3.11.5, as in Debian 12, `(?:ab?c)*+` matches "a". Write `(?>(?:ab?c)*)` instead."""
    assert POSSESSIVE_GROUP.search("(?:ab?c)*+")
    files = [file for kind in ("*.py", "*.toml") for file in (ROOT / "harness").rglob(kind)]
    lines = [line for file in files for line in file.read_text("utf-8").splitlines()]
    assert lines
    assert list(filter(POSSESSIVE_GROUP.search, lines)) == []
