"""Ask a confined runner for shorter expressions: for the whole function, and for its parts.

The runner records the variables in each scope, and builds expressions from `vocabulary.txt`, those
variables and the program's own parts. What it returns fits the sampled inputs, and nothing more is
known of it.
"""

import contextlib
import functools
from collections.abc import Iterator
from pathlib import Path

from golfbench.run.confine import Limits
from golfbench.run.process import Script
from golfbench.run.runner import Runner, RunnerError, installing
from golfbench.screen.sampled import SampledScreen
from golfbench.syntax import nodes as py
from golfbench.syntax import tree as trees
from golfbench.syntax.literals import Unwritable
from golfbench.syntax.nodes import Tree
from golfbench.tools.shorten import clock
from golfbench.tools.shorten.program import ParsedSource
from golfbench.tools.shorten.synthesis.hits import programs
from golfbench.tools.shorten.synthesis.scopes import (
    Function,
    Match,
    Scope,
    Scopes,
    entry_function,
)

_FOLDER = Path(__file__).parent
_MODULES = "terms", "inverses", "rows", "looping", "splitting", "guarding", "synthesis"
_LIMITS = Limits(seconds=30, memory=600 << 20)
_LONGEST_PROGRAM = 1000  # characters
_WHOLE_SHARE, _RECORDING_SHARE = 0.55, 0.1  # of the time
_LEAST_SECONDS = 0.012  # that are of use to a scope
_SHRUNK = 0.8  # the whole function is tried again once the program has shrunk to this share


@functools.cache
def vocabulary() -> list[tuple[int, list[str], str]]:
    lines = (_FOLDER / "vocabulary.txt").read_text("utf-8").splitlines()
    rows = (line.split(maxsplit=2) for line in lines if line[:1].isdigit())
    return sorted((int(cost), kinds.split(","), text) for cost, kinds, text in rows)


class Synthesiser:
    def __init__(self, screen: SampledScreen, header: bytes, encoding: str) -> None:
        self._screen, self._header, self._encoding = screen, header, encoding
        style, compare = screen.style, screen.spec.problem.compare
        self._answers: Match = "items" if compare == "unordered" else "value"
        if compare == "truthy" or style.decision in ("truthy", "swapped"):
            self._answers = "truth"
        self._is_plain = style.io == "function" and style.calling == ((), None, "", False)
        self._is_nested = any(
            _mixes_lists_and_leaves(*case.args) for case in screen.cases if len(case.args) == 1
        )
        self._tried: set[tuple[Tree, float]] = set()
        self._whole_tried: dict[float, int] = {}  # for each time, the program's length

    @functools.cached_property
    def _runner(self) -> Runner:
        """Not the screen's: that would lose its cases whenever a wrong expression hangs."""
        script = Script(b"", self._screen.setup.script.interpreter, _LIMITS)
        setup = [installing(_FOLDER / "boot" / f"{name}.py") for name in _MODULES]
        setup.append(("terms", "learn", vocabulary()))
        return self._screen.enter_context(Runner(script, setup))

    def propose(self, program: ParsedSource, seconds: float) -> Iterator[list[Tree]]:
        """For each scope that has not been tried for so long, the programs with a new expression.

        It takes at most about `seconds` of CPU time.
        """
        length = len(program.writer.source(program.tree))
        if length > _LONGEST_PROGRAM or not self._screen.shared:
            return
        scopes = Scopes(program, self._answers)
        inner, function = list(scopes.inner()), entry_function(program) if self._is_plain else None
        shares = [(scope, scope.goals[0].longest / length) for scope in inner]
        total = sum(share for _, share in shares)
        shares = [(scope, share / total * (1 - _WHOLE_SHARE)) for scope, share in shares]
        if function and length <= _SHRUNK * self._whole_tried.get(seconds, 2 * length):
            self._whole_tried[seconds] = length
            body = [s for s in inner if s.root and s.root.node is function.body]
            body = body if set(function.params.names) >= _all_params(function) else []
            others = [goal for scope in body for goal in scope.goals[1:]]
            whole = scopes.whole(function, others, self._is_nested)
            shares = [(whole, _WHOLE_SHARE), *(each for each in shares if each[0] not in body)]
            self._tried.update((scope.goals[0].tree, seconds) for scope in body)
        for at, (scope, share) in enumerate(shares):
            key, start = (scope.goals[0].tree, seconds), clock.now()
            if share * seconds < _LEAST_SECONDS or (scope.root and key in self._tried):
                continue
            self._tried.add(key)
            found: list[Tree] = []
            with contextlib.suppress(RunnerError, Unwritable):
                self._record(program, [s for s, _ in shares], scopes.variables, function, seconds)
                found += self._solved(program, scope, at, share * seconds)
            clock.skip_to(start + share * seconds)
            yield found

    def _record(
        self,
        program: ParsedSource,
        scopes: list[Scope],
        variables: list[str],
        function: Function | None,
        seconds: float,
    ) -> None:
        """Unless the runner has the rows of these scopes already."""
        screen, runner = self._screen, self._runner
        if runner.holds.get("cases") != len(screen.cases):
            style, spec = screen.style, screen.spec
            calling = (
                style.io,
                spec.problem.entry_point,
                tuple(style.calling),
                spec.rules.imported_as,
            )
            inputs = [style.given(case.args) for case in screen.cases]
            runner.ask("synthesis", "configure", inputs, calling)
            runner.holds = {"cases": len(screen.cases)}
        getters = [py.Keyword(n, py.Lambda(py.Params([]), py.Name(n))) for n in variables]
        tree: Tree = program.tree
        roots = [(scope.root, at) for at, scope in enumerate(scopes) if scope.root]
        for root, at in sorted(roots, key=lambda each: -len(each[0].lineage())):
            place = root.within(tree)
            tree = place.put(py.BoolOp("or", py.call("__see", py.number(at), *getters), place.node))
        source = self._header + program.writer.source(tree).encode(self._encoding, "replace")
        if runner.holds.get("source") != source:
            params = function.params.items if function else ()
            names = [p.stars + program.writer.text(p.name) for p in params if p.name]
            runner.ask("synthesis", "record", source, names, seconds * _RECORDING_SHARE)
            runner.holds["source"] = source

    def _solved(
        self,
        program: ParsedSource,
        scope: Scope,
        at: int,
        seconds: float,
    ) -> Iterator[Tree]:
        def text(tree: Tree) -> str:
            return (
                program.writer.text(tree)
                if type(tree) is py.Name
                else f"({program.writer.text(tree)})"
            )

        parts = [(text(part.tree), *part[1:]) for part in scope.parts]
        goals = [(text(goal.tree), goal.longest, goal.match) for goal in scope.goals]
        strings = "".join(node.value for node in trees.find(program.tree, py.Str))
        letters = "".join(filter(str.isascii, {*strings}))
        place = at if scope.root else None
        hits = self._runner.ask("synthesis", "solve", place, parts, goals, letters, seconds).value
        for goal, found in zip(scope.goals, hits, strict=True):
            for hit in found:
                yield from programs(program, scope, goal, hit)


def _mixes_lists_and_leaves(value: object) -> bool:
    return type(value) is list and len({type(each) is list for each in value}) > 1


def _all_params(function: Function) -> set[Tree]:
    """Those with defaults too."""
    return set(next(trees.find(function.statement.node, py.Params)).names)
