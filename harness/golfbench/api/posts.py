"""The verbs for posts and permalinks: import and export."""

import contextlib
import dataclasses
import re
import sys
from dataclasses import dataclass, field
from pathlib import Path

from golfbench.api.calls import StrPath, verb
from golfbench.api.entries import SubmitResult, rerank, store
from golfbench.api.results import Data, Result
from golfbench.base import decoding
from golfbench.base.dialects import language_of
from golfbench.base.errors import GolfError, InputError, JudgeError
from golfbench.base.events import info
from golfbench.base.files import read_limited
from golfbench.base.text import clip, source_text
from golfbench.exchange import golfer, golfer_plan, placing, post, reading
from golfbench.exchange.demonstration import demonstrate
from golfbench.exchange.headers import Header
from golfbench.judge.trial import TrialSetup
from golfbench.judge.verdict import score
from golfbench.run.languages import Languages
from golfbench.store.history import Credit
from golfbench.store.workspace import Workspace, entry_name
from golfbench.workflow import asking, batches, problems, references, targets
from golfbench.workflow.judging import Candidate, Judge
from golfbench.workflow.problems import ProblemInfo
from golfbench.workflow.status import EntryStatus, Histories
from golfbench.workflow.submitting import FORCE_HINT, Receipt

__all__ = ["export", "import_post"]

_URL = re.compile(r"\s*<?(https?://[^\s<>]*)>?\s*", re.IGNORECASE)


@dataclass(frozen=True, kw_only=True)
class ImportResult(SubmitResult):
    shows_source = True
    claimed: int | None  # the length that the post states
    notes: list[str] = field(repr=False)


@dataclass(frozen=True, kw_only=True)
class ImportReport(Data):
    results: list[ImportResult]
    skipped: list[reading.Skipped]


@verb
def import_post(
    given: StrPath,
    *,
    workspace: StrPath = ".",
    problem: str | None = None,
    python: str | None = None,
    language: str | None = None,
    name: str | None = None,
    author: str | None = None,
    origin: str | None = None,
    deep: bool = False,
) -> ImportReport:
    """Judge and store a link, or the post or code.golf export in a file or ("-") standard input."""
    home = Workspace.containing(Path(workspace))
    name = None if name is None else entry_name(name)
    asked = asking.resolved(home.languages, asking.asked(python, language))
    python = None if asked == asking.ANY_PYTHON else asked
    url = _URL.fullmatch(str(given))
    path = Path("link") if url else targets.locate(home, Path(given))
    found = reading.read_link(url[1], home.languages) if url else _read(path, home.languages)
    if isinstance(found, golfer.Export):
        credit = Credit(author or found.golfer or "unknown", origin=origin or "code.golf")
        plan = golfer_plan.plan(Histories(home), found, credit.author, problem, python, name)
        return _import_solutions(home, path, plan, credit, deep)
    if found.programs:
        problem = home.require_problem(problem or targets.problem_for(home, path))
        _skip_what_cannot_run(found, problems.info(home, problem))
    for each in found.skipped:
        info(f"skipped {each.what}: {each.reason}")
    if not problem or not found.programs:
        why = f" ({found.skipped[0].reason})" if found.skipped else ""
        raise InputError(f"{path}: no program to import{why}")

    places = placing.Places(Histories(home), problem)
    candidates, known = [], set()
    for index, program in enumerate(found.programs):
        source = program.source
        version = _dialect(program.header, python) or targets.guess_python(home, problem, source)
        if holder := places.holder(source, version):
            known.add(index)
        alone = len(found.programs) == 1
        own = name and entry_name(name, home.languages.of(version).suffix)
        wanted = own if own and alone else f"{(own or placing.stem(author))[:90]}-{len(source)}"
        candidates.append(Candidate(holder or places.claim(wanted, version), source, True, True))
    judged = Judge(home).admit(candidates, deep)
    new = {
        index: dataclasses.replace(each, candidate=dataclasses.replace(each.candidate, draft=False))
        for index, each in enumerate(judged)
        if each.verdict.passed and index not in known
    }
    credit = Credit(author or "unknown", origin=origin or (url[1] if url else path.name))
    stored = dict(zip(new, store(home, [*new.values()], credit) if new else (), strict=True))
    results = []
    for index, (program, result) in enumerate(zip(found.programs, judged, strict=True)):
        outcome = "unchanged" if index in known else "refused"
        row = stored.get(index) or SubmitResult.of(result, outcome=outcome)
        header, unscored = program.header, source_text(program.unscored).strip()
        note = f"Its link's header is not scored, so it was judged without: {clip(unscored, 60)}"
        notes = [note] if unscored and not row.passed else []
        results.append(_imported(row, "post", header.claimed, header.unit, *notes))
    return ImportReport(results=results, skipped=found.skipped)


def _dialect(header: Header, chosen: str | None) -> str:
    """The user's choice does not apply to a program that names another language."""
    if chosen and (not header.record or header.record.name == language_of(chosen)):
        return chosen
    return header.dialect


def _skip_what_cannot_run(found: reading.Reading, problem: ProblemInfo) -> None:
    """One language that cannot be installed does not keep the rest of a thread out."""
    missing, programs = dict[str, JudgeError](), found.programs
    found.programs = []
    for program in programs:
        header, language = program.header, program.header.record
        if language and not language.native:
            given = language.under(problem.rules).flags
            if needed := [flag for flag in header.flags if flag not in given]:
                cause = (
                    f"it is run with {clip(' '.join(needed), 60)}, but entries get no such flags"
                )
                found.skip(header, "flags", f"{cause}; do their work in the code, and submit that")
                continue
            try:
                if language.name not in missing:
                    problem.interpreter(language.name)
            except JudgeError as error:
                missing[language.name] = error
            if language.name in missing:
                found.skip(header, "language", str(missing[language.name]))
                continue
        found.programs.append(program)
    if missing and not found.programs:
        raise next(iter(missing.values()))


def _import_solutions(
    home: Workspace, path: Path, plan: golfer_plan.ImportPlan, credit: Credit, deep: bool
) -> ImportReport:
    skipped, judged, receipts = list(plan.skipped), [], []
    outcomes = batches.submit_all(home, list(plan.offers.values()), credit, deep=deep)
    for solution, outcome in zip(plan.offers, outcomes, strict=True):
        if isinstance(outcome, GolfError):
            skipped.append(golfer_plan.skip(solution, "problem", str(outcome)))
        else:
            judged.append(solution)
            receipts.append(_as_import(outcome))
    for line in golfer_plan.summary(skipped):
        info(line)
    if not judged and all(each.kind == "language" for each in skipped):
        raise InputError(f"{path}: no solution in a known language to import")
    rows = zip(judged, rerank(home, receipts), strict=True)
    results = [_imported(row, "export", each.claimed, each.scoring) for each, row in rows]
    return ImportReport(results=results, skipped=skipped)


def _imported(
    row: SubmitResult, what: str, claimed: int | None, unit: str, *more: str
) -> ImportResult:
    real = score(row.source, unit)
    claim = f"The {what} claims {claimed} {unit}, but the code has {real}."
    notes = [claim] * (claimed not in (None, real)) + [*more]
    fields = vars(dataclasses.replace(row, message=" ".join([row.message, *notes]).strip()))
    return ImportResult(**fields, claimed=claimed, notes=notes)


def _as_import(receipt: Receipt) -> Receipt:
    """A solution that was imported before, and has been beaten here since, is no mistake."""
    status = receipt.status
    known = any(each.source == status.result.verdict.source for each in status.versions)
    if receipt.outcome == "refused" and status.stands and known:
        return Receipt(status, "unchanged")
    return dataclasses.replace(receipt, message=receipt.message.removesuffix(f" {FORCE_HINT}"))


def _read(path: Path, languages: Languages) -> reading.Reading | golfer.Export:
    if path == Path("-"):
        data = sys.stdin.buffer.read(golfer.MAX_EXPORT + 1)
    else:
        data = read_limited(path, golfer.MAX_EXPORT)
    is_json = path.suffix.lower() == ".json" or golfer.is_json(data)
    if len(data) > (limit := golfer.MAX_EXPORT if is_json else reading.MAX_POST):
        what = "the input is" if path == Path("-") else f"{path}:"
        raise InputError(f"{what} larger than the limit of {limit >> 20} MiB")
    if is_json:
        return golfer.read(data, path)
    text = decoding.decode(data).text
    try:
        url = _URL.fullmatch(text)
        return reading.read_link(url[1], languages) if url else reading.read_post(text, languages)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


@dataclass(frozen=True, kw_only=True)
class ExportResult(Result):
    text: str | None  # None unless the entry passes


@verb
def export(
    entry: str,
    format: str = "post",
    *,
    workspace: StrPath = ".",
    python: str | None = None,
    language: str | None = None,
) -> ExportResult:
    """An entry as a Stack Exchange "post", or as a "tio" or "ato" link that runs the examples."""
    check_format(format)
    home = Workspace.containing(Path(workspace))
    histories = Histories(home)
    named = targets.entry_named(histories, entry, asking.asked(python, language))
    if (data := home.read(named)) is None:
        raise InputError(f"{named} has been deleted; `golf restore` brings it back")
    [result] = Judge(home, recording=False).check([histories.candidate(named, data)])
    return exported(home, histories.status(result), format)


def check_format(format: str) -> None:
    if format not in ("post", "tio", "ato"):
        raise InputError(f"format is {format!r}; it must be one of post, tio, ato")


def exported(home: Workspace, status: EntryStatus, format: str) -> ExportResult:
    result, named = status.result, status.result.entry
    if not status.stands:
        return ExportResult.of(status, text=None)
    version, interpreter = (
        result.info.version(named.dialect),
        result.info.interpreter(named.dialect),
    )
    plan, language = references.plan(home, named.problem).given, interpreter.language
    link = demonstrate(plan, TrialSetup.of(plan.spec, interpreter, result.verdict))
    if format != "post":
        return ExportResult.of(status, text=post.url(link, version, format, language))
    earlier = [each.source for each in status.versions]
    credit = status.last.credit if status.last else None
    unit, other = status.unit, ""
    if unit == "bytes" and language.native and _packed_for_characters(result.verdict.source):
        unit, other = ("chars", "") if result.info.both_scores else ("bytes", "chars")
    convention = result.verdict.convention
    text = post.write(link, version, unit, earlier, credit, convention, other, language)
    return ExportResult.of(status, text=text)


def _packed_for_characters(source: bytes) -> bool:
    from golfbench.workflow.unpacking import unpack

    with contextlib.suppress(InputError):
        return score(source, "chars") < len(source) and unpack(source) != source
    return False
