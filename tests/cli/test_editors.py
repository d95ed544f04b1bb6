"""What an editor needs: a source on standard input, and errors as `FILE:LINE: message`."""

import io
import sys

import pytest

from golfbench import api
from golfbench.base.errors import for_editors
from support.helpers import DOUBLE

RAISES = "a=1\nf=lambda n:b"
UNDEFINED = "NameError: name 'b' is not defined"


@pytest.fixture
def check_piped(shop, monkeypatch):
    shop.problem()
    monkeypatch.chdir(shop.root)

    def check(data, files=("-",), **options):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        return api.check_files(files, **options)

    return check


def test_the_command_checks_standard_input_among_files_and_stores_nothing(shop):
    shop.problem()
    shop.write("-", "lambda n:n+n")
    before = shop.snapshot()
    run = shop.golf("check", "./-", "-", input=RAISES, status=1)
    file, piped, place = run.stdout.splitlines()[:3]
    assert (file.split()[0], piped.split()[0], place) == (
        "pass",
        "error",
        f"<stdin>:2: {UNDEFINED}",
    )
    assert 'File "<stdin>", line 2' in run.stdout
    assert shop.snapshot() == before


def test_standard_input_is_exact_bytes_and_is_judged_as_a_draft(check_piped):
    source = b"#coding:latin1\r\nlambda n:n*len('\xff\xfe')\r\n"
    (tidied,) = check_piped(source, deep=True)
    assert (tidied.passed, tidied.depth) == (True, "deep")
    assert tidied.source == source.replace(b"\r", b"").rstrip()
    (exact,) = check_piped(source, exact=True, python="2")
    assert (exact.passed, exact.source, exact.python) == (True, source, "2")
    assert check_piped(b"lambda n:int(`n`)*2", "-")[0].python == "2"


def test_bad_uses_of_standard_input(shop, check_piped):
    for data, files, cause in [
        (b"", ["-"], "standard input is empty"),
        (b"f=abs", ["-", "-"], "given twice"),
        (b"#" * ((1 << 20) + 1), ["-"], "standard input: larger than the limit of 1 MiB"),
    ]:
        with pytest.raises(api.InputError, match=cause):
            check_piped(data, files)
    shop.problem(name="q")
    with pytest.raises(api.InputError, match="<stdin>: say which problem it answers, with -p"):
        check_piped(b"f=abs")
    assert check_piped(b"f=abs", problem="q")[0].problem == "q"


@pytest.mark.parametrize(
    ("words", "status"),
    [
        (["check", "{}"], 1),
        (["submit", "{}"], 1),
        (["run", "{}", "3"], 1),
        (["show", "p", "3", "--entry", "{}"], 0),
        (["pack", "{}"], 1),
        (["shorten", "{}"], 1),
    ],
    ids=lambda value: value[0] if isinstance(value, list) else "",
)
def test_each_command_names_the_file_as_it_was_given(shop, words, status):
    shop.problem()
    shop.write(name := "my drafts/a.py", RAISES)
    printed = shop.golf(*(word.format(name) for word in words), status=status).stdout
    assert f"{name}:2: {UNDEFINED}" in printed.splitlines()
    assert "entry.py" not in printed


def test_a_cached_verdict_takes_the_name_of_each_file(shop, monkeypatch):
    shop.problem()
    monkeypatch.chdir(shop.entry("a", source := "a=1\nf=n+*2").parents[1])
    (entry,) = api.check_files()
    assert entry.error_line == "python3/a.py:2: SyntaxError: invalid syntax"
    monkeypatch.setattr("golfbench.workflow.judging.check", None)  # so only the cache can answer
    (draft,) = api.check_files([path := shop.write("b\\1.py", source)])
    assert draft.message == f"SyntaxError: invalid syntax ({path}, line 2)"
    assert draft.traceback == entry.traceback.replace("python3/a.py", str(path))


def test_the_entry_still_runs_as_entry_py(shop, check_piped):
    assert check_piped(b"lambda n:n*2*__file__.endswith('entry.py')")[0].passed


def test_a_banned_character_is_told_once(shop):
    shop.problem(f"{DOUBLE}, banned='2'")
    shop.write("a.py", "\r\nlambda n:n*2\r\n")
    printed = shop.golf("check", "a.py", status=1).stdout
    assert printed.splitlines()[1] == "a.py:2: column 12: '2' is banned in the source"
    assert printed.count("is banned") == 1


@pytest.mark.parametrize(
    ("keywords", "place"),
    [
        ("typo=1", "problem.py:2: TypeError"),
        ("title=eval('\\n\\n\\n(')", "problem.py:2: SyntaxError"),
        ("cases='a.csv'", "a.csv:3: 1 cell"),
        ("examples=[((1,), 2)], reference='r.py'", "r.py:2: a reference must pass"),
    ],
)
def test_a_problems_fault_starts_with_its_file_and_line(shop, keywords, place):
    folder = shop.problem(keywords).parent.resolve()
    shop.write(folder / "a.csv", "1,2\n2,4\n3\n4,8\n")
    shop.write(folder / "r.py", RAISES)
    shop.entry("a", "f=abs")
    assert shop.golf("check", status=3).stderr.startswith(f"{folder}/{place}")


@pytest.mark.parametrize(
    ("message", "shown"),
    [
        ("a: b.txt: line 3: it contradicts line 2", "a: b.txt:3: it contradicts line 2"),
        ("warning: x.py: a: b.txt: line 3: bad", "a: b.txt:3: warning: x.py: bad"),
        ("a: b.txt: line 3 (tests[0]): bad (1): x", "a: b.txt:3: at tests[0]: bad (1): x"),
        ("a: b.txt: line 3, column 4: bad", "a: b.txt:3: column 4: bad"),
        ("a: b.txt: line 3 could be read", "a: b.txt:3: this line could be read"),
        ("standard input: line 3: bad", None),
        ("a: b.txt: the file is empty", None),
    ],
)
def test_a_message_is_reworded_only_if_it_names_a_line_of_a_file(shop, monkeypatch, message, shown):
    monkeypatch.chdir(shop.write("a: b.txt", "").parent)
    assert for_editors(message) == shown
