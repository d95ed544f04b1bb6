"""The workbench's guards, and what it says and keeps when something goes wrong."""

import base64
import json
import socket
import subprocess
import sys
import time

import psutil
import pytest
from hypothesis import given
from hypothesis import strategies as st
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from golfbench import api
from golfbench.live import encoding, worker
from golfbench.serve.drafts import DraftFiles, SavedDraft
from golfbench.serve.guard import MAX_REQUEST
from support.browsers import until
from support.helpers import DOUBLE
from support.serving import Editor, Server, says

UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec_WebSocket_Version": "13",
    "Sec_WebSocket_Key": base64.b64encode(bytes(16)).decode(),
}


@pytest.mark.parametrize(
    "route",
    ["", "new", "problems/{}", "style.css", "static/link.js", "codemirror/index.js", "socket"],
)
def test_every_route_needs_the_token_the_host_and_the_origin(server, route):
    route, more = route.format(server.problem()), UPGRADE if route == "socket" else {}
    path, own = f"/{server.token}/{route}", f"localhost:{server.port}"
    assert server.get(path, **more).status == (101 if more else 200)
    assert server.get(path, Host=own, Origin=f"http://{own}", **more).status in (101, 200)
    for bad in (f"/{route}", f"/{route}?token=%C3%A9", f"/{server.token[:-1]}/{route}"):
        assert server.get(bad, **more).status == 403
    for host in (f"example.test:{server.port}", "127.0.0.1", f"{own}.example.test"):
        assert server.get(path, Host=host, **more).status == 403
    for origin in ("http://example.test", "null", "http://127.0.0.1:1", ""):
        assert server.get(path, Origin=origin, **more).status == 403


def test_it_listens_on_loopback_only_and_serves_no_other_file(server):
    listening = psutil.Process(server.process.pid).net_connections()
    assert {each.laddr.ip for each in listening if each.status == "LISTEN"} == {"127.0.0.1"}
    assert (
        "script-src 'self';"
        in server.get(f"/?token={server.token}").headers["content-security-policy"]
    )
    for path in ("static/../guard.py", "static/%2e%2e/guard.py", "problems/..", "problems/%00"):
        assert server.get(f"/{server.token}/{path}").status == 404


def reply(link, request):
    link.send(request if isinstance(request, str) else json.dumps({"id": 1, **request}))
    return next(each for each in map(json.loads, link) if each["kind"] == "reply")


def test_large_and_malformed_requests_are_refused(server):
    too_long = server.get(f"/{server.token}/new", "POST", Content_Length=str(MAX_REQUEST + 1))
    assert (too_long.status, "16 MiB" in too_long.text) == (413, True)
    address = f"{server.root.replace('http', 'ws', 1)}socket?problem={server.problem()}"
    submit = {"do": "submit", "text": "lambda n:n*2", "dialect": "3", "name": "a"}
    submit["regardless"] = False
    submit |= {"technique": "", "force": False}
    with connect(address, proxy=None) as link:
        for request, cause in [
            ("[" * 100_000, "not a JSON object"),
            ({"do": "__init__"}, "no such action"),
            ({"do": "encode"}, "missing a required argument"),
            ({"do": "encode", "text": 1}, "its type must be str"),
            ({"do": "decode", "data": "é"}, "not Base64"),
            (submit | {"name": "../../a"}, "cannot be the name"),
            (submit | {"dialect": "../3"}, "../3"),
            (submit | {"text": "#" * (2 << 20)}, "limit of 1 MiB"),
        ]:
            assert cause in reply(link, request)["error"]
        with pytest.raises(ConnectionClosed):
            link.send("x" * (MAX_REQUEST + 1))
            while True:
                link.recv(60)
    assert not [*server.shop.root.rglob("a.py")]


def test_an_endless_loop_and_a_flood_each_give_a_message(edit):
    editor = edit(f"{DOUBLE}, seconds=0.3")
    page = editor.page
    assert editor.verdict("def f(n):\n while 1:0") == "timeout"
    editor.says("#verdict", "no answer within 0.3 s")
    assert editor.verdict(flood := "def f(n):\n while 1:print('flood '*9999)") == "limit"
    editor.says("#verdict", "bytes of output")
    editor.run("1")
    editor.says("#ran", "bytes of output")
    assert len(page.inner_text("#ran")) < 500_000 and editor.text == flood
    editor.server.shop.problem(f"{DOUBLE}, seconds=600", editor.problem)
    editor.type("def f(n):\n while 1:0")
    editor.says("#judging", "Judging")
    assert editor.verdict("lambda n:n*2") == "pass"  # it did not wait for the loop
    editor.type("#" * ((1 << 20) + 1))
    editor.says("#verdict[data-state=current]", "at most 1 MiB")


@pytest.mark.parametrize(
    ("code", "place", "message"),
    [
        ("problem = (", "#verdict[data-state=current]", "problem.py: line 1: SyntaxError"),
        ("import os; os._exit(1)", "#verdict[data-state=current]", "the judging process ended"),
        ("\nwhile 1: pass", "#judging", "problem.py: line 2: it has run for"),
    ],
)
def test_a_broken_problem_gives_a_message_until_it_is_mended(edit, code, place, message):
    editor = edit()
    assert editor.verdict("lambda n:n*2") == "pass"
    editor.server.shop.write(f"solutions/{editor.problem}/problem.py", code)
    editor.says(place, message)
    editor.says("#question", message)
    editor.type("lambda n:n+n")
    editor.server.shop.problem(DOUBLE, editor.problem)
    editor.says("#verdict[data-state=current] .word", "pass")
    editor.says("#question", "Write a function")
    assert editor.text == "lambda n:n+n"


def test_a_broken_problem_holds_up_no_other(edit, server):
    broken = server.shop.write(f"solutions/{server.problem()}/problem.py", "problem = (")
    editor = edit()
    editor.type("lambda n:n*2")
    assert "Stored as the new entry mine, with 12 bytes. Rank 1." in " ".join(
        editor.submit().split()
    )
    editor.says("#notices", f"leaderboard.md is not updated: {broken}")
    broken.write_text("while 1: pass")
    other = server.problem()
    editor.page.goto(server.url)
    editor.says(f"[data-key={broken.parent.name}]", "it has run for")
    editor.says(f"[data-key={other}]", "unsolved")
    server.shop.problem(name=broken.parent.name)


def test_a_draft_that_cannot_be_written_stays_in_the_browser(edit, server):
    first = edit()
    obstacle = server.shop.write(f".golf/workbench/{first.problem}", "a file, not a folder")
    assert first.verdict("lambda n:n*2#first") == "pass"
    first.says("#notices", "not saved on disk")
    second = Editor(first.page.context.new_page(), server, first.problem)
    assert second.verdict("lambda n:n*3#second") == "wrong"
    first.says("#verdict[data-state=current]", "wrong")
    second.page.close()
    obstacle.unlink()
    first.page.reload()
    first.says("#aside", "lambda n:n*2#first")
    first.holds("lambda n:n*3#second")


def test_a_problem_that_hangs_is_stopped_in_the_end(tmp_path):
    told, code = [], compile("\nwhile 1: pass", str(tmp_path / "problem.py"), "exec")
    with (
        pytest.raises(api.JudgeError, match=r"problem\.py: line 2: .* was stopped"),
        worker.watching_problem_code(tmp_path, told.append, slow=0.03, hung=0.1),
    ):
        exec(code)
    with worker.watching_problem_code(tmp_path, told.append, slow=0.01, hung=0.02):
        time.sleep(0.05)  # which is not the problem's code


def test_two_tabs_share_a_draft_and_lose_nothing(edit):
    first = edit()
    page, held, passing = first.page.context.new_page(), [], [True]

    def slowly(link):
        far = link.connect_to_server()
        link.on_message(lambda text: far.send(text) if passing else held.append((far, text)))

    page.route_web_socket("**/socket*", slowly)
    second = Editor(page, first.server, first.problem)
    first.says("#notices", "open in 2 tabs")
    first.type("lambda n:n*2")
    second.holds("lambda n:n*2")
    assert second.verdict() == "pass"
    passing.clear()
    second.type("lambda n:n+n#second")
    assert first.verdict("lambda n:n*3#first") == "wrong"
    assert page.get_attribute("#verdict", "data-state") == "stale"
    for far, text in held:
        far.send(text)
    for each in (first, second):
        each.says("#notices", "Two tabs changed this draft at once")
        each.says("#aside", "lambda n:n*3#first")
        assert (each.text, each.verdict()) == ("lambda n:n+n#second", "pass")


def test_a_killed_server_loses_nothing_and_leaves_nothing(page, shop):
    shop.problem()
    against = shop.write("theirs.csv", "problem,bytes\np,9")
    with Server(shop) as old:
        editor = Editor(page, old, "p")
        page.select_option("#dialect", "2")
        assert editor.verdict("lambda n:n*2#saved") == "pass"
        children = psutil.Process(old.process.pid).children(recursive=True)
        old.process.kill()
        editor.says("#notices", "golf serve has stopped")
        assert page.get_attribute("#verdict", "data-state") == "stale"
        editor.type("lambda n:n*2#unsent")
    until(lambda: not any(each.is_running() and each.status() != "zombie" for each in children))
    with Server(shop, "--against", against, port=old.port) as new:
        elsewhere = Editor(page.context.browser.new_page(), new, "p")
        assert (elsewhere.text, elsewhere.verdict()) == ("lambda n:n*2#saved", "pass")
        assert elsewhere.page.input_value("#dialect") == "2"
        elsewhere.page.close()
        listing = page.context.new_page()
        listing.goto(new.url)
        says(listing, "#problems", "theirs: 9")
        page.wait_for_url(new.address("p"))
        editor.says("#notices", "kept only in this browser")
        editor.says("#aside", "lambda n:n*2#saved")
        assert (editor.text, editor.verdict()) == ("lambda n:n*2#unsent", "pass")
        children = psutil.Process(new.process.pid).children(recursive=True)
    assert new.process.returncode == 0
    until(lambda: not any(each.is_running() and each.status() != "zombie" for each in children))


def test_a_port_in_use(shop):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        errors = shop.golf("serve", "--no-open", "--port", port, status=2).stderr
    assert f"port {port}: another program is using it" in errors


def test_without_the_extra_it_says_how_to_install_it_and_other_verbs_never_need_it(shop):
    def golf(*words):
        hide = "import sys; sys.modules.update(nicegui=None, starlette=None, uvicorn=None)"
        command = [sys.executable, "-c", f"{hide}; from golfbench.cli import main; main()", *words]
        return subprocess.run(command, cwd=shop.root, capture_output=True, text=True)

    refused = golf("serve")
    assert (refused.returncode, 'pip install ".[serve' in refused.stderr) == (3, True)
    assert "Start the workbench" in golf("--help").stdout  # which loads every verb


@given(
    st.sampled_from("L1 cp1252 cp437 cp037 gbk utf-7 utf-16 unicode_escape idna x".split()),
    st.binary(),
)
def test_any_bytes_become_text_and_the_same_bytes(codec, data):
    for source in (data, f"#coding:{codec}\n".encode() + data, data + f"#coding:{codec}".encode()):
        assert encoding.to_bytes(json.loads(json.dumps(encoding.to_text(source)))) == source


def test_a_stored_draft_opens_and_a_damaged_or_newer_one_is_left_whole(tmp_path):
    warnings, file = [], tmp_path / "draft.json"
    drafts = DraftFiles(tmp_path, warnings.append)
    fields = {"text": "a\udcff", "python": "2", "name": "n", "entry": "p/python2/n"}
    fields |= {"entry_text": "b", "stamp": "1.2", "note": "", "date": ""}
    file.write_text(json.dumps({"format": 1, **fields}))
    assert drafts.current() == SavedDraft(**fields)
    file.write_text('{"format": 2}')
    with pytest.raises(api.InputError, match="newer golfbench"):
        drafts.current()
    file.write_text('{"format": 1, "text": "cut sh')
    assert drafts.current() == SavedDraft() and "is damaged" in warnings[0]
    assert [path.read_text()[-6:] for path in tmp_path.iterdir()] == ["cut sh"]
