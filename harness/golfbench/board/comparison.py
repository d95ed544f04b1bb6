"""Our best lengths beside another team's, with the most to gain first."""

import math
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from golfbench.base.dialects import DEFAULT_LANGUAGE
from golfbench.base.errors import InputError
from golfbench.base.text import amounts
from golfbench.board import answer_files, length_tables
from golfbench.board.rival import ProblemNames, Rival
from golfbench.run.languages import Languages
from golfbench.store.workspace import Workspace
from golfbench.workflow.ranking import Ranking


@dataclass(frozen=True)
class Gap:
    problem: str
    unit: str
    ours: int | None  # None if no entry passes
    theirs: int
    gain: int | None  # what matching them would save; negative where we are ahead
    where: str  # their file, or the place in their table
    language: str  # of both lengths; empty if ours is the best in any language

    @property
    def standing(self) -> str:
        if self.gain is None:
            return "unsolved"
        return (
            f"{abs(self.gain):,} {'behind' if self.gain > 0 else 'ahead'}" if self.gain else "level"
        )


@dataclass(frozen=True)
class Comparison:
    name: str
    measured: bool  # their files were measured, not judged; else a table gave the lengths
    gaps: list[Gap]
    to_gain: dict[str, int]  # by unit, over the problems where we have an entry and are behind
    unmatched: list[str]  # their files or rows that name no problem here
    missing: list[str]  # our problems for which they have no length
    notes: list[str]

    @property
    def names_languages(self) -> bool:
        """Must a gap be shown with its language?"""
        return self.measured and any(gap.language != DEFAULT_LANGUAGE for gap in self.gaps)

    @property
    def caveat(self) -> str:
        if self.measured:
            return "Their files were measured, not judged: a shorter one may be wrong."
        return "Their lengths are as the table gives them; nothing of theirs was judged."

    @property
    def summary(self) -> str:
        gains = [gap.gain for gap in self.gaps if gap.gain is not None]
        behind, ahead = sum(gain > 0 for gain in gains), sum(gain < 0 for gain in gains)
        text = f"Behind on {behind}, level on {gains.count(0)}, ahead on {ahead}"
        if unsolved := len({gap.problem for gap in self.gaps if gap.ours is None}):
            text += f", with no passing entry for {unsolved}"
        won = Counter[str]()
        for gap in self.gaps:
            won[gap.unit] += max(0, -(gap.gain or 0))
        sums = {"Gained": +won, "To gain": +Counter(self.to_gain)}
        return f"{text}." + "".join(f" {name}: {amounts(n)}." for name, n in sums.items() if n)


def read_for(workspace: Workspace, path: Path) -> Rival:
    return read(path, workspace.problems(), workspace.languages)


def read(path: Path, problems: Iterable[str], languages: Languages) -> Rival:
    """A folder or a zip of answers, or a table of lengths."""
    names = ProblemNames(problems)
    if path.is_dir():
        rival = answer_files.read_folder(path, names, languages)
    elif path.is_file() and (path.suffix.lower() == ".zip" or zipfile.is_zipfile(path)):
        rival = answer_files.read_zip(path, names, languages)
    elif languages.with_suffix(path.suffix) and path.is_file():
        raise InputError(f"{path}: it is one answer; give its folder, a zip, or a table of lengths")
    else:
        rival = length_tables.read(path, names)
    if not rival.lengths:
        first = f"; the first that names none is {rival.unmatched[0]}" if rival.unmatched else ""
        raise InputError(f"{path}: it gives no length for any problem of this workspace{first}")
    return rival


def compare(tables: Sequence[Ranking], rival: Rival) -> Comparison:
    """A problem with no passing entry comes first, since any answer to it gains the most."""
    gaps = [gap for table in tables for gap in _gaps(table, rival)]
    gaps.sort(key=lambda gap: (-math.inf, gap.theirs) if gap.gain is None else (-gap.gain, 0))
    to_gain = dict.fromkeys(sorted({gap.unit for gap in gaps}), 0)
    for gap in gaps:
        to_gain[gap.unit] += max(gap.gain or 0, 0)
    compared = {gap.problem for gap in gaps}
    missing = [table.info.name for table in tables if table.info.name not in compared]
    return Comparison(
        rival.name, rival.measured, gaps, to_gain, rival.unmatched, missing, rival.notes
    )


def _gaps(table: Ranking, rival: Rival) -> Iterator[Gap]:
    """A file is compared with our entries in its language. Answers to ARC tasks are Python.

    If we share a language with them on this problem, their other languages are left out.
    """
    name, only = table.info.name, DEFAULT_LANGUAGE if table.info.compare == "grid" else ""
    theirs = sorted({language for problem, _, language in rival.lengths if problem == name})
    theirs = [each for each in theirs if not only or each in ("", only)]
    for language in [each for each in theirs if each in table.by_language] or theirs:
        compared = language or only
        own = table.only(compared) if compared else table
        for unit in table.units:
            unnamed = rival.lengths.get((name, "", language)) if unit == table.info.unit else None
            if found := rival.lengths.get((name, unit, language), unnamed):
                ours = own.shortest(unit)
                gain = None if ours is None else ours - found.length
                yield Gap(name, unit, ours, found.length, gain, found.where, compared)
