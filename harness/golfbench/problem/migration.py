"""Convert what earlier releases stored to today's form. No other module knows of the old forms.

Conversion happens in memory, at each read. Files are never rewritten, so their digests stay valid.
"""

import contextlib
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from golfbench.base import values
from golfbench.base.decoding import DecodedText, decode, decode_as
from golfbench.base.dialects import DEFAULT_LANGUAGE
from golfbench.base.errors import InputError
from golfbench.base.events import warn
from golfbench.base.files import digest, read_limited
from golfbench.base.text import plain_lines
from golfbench.problem.casefiles import SUFFIXES, Ambiguous, CaseFile, Hints, pairs, read_cases
from golfbench.problem.casefiles.casefile import MAX_BYTES, TextReader
from golfbench.problem.casefiles.questions import shown
from golfbench.problem.casefiles.read import checked
from golfbench.problem.model import Problem

Record = dict[str, Any]


def stored_text(data: bytes, path: Path, encoding: str = "utf-8") -> DecodedText:
    """A problem's files are stored as UTF-8. Older ones are in the encoding that they came in."""
    even, odd = data[0:4096:2].count(0), data[1:4096:2].count(0)
    is_utf_16 = max(even, odd) > max(len(data[:4096]) // 8, 4 * min(even, odd))
    if is_utf_16 and data[:2] not in (b"\xff\xfe", b"\xfe\xff"):  # so format 1 took it
        return decode_as(data, "utf-16-be" if even > odd else "utf-16-le", path)
    with contextlib.suppress(ValueError):
        return DecodedText(plain_lines(data.decode(encoding)), "utf-8")
    return decode(data)


def stored_cases(path: Path, problem: Problem) -> CaseFile:
    """As `read_cases`, but what an older `golf new` accepted and copied still opens."""
    reader = TextReader(stored_text)
    if problem.rules is None and pairs.site_of(path):
        files = _pairs_in_package(path, problem)
        return checked(pairs.read_files(path, files, reader, problem), path, problem, reader)
    if path.is_file() and path.suffix.lower() not in SUFFIXES and _was_table(reader.read(path)):
        with contextlib.suppress(InputError):
            return _unasked(path, problem, reader, Hints(("csv",)))
    return _unasked(path, problem, reader, Hints())


def _was_table(text: str) -> bool:
    """Whatever its name, a file with tabs or a header was a table, unless it had arrows."""
    rows = [row for row in text.split("\n", 200)[:200] if row.strip() and row[0] != "#"]
    has_header = bool(rows) and re.fullmatch(r"[A-Za-z]\w*+(?>(?:, ?[A-Za-z]\w*+)+)", rows[0])
    others = r"(?i)(?<!\S)(?:[-=]+>|[=|→])(?!\S)|:\t|truthy|false?y|put:"
    plain = [row for row in rows if ("\t" in row or has_header) and not re.search(others, row)]
    return 2 * len(plain) > len(rows)


def _unasked(path: Path, problem: Problem, reader: TextReader, hints: Hints) -> CaseFile:
    """A table was taken in its likeliest reading, without a question."""
    try:
        return read_cases(path, problem, reader=reader, hints=hints)
    except Ambiguous as question:
        tables = [each for _, each, _ in question.choices if each.format in ("CSV", "TSV")]
        if tables and not hints:
            return _unasked(path, problem, reader, Hints(("csv",)))
        if not question.is_tie or not tables:
            raise InputError(f"{question}\nThose are options of `golf new`.") from None
        remedy = "`golf new` on the file shows the others"
        warn(
            f"{question.question}; its first case is taken as {shown(tables[0].cases[0])}; {remedy}"
        )
        return tables[0]


def _pairs_in_package(folder: Path, problem: Problem) -> list[Path]:
    """With no rules, all pairs in a Kattis package were cases, and its settings were ignored."""
    files = pairs.data_files(folder)
    try:
        package = pairs.package_in(folder)
        refusals = list(package.unjudgeable()) if package else []
    except InputError as error:
        warn(str(error))
        return files
    for cause in refusals:
        raise InputError(cause)
    names = Counter(file.with_suffix("") for file in files)
    tests = set(package.test_data(files, folder) if package else files)
    files = [file for file in files if file in tests or names[file.with_suffix("")] == 2]
    for cause in package.custom_validator() if package and not callable(problem.compare) else ():
        # Such a validator may need no answers, and an entry that prints nothing matches those.
        answers = (file for file in files if file.suffix.lower() != ".in")
        if not all(read_limited(file, MAX_BYTES).strip() for file in answers):
            raise InputError(cause)
        warn(cause)
    return files


def upgrade_version(record: Record, by_id: Mapping[str, Record]) -> Record:
    """`by_id` has all the version records of the problem.

    A version with no `parents` replaced every version of its entry that has a lower step.
    """
    if "parents" not in record:
        earlier = sorted(
            (other["step"], str(other.get("date")), other_id)
            for other_id, other in by_id.items()
            if (other.get("name"), other.get("python")) == (record["name"], record["python"])
            and isinstance(other.get("step"), int)  # a damaged record must not spoil this one
            and other["step"] < record["step"]
        )
        record = record | {"parents": [other_id for *_, other_id in earlier]}
    return {"follows": "", "differs": ""} | record


def upgrade_deep_pass(record: Record, has_domain: bool) -> Record:
    """A deep pass with no `basis` ran the whole domain if there was one, or else random draws."""
    return {"basis": "whole" if has_domain else "draws"} | record


def workload_digests(timed: Sequence[values.Args], ios: Sequence[str]) -> list[str]:
    """The digests that a stored timing of these inputs may have.

    An earlier release gave a program the input of a JSON case without its final newline.
    """
    trimmed = [
        tuple(arg.removesuffix("\n") if isinstance(arg, str) else arg for arg in args)
        for args in timed
    ]
    forms = [timed, trimmed] if tuple(ios) == ("stdin",) else [timed]
    return [digest(values.dumps(each)) for each in forms]


def upgrade_ruling(record: Record) -> Record:
    """A ruling that names no entry was stored without these fields."""
    return with_language({"source": "", "python": ""} | record)


def with_language(record: Record) -> Record:
    """A record that names no language is about Python."""
    return {"language": DEFAULT_LANGUAGE} | record
