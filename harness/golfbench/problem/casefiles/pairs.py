"""A folder of NAME.in files, each with its NAME.out or NAME.ans."""

import os
import re
import unicodedata
from pathlib import Path

from golfbench.base.decoding import MINUS
from golfbench.base.errors import InputError
from golfbench.base.text import count
from golfbench.problem.case import Case
from golfbench.problem.casefiles.casefile import PROGRAM, CaseFile, TextReader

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
    return any(file.suffix.lower() == ".in" for file in listing(folder))


def read(folder: Path, reader: TextReader) -> CaseFile:
    every = listing(folder)
    files = [file for file in every if file.suffix.lower() in _SIDES]
    if not files:
        raise InputError(f"{folder}: the folder has no .in files")
    pairs = _paired(files)
    if sum(file.stat().st_size for file in files if file.exists()) > MAX_TOTAL:
        raise InputError(f"{folder}: larger than the limit of {MAX_TOTAL >> 20} MiB")
    cases = [Case((_tidied(reader.read(a)),), _tidied(reader.read(b))) for a, b in pairs]
    others = [file.relative_to(folder) for file in every if file.suffix.lower() not in _SIDES]
    notes = [f"left out {count(len(others), 'other file')}, such as {o}" for o in others[:1]]
    padded = (a for (a, _), c in zip(pairs, cases, strict=True) if re.search(r"\s\n\Z", c.args[0]))
    if first := next(padded, None):
        notes.append(f"{first.name} ends in spaces or blank lines, which are part of the input")
    answers = [str(answer.relative_to(folder)) for _, answer in pairs]
    return CaseFile(".in/.out pairs", cases, answers.__getitem__, dict(PROGRAM), notes)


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
    if not text.isascii() and re.fullmatch(r"(?:-?[0-9][0-9.]*+|\s)*+", text.translate(MINUS)):
        text = text.translate(MINUS)
    return text if text.endswith("\n") or not text else text + "\n"
