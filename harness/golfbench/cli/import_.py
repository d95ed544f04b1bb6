"""golf import"""

import dataclasses
import re
import sys
from pathlib import Path

import click

from golfbench.base import decoding
from golfbench.base.errors import InputError
from golfbench.base.files import read_limited
from golfbench.base.text import clip, source_text
from golfbench.cli import common, results, submit, targets
from golfbench.exchange import placing, reading
from golfbench.exchange.reading import PostedProgram, Reading
from golfbench.judge.verdict import score
from golfbench.run.interpreters import check_version
from golfbench.store.history import Credit
from golfbench.store.workspace import Workspace, check_name
from golfbench.workflow.judging import Candidate, Judge, Judgement
from golfbench.workflow.status import EntryStatus, Histories

_URL = re.compile(r"\s*<?(https?://[^\s<>]*)>?\s*", re.IGNORECASE)


@click.command("import")
@click.argument("given", metavar="FILE-OR-LINK")
@common.target_options
@click.option("--name", help="The entry's name. By default, the author's and the length.")
@click.option("--author", "who", help="Who wrote it. By default, unknown.")
@click.option("--source", "origin", metavar="URL", help="Where it was published.")
@click.option("--deep", is_flag=True, help="Let the deep check run to its end, however long.")
@common.json_option
def command(
    given: str,
    problem: str | None,
    python: str | None,
    name: str | None,
    who: str | None,
    origin: str | None,
    deep: bool,
) -> int:
    """Judge the programs in a post or a TIO or ATO link, and store the new ones that pass.

    A post is a Stack Exchange answer in a file, or on standard input for -: Markdown, HTML, or
    text copied from the page or its revision history. Nothing is fetched.
    """
    workspace = common.open_workspace()
    name = None if name is None else check_name(name, "an entry")
    python = python and check_version(python)
    url = _URL.fullmatch(given)
    path = Path("link") if url else targets.locate(workspace, Path(given))
    found = reading.read_link(url[1]) if url else _read(path)
    for each in found.skipped:
        common.say(f"skipped {each.what}: {each.reason}")
    if not found.programs:
        why = f" ({found.skipped[0].reason})" if found.skipped else ""
        raise InputError(f"{path}: no Python program to import{why}")
    problem = workspace.require_problem(problem or targets.problem_for(workspace, path))
    common.warn_if_unconfined()

    places = placing.Places(Histories(workspace), problem)
    candidates, known = [], []
    for program in found.programs:
        source = program.source
        version = python or program.header.python
        version = version or targets.python_for(workspace, Path("/"), problem, "", source)
        holder = places.holder(source, version)
        alone = name and len(found.programs) == 1
        wanted = name if name and alone else f"{(name or placing.stem(who))[:90]}-{len(source)}"
        entry = holder or places.claim(wanted, version)
        candidates.append(Candidate(entry, source, exact=True, draft=True))
        known.append(holder is not None)
    judged = Judge(workspace).admit(candidates, deep)
    credit = Credit(who or "unknown", origin=origin or (url[1] if url else path.name))
    rows = _settle(workspace, list(zip(found.programs, judged, known, strict=True)), credit)
    common.emit(results=rows, skipped=[vars(each) for each in found.skipped])
    return int(not all(result.verdict.passed for result in judged))


def _read(path: Path) -> Reading:
    if path == Path("-"):
        data = sys.stdin.buffer.read(reading.MAX_POST + 1)
        if len(data) > reading.MAX_POST:
            raise InputError(f"the input is larger than the limit of {reading.MAX_POST >> 20} MiB")
    else:
        data = read_limited(path, reading.MAX_POST)
    text = decoding.decode(data, path)
    try:
        url = _URL.fullmatch(text)
        return reading.read_link(url[1]) if url else reading.read_post(text)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def _settle(
    workspace: Workspace, judged: list[tuple[PostedProgram, Judgement, bool]], credit: Credit
) -> list[dict[str, object]]:
    """Store what passes and is new, and say what became of each."""
    new = [
        dataclasses.replace(result, candidate=dataclasses.replace(result.candidate, draft=False))
        for _, result, known in judged
        if result.verdict.passed and not known
    ]
    pairs = [(result, credit) for result in new]
    receipts, ranks = submit.store(workspace, pairs, force=False) if new else ([], {})
    stored = iter(receipts)
    rows = []
    for program, result, known in judged:
        if result.verdict.passed and not known:
            row = submit.announce(next(stored), ranks)
        else:
            results.report(EntryStatus(result))
            line = f"Already in the history of {result.entry}." if known else "Not stored."
            common.say(" " * 8 + line)
            outcome = "unchanged" if known else "refused"
            row = results.as_json(EntryStatus(result), outcome=outcome, saved=None, rank=None)
        notes = _notes(program, result)
        for note in notes:
            common.say(" " * 8 + note)
        message = " ".join(filter(None, [str(row["message"]), *notes]))
        more = {"claimed": program.header.claimed, **results.source_fields(program.source)}
        rows.append(row | more | {"message": message})
    return rows


def _notes(program: PostedProgram, result: Judgement) -> list[str]:
    header, notes = program.header, []
    real = score(program.source, header.unit)
    if header.claimed not in (None, real):
        notes.append(f"The post claims {header.claimed} {header.unit}, but the code has {real}.")
    if program.unscored.strip() and not result.verdict.passed:
        unscored = clip(source_text(program.unscored).strip(), 60)
        notes.append(f"Its link's header is not scored, so it was judged without: {unscored}")
    return notes
