"""Give each author's answer to a problem an entry of its own."""

import dataclasses
import re
import unicodedata

from golfbench.store.workspace import Entry, folded
from golfbench.workflow import git
from golfbench.workflow.status import Histories

_SCORE_SUFFIXES = ("-chars", "-bytes")  # they mark an entry for a problem's second score


def same_author(one: str, other: str) -> bool:
    return folded(one).split() == folded(other).split()


def slug(author: str) -> str:
    """An author's name, as part of an entry's."""
    words = re.findall(r"\w+", unicodedata.normalize("NFC", author))
    return _cut("-".join(words), 40) or "author"


def _cut(name: str, size: int) -> str:
    return name.encode()[:size].decode(errors="ignore").rstrip(" .-")


def name_for(histories: Histories, problem: str, name: str, author: str, language: str) -> str:
    """NAME for the first author, and NAME-AUTHOR for others. An author keeps an existing entry.

    A new entry gets no name that is another author's, in any language.
    """
    namesakes: dict[str, list[Entry]] = {}
    for entry in histories.entries(problem):
        namesakes.setdefault(folded(entry.name), []).append(entry)
    own = name if folded(name) == folded(slug(author)) else f"{_cut(name, 50)}-{slug(author)}"
    numbered = (f"{own}-{number}" for number in range(2, len(namesakes) + 3))
    names = [name, *[own] * (not own.endswith(_SCORE_SUFFIXES)), *numbered]
    taken = [namesakes.get(folded(each), []) for each in [*names[1:], name]]
    in_language = [[entry for entry in each if entry.language == language] for each in taken]
    for entries in (*in_language, *taken):
        if entries and all(same_author(_holder(histories, entry), author) for entry in entries):
            return entries[0].name
    return next(each for each in names if folded(each) not in namesakes)


def own_entry(histories: Histories, entry: Entry, author: str) -> Entry:
    """The entry itself if it is new or the author's. Else the author's own, under NAME-AUTHOR."""
    taken = histories.of(entry) or histories.workspace.path(entry).exists()
    if not taken or same_author(_holder(histories, entry), author):
        return entry
    suffix = next(filter(entry.name.endswith, _SCORE_SUFFIXES), "")
    stem = entry.name.removesuffix(suffix)
    name = name_for(histories, entry.problem, stem, author, entry.language) + suffix
    if name == entry.name:  # the author has NAME, but someone else has NAME-chars
        name = f"{_cut(name.removesuffix(suffix), 50)}-{slug(author)}-2{suffix}"
    return own_entry(histories, dataclasses.replace(entry, name=name), author)


def _holder(histories: Histories, entry: Entry) -> str:
    """The entry's current author."""
    if versions := histories.of(entry):
        return versions[-1].credit.author
    return git.author(histories.workspace, histories.workspace.path(entry))
