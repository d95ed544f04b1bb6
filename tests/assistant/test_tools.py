"""The tools of `golf mcp`, and their bounds. The tests share one server."""

import asyncio
import base64
import contextlib
import re
import shutil
import time
import zlib
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import psutil
import pytest

from golfbench.live.client import TaskPool
from golfbench.mcp.tools import Tools, with_notes
from golfbench.run import confine
from support.assisting import assisting, running
from support.browsers import until
from support.helpers import DOUBLE, Shop

RIGHT, SHORTER = "lambda n:n+n+0", "lambda n:n*2"
DRAFT = "def double(number):\n    result = number * 2\n    return result\n"
confined = pytest.mark.skipif(bool(confine.missing()), reason="this system cannot confine")


@pytest.fixture(scope="module")
def ai(tmp_path_factory):
    with assisting(Shop(tmp_path_factory.mktemp("assisted") / "work space é")) as assistant:
        yield assistant


def solved(ai, source=RIGHT, arguments=DOUBLE):
    """A problem with one entry, which has been judged."""
    ai.shop.entry("mine", source, problem=(problem := ai.problem(arguments)))
    assert "1. python3/mine" in ai("ranking", problem)
    return problem


def sources_in(reply):
    return re.findall(r"(?ms)^```\n(.*?)\n```$", reply)


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_the_tools_are_described_and_only_submit_writes(ai):
    tools = {each.name: each for each in ai.portal.call(ai.client.list_tools).tools}
    names = "list_problems read_problem check run shorten ranking submit"
    assert list(tools) == names.split()
    assert all(each.description for each in tools.values())
    assert [name for name in tools if not tools[name].annotations.read_only_hint] == ["submit"]
    assert tools["check"].input_schema["required"] == ["problem", "source"]
    assert "`check`" in ai.client.instructions


def test_a_check_gives_the_counterexample_the_length_and_the_gap(ai):
    problem = solved(ai)
    before = ai.shop.snapshot()
    assert ai("check", problem, SHORTER + "\r\n").splitlines() == [
        "PASS: Right on all 20 inputs.",
        "12 bytes, Python 3. Best: 14 bytes (yours is 2 shorter).",
    ]
    assert ai("check", problem, "lambda n:n*2+n//7").splitlines() == [
        "FAIL (wrong): Wrong answer on this input.",
        "call: f(7)",
        "expected: 14",
        "got: 15",
        "17 bytes, Python 3. Best: 14 bytes (yours is 3 longer).",
    ]
    crash = ai("check", problem, "def f(n):\n return m")
    assert crash.startswith("FAIL (error)") and "\nline 2: NameError: name 'm'" in crash
    assert ai.shop.snapshot() == before


def test_python_is_guessed_unless_it_is_given(ai):
    problem = ai.problem()
    assert re.match(r"PASS.*\n18 bytes, Python 2\.", ai("check", problem, "def f(n):print n*2"))
    assert "line 1: SyntaxError" in ai("check", problem, "def f(n):print n*2", python="3")


def test_a_problem_is_read_with_its_rules_and_a_page_of_its_cases(ai):
    cases = "examples=[((n, 'a'), 'a' * n) for n in range(12)], complete=True"
    problem = ai.problem(f"title='Repeat', statement='Say it again.', banned='*', {cases}")
    lines = ai("read_problem", problem).splitlines()
    assert lines[:2] == ["Repeat", "Say it again."]
    assert "banned='*'" in lines[2]
    assert lines[-2:] == ['10. 9, "a" -> "aaaaaaaaa"', "There are 12 cases; start=11 gives more."]
    assert ai("read_problem", problem, start=12) == '12. 11, "a" -> "aaaaaaaaaaa"'
    assert "only 12 cases" in ai.error("read_problem", problem, start=13)
    assert ai("check", problem, "lambda n,s:s*n").startswith("FAIL (wrong): It breaks a rule.")


def test_run_shows_what_a_source_returns_and_prints(ai):
    problem = ai.problem()
    reply = ai("run", problem, "def f(n):print('at',n);return n+1", arguments="2*3")
    assert reply.splitlines()[:3] == ["FAIL (wrong): f(6)", "Result: 7", "Standard output: at 6"]
    assert "expected 12" in reply
    assert "Standard output: cba" in ai("run", problem, "print(input()[::-1])", stdin="abc")


def test_submit_stores_and_publishes_but_never_loses_a_shorter_entry(ai):
    problem = solved(ai)
    stored = ai("submit", problem, SHORTER + "\n", technique="Times two")
    assert stored.startswith("Stored as the new entry ai-best, with 12 bytes. Rank 1.\nPASS")
    until(lambda: (ai.shop.root / "leaderboard.md").exists() and "Times two" in ai.shop.leaderboard)
    assert ai("submit", problem, RIGHT).startswith("Not stored: it is 2 bytes longer")
    assert ai("submit", problem, "abs").startswith("Not stored.\nFAIL (wrong)")
    assert (ai.shop.root / f"solutions/{problem}/python3/ai-best.py").read_text() == SHORTER
    ranking = ai("ranking", problem)
    assert "1. python3/ai-best: 12 bytes (Times two)\n2. python3/mine: 14 bytes" in ranking
    assert sources_in(ranking) == [SHORTER]
    assert sources_in(ai("ranking", problem, entry="mine")) == [RIGHT]
    assert ai("list_problems", containing=problem).splitlines()[1] == f"{problem}: 12 bytes"


def test_a_source_that_differs_from_the_reference_is_not_stored(ai):
    problem = ai.problem("examples=[((1,), 2), ((2,), 4), ((5,), 10)], reference='reference.py'")
    ai.shop.write(f"solutions/{problem}/reference.py", DRAFT)
    assert sources_in(ai("read_problem", problem)) == [DRAFT.strip()]
    reply = ai("submit", problem, "lambda n:n*2%11")
    assert reply.startswith("Not stored.\nFAIL (differs)")
    assert "call: f(6)\nexpected: 12\ngot: 1\n" in reply
    assert not (ai.shop.root / f"solutions/{problem}/python3").exists()


STREAM = zlib.compress(b"f=lambda n:n*2").replace(b"\0", rb"\x00").replace(b"\r", rb"\r")


@pytest.mark.parametrize(
    "data",
    [
        b'#coding:L1\nimport zlib\nexec(zlib.decompress(bytes("""%s""","L1")))' % STREAM,
        b"lambda n:n*len('\x7f\x01')",
        "lambda n:n*len('e\u0301')".encode(),
        b"lambda n:n*2\n",
    ],
    ids=["packed", "control", "combining", "newline"],
)
def test_a_source_that_is_not_plain_text_comes_back_as_the_same_bytes(ai, data):
    problem, sent = ai.problem(), "base64:" + base64.b64encode(data).decode()
    assert ai("submit", problem, sent).startswith("Stored")
    assert (ai.shop.root / f"solutions/{problem}/python3/ai-best.py").read_bytes() == data
    unpacked = ["f=lambda n:n*2"] if b"zlib" in data else []
    assert sources_in(ai("ranking", problem)) == [sent, *unpacked]


def test_replies_are_bounded(ai):
    cases = "examples=[(('a' * 10**5,), 'b\\n' * 10**5)], complete=True"
    problem = solved(ai, "lambda s:'b\\n'*len(s)#" + "-" * 9000, f"statement='x' * 10**6, {cases}")
    assert len(ai("read_problem", problem)) < 17_000
    wrong = ai("check", problem, "lambda s:'b\\n'*99+'c'")
    assert len(wrong) < 2000 and "first difference: line 100" in wrong
    assert len(ai("check", problem, "lambda s:{}[s]")) < 4000
    assert len(ai("run", problem, "print(('x'*999+'\\n')*999);{}['y'*10**5]", stdin="z")) < 7000
    ranking = ai("ranking", problem)
    assert "It is not shown" in ranking and not sources_in(ranking)
    assert len(ai.error("check", problem, "1", **{"k" * 10**5: 1})) <= 1000


@pytest.mark.parametrize(
    ("tool", "arguments", "message"),
    [
        ("check", {"source": 3}, "source: Input should be a valid string"),
        ("check", {"source": ""}, "source: String should have at least 1 character"),
        ("check", {"source": "#" * (2**20 + 1)}, "larger than the limit of 1 MiB"),
        ("check", {"source": "base64:abc"}, "source: what follows base64: is damaged"),
        ("check", {"source": "#coding:L1\n'€'"}, "line 2: € cannot be saved in iso8859-1"),
        ("check", {"problem": "nothing"}, "there is no problem named 'nothing'"),
        ("check", {"python": "/bin/sh"}, "python: Input should be '2' or '3'"),
        ("check", {"python": "3.4"}, "python: Input should be '2' or '3'"),
        ("check", {"language": "3.4"}, "language: '3.4' is not one of python, javascript"),
        ("check", {"language": "../languages"}, "is not one of python"),
        ("check", {"language": "perl", "python": "2"}, "leave it out for Perl"),
        ("shorten", {"language": "perl"}, "work only on Python"),
        ("submit", {"language": "js", "name": "test"}, "a test runner would run 'ai-test'"),
        ("submit", {"language": "js", "name": "a.spec.js"}, "a test runner would run"),
        ("check", {"file": "a.py"}, "check has no argument 'file'; it takes problem, source"),
        ("run", {"arguments": "1 2"}, "1 2 cannot be the arguments"),
        ("shorten", {"seconds": 0}, "seconds: Input should be greater than 0"),
        ("shorten", {"seconds": 1e9}, "seconds: Input should be less than or equal to 300"),
        ("shorten", {"source": "#" * 5000}, "source: over 4,000 bytes"),
        ("submit", {"force": True}, "submit has no argument 'force'"),
        ("submit", {"regardless": True}, "submit has no argument 'regardless'"),
        ("edit", {}, "Unknown tool: edit"),
    ],
    ids=lambda each: each[:30] if isinstance(each, str) else "",
)
def test_a_bad_argument_is_an_error_of_one_line(ai, tool, arguments, message):
    error = ai.error(tool, **{"problem": ai.problem(), "source": SHORTER} | arguments)
    assert message in error and "\n" not in error


def test_a_broken_problem_is_an_error_and_what_it_prints_stays_off_the_protocol(ai):
    problem, sound = ai.problem(), ai.problem()
    file = ai.shop.write(f"solutions/{problem}/problem.py", "print('noise', flush=True)\n1/0")
    try:
        assert re.search(r"problem\.py.*line 2.*ZeroDivision", ai.error("check", problem, SHORTER))
        reply = ai("submit", sound, SHORTER)
        assert reply.startswith("Stored") and "leaderboard.md is " in reply
    finally:
        shutil.rmtree(file.parent)


def test_an_endless_loop_blocks_no_other_call(ai):
    problem = ai.problem(f"{DOUBLE}, seconds=60")
    endless = ai.start("check", problem=problem, source="import time\nwhile 1:time.sleep(1)")
    assert ai("check", problem, SHORTER).startswith("PASS")
    assert endless.cancel()
    brief = ai.problem(f"{DOUBLE}, seconds=.05")
    assert ai("check", brief, "def f(n):\n while 1:0").startswith("FAIL (timeout)")


def test_shorten_returns_a_source_that_passes_and_refuses_one_that_fails(shop, guesses):
    shop.problem()
    guesses(400)
    with assisting(shop) as ai:
        reply = ai("shorten", "p", DRAFT, seconds=300)
        refused = ai("shorten", "p", "lambda n:n", seconds=300)
    (shorter,) = sources_in(reply)
    assert reply.startswith("PASS") and f"{len(DRAFT) - 1} → {len(shorter)} bytes" in reply
    assert len(shorter) < len(DRAFT) - 1 and shop.judge(shorter).passed
    assert refused.startswith("FAIL (wrong)") and "Nothing was shortened" in refused


@pytest.mark.parametrize(
    ("source", "late_at", "said"),
    [("def f(n):\n while 1:0", "Searching", "nothing was shortened"), (DRAFT, "so far", "`check`")],
    ids=["first check", "search"],
)
def test_shorten_replies_when_its_time_is_up_whatever_is_running(shop, source, late_at, said):
    async def report_progress(spent, total, message):
        nonlocal skipped
        skipped = 310 if late_at in message else skipped

    skipped = 0

    async def shorten():
        asyncio.get_running_loop().time = lambda: time.monotonic() + skipped
        async with TaskPool(shop.root).running() as pool:
            tool = with_notes(Tools(shop.workspace, pool).shorten)
            context = SimpleNamespace(report_progress=report_progress)
            return await tool(context=context, problem="p", source=source, seconds=300)

    shop.problem(f"{DOUBLE}, seconds=600")
    with ThreadPoolExecutor() as thread:  # Playwright may have a loop in this one
        reply = thread.submit(asyncio.run, shorten()).result()
    assert reply.startswith("The time ran out") and said in reply
    assert [shop.judge(each).passed for each in sources_in(reply)] == [True] * (source == DRAFT)


def test_a_cancelled_shorten_stops_its_processes_and_the_server_goes_on(ai):
    async def progress(spent, total, message):
        heard.append((total, message))

    def low_priority():
        found = []
        for each in ai.process.children(recursive=True):
            with contextlib.suppress(psutil.NoSuchProcess):
                found += [each] if each.nice() > ai.process.nice() else []
        return found

    problem, heard = ai.problem(), []
    search = ai.start("shorten", progress, problem=problem, source=DRAFT, seconds=300)
    until(lambda: any("bytes so far" in message for _, message in heard))
    assert heard[0][0] == 300
    processes = until(lambda: found if len(found := low_priority()) > 1 else None)
    assert search.cancel()
    until(lambda: not running(processes))
    assert ai("check", problem, SHORTER).startswith("PASS")
    assert not running(low_priority())


def test_no_name_of_a_problem_leads_out_of_its_place(ai, tmp_path):
    problem, marker = ai.problem(), tmp_path / "ran"
    places = [tmp_path, ai.shop.root, ai.shop.root / "solutions"]
    for place in places:
        (place / "problem.py").write_text(f"open({str(marker)!r}, 'w')")
    for name in (str(tmp_path), "..", ".", "", f"../solutions/{problem}", f"{problem}/", "\0"):
        for tool in ("check", "submit"):
            assert "there is no problem named" in ai.error(tool, name, SHORTER)
    assert not marker.exists()
    for place in places:
        (place / "problem.py").unlink()


def test_no_name_of_an_entry_leads_out_of_its_folder_or_can_be_imported(ai):
    problem = ai.problem()
    folder = ai.shop.root / "solutions" / problem
    own = "from python3.mine import f\nfrom golfbench import Problem\n"
    own += "problem = Problem(oracle=f, domain=[(1,), (2,)])"
    (folder / "problem.py").write_text(own)
    ai.shop.entry("mine", f"f={RIGHT}", problem=problem)
    for name in ("../problem", "../../x", "/x", "a\0"):
        assert "cannot be the name of an entry" in ai.error("submit", problem, SHORTER, name=name)
    assert "unconfined" in ai("submit", problem, SHORTER, name="a_test")
    names = ["__init__", "conftest", "mine", "problem", "re", "test_a"]
    for name in names:
        assert ai("submit", problem, SHORTER, name=name).startswith("Stored as the new entry ai-")
    stored = sorted(str(path.relative_to(folder)) for path in folder.rglob("*.py"))
    assert stored == ["problem.py", *(f"python3/ai-{name}.py" for name in names), "python3/mine.py"]
    assert (folder / "problem.py").read_text() == own
    assert (folder / "python3/mine.py").read_text() == f"f={RIGHT}"


@pytest.mark.parametrize(
    "link", ["", "problem.py", "python3", "python3/mine.py", "records", "records/versions"]
)
def test_a_link_out_of_the_workspace_is_not_followed(ai, tmp_path, link):
    problem, sound = ai.problem(), ai.problem()
    folder = ai.shop.entry("mine", RIGHT, problem=problem).parents[1]
    (folder / "records/versions").mkdir(parents=True)
    (folder / link).rename(tmp_path / "outside")
    (folder / link).symlink_to(tmp_path / "outside")
    before = files(tmp_path)
    try:
        calls = [("ranking", problem), ("read_problem", problem), ("submit", sound, SHORTER)]
        calls += [(tool, problem, SHORTER) for tool in ("check", "run", "shorten", "submit")]
        for call in calls:
            assert "is a link out of the workspace" in ai.error(*call)
        assert "is a link out of the workspace" in ai("list_problems", containing=problem)
        assert ai("check", sound, SHORTER).startswith("PASS")
        assert files(tmp_path) == before
    finally:
        (folder / link).unlink()
        shutil.rmtree(folder, ignore_errors=True)


@pytest.mark.parametrize("link", ["leaderboard.md", ".golf/displaced", "shared/on"])
def test_a_link_within_the_workspace_is_followed_as_far_as_it_stays_there(ai, tmp_path, link):
    problem, path = ai.problem(), ai.shop.root / link
    ai.shop.write("shared/notes.txt", "")
    (ai.shop.root / f"solutions/{problem}/shared").symlink_to("../../shared")
    assert ai("check", problem, SHORTER).startswith("PASS")
    path.unlink(missing_ok=True)
    path.symlink_to(tmp_path)
    try:
        assert "is a link out of the workspace" in ai.error("check", problem, SHORTER)
    finally:
        path.unlink()


@confined
def test_a_source_and_its_arguments_can_neither_read_nor_write_a_file(ai, tmp_path):
    problem, decoy = ai.problem(), tmp_path / "decoy"
    decoy.write_text("the decoy's words")
    for code in (f"open({str(decoy)!r}).read()", f"open({str(decoy)!r},'w').write('x')"):
        replies = [ai(tool, problem, f"lambda n:{code}") for tool in ("check", "submit", "shorten")]
        replies.append(ai("run", problem, f"lambda n:{code}", arguments="1"))
        replies.append(ai.error("run", problem, "lambda n:n", arguments=code))
        assert all("PermissionError" in each and "decoy's words" not in each for each in replies)
    assert decoy.read_text() == "the decoy's words"


def test_an_oracle_is_given_no_text_of_the_assistants(ai, tmp_path):
    problem = ai.problem("oracle=lambda terms: eval(terms[0]), domain=[(['1+1'],), (['2*3'],)]")
    code = f"open({str(tmp_path / 'ran')!r}, 'w') and 1"
    assert ai("run", problem, "len", arguments=repr([code])).startswith("RAN")
    assert not (tmp_path / "ran").exists()
    assert "expected 6" in ai("run", problem, "len", arguments="['2*3']")
    assert "expected 200" in ai("run", ai.problem(), "abs", arguments="100")


def test_another_language_is_judged_stored_and_ranked_but_not_shortened(ai):
    problem = solved(ai, arguments="oracle=lambda n: 2 * n, domain=[(1,), (7,)]")
    assert "\nLanguages: python, javascript, ruby, perl, c" in ai("read_problem", problem)
    checked = ai("check", problem, "print<>*2", language="Perl")
    assert "\n9 bytes, Perl. No best in Perl yet. Best overall: 14 bytes." in checked
    assert "Standard output: 42" in ai("run", problem, "print<>*2", language="pl", stdin="21")
    assert "Best in Perl: 9 bytes (yours is the same)" in ai(
        "submit", problem, "print<>*2", language="perl"
    )
    assert (ai.shop.root / f"solutions/{problem}/perl/ai-best.pl").read_text() == "print<>*2"
    assert ai("ranking", problem).splitlines()[:3] == [
        "Best: 9 bytes (Perl 9 bytes; Python 14 bytes).",
        "1. perl/ai-best: 9 bytes",
        "2. python3/mine: 14 bytes",
    ]
    assert ai("ranking", problem, language="python").splitlines()[1] == "1. python3/mine: 14 bytes"
