"""One report, opened from file:// in real browsers."""

import base64
import itertools
import json
import math
import os
import re
import shutil
import zlib

import pytest

from golfbench.base.files import locked
from golfbench.store import evidence, history
from golfbench.store.evidence import Timing
from golfbench.store.history import Credit
from golfbench.store.workspace import Entry
from golfbench.workflow import problems
from support.browsers import until, watched_page
from support.helpers import DOUBLE, ROOT, Shop

HTML = '</code></pre><img src=x onerror="document.title=1"><script>alert(1)</script>&amp;'
NASTY = f"lambda n:n*2+0\t#{HTML}\x1b é\N{NO-BREAK SPACE}\r#  "
PACKED = b"#coding:L1\nlambda n:n*2#\xff\xfe"
STEPS = ["def f(n):\n m=n+n\n return m", "def f(n):m=n+n;return m", "lambda x:2*x"]
PHONE, DESK = {"width": 390, "height": 720}, {"width": 1280, "height": 800}
TRAINING = 7
LONG = "def f(n):\n" + " n+=0\n" * 30 + " return n*2"


def packed(source):
    data = base64.b85encode(zlib.compress(source.encode(), 9)).decode()
    return f"import zlib,base64;exec(zlib.decompress(base64.b85decode({data!r})))"


RECORDS = [LONG + "#and a comment", packed(LONG + "#and a comment"), packed(LONG)]


def accept(shop, problem, name, source, seconds=None, author="me"):
    """What `golf submit` and `golf bench` would store, without the time that they take."""
    source = source if isinstance(source, bytes) else source.encode()
    credit = Credit(author, technique=author)
    with history.writing(shop.workspace):
        history.accept(shop.workspace, Entry(problem, name, "3"), source, credit, store=True)
    if seconds:
        workload = problems.info(shop.workspace, problem).workload
        curve = [[1, seconds], [2, 2 * seconds]]
        timing = Timing(evidence.source_id(source, "3"), workload, 1, seconds, 0.0, 2, True, curve)
        evidence.add_timing(shop.workspace, problem, timing, {})


def build(shop):
    untimed = shutil.ignore_patterns("c", "javascript", "perl", "ruby")  # the plots omit these
    numpad = "solutions/numpad-knight"
    shutil.copytree(ROOT / numpad, shop.root / numpad, ignore=untimed)
    shop.bundled("spiral-knight")

    shop.problem(DOUBLE + f", statement={HTML!r}", name="p é")
    for source in STEPS:
        accept(shop, "p é", "slow", source, 2e-3)
    accept(shop, "p é", "fast", "lambda n:n+n", 1e-3)
    accept(shop, "p é", "packed", PACKED)
    accept(shop, "p é", "<i>nasty", NASTY, 3e-3, HTML)
    shop.entry("<b>wrong", f"lambda n:{HTML!r}", problem="p é")

    for name in ("deleted", "edited", "waiting"):
        shop.problem(DOUBLE + ", score='chars'" * (name == "waiting"), name=name)
        accept(shop, name, "old", "lambda n:n*2+0")
    accept(shop, "deleted", "best", "lambda n:n*2")
    (shop.root / "solutions/deleted/python3/best.py").unlink()
    shop.entry("old", "lambda n:n*2+0+0", problem="edited")
    shop.entry("new", "lambda é:é*2", problem="waiting")

    shop.problem(DOUBLE, name="zipped")
    accept(shop, "zipped", "plain", RECORDS[0], 1e-3)
    accept(shop, "zipped", "small", RECORDS[1], 2e-3)
    accept(shop, "zipped", "small", RECORDS[2])

    pairs = [{"input": [[n, 1]], "output": [[1, n]]} for n in range(TRAINING + 2)]
    task = {"train": pairs[:TRAINING], "test": pairs[TRAINING:]}
    shop.write("solutions/arc/task.json", json.dumps(task))
    shop.problem("cases='task.json'", name="arc")
    shop.entry("three", "p=lambda g:3", problem="arc")
    shop.problem("examples=[(([[1]],), [[2]])]", name="matrix")
    shop.entry("same", "lambda m:m", problem="matrix")
    shop.write("solutions/table/cases.csv", "".join(f"{n},{n * n}\n" for n in range(2, 12)))
    shop.problem("cases='cases.csv'", name="table")
    shop.write("theirs.csv", "problem,bytes\ndeleted,12\nedited,6\nnumpad-knight,70\n")
    shop.golf("report", "-o", "site", "--against", "theirs.csv")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Built once, by whichever test process comes first."""
    base = tmp_path_factory.getbasetemp()
    root = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "report é"
    root.mkdir(exist_ok=True)
    with locked(root):
        if not (root / "site/index.html").exists():
            build(Shop(root))
    return root / "site"


def address(site, problem):
    return next(site.glob(f"problems/{problem}*/index.html")).as_uri()


@pytest.fixture(scope="module")
def tab(chromium):
    page = watched_page(chromium, has_touch=True)
    yield page
    page.context.close()


@pytest.fixture
def visit(site, tab):
    def go(problem="", size=DESK):
        tab.set_viewport_size(size)
        tab.goto("about:blank")  # a visit to the same address would keep its sort
        tab.goto(address(site, problem) if problem else (site / "index.html").as_uri())
        return tab

    tab.faults.clear()
    yield go
    assert tab.faults == []
    assert all(url.startswith(("file:", "data:")) for url in tab.urls)


def boxes(locator):
    return locator.evaluate_all("all => all.map(each => each.getBoundingClientRect().toJSON())")


def alts(page, selector):
    """Of pictures that did load."""
    return page.locator(selector).evaluate_all("all => all.map(it => it.naturalWidth && it.alt)")


def test_every_numpad_entry_can_be_named_by_mouse_tap_and_keyboard(visit):
    page = visit("numpad", PHONE)
    rows = page.locator("#ranking tbody tr:has(.key) .name").all_inner_texts()
    timed = [re.match(r"([A-Z]+)([a-z0-9-]+).*Python.(.)", row).groups() for row in rows]
    assert len(timed) == page.locator("#ranking td:has-text('±')").count() > 10
    names = [f"{name}, Python {python}" for _, name, python in timed]
    for figure in page.locator("figure:has(.dots, .lines)").all():
        labels, said = figure.locator(".label"), figure.locator("output")
        assert labels.locator("text").all_text_contents() == [letter for letter, *_ in timed]
        labels.first.focus()
        for name in names:
            assert said.inner_text().startswith(name)
            page.keyboard.press("Tab")
        figure.scroll_into_view_if_needed()
        found = boxes(labels)
        centres = [(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2) for box in found]
        apart = min(math.dist(*pair) for pair in itertools.combinations(centres, 2))
        assert apart > found[0]["width"] > 18
        ways = itertools.cycle([page.mouse.move, page.touchscreen.tap])
        for name, centre, point in zip(names, centres, ways, strict=False):
            point(*centre)
            assert said.inner_text().startswith(name)
    assert page.inner_text(".legend .chosen a") == timed[-1][1]
    colours = page.locator(".dots .marked circle").evaluate_all(
        "all => all.map(each => getComputedStyle(each).fill)"
    )
    assert len(set(colours)) == len(colours) > 1


def test_one_long_entry_does_not_squash_the_rest(visit):
    page = visit("numpad")
    *rest, longest = [box["x"] for box in boxes(page.locator(".dots .label"))]
    (plot,), (jump,) = boxes(page.locator(".dots")), boxes(page.locator(".dots .break"))
    assert max(rest) - min(rest) > plot["width"] / 2
    assert max(rest) < jump["x"] < longest


def test_labels_keep_the_order_of_lengths_and_stay_near_their_points(visit):
    page = visit("numpad")
    lengths = map(int, page.locator("#ranking td:nth-child(2)").all_inner_texts())
    places = [box["x"] for box in boxes(page.locator(".dots .label"))]
    for (short, left), (long, right) in itertools.combinations(
        zip(lengths, places, strict=True), 2
    ):
        assert short == long or left < right
    leaders = page.locator(".dots .leader").evaluate_all(
        "all => all.map(it => it.getTotalLength())"
    )
    assert max(leaders) < 80


def test_an_arc_task_says_what_it_asks_and_shows_every_training_pair(visit):
    page = visit("arc")
    assert "Write a function p that turns each input grid" in page.inner_text(".asked")
    shown = [re.findall(r"pair (\d)|rows (\d+)", alt) for alt in alts(page, ".asked img")]
    pairs = [[str(n + 1), f"{n}1", f"1{n}"] for n in range(TRAINING)]
    assert [list(map("".join, each)) for each in shown] == pairs


def test_a_problem_made_from_cases_shows_some(visit):
    page = visit("table")
    assert "There are 10 cases." in page.inner_text(".asked")
    assert page.locator(".asked td").all_inner_texts()[:4] == ["f(2)", "4", "f(3)", "9"]


def test_a_rewrite_is_shown_whole_and_a_cut_newline_is_marked(visit):
    _, joined, rewritten = visit("p-").locator("#steps li").all()
    assert [text[0] for text in joined.locator(".cut").all_text_contents()] == ["⏎", "⏎"]
    assert rewritten.locator("pre").all_inner_texts() == STEPS[1:]


@pytest.mark.parametrize("problem", ["", "numpad", "spiral", "arc", "p-", "zipped"])
def test_no_page_or_table_scrolls_sideways(visit, problem):
    page = visit(problem)
    for size in (DESK, PHONE):
        page.set_viewport_size(size)
        spare = "all => all.map(each => each.scrollWidth - each.clientWidth)"
        assert set(page.locator("html, .wide, .picture").evaluate_all(spare)) == {0}


def test_a_phone_shows_name_bytes_and_time_together(visit):
    page = visit("numpad", PHONE)
    assert page.locator("#ranking th:visible").all_inner_texts() == ["Bytes", "Entry", "Time"]
    assert all(0 < box["right"] <= 390 for box in boxes(page.locator("#ranking td:visible")))
    assert "Checked: all 130 inputs" in page.inner_text("#entry-1")


def test_wide_pictures_fit_a_phone_whole_and_open_at_full_size(visit):
    page = visit("spiral", PHONE)
    page.press("summary", "Enter")
    assert len(set(found := alts(page, ".asked img"))) == 3
    assert "From 34, stuck on 15 after 15 moves" in found[0]
    pictures = page.locator("img")
    sizes = pictures.evaluate_all("all => all.map(it => [it.naturalWidth, it.naturalHeight])")
    for box, (width, height) in zip(boxes(pictures), sizes, strict=True):
        assert 0 <= box["left"] < box["right"] <= 390
        assert round(box["width"]) == min(width, 358)
        assert box["height"] / box["width"] == pytest.approx(height / width, rel=0.01)
    with page.expect_navigation():
        pictures.nth(2).tap()
    assert boxes(page.locator("svg"))[0]["width"] == sizes[2][0] > 390


def test_the_census_is_on_the_site_with_its_maps(visit):
    page = visit("spiral")
    page.click("nav >> text=Census")
    assert page.inner_text(":target").count("confirmed") == 6
    assert [alt.split(",")[0] for alt in alts(page, ":target img")] == [
        "The starts near the corner",
        "All the starts",
    ]


def test_an_entry_edited_since_its_timing_is_plotted_as_untimed_and_leaves_no_star(visit):
    page = visit("zipped")
    assert page.locator("#ranking td:nth-child(5)").all_inner_texts() == ["untimed", "1 ms ± 0%"]
    assert page.locator("#ranking tr:has-text('★'), .plot .marked").count() == 0
    assert "An untimed entry might be faster" in page.inner_text("main")
    (small, plain), (band,) = boxes(page.locator(".dots .label")), boxes(page.locator(".band"))
    assert band["top"] < small["top"] < small["bottom"] < band["bottom"] < plain["top"]
    assert small["right"] < plain["left"]
    page.focus(".dots .label")
    assert re.match("small.*untimed", page.inner_text("figure:has(.dots) output"))


def test_a_packed_record_is_called_packed_and_shows_the_source_inside(visit):
    page = visit("zipped")
    assert "packed" in page.inner_text("#ranking tbody tr")
    assert page.locator("#entry-1 pre:visible").all_inner_texts() == [LONG]
    page.click("#entry-1 summary")
    assert page.locator("#entry-1 pre:visible").all_inner_texts() == [LONG, RECORDS[2]]
    assert json.loads(page.get_attribute("#entry-1 button", "data-copy")) == RECORDS[2]
    _, first, second = page.locator("#steps li").all()
    assert f"has {len(RECORDS[0])} bytes, and is the same as before" in first.inner_text()
    assert first.locator("pre").inner_text() == RECORDS[0]
    assert f"Packed. The source inside has {len(LONG)} bytes:" in second.inner_text()
    assert second.locator(".cut").all_inner_texts() == ["#and a comment"]
    assert not re.search("rewrite|zlib", page.inner_text("#steps"))


@pytest.mark.parametrize("size", [DESK, PHONE])
def test_a_chosen_label_and_its_caption_are_both_in_the_window(visit, size):
    def check(label):
        (circle,), (caption,) = boxes(label), boxes(page.locator("figure:has(.dots) output"))
        assert 0 <= circle["top"] < circle["bottom"] <= caption["top"]
        assert caption["bottom"] <= size["height"] + 1

    page = visit("numpad", size)
    labels = page.locator(".dots .label").all()
    by_height = sorted(labels, key=lambda label: boxes(label)[0]["top"])
    at_the_foot = (
        "(it, room) => scrollBy(0, it.getBoundingClientRect().bottom - innerHeight + room)"
    )
    page.keyboard.press("Tab")
    for label in (by_height[0], by_height[-1]):
        label.evaluate(at_the_foot, 2)
        label.focus()
        check(label)
    by_height[0].evaluate(at_the_foot, 60)
    by_height[0].tap()
    check(by_height[0])


@pytest.mark.parametrize(
    ("problem", "last", "outcome"),
    [
        ("deleted", "12 bytes: best (since deleted)", "deleted. The best now is “old”, with 14"),
        ("edited", "14 bytes: old", "been changed. The best now is “old”, with 16 bytes."),
        ("waiting", "12 chars: new (not yet accepted)", "The best entry is not yet accepted"),
    ],
)
def test_the_history_says_where_it_differs_from_the_ranking(visit, problem, last, outcome):
    page = visit(problem)
    assert page.locator("#steps li").last.inner_text().startswith(last)
    assert outcome in page.inner_text("#outcome")


def test_a_wrong_arc_answer_is_shown_in_a_call_of_p(visit):
    page = visit("arc")
    assert page.locator(".case span").all_inner_texts() == ["call p([[0, 1]])", "got 3"]
    assert "f(" not in page.inner_text("main")
    shown = visit("matrix").locator(".case span").all_inner_texts()
    assert shown == ["call f([[1]])", "expected [[2]]", "got [[1]]"]


def test_of_two_equal_lengths_only_the_faster_is_starred(visit):
    page = visit("p-")
    assert page.locator("#ranking td:nth-child(2)").all_inner_texts()[:2] == ["12", "12"]
    assert page.locator("#ranking tr:has-text('★') a").all_inner_texts() == ["fast"]
    assert page.locator("#outcome").count() == 0


def test_the_overview_never_adds_bytes_to_characters(visit):
    numpad = min(len(path.read_bytes()) for path in ROOT.glob("solutions/numpad*/python*/*.py"))
    page = visit()
    total = f"{numpad + 12 + 14 + 16 + len(RECORDS[2])} bytes and 12 chars, over 6 of 10 problems"
    assert total in page.inner_text("#total")
    assert page.locator("#problems th").all_inner_texts()[1:3] == ["Best in bytes", "Best in chars"]


def test_markup_in_code_and_statements_is_shown_as_text(visit):
    page = visit("p-")
    assert HTML + "\\x1b" in page.inner_text("#entry-4 pre")
    assert HTML.replace("&amp;", "&") in page.inner_text(".asked")  # it is Markdown
    assert page.locator("main :is(img, script, b, i:not(.key))").count() == 0
    assert (page.title(), page.locator("svg.plot").count()) == ("p é", 3)


def test_sorting_copy_and_download_by_keyboard_alone(visit):
    def use(text):
        """Tab on to the next control with this text, and press Enter."""
        for _ in range(40):
            page.keyboard.press("Tab")
            if page.evaluate("document.activeElement.textContent") == text:
                assert (
                    page.evaluate("getComputedStyle(document.activeElement).outlineWidth") == "2px"
                )
                return page.keyboard.press("Enter")
        pytest.fail(f"the keyboard does not reach {text}")

    page = visit()
    with page.expect_navigation():
        use("p é")
    names = page.locator("#ranking tbody a")
    use("Time")
    assert names.all_inner_texts() == ["fast", "slow", "<i>nasty", "packed"]
    page.keyboard.press("Enter")
    assert names.all_inner_texts() == ["<i>nasty", "slow", "fast", "packed"]
    use("<i>nasty")
    use("Copy")
    page.wait_for_selector(":target >> text=Copied")
    assert page.evaluate("navigator.clipboard.readText()") == NASTY
    page.keyboard.press("Shift+Tab")  # the entry before has only Download
    with page.expect_download() as started:
        page.keyboard.press("Enter")
    assert started.value.suggested_filename == "packed.py"
    assert started.value.path().read_bytes() == PACKED


def test_gains_sort_largest_first_and_the_sort_outlasts_back_reload_and_new_rows(visit):
    def shown():
        arrow = "it => getComputedStyle(it, '::after').content"
        gains = page.locator("#against td:nth-child(2)").all_inner_texts()
        return gains, page.locator("#against [aria-sort] button").evaluate(arrow)

    page = visit()
    page.click("#against th:has-text('We are')")
    gains, arrow = shown()
    assert (gains[:2], gains[2].split()[1], arrow) == (["10 behind", "2 behind"], "ahead", '" ▼"')
    page.click("#against th:has-text('We are')")
    rising = gains[::-1], '" ▲"'
    assert shown() == rising
    with page.expect_navigation():
        page.click("#against a")
    page.go_back()
    assert shown() == rising
    page.evaluate("new Promise(done => { onhashchange = () => done(); location.hash = 'total' })")
    page.reload()
    assert shown() == rising
    assert page.locator("#problems [aria-sort]").count() == 0
    page.locator("#against").evaluate("""table => {
        const body = table.tBodies[0];
        body.innerHTML = [...body.rows].reverse().map(row => row.outerHTML).join("");
        table.dispatchEvent(new Event("rows"));
    }""")
    assert shown() == rising


def test_copy_and_download_in_firefox(site, firefox):
    firefox.open(address(site, "p-"))
    firefox.click("#entry-4 [data-copy]")
    assert until(firefox.clipboard) == NASTY
    firefox.click("#entry-3 [download]")
    assert firefox.downloaded("packed.py").read_bytes() == PACKED
