"""The tasks that show a problem, change it, or make one."""

import dataclasses
import re
import tempfile
from collections.abc import Sequence
from pathlib import Path

from golfbench import api
from golfbench.api.editing import SETTINGS
from golfbench.api.spans import span
from golfbench.api.workspaces import NewProblem, program_of
from golfbench.base import values
from golfbench.base.dialects import DEFAULT_LANGUAGE
from golfbench.base.errors import InputError
from golfbench.base.text import visible
from golfbench.board import asked
from golfbench.live import encoding, languages
from golfbench.live.messages import Data, Question, Rules
from golfbench.live.session import Session, as_file
from golfbench.problem.casefiles import Hints, read_cases
from golfbench.problem.model import Problem, gives
from golfbench.problem.spec import Spec
from golfbench.store import history, newproblem
from golfbench.store.problemfile import UNSET
from golfbench.store.workspace import Workspace, name_from
from golfbench.workflow import creating, editing, grounds, problems

_PREVIEWED = 100  # cases
_TABLE_ROWS = 200
_FEWEST_WORDS = 12  # around pasted cases, for them to be the question and not just headings
_SKIPPED = re.compile(r"lines? [^:]*(is skipped: |: skipped too)")
# The only keywords of `Problem` and `api.new` that the form for a new problem may set.
_CHOICES = "statement", "rules", "compare", "sequence", "score", "separator", "complete"


def question(live: Session) -> Question:
    return _question(*problems.opened(live.home, live.problem))


def _question(spec: Spec, info: problems.ProblemInfo) -> Question:
    shown = asked.asked(spec, info)
    return {
        "title": info.title,
        "statement": info.statement,
        "summary": shown.summary,
        "pictures": [{"svg": each.svg, "alt": each.alt} for each in shown.pictures],
        "grids": shown.grids,
        "examples": [vars(each) for each in shown.examples],
        "unit": info.unit,
        "python": (info.python or "3")[0],
        "table": _search_table(spec),
        "digest": info.digest,
    }


def _search_table(spec: Spec) -> str:
    """The problem as a table for `search`, if it is a few integers to integers. Else empty."""
    if not spec.domain or len(spec.domain) > _TABLE_ROWS or not 0 < len(spec.domain[0]) <= 6:
        return ""
    rows = [(*args, expected) for args, expected in spec.cases(list(spec.domain))]
    if len(set(map(len, rows))) > 1 or not all(isinstance(n, int) for row in rows for n in row):
        return ""
    names = "n" if len(rows[0]) == 2 else "abcdef"[: len(rows[0]) - 1]
    return "\n".join([",".join([*names, "goal"]), *(",".join(f"{n:d}" for n in r) for r in rows)])


def rules(live: Session) -> Rules:
    """It builds the inferred inputs, if they are not in the cache."""
    spec, info = problems.opened(live.home, live.problem)
    try:
        found = grounds.of(live.home, live.problem)
    except api.JudgeError as error:  # the settings may be the way to mend it
        found = grounds.Grounds(tried=str(error))
    own = {name: getattr(spec.problem, name) for name in (*SETTINGS, "quine", "random")}
    shown = {name: "a function" if callable(each) else each for name, each in own.items()}
    settings = {name: shown[name] for name in SETTINGS}
    if spec.problem.swap_truth is None:
        settings["swap_truth"] = spec.rules.conventions and spec.problem.compare == "truthy"
    known = live.home.languages
    language = known.with_suffix(Path(spec.problem.reference or "").suffix)
    return {
        "folder": live.problem,
        "settings": values.to_json(settings | {"title": info.title, "statement": info.statement}),
        "given": values.to_json({name: each for name, each in shown.items() if _binds(spec, name)}),
        "reference": found.reference,
        "reference_text": encoding.to_text(spec.reference_source or b""),
        "reference_language": languages.facts(
            known, language.name if language else DEFAULT_LANGUAGE
        ),
        "languages": languages.listed(live.home.root),
        "inputs": found.inputs,
        "assumed": found.assumed,
        "spare": found.spare,
        "tried": found.tried,
        "invalid": [values.typed_arguments(args) for args in spec.rulings.invalid],
    }


def _binds(spec: Spec, setting: str) -> bool:
    return gives(spec.problem, setting) and setting not in ("title", "statement", "quick")


def digests(live: Session) -> Data:
    """Digests of the problem's own files, and of all that it reads ("" if that has changed)."""
    info = problems.known_info(live.home, live.problem)
    return {
        "own": problems.own_digest(live.home, live.problem),
        "whole": info.digest if info else "",
    }


def edit(
    live: Session,
    settings: Data | None = None,
    reference: str | None = None,
    language: str = "",
    invalid: Sequence[str] = (),
    remove: Sequence[str] = (),
    assume: Sequence[str] = (),
    drop: Sequence[str] = (),
    folder: str = "",
) -> Data:
    """As `golf edit`. An empty setting or reference is unset.

    `language` is the reference's, and `folder` renames the problem.
    """
    given = settings or {}
    if unknown := given.keys() - set(SETTINGS):
        raise InputError(f"{min(unknown)} is not a setting")
    unset = [name for name, value in given.items() if value == ""]
    if given.get("compare", "float") != "float" and "tolerance" not in given:
        unset.append("tolerance")
    unset += ["reference"] if reference is not None and not reference.strip() else []
    keywords = creating.checked_keywords({k: v for k, v in given.items() if k not in unset})
    program = None if "reference" in unset or reference is None else encoding.to_bytes(reference)
    new_name = newproblem.free_name(live.home, folder.strip(), live.problem) if folder else ""
    changes = editing.Changes(
        remove=remove,
        invalid=invalid,
        assume=assume,
        drop=drop,
        reference=None if program is None else program_of(program, language),
        settings=dict.fromkeys(unset, UNSET) | keywords,
    )
    said = live.edit(changes)["said"]
    if new_name:
        with history.writing(live.home):
            newproblem.rename(live.home, live.problem, new_name)
        said = f"{said} Its folder is now {new_name}.".strip()
    return {"said": said}


def new(live: Session, name: str, form: Data) -> Data:
    """Any name will do: it becomes the title, and the folder gets the nearest safe one."""
    folder = name_from(title := name.strip())
    try:
        return {"problem": _make(live.home, folder, form, title=title).problem}
    except api.Ambiguous as doubt:
        raise InputError(f"{_doubt(doubt)}. Mend that line, or choose a reading.") from None


def _doubt(doubt: api.Ambiguous) -> str:
    return visible(doubt.question.partition(": ")[2])


def preview(_: Session, form: Data) -> Data:
    """What `new` would make of the form, or the readings to choose among. Nothing is kept."""
    with tempfile.TemporaryDirectory() as folder:
        (home := Workspace(Path(folder).resolve())).solutions.mkdir()
        try:
            made = _make(home, "preview", form | {"reference": ""})
        except api.Ambiguous as doubt:
            readings = [each._asdict() for each in doubt.readings]
            return {"doubt": _doubt(doubt), "readings": readings}
        spec, info = problems.opened(home, made.problem)
        shown = _question(spec, info)
        if not shown["grids"]:
            shown["examples"] = [vars(asked.example(spec, c)) for c in spec.table[:_PREVIEWED]]
        if info.statement and not form["statement"]:  # it shows every line that was skipped
            made = dataclasses.replace(made, notes=[n for n in made.notes if not _SKIPPED.match(n)])
        return {"made": values.to_json(dataclasses.asdict(made)), "question": shown}


def _make(home: Workspace, name: str, form: Data, **more: str) -> NewProblem:
    """With `whole`, the cases' text is the output of a problem that has no input."""
    chosen: Data = {key: form[key] for key in _CHOICES if form[key]} | more
    chosen["read_as"] = form["read_as"].replace(",", " ").lower().split()
    if form["reference"].strip():
        chosen["reference"] = encoding.to_bytes(form["reference"])
        chosen["language"] = form["language"] or None
    if form["first_index"].strip():
        chosen["first_index"] = span(form["first_index"], "the first index").start
    if not form["whole"]:
        if prose := _prose(form["cases"], chosen):
            chosen.setdefault("statement", prose)
        return api.new(name, workspace=home.root, pasted=form["cases"], **chosen)[0]
    with as_file(form["cases"].encode(errors="replace"), "output.txt", "the pasted text") as file:
        return api.new(name, workspace=home.root, output=file, **chosen)[0]


def _prose(pasted: str, chosen: Data) -> str:
    """The question that was pasted with the cases, as Markdown.

    It raises `Ambiguous` even with a draft, so the problem that is made is the one that was shown.
    """
    options = {name: chosen[name] for name in chosen.keys() & {"rules", "compare", "sequence"}}
    hints = Hints(tuple(chosen["read_as"]), chosen.get("separator"), chosen.get("first_index"))
    problem, data = (
        Problem(**creating.checked_keywords(options)),
        pasted.encode(errors="surrogatepass"),
    )
    lines = read_cases(Path("the pasted text"), problem, hints=hints, data=data).prose
    ended = (text + ("  \n" if at + 1 in lines else "\n\n") for at, text in lines.items())
    prose = "".join(ended).strip()
    return prose if len(prose.split()) >= _FEWEST_WORDS else ""
