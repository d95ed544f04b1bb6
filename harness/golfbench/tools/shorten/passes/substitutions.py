"""Edits of a regular expression that need a second edit: to its replacement, or to its format."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from golfbench.syntax import nodes as py
from golfbench.syntax.nodes import Tree, number
from golfbench.syntax.tree import Place
from golfbench.tools.shorten.arithmetic import plus
from golfbench.tools.shorten.passes import trick
from golfbench.tools.shorten.passes.templates import code, fit
from golfbench.tools.shorten.program import ParsedSource, of_kind

_COUNT = r"(?:\{\d*,?\d*\}|%s|[*+?])[?+]?"
_ITEM = re.compile(rf"(?s)(\(\?<?[=!:]|\[\^?\]?(?:\\.|[^\]])*\]|\\.|.)({_COUNT})?")
_REFERENCE = re.compile(r"\\([1-9])")
_LONGEST, _LONGEST_RUN = 120, 10  # characters, and items


class _Group(NamedTuple):
    start: int
    opening: str
    inside: str
    stop: int  # after its closing bracket
    number: int  # its own, or the one that it would have if it captured


def _groups(pattern: str) -> Iterator[_Group]:
    opened, count = [], 0
    for item in _ITEM.finditer(pattern):
        if item[1][0] == "(":
            opened.append((item.start(), item[1], count + 1))
            count += item[1] == "("
        elif item[1] == ")" and opened:
            start, opening, index = opened.pop()
            inside = pattern[start + len(opening) : item.start()]
            yield _Group(start, opening, inside, item.end(1), index)


def _renumbering(first: int, shift: int, lost: str = "") -> Callable[[str], str]:
    """From this group on. A reference to a group that is gone becomes `lost`."""

    def change(match: re.Match[str]) -> str:
        old = int(match[1])
        return match[0] if old < first else lost if old + shift < first else rf"\{old + shift}"

    return lambda text: _REFERENCE.sub(change, text)


def _regrouped(pattern: str, new: str) -> Iterator[tuple[str, str]]:
    """With a group as a lookaround, a lookaround as a group, or either as plain text."""
    for start, opening, inside, stop, index in _groups(pattern):
        head, tail, reference = pattern[:start], pattern[stop:], rf"\{index}"
        if opening == "(":
            for lost in ("", r"\g<0>", inside.replace(" ", "")):
                fewer = _renumbering(index, -1, lost)
                for other in (inside, f"(?={inside})", f"(?<={inside})"):
                    yield fewer(head + other + tail), fewer(new)
        elif opening in ("(?=", "(?<="):
            more, kept = _renumbering(index, 1), inside.replace(" ", "")
            for lead, trail in (("", reference), (reference, ""), (reference + " ", "")):
                yield more(f"{head}({inside}){tail}"), lead + more(new) + trail
            for other in _negated(inside) if opening == "(?=" else ():
                yield head + other + tail, new
            for other in (kept + new, new + kept, *(rf"{new}{op}\g<0>" for op in "+|")):
                yield head + inside + tail, other


def _negated(ahead: str) -> Iterator[str]:
    """Lookaheads that rule out the other cases."""
    for item in _ITEM.finditer(ahead):
        if (item[1].isdigit() or item[1][0] == "[") and "(" not in (start := ahead[: item.start()]):
            yield from (f"(?!{start}{digit})" for digit in range(10))


def _loosened(pattern: str, new: str) -> Iterator[tuple[str, str]]:
    """With a run of items cut, or replaced by one that skips characters."""
    items = list(_ITEM.finditer(pattern))
    skips = [f"[^{each}]*" for each in sorted({*re.findall(r"(?<![\\{\d])\d(?![\d}])", pattern)})]
    skips += ["", ".*", ".*?", "[^(]*", "[^)]*", "[^]]*", "[^[]*"]
    for at, first in enumerate(items):
        depth = captures = 0
        index = 1 + sum(item[1] == "(" for item in items[:at])
        for last in items[at : at + _LONGEST_RUN]:
            depth += (last[1][0] == "(") - (last[1] == ")")
            captures += last[1] == "("
            if depth < 0:
                break
            fewer, run = _renumbering(index, -captures), pattern[first.start() : last.end()]
            for skip in skips if not depth and re.search(r"[*+?|]", run) else [""] * (not depth):
                if len(skip) < len(run):
                    yield fewer(pattern[: first.start()] + skip + pattern[last.end() :]), fewer(new)


def _substitutions(program: ParsedSource) -> Iterator[tuple[Place, py.Str, Place, py.Str]]:
    """The longest string of each pattern, with the first of its replacement."""
    for place, call in program.find(py.Call):
        if call.name in ("sub", "subn") and call.args[2:]:
            patterns, news = (of_kind(each.walk(), py.Str) for each in place.children()[1:3])
            if patterns and news:
                pattern = max(patterns, key=lambda each: len(each[1].value))
                if len(pattern[1].value) <= _LONGEST:
                    yield *pattern, *news[0]


@trick(
    "regroup a substitution",
    r"re.sub('a(b+c)',r'x\1',s) => re.sub('a(?=b+c)','x',s)",
    r"re.sub('(?<=a.)b','x',s) => re.sub('(a.)b',r'\1x',s)",
    r"re.sub('a(, .)*(b)',r'\2',s) => re.sub('a[^)]*(b)',r'\1',s)",
    late=True,
)
def regroup_substitutions(program: ParsedSource) -> Iterator[Tree]:
    for first, pattern, second, new in _substitutions(program):
        texts = pattern.value, new.value
        for one, other in dict.fromkeys([*_regrouped(*texts), *_loosened(*texts)]):
            tree = first.put(py.Str(pattern.prefix, one))
            yield second.within(tree).put(py.Str(new.prefix, other))


@trick(
    "count a pattern's characters in its format",
    "'a, b.%s..c'%{n-1} => 'a, b.%sc'%{n+1}",
    "'a.%sc'%{n+1} => 'a.%s.c'%{n}",
)
def shift_counts(program: ParsedSource) -> Iterator[Tree]:
    for place, node in program.changed(py.BinOp):
        if not (bound := fit(node, "S%{A}")) or not isinstance(text := bound["S"], py.Str):
            continue
        head, count, tail = text.value.partition(".%s")
        before, after = re.split(r"[^\d, .]", head)[-1], re.split(r"[^\d, .]", tail)[0]
        for left in range(len(before) + 1) if count else ():
            for right in range(-2, len(after) + 1):
                rest = tail[right:] if right >= 0 else "." * -right + tail
                shorter = py.Str(text.prefix, head[: len(head) - left] + count + rest)
                yield place.put(code("S%{A}", S=shorter, A=plus(bound["A"], number(left + right))))
