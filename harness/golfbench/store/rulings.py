"""The records in `rulings/`, which apply over the case file in order of `step`, then `date`.

Each also has an `author`, and the fields of `Ruling`. Of two on one input, the later holds.
"""

import datetime
import json
import typing
from pathlib import Path
from typing import Any

from golfbench.base import dialects, values
from golfbench.problem import migration
from golfbench.problem.rulings import Decision, Ruling, Rulings
from golfbench.store import records
from golfbench.store.workspace import Workspace


def _parse(record: dict[str, Any]) -> tuple[int, str, Ruling]:
    record = migration.upgrade_ruling(record)
    fields = records.typed(record, step=int, date=str, decision=str, args=list, facts=list)
    if fields["decision"] not in typing.get_args(Decision):
        raise ValueError("it has an unknown decision")
    args, answer = values.loads(json.dumps([fields["args"], record["answer"]]))
    source, language, python = records.typed(record, source=str, language=str, python=str).values()
    dialect = dialects.joined(language, python) if source or python else ""
    facts = tuple(map(str, fields["facts"]))
    ruling = Ruling(
        fields["decision"], tuple(args), answer, facts, source.encode("latin-1"), dialect
    )
    return fields["step"], fields["date"], ruling


def _in_order(workspace: Workspace, problem: str) -> list[tuple[int, str, Ruling]]:
    found = records.read(records.folder(workspace, problem, "rulings"), _parse)
    return sorted(found.values(), key=lambda each: each[:2])


def files(workspace: Workspace, problem: str) -> list[Path]:
    place = records.folder(workspace, problem, "rulings")
    return [place / name for name in records.names(place)]


def read(workspace: Workspace, problem: str) -> Rulings:
    return Rulings([ruling for *_, ruling in _in_order(workspace, problem)])


def add(workspace: Workspace, problem: str, rulings: list[Ruling], author: str) -> list[Path]:
    """Call it within `history.writing`."""
    last = max((step for step, *_ in _in_order(workspace, problem)), default=0)
    date = datetime.datetime.now(datetime.UTC).isoformat(timespec="microseconds")
    written = []
    for step, ruling in enumerate(rulings, last + 1):
        fields = {"step": step, "date": date, "author": author, "decision": ruling.decision}
        fields |= {"args": values.encode(list(ruling.args)), "answer": values.encode(ruling.answer)}
        fields |= {"source": ruling.source.decode("latin-1"), **dialects.fields(ruling.dialect)}
        place = records.folder(workspace, problem, "rulings")
        written.append(records.write(place, fields | {"facts": ruling.facts}))
    return written
