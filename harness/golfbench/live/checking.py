"""The task that judges the source in an editor."""

import dataclasses

from golfbench.api.results import Result
from golfbench.judge.check import FAILURE_LISTENER
from golfbench.judge.verdict import Verdict
from golfbench.live import verdicts
from golfbench.live.messages import Checked
from golfbench.live.session import Session
from golfbench.run.channel import drawing_on
from golfbench.workflow import problems, targets
from golfbench.workflow.judging import Judge, Judgement


def check(
    live: Session, text: str, dialect: str = "", tidy: bool = False, filename: str = ""
) -> Checked:
    """The quick check. A failure may come early, as a "failing" event. Messages name `filename`."""
    draft = dataclasses.replace(live.draft(text, dialect, tidy=tidy), filename=filename)
    info = problems.opened(live.home, live.problem)[1]
    language = info.languages.of(draft.entry.dialect)
    if live.prepared != (info.digest, language):  # its limits or its interpreter may have changed
        live.prepared, live.likely = (info.digest, language), None
        live.spares.clear()

    def tell_failure(verdict: Verdict) -> None:
        early = Result.of(Judgement(draft, info, verdict))
        live.tell({"event": "failing", "judged": verdicts.judged(live.home, early)})

    token = FAILURE_LISTENER.set(tell_failure)
    try:
        with drawing_on(live.spares):
            hinted = dataclasses.replace(draft, likely=live.likely)
            (live.last,) = Judge(live.home, caching=False).check([hinted])
    finally:
        FAILURE_LISTENER.reset(token)
        live.spares.end_check()
    verdict = live.last.verdict
    if verdict.passed and verdict.convention:
        live.likely = verdict.form
    crashes = verdict.kind == "error"
    is_python3 = draft.entry.python.startswith("3")
    return {
        **verdicts.judged(live.home, Result.of(live.last)),
        "digest": info.digest,
        "python2": crashes
        and is_python3
        and targets.guess_python(live.home, live.problem, draft.data) == "2",
        "blanks": language.native
        and verdict.message.startswith("SyntaxError")
        and _has_blanks(draft.data),
    }


def _has_blanks(source: bytes) -> bool:
    from golfbench.tools.fill import shape

    return shape.has_holes(source)
