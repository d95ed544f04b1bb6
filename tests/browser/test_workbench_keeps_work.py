"""The workbench loses no typing and no found bytes, leaks no token, and ends at once."""

import json
import os
import shutil
import signal
import stat
import time
from pathlib import Path
from urllib.parse import urlsplit

import psutil
import pytest
from websockets.sync.client import connect

from golfbench import api
from golfbench.serve.drafts import DraftFiles, SavedDraft
from golfbench.serve.renames import DraftFolders
from support.browsers import until
from support.helpers import DOUBLE, ROOT
from support.serving import Editor, Server, says

LONG = "def double(number):\n    result = number + number\n    return result"
UNFINISHED = "def f(n):\n total = 0\n for i in range(n):\n  total += <b>{}</b>"


def test_text_that_an_edit_drops_is_kept(edit):
    editor = edit()
    page, keys = editor.page, editor.page.keyboard
    editor.type(UNFINISHED.format("typo"))
    for key in ("x", "Backspace", "Backspace", ">"):
        keys.press(key)
    editor.verdict()
    editor.show("history")
    assert page.is_hidden("#kept")
    editor.type("x")
    editor.type(UNFINISHED.format("held"))
    for _ in range(50):
        keys.press("Backspace")
    editor.type(UNFINISHED.format("pasted over"))
    editor.type("#" * 99)
    editor.verdict()
    page.reload()
    editor.says("#aside", "pasted over")
    kept = DraftFiles(
        editor.server.shop.root / ".golf/workbench" / editor.problem, pytest.fail
    ).aside()
    texts = {each.text for each in kept if len(each.text) > 20}
    assert texts == set(map(UNFINISHED.format, ("typo", "held", "pasted over")))
    editor.click("history", "#aside li:has-text('<b>typo</b>') button")
    assert editor.text == UNFINISHED.format("typo")


def test_steps_and_typing_outlast_a_crash_another_tool_a_restart_and_a_rename(page, shop):
    shop.problem(name="tri")
    with Server(shop) as old:
        editor = Editor(page, old, "tri")
        assert editor.verdict(LONG) == "pass"
        editor.start("shorten", 600)
        page.wait_for_selector("#found .cut")
        workers = psutil.Process(old.process.pid).children()
        max((w for w in workers if w.nice() > os.nice(0)), key=psutil.Process.create_time).kill()
        editor.says("#job-status", "can still be taken")
        shortened = page.locator("#found li").all_inner_texts()
        editor.type("lambda n:n*$K")
        editor.start("fill")
        editor.says("#found", "fill $K = 2")
        assert page.locator("#found li").all_inner_texts()[-len(shortened) :] == shortened
        old.process.kill()
        editor.says("#notices", "golf serve has stopped")
        editor.type(UNFINISHED.format("offline"))
        editor.type("y")
    (shop.root / "solutions/tri").rename(shop.root / "solutions/triangle")
    shop.problem(name="tri")
    with Server(shop, port=old.port) as new:
        fresh = Editor(page.context.new_page(), new, "tri")
        page.wait_for_url(new.address("triangle"))
        editor.says("#aside", "offline")
        editor.says("#found", "fill $K = 2")
        assert editor.text == "y"
        assert page.locator("#found li").all_inner_texts()[-len(shortened) :] == shortened
        page.click(f"[data-take] >> nth={-len(shortened)}")
        assert editor.verdict() == "pass" and len(editor.text) < len(LONG)
        assert fresh.text == "" and not fresh.page.query_selector("#aside li, #found li")


def test_pack_hands_over_before_it_ends(edit):
    editor = edit()
    editor.type("lambda n:n*2" + "+0" * 200)
    editor.start("pack", 600)
    editor.says("#found", "It unpacks to")
    assert [*editor.server.shop.root.glob(f".golf/workbench/{editor.problem}/found/*-pack.json")]
    editor.page.click("#stop")
    editor.page.wait_for_selector("#job[data-state=done]")
    editor.page.click("[data-take]")
    assert editor.verdict() == "pass" and len(editor.text) < 200


def test_a_later_submit_replaces_one_that_is_running(edit):
    editor = edit(f"{DOUBLE}, seconds=600")
    editor.type(slow := "import time\nlambda n:time.sleep(500)")
    editor.page.click("#submit button")
    editor.says("#submitted", "Submitting")
    editor.type("lambda n:n*2")
    assert "new entry mine, with 12 bytes" in editor.submit()
    assert editor.entry("mine").read_text() == "lambda n:n*2"
    editor.says("#notices", "a later Submit replaced it")
    editor.says("#aside", slow[-15:])


def test_an_open_page_follows_a_rename(edit, server):
    editor = edit()
    editor.type("lambda n:n*2")
    editor.submit()
    editor.verdict("lambda n:n*2#more")
    solutions, old = server.shop.root / "solutions", editor.problem
    (solutions / old).rename(solutions / f"{old} é")
    server.shop.problem(name=old)
    editor.page.wait_for_url(server.address(f"{old} é"))
    editor.loaded()
    assert (editor.text, editor.verdict()) == ("lambda n:n*2#more", "pass")
    assert not editor.page.query_selector("[data-notice=disk]")
    assert Editor(editor.page, server, old).text == ""
    editor.page.faults.clear()  # of requests that the move cut short


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        ("mv a c, edit c, new a", {"a": "", "b": "b", "c": "a"}),
        ("mv a c, mv b a, mv c b", {"a": "b", "b": "a"}),
        ("rm b, mv a b", {"b": "a"}),
        ("cp a c, rm a, new a", {"a": "", "c": "a"}),  # as git renames
        ("cp a c", {"a": "a", "c": ""}),
        ("rm a, new c", {"c": ""}),  # which may get the same inode
        ("cp a c, rm a, cp c a, rm c, edit a", {"a": "a"}),  # as git changes branch
    ],
)
def test_drafts_follow_their_problem(shop, steps, expected):
    solutions, root = shop.root / "solutions", shop.root / ".golf/workbench"
    for name in "ab":
        shop.problem(f"{DOUBLE}, title={name!r}", name)
        DraftFiles(root / name, pytest.fail).save(SavedDraft(name))
    DraftFolders(shop.workspace).follow()
    time.sleep(0.02)  # birth times are coarse
    for verb, *names in map(str.split, steps.split(",")):
        if verb in ("new", "edit"):
            shop.problem(f"{DOUBLE}, title={verb!r}", *names)
        else:
            act = {"mv": Path.rename, "cp": shutil.copytree, "rm": shutil.rmtree}[verb]
            act(*(solutions / name for name in names))
    DraftFolders(shop.workspace).follow()
    assert {
        name: DraftFiles(root / name, pytest.fail).current().text for name in expected
    } == expected
    assert len([*root.glob("*/draft.json")]) == 2


def test_a_draft_of_an_earlier_release_is_found_even_after_a_rename(page, shop):
    shutil.copytree(ROOT / "tests/formats/1-tables/.golf", shop.root / ".golf")
    shop.problem(name="triangle")
    with Server(shop) as server:
        Editor(page, server, "triangle").says("#aside", "n*n+n>>1#unfinished")
        shop.problem(name="tri")
        assert Editor(page, server, "tri").text == "lambda n:n*n+n>>1#unfinished"


@pytest.mark.parametrize("wsl", ["", "Ubuntu"])
def test_the_browser_gets_no_lasting_secret(page, shop, wsl):
    browser = shop.write("browser", '#!/bin/sh\necho "$@" > argv.tmp && mv argv.tmp argv\n')
    browser.chmod(0o700)
    env = {"BROWSER": str(browser), "WSL_DISTRO_NAME": wsl}
    with Server(shop, env=env, opening=True) as server:
        until((shop.root / "argv").exists)
        address = urlsplit(given := (shop.root / "argv").read_text().strip())
        assert server.token not in given and not (wsl and address.scheme == "file")
        if address.scheme == "file":
            assert stat.S_IMODE(Path(address.path).stat().st_mode) == 0o600
        assert server.get("/?ticket=").status == server.get("/?ticket=x").status == 403
        page.goto(given)
        page.wait_for_url(lambda url: server.token in url)
        says(page, "main", "no problems here yet")
        assert server.get(f"/?{address.query}").status == 403
    assert address.scheme != "file" or not Path(address.path).exists()


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_it_ends_whatever_is_running_and_leaves_nothing(shop, tmp_path, number):
    (scratch := tmp_path / "scratch").mkdir()
    busy = shop.root / "busy"
    busy.mkdir()
    mark = f"open({str(busy)!r} + '/%d' % os.getpid(), 'w').close()"
    shop.write("solutions/p/problem.py", f"import os\n{mark}\nsum(range(10**12))")  # deaf, in C
    source = {"text": "lambda n:n*2", "dialect": "3"}
    tool = {"do": "start", "tool": "shorten", "budget": 600, "score": "bytes", "pack": False}
    submit = {"do": "submit", "name": "a", "technique": "", "force": False, "regardless": False}
    with Server(shop, env={"TMPDIR": str(scratch)}) as server:
        with connect(f"{server.root.replace('http', 'ws', 1)}socket?problem=p", proxy=None) as link:
            for request in (tool, submit):
                link.send(json.dumps(request | source))
            until(lambda: len([*busy.iterdir()]) >= 3)
            children = psutil.Process(server.process.pid).children(recursive=True)
            assert list(scratch.iterdir())
            server.process.send_signal(number)
            assert server.process.wait(60) == 0
        assert not list(scratch.iterdir())
        until(lambda: not any(c.is_running() and c.status() != "zombie" for c in children))


def test_submit_compares_with_the_file_as_it_is_now(edit):
    editor = edit()
    editor.type("lambda n:n*2#".ljust(57, "a"))
    editor.submit()
    editor.verdict("lambda n:n*2#".ljust(55, "b"))
    editor.entry("mine").write_text(shorter := "lambda n:n*2#".ljust(52, "c"))
    editor.page.click("text=Keep mine")
    assert "3 bytes longer than mine, which has 52" in editor.submit()
    assert editor.entry("mine").read_text() == shorter


def test_submit_leaves_another_authors_entry(edit, server):
    editor = edit()
    file = server.shop.write("draft.py", "lambda n:n*2+0")
    place = {"workspace": server.shop.root, "problem": editor.problem}
    api.submit([file], **place, name="mine", author="somebody else")
    editor.type("lambda n:n*2")
    said = editor.submit("mine")
    (ours,) = editor.entry("mine").parent.glob("mine-*.py")
    assert f"new entry {ours.stem}," in said
    assert (editor.entry("mine").read_text(), ours.read_text()) == (file.read_text(), editor.text)
    editor.says("#ranking", ours.stem)
    editor.says("#ranking", "somebody else")
