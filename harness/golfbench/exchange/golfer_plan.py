"""Choose the entry for each solution in a code.golf export, or say why it has none."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from golfbench.base.dialects import version_of
from golfbench.base.text import clip, count
from golfbench.exchange.golfer import Export, Solution
from golfbench.exchange.reading import UNKNOWN, Skipped
from golfbench.store.workspace import MAX_SOURCE, Entry
from golfbench.workflow import teams
from golfbench.workflow.batches import Offer
from golfbench.workflow.judging import Candidate
from golfbench.workflow.status import Histories

_NO_PROBLEM = "there is no such problem here; `golf new --holes CHECKOUT` makes one of each hole"


@dataclass
class ImportPlan:
    offers: dict[Solution, Offer] = field(default_factory=dict)
    skipped: list[Skipped] = field(default_factory=list)


def skip(solution: Solution, kind: str, reason: str) -> Skipped:
    return Skipped(clip(f"{solution.hole} ({solution.lang}, {solution.scoring})", 80), kind, reason)


def plan(
    histories: Histories,
    export: Export,
    author: str,
    only: str | None,
    dialect: str | None,
    name: str | None,
) -> ImportPlan:
    """A hole's solution for bytes is NAME, and a different one for characters is NAME-chars."""
    workspace, found = histories.workspace, ImportPlan()
    only = only and workspace.require_problem(only)
    here, seen = set(workspace.problems()), set[tuple[str, str, bytes]]()
    for each in sorted(export.solutions, key=lambda each: (each.hole, each.scoring)):
        if only and each.hole != only:
            continue
        if not (language := workspace.languages.spelt(each.lang)):
            found.skipped.append(skip(each, "language", f"{clip(each.lang, 40)}{UNKNOWN}"))
        elif (each.hole, each.lang, each.source) in seen:
            continue  # the site lists one source under both scorings
        elif each.hole not in here:
            found.skipped.append(skip(each, "problem", _NO_PROBLEM))
        elif each.failing:
            found.skipped.append(skip(each, "failing", "code.golf marks it as failing"))
        elif not 0 < len(each.source) <= MAX_SOURCE:
            found.skipped.append(skip(each, "empty", "its code is empty, or over 1 MiB"))
        else:
            wanted, suffix = name or teams.slug(author), "-chars" * (each.scoring == "chars")
            own_name = teams.name_for(histories, each.hole, wanted, author, language.name)
            own = (version_of(dialect or "") or "3") if language.native else language.name
            entry = Entry(each.hole, own_name + suffix, own)
            found.offers[each] = Offer(Candidate(entry, each.source, exact=True), resumable=True)
        seen.add((each.hole, each.lang, each.source))
    return found


def summary(skipped: Sequence[Skipped]) -> Iterator[str]:
    """A line for each, but one for all of other languages, and one for all missing problems."""
    missing = [each.what.rpartition(" (")[0] for each in skipped if each.reason == _NO_PROBLEM]
    languages = Counter(
        each.reason.removesuffix(UNKNOWN) for each in skipped if each.kind == "language"
    )
    if languages:
        listed = ", ".join(f"{lang} {number}" for lang, number in languages.most_common())
        yield f"skipped {count(languages.total(), 'solution')} in other languages: {listed}"
    if missing:
        yield f"skipped {', '.join(dict.fromkeys(missing))}: {_NO_PROBLEM}"
    for each in skipped:
        if each.kind != "language" and each.reason != _NO_PROBLEM:
            yield f"skipped {each.what}: {each.reason}"
