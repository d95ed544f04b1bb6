"""Measure another team's answers, in a folder or a zip. They are never run."""

import functools
import os
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Callable, Mapping
from pathlib import Path, PurePosixPath

from golfbench.base.errors import InputError
from golfbench.base.files import read_limited
from golfbench.base.text import count
from golfbench.board.rival import Length, ProblemNames, Rival
from golfbench.judge.verdict import score
from golfbench.run.languages import Languages
from golfbench.store.workspace import MAX_SOURCE

_Readers = Mapping[PurePosixPath, Callable[[], bytes]]


def read_folder(folder: Path, names: ProblemNames, languages: Languages) -> Rival:
    def refuse(error: OSError) -> None:
        raise InputError(f"{error.filename}: {error.strerror}")

    readers = {}
    for parent, inner, files in os.walk(folder, onerror=refuse):
        inner[:] = [name for name in inner if not _is_hidden(name)]
        for path in filter(Path.is_file, (Path(parent, name) for name in files)):
            read = functools.partial(read_limited, path, MAX_SOURCE)
            readers[PurePosixPath(path.relative_to(folder))] = read
    return _measure(folder, readers, names, languages)


def read_zip(path: Path, names: ProblemNames, languages: Languages) -> Rival:
    def read(member: zipfile.ZipInfo) -> bytes:
        if member.file_size > MAX_SOURCE:
            limit = f"larger than the limit of {MAX_SOURCE >> 20} MiB"
            raise InputError(f"{path}: {member.filename} is {limit}")
        if member.flag_bits & 1:
            raise InputError(f"{path}: it needs a password; unpack it, and give the folder")
        with archive.open(member) as file:
            return file.read(MAX_SOURCE + 1)

    try:
        with zipfile.ZipFile(path) as archive:
            if "xl/workbook.xml" in archive.namelist() or "content.xml" in archive.namelist():
                raise InputError(f"{path}: it is a spreadsheet; save it as CSV")
            readers = {
                PurePosixPath(each.filename.replace("\\", "/")): functools.partial(read, each)
                for each in archive.infolist()
                if not each.filename.endswith("/")
            }
            return _measure(path, readers, names, languages)
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError) as error:
        raise InputError(f"{path}: cannot read it as a zip ({error})") from None


def _is_hidden(name: str) -> bool:
    return name.startswith(".") or name in ("__MACOSX", "__pycache__")


def _language_of(file: PurePosixPath, languages: Languages) -> str:
    """Empty for a file that is no answer."""
    if file.name == "problem.py" or any(map(_is_hidden, file.parts)):
        return ""
    return found.name if (found := languages.with_suffix(file.suffix)) else ""


def _problem_of(file: PurePosixPath, names: ProblemNames) -> str | None:
    """The problem that a file answers, by its name or its folders'. `007/1.py` is for task 7."""
    folders = list(reversed(file.parent.parts))
    tries = [*folders, file.stem] if file.stem.isdigit() else [file.stem, *folders]
    return next(filter(None, map(names.find, tries)), None)


def _measure(origin: Path, readers: _Readers, names: ProblemNames, languages: Languages) -> Rival:
    rival = Rival(origin.resolve().name, measured=True)
    answers = {file: name for file in sorted(readers) if (name := _language_of(file, languages))}
    if not answers:
        *others, last = (each.suffix for each in languages.by_name.values())
        raise InputError(f"{origin}: there are no {', '.join(others)} or {last} files in it")
    by_problem = defaultdict(list)
    for file, language in answers.items():
        if problem := _problem_of(file, names):
            by_problem[problem, language].append(file)
        else:
            rival.unmatched.append(str(file))
    for (problem, language), files in by_problem.items():
        # A team's repository keeps drafts and generators beside what it handed in.
        for file in [each for each in files if "submission" in str(each).lower()] or files:
            source = readers[file]().rstrip(b"\r\n")  # as our own entries are counted
            if not source.strip():
                rival.notes.append(f"{file} is empty, and is left out")
                continue
            for unit in ("bytes", "chars"):
                rival.add(problem, unit, Length(score(source, unit), str(file)), language)
    if several := len({problem for (problem, _), files in by_problem.items() if len(files) > 1}):
        rule = "one with `submission` in its path counts, else the shortest"
        rival.notes.append(f"there are several files for {count(several, 'problem')}: {rule}")
    return rival
