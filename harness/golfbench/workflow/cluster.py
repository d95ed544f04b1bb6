"""Work on a problem in a Dask worker, which shares no folder with us."""

import functools
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from golfbench.base.files import digest, read_limited, write_atomic
from golfbench.run import languages
from golfbench.run.isolation import Isolation, Reply
from golfbench.store import evidence, records
from golfbench.store.evidence import StoredCounterexample
from golfbench.store.workspace import Workspace
from golfbench.workflow import problems

Returned = TypeVar("Returned")

_RECORDS = "rulings", "counterexamples", "versions", "renames"  # all that can change a verdict
_LARGEST_FILE = 1 << 30


@dataclass(frozen=True)
class ProblemCopy:
    """All that judging needs of a problem. Files outside its workspace are not copied."""

    name: str
    files: dict[str, bytes]  # by their paths in the workspace
    draft_failures: list[StoredCounterexample]

    @staticmethod
    def of(home: Workspace, name: str) -> "ProblemCopy":
        info = problems.info(home, name)
        paths = [
            *home.own_files(name),
            *problems.other_files(home, name),
            home.root / languages.FILE,
        ]
        for folder in (records.folder(home, name, kind) for kind in _RECORDS):
            paths += map(folder.joinpath, records.names(folder))
        files = {
            str(path.relative_to(home.root)): read_limited(path, _LARGEST_FILE)
            for path in paths
            if path.is_relative_to(home.root) and path.is_file()
        }
        return ProblemCopy(name, files, evidence.draft_failures(home, info.digest))

    def run(self, work: Callable[[Workspace], Returned]) -> Returned:
        """In a scratch workspace, whose cache serves this process until the problem changes."""
        home = Workspace(Path(tempfile.gettempdir(), f"workspace-{digest(self.name)}").resolve())
        for path in filter(Path.is_file, [home.root / languages.FILE, *home.solutions.rglob("*")]):
            if str(path.relative_to(home.root)) not in self.files:
                path.unlink()
        for name, data in self.files.items():
            write_atomic(home.root / name, data, durable=False)
        for failure in reversed(self.draft_failures):
            evidence.add_draft_failure(home, problems.info(home, self.name).digest, failure)
        return work(home)


def in_worker(
    copy: ProblemCopy, work: Callable[[Workspace], Returned], seconds: float
) -> Reply[Returned]:
    """The Dask task. Its process is replaced if it takes longer than `seconds`."""
    return _isolation().call(functools.partial(copy.run, work), 1, seconds)


@functools.cache
def _isolation() -> Isolation:
    import distributed

    return Isolation(distributed.get_worker().local_directory)  # which Dask clears after a kill
