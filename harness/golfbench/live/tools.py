"""The tasks shorten, fill, pack and search, each of which sends its steps as it finds them."""

import contextlib
import re
from collections.abc import Callable, Iterator
from pathlib import Path

from golfbench import api
from golfbench.api import shortening
from golfbench.api.filling import worded
from golfbench.api.searching import Hit
from golfbench.api.spans import named_spans
from golfbench.judge import tidy, verdict
from golfbench.live import encoding
from golfbench.live.languages import PYTHON_ONLY
from golfbench.live.messages import Data, Step, ToolReply
from golfbench.live.session import Session, as_file
from golfbench.tools.fill import shape
from golfbench.workflow import problems
from golfbench.workflow.judging import Candidate


def _step(
    before: bytes,
    after: bytes,
    trick: str,
    plain: bytes | None = None,
    unit: str = "bytes",
    caveat: str = "",
) -> Step:
    """If given, `plain` is shown in place of an unreadable diff."""
    old, new, unpacked = map(encoding.to_text, (before, after, plain or b""))
    return Step(before=old, after=new, trick=trick, plain=unpacked, unit=unit, caveat=caveat)


@contextlib.contextmanager
def _sending_steps(
    live: Session, data: bytes, name: str, step_of: Callable[[api.Event], Step | None]
) -> Iterator[Path]:
    """Yields the path of a file that holds the data, for a verb to work on."""

    def listen(event: api.Event) -> None:
        if step := step_of(event):
            live.tell({"event": "step", "step": step})
        elif event.kind != "result":
            live.forward(event)

    with as_file(data, name, f"the {Path(name).stem}") as path, api.monitor(listen):
        yield path


def _require_native(live: Session, dialect: str) -> None:
    languages = live.home.languages
    if dialect and not languages.of(languages.checked(dialect)).native:
        raise api.InputError(PYTHON_ONLY)


def _draft(live: Session, text: str, dialect: str) -> Candidate:
    _require_native(live, dialect)
    return live.draft(text, dialect)


def _on_draft(live: Session, draft: Candidate, budget: float) -> Data:
    """The keywords that shorten, pack and fill share."""
    place = {"workspace": live.home.root, "problem": live.problem}
    return {**place, "python": draft.entry.python, "budget": budget}


def _ranges(text: str, code: str) -> dict[str, range]:
    """The ranges of the blanks that the code has. A form may still hold those of earlier code."""
    tight = re.sub(r" ?(=|\.\.) ?", r"\1", " ".join(text.split()))
    given = named_spans(re.findall(r"[^\s,;]+", tight), "the range of")
    blanks = re.findall(r"\$(\w+)", code)
    return {name: span for name, span in given.items() if name.removeprefix("$") in blanks}


def _must_pass(result: api.Result, verb: str) -> None:
    if not result.passed:
        raise api.InputError(f"the code must pass before it can be {verb}: {result.message}")


def shorten(
    live: Session, text: str, budget: float, dialect: str = "", score: str = "", pack: bool = False
) -> ToolReply:
    """When it is interrupted, it replies with the best that it has."""
    draft, told = _draft(live, text, dialect), list[shortening.Step]()
    source, unit = draft.data, score or problems.info(live.home, live.problem).unit

    def shown(step: shortening.Step) -> Step:
        caveat = "It fits the table, which is the whole problem." if step.rests_on_cases else ""
        return _step(step.before, step.after, "; ".join(step.tricks), step.plain, unit, caveat)

    def step_of(event: api.Event) -> Step | None:
        if event.kind != "step":
            return None
        told.append(event.data)
        return shown(event.data)

    with _sending_steps(live, source, "draft.py", step_of) as file:
        options = _on_draft(live, draft, budget)
        (result,) = api.shorten_files([file], score=unit, pack=pack, **options)
    if result is None:
        return {"summary": [], "steps": None}
    _must_pass(result, "shortened")
    saved = f"{result.before} → {result.score} {result.unit}."
    lines = [saved if result.saved else "Nothing shorter was found.", *result.taken_back]
    if trimmed := tidy.forms(source)[0][1]:
        lines.append(f"It began by trimming {trimmed}.")
    standing = result.steps or ([] if result.taken_back else told)
    steps = list(map(shown, standing))
    if result.saved and not any(each.after == result.source for each in standing):
        steps.append(_step(source, result.source, "all steps", unit=unit))
    return {"summary": lines, "steps": steps}


def pack(live: Session, text: str, budget: float, dialect: str = "", score: str = "") -> ToolReply:
    """By default, it packs for characters where the site has no zlib to pack bytes with."""
    draft = _draft(live, text, dialect)
    spec, info = problems.opened(live.home, live.problem)
    unit = score or ("chars" if "zlib" in spec.rules.missing_modules else info.unit)
    source = draft.data

    def shown(packed: bytes, caveat: str = "") -> Step:
        return _step(source, packed, "pack", api.unpack(packed).source, unit, caveat)

    def step_of(event: api.Event) -> Step | None:
        packed = event.data if isinstance(event.data, bytes) else source
        if verdict.score(packed, unit) >= verdict.score(source, unit):
            return None
        return shown(packed, "Not judged yet." if event.kind == "status" else "")

    with _sending_steps(live, source, "draft.py", step_of) as file:
        result = api.pack_file(file, score=unit, **_on_draft(live, draft, budget))
    _must_pass(result, "packed")
    if result.packed:
        return {"summary": [result.summary], "steps": [shown(result.source)]}
    if result.refused:
        return {"summary": [result.summary, result.refused.message], "steps": []}
    return {"summary": [result.summary], "steps": None}


def unpack(_: Session, text: str) -> Data:
    return {"text": encoding.to_text(api.unpack(encoding.to_bytes(text)).source)}


def fill(live: Session, text: str, budget: float, dialect: str = "", ranges: str = "") -> ToolReply:
    draft = _draft(live, text, dialect)

    def step_of(event: api.Event) -> Step | None:
        if event.kind != "info" or not event.data:
            return None
        filled, holes = event.data
        return _step(draft.data, filled, f"fill {worded(holes)}")

    with _sending_steps(live, draft.data, "draft.py", step_of) as file:
        found = api.fill_file(file, ranges=_ranges(ranges, text), **_on_draft(live, draft, budget))
    filled = [f"Filled in {each.bytes:,} bytes." for each in found.results]
    return {"summary": filled + found.summary, "steps": None}


def search(
    live: Session, table: str, budget: float, dialect: str, match: str, template: str, ranges: str
) -> ToolReply:
    """Its steps are expressions, for `fit_in`."""
    _require_native(live, dialect)

    def step_of(event: api.Event) -> Step | None:
        found = event.data
        return _step(b"", found.expression.encode(), "") if isinstance(found, Hit) else None

    options: Data = {"match": match, "budget": budget, "python": dialect[:1]}
    with _sending_steps(live, table.encode(errors="replace"), "table.csv", step_of) as file:
        spans = _ranges(ranges, template)
        hits = api.search(file, template=template or None, ranges=spans, **options)
    longer = ["The time ran out; more time goes further."] if hits.unfinished else []
    return {"summary": hits.summary + longer, "steps": None}


def fit_in(_: Session, before: str, expression: str, after: str) -> Data:
    """An expression, with the brackets and spaces that it needs between two parts of a source."""
    return {"text": shape.fitted(before, expression, after)}
