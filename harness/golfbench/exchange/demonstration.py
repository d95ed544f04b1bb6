"""The header, footer and input that make an entry run its problem's examples."""

import itertools
import math
import re
from typing import Any

from golfbench.base import values
from golfbench.exchange.permalink import Permalink
from golfbench.inputs.plan import Plan
from golfbench.judge.trial import program_input
from golfbench.judge.verdict import Verdict
from golfbench.problem.case import Case

_MOST_EXAMPLES = 10
_MOST_TERMS = 20
_LONE_LAMBDA = re.compile(rb"lambda\b[^\n\r;]*\n*")

# The entry may have rebound any name, `open` and `compile` included, so these import their own.
_SHOW = """\
def _show(answer):
    import {builtins} as b, itertools
    if b.hasattr(answer, "{next}"):
        answer = b.list(itertools.islice(answer, {most}))
    if b.type(answer).__name__ == "unicode":
        answer = answer.encode("utf-8")
    b.getattr(b, "print")("" if answer is None else answer)
"""
# A header of `f=\` cannot name a lambda that follows other statements, so the footer finds it.
_FINAL = """\
def _final_expression():
    import {builtins} as b, ast
    body = ast.parse(b.open(__file__, "rb").read()).body
    body = body[:-{after}]
    bare = [each.value for each in body if b.type(each) is ast.Expr]
    lambdas = [each for each in bare if b.type(each) is ast.Lambda]
    last = (bare if b.type(body[-1]) is ast.Expr else lambdas)[-1]
    return b.eval(b.compile(ast.Expression(last), __file__, "eval"), b.globals())
_f = _final_expression()
"""


def demonstrate(plan: Plan, verdict: Verdict, python: str) -> Permalink:
    """A function is called on each example. A program runs once, so it gets the first."""
    source, form, cases = verdict.source, verdict.form, _examples(plan, verdict)
    if form.io != "function":
        argv, stdin = program_input(form.io, form.arrange(cases[0].args))
        return Permalink("", source, arguments=argv, stdin=stdin)
    old = python.startswith("2")
    builtins = "__builtin__" if old else "builtins"
    most = _MOST_TERMS if plan.spec.problem.sequence == "endless" else None
    header, name = b"", form.function
    footer = _SHOW.format(builtins=builtins, next="next" if old else "__next__", most=most)
    if not name and _LONE_LAMBDA.fullmatch(source):
        header, name = b"f=\\", "f"
    elif not name:
        # Two definitions, an assignment and the calls follow the entry's last statement.
        footer += _FINAL.format(builtins=builtins, after=3 + len(cases))
        name = "_f"
    elif not name.isascii():
        name = f"globals()[{name!a}]"  # the footer is read in the entry's encoding
    for case in cases:
        arguments = ", ".join(_literal(arg, old) for arg in form.arrange(case.args))
        expected = values.show(case.expected, 60).encode("ascii", "backslashreplace").decode()
        footer += f"_show({name}({arguments}))  # {expected}\n"
    return Permalink("", source, header, footer.rstrip().encode())


def _examples(plan: Plan, verdict: Verdict) -> list[Case]:
    spec = plan.spec
    inputs = itertools.islice(plan.quick(b"", verdict.form.io), _MOST_EXAMPLES)
    return (spec.examples or spec.table)[:_MOST_EXAMPLES] or spec.cases(list(inputs))


def _literal(value: Any, old: bool) -> str:
    """ASCII source for an argument. As in the judge, Python 2 gets text as UTF-8 in a `str`."""
    if isinstance(value, str) and old:
        return repr(value.encode("utf-8", "surrogateescape"))[1:]
    if isinstance(value, float) and not math.isfinite(value):
        return f"float('{value}')"
    if isinstance(value, int) and value.bit_length() > 10_000:
        return hex(value)
    if isinstance(value, dict):
        pairs = (f"{_literal(key, old)}: {_literal(item, old)}" for key, item in value.items())
        return f"{{{', '.join(pairs)}}}"
    if not isinstance(value, list | tuple | set | frozenset):
        return ascii(value)
    items = [_literal(item, old) for item in value]
    if isinstance(value, tuple):
        return f"({', '.join(items)}{',' * (len(items) == 1)})"
    if isinstance(value, list):
        return f"[{', '.join(items)}]"
    return f"{type(value).__name__}([{', '.join(sorted(items))}])"
