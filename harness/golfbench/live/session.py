"""What the live judge keeps between tasks."""

import contextlib
import functools
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from golfbench.base import events
from golfbench.base.errors import GolfError
from golfbench.base.text import visible
from golfbench.board import comparison
from golfbench.board.rival import Rival
from golfbench.judge.style import CallStyle
from golfbench.live import encoding
from golfbench.live.messages import Data, Event
from golfbench.run.channel import Spares
from golfbench.run.languages import Language
from golfbench.store.workspace import Entry, Workspace, entry_name
from golfbench.workflow import editing, problems, targets
from golfbench.workflow.judging import Candidate, Judge, Judgement


@dataclass
class Session:
    home: Workspace
    against: str  # the path of another team's answers, or ""
    tell: Callable[[Event], None]
    problem: str = ""  # the one that the running task is about
    last: Judgement | None = None  # of the last check
    prepared: tuple[str, Language] | None = None  # the next two are for this digest and language
    spares: Spares = field(default_factory=Spares)  # interpreters, started between checks
    likely: CallStyle | None = None  # the convention that last passed

    @functools.cached_property
    def rival(self) -> Rival | None:
        return comparison.read_for(self.home, Path(self.against)) if self.against else None

    def forward(self, event: events.Event) -> None:
        is_note = event.kind in ("warning", "note")
        self.tell({"event": "note" if is_note else "status", "text": visible(event.text)})

    def draft(self, text: str, dialect: str, name: str = "draft", tidy: bool = False) -> Candidate:
        """With no `dialect`, it is Python, whose version is guessed.

        With `tidy`, what editors add to a file is trimmed. `name` may end in its file's suffix.
        """
        problem = self.home.require_problem(self.problem)
        source = targets.encoded(encoding.to_bytes(text))
        languages = self.home.languages
        dialect = languages.checked(dialect or targets.guess_python(self.home, problem, source))
        name = entry_name(name, languages.of(dialect).suffix)
        return Candidate(Entry(problem, name, dialect), source, not tidy, draft=True)

    def judgement(self, draft: Candidate) -> Judgement:
        """That of the last check, if it was of this draft and of the problem as it is now."""
        last, info = self.last, problems.opened(self.home, self.problem)[1]
        if last and (last.entry, last.candidate.data, last.info) == (draft.entry, draft.data, info):
            return last
        return Judge(self.home, recording=False, caching=False).check([draft])[0]

    def edit(self, changes: editing.Changes) -> Data:
        """Unlike `api.edit`, it does not wait for the new inputs."""
        said = editing.edit(self.home, self.home.require_problem(self.problem), changes)
        return {"said": visible(" ".join(said))}


@contextlib.contextmanager
def as_file(data: bytes, name: str, called: str) -> Iterator[Path]:
    """Put data in a temporary file. In error messages, its path is replaced by `called`."""
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, name)).write_bytes(data)
        try:
            yield path
        except GolfError as error:
            error.args = (str(error).replace(str(path), called),)
            raise
