"""The workbench as a golfer uses it: in real browsers, with the real server and judge."""

import json
import runpy

import pytest

from golfbench import api
from golfbench.exchange import reading
from golfbench.store.workspace import Entry
from golfbench.tools.improve import storing
from golfbench.tools.improve.starts import Start
from support.browsers import until, watched_page
from support.helpers import DOUBLE, LEAP
from support.serving import Editor, says

HTML = '</textarea></pre><img src=x onerror="document.title=1"><script>alert(1)</script>{{7*7}}'
ODD = b"#coding:L1\nlambda n:\tn*2#\x01\x1b\x7f\x80\x85\xa0\xad\xe9\xff\r\n#\r#"
LONG = "def double(number):\n    result = number + number\n    return result"
FLIP = [{"input": [[1, 2]], "output": [[2, 1]]}, {"input": [[3, 0, 4]], "output": [[4, 0, 3]]}]


def stored(server, problem, source, name, **options):
    """As a teammate would, from outside the page."""
    file = server.shop.write("draft.py", source)
    api.submit([file], workspace=server.shop.root, problem=problem, name=name, **options)


def test_the_list_has_search_bests_and_gains_and_follows_the_disk(page, server):
    record = "published=[__import__('golfbench').Published(bytes=10)]"
    solved = server.problem(f"{DOUBLE}, title={'Twice ' + HTML!r}, {record}")
    server.shop.entry("short", "lambda n:n*2", problem=solved)
    unsolved = server.problem()
    page.goto(server.url)
    says(page, f"[data-key={solved}]", "12 bytes")
    assert page.inner_text(f"[data-key={solved}] td:nth-child(3)") == "2 (10)"
    says(page, f"[data-key={unsolved}]", "unsolved")
    server.shop.entry("new", "lambda n:n+n+0", problem=unsolved)
    says(page, f"[data-key={unsolved}]", "14 bytes")
    found = Start(Entry(unsolved, "found", "3"), b"lambda n:n+n", "new", "")
    storing.store(server.shop.workspace, found, b"lambda n:n+n+0", "bytes", print)
    says(page, f"[data-key={unsolved}]", "improved (golf improve saved 2 bytes)")
    says(page, "#summary", "golf improve has saved 2 bytes")
    assert HTML in page.inner_text("#problems") and not page.query_selector("main img")
    page.type("#query", "no such")
    says(page, "#none", "No problem matches")
    page.fill("#query", "TWICE short")
    assert page.locator("#problems tbody tr:visible").count() == 1
    page.keyboard.press("Enter")
    says(page, "h1", f"Twice {HTML}")
    assert page.faults == []


def tab_to(page, selector, key="Tab"):
    for _ in range(60):
        if page.evaluate("selector => document.activeElement.matches(selector)", selector):
            return
        if page.evaluate("document.activeElement.matches('.cm-content')"):
            page.keyboard.press("Escape")
        page.keyboard.press(key)
    pytest.fail(f"the keyboard does not reach {selector}")


def test_ambiguous_cases_are_picked_among_on_the_page(page, server):
    page.goto(server.url)
    page.click("nav a:last-child")
    page.fill("[name=name]", "versions")
    page.fill("[name=cases]", "3 -> 1.10\n<b> -> 2.5")
    says(page, "#preview", "f('<b>')")
    page.click("#preview p:has-text(\"'1.10'\") button")
    says(page, "#preview", "pasted arrows")
    page.fill("[name=cases]", "3 -> 1.10\n<b> -> 2.6")  # the choice was for another text
    page.click("[data-mend]")
    assert page.evaluate("document.activeElement.selectionStart") == len("3 -> 1.10")
    page.click("#preview p:has-text(\"'1.10'\") button")
    says(page, "#preview", "pasted arrows")
    page.click("#create")
    says(page, "#list_cases", '"1.10"')


def test_from_pasted_cases_to_a_shortened_entry_by_keyboard_alone(page, server):
    keys = page.keyboard
    page.goto(server.url)
    tab_to(page, "nav a:last-child", "Shift+Tab")
    with page.expect_navigation():
        keys.press("Enter")
    page.wait_for_selector("[name=name]:focus")
    keys.type("by keys")
    keys.press("Tab")
    keys.insert_text('"abc", 2 -> "aabbcc"\n"golf", 1 -> "golf"\n"xy", 3 -> "xxxyyy"')
    says(page, "#preview", "f('xy', 3)")
    assert not (server.shop.root / "solutions/by keys").exists()
    tab_to(page, "#create")
    keys.press("Enter")
    says(page, "#list_cases", '"aabbcc"')
    keys.type('def f(s,n):\n\treturn "".join([c*n for c in s])')
    says(page, "#verdict[data-state=current]", "pass")
    tab_to(page, "#cases-tab")
    keys.press("ArrowRight")
    keys.press("ArrowRight")
    tab_to(page, "[value=shorten]")
    keys.press("Enter")
    says(page, "#found", "bytes")
    tab_to(page, "#stop")
    keys.press("Enter")
    says(page, "#job-status", "Stopped.")
    tab_to(page, "[data-take]")
    keys.press("Enter")
    length = int(page.inner_text("#found strong >> nth=0"))
    tab_to(page, ".cm-content", "Shift+Tab")
    keys.press("Control+Shift+Enter")
    says(page, "#submitted", f"Stored as the new entry mine, with {length} bytes")
    assert len((server.shop.root / "solutions/by keys/python3/mine.py").read_bytes()) == length < 45
    says(page, "#ranking", "mine")
    until(
        lambda: server.shop.workspace.leaderboard.exists() and "by keys" in server.shop.leaderboard
    )
    tab_to(page, "#finding-tab")
    keys.press("ArrowRight")
    tab_to(page, "#ranking button")
    assert page.faults == []


def test_text_from_the_page_never_becomes_code(page, server):
    nasty = (
        f'"""\\\n");raise SystemExit(1)#\'\'\' \u2028{HTML} [a](javascript:alert(1)) {{title}}\\'
    )
    page.goto(f"{server.root}new")
    page.fill("[name=cases]", f"{json.dumps(nasty)} -> 1\n\"__import__('os')\" -> 2")
    page.click("#asked-tab")
    page.fill("[name=statement]", nasty)
    page.fill("[name=name]", '../"')
    page.click("#create")
    says(page, "#outcome", "cannot be the name of a problem")
    page.reload()
    assert page.input_value("[name=statement]") == nasty
    page.fill("[name=name]", title := '../nasty",="')
    says(page, "#preview", "2 cases")
    page.click("#create")
    says(page, "#question", HTML)
    folder = server.shop.root / "solutions/nasty"
    made = runpy.run_path(str(folder / "problem.py"))["problem"]
    assert (made.title, made.statement) == (title, nasty)
    assert json.loads((folder / "cases.json").read_text())[0]["args"] == [nasty]
    says(page, "#list_cases", "raise SystemExit(1)")
    page.wait_for_selector("#settings", state="attached")
    assert page.input_value("#settings [name=statement]") == nasty
    assert not page.query_selector("#side :is(img, script, a)")
    assert page.faults == []


def test_counts_verdicts_and_where_it_differs(edit):
    editor = edit("oracle=lambda n: 'abcdef'[:n], domain=[(n,) for n in range(7)]")
    page = editor.page
    editor.server.shop.entry("best", "lambda n:'abcdef'[:n]", problem=editor.problem)
    assert editor.verdict("lambda n:'abédef'[:n]") == "wrong"
    editor.says("#counts", "22 bytes 1 over the best, 21 21 chars ties the best, 21")
    editor.says("#verdict", "f(3)")
    assert page.locator("#verdict .differs").all_inner_texts() == ["c", "é"]
    editor.says("#verdict .where", "column 3")
    assert editor.verdict("def f(n):print'abcdef'[:n]") == "error"
    page.click("text=Judge it as Python 2")
    assert (editor.verdict(), page.input_value("#dialect")) == ("pass", "2")
    page.select_option("#dialect", "3")
    assert editor.verdict() == "error"


def test_a_stale_verdict_is_never_shown_as_current(edit):
    editor = edit()
    page, right = editor.page, "lambda n:n*2"
    assert editor.verdict(right) == "pass"
    page.evaluate("""() => {
        window.seen = [];
        new MutationObserver(() => seen.push(
            [document.querySelector('.cm-line').textContent, verdict.dataset.verdict]
        )).observe(document.body, {subtree: true, childList: true, attributes: true});
    }""")
    for pause in range(0, 120, 8):  # so that some verdicts arrive just after the next edit
        page.keyboard.type("0")
        page.wait_for_timeout(pause % 50)
        page.keyboard.press("Backspace")
        page.wait_for_timeout(pause)
    assert editor.verdict() == "pass"
    shown = {(text, verdict) for text, verdict in page.evaluate("seen") if verdict}
    assert {(right, "pass")} <= shown <= {(right, "pass"), (f"{right}0", "wrong")}
    editor.server.shop.problem(DOUBLE.replace("2 * n", "3 * n"), editor.problem)
    editor.says("#verdict[data-state=current]", "wrong")


def test_a_failure_shows_before_it_is_shrunk(edit):
    editor = edit(f"{DOUBLE}, examples=[((19,), 38)]")
    editor.type("import time\nlambda n:time.sleep(.4)or n*3")
    editor.says("#verdict[data-state=failing]", "f(19)")
    assert editor.verdict() == "wrong"
    editor.says("#verdict", "f(1)")


def test_arc_grids_are_pictures(page, server):
    task = server.shop.write("flip.json", json.dumps({"train": FLIP, "test": FLIP[:1]}))
    api.new("flip", [task], workspace=server.shop.root)
    editor = Editor(page, server, "flip")
    assert editor.verdict("p=lambda g:g") == "wrong"
    page.wait_for_selector("#question img")
    drawn = "all => all.map(img => img.naturalWidth > 0 && img.alt.split(':')[0])"
    expected = ["Training pair 1", "Training pair 2", "The failing case"]
    expected = [expected[2], *expected[:2], "Case 1", "Case 2"]
    until(lambda: page.eval_on_selector_all("main img", drawn) == expected)
    editor.says("#verdict", "item [0][0]")


def test_any_input_runs_confined_with_standard_error(edit):
    editor = edit()
    page, secret = editor.page, editor.server.shop.write("secret", "x")
    editor.type(f"import sys\ndef f(n):print({HTML!r},file=sys.stderr);return n*3")
    editor.run("500")
    editor.says("#ran [aria-label='Standard error']", HTML)
    editor.says("#ran [aria-label=Result]", "1500")
    editor.says("#ran", "expected 1000")
    page.click("#verdict[data-state=current] [data-run]")
    editor.says("#ran", "f(1)")
    editor.type(f"print(input()[::-1]);open({str(secret)!r},'w')")
    editor.run(stdin="abc")
    editor.says("#ran", "PermissionError")
    editor.says("#ran [aria-label='Standard output']", "cba")
    editor.server.shop.problem(DOUBLE.replace("2 * n", "3 * n"), editor.problem)
    page.wait_for_selector("#ran.stale")
    assert secret.read_text() == "x" and not page.query_selector("main img")


def test_shorten_outlasts_a_reload_and_its_steps_are_taken_and_undone(edit):
    editor = edit()
    page = editor.page
    editor.type(LONG)
    editor.start("shorten", 600)
    page.wait_for_selector("#found .cut")
    assert editor.verdict("lambda n:n*3") == "wrong"  # while it runs
    page.reload()
    editor.says("#job-name", "Shorten: running")
    until(lambda: 0 < page.evaluate("progress.value") < 1)
    page.click("#stop")
    editor.says("#job-status", "Stopped.")
    assert all(page.locator("#found .trick").all_inner_texts())
    page.click("[data-take]")
    assert editor.verdict() == "pass"
    assert int(page.inner_text("#found strong >> nth=0")) == len(editor.text) < len(LONG)
    page.click("text=Undo")
    assert editor.text == "lambda n:n*3"
    editor.start("shorten")
    editor.says("#job-status", "must pass before it can be shortened")


def test_fill_search_and_pack(edit):
    editor = edit()
    page = editor.page
    editor.type("lambda n:n*$K")
    editor.start("fill")
    editor.says("#found", "fill $K = 2")
    page.click("[data-take]")
    assert (editor.text, editor.verdict()) == ("lambda n:n*2", "pass")
    page.wait_for_selector("#job[data-state=done]")

    editor.type("lambda n:")
    page.click("#searching summary")
    assert page.input_value("#table").startswith("n,goal\n0,0\n1,2\n")
    page.fill("#template", "n<<$K")
    page.click("[value=search]")
    editor.says("#found", "n<<1")
    page.click("[data-take]")
    editor.holds("lambda n:n<<1")
    page.click("text=Undo")
    assert editor.text == "lambda n:"
    page.wait_for_selector("#job[data-state=done]")

    editor.type(source := "lambda n:n*2" + "+0" * 200)
    editor.start("pack", 0.3)
    editor.says("#found", "It unpacks to")
    page.click("[data-take]")
    assert editor.verdict() == "pass"
    assert "Stored" in editor.submit("packed")
    packed = editor.entry("packed").read_bytes()
    assert len(packed) < len(source) / 2
    page.click("#unpack")
    editor.holds(api.unpack(packed).source.decode())


def test_submit_says_when_it_is_longer_or_breaks_a_counterexample(edit):
    editor = edit(f"{LEAP}, domain=[(y,) for y in range(1, 500)]")
    page, right = editor.page, "lambda y:y%(4+12*(y%25<1))<1"
    editor.type("lambda y:y%4<1")
    assert "Not stored. Wrong answer on this input" in editor.submit()
    editor.type("lambda y:y%4<1<y%9999")
    assert "Not stored. Wrong answer on an input that has caught an entry" in editor.submit()
    editor.says("#verdict[data-state=current]", "has caught an entry before")
    assert not editor.entry("mine").exists()
    editor.type(f"{right}#")
    assert "new entry mine" in editor.submit()
    editor.type(right)
    assert "1 byte saved (29 → 28)" in editor.submit()
    editor.type(f"{right}###")
    assert "3 bytes longer than mine, which has 28" in editor.submit()
    assert editor.entry("mine").read_text() == right
    page.evaluate("submit.requestSubmit(); document.getElementById('name').value = 'theirs'")
    editor.says("#submitted", "Before your last edit")
    assert page.is_disabled("#force")
    assert "longer" in editor.submit("mine")
    page.click("#force")
    editor.says("#submitted", "3 bytes longer (28 → 31)")

    editor.says("#history tbody tr >> nth=0", "31")
    editor.type("typed, and in no entry")
    editor.click("history", "#history [aria-label$='with 29 bytes']")
    assert editor.text == f"{right}#"
    editor.says("#ranking", "31")
    page.fill("#name", "other")
    page.select_option("#dialect", "2")
    editor.click("ranking", "button")
    assert (editor.text, page.input_value("#name")) == (f"{right}###", "mine")
    page.keyboard.press("Control+z")
    fields = page.input_value("#name"), page.input_value("#dialect")
    assert (editor.text, *fields) == (f"{right}#", "other", "2")
    editor.click("history", "#aside li:has-text('typed, and in') button")
    assert editor.text == "typed, and in no entry"


def test_a_post_and_links_hold_the_draft(edit):
    editor = edit()
    page = editor.page
    stored(editor.server, editor.problem, "lambda n:n*2+0", "mine", author=HTML)
    editor.says("#ranking", HTML)
    editor.type("lambda n:n*3")
    page.click("text=Copy post")
    editor.says("#shared", "Only code that passes")
    editor.type("lambda n:n*2")
    page.click("text=Copy post")
    editor.says("#shared", "Copied the post")
    assert editor.clipboard().startswith("# Python 3, <s>14</s> 12 bytes")
    for site in ("ATO", "TIO"):
        editor.from_menu(f">> text=Copy {site} link")
        until(lambda site=site: editor.clipboard().startswith(f"https://{site.lower()}."))
        assert reading.read_link(editor.clipboard()).programs[0].source == b"lambda n:n*2"


def test_every_byte_survives_the_editor_and_invisible_ones_are_shown(edit):
    editor = edit()
    page, keys = editor.page, editor.page.keyboard
    editor.open_file(ODD)
    keys.press("Control+End")
    keys.press("Tab")
    keys.type("é")
    page.click("#more summary")
    page.fill("#escape", "\\x02")
    keys.press("Enter")
    source = ODD + b"\t\xe9\x02"
    assert (editor.verdict(), page.inner_text("#bytes")) == ("pass", str(len(source)))
    shown = "".join(page.locator(".cm-content .odd").all_inner_texts())
    assert shown == r"\x01\x1b\x7f\u0080\u0085\u00a0\u00ad\r\r\x02"
    assert page.locator(".cm-highlightTab").count() == 2
    editor.submit("odd")
    assert editor.entry("odd").read_bytes() == source
    page.click("#more summary")
    page.fill("#escape", "\\xfe")
    keys.press("Enter")
    assert "new entry raw" in editor.submit("raw")
    editor.says("#history", "raw")
    assert editor.entry("raw").read_bytes() == source + b"\xfe"
    assert not page.query_selector("[data-notice=followed]")
    editor.from_menu("#copy")
    editor.says("#shared", "Use Download")
    page.focus(".cm-content")
    keys.press("Control+End")
    keys.insert_text("€")
    editor.says("#verdict[data-state=current]", "€ cannot be saved in iso8859-1")

    editor.open_file(every := bytes(range(256)) + "é😀\u200b\r\n".encode())
    for key in ("Control+a", "Control+x", "Control+v"):
        keys.press(key)
    editor.says("#bytes", str(len(every)))
    editor.verdict()
    page.reload()
    editor.loaded()
    assert editor.download() == ("raw.py", every)
    page.evaluate("text => navigator.clipboard.writeText(text)", pasted := "a\r\nb\rc\t\x01")
    editor.type("x")
    keys.press("Control+v")
    editor.holds(f"x{pasted}")
    editor.type("lambda n:n*2\n")
    page.click("text=Trim the final newline")
    assert editor.text == "lambda n:n*2"


def test_a_change_on_disk_shows_and_overwrites_nothing_typed(edit):
    editor = edit()
    page, file = editor.page, editor.entry("theirs")
    editor.server.shop.write(file, "lambda n:n*2+0+0\n")
    editor.click("ranking", "button")
    editor.verdict()
    file.write_text("lambda n:n*2+0\n")
    editor.holds("lambda n:n*2+0")
    editor.type("lambda n:n+n#typed")
    file.write_text("lambda n:2*n")
    editor.says("[data-notice=disk]", "theirs.py changed on disk")
    editor.says("#ranking strong", "12")
    assert editor.text == "lambda n:n+n#typed"
    page.click("text=Open the file's text")
    assert editor.text == "lambda n:2*n"
    editor.says("#aside", "lambda n:n+n#typed")


def test_a_file_outside_the_problems_folder_is_followed_too(edit, server):
    factor = server.shop.write("factor.txt", "2")
    editor = edit(f"oracle=lambda n, k=int(open({str(factor)!r}).read()): k * n, domain=[(1,)]")
    assert editor.verdict("lambda n:n*2") == "pass"
    editor.says("#ranking", "No entry")
    factor.write_text("3")
    editor.says("#verdict[data-state=current]", "wrong")


def luminance(page, selector, style):
    script = f"e => getComputedStyle(e).{style}.match(/[0-9.]+/g).slice(0, 3).map(Number)"
    return sum(page.eval_on_selector(selector, script)) / 765


def test_a_phone_in_the_dark(chromium, server):
    page = watched_page(chromium, viewport={"width": 390, "height": 800}, color_scheme="dark")
    name = server.problem(f"{DOUBLE}, title='{'long' * 30}'")
    server.shop.entry("a-very-long-name-" * 4 + "x", "lambda n:n*2", problem=name)
    editor = Editor(page, server, name)
    assert editor.verdict(f"lambda n:'{'x' * 300}'") == "wrong"
    page.wait_for_selector("#settings", state="attached")
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    assert luminance(page, "#work", "backgroundColor") < 0.2
    assert luminance(page, ".cm-line span", "color") > 0.5
    too_wide = """[document.documentElement, ...document.querySelectorAll('.pane, #tabs')]
        .filter(each => each.scrollWidth > Math.min(390, each.clientWidth)).length"""
    for tab in page.query_selector_all("#tabs button"):
        tab.dispatch_event("click")
        assert page.evaluate(too_wide) == 0, tab.inner_text()
    for address in (server.url, f"{server.root}new"):
        page.goto(address)
        assert page.evaluate(too_wide) == 0
    assert page.faults == []
    page.context.close()


def test_copy_and_download_in_firefox(firefox, server):
    def shows(selector, text):
        script = "return document.querySelector(arguments[0])?.textContent ?? ''"
        until(lambda: text in firefox.run(script, selector))

    name, text = server.problem(), "lambda n:\tn*2#é\x1b"
    server.shop.entry("plain", text, problem=name)
    server.shop.entry("latin", ODD, problem=name)
    firefox.open(server.address(name))
    firefox.click("#ranking-tab")
    firefox.click("#ranking [aria-label^='Open plain']")
    shows("#verdict[data-state=current]", "pass")

    def copied(*buttons):
        firefox.run("shared.textContent = ''")
        for button in buttons:
            firefox.click(button)
        shows("#shared", "Copied the")
        return firefox.clipboard()

    assert copied("#more summary", "#copy") == text
    assert copied("[data-export=post]").startswith("# Python 3, 17 bytes")
    for site in ("ato", "tio"):
        link = copied("#more summary", f"[data-export={site}]")
        assert reading.read_link(link).programs[0].source == text.encode()
    firefox.click("#ranking [aria-label^='Open latin']")
    firefox.click("#more summary")
    firefox.click("#download")
    assert firefox.downloaded("latin.py").read_bytes() == ODD.replace(b"\r\n", b"\n")
    firefox.open("about:blank")


def test_a_difference_is_settled_on_the_page(edit):
    editor = edit("examples=[((1,), 31), ((2,), 28), ((4,), 30), ((7,), 31), ((12,), 31)]")
    page = editor.page
    editor.says("#grounds", "a is an integer from 1")
    assert editor.verdict("lambda m:28 if m==2 else 30 if m in(4,6,9,11)else 31") == "pass"
    editor.says("#verdict", "Right on all 5 cases. Nothing else was tried.")
    editor.click("rules", "[data-rule=reference]")
    editor.says("#reference", "The reference is reference.py")
    assert editor.verdict("lambda m:[31,28,30][(m==2)+2*(m==4)]") == "differs"
    assert "it differs from reference.py" in editor.submit()
    assert page.input_value("#verdict .ruling input") == "30"
    page.click("text=Add as a case")
    editor.says("#verdict .word", "wrong")
    assert editor.verdict("lambda m:28+(62648012>>m*2&3)") == "differs"
    editor.submit()
    page.click("#regardless")
    editor.says("#ranking", "disagrees with the reference")
    page.click("text=The input is invalid")
    editor.says("#verdict .word", "pass")
    editor.says("#grounds", "from 1 to 12")
    page.click("#facts summary")
    page.click("[data-text='a: at most 12']")
    editor.says("#verdict .word", "differs")
