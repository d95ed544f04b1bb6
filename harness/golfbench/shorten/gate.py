"""The one way in which a tool's proposal becomes a result: the judge passes those exact bytes."""

import contextlib
import dataclasses
import time

from golfbench.referee.judging import Candidate, Referee, Result
from golfbench.run.process import OutOfTime, until
from golfbench.store.workspace import Workspace


class Gate:
    """Judges sources as drafts of `candidate`, so their counterexamples stay in the cache."""

    def __init__(self, workspace: Workspace, candidate: Candidate) -> None:
        self.workspace, self.candidate = workspace, candidate
        self.referee = Referee(workspace)

    def original(self) -> Result:
        """The file as the user gave it, tidied as usual."""
        return self.referee.judge([dataclasses.replace(self.candidate, draft=True)])[0]

    def verdict(self, source: bytes, deep: bool = False) -> Result:
        """The stored counterexamples, then the quick check."""
        draft = Candidate(self.candidate.entry, source, exact=True, draft=True)
        return self.referee.judge([draft], deep)[0]

    def final(self, source: bytes, deadline: float) -> Result:
        """The deep check if it ends by `deadline` (on `time.monotonic`), else the quick one."""
        quick = self.verdict(source)
        if quick.verdict.passed and (quick.verdict.whole or time.monotonic() < deadline):
            with contextlib.suppress(OutOfTime), until(deadline):
                return self.verdict(source, deep=True)
        return quick
