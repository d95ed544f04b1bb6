"""Blind edits to a source's text. They need no tree, so they reach code and regexes in strings."""

import itertools
from collections.abc import Callable, Iterator, Sequence

from golfbench.syntax.lexer import glue
from golfbench.tools.shorten.text import (
    BINARY,
    CLOSING,
    KEYWORDS,
    OPENING,
    OPERATORS,
    TESTS,
    Site,
    Text,
)

_FUNCTIONS = ("max", "min", "sum", "any", "all", "len", "abs", "str", "set", "zip", "int")
_DIGITS = tuple("0123456789")
_NUMBERS = tuple(map(str, range(-9, 100)))
_ON_LISTS = tuple("+*<>")
_LONGEST_RUN = 7  # tokens
# What is often made of one variable, which stands at the @.
_USES = [
    use.split("@")
    for use in (
        "@*2 @*9 @[0] @[1] @[-1] {*@} [@] [*@] @[1:] @[:1] 0in@ @>[0] @[::-1] max(@) sum(@) min(@) "
        "any(@) all(@) len(@) @.pop() @[0][0] @.count(0) max(max(@)) sum({*@}) len({*@}) sum(@,[])"
    ).split()
]
_COUNTING = "0in", "any(", "all(", "len(", "sum({*", "len({*"
_LONGEST_REPLACED = 32  # characters
_INDEXED = [("[", "]"), ("[", ":]"), ("[:", "]"), ("[::", "]"), (".count(", ")")]
_IN_STRINGS = ".0123456789*+?,"

Family = Callable[[Text, Sequence[int]], Iterator[Site]]  # of the edits at these tokens


def _balanced(words: Sequence[str]) -> bool:
    pairs = zip(OPENING, CLOSING, strict=True)
    return all(words.count(opening) == words.count(closing) for opening, closing in pairs)


def cuts(text: Text, places: Sequence[int]) -> Iterator[Site]:
    """Delete a run of tokens, an operator with its operand, a pair of brackets, or a character."""
    words = text.words
    for first in places:
        lasts = {
            last
            for last in range(first, min(first + _LONGEST_RUN, len(words)))
            if last - first < 2 or text.ends_operand(first - 1) == text.ends_operand(last)
            if _balanced(words[first : last + 1])
        }
        if words[first] in BINARY or words[first] in (",", "if"):
            lasts.update(text.ends(first + 1))
        if not text.ends_operand(first - 1):
            lasts.update(at + 1 for at in text.ends(first) if words[at + 1 : at + 2] != [])
        lasts = {last for last in lasts if last == first or words[last] not in OPENING}
        for last in sorted(lasts):
            if last - first < _LONGEST_RUN or _balanced(words[first : last + 1]):
                yield text.site(first, last, [""])
        if closing := text.partners.get(first):
            yield text.site(first, closing, [text.text[text.stops[first] : text.starts[closing]]])
        start, stop = text.starts[first], text.stops[first]
        if words[first].isdigit() or start in text.quoted or words[first][0] == "\n":
            yield from (Site(at, at + 1, [""], False) for at in range(start, min(stop, start + 40)))
        if text.text[stop : stop + 1] == " ":
            yield from (
                Site(at, at + n, [""], False) for at, n in ((stop, 1), (start, stop - start + 1))
            )


def operators(text: Text, places: Sequence[int]) -> Iterator[Site]:
    for at in text.operators(places):
        yield text.site(at, at, [each for each in OPERATORS + TESTS if each != text.words[at]])
    for at in places:
        if text.words[at] in ("-", "~") and not text.ends_operand(at - 1):
            yield text.site(at, at, ["-", "~"])
        elif text.words[at] in _FUNCTIONS or text.words[at] in ("sorted", "list", "bool"):
            yield text.site(at, at, _FUNCTIONS)


def atoms(text: Text, places: Sequence[int]) -> Iterator[Site]:
    """A variable or a digit in place of an expression."""
    for first, last in text.operands(places):
        if len(part := text.part(first, last)) > 1:
            digits = _DIGITS if len(part) < 9 else ("0", "1", "9")
            yield text.site(first, last, text.atoms_for(first, last, digits), "")


def letters(text: Text, places: Sequence[int]) -> Iterator[Site]:
    """One variable or digit for another."""
    for at in places:
        word = text.words[at]
        if word in text.variables or word in _DIGITS:
            if at in text.targets:
                yield text.site(at, at, text.variables_near(at))
            else:
                yield text.site(at, at, text.atoms_for(at, at, _DIGITS), "")


def numbers(text: Text, places: Sequence[int]) -> Iterator[Site]:
    """Any number of one or two digits in place of another, of constants, or of a length."""
    for first, last in text.operands(places, 9):
        part = text.part(first, last)
        is_constant = last - first < 5 and not any(map(str.isalpha, part)) and part[-1].isdigit()
        if len(part) > 1 and (is_constant or "len(" in part[:6]):
            yield text.site(first, last, _NUMBERS, "")


def nudges(text: Text, places: Sequence[int]) -> Iterator[Site]:
    for at in places:
        if (word := text.words[at]).isascii() and word.isdigit() and len(word) < 9:
            near = (int(word) + step for step in (1, -1, 2, -2))
            others = (*near, int(word) * 2, int(word) // 2)
            yield text.site(at, at, list(map(str, others)), "")


def phrases(text: Text, places: Sequence[int]) -> Iterator[Site]:
    """A variable with a sign, or another part of the program, in place of a longer expression."""
    for first, last in text.operands(places, 14):
        if (length := len(text.part(first, last))) > 2:
            for sign in "" if text.wants_items(first, last) else "-~":
                yield text.site(first, last, text.numbers_near(first), sign)
            yield text.site(first, last, [each for each in text.phrases if len(each) < length])


def _operands(text: Text, at: int, sign: str) -> list[str]:
    return [*(text.variables_near if sign in _ON_LISTS else text.numbers_near)(at), *_DIGITS]


def operations(text: Text, places: Sequence[int]) -> Iterator[Site]:
    """Any operator with any variable or digit, in place of a longer operation."""
    for at in text.operators(places):
        for last in itertools.islice(text.ends(at + 1, 9), 3):
            if (length := text.stops[last] - text.starts[at]) > 2:
                for sign in (each for each in OPERATORS if len(each) + 1 < length):
                    yield text.site(at, last, _operands(text, at, sign), sign)


def regroupings(text: Text, places: Sequence[int]) -> Iterator[Site]:
    """Move a bracket past an operation, or swap an operator's operands, with any operator."""
    opening = {closing: first for first, closing in text.partners.items()}
    for at in places:
        if at in opening and text.words[at + 1 : at + 2] and text.words[at + 1] in BINARY:
            for last in itertools.islice(text.ends(at + 2), 2):
                yield text.site(at, last, [text.part(at + 1, last) + text.words[at]])
    for first, last in text.operands(places, 12):
        part, following = text.part(first, last), text.words[last + 1 : last + 3]
        if following[1:] and following[0] in BINARY:
            if following[1] in OPENING:
                yield text.site(first, last + 2, [glue(following[1], part, following[0])])
            for end in itertools.islice(text.ends(last + 2, 12), 2):
                other = text.part(last + 2, end)
                yield text.site(first, end, [glue(other, following[0], part)])
        if following == [":", "]"] and text.words[first - 1] == "[":
            yield text.site(first, last + 1, [f":{part}", f"::{part}", part])
        if first > 1 and text.words[first - 2 : first] == ["[", ":"]:
            yield text.site(first - 1, last, [f"{part}:", f"::{part}", part])
        if first and text.words[first - 1] in BINARY and following and following[0] in CLOSING:
            yield text.site(first - 1, last + 1, [following[0] + text.part(first - 1, last)])


def unbracketings(text: Text, places: Sequence[int]) -> Iterator[Site]:
    """Drop a pair of brackets, and find operators whose precedence does the same work."""
    for first in places:
        last = text.partners.get(first, 0)
        if (
            text.words[first] != "("
            or not first + 1 < last < first + 30
            or text.ends_operand(first - 1)
        ):
            continue
        inner = text.part(first + 1, last - 1)
        insides = [inner]
        for at in list(text.operators(range(first + 1, last)))[:4]:
            left, right = (
                text.part(first + 1, at - 1),
                text.text[text.stops[at] : text.starts[last]],
            )
            insides += [glue(left, sign, right.lstrip()) for sign in OPERATORS]
        yield text.site(first, last, insides)
        if first > 1 and text.words[first - 1] in BINARY:
            yield text.site(first - 1, last, [glue(sign, inner) for sign in OPERATORS + TESTS])
        if text.words[last + 1 : last + 2] and text.words[last + 1] in BINARY:
            yield text.site(first, last + 1, [glue(inner, sign) for sign in OPERATORS + TESTS])


def insertions(text: Text, places: Sequence[int]) -> Iterator[Site]:
    """A sign before an operand, or a small operation after it."""
    for first, last in text.operands(places, 2):
        start, stop = text.starts[first], text.stops[last]
        yield Site(start, start, ["-", "~", "-~", "~-"])
        for sign in "+-*%&|<>":
            yield Site(stop, stop, _operands(text, first, sign), True, sign)


def characters(text: Text, places: Sequence[int]) -> Iterator[Site]:
    """In a string, which may be a regular expression: one character for a few."""
    for at in (at for at in places if text.starts[at] in text.quoted):
        for start in range(text.starts[at], min(text.stops[at], text.starts[at] + 20)):
            for stop in range(start + 1, start + 6):
                if stop - 1 in text.quoted:
                    yield Site(start, stop, _IN_STRINGS if stop - start < 3 else ".*+?", False)


def dots(text: Text, places: Sequence[int]) -> Iterator[Site]:
    """One more character for a regular expression to skip."""
    for start in (text.starts[at] for at in places if text.starts[at] in text.quoted):
        yield Site(start, start, ".", False)


def uses(text: Text, places: Sequence[int]) -> Iterator[Site]:
    """An item, a slice or a summary of any variable, in place of a longer expression."""
    for first, last in text.expressions(places):
        length, names = len(text.part(first, last)), text.collections_near(first)
        for lead, tail in _USES:
            counts = lead in _COUNTING and text.wants_items(first, last)
            if len(lead + tail) + 1 <= length <= _LONGEST_REPLACED and not counts:
                yield text.site(first, last, names, lead, tail)


def pairs(text: Text, places: Sequence[int]) -> Iterator[Site]:
    """One operation between variables and digits, in place of a longer expression."""
    for first, last in text.expressions(places, 24):
        if not 3 < (length := len(text.part(first, last))) <= _LONGEST_REPLACED:
            continue
        is_free, numeric = not text.wants_items(first, last), _operands(text, first, "-")
        for name in text.numbers_near(first) if is_free else ():
            yield from (text.site(first, last, numeric, name + sign) for sign in "+-*/%&|^<>")
            yield from (text.site(first, last, _DIGITS, "", sign + name) for sign in ("%", ">>"))
        for name in (lists := text.collections_near(first)):
            for lead, tail in _INDEXED:
                if len(lead + tail) + 2 < length:
                    yield text.site(first, last, numeric, name + lead, tail)
            yield text.site(first, last, numeric, name + "*")
            yield from (text.site(first, last, lists, name + sign) for sign in "+<"[: 1 + is_free])
            if is_free:
                yield text.site(
                    first, last, [*text.variables_near(first), *_DIGITS], "", f"in {name}"
                )


def everywhere(text: Text, places: Sequence[int]) -> Iterator[Site]:
    """The same cut or replacement at every place where a few tokens are repeated."""
    words, done = text.words, set()
    for first in places:
        for last in range(first, min(first + _LONGEST_RUN, len(words))):
            part, run = text.part(first, last), words[first : last + 1]
            if len(part) < 3 or part in done or not _balanced(run) or run[0] in KEYWORDS:
                continue
            done.add(part)
            if len(pieces := text.text.split(part)) < 3:
                break
            others = [""]
            if last in text.ends(first) and not text.ends_operand(first - 1):
                others += text.atoms_for(first, last, _DIGITS)
            between = (
                [piece for each in pieces for piece in (other, each)][1:] for other in others
            )
            yield Site(0, len(text.text), [glue(*each) for each in between], False)
