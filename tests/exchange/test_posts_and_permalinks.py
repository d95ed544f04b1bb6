"""Posts and permalinks, in and out."""

import base64
import contextlib
import dataclasses
import html
import subprocess
import zlib

import msgpack
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from golfbench.base.errors import InputError
from golfbench.exchange import headers, links, post, reading
from golfbench.exchange.demonstration import demonstrate
from golfbench.exchange.permalink import Permalink
from golfbench.judge.trial import TrialSetup
from golfbench.run import interpreters
from golfbench.workflow import problems
from support.helpers import ROOT

TIO, ATO = "https://tio.run/##", "https://ato.pxeger.com/run?"
CODE = "def f(n):\n\treturn n<<1"
BUNDLED = sorted(ROOT.glob("solutions/*/python*/*.py"))


def packed(data, alphabet=b"@/"):
    return base64.b64encode(zlib.compress(data, 9, -15), alphabet).decode().rstrip("=")


def tio(code, header="", language="python3"):
    return TIO + packed(b"\xff".join(f.encode() for f in (language, header, code, "", "")))


def ato(version, *fields):
    return f"{ATO}{version}={packed(msgpack.packb(fields), b'-_')}"


def found(text):
    programs = reading.read_post(text).programs
    return [(each.source.decode(), each.header.python, each.header.claimed) for each in programs]


@pytest.mark.parametrize(
    ("line", "language", "python", "claimed"),
    [
        ("# Python 2, <s>87</s> 85 bytes", "Python", "2", 85),
        ("## [Python 3], ~~87~~ 85 bytes", "Python", "3", 85),
        ("# [Python 3.8 (pre-release)](https://example.org/3.8/), 85 bytes", "Python", "3", 85),
        ("**Python 2.7 - 85 bytes** <strike>87 bytes</strike>", "Python", "2", 85),
        ("Python 2, 90 87 85 bytes", "Python", "2", 85),
        ("Python 3 + numpy, 1,085 bytes (ASCII)", "Python", "3", 1085),
        ("Python 285 bytes", "Python", None, 285),
        ("# Python3: 85", "Python", "3", 85),
        ("# Python 2", "Python", "2", None),
        ("85 bytes", "", None, 85),
        ("87 85 bytes", "", None, 85),
        ("### Old version, 85 bytes", "", None, 85),
        ("# Pyth, 9 bytes", "Pyth", None, 9),
        ("05AB1E, 12 9 bytes", "05AB1E", None, 9),
        ("C#, 90 bytes", "C#", None, 90),
    ],
)
def test_a_header_gives_the_language_version_and_claimed_length(line, language, python, claimed):
    header = headers.parse(line)
    assert (header.language, header.python, header.claimed) == (language, python, claimed)


@pytest.mark.parametrize(
    "line",
    [
        "-2 bytes thanks to a comment",
        "*-2 bytes*",
        "Saved 2 bytes.",
        "added 2 characters in body",
        "In Python 3 it is 2 bytes longer",
        "x=1 # 3 bytes",
    ],
)
def test_remarks_are_not_headers(line):
    assert headers.parse(line) is None


@pytest.mark.parametrize(
    "text",
    [
        f"# Python 2, 22 bytes\n\n```python\n{CODE}\n```\n\n## How\n\n```\nshift\n```",
        "Python 2, 22 bytes\n===\n\n    def f(n):\n    \treturn n<<1\n\nIt shifts.",
        f"<h1>Python 2, <s>25</s> 22 bytes</h1>\n<pre><code>{html.escape(CODE)}\n</code></pre>",
        "<div><p><b>Python 2, 22 bytes</b></p><pre>def f(n):\n    return n&lt;&lt;1</pre></div>",
        f"7\nPython 2, 25 22 bytes\n-3 bytes thanks to a comment\n\n{CODE}\nTry it online!\nShare",
        f"# Python, 22 bytes\n\n    def f(n):\n      return n<<1\n\n[Try it][a]\n\n"
        f"[a]: {tio(CODE, language='python2')}",
    ],
)
def test_forms_of_post(text):
    assert found(text) == [(CODE, "2", 22)]


@pytest.mark.parametrize(
    ("scores", "length", "kinds"),
    [("8785", 100, ["diff"]), ("10199", 110, ["diff"]), ("8787 85", 100, ["diff"]), ("99", 12, [])],
)
def test_a_diff_is_told_from_a_wrong_claim(scores, length, kinds):
    skipped = reading.read_post(f"Python 2, {scores} bytes\n{'x' * length}").skipped
    assert [each.kind for each in skipped] == kinds


def test_an_answer_in_inline_code_is_found():
    assert found("# Python 3, 12 bytes\n\n`lambda n:n*2`") == [("lambda n:n*2", "3", 12)]


HISTORY = """\
3
deleted 2 characters in body
Source Link
Python 2, 1412 bytes
lambda n:n*2+0n+n
Try it online!

Python 2, 14 12 bytes
lambda n:n+n
Try it online!

15 bytes
lambda n:n*2+0
This one is older.

13 bytes
lambda n:n**2

Jelly, 1 byte
Ḥ

Python 2, 12 bytes
lambda n:n+n
"""


def test_import_of_a_revision_history(shop):
    shop.problem()
    mine = shop.entry("tester-12", "lambda x:x*2", "2")
    words = "import", shop.write("post.txt", HISTORY), "--author", "Tester"
    report = shop.json(*words, "--source", "https://example.org/a/1", status=1)
    assert [each["kind"] for each in report["skipped"]] == ["diff", "language", "repeat"]
    assert [(r["name"], r["python"], r["verdict"], r["outcome"]) for r in report["results"]] == [
        ("tester-12-2", "2", "pass", "stored"),
        ("tester-14", "2", "pass", "stored"),
        ("tester-13", "2", "wrong", "refused"),
    ]
    assert "claims 15 bytes, but the code has 14" in report["results"][1]["message"]
    assert mine.read_text() == "lambda x:x*2"
    [version] = shop.results("log", "p/tester-14")
    assert (version["author"], version["origin"]) == ("Tester", "https://example.org/a/1")
    before = shop.snapshot()
    assert shop.results(*words, status=1)[0]["outcome"] == "unchanged"
    assert shop.snapshot() == before


@pytest.mark.parametrize(
    "url",
    [
        TIO + packed(b"python2\xfff=\\\xffx=1\xff\xffin\xfeoptions\xff-O\xf5debug"),
        "https://tio.run/nexus/python2#" + packed(b"f=\\\xffx=1\xff\xffin"),
        "https://tio.run/#python2#" + packed(b"f=\\\xffx=1\xff\xffin"),
        "https://tio.run/#python2#header=Zj1c&code=eD0x&input=aW4",
        "http://python2.tryitonline.net/#header=Zj1c&code=eD0x&input=aW4",
        ato(1, "python2", "", "f=\\", "utf-8", "eD0x", "base64", "", "utf-8", "", "in", "utf-8"),
        ato(0, "python2", "f=\\", "utf-8", "x=1", "sbcs", "", "utf-8", "in", "utf-8"),
    ],
)
def test_forms_of_link(url):
    assert links.find(f"[Try it]({url}).") == [url]
    assert dataclasses.replace(links.read(url), flags=()) == Permalink(
        "python2", b"x=1", b"f=\\", stdin=b"in"
    )


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        (tio(CODE)[:-8], "cut short"),
        (TIO + packed(b"python3\xffx"), "missing"),
        (TIO + packed(bytes(20 << 20)), "limit of 1 MiB"),
        (ato(1, "python", 3), "11 strings"),
        (f"{ATO}1={packed(bytes([0xC1]))}", "MessagePack"),
        ("https://example.org/a/1", "nothing is fetched"),
    ],
    ids=range(6),
)
def test_bad_links_are_refused(shop, url, cause):
    assert cause in shop.golf("import", url, status=2).stderr


def test_a_links_header_is_not_scored(shop):
    shop.problem()
    run = shop.golf("import", tio("lambda n:n and f(n-1)+2", "f=\\"), status=1)
    assert "header is not scored" in run.stdout
    [result] = shop.results("import", tio("lambda n:n*2", "f=\\"), "--name", "a")
    assert (result["name"], result["bytes"], result["outcome"]) == ("a", 12, "stored")


def assert_round_trip(source, python):
    link = Permalink("", source, footer=b"pass")
    [program] = reading.read_post(post.write(link, python, earlier=[source * 2])).programs
    assert (program.source, program.header.claimed) == (source, len(source))
    for site in ("tio", "ato"):
        try:
            url = post.url(link, python, site)
        except InputError as error:
            assert site == "tio" and "cannot carry" in str(error)
            assert b"\r" in source or source.decode(errors="ignore").encode() != source
        else:
            [program] = reading.read_link(url).programs
            assert (program.source, program.header.python) == (source, python[0])


@pytest.mark.parametrize("path", BUNDLED, ids=lambda path: "/".join(path.parts[-3:]))
def test_bundled_entries_round_trip(path):
    assert_round_trip(path.read_bytes(), path.parent.name.removeprefix("python"))


PIECES = [
    *"\n\t\r\0 `é\xa0\u2028\ufeff",
    *("```", "~~~", "    ", "<pre>", "</pre>", "<![", "&#9;", "<h1>", "<p>", "<s>", "[a]: ", "==="),
    *("#coding:L1\n", "#coding:u7\n", "# Python 2, 5 bytes\n", "8785 bytes\n", tio("1"), TIO),
]
TEXTS = st.lists(st.sampled_from(PIECES) | st.text(max_size=5), min_size=1).map("".join)


@given((st.binary() | TEXTS.map(str.encode)).filter(bool), st.sampled_from(["2", "3", "3.12"]))
@example(b"#coding:L1\nf='\xe9\x80\xff'\n\n", "2")
def test_any_source_round_trips(source, python):
    assert_round_trip(source, python)


@given(TEXTS | st.text(), st.binary())
def test_readers_take_any_text(text, data):
    reading.read_post(text)
    reading.read_post(f"<div>{text}")
    for start in (TIO, "https://tio.run/#python2#code=", f"{ATO}1=", f"{ATO}0=", ""):
        for state in (text, packed(data)):
            with contextlib.suppress(InputError):
                reading.read_link(start + state)


@pytest.mark.parametrize(
    ("source", "lines"),
    [
        (b"def g(n):\n\treturn n*2", ["6", "10"]),
        (b"lambda n:n*2", ["6", "10"]),
        (b"lambda n:add(n,n)\nfrom operator import*", ["6", "10"]),
        (b"from re import*\nfrom os import*\nf=2;lambda n:n*f", ["6", "10"]),
        (b"#coding:L1\nk=len('\xe9')+1\nlambda n:n*k", ["6", "10"]),
        (b"def f(n):print(n*2)", ["6", "10"]),
        (b"print(int(input())*2)", ["6"]),
        (b"import sys;print(int(sys.argv[1])*2)", ["6"]),
    ],
)
def test_links_run_the_examples(shop, python, source, lines):
    shop.problem("oracle=lambda n: 2 * n, domain=[(3,), (5,)], examples=[((3,), 6), ((5,), 10)]")
    verdict = shop.judge(source, python)
    assert verdict.passed
    plan = problems.plan(shop.workspace, "p")
    link = demonstrate(plan, TrialSetup.of(plan.spec, interpreters.find(python), verdict))
    link = links.read(post.url(link, python, "ato"))
    words = [
        interpreters.find(python).executable,
        shop.write("code", link.program),
        *link.arguments,
    ]
    run = subprocess.run(words, input=link.stdin, capture_output=True, check=True)
    assert run.stdout.decode().split() == lines


def test_an_entry_is_exported_as_a_post_or_a_link(shop):
    shop.problem("oracle=lambda n: 2 * n, inputs=st.tuples(st.integers(0, 99))")
    shop.submit("lambda n:n*2+0")
    shop.submit("lambda n:n*2")
    text = shop.golf("export", "p/a", "--as", "post").stdout
    assert text.startswith("# Python 3, <s>14</s> 12 bytes\n\n```python\nlambda n:n*2\n```\n")
    assert shop.results("import", "-", input=text)[0]["outcome"] == "unchanged"
    shop.entry("a", "lambda n:n")
    assert shop.golf("export", "p/a", "--as", "tio", status=1).stdout == ""
