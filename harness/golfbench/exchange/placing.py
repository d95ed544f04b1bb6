"""Choose the entry for an imported program: the one that already has it, or an unused name."""

import itertools
import re

from golfbench.store.workspace import Entry
from golfbench.workflow.status import Histories


class Places:
    def __init__(self, histories: Histories, problem: str) -> None:
        self._problem = problem
        self._holders: dict[tuple[str, bytes | None], Entry] = {}
        entries = histories.entries(problem)
        # Deleted entries keep their names, and some file systems ignore case.
        self._taken = {entry.name.casefold() for entry in entries}
        for entry in entries:
            for version in histories.of(entry):
                self._holders[_family(entry.dialect), version.source] = entry
        for entry in entries:
            self._holders[_family(entry.dialect), histories.workspace.read(entry)] = entry

    def holder(self, source: bytes, dialect: str) -> Entry | None:
        """The entry that has these bytes, or once had them."""
        return self._holders.get((_family(dialect), source))

    def claim(self, name: str, dialect: str) -> Entry:
        numbered = (f"{name[:90]}-{number}" for number in itertools.count(2))
        names = itertools.chain([name], numbered)
        free = next(each for each in names if each.casefold() not in self._taken)
        self._taken.add(free.casefold())
        return Entry(self._problem, free, dialect)


def _family(dialect: str) -> str:
    """Python 2, Python 3, or another language."""
    return dialect.partition(".")[0]


def stem(author: str | None) -> str:
    """The start of an imported entry's default name, made from its author's."""
    return "-".join(re.findall(r"\w+", (author or "").lower()[:20])) or "imported"
