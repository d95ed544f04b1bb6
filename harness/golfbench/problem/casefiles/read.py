"""Find the format, call its reader, and check that the cases agree with each other."""

import contextlib
import dataclasses
import functools
import re
import unicodedata
from collections.abc import Callable
from pathlib import Path

from golfbench.base import values
from golfbench.base.decoding import DecodedText, decode_as
from golfbench.base.errors import InputError
from golfbench.base.text import count, unfenced
from golfbench.problem.case import Case, key
from golfbench.problem.casefiles import arc, hole, jsoncases, pairs
from golfbench.problem.casefiles.casefile import CaseFile, TextReader, limit_count
from golfbench.problem.casefiles.jsontext import JsonDocument
from golfbench.problem.casefiles.questions import Ambiguous
from golfbench.problem.model import Problem, with_implied
from golfbench.problem.reader.options import Hints
from golfbench.rules import compare, rules_for

_LINES = (".jsonl", ".ndjson")
_TABLES = (".csv", ".tsv", ".tab")
SUFFIXES = (".json", *_LINES, *_TABLES)
_B_FILE = re.compile(r"b[0-9]{6}\.txt", re.IGNORECASE)
_JSON_START = re.compile(r"(?>(?:\s++|(?:#|//).*+)*)(?:(?P<object>(?:\[\s*+)?\{\s*+\")|[\[{])")


def reader_for(encoding: str | None) -> TextReader:
    def as_named(data: bytes, path: Path) -> DecodedText:
        return DecodedText(decode_as(data, str(encoding), path).text, "utf-8")

    return TextReader(as_named) if encoding else TextReader()


def read_cases(
    path: Path,
    problem: Problem | None = None,
    *,
    reader: TextReader | None = None,
    hints: Hints | None = None,
    data: bytes | None = None,
) -> CaseFile:
    """Read at least one case, or raise InputError. `Ambiguous` is one, with the likely readings.

    Two answers to one input must be the same under the comparison of `problem`, if there is one.
    With `data`, no file is read, and `path` only names it in messages.
    """
    problem, reader, hints = problem or Problem(), reader or TextReader(), hints or Hints()
    with contextlib.suppress(MemoryError):  # leaving the block frees what was read
        if data is not None or not path.is_dir():
            return _read_file(path, reader.read(path, data), problem, reader, hints)
        if hints:
            raise InputError(f"{path}: --read-as, --separator and --first-index are for one file")
        is_hole = problem.rules == "code.golf" and not pairs.holds_pairs(path)
        if is_hole:
            found = hole.read_folder(path, reader, bool(problem.generator))
        else:
            found = pairs.read(path, reader, problem)
        return checked(found, path, problem, reader)
    raise InputError(f"{path}: too large for the memory available; keep fewer cases")


def read_output(
    path: Path, problem: Problem, *, reader: TextReader, data: bytes | None = None
) -> CaseFile:
    """The one case of a problem with no input, whose answer is all the text."""
    text = reader.read(path, data)
    notes = []
    if (inner := unfenced(text)) != text:
        text = inner[text.index("```") + 1 :]
        notes.append("the Markdown fence around the output is left out")
    if not text.strip():
        raise InputError(f"{path}: the output is empty")
    if len(text.encode()) > problem.output:
        raise InputError(
            f"{path}: longer than the {problem.output:,} bytes that an entry may print"
        )
    cases = [Case((), text)]
    found = CaseFile("output", cases, lambda _: "line 1", {"compare": "text"}, notes, as_json=True)
    _defer_to_site(found, problem)
    return checked(found, path, problem, reader)


def _defer_to_site(found: CaseFile, problem: Problem) -> None:
    """A site knows better than a format."""
    for name in rules_for(problem.rules, problem.compare).implied:
        found.implied.pop(name, None)


def checked(found: CaseFile, path: Path, problem: Problem, reader: TextReader) -> CaseFile:
    found.files.update({str(file.relative_to(path)): data for file, data in reader.files.items()})
    if files := reader.not_unicode:
        others = f" (like {count(len(files) - 1, 'other file')})" if files[1:] else ""
        cause = f"{files[0][0].name}{others} is not Unicode, and was read as {files[0][1]}"
        found.notes.append(f"{cause}; if that is wrong, make the problem again with --encoding")
    if not found.cases and not found.caveat:
        raise InputError(f"{path}: there are no cases")
    if problem.rules == "stackexchange":
        _imply_freedoms(found, problem)
    if with_implied(problem, found.implied).compare != "float":
        found.implied.pop("tolerance", None)
    _check_agreement(found, with_implied(problem, found.implied), path)
    return found


def _imply_freedoms(found: CaseFile, problem: Problem) -> None:
    """On Stack Exchange, decision problems and sequences have default rules of their own."""
    answers = [case.expected for case in found.cases]
    if all(type(answer) is bool for answer in answers) and len(set(answers)) == 2:
        found.implied.setdefault("compare", "truthy")
    if with_implied(problem, found.implied).compare == "truthy" and problem.swap_truth is None:
        found.notes.append(
            "entries may swap true and false; --no-swap-truth (swap_truth=False) forbids that"
        )
    if found.format in ("b-file", "pasted terms") and problem.oracle is None:
        indices = {case.args[0] for case in found.cases}
        if max(indices) - min(indices) == len(indices) - 1 > 0:
            found.implied["sequence"] = "any"


def case_sets(path: Path) -> list[Path]:
    """The path itself or, for a folder without .in files, each case file in it."""
    if not path.is_dir() or pairs.holds_pairs(path):
        return [path]
    files = [file for file in pairs.listing(path) if file.parent == path]
    found = [f for f in files if f.suffix.lower() in SUFFIXES or _B_FILE.fullmatch(f.name)]
    if not found:
        raise InputError(f"{path}: the folder has no .in files, and no JSON, CSV or b-files")
    return found


def _read_file(
    path: Path, written: str, problem: Problem, reader: TextReader, hints: Hints
) -> CaseFile:
    text, suffix = unfenced(written), path.suffix.lower()
    if not text or text.isspace():
        raise InputError(f"{path}: the file is empty")

    def complete(found: CaseFile) -> CaseFile:
        found = dataclasses.replace(found, notes=[*found.notes], implied={**found.implied})
        found = jsoncases.as_fed(found, problem)
        if not unicodedata.is_normalized("NFC", text):
            found.notes.append("some accents are separate combining characters, and are kept so")
        _defer_to_site(found, problem)
        return checked(found, path, problem, reader)

    if suffix in (".json", *_LINES) and not hints:
        return complete(_read_json(text, path))
    try:
        found = _choose(text, path, problem, hints, complete)
    except Ambiguous as question:
        question.text = written
        raise
    if hints.first_index is not None and found.format != "pasted terms":
        raise InputError(f"{path}: --first-index is for terms, and this is {found.format}")
    return found


def _choose(
    text: str, path: Path, problem: Problem, hints: Hints, complete: Callable[[CaseFile], CaseFile]
) -> CaseFile:
    from golfbench.problem.reader import choosing, grammar, interpreting, readings

    limit_count(text.count("\n"), "lines", str(path))
    rules, io = rules_for(problem.rules, problem.compare), with_implied(problem, {}).io
    is_csv = path.suffix.lower() in _TABLES
    start = None if is_csv else _JSON_START.match(text)
    read_json = functools.partial(_read_json, text, path)
    as_json = readings.of_json(read_json, text, bool(start["object"])) if start else []

    def offered(given: Hints) -> list[interpreting.Reading]:
        if as_json and as_json[0].cost(given.words) < 0 and not given:
            return as_json
        context = interpreting.Context(given, is_csv, io == "stdin", rules.conventions)
        return as_json + readings.of(text, context)

    try:
        return choosing.Chooser(str(path), offered, complete).choose(hints)
    except grammar.LimitError as error:
        raise InputError(f"{path}: {error}") from None


def _read_json(text: str, path: Path) -> CaseFile:
    document = JsonDocument(text, str(path))
    if arc.is_task(document):
        return arc.read(document)
    if hole.is_reply(document):
        return hole.read_reply(document)
    return jsoncases.read(document, one_a_line=path.suffix.lower() in _LINES)


def _check_agreement(found: CaseFile, problem: Problem, path: Path) -> None:
    if callable(rule := problem.compare):
        return  # a checker may well allow several answers
    first: dict[bytes, int] = {}
    for index, case in enumerate(found.cases):
        earlier = first.setdefault(key(case.args), index)
        known = found.cases[earlier].expected
        if earlier != index and not compare.matches(rule, case.expected, known, problem.tolerance):
            call = values.show_call("f", case.args, 60)
            here = f"{found.locate(index)}: {call} is given as {values.show(case.expected, 60)}"
            there = f"{found.locate(earlier)} says {values.show(known, 60)}"
            raise InputError(f"{path}: {here}, but {there}")
