"""Change a problem: its cases, its inferred inputs, its reference and its settings."""

import itertools
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from golfbench.base import values
from golfbench.base.errors import InputError, JudgeError
from golfbench.base.files import write_atomic
from golfbench.base.text import source_encoding
from golfbench.base.values import Args
from golfbench.inputs.inferred import narrowing
from golfbench.inputs.inferred.inference import Inference
from golfbench.inputs.inferred.plan import InferredPlan, TermsPlan
from golfbench.inputs.listing import scattered
from golfbench.judge.rehearsal import Rehearsal
from golfbench.judge.trial import Trial, TrialSetup
from golfbench.problem.case import Case, key
from golfbench.problem.casefiles import Hints, read_cases
from golfbench.problem.load import load, source_of
from golfbench.problem.rulings import Ruling, Rulings
from golfbench.problem.spec import Spec
from golfbench.store import history, problemfile, rulings
from golfbench.store.workspace import Workspace
from golfbench.workflow import git, grounds, output, problems, questions, references, typed
from golfbench.workflow.questions import Asker

_COMPARED, _COMPARING_SECONDS = 1500, 2  # inputs from which a ruling learns


@dataclass(frozen=True)
class Changes:
    """Cases, inputs and facts are as the golfer types them, or else as values."""

    cases: Sequence[str | Case] = ()  # to add or mend
    case_files: Sequence[Path] = ()
    remove: Sequence[str | Args] = ()
    invalid: Sequence[str] = ()
    assume: Sequence[str] = ()
    drop: Sequence[str] = ()
    reference: references.Offered | None = None
    hints: Hints = field(default_factory=Hints)  # for `case_files`
    settings: Mapping[str, Any] = field(default_factory=dict)  # keywords of `Problem`


def given_cases(spec: Spec) -> list[Case]:
    return spec.terms or list({key(c.args): c for c in spec.examples + spec.table}.values())


def edit(workspace: Workspace, name: str, changes: Changes) -> list[str]:
    """Say what was done. Nothing is written unless the problem would load with all of it."""
    with history.writing(workspace):
        if changes.reference and "reference" in changes.settings:
            raise InputError("give only one of --reference and --unset reference")
        editor = _Editor(workspace, name, changes.settings, changes.reference)
        editor.rule(changes)
        editor.write()
        return editor.done


class _Editor:
    def __init__(
        self,
        workspace: Workspace,
        name: str,
        settings: Mapping[str, Any],
        reference: references.Offered | None,
    ) -> None:
        self.workspace, self.name = workspace, name
        self.path, self.settings = workspace.problem_file(name), settings
        self.old_source = source_of(self.path)
        self.source = problemfile.with_keywords(self.path, self.old_source, settings)
        self.earlier, self.new = rulings.read(workspace, name).all, list[Ruling]()
        self.done = [
            f"Unset {key}."
            if value is problemfile.UNSET
            else f"Set {key}={values.show(value, 60)}."
            for key, value in settings.items()
        ]
        self.reference = reference
        self.spec = self._load()

    def _load(self, *more: Ruling) -> Spec:
        try:
            ruled = Rulings([*self.earlier, *self.new, *more])
            return load(
                self.path, ruled, self.source, self.reference.data if self.reference else None
            )
        except JudgeError as error:
            if not (self.settings or self.new or more):
                raise
            cause = str(error).removesuffix(" (the problem's fault, not an entry's)")
            raise InputError(f"nothing was changed, since this would be wrong: {cause}") from None

    def _add(self, *new: Ruling) -> None:
        self.spec = self._load(*new)
        self.new += new

    def rule(self, changes: Changes) -> None:
        known = given_cases(self.spec)
        cases = [typed.case(c, known) if isinstance(c, str) else c for c in changes.cases]
        for path in changes.case_files:
            cases += read_cases(path, self.spec.problem, hints=changes.hints).cases
        self._set_cases(cases)  # first, so that a problem's only case can be replaced
        for given in changes.remove:
            args = typed.arguments(given, known) if isinstance(given, str) else given
            if all(key(args) != key(case.args) for case in cases):
                self._remove(args)
        for args in (typed.arguments(text, known) for text in changes.invalid):
            self._rule_out(args)
        for text in changes.drop:
            self._add(Ruling("drop", facts=(fact := self._inference().resolve(text, False),)))
            self.done.append(f"No longer assumed: {fact}.")
        for text in changes.assume:
            self._add(Ruling("assume", facts=(fact := self._inference().resolve(text, True),)))
            self.done.append(f"Now assumed: {fact}.")

    def _remove(self, args: Args) -> None:
        call, is_case = values.show_call("f", args, 60), _answers(self.spec).keys() & {key(args)}
        if not is_case and key(args) not in map(key, self.spec.rulings.invalid):
            raise InputError(f"{call} is not a case of {self.name}, nor ruled out")
        self._add(Ruling("remove", args))
        self.done.append(f"Removed the case {call}." if is_case else f"{call} may be tried again.")

    def _set_cases(self, cases: Sequence[Case]) -> None:
        known, new = _answers(self.spec), []
        for case in [*self._terms_before(cases), *cases]:
            shown = f"{values.show_call('f', case.args, 60)} → {values.show(case.expected, 60)}"
            if key(case.args) not in known:
                self.done.append(f"Added the case {shown}.")
            elif repr(old := known[key(case.args)]) != repr(case.expected):
                self.done.append(f"Mended the case {shown}, which was {values.show(old, 60)}.")
            else:
                continue
            new.append(Ruling("case", *case))
        if new:
            self._add(*new)
        elif cases:
            self.done.append("The problem already has that.")

    def _terms_before(self, cases: Sequence[Case]) -> list[Case]:
        """A sequence has no gaps. Up to a difference, the entry and the reference agreed."""
        if not self.spec.terms or not any(self._asker(case.args) for case in cases):
            return []
        plan = references.plan(self.workspace, self.name)
        further = plan.spec.terms[len(self.spec.terms) :] if isinstance(plan, TermsPlan) else []
        asked = {case.args for case in cases}
        return [each for each in further if each.args < max(asked) and each.args not in asked]

    def _asker(self, args: Args) -> Asker | None:
        return questions.asker(self.workspace, self.name, args)

    def _inference(self, spec: Spec | None = None) -> Inference:
        spec = spec or self.spec
        if not spec.inferred or spec.terms:
            why = "is a sequence" if spec.terms else "says what its inputs are"
            raise InputError(f"{self.name} {why}, so it has no inferred facts")
        widening = grounds.widening_of(references.plan(self.workspace, self.name))
        return Inference.of(spec, widening)

    def _rule_out(self, args: Args) -> None:
        call, ruling = values.show_call("f", args, 60), Ruling("invalid", args)
        if key(args) in _answers(self.spec):
            raise InputError(f"{call} is a case, so it is valid; --remove takes a case away")
        if not self.spec.inferred:
            raise InputError(f"{self.name} says what its inputs are, so none is inferred")
        if self.spec.terms and (type(args[0]) is not int or args < self.spec.terms[-1].args):
            raise InputError(f"{call} is not a later term of the sequence")
        spec = self._load(ruling)
        self.done.append(f"Ruled out {call}{', and every later term' * bool(spec.terms)}.")
        if spec.inferred and not spec.terms and (inference := self._inference(spec)).obeys(args):
            ruling = self._explained(inference, args)
        self._add(ruling)

    def _explained(self, inference: Inference, args: Args) -> Ruling:
        asker = self._asker(args)
        facts = narrowing.explanation(inference, args, *self._comparison(args, asker))
        ruling = Ruling("invalid", args, facts=tuple(facts))
        self.done += [f"Now assumed: {fact}." for fact in facts]
        # The golfer sees a few of an entry's differences before all of them are given up.
        if asker and questions.count_ruling(self.workspace, asker) > (2 if facts else 1):
            self.done.append("So is every other input on which that entry differs.")
            return replace(ruling, source=asker.verdict.source, dialect=asker.dialect)
        if not facts:
            more = " A second such ruling covers the rest of that entry's differences." * bool(
                asker
            )
            self.done.append(f"No simple fact sets it apart from the cases.{more}")
        return ruling

    def _comparison(self, args: Args, asker: Asker | None) -> tuple[list[Args], list[Args]]:
        """Where the source that raised the question differs from the reference, and agrees."""
        plan = references.plan(self.workspace, self.name)
        if not isinstance(plan, InferredPlan):
            return [args], []
        every = [each for ladder in plan.inferred.ladders for each in ladder.inputs]
        inputs = [every[at] for at in sorted(scattered(len(every))[:_COMPARED])]
        if not asker:
            return [args], inputs
        interpreter = problems.info(self.workspace, self.name).interpreter(asker.dialect)
        setup = TrialSetup.of(plan.spec, interpreter, asker.verdict).limited(0.2)
        sides: tuple[list[Args], list[Args]] = [args], []
        end = time.monotonic() + _COMPARING_SECONDS
        with (Trial if setup.form.io == "function" else Rehearsal)(setup) as trial:
            failures = () if trial.broken else trial.run(inputs)
            for each, failure in zip(inputs, failures, strict=False):
                if (failure and failure.kind in ("timeout", "limit")) or time.monotonic() > end:
                    break
                sides[failure is None].append(each)
        return sides

    def write(self) -> None:
        spec = self.spec
        if self.reference:
            self._write_reference(self.reference)
        elif spec.oracle and spec.reference_source is not None:  # nothing can stand in for it
            references.require_fit(self.workspace.languages, spec, references.named_by(spec))
        if self.source != self.old_source:
            text = self.source.encode(source_encoding(self.source.encode()))
            write_atomic(self.path.resolve(), text)
        rulings.add(self.workspace, self.name, self.new, git.author(self.workspace))

    def _write_reference(self, program: references.Offered) -> None:
        references.require_fit(languages := self.workspace.languages, self.spec, program)
        own, suffix = self.spec.problem.reference, program.language(languages).suffix
        names = (f"reference{f'-{n}' * (n > 1)}{suffix}" for n in itertools.count(1))
        name = next(each for each in names if each == own or not self.path.with_name(each).exists())
        self.source = problemfile.with_keywords(self.path, self.source, {"reference": name})
        output.write(self.path.with_name(name), program.data, ours=True)
        self.done.append(f"The reference is now {name}, a copy of {program.label}.")


def _answers(spec: Spec) -> dict[bytes, Any]:
    return {key(case.args): case.expected for case in given_cases(spec)}
