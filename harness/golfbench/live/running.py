"""The task that runs a source on an input that a golfer typed."""

import ast
import contextlib
import dataclasses
import re
from collections.abc import Iterator

from golfbench.api.running import Run, run_draft
from golfbench.base import values
from golfbench.base.errors import InputError
from golfbench.base.silence import no_warnings
from golfbench.base.text import clip, visible
from golfbench.live import verdicts
from golfbench.live.messages import Ran
from golfbench.live.session import Session
from golfbench.problem.spec import Spec
from golfbench.workflow import problems, running, showing, targets
from golfbench.workflow.running import RunRequest

_CALL = re.compile(r"(?s)\s*(\w+)\((.*)\)\s*")
_QUOTED = re.compile(r"""\s*[bfr]{0,2}["']""")
_FUNCTION = re.compile(rb"\b(lambda|def)\b")


def run(
    live: Session,
    text: str,
    dialect: str = "",
    arguments: str = "",
    stdin: str = "",
    tidy: bool = False,
    trusted: bool = True,
) -> Ran:
    """`arguments` are Python expressions, as in `4, "ab" * 9`, or a whole call such as `f(4)`."""
    draft = live.draft(text, dialect, tidy=tidy)
    spec = problems.opened(live.home, live.problem)[0]
    form = spec.problem.sequence
    if (live.judgement(draft).verdict.form.sequence if form == "any" else form) == "endless":
        arguments = stdin = ""  # it takes no input, though each of its terms is listed with one
    words = _words(live, spec, arguments, text)
    request = RunRequest(words, True, stdin.encode(errors="replace") or None, trusted=trusted)
    ran = run_draft(live.home, draft, request)
    if spec.problem.quine and ran.status == "ok":
        ran = dataclasses.replace(ran, verdict=live.judgement(draft).verdict.kind)
    has_function = bool(draft.entry.python and _FUNCTION.search(draft.data))
    is_told = ran.status == "ok" or ran.message in ran.traceback
    return {
        "verdict": ran.verdict or ("ran" if ran.status == "ok" else ran.status),
        "call": visible(ran.call),
        "notes": [visible(note) for note in _notes(ran, has_function)],
        "message": "" if is_told else visible(ran.message),
        "seconds": ran.seconds,
        "outputs": [(label, verdicts.abridged(each)) for label, each in _outputs(ran)],
        "picture": verdicts.picture(ran.args, ran.expected, ran.value, "This run"),
    }


def unquoted_texts(spec: Spec, like: values.Args | None, typed: str) -> tuple[str, ...]:
    """Where a problem takes only text, it needs no quotes. Several texts have a line each."""
    takes_text = all(isinstance(each, str) for each in like) if like else spec.ios == ("argv",)
    if not takes_text or not typed.strip() or _QUOTED.match(typed):
        return ()
    takes_one = len(like or ()) == 1 and spec.problem.rules != "code.golf"
    return (typed,) if takes_one else tuple(typed.strip("\n").split("\n"))


def _words(live: Session, spec: Spec, typed: str, source: str) -> tuple[str, ...]:
    """The arguments, as `golf run` takes them."""
    like = showing.sample(spec)
    if like is None and spec.inputs is not None:
        like = next(problems.plan(live.home, live.problem).quick(b"", "function"), None)
    call = _CALL.fullmatch(typed)
    names = ("f", spec.problem.entry_point, *re.findall(r"(\w+) *= *lambda", source))
    if call and call[1] in (*names, *re.findall(r"def +(\w+)", source), "argv", "stdin"):
        typed = call[2]
    if texts := unquoted_texts(spec, like, typed):
        return texts
    literals = _literals(typed)
    if like is None and spec.ios == ("argv",):  # a hole with no cases would keep the quotes
        return tuple(str(ast.literal_eval(each)) for each in literals)
    return literals


def _literals(typed: str) -> tuple[str, ...]:
    listed = f"[{typed}\n]"
    with contextlib.suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        with no_warnings():
            ast.literal_eval(tree := ast.parse(listed, mode="eval"))
        if isinstance(tree.body, ast.List):
            return tuple(ast.get_source_segment(listed, each) or "" for each in tree.body.elts)
    return tuple(map(repr, _evaluated(listed, typed)))


def _evaluated(listed: str, typed: str) -> list[object]:
    """It runs confined, like any other code from an editor."""
    program = targets.without_problem(f"lambda:{listed}", "3")
    outcome = running.run(None, program, RunRequest(io="function")).outcome
    cause = outcome.message
    if outcome.status == "ok" and isinstance(outcome.value, list):
        with contextlib.suppress(ValueError, SyntaxError, RecursionError):
            return list(ast.literal_eval(repr(outcome.value)))
        cause = "its value is not made of numbers, text, lists and the like"
    advice = 'Write Python values with commas between them, such as 4, "abc"'
    raise InputError(f"{clip(typed.strip(), 60)} cannot be the arguments ({cause}). {advice}.")


def _notes(ran: Run, has_function: bool) -> Iterator[str]:
    if ran.convention:
        asked = clip(values.typed_arguments(ran.args), 60)
        yield f"The input {asked} is given to your code as {ran.call}: {ran.convention}."
    if ran.form != "function" and ran.status == "ok" and not ran.stdout:
        yield "It ran as a program, and printed nothing."
        if has_function:
            yield "To call a function, give its arguments, and leave standard input empty."
    elif ran.opinion:
        yield f"This input is no case, but {ran.opinion}."
    elif ran.status == "ok" and not ran.verdict:
        yield "The problem has no answer for this input to compare with."
    if ran.form == "argv" and len(ran.args) == 1 and re.search(r"[ ,]", str(ran.args[0])):
        yield "That was one argument. For several, put each on its own line."
    if ran.exit_status and ran.form != "function":
        yield f"Its exit status is {ran.exit_status}."


def _outputs(ran: Run) -> Iterator[tuple[str, str]]:
    if ran.form == "function" and ran.status == "ok" and (ran.value is not None or not ran.stdout):
        lines = isinstance(ran.value, str) and "\n" in ran.value.rstrip("\n")
        yield "Result", ran.value if lines else values.show(ran.value, 10_000)
    if ran.stdout:
        yield "Standard output", ran.stdout
    if ran.comparison and ran.verdict != "pass":
        yield "The right answer", "\n".join(ran.comparison)
    if ran.stderr:
        yield "Standard error", ran.stderr
    if ran.traceback and ran.traceback not in ran.stderr:
        yield "Traceback", ran.traceback
