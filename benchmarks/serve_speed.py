"""`golf serve` in Chromium: the wait for a verdict, the list of 400 tasks, and 1,000 edits.

Usage: serve_speed.py verdicts tuning|held-out [PROBLEM...]
       serve_speed.py list [TASKS]     TASKS is a folder of ARC tasks; by default they are made up
       serve_speed.py edits

A wait runs from the edit's input event to the frame that shows a pass or a counterexample; the
"whole" wait, to the final verdict with the counterexample shrunk. An edit replaces all the text,
except that a "typed" one ends with eight keys.
"""

import contextlib
import itertools
import json
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import plain_problems
import psutil
from common import GOLF, timed, workspace
from playwright.sync_api import Page, sync_playwright

EDITS = 5
KEYS_A_SECOND = 8
TARGETS = {"wrong": 100, "right": 300}  # milliseconds
QUIET = "background-networking component-update sync quic gpu"
STOPWATCH = """() => {
    addEventListener('beforeinput', event => { window.typed = event.timeStamp }, true);
    window.nextVerdict = () => window.wait = new Promise(done => {
        let first;
        const watcher = new MutationObserver(() => {
            const {state, verdict: word} = verdict.dataset;
            if (state == 'stale') return;
            if (state == 'current') watcher.disconnect();
            requestAnimationFrame(() => {
                const whole = performance.now() - typed;
                first ??= whole;
                if (state == 'current') done([first, whole, word]);
            });
        });
        watcher.observe(verdict, {attributes: true});
    });
}"""


@contextlib.contextmanager
def browser() -> Iterator[Page]:
    with sync_playwright() as playwright:
        flags = [f"--disable-{each}" for each in QUIET.split()]
        page = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
        page = page.new_page()
        yield page


@contextlib.contextmanager
def serving(root: Path) -> Iterator[tuple[str, psutil.Process]]:
    command = [*GOLF, "serve", "--no-open", "--port", "0"]
    with subprocess.Popen(command, cwd=root, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.stdout.readline().split()[-1], psutil.Process(server.pid)
        finally:
            server.terminate()


def wait_for_list(page: Page) -> None:
    page.wait_for_selector("#summary:not(:has-text('still to judge'))", timeout=3_600_000)


def open_first(page: Page, url: str) -> None:
    page.goto(url)
    wait_for_list(page)
    page.click("#problems a")
    page.wait_for_selector("#settings", state="attached")
    page.evaluate(STOPWATCH)


def edit(page: Page, source: str) -> tuple[float, float, str]:
    page.focus(".cm-content")
    page.keyboard.press("Control+a")
    page.evaluate("void nextVerdict()")
    page.keyboard.insert_text(source)
    return page.evaluate("wait")


def typed(page: Page, source: str) -> tuple[float, float, str]:
    """The wait after the last of some keys, each of which starts a check."""
    edit(page, source[:-8])
    page.keyboard.type(source[-8:-1], delay=1000 / KEYS_A_SECOND)
    page.evaluate("addEventListener('beforeinput', nextVerdict, {once: true, capture: true})")
    page.keyboard.type(source[-1])
    return page.evaluate("wait")


def waits(page: Page, root: Path, right: str, wrong: list[str]) -> dict[str, float]:
    """The median of each kind. The workbench caches no verdict."""
    found = {}

    def measure(kind: str, sources: list[str], make: Callable[..., tuple] = edit) -> None:
        every = []
        for source in itertools.islice(itertools.cycle(sources), EDITS):
            time.sleep(0.5)
            every.append(make(page, source if make is typed else f"{source}\n#{len(every)}"))
            assert every[-1][2] == "pass" or kind != "right", source
            if every[-1][2] == "pass" and kind != "right":
                print(f"false pass, timed as a wrong edit: {source!r}")
        found[kind] = statistics.median(each[0] for each in every)
        if kind != "right":
            found[f"{kind}, whole"] = statistics.median(each[1] for each in every)

    edit(page, right)
    measure("wrong", wrong)
    measure("right", [right])
    measure("wrong, typed", wrong, typed)
    edit(page, f"{right}\n#")  # so that there is a step, which shows that it is under way
    page.click("#finding-tab")
    page.fill("#budget", "600")
    page.click("[value=shorten]")
    page.wait_for_selector("#found li")
    measure("wrong, shortening", wrong)
    assert page.get_attribute("#job", "data-state") == "running"
    page.click("#stop")
    page.wait_for_selector("#job[data-state=done]")
    (root / "draft.py").write_text(f"{wrong[0]}\n#d")
    start = time.perf_counter()
    subprocess.run([*GOLF, "check", "draft.py"], cwd=root, capture_output=True)
    return found | {"golf check": 1000 * (time.perf_counter() - start)}


def verdicts(page: Page, half: str, *chosen: str) -> None:
    every = []
    for plain in plain_problems.load(half):
        if not chosen or plain.name in chosen:
            with workspace() as root:
                plain_problems.install([plain], root)
                wrong = [each.source.decode() for each in plain.wrong]
                with serving(root) as (url, _):
                    open_first(page, url)
                    every.append(waits(page, root, plain.right[0].decode(), wrong))
            print(plain.name, *(f"{k} {v:.0f} ms;" for k, v in every[-1].items()), flush=True)
    baseline = statistics.median(each["golf check"] for each in every)
    for kind in [*every[0]][:-1]:
        target = TARGETS[kind.partition(",")[0]]
        middle, worst = (pick(each[kind] for each in every) for pick in (statistics.median, max))
        met = sum(each[kind] <= target for each in every)
        print(f"{kind}: median {middle:.0f} ms, worst {worst:.0f} ms;", end=" ")
        print(f"{met} of {len(every)} within {target} ms; {middle / baseline:.2f} of `golf check`")


def _made_up_tasks(root: Path) -> Path:
    (folder := root / "tasks").mkdir()
    for task in range(1, 401):
        grids = [
            [[(task + case + x * y) % 10 for x in range(9)] for y in range(9)] for case in range(5)
        ]
        pairs = [{"input": grid, "output": grid[::-1]} for grid in grids]
        (folder / f"task{task:03}.json").write_text(json.dumps({"train": pairs, "test": []}))
        (entries := root / f"solutions/task{task:03}/python3").mkdir(parents=True)
        (entries / "a.py").write_text("p=lambda g:g[::-1]")
    return folder


def listing(page: Page, tasks: str = "") -> None:
    def opening(url: str) -> float:
        start = time.perf_counter()
        page.goto(url)
        assert page.locator("#problems a").count() == 400
        return time.perf_counter() - start

    with workspace() as root:
        timed(
            [*GOLF, "new", "--cases", Path(tasks).resolve() if tasks else _made_up_tasks(root)],
            root,
        )
        for cache in ("empty", "full"):
            with serving(root) as (url, _):
                start, first = time.perf_counter(), opening(url)
                wait_for_list(page)
                whole, again = time.perf_counter() - start, opening(url)
            print(f"cache {cache}: it opens in {first:.2f} s as the server starts,", end=" ")
            print(f"has every best after {whole:.1f} s, and then opens in {again:.2f} s")
        baseline = timed([*GOLF, "rank"], root)[0]
    print(f"`golf rank` takes {baseline:.2f} s; opening takes {again / baseline:.2f} of that")


def edits(page: Page) -> None:
    def sample() -> tuple[int, float, float]:
        time.sleep(1)
        family = [server, *server.children(recursive=True)]
        session.send("HeapProfiler.collectGarbage")
        heap = session.send("Runtime.getHeapUsage")["usedSize"]
        return len(family), sum(each.memory_info().rss for each in family) / 2**20, heap / 2**20

    plain = next(iter(plain_problems.load("tuning")))
    sources = [
        plain.right[0].decode(),
        *(each.source.decode() for each in plain.wrong),
        "def f(",
        "1/0",
    ]
    session, samples = page.context.new_cdp_session(page), []
    with workspace() as root:
        plain_problems.install([plain], root)
        with serving(root) as (url, server):
            open_first(page, url)
            for number in range(1, 1101):
                page.keyboard.insert_text("#")  # an edit whose check is dropped half-way
                page.wait_for_timeout(number % 30)
                page.keyboard.press("Backspace")
                page.wait_for_selector("#verdict:is([data-state=current], [data-state=empty])")
                edit(page, f"{sources[number % len(sources)]}\n#{number}")
                if number % 500 == 100:
                    samples.append(sample())
                    line = "{} processes, {:.1f} MiB; the page's heap {:.1f} MiB"
                    print(f"after {number:,} verdicts: {line.format(*samples[-1])}", flush=True)
    print("last to first:", *(f"{b / a:.3f}" for a, b in zip(samples[0], samples[-1], strict=True)))


if __name__ == "__main__":
    with browser() as opened:
        {"verdicts": verdicts, "list": listing, "edits": edits}[sys.argv[1]](opened, *sys.argv[2:])
