"""The facts that text may obey: its alphabet, its brackets, and what may follow what."""

import itertools
import re
import string
from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from golfbench.inputs.dice import Dice
from golfbench.inputs.inferred.facts import ALWAYS, LIKELY, NEVER, ONLY, TESTED, Fact, limit
from golfbench.inputs.recipes import Recipe

_PAIRS = {"(": ")", "[": "]", "{": "}", "<": ">"}
_CLASSES = {
    "a small letter": string.ascii_lowercase,
    "a capital": string.ascii_uppercase,
    "a digit": string.digits,
    "a space": " ",
    "a newline": "\n",
    "an opening bracket": "([{",
    "a closing bracket": ")]}",
}
_CLASS_OF = {char: name for name, chars in _CLASSES.items() for char in chars}
_START, _END, _SYMBOL = "the start", "the end", "a symbol"
_ROMAN = re.compile("M{0,3}(CM|CD|D?C{0,3})(XC|XL|L?X{0,3})(IX|IV|V?I{0,3})")
_ROMAN_DIGITS = ("", "a", "aa", "aaa", "ab", "b", "ba", "baa", "baaa", "ac")
_FEW = 8  # if more characters of a class than this are seen, the whole class is assumed
_STRICT = 0.001


def facts(samples: Sequence[str]) -> Iterator[Fact]:
    seen = set("".join(samples))
    if all(_ROMAN.fullmatch(text) for text in samples) and len(seen) > 3:
        yield Fact("a Roman numeral", _ROMAN.fullmatch, ALWAYS, _roman)
        yield limit(ONLY, "IVXLCDM")
        return
    yield limit(ONLY, alphabet := _alphabet(samples) or {"a"})
    # In prose, the order of character classes is accidental, unless every text is capitalised.
    prose = alphabet > set(string.ascii_letters) and not all(t[:1].isupper() for t in samples)
    prose = prose and not alphabet <= set(string.ascii_letters + string.digits)
    yield from _brackets(seen)
    if " " in seen:
        # One stray space shows that spaces do more than separate words.
        doubt = LIKELY if any(re.search("^ |  | $", text) for text in samples) else ALWAYS
        yield _never(" ", " ", "a space after a space", str, doubt)
        yield _never(_START, " ", "a space at the start", str, doubt)
        yield _never(" ", _END, "a space at the end", str, doubt)
    if seen & set("23456789"):
        pattern = re.compile("(?<![0-9.])0+(?=[0-9])")
        yield Fact(
            "no leading zeros",
            lambda text: not pattern.search(text),
            ALWAYS,
            lambda recipe, _: tuple(pattern.sub("", "".join(recipe))),
        )
        yield Fact(
            "no number is 0", lambda text: not re.search(r"(?<![0-9])0(?![0-9])", text), ALWAYS
        )
        yield Fact("no number has two digits", lambda text: not re.search("[0-9]{2}", text))
        yield Fact("no number has three digits", lambda t: not re.search("[0-9]{3}", t), NEVER)
    if len(classes := sorted(set(map(_class, seen)))) > 1:
        yield from _successions(classes, _class, str, NEVER if prose else TESTED)
        if seen & set(string.punctuation):
            yield Fact("at most one symbol", lambda text: [*map(_class, text)].count(_SYMBOL) < 2)
    if 1 < len(seen) <= _FEW:
        yield from _successions(sorted(seen), str, repr, _STRICT)
    if seen:
        yield from (limit(ONLY, each, NEVER) for each in (seen, *_without_a_class(samples)))
    yield Fact("no character four times running", lambda t: not re.search(r"(.)\1{3}", t), NEVER)


def _without_a_class(samples: Sequence[str]) -> Iterator[set[str]]:
    """Variants of the alphabet, each with one class cut down to the characters that were seen."""
    seen, alphabet = set("".join(samples)), _alphabet(samples)
    for chars in (string.punctuation, string.digits, string.ascii_letters):
        yield alphabet - (set(chars) - seen) or seen


def _alphabet(samples: Sequence[str]) -> set[str]:
    """The characters seen, plus all of each class whose members are many or often seen once."""
    spread = Counter(char for text in set(samples) for char in set(text))
    alphabet = set(spread)

    def is_open(chars: str) -> bool:
        met = [spread[char] for char in chars if char in spread]
        return len(met) > _FEW or (len(met) > 1 and met.count(1) * 3 >= len(met))

    if len(samples) >= 12 and set(map(len, samples)) == {1} and len(_filled(alphabet)) <= _FEW:
        return _filled(alphabet)  # such as the files of a chessboard
    words = False
    for letters in (string.ascii_lowercase, string.ascii_uppercase):
        hexadecimal = alphabet & set(letters) <= set(letters[:6]) and is_open(string.digits)
        words |= is_open(letters) and not hexadecimal
    for letters in (string.ascii_lowercase, string.ascii_uppercase):
        if met := alphabet & set(letters):
            alphabet |= set(letters) if words else _filled(met)
    if met := alphabet & set(string.digits):
        wide = words or is_open(string.digits)
        alphabet |= set(string.digits) if wide else _filled(met)
    marks = alphabet & set(string.punctuation)
    if words and marks & set("!?,.'") and alphabet > set(string.ascii_letters):
        alphabet |= set(string.punctuation + string.digits)  # sentences, so any printable text
    return alphabet


def _roman(_: Recipe, dice: Dice) -> Recipe:
    digits = zip(f"{1 + dice.below(3999):04}", ("M??", "CDM", "XLC", "IVX"), strict=True)
    return tuple(
        "".join(_ROMAN_DIGITS[int(d)].translate(str.maketrans("abc", s)) for d, s in digits)
    )


def _filled(chars: set[str]) -> set[str]:
    """Fill the gaps if the characters make up most of a range, such as a to h."""
    run = set(map(chr, range(ord(min(chars)), ord(max(chars)) + 1)))
    return run if len(chars) > max(3, 0.7 * len(run)) else chars


def _class(char: str) -> str:
    return _CLASS_OF.get(char, _SYMBOL)


def _successions(
    groups: Sequence[str], group: Callable[[str], str], show: Callable[[str], str], doubt: float
) -> Iterator[Fact]:
    for each in groups:
        yield _never(_START, each, f"{show(each)} at the start", group, doubt)
        yield _never(each, _END, f"{show(each)} at the end", group, doubt)
    for first, second in itertools.product(groups, repeat=2):
        yield _never(first, second, f"{show(second)} after {show(first)}", group, doubt)


def _never(first: str, second: str, words: str, group: Callable[[str], str], doubt: float) -> Fact:
    pair = first, second

    def holds(text: str) -> bool:
        if first == _START or second == _END:
            return not text or (group(text[0]), group(text[-1]))[second == _END] not in pair
        return pair not in itertools.pairwise(map(group, text))

    def mend(recipe: Recipe, _: Dice) -> Recipe:
        kept: list[str] = []
        for char in recipe:
            if (group(kept[-1]) if kept else _START, group(char)) != pair:
                kept.append(char)
        while kept and (group(kept[-1]), _END) == pair:
            kept.pop()
        return tuple(kept)

    return Fact(f"never {words}", holds, doubt, mend)


def _brackets(seen: set[str]) -> Iterator[Fact]:
    pairs = {left: right for left, right in _PAIRS.items() if {left, right} <= seen}

    def balanced(text: Sequence[str]) -> list[str]:
        kept, waiting = list[str](), list[str]()
        for char in text:
            if char in pairs:
                waiting.append(pairs[char])
            elif char in pairs.values():
                char = waiting.pop() if waiting else ""
            kept += char
        return kept + waiting[::-1]

    if pairs:
        yield Fact(
            "balanced",
            lambda text: balanced(text) == list(text),
            ALWAYS if set(pairs) != {"<"} else TESTED,
            lambda recipe, _: tuple(balanced(recipe)),
        )
