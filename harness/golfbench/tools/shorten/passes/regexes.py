"""Shorter spellings of a regular expression."""

import re
from collections.abc import Iterator

from golfbench.syntax import nodes as py
from golfbench.syntax.nodes import Tree
from golfbench.syntax.tree import Place
from golfbench.tools.shorten.passes import trick
from golfbench.tools.shorten.program import ParsedSource, of_kind

_FUNCTIONS = frozenset("sub subn match search findall finditer fullmatch split compile".split())
_CLASS = r"\[\^?\]?(?:\\.|[^\]])*\]|\\[dDwWsS]"
_ITEM = re.compile(rf"(?s)(\(\?<?[=!:]|{_CLASS}|\\.|%s|.)(\{{\d*,?\d*\}}\??|[*+?]\??)?")
_SHORTER = {"[0-9]": r"\d", "0-9": r"\d", "a-zA-Z": "A-z", "A-Za-z": "A-z", "(?:": "(", r"\s": " "}
_LONGEST, _LONGEST_RUN = 200, 8


def _calls(program: ParsedSource) -> list[tuple[Place, py.Call]]:
    """Those that may be of `re`."""
    calls = program.find(py.Call)
    return [(place, call) for place, call in calls if call.name in _FUNCTIONS and call.args[1:]]


def _width(item: re.Match[str]) -> int | None:
    """How many characters it always matches."""
    if item[1][0] in "()|^$%" or re.fullmatch(r"\\[\dbAZ]", item[1]):
        return None
    count = re.fullmatch(r"\{(\d+)\}", item[2] or "{1}")
    return int(count[1]) if count else None


def _respellings(text: str) -> Iterator[str]:
    items = list(_ITEM.finditer(text))
    present = sorted({*re.findall(r"\d", text), *"0,()[] "})
    for index, item in enumerate(items):
        if re.fullmatch(_CLASS, item[1]):
            plain = [".", r"\d", r"\w", r"\D", r"\S", *present]
            classes = [f"[^{each}]" for each in present] + [f"[^0{each}]" for each in "123456789,("]
            for other in plain + classes:
                yield text[: item.start()] + other + text[item.end(1) :]
        if item[2]:
            for other in ("*", "+", "?", "*?", "+?", "{9}", "{,9}"):
                yield text[: item.end(1)] + other + text[item.end() :]
        total = 0
        for last in items[index : index + _LONGEST_RUN]:
            if (width := _width(last)) is None:
                break
            total += width
            for other in ("." * min(total, 5), f".{{{total}}}", ".*", ".+"):
                yield text[: item.start()] + other + text[last.end() :]
    for old, new in _SHORTER.items():
        if old in text:
            yield text.replace(old, new)
    for look in re.finditer(r"\(\?<?[=!:]([^()]*)\)", text):
        head, tail = text[: look.start()], text[look.end() :]
        yield from (head + other + tail for other in (look[1], f"({look[1]})"))


@trick(
    "a shorter regular expression",
    "re.sub('[1-9]',r,s) => re.sub('[^0]',r,s)",
    "re.sub('[a-fA-F]x[aeiouAEIOU]',r,s) => re.sub('(?i)[a-f]x[aeiou]',r,s)",
    "re.sub('0.{28}, 1',r,s) => re.sub('0.{30}1',r,s)",
)
def respell_regexes(program: ParsedSource) -> Iterator[Tree]:
    for outer, call in _calls(program):
        for place, node in of_kind(outer.child(call.args[0]).walk(), py.Str):
            for text in _respellings(node.value) if len(node.value) <= _LONGEST else ():
                yield place.put(py.Str(node.prefix, text))
            if (lower := re.sub(r"A-[A-Z]|AEIOU", "", node.value)) != node.value:
                yield place.put(py.Str(node.prefix, "(?i)" + lower))
