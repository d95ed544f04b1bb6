"""Plain `pytest` in a workspace gives one test for each entry.

pytest loads this in every project, so it imports the judge only on meeting a problem.
"""

from collections.abc import Generator, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from golfbench.base.events import Event
    from golfbench.store.workspace import Entry, Workspace


def _is_problem(folder: Path) -> bool:
    file = folder / "problem.py"
    if folder.parent.name != "solutions" or not file.is_file():
        return False
    return b"golfbench" in file.read_bytes().replace(b"\0", b"")  # it may be UTF-16


def _holds_entries(folder: Path) -> bool:
    return folder.name.startswith("python") and _is_problem(folder.parent)


def pytest_ignore_collect(collection_path: Path) -> bool | None:
    """pytest must not import an entry, not even one named `test_x` or `conftest`."""
    return True if _holds_entries(collection_path) else None


@pytest.hookimpl(wrapper=True)
def pytest_collect_file(
    file_path: Path, parent: pytest.Collector
) -> Generator[None, list[pytest.Collector], list[pytest.Collector]]:
    collectors = yield
    problem = file_path.name == "problem.py" and _is_problem(file_path.parent)
    if problem or (_holds_entries(file_path.parent) and parent.session.isinitpath(file_path)):
        return [Entries.from_parent(parent, path=file_path)]
    if _holds_entries(file_path.parent):
        return []
    is_named = file_path.suffix != ".py" and parent.session.isinitpath(file_path)
    if is_named and _is_problem(file_path.parent.parent):  # it may be an entry in another language
        return [*collectors, Entries.from_parent(parent, path=file_path)]
    return collectors


class Entries(pytest.File):
    """All the entries of a `problem.py`, or the one entry that was named."""

    def collect(self) -> Iterator["Judged"]:
        from golfbench.base.errors import GolfError
        from golfbench.store import strays
        from golfbench.store.workspace import Workspace

        workspace = Workspace.containing(self.path.parent)
        try:
            entries = [named] if (named := workspace.entry_at(self.path)) else []
            if _is_problem(folder := self.path.parent):
                entries = workspace.entries(folder.name)
                for warning in strays.warnings(workspace, folder.name):
                    self.warn(UserWarning(warning))
        except GolfError as error:
            raise self.CollectError(str(error)) from None
        for entry in entries:
            name = f"{entry.folder}/{entry.name}"
            yield Judged.from_parent(self, name=name, workspace=workspace, entry=entry)


class Judged(pytest.Item):
    def __init__(self, *, workspace: "Workspace", entry: "Entry", **rest: Any) -> None:
        super().__init__(**rest)
        self.funcargs: dict[str, object] = {}  # other plugins expect every item to have fixtures
        self.workspace, self.entry = workspace, entry

    def runtest(self) -> None:
        if failure := self._failure():
            pytest.fail(failure, pytrace=False)

    def _failure(self) -> str:
        import click

        from golfbench import api
        from golfbench.cli import results

        file, root = self.workspace.path(self.entry), self.workspace.root
        try:
            with api.monitor(self._on_event):
                (result,) = api.check_files([file], workspace=root, record=False)
        except api.GolfError as error:
            return f"the judge could not do its job: {error}"
        fine = result.stands and not result.regression
        return "" if fine else click.unstyle(results.describe(result))

    def _on_event(self, event: "Event") -> None:
        if event.kind == "warning":
            self.warn(UserWarning(event.text))

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.workspace.path(self.entry), 0, str(self.entry)
