"""Ask a confined runner for shorter expressions: for the whole function, and for its parts.

The runner records the variables in each scope, and builds expressions from `vocabulary.txt`, those
variables and the program's own parts. What it returns fits the sampled inputs, and nothing more is
known of it.
"""

import contextlib
import functools
from collections.abc import Iterator, Sequence
from pathlib import Path

from golfbench.run.confine import Limits
from golfbench.run.process import Script
from golfbench.run.runner import Runner, RunnerError, installing
from golfbench.screen.sampled import SampledScreen
from golfbench.syntax import nodes as py
from golfbench.syntax import tree as trees
from golfbench.syntax.nodes import Tree
from golfbench.syntax.parsing import parsed_here
from golfbench.tools.shorten import clock
from golfbench.tools.shorten.passes.arguments import starred
from golfbench.tools.shorten.passes.modules import without_unused_imports
from golfbench.tools.shorten.passes.templates import code, fit
from golfbench.tools.shorten.program import ParsedSource
from golfbench.tools.shorten.synthesis.scopes import (
    ENTRY,
    Function,
    Match,
    Scope,
    Scopes,
    entry_function,
)

_FOLDER = Path(__file__).parent
_MODULES = "terms", "inverses", "rows", "synthesis"
_LIMITS = Limits(seconds=30, memory=600 << 20)
_LONGEST_PROGRAM = 1000  # characters
_WHOLE_SHARE, _RECORDING_SHARE = 0.55, 0.1  # of the time
_LEAST_SECONDS = 0.012  # that are of use to a scope
_SHRUNK = 0.8  # the whole function is tried again once the program has shrunk to this share
_LOOP_VARIABLES = [py.Name(name) for name in ("_X", "_Y", "_Z", "_E")]
# For an expression E that fails only where the variable A is zero or empty, and should give K.
_BASE_CASES = [
    *("A and E", "A>[]and E", "A>''and E", "A==[]or E", "''==A or E", "A<1or E", "A<2or E"),
    *("A[1:]and E or A", "A[2:]and E or A", "A*(A<10)or E", "E if A[1:]else A[0]"),
    *("E or K", "A and E or K", "E if A else K"),
]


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
        self._is_plain = style.io == "function" and style.calling == ((), None, False, False)
        self._tried: set[tuple[Tree, float]] = set()
        self._whole_tried: dict[float, int] = {}  # for each time, the program's length

    @functools.cached_property
    def _runner(self) -> Runner:
        """Not the screen's: that would lose its cases whenever a wrong expression hangs."""
        script = Script(b"", self._screen.setup.script.interpreter, _LIMITS)
        setup = [installing(_FOLDER / "boot" / f"{name}.py") for name in _MODULES]
        setup.append(("synthesis", "learn", vocabulary()))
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
            whole = scopes.whole(function, [goal for scope in body for goal in scope.goals[1:]])
            shares = [(whole, _WHOLE_SHARE), *(each for each in shares if each[0] not in body)]
            self._tried.update((scope.goals[0].tree, seconds) for scope in body)
        for at, (scope, share) in enumerate(shares):
            key, start = (scope.goals[0].tree, seconds), clock.now()
            if share * seconds < _LEAST_SECONDS or (scope.root and key in self._tried):
                continue
            self._tried.add(key)
            found: list[Tree] = []
            with contextlib.suppress(RunnerError):
                self._record(program, [s for s, _ in shares], scopes.variables, function, seconds)
                found += self._solved(program, scope, at, function, share * seconds)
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
        function: Function | None,
        seconds: float,
    ) -> Iterator[Tree]:
        def text(tree: Tree) -> str:
            return f"({program.writer.text(tree)})"

        parts = [(text(part.tree), *part[1:]) for part in scope.parts]
        goals = [(text(goal.tree), goal.longest, goal.match) for goal in scope.goals]
        place = at if scope.root else None
        hits, bases = self._runner.ask("synthesis", "solve", place, parts, goals, seconds).value
        atoms: dict[Tree, Tree] = {
            py.Name(f"_{n}"): part.tree for n, part in enumerate(scope.parts)
        }
        variables: list[Tree] = [
            part.tree for part in scope.parts if isinstance(part.tree, py.Name)
        ]
        variables = function.params.names if function and not scope.root else variables
        for goal, found in zip(scope.goals, hits, strict=True):
            for hit, is_whole in found:
                for expression in _expressions(hit):
                    used = (name for name in _LOOP_VARIABLES if name.name in hit)
                    atoms |= zip(used, program.unused, strict=False)
                    new = trees.rewrite(trees.replace_all(expression, atoms), _bare_generator)
                    for each in [new] if is_whole else _with_base_cases(new, variables, bases):
                        if not goal.place and function:
                            yield from _as_function(program, function, each)
                        elif goal.place and ENTRY not in trees.walk(each):
                            yield starred(without_unused_imports(goal.place.put(each)))


def _all_params(function: Function) -> set[Tree]:
    """Those with defaults too."""
    return set(next(trees.find(function.statement.node, py.Params)).names)


def _expressions(text: str) -> list[Tree]:
    """One, or none if Python 3 cannot read the text."""
    block = parsed_here(text)
    return [each.value for each in block.statements if isinstance(each, py.Expr)] if block else []


def _bare_generator(node: Tree) -> Tree:
    """`sum([*map(f,a)])` as `sum(map(f,a))`, and the same for a comprehension."""
    if isinstance(node, py.ForClause) and (bound := fit(node.items, "[*A]")):
        return py.ForClause(node.target, bound["A"])
    takers = "sum max min all any sorted join".split()
    if not (isinstance(node, py.Call) and node.name in takers and len(node.args) == 1):
        return code("{*A}", **bound) if (bound := fit(node, "{*[*A]}")) else node
    match node.args[0]:
        case py.Comprehension("[]", element, clauses):
            return py.Call(node.function, [py.Comprehension("()", element, clauses)])
        case py.List([py.Star("*", items)]):
            return py.Call(node.function, [items])
    return node


def _with_base_cases(new: Tree, variables: Sequence[Tree], bases: list[str]) -> set[Tree]:
    values = [each for base in bases or ["0", "1"] for each in _expressions(base)]
    return {
        code(text, A=name, E=new, K=value)
        for text in _BASE_CASES
        for name in variables[:3]
        for value in values
    }


def _as_function(program: ParsedSource, function: Function, body: Tree) -> Iterator[Tree]:
    """Alone, and with the program's other statements."""
    is_short = program.entry_point or program.length(function.name) == 1
    name = function.name if is_short else py.Name("f")
    new = py.Lambda(function.params, trees.replace_all(body, {ENTRY: name, function.name: name}))
    is_named = program.entry_point or name in trees.walk(new)
    statement = py.assign(name, new) if is_named else py.Expr(new)
    yield starred(py.Block([statement]))
    yield starred(without_unused_imports(function.statement.put(statement)))
