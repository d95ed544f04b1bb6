"""Which versions belong to which entry, and which is the accepted one, after merges and renames.

Git joins two branches' records without looking at them, and moves a file without its records.
So versions form a graph, and the entries' files say which way each merge and rename went.
"""

import codecs
import dataclasses
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from golfbench.store.workspace import Entry, Workspace


@dataclass(frozen=True)
class Credit:
    author: str
    technique: str = ""
    found_by: str = ""  # the tool that found it, if one did
    origin: str = ""  # where it was published
    follows: str = ""  # somebody else's answer that it rebuilds or improves
    differs: str = ""  # where it differed from the reference, if it was submitted regardless

    @property
    def byline(self) -> str:
        found_by = f"found by {self.found_by}" * (self.found_by not in ("", self.author))
        follows = self.follows and f"follows {self.follows}"
        return ", ".join(filter(None, (self.author, found_by, follows)))


@dataclass(frozen=True)
class Version:
    entry: Entry
    source: bytes
    credit: Credit
    date: str
    step: int  # above that of any earlier version; dates cannot give the order, as clocks differ
    id: str = ""  # the name of its record
    parents: tuple[str, ...] = ()  # the ids of the versions that it replaced


@dataclass(frozen=True, order=True)
class Rename:
    step: int  # more than that of any earlier rename in its problem
    date: str
    entry: Entry
    versions: tuple[str, ...]  # they, and those that replace them, now belong to `entry`


def tips(versions: Sequence[Version]) -> list[Version]:
    """The versions that none has replaced. A merge of two branches leaves two."""
    replaced = {parent for version in versions for parent in version.parents}
    return [version for version in versions if version.id not in replaced]


def by_entry(versions: Iterable[Version], renames: Iterable[Rename]) -> dict[Entry, list[Version]]:
    """Each entry's versions, oldest first, by the records alone."""
    moved = {each: rename.entry for rename in sorted(renames) for each in rename.versions}
    owners: dict[str, Entry] = {}
    found: dict[Entry, list[Version]] = {}
    for version in sorted(versions, key=lambda each: (each.step, each.date, each.source)):
        inherited = next(
            (owners[each] for each in version.parents if each in owners), version.entry
        )
        owner = owners[version.id] = moved.get(version.id, inherited)
        found.setdefault(owner, []).append(dataclasses.replace(version, entry=owner))
    return found


def without_file(workspace: Workspace, histories: Mapping[Entry, object]) -> list[Entry]:
    return [entry for entry in histories if not workspace.path(entry).exists()]


def moves(workspace: Workspace, histories: Mapping[Entry, Sequence[Version]]) -> dict[Entry, Entry]:
    """Map each entry whose file is gone to a new file of its language that holds its source."""
    if not (gone := without_file(workspace, histories)):
        return {}
    found = {}
    for entry in workspace.entries(gone[0].problem):
        data = workspace.read(entry)
        if data is None or _held(data, histories.get(entry, ())):
            continue
        others = (old for old in gone if old not in found and old.language == entry.language)
        matches = [old for old in others if _held(data, tips(histories[old]))]
        if matches:
            # If several match, prefer the one with the same name or the same dialect.
            old = max(matches, key=lambda e: (e.name == entry.name, e.dialect == entry.dialect))
            found[old] = entry
    return found


def accepted_last(workspace: Workspace, entry: Entry, versions: list[Version]) -> list[Version]:
    """After a merge, the accepted version is the tip that the file holds, or else the shortest."""
    if len(open_ends := tips(versions)) < 2:
        return versions
    held = _held(workspace.read(entry) or b"", open_ends)
    kept = min(held or open_ends, key=lambda each: (len(each.source), each.date))
    return [each for each in versions if each is not kept] + [kept]


def _held(data: bytes, versions: Sequence[Version]) -> list[Version]:
    """The versions whose source the file holds, ignoring a byte order mark and line endings."""
    exact = [each for each in versions if each.source == data]
    return exact or [each for each in versions if _bare(each.source) == _bare(data)]


def _bare(data: bytes) -> bytes:
    return data.removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n").rstrip(b"\r\n")
