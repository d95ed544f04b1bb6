"""The workbench with languages other than Python."""

import json

from support.browsers import until

FEW = "oracle=lambda n: 2 * n, domain=[(1,), (7,)]"
PYTHON, PERL = "lambda n:n*2", "print<>*2"
HIGHLIGHTED = """import(new URL('../codemirror/index.js', location)).then(cm =>
    cm.EditorView.findFromDOM(document.querySelector('.cm-editor')).state.facet(cm.language)?.name)"""


def highlights(page, name):
    until(lambda: page.evaluate(HIGHLIGHTED) == name)


def test_the_editor_the_gap_and_the_ranking_follow_the_language(edit):
    editor = edit(FEW)
    page = editor.page
    editor.server.shop.entry("a", PYTHON, problem=editor.problem)
    assert editor.verdict(PYTHON) == "pass"
    highlights(page, "python")
    editor.says("#bytes-gap", "ties the best, 12")
    page.select_option("#dialect", label="Perl")
    highlights(page, "perl")
    assert (editor.verdict(), editor.text) == ("error", PYTHON)
    assert page.inner_text("#bytes-gap") == ""
    editor.show("finding")
    assert page.is_visible("#python-only") and not page.is_visible("#tools")
    assert editor.verdict(PERL) == "pass"
    assert "Stored as the new entry b," in editor.submit("b")
    assert editor.download() == ("b.pl", PERL.encode())
    editor.says("#bytes-gap", "ties the best, 9")
    editor.says("#aside", "Python 3, the shortest that passed")
    editor.says("#aside", "Perl, the shortest that passed")
    page.reload()
    editor.holds(PERL)
    assert page.input_value("#dialect") == "perl"

    editor.click("ranking", "[data-language=python] button")
    assert (editor.text, page.input_value("#dialect")) == (PYTHON, "3")
    editor.says("#bytes-gap", "ties the best, 12")
    assert page.locator("#ranking td:first-child").all_inner_texts() == ["1", "2", "1", "1"]
    page.keyboard.press("Control+z")
    assert (editor.text, page.input_value("#dialect")) == (PERL, "perl")
    highlights(page, "perl")


def test_a_workspaces_language_comes_and_goes_and_the_draft_keeps_it(edit, server):
    editor = edit(FEW)
    page = editor.page
    record = '[camel]\nsuffix = ".camel"\nexecutable = "perl"\nreadable = ["{prefix}/lib"]'
    file = server.shop.write("languages.toml", record)
    page.wait_for_selector("#dialect [value=camel]", state="attached")
    page.set_input_files("#file", {"name": "a.camel", "mimeType": "", "buffer": PERL.encode()})
    editor.holds(PERL)
    assert (editor.verdict(), page.input_value("#dialect")) == ("pass", "camel")
    highlights(page, None)
    file.write_text("[camel")
    editor.says("#verdict", "languages.toml")
    page.reload()
    editor.holds(PERL)
    file.unlink()
    editor.says("#verdict", "'camel' is not a known language")
    assert page.input_value("#dialect") == "camel"


def test_what_the_last_release_left_in_the_browser_comes_back(edit):
    editor = edit(FEW)
    page = editor.page
    settings = json.loads(page.get_attribute("body", "data-settings"))
    fields = {"python": "2", "name": "a", "entry_text": ""}
    left = {
        "unsent": fields | {"text": "unsent", "entry": "", "stamp": "1.1", "base": "", "time": 1},
        "kept": fields | {"text": "#long lost", "why": "kept"},
    }
    for kind, value in left.items():
        key = f"golfbench {settings['workspace']} {kind} {json.dumps(settings['draft'])} 1"
        page.evaluate(
            "([key, value]) => localStorage.setItem(key, value)", [key, json.dumps(value)]
        )
    page.reload()
    editor.holds("unsent")
    assert page.input_value("#dialect") == "2"
    editor.says("#aside", "Python 2, kept")
