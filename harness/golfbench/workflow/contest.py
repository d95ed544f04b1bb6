"""Would the contest take an entry that was ranked under other rules, or on another Python?"""

import copy
import dataclasses

from golfbench.judge.style import CallStyle
from golfbench.judge.trial import Trial, TrialSetup, limits
from golfbench.problem.model import with_implied
from golfbench.rules import kaggle
from golfbench.run import packages
from golfbench.run.process import Script
from golfbench.store.workspace import Workspace
from golfbench.workflow import problems
from golfbench.workflow.judging import Judgement


def rejection(workspace: Workspace, result: Judgement) -> str:
    """Why the contest would reject it, or "".

    An ARC task with no rules is judged as the contest's.
    """
    info, rules = result.info, kaggle.RULES
    python = info.python if (info.python or "").startswith("3") else None
    python = python or str(rules.implied["python"])
    if info.rules == rules.name and info.version(result.entry.dialect) == python:
        return ""
    if info.rules not in (None, rules.name):
        return ""
    spec = copy.copy(problems.opened(workspace, info.name)[0])
    looks_like_task = (info.compare, spec.problem.entry_point) == ("grid", "p")
    if not (info.rules or spec.training or looks_like_task):
        return ""
    spec.problem = with_implied(dataclasses.replace(spec.problem, rules=rules.name), {})
    spec.rules = rules
    script = Script(result.verdict.source, packages.find(python, info.packages), limits(spec))
    with Trial(TrialSetup(spec, script, CallStyle())) as trial:
        failure = trial.first_failure(case.args for case in spec.examples + spec.table)
    return (failure.message or "a wrong answer") if failure else ""
