"""A folder of NAME.in files, each with its NAME.out or NAME.ans."""

import os
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from golfbench.base.errors import InputError
from golfbench.base.text import MINUS, count
from golfbench.problem.case import Case
from golfbench.problem.casefiles import kattis
from golfbench.problem.casefiles.casefile import (
    PROGRAM,
    CaseFile,
    TextReader,
    with_newline,
)
from golfbench.problem.model import Problem, gives
from golfbench.rules import rules_for

MAX_FILES = 100_000
MAX_TOTAL = 256 << 20
_SIDES = {".in": "input", ".out": "answer", ".ans": "answer"}


def listing(folder: Path) -> list[Path]:
    """Every file below a folder that is not hidden, with 2 before 10."""

    def refuse(error: OSError) -> None:
        raise InputError(f"{error.filename}: {error.strerror}")

    found: list[Path] = []
    seen = set()
    for parent, folders, names in os.walk(folder, onerror=refuse, followlinks=True):
        if (real := Path(parent).resolve()) in seen:
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        found += [Path(parent, name) for name in names if not name.startswith(".")]
        if len(found) + len(seen) > MAX_FILES:
            raise InputError(f"{folder}: more than the limit of {MAX_FILES:,} files")
    return sorted(found, key=_natural)


def holds_pairs(folder: Path) -> bool:
    package = (folder / kattis.METADATA).is_file() and (folder / "data").is_dir()
    return package or any(file.suffix.lower() == ".in" for file in listing(folder))


def read(folder: Path, reader: TextReader, problem: Problem) -> CaseFile:
    package, used = package_in(folder), data_files(folder)
    for cause in package.unjudgeable() if package else ():
        raise InputError(cause)
    if not package:
        return read_files(folder, used, reader, problem)
    used, notes = package.test_data(used, folder), list[str]()
    keywords = _keywords(package, used, folder, problem, notes) if used else {}
    found = read_files(folder, used, reader, problem)
    found.implied.update(keywords)
    found.notes.extend(notes)
    if problem.rules == "kattis":
        found.defaults["seconds"] = kattis.LEAST_SECONDS
    return found


def data_files(folder: Path) -> list[Path]:
    files = (file for file in listing(folder) if file.suffix.lower() in _SIDES)
    return [file for file in files if not kattis.tests_a_validator(file, folder)]


def read_files(folder: Path, used: list[Path], reader: TextReader, problem: Problem) -> CaseFile:
    every = listing(folder)
    files = [file for file in every if file.suffix.lower() in _SIDES]
    if not used:
        where = " in data/sample or data/secret" if files else ""
        raise InputError(f"{folder}: the folder has no .in files{where}")
    notes = [*_left_out(folder, every, files, used)]
    rules = rules_for(problem.rules, problem.compare)
    implied: dict[str, Any] = {key: PROGRAM[key] for key in PROGRAM if key not in rules.implied}
    pairs = _paired(used)
    if sum(file.stat().st_size for file in used if file.exists()) > MAX_TOTAL:
        raise InputError(f"{folder}: larger than the limit of {MAX_TOTAL >> 20} MiB")
    cases = [Case((_tidied(reader.read(a)),), _tidied(reader.read(b))) for a, b in pairs]
    if rules.adds_newline:
        cases = [Case((with_newline(case.args[0]),), case.expected) for case in cases]
    if "compare" not in rules.implied:  # a site's own comparison gets the answer as it is written
        cases = [Case(case.args, with_newline(case.expected)) for case in cases]
    padded = (a for (a, _), c in zip(pairs, cases, strict=True) if re.search(r"\s\n\Z", c.args[0]))
    if first := next(padded, None):
        notes.append(f"{first.name} ends in spaces or blank lines, which are part of the input")
    answers = [str(answer.relative_to(folder)) for _, answer in pairs]
    return CaseFile(".in/.out pairs", cases, answers.__getitem__, implied, notes)


def site_of(path: Path) -> str | None:
    """The rules that a folder calls for. They have to be known before it is read."""
    return "kattis" if path.is_dir() and kattis.roots(path, listing(path)) else None


def package_in(folder: Path) -> kattis.Package | None:
    """The Kattis package that the cases belong to, if any."""
    roots = kattis.roots(folder, listing(folder))
    if roots[1:]:
        cause = f"it holds {len(roots):,} Kattis packages; give one, such as {roots[0]}"
        raise InputError(f"{folder}: {cause}")
    return kattis.Package.read(roots[0]) if roots else None


def _keywords(
    package: kattis.Package, used: list[Path], folder: Path, problem: Problem, notes: list[str]
) -> dict[str, Any]:
    """What a package's settings imply. Raises InputError if they ask for what we cannot do."""
    inputs = [file for file in used if file.suffix.lower() == ".in"]
    for cause in () if callable(problem.compare) else package.custom_validator():
        raise InputError(cause)
    for cause in package.unsupported(inputs, folder):
        raise InputError(cause)
    if problem.rules != "kattis":
        notes.append("this is a Kattis package; its flags and limits apply under --rules kattis")
        return {}
    keywords = package.limits(notes) | package.languages()
    if inputs and not gives(problem, "compare"):
        keywords["compare"] = package.comparison(inputs, folder)
    return keywords


def _left_out(
    folder: Path, every: list[Path], files: list[Path], used: list[Path]
) -> Iterator[str]:
    if skipped := sorted({file.parent.relative_to(folder) for file in {*files} - {*used}}):
        number, more = len(files) - len(used), " and others" * (len(skipped) > 5)
        places = ", ".join(f"{place}/" for place in skipped[:5])
        yield f"skipped what is not test data: {count(number, 'file')} in {places}{more}"
    if others := [file for file in every if file.suffix.lower() not in _SIDES]:
        example = others[0].relative_to(folder)
        yield f"left out {count(len(others), 'other file')}, such as {example}"


def _natural(path: Path) -> tuple[list[int | str], Path]:
    parts = re.split(r"([0-9]+)", path.with_suffix("").as_posix().casefold())
    return [int(part) if place % 2 else part for place, part in enumerate(parts)], path


def _paired(files: list[Path]) -> list[tuple[Path, Path]]:
    by_name: dict[str, dict[str, Path]] = {}
    for file in files:
        sides = by_name.setdefault(unicodedata.normalize("NFC", str(file.with_suffix(""))), {})
        side = _SIDES[file.suffix.lower()]
        if sides.setdefault(side, file) != file:
            raise InputError(f"{file}: {sides[side].name} is the {side} too; keep one of them")
    for sides in by_name.values():
        if len(sides) == 1:
            ((side, file),) = sides.items()
            lacking = (
                f"{file.stem}.out or {file.stem}.ans" if side == "input" else f"{file.stem}.in"
            )
            raise InputError(f"{file}: there is no {lacking} beside it")
    return [(sides["input"], sides["answer"]) for sides in by_name.values()]


def _tidied(text: str) -> str:
    # Dashes become minus signs only among numbers: among words, they may be the problem's subject.
    if not text.isascii() and re.fullmatch(r"(?>(?:-?[0-9][0-9.]*+|\s)*)", text.translate(MINUS)):
        text = text.translate(MINUS)
    return text
