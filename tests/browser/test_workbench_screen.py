"""The workbench as one screen: its cases, rules, keys and words."""

import json
import re

import pytest

from golfbench import api
from support.browsers import until, watched_page
from support.helpers import DOUBLE
from support.serving import Editor, in_view, says, tap

PASTED = """Test cases:
"abc", 2 -> "aabbcc"
"golf", 1 -> "golf"
"xy", 3 -> "xxxyy"
"", 4 -> ""
"a b", 2 -> "aa  bb"
"""
SIXTY = f"examples={[((n,), n * n) for n in range(60, 0, -1)]}, complete=True"
LINE_HEIGHT = "parseFloat(getComputedStyle(document.querySelector('.cm-line')).lineHeight)"
ALWAYS_SHOWN = "#counts", "#editor", "#verdict .word", "#submit"


@pytest.mark.parametrize(("width", "height", "scheme"), [(1280, 800, "light"), (390, 720, "dark")])
def test_from_a_mistyped_case_to_a_post_without_scrolling(chromium, server, width, height, scheme):
    page = watched_page(chromium, viewport={"width": width, "height": height}, color_scheme=scheme)
    keys = page.keyboard

    def shows(selector, text):
        says(page, selector, text)
        in_view(page, selector)

    page.goto(f"{server.root}new")
    page.wait_for_selector("[aria-selected=true]")
    keys.insert_text(f"Can it stretch {width}?")
    tap(page, "[name=cases]")
    keys.insert_text(PASTED)
    shows("#preview tbody tr:nth-child(3)", "'xxxyy'")
    tap(page, "#create")
    shows("h1", f"Can it stretch {width}?")
    page.wait_for_selector("#list_cases li", state="attached")
    tap(page, "#editor")
    keys.insert_text('lambda s,n:"".join([c*n for c in s])')
    shows("#verdict[data-state=current] .headline", "Wrong answer on case 3.")
    in_view(page, "#verdict .lines")
    assert page.locator("#editor").bounding_box()["height"] >= 8 * page.evaluate(LINE_HEIGHT)
    tap(page, "[data-case]")
    shows("[data-number='3'][data-verdict=wrong]", '"xxxyyy"')
    tap(page, "[data-number='3'] [data-edit]")
    keys.insert_text('"xxxyyy"')
    tap(page, "#case .main")
    shows("#said", "Mended the case")
    shows("#verdict[data-verdict=pass]", "Right on all 5 cases")
    shows("[data-number='3'][data-verdict=pass]", '"xy", 3')

    tap(page, "#finding-tab")
    tap(page, "[value=shorten]")
    page.wait_for_selector("#found li")
    tap(page, "#stop")
    shows("#job[data-state=done] #job-status", "Stopped.")
    tap(page, "#found li:first-child [data-take]")
    until(lambda: int(page.inner_text("#bytes")) < 36)
    shows("#verdict[data-verdict=pass] .word", "pass")
    tap(page, "#submit button")
    shows("#submitted .done", "Stored as the new entry mine")
    tap(page, "[data-export=post]")
    shows("#shared", "Copied the post.")
    post = page.evaluate("navigator.clipboard.readText()")
    stored = server.shop.root / f"solutions/Can it stretch {width}/python3/mine.py"
    assert post.startswith(f"# Python 3, {stored.stat().st_size} bytes")
    assert stored.read_text() in post
    for selector in ALWAYS_SHOWN:
        in_view(page, selector)
    assert page.evaluate("document.documentElement.scrollHeight") == height
    assert page.faults == []
    page.context.close()


def test_a_case_that_the_first_draft_fails_is_mended_in_place(page, server):
    page.goto(f"{server.root}new")
    page.wait_for_selector("[aria-selected=true]")
    page.fill("[name=name]", "mended")
    page.fill("[name=cases]", "1 -> 2\n7 -> 1\n3 -> 6")
    page.click("#draft-tab")
    page.fill("[name=reference]", "lambda n:n*2")
    page.click("#create")
    says(page, "#outcome", "at f(7): it gives 14, not 1; see line 2 of the cases")
    tap(page, "#outcome [data-mend]")
    page.keyboard.insert_text("4")
    page.click("#create")
    page.wait_for_url(server.address("mended"))
    listed = api.edit("mended", workspace=server.shop.root).cases
    assert [case.expected for case in listed] == [2, 14, 6]


def marks(editor):
    script = "rows => rows.map(row => row.dataset.verdict)"
    editor.page.wait_for_selector("#list_cases:not(.waiting):not(:has(.stale))")
    return editor.page.eval_on_selector_all("#list_cases [data-number]", script)


def test_every_case_is_listed_with_what_the_code_gave_and_can_be_changed(edit):
    editor = edit(SIXTY)
    page = editor.page
    noisy = "import sys\ndef f(n):print('at',n,file=sys.stderr);print(n*n+(n==9)+1//(n-2)*0)"
    assert editor.verdict(noisy) in ("wrong", "error")
    assert marks(editor) == [*["pass"] * 51, "wrong", *["pass"] * 6, "error", "pass"]
    editor.says("#tally", "58 right, 2 wrong")
    editor.says("[data-number='52']", "82")
    editor.says("[data-number='52'] .more", "at 9")
    editor.says("[data-number='59'] .more", "ZeroDivisionError")
    page.check("#only-wrong")
    assert page.locator("#list_cases li:visible").count() == 2
    page.uncheck("#only-wrong")
    for source in ("lambda n:n*n+(n==9)", "lambda n:n**2-(n==9)"):  # the second is tried on 9 first
        editor.verdict(source)
        editor.says("#verdict", "Wrong answer on case 52.")
    tap(page, "[data-case]")
    tap(page, "[data-number='52'] [data-edit]")
    for selector in ALWAYS_SHOWN:
        in_view(page, selector)
    tap(page, "#case-delete")
    editor.says("#said", "Removed the case f(9).")
    editor.says("#verdict[data-state=current]", "Right on all 59 inputs.")
    page.click("[data-notice=deleted] >> text=Undo")
    editor.says("#verdict[data-state=current]", "Wrong answer on case 52.")
    editor.says("[data-number='52'] .expected", "81")
    page.click("[data-number='52'] [data-edit]")
    page.click("#case-delete")
    editor.says("#verdict[data-state=current]", "Right on all 59 inputs.")

    page.click("#add-case")
    page.fill("#case-arguments", "1, 2")
    page.fill("#case-expected", "3")
    page.keyboard.press("Enter")
    editor.says("#said .fault", "give 1 value as the arguments")
    page.fill("#case-arguments", "-1")
    page.keyboard.press("Enter")
    editor.says("#verdict[data-state=current]", "Wrong answer on case 60.")
    listed = api.edit(editor.problem, workspace=editor.server.shop.root).cases
    assert [(case.args, case.expected) for case in listed[-2:]] == [((1,), 1), ((-1,), 3)]


def test_a_picture_has_its_wrong_line_in_view_and_is_mended_as_text(edit):
    lines = [f"{n:>70}" for n in range(60)]
    editor = edit(f"examples=[((), {chr(10).join(lines)!r})], compare='text'")
    page = editor.page
    editor.verdict("for n in range(60):print('%70d'%(n+(n==40)))")
    editor.says("#list_cases mark", "41")
    page.locator(".got").scroll_into_view_if_needed()
    in_view(page, "#list_cases mark")
    page.click("[data-edit]")
    page.fill("#case-expected", page.input_value("#case-expected").replace("40", "41"))
    page.keyboard.press("Control+Enter")
    editor.says("#tally", "1 right, 0 wrong")
    editor.verdict("#coding:l1\n√")  # it cannot be saved, so nothing runs
    editor.says("#tally", "1 case")


def test_an_answer_typed_for_one_input_is_not_offered_for_the_next(edit):
    editor = edit("examples=[((1,), 2), ((2,), 4), ((9,), 18)]")
    editor.verdict("lambda n:n*2")
    editor.click("rules", "[data-rule=reference]")
    editor.says("#reference", "The reference is reference.py")
    editor.verdict("lambda n:n*2+(n==3)")
    editor.page.fill(".ruling input", "7")
    editor.verdict("lambda n:n*2+(n==4)")
    assert editor.page.input_value(".ruling input") == "8"


def test_a_long_table_has_pages(edit):
    editor = edit("examples=[((n,), -n) for n in range(400)], complete=True")
    assert editor.verdict("lambda n:-n*(n!=333)") == "wrong"
    editor.page.click("[data-case]")
    in_view(editor.page, "[data-number='334'][data-verdict=wrong]")
    editor.page.click("text=Earlier")
    editor.says("#tally", "300 right, 0 wrong")


def test_the_question_rules_reference_and_name_are_edited_in_place(edit, server):
    editor = edit("examples=[(('ab',), ['a', 'b']), (('dc',), ['c', 'd'])]")
    page = editor.page
    assert editor.verdict("lambda s:[*s]") == "wrong"
    page.click("[data-setting=statement]")
    page.keyboard.insert_text("List the *letters*.")
    page.fill("[name=title]", "Letters?")
    page.fill("[name=seconds]", "-1")
    page.click("#settings button")
    editor.says("#said .fault", "“Seconds for a case” is -1; it must be a positive number")
    page.fill("[name=seconds]", "2")
    page.select_option("[name=compare]", "unordered")
    page.select_option("[name=io]", "function, argv")
    page.uncheck("[name=allow_crash]")
    page.fill("[name=reference]", "sorted#typed, and not saved yet")
    page.click("#settings button")
    editor.says("#said", "Saved.")
    assert page.input_value("[name=compare]") == "unordered"
    editor.says("#question em", "letters")
    editor.says("h1", "Letters?")
    editor.says("#verdict[data-state=current] .word", "pass")
    until(lambda: page.get_attribute("[name=seconds]", "value") == "2")
    page.click("text=Save the reference")
    editor.says("#reference", "The reference is reference.py")

    page.fill("[name=folder]", server.problem().upper())
    page.click("#settings button")
    editor.says("#said .fault", "already exists")
    page.fill("[name=folder]", "letters")
    page.click("#settings button")
    page.wait_for_url(server.address("letters"))
    editor.loaded()
    assert editor.text == "lambda s:[*s]"
    changed = api.edit("letters", workspace=server.shop.root).settings
    assert (changed["compare"], changed["seconds"]) == ("unordered", 2)
    assert ([*changed["io"]], changed["allow_crash"]) == (["function", "argv"], False)
    editor.says("[name=io] [selected]", "function, argv")
    assert (server.shop.root / "solutions/letters/reference.py").read_text().startswith("sorted#")
    page.faults.clear()  # of requests that the move cut short


def test_the_keys_and_run(edit):
    editor = edit(f"{DOUBLE}, seconds=600")
    page, keys = editor.page, editor.page.keyboard
    editor.show("ranking")
    editor.verdict("lambda n:n*2")
    keys.press("Control+Enter")
    in_view(page, "[data-number='1'][data-verdict=pass]")
    assert editor.text == "lambda n:n*2" and not editor.entry("mine").exists()
    editor.run("f(4567)")
    editor.says("#ran [aria-label=Result]", "9134")
    page.fill("#arguments", "10**20")
    page.focus(".cm-content")
    keys.press("Control+Enter")
    editor.says("#ran [aria-label=Result]", f"{2 * 10**20}")
    in_view(page, "#ran")
    editor.run(stdin="3")
    editor.says("#ran", "To call a function, give its arguments")
    editor.verdict("def f(n):\n while n>99:0\n return n*2")
    editor.run("100")
    page.click("#stop-run")
    editor.says("#ran", "Stopped.")
    editor.run("seven")
    editor.says("#ran .fault", "seven cannot be the arguments (NameError")


def test_run_says_when_a_convention_changes_the_input(edit):
    squares = [((n,), n * n) for n in range(1, 9)]
    editor = edit(f"examples={squares}, sequence='nth', rules='stackexchange', complete=True")
    assert editor.verdict("lambda n:-~n*-~n") == "pass"
    editor.run("3")
    editor.says("#ran", "The input 3 is given to your code as f(2)")
    editor.says("#ran", "counting from 0")


def test_blanks_ranges_and_brackets(edit):
    editor = edit()
    page, keys = editor.page, editor.page.keyboard
    editor.show("finding")
    page.click("#options summary")
    page.fill("#ranges", "Z=1..5")
    editor.verdict("lambda n:n*$K")
    editor.says("#verdict", "It has blanks")
    assert "SyntaxError" not in page.inner_text("#verdict")
    page.click("[data-fill]")
    editor.says("#found", "fill $K = 2")
    page.wait_for_selector("#job[data-state=done]")
    editor.type("lambda n:(?)*0+(?)*0")
    editor.start("fill", 0.1)
    editor.says("#job-status", "The time ran out before a filling was found")

    editor.type("lambda n:8*")
    page.fill("#budget", "30")
    page.click("#searching summary")
    page.fill("#table", "n,goal\n1,4\n2,5\n7,10")
    page.fill("#template", "n+$K")
    keys.press("Enter")
    editor.says("#job-name", "Search")
    editor.says("#found li:first-child", "n+3")
    tap(page, "#found li:first-child [data-take]")
    editor.holds("lambda n:8*(n+3)")
    in_view(page, "#editor")


def test_a_hole_is_packed_for_characters_and_ranked_by_both(edit, server):
    text = "The quick brown fox jumps over the lazy dog, while five boxing wizards jump quickly."
    editor = edit(f"examples=[((), {text!r})], rules='code.golf'")
    server.shop.entry("plain", source := f"print({text!r})", problem=editor.problem)
    assert editor.verdict(source) == "pass"
    editor.start("pack", 0.2)
    editor.says("#job-status", "chars.")
    editor.page.click("[data-take]")
    assert editor.verdict() == "pass"
    editor.submit("packed")
    editor.says("#ranking thead", "Rank by chars")
    editor.says("#ranking", "packed")
    cells = "rows => rows.map(row => [0, 2].map(at => row.cells[at].textContent))"
    assert editor.page.eval_on_selector_all("#ranking tbody tr", cells) == [["1", "2"], ["2", "1"]]


def test_wrong_cells_and_missing_rows_are_drawn_and_counted(page, server):
    pairs = [{"input": [[n] * 30] * 30, "output": [[n] * 30] * 30} for n in (1, 2)]
    task = server.shop.write("same.json", json.dumps({"train": pairs, "test": []}))
    api.new("same", [task], workspace=server.shop.root)
    editor = Editor(page, server, "same")
    editor.verdict("p=lambda g:[[10,-1,0]+g[0][3:]]+g[1:]")
    assert "3 wrong cells" in page.get_attribute("#verdict img", "alt")
    in_view(page, "#verdict img")
    editor.verdict("p=lambda g:g[1:]")
    assert re.search("1 missing row|1 row missing", page.get_attribute("#verdict img", "alt"))


def test_the_selection_an_entrys_name_and_the_words(edit, server):
    editor = edit()
    page, keys = editor.page, editor.page.keyboard
    editor.verdict("lambda n:n*2#é😀")
    keys.press("Shift+ArrowLeft")
    editor.says("#selection", "Selected: 4 bytes, 1 char, U+1F600")
    keys.press("Shift+ArrowLeft")
    keys.press("Shift+ArrowLeft")
    editor.says("#selection", "Selected: 7 bytes, 3 chars")
    assert "new entry x," in editor.submit("x.py")
    assert [path.name for path in editor.entry("x").parent.iterdir()] == ["x.py"]
    editor.says("#ranking", "x")
    said = [page.text_content("main")]
    for source in ("lambda n:n*", "lambda n:n*3", "lambda n:n*2#a longer one"):
        editor.verdict(source)
        said += [editor.submit(), page.inner_text("#verdict")]
    page.goto(f"{server.root}new")
    said.append(page.text_content("main"))
    assert not re.search(r"\b(quick|deep|level|did not load|submission)\b|--[a-z]", " ".join(said))
    assert "Your drafts are safe" in server.get("/").text


def test_the_list_sorts_by_gain_finds_states_and_survives_back(page, server):
    for name, record, source in [
        ("task002", 11, "lambda n:n*2"),
        ("task010", 2, "lambda n:n*2"),
        ("task011", 20, "lambda n:n*2"),
        ("task012", 5, "lambda n:n*3"),
    ]:
        published = f"published=[__import__('golfbench').Published(bytes={record})]"
        server.shop.problem(f"{DOUBLE}, {published}", name)
        server.shop.entry("a", source, problem=name)

    def found(query=None):
        if query:
            page.fill("#query", query)
        return page.locator("#problems tbody tr:visible a").all_inner_texts()

    page.goto(server.url)
    until(lambda: found("task solved") == ["task002", "task010", "task011"])
    until(lambda: found("task failing") == ["task012"] == found("task unsolved"))
    assert found("task2") == ["task002"]
    page.click("th:has-text('To gain') button")
    by_gain = ["task010", "task002", "task011", "task012"]
    assert found("task") == by_gain
    assert page.get_attribute("th:has-text('To gain')", "aria-sort") == "descending"
    page.click("text=task002")
    page.wait_for_selector("#editor")
    page.go_back()
    until(lambda: found() == by_gain)
