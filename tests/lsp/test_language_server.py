"""`golf lsp`, through pytest-lsp's client. Most tests share a server, with a problem each."""

import asyncio
import signal

import psutil
import pytest
import pytest_asyncio
from lsprotocol import types
from lsprotocol.types import DiagnosticSeverity as Severity
from pygls.exceptions import JsonRpcInvalidParams
from pytest_lsp import client_capabilities

from support.assisting import running
from support.editing import Buffer, Client, until
from support.helpers import DOUBLE, Shop

pytestmark = pytest.mark.asyncio
AUTOMATIC = {"trigger_kind": types.CodeActionTriggerKind.Automatic}
ENDLESS = "def f(n):\n while 1:pass"
DRAFT = "def f(number):\n    result = number * 2\n    return result\n"


@pytest_asyncio.fixture(scope="module")
async def client(tmp_path_factory):
    shop = Shop(tmp_path_factory.mktemp("edited") / "work space é")
    shop.problem(name="first")
    shop.problem(name="second")
    folders = [types.WorkspaceFolder(shop.root.as_uri(), "golf")]
    can = client_capabilities("visual-studio-code")
    client = await Client.started(shop, capabilities=can, workspace_folders=folders)
    yield client
    await client.shutdown_session()
    await client.stop()
    assert client.process.returncode == 0
    assert not [each for each in client.messages if "rror in server" in each.message]


def place(diagnostic):
    start, end = diagnostic.range.start, diagnostic.range.end
    return start.line, start.character, end.line, end.character


async def test_a_wrong_edit_is_an_error_with_its_counterexample_and_length(client):
    buffer = client.entry("lambda n:n*2\n")
    passed = await buffer.shows("pass, 12 bytes: there is no entry to beat yet")
    assert passed.severity == Severity.Information
    buffer.type("lambda n:n*2+(n==7)\n")
    failed = await buffer.shows(r"wrong, 19 bytes: f\(7\): expected 14, got 15")
    assert (failed.severity, place(failed)) == (Severity.Error, (0, 0, 0, 19))
    assert "--exact" not in failed.message
    buffer.type("")
    await buffer.is_clear()


async def test_a_crash_is_at_its_line_in_utf16_units_in_a_crlf_buffer(client):
    buffer = client.entry("def f(n):\r\n s='\f\u2028'\r\n return n*oops#😀\r\n")
    failed = await buffer.shows("error, 39 bytes: .*NameError")
    assert place(failed) in [(2, 10, 2, 17), (2, 0, 2, 17)]  # older Pythons give no column
    assert 'File "mine.py", line 3' in failed.message


async def test_partial_changes_count_lines_and_characters_as_the_protocol_does(client):
    def change(line, start, end, text):
        where = types.Range(types.Position(line, start), types.Position(line, end))
        return types.TextDocumentContentChangePartial(where, text)

    buffer = client.entry("s='\f\u2028'\r\nf=lambda n:n*len('😀')+0\r\n")
    await buffer.shows("wrong")
    buffer.change(change(1, 20, 20, "x"), change(1, 23, 99, ""))
    await buffer.shows("pass, 34 bytes")


async def test_a_pass_gives_the_gap_to_the_best_and_follows_the_entries(client):
    client.shop.entry("a", "lambda n:(n*2)", problem=(problem := client.problem()))
    buffer = client.entry("lambda n:2*n+0+0", problem)
    await buffer.shows("pass, 16 bytes: 2 more than the best, 14")
    buffer.type("lambda n:2*n")
    await buffer.shows("pass, 12 bytes: 2 fewer than the best, 14")
    client.shop.entry("b", "lambda n:n+n", problem=problem)
    await buffer.shows("pass, 12 bytes: it ties the best")


async def test_a_difference_from_the_reference_is_an_error(client):
    cases = "cases='cases.csv', reference='plain.py'"
    client.shop.write(f"solutions/{(problem := client.problem(cases))}/plain.py", "lambda n:n*2")
    client.shop.write(f"solutions/{problem}/cases.csv", "n,goal\n2,4\n3,6\n5,10\n8,16\n")
    failed = await client.entry("lambda n:n*2%17", problem).shows("differs, 15 bytes")
    assert failed.severity == Severity.Error
    assert f"golf edit {problem} --invalid " in failed.message
    await client.open(f"solutions/{problem}/plain.py", "lambda n:").is_clear()


async def test_an_endless_loop_ends_the_old_pass_and_blocks_nothing(client):
    buffer = client.entry("lambda n:n*2", client.problem(f"{DOUBLE}, seconds=600"))
    await buffer.shows("pass")
    buffer.type(ENDLESS)
    await buffer.shows("judging")
    assert await buffer.actions(**AUTOMATIC) == []
    await client.entry("lambda n:n").shows("wrong")
    buffer.type("lambda n:n+n")
    await buffer.shows("pass")


async def test_no_verdict_is_published_for_another_text_than_its_own(client):
    buffer = client.entry("lambda n:n*2")
    await buffer.shows("pass")
    for number in range(2, 30):
        buffer.type(f"lambda n:n*{2 + number % 2}#{'x' * number}")
        await asyncio.sleep(number % 7 / 100)
    await buffer.shows("wrong, 42 bytes")
    versions = [each.version for each in buffer.published]
    assert versions == sorted(versions)
    for each in (each for each in buffer.published if each.version > 1):
        own = f"{'wrong' if each.version % 2 else 'pass'}, {13 + each.version} bytes"
        assert each.diagnostics[0].message.startswith(("judging", own))


async def test_a_broken_or_hanging_problem_is_named_until_it_is_mended(client):
    buffer = client.entry("lambda n:n*2", client.problem("oracle=oops"))
    failed = await buffer.shows(rf"not judged: .*{buffer.problem}/problem\.py: line 2")
    assert failed.severity == Severity.Error
    mark = client.shop.root / "running"
    hang = f"open({str(mark)!r}, 'w')\nwhile 1: pass"
    client.shop.write(f"solutions/{buffer.problem}/problem.py", hang)
    await until(mark.exists)
    await client.entry("lambda n:n").shows("wrong")
    client.shop.problem(name=buffer.problem)
    await buffer.shows("pass")
    client.shop.problem(DOUBLE.replace("2 * n", "3 * n"), buffer.problem)
    await buffer.shows("wrong")


async def test_files_that_are_no_golf_get_no_error(client, tmp_path):
    problem = client.problem()
    own = client.shop.root / "solutions" / problem / "problem.py"
    own.write_text(own.read_text() + "if 0:\n    import helper\n")
    stranger = Shop(tmp_path / "stranger")
    stranger.write("solutions/p/problem.py", "oops")
    others = [tmp_path / "a.py", stranger.root / "draft.py", ".venv/first.py", "first.txt"]
    ignored = [client.open(path, "oops") for path in others]
    for name in (
        "problem.py",
        "reference.py",
        "picture.py",
        "helper.py",
        "test_a.py",
        "../common.py",
    ):
        await client.open((own.parent / name).resolve(), "oops").is_clear()
    await client.open(own.parent / "try.py", "oops").shows("error")
    assert [each.published for each in ignored] == [[]] * len(others)
    assert await ignored[0].actions() == []


async def test_a_draft_is_placed_by_its_name_or_gets_a_hint(client):
    hint = await client.open("draft.py", "lambda n:n").shows("To have this judged.* first.py")
    assert hint.severity == Severity.Hint
    await client.open("first.py", "lambda n:n").shows("wrong")
    buffer = client.open("drafts/second/a.py", "lambda n:int(`n`)*2")
    await buffer.shows("pass.*Python 2")
    buffer.close()
    await buffer.is_clear()


async def test_asking_for_actions_finds_shorter_code_for_the_current_text_only(client):
    buffer = client.entry(DRAFT.replace("\n", "\r\n"))
    await buffer.shows("pass, 56 bytes")
    earlier = set(client.progress_reports)
    titles = [each.title for each in await buffer.actions(**AUTOMATIC)]
    assert titles == ["Look for shorter code for 60 s", f"Submit 56 bytes as {buffer.problem}/mine"]
    assert await buffer.actions(only=["source.organizeImports"]) == []
    assert set(client.progress_reports) == earlier, "only the user's own request starts a search"

    await buffer.actions()
    await buffer.shows("pass.*a code action makes it")
    best, *_ = await buffer.edits(**AUTOMATIC)
    (change,) = best.edit.document_changes
    (edit,) = change.edits
    assert (change.text_document.version, place(edit)) == (buffer.version, (0, 0, 3, 0))
    size = len(edit.new_text.replace("\r\n", "\n").removesuffix("\n"))
    assert best.title.startswith(f"Shorten to {size} bytes (-{56 - size})")
    assert edit.new_text.endswith("\r\n")
    await until(lambda: len(set(client.progress_reports) - earlier) == 2)  # a longer one follows
    longer = list(client.progress_reports.values())[-1]
    buffer.type(edit.new_text)
    await buffer.shows(f"pass, {size} bytes")
    assert "end" not in [each.kind for each in longer], "taking a step stops no search"

    buffer.type(DRAFT + "#mine")
    await buffer.shows("pass, 62 bytes")
    assert await buffer.edits(**AUTOMATIC) == []
    await until(lambda: longer and longer[-1].kind == "end")


async def test_a_long_search_can_be_cancelled_and_its_steps_end_with_the_problem(client):
    buffer = client.entry("lambda n:(n*2)+0")
    earlier = set(client.progress_reports)
    await buffer.command("golf.shorten", 3600)
    await buffer.shows("pass.*a code action makes it")
    (token,) = set(client.progress_reports) - earlier
    client.window_work_done_progress_cancel(types.WorkDoneProgressCancelParams(token))
    await client.says("16 → ")
    assert await buffer.edits()
    client.shop.problem(f"{DOUBLE}, title='Another'", buffer.problem)
    await buffer.shows("pass[^;]*$")
    assert await buffer.edits(**AUTOMATIC) == []


async def test_submit_stores_the_buffer_and_tells_the_outcome(client):
    buffer = client.entry("lambda n:2*n\n")
    await buffer.shows("pass")
    command = (await buffer.actions(**AUTOMATIC))[-1]
    assert list(command.arguments) == [buffer.uri]
    await buffer.command(command.command)
    await client.says("Stored as the new entry mine, with 12 bytes. Rank 1.")
    stored = client.shop.root / f"solutions/{buffer.problem}/python3/mine.py"
    board = client.shop.workspace.leaderboard
    await until(lambda: board.exists() and f"{buffer.problem}/python3/mine.py" in board.read_text())
    await buffer.shows("pass, 12 bytes: it ties the best")
    for text, words in ("lambda n:n*3", "expected 2, got 3"), ("lambda n:(n*2)", "--force"):
        buffer.type(text)
        await buffer.command("golf.submit")
        assert (await client.says(words)).type == types.MessageType.Error
    assert stored.read_bytes() == b"lambda n:2*n"


async def test_a_command_that_cannot_be_done_says_why(client):
    buffer = client.entry("lambda n:n")
    await buffer.command("golf.shorten")
    await client.says("must pass before")
    await client.open("unplaced.py", "1").command("golf.submit")
    await client.says("To have this judged")
    for arguments in ([], [[]], ["file:///a.py"], [buffer.uri, "9"], [buffer.uri, 0]):
        with pytest.raises(JsonRpcInvalidParams):
            params = types.ExecuteCommandParams("golf.shorten", arguments)
            await client.workspace_execute_command_async(params)


@pytest.mark.parametrize("ending", ["exit", "closed pipe", "signal"])
async def test_a_plain_client_gets_verdicts_and_no_process_outlasts_it(
    shop, ending, tmp_path, monkeypatch
):
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setenv("TMPDIR", str(scratch))
    shop.problem(f"{DOUBLE}, seconds=600")
    place = {"root_uri": shop.root.as_uri()} if ending == "exit" else {}
    words = ["-C", str(shop.root), "lsp", "--json"] if ending == "signal" else ["lsp"]
    client = await Client.started(shop, words, **place)
    uri = "untitled:Untitled-1" if ending == "signal" else (shop.root / "draft.py").as_uri()
    buffer = Buffer(client, uri, "lambda n:n")
    await buffer.shows("wrong")
    buffer.type(ENDLESS)
    await buffer.shows("judging")
    processes = psutil.Process(client.process.pid).children(recursive=True)
    assert len(processes) > 1 and list(scratch.iterdir())
    if ending == "exit":
        await client.shutdown_session()
    elif ending == "signal":
        client.process.send_signal(signal.SIGTERM)
    else:
        client.process.stdin.close()
    await until(lambda: client.process.returncode is not None)
    await client.stop()
    assert (client.process.returncode, client.error) == (0, None)
    assert not list(scratch.iterdir())
    await until(lambda: not running(processes))


async def test_another_language_has_its_own_best_and_is_submitted_but_not_shortened(client):
    problem = client.problem("oracle=lambda n: 2 * n, domain=[(1,), (7,)]")
    client.shop.entry("a", "lambda n:n*2", problem=problem)
    buffer = client.open(f"drafts/{problem}/mine.pl", "print<>*2+0\n")
    await buffer.shows("pass, 11 bytes: there is no entry in Perl to beat yet\nPerl\\. ")
    assert [each.title for each in await buffer.actions()] == [f"Submit 11 bytes as {problem}/mine"]
    await buffer.command("golf.shorten")
    await client.says("work only on Python")
    await buffer.command("golf.submit")
    await buffer.shows("pass, 11 bytes: it ties the best in Perl")
    assert (client.shop.root / f"solutions/{problem}/perl/mine.pl").read_text() == "print<>*2+0"
    buffer.type("print<>*3")
    await buffer.shows("wrong, 9 bytes")
    buffer.close()
