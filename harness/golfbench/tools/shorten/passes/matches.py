"""A `match` statement as a chain of `if`, which the other tricks know."""

import contextlib
import functools
from collections.abc import Iterator

from golfbench.syntax.tree import EXPRESSIONS, Tree
from golfbench.tools.shorten.passes import trick
from golfbench.tools.shorten.passes.symbolic import Inexpressible
from golfbench.tools.shorten.passes.templates import filled, statements
from golfbench.tools.shorten.program import ParsedSource


def _tests(subject: Tree, pattern: Tree, captured: dict[Tree, Tree]) -> list[Tree]:
    """What must all hold for the pattern to fit. It adds the names that the pattern binds."""
    match pattern:
        case ("capture", None, name):
            captured |= {name: subject} if name else {}
            return []
        case ("either", *values) if all(value[0] in EXPRESSIONS for value in values):
            return [("cmp", subject, "in", ("tuple", *values))]
        case ("sequence", *parts):
            items = (("sub", subject, ("num", str(at))) for at in range(len(parts)))
            pairs = zip(subject[1:] if subject[0] == "tuple" else items, parts, strict=False)
            return [test for item, part in pairs for test in _tests(item, part, captured)]
        case _ if pattern[0] in EXPRESSIONS:
            return [("cmp", subject, "==", pattern)]
    raise Inexpressible


@trick(
    "an if for a match",
    "match a,b:\n case 0,0:f()\n case 1|2,k:g(k)\n case _:h()"
    " => if a==0and b==0:f()\nelif a in(1,2):g(b)\nelse:h()",
)
def chain_cases(program: ParsedSource) -> Iterator[Tree]:
    for place, (_, subject, *cases) in statements(program, "match"):
        chain: Tree | None = None
        with contextlib.suppress(Inexpressible):
            for _, pattern, guard, body in reversed(cases):
                captured: dict[Tree, Tree] = {}
                tests = _tests(subject, pattern, captured)
                tests += [filled(guard, captured)] if guard else []
                other, chain = chain, filled(body, captured)
                if tests:
                    test = functools.reduce(lambda one, two: ("bool", "and", one, two), tests)
                    chain = "block", ("if", test, chain, other)
            yield program.put(place, *(chain or ())[1:])
