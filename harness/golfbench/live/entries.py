"""The tasks on a problem's entries: submit, export, the history and the ranking."""

import dataclasses
from typing import Literal

from golfbench import api
from golfbench.api.entries import SubmitResult, submitted
from golfbench.api.posts import check_format, exported
from golfbench.base.dialects import DEFAULT_LANGUAGE
from golfbench.base.errors import GolfError, InputError
from golfbench.base.text import count, duration, visible
from golfbench.board import comparison
from golfbench.judge import tidy
from golfbench.live import encoding, languages, verdicts
from golfbench.live.messages import (
    Data,
    History,
    Lengths,
    Ranked,
    Standing,
    StoredSource,
    Submitted,
    Target,
)
from golfbench.live.session import Session
from golfbench.run.languages import Languages
from golfbench.store.history import Credit
from golfbench.store.workspace import Entry
from golfbench.workflow import batches, git
from golfbench.workflow.judging import Judge
from golfbench.workflow.ranking import RankedEntry, Ranking, improved, rank
from golfbench.workflow.status import EntryStatus, Histories


def submit(
    live: Session,
    text: str,
    name: str,
    dialect: str = "",
    technique: str = "",
    force: bool = False,
    regardless: bool = False,
    tidy: bool = False,
) -> Submitted:
    """Follow it with `publish`, which is slower, since it needs every problem to be judged."""
    offer = batches.Offer(dataclasses.replace(live.draft(text, dialect, name, tidy), draft=False))
    credit = Credit(git.author(live.home), technique)
    stored = verdicts.stored_inputs(live.home, live.problem)
    (receipt,) = batches.submit_all(live.home, [offer], credit, force=force, regardless=regardless)
    if isinstance(receipt, GolfError):
        raise receipt
    result = submitted(receipt, rank(Judge(live.home, recording=False), [live.problem])[0])
    judged = verdicts.judged(live.home, result, stored)
    refused = result.outcome == "refused"
    said, overrule = _refusal(result, judged["summary"]) if refused else (_receipt(result), "")
    return {
        **judged,
        "outcome": result.outcome,
        "said": visible(said),
        "overrule": overrule,
        "deep": result.depth == "deep",
        "name": result.name,
        "entry": None if refused else result.entry,
        "text": encoding.to_text(result.source),
    }


def _refusal(result: SubmitResult, summary: str) -> tuple[str, Literal["", "force", "regardless"]]:
    if result.remark and result.saved and result.saved < 0:
        longer = count(-result.saved, result.unit.removesuffix("s"))
        theirs = result.score + result.saved
        return f"Not stored: it is {longer} longer than {result.name}, which has {theirs}.", "force"
    if result.disputed and not result.remark:
        return f"Not stored: it differs from {result.reference}.", "regardless"
    return (result.message if result.passed or result.disputed else f"Not stored. {summary}"), ""


def _receipt(result: SubmitResult) -> str:
    unit = result.unit.removesuffix("s")
    if result.outcome == "unchanged":
        parts = [f"Already stored as {result.name}."]
    elif result.saved is None:
        parts = [f"Stored as the new entry {result.name}, with {count(result.score, unit)}."]
    else:
        change = f"{count(abs(result.saved), unit)} {'saved' if result.saved >= 0 else 'longer'}"
        lengths = f"{result.score + result.saved} → {result.score}"
        parts = [f"Stored as {result.name}: {change} ({lengths})."]
    if result.ranked:
        parts.append(result.ranked)
    if result.displaced:
        parts.append(f"The edit that was in its file is kept in {result.displaced}.")
    return " ".join([*parts, result.remark]).strip()


def publish(live: Session) -> Data:
    """Write leaderboard.md."""
    rank(Judge(live.home, recording=False))  # first, so that the lock is held briefly
    return {"written": api.rank(workspace=live.home.root).written}


def export(live: Session, text: str, dialect: str, name: str, format: str) -> Data:
    """A post strikes out the lengths that the entry of this name has had."""
    check_format(format)
    (judged,) = Judge(live.home, recording=False).check([live.draft(text, dialect, name)])
    result = exported(live.home, EntryStatus(judged, Histories(live.home).of(judged.entry)), format)
    if result.text is None:
        summary = verdicts.judged(live.home, result)["summary"]
        raise InputError(f"Only code that passes can be posted. {summary}")
    return {"text": result.text}


def _stored(known: Languages, entry: Entry, source: bytes, credit: Credit | None) -> StoredSource:
    return {
        **languages.written(known, entry.dialect),
        "entry": str(entry),
        "name": entry.name,
        "text": encoding.to_text(source),
        "lengths": encoding.lengths(source),
        "author": visible(credit.author) if credit else "",
        "technique": visible(credit.technique) if credit else "",
    }


def history(live: Session) -> History:
    """It needs no working problem.py. Files come without what an editor added to them."""
    histories, known = Histories(live.home), live.home.languages
    versions = [each for entry in histories.entries(live.problem) for each in histories.of(entry)]
    return {
        "versions": [
            {**_stored(known, each.entry, each.source, each.credit), "date": each.date}
            for each in sorted(versions, key=lambda each: each.date, reverse=True)
        ],
        "files": {
            str(each.entry): encoding.to_text(
                each.data if each.exact else tidy.forms(each.data)[0][0]
            )
            for each in histories.candidates([live.problem])
        },
    }


def ranking(live: Session, cached: bool = False) -> Standing | Data:
    """With `cached`, the reply is empty unless the cache can answer."""
    home, name = live.home, live.problem
    if cached and not Judge(home).knows(name, Histories(home).candidates([name])):
        return {}
    (table,) = rank(Judge(home, recording=False), [name])
    rows = [_ranked(table, row.status, row) for row in table.rows]
    return Standing(
        title=table.info.title,
        units=list(table.units),
        rows=rows + [_ranked(table, status) for status in table.failing],
        best=_best(table),
        best_in={language: _best(own) for language, own in table.by_language.items()},
        targets=_targets(live, table),
        saved=improved([table]),
    )


def _best(table: Ranking) -> Lengths:
    units = ("bytes", "chars") if table.rows else ()
    return {unit: min(row.length(unit) for row in table.rows) for unit in units}


def _ranked(table: Ranking, status: EntryStatus, row: RankedEntry | None = None) -> Ranked:
    entry, verdict = status.result.entry, status.result.verdict
    return {
        **_stored(table.info.languages, entry, verdict.source, row.credit if row else None),
        "verdict": verdict.kind,
        "ranks": table.ranks(row) if row else {},
        "language_ranks": table.language_ranks(row) if row else {},
        "time": duration(row.timing.mean) if row and row.timing else "",
        "unbeaten": bool(row and row.unbeaten),
    }


def _targets(live: Session, table: Ranking) -> list[Target]:
    """Those in a language that we have no entry in come last."""
    if live.rival and (gaps := comparison.compare([table], live.rival).gaps):
        whose = live.rival.name
        lengths = [(gap.language, gap.unit, gap.theirs, gap.ours) for gap in gaps]
    else:
        whose, records = "The published record", dict[str, int]()
        for record in sorted(table.info.published, key=lambda each: each.bytes):
            records.setdefault(table.language_of(record), record.bytes)
        lengths = [
            (language, "bytes", length, _best(table.only(language)).get("bytes"))
            for language, length in records.items()
        ]
    used = {*(language for language, *_ in lengths), *table.by_language}

    def where(language: str) -> str:
        is_plain = not language or used <= {DEFAULT_LANGUAGE}
        return "" if is_plain else visible(f" in {table.info.languages.title(language)}", keep="")

    found = [
        Target(whose=whose, language=name, where=where(name), unit=unit, theirs=theirs, ours=ours)
        for name, unit, theirs, ours in lengths
    ]
    return sorted(found, key=lambda each: each["ours"] is None)
