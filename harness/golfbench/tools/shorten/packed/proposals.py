"""Every edit of a draft's template that may be worth measuring, as changes to its own text."""

import difflib
import functools
import re
from collections.abc import Callable, Iterator, Sequence

from golfbench.base.difference import common_start
from golfbench.syntax import lexer
from golfbench.tools.pack.annealing import Hunk, edited
from golfbench.tools.shorten import edits
from golfbench.tools.shorten.forms import Form, shared_ends
from golfbench.tools.shorten.moves import BLIND, Moves
from golfbench.tools.shorten.packed import respellings
from golfbench.tools.shorten.packed.drafts import REORDER, RESPELL, BodyDraft, TemplateEdit
from golfbench.tools.shorten.passes import Trick
from golfbench.tools.shorten.text import Text

Family = tuple[float, Iterator[TemplateEdit]]  # its doubt, and its edits

_EXCHANGE = Trick("swap", "exchange variables or parameters")
_TRICKS: dict[edits.Family, Trick] = {
    **BLIND,
    respellings.reorderings: REORDER,
    respellings.spellings: RESPELL,
    respellings.echoes: Trick("swap", "repeat a phrase"),
}
# How unlikely an edit of each family is to be right, as so many bits that it would have to save.
_DOUBTS: dict[edits.Family, float] = {
    respellings.reorderings: 0,
    respellings.spellings: 0,
    edits.operators: 2,
    edits.letters: 2,
    edits.cuts: 3,
    edits.nudges: 3,
    edits.regroupings: 4,
    edits.unbracketings: 4,
    respellings.echoes: 5,
    edits.atoms: 6,
    edits.numbers: 6,
    edits.uses: 6,
    edits.characters: 7,
    edits.dots: 7,
    edits.phrases: 8,
    edits.operations: 10,
    edits.insertions: 11,
    edits.pairs: 12,
}
_CONTEXT = 4  # bytes on each side of an edit, by which it is known in another draft
_LIKENESS = (0, 2, 6)  # an edit is also made at all places that share so many bytes around it
_DEEP_INSIDE = 5  # an edit with so many repeated bytes on each side is not made there alone
_WORD = re.compile(rb"\w")


class TemplateEdits:
    """`prefix` is what the wrapper runs before the body."""

    def __init__(self, draft: BodyDraft, prefix: bytes, moves: Moves) -> None:
        self._draft, self._prefix, self._moves = draft, prefix, moves
        self._template, self._text = draft.template, Text(draft.template)
        self._places = functools.cache(self._alike)

    def families(self) -> list[Family]:
        found = [(doubt, self._by_edits(family)) for family, doubt in _DOUBTS.items()]
        return [*found, (1, self._by_tricks()), (1, self._by_exchanges())]

    def _alike(self, start: int, stop: int) -> list[tuple[tuple[int, ...], int]]:
        """Each set of places at which to make an edit of this part, with a key for the set."""
        text, size = self._template, stop - start
        part, reach = text[start:stop], _LIKENESS[-1]
        before, after = text[max(0, start - reach) : start][::-1], text[stop : stop + reach]
        anywhere = size > 1 or part.isdigit()  # otherwise two more bytes must match
        places = set()
        for lead, trail in [(0, 0)] if anywhere else [(2, 0), (1, 1), (0, 2)]:
            pattern, at = text[start - min(lead, start) : stop + trail], -1
            while (at := text.find(pattern, at + 1)) >= 0:
                places.add(at + min(lead, start))
        sides, edges = {}, (_is_word(before), _is_word(after))
        for at in places - {start}:
            left, right = text[max(0, at - reach) : at][::-1], text[at + size : at + size + reach]
            if abs(at - start) >= size and (_is_word(left), _is_word(right)) == edges:
                sides[at] = common_start(left, before), common_start(right, after)
        groups = {
            tuple(sorted([start, *(at for at in sides if sum(sides[at]) >= least)])): None
            for least in _LIKENESS
            if least or anywhere
        }
        if size > 2 * _DEEP_INSIDE or all(min(each) < _DEEP_INSIDE for each in sides.values()):
            groups[start,] = None
        first = max(0, start - _CONTEXT)
        context = text[first : stop + _CONTEXT]
        key = context, size, text.count(context, 0, first + len(context) - 1)
        return [(group, hash((key, len(group)))) for group in groups if group[0] == start]

    def _repeated(self, start: int, stop: int, new: bytes, trick: Trick) -> Iterator[TemplateEdit]:
        if new != self._template[start:stop]:
            for places, key in self._places(start, stop):
                hunks = tuple([(at, at + stop - start, new) for at in places])
                yield TemplateEdit(hunks, trick, hash((key, new)))

    def _whole(self, hunks: Sequence[Hunk], trick: Trick) -> TemplateEdit:
        text = self._template
        parts = ((text[max(0, a - 2) : b + 2], new) for a, b, new in hunks)
        return TemplateEdit(tuple(hunks), trick, hash(tuple(parts)))

    def _by_edits(self, family: edits.Family) -> Iterator[TemplateEdit]:
        text = self._template
        for site in family(self._text, range(len(self._text.words))):
            start, stop = site.start, site.stop
            if site.is_code:  # it may add or remove a space on each side
                start -= text[max(0, start - 1) : start] == b" "
                stop += text[stop : stop + 1] == b" "
            for source in self._text.edited(site) if self._places(start, stop) else ():
                new = source[start : len(source) - len(text) + stop]
                yield from self._repeated(start, stop, new, _TRICKS[family])

    def _by_exchanges(self) -> Iterator[TemplateEdit]:
        for hunks in filter(None, respellings.exchanges(self._text, self._draft.marks)):
            # Two of these are seldom right together, so all touch the end, to exclude each other.
            yield self._whole([*hunks, (len(self._template), len(self._template), b"")], _EXCHANGE)

    def _by_tricks(self) -> Iterator[TemplateEdit]:
        source, text = self._prefix + self._template, self._template
        form = Form(source, 0)
        respelled = _respelling(self._moves.laid_out(form), source)
        lone = re.compile(rb"(?<![\w\\%.'\"])[a-z](?![\w'\"])")
        known, spare = set(lone.findall(source)), self._draft.marks[-1:]
        for chunk in self._moves.by_tricks(form, False, False, lambda change: True):
            for guess in chunk:
                new = respelled(guess.source)
                if spare and not known.issuperset(lone.findall(new)):  # it has a new variable
                    new = lone.sub(lambda match: match[0] if match[0] in known else spare, new)
                if new.startswith(self._prefix) and new != source:
                    new = new[len(self._prefix) :]
                    head, tail = shared_ends(text, new)
                    middle = new[head : len(new) - tail]
                    yield from self._repeated(head, len(text) - tail, middle, guess.tricks[0])


def _is_word(text: bytes) -> bool:
    return bool(_WORD.match(text))


def _respelling(written: bytes, original: bytes) -> Callable[[bytes], bytes]:
    """What gives a variant of `written` the spelling of `original`, where it has not changed."""
    ours, theirs = lexer.fragments(written), lexer.fragments(original)
    matcher = difflib.SequenceMatcher(None, ours, theirs, autojunk=False)
    differences = [
        (len(b"".join(ours[:first])), len(b"".join(ours[:end])), b"".join(theirs[start:stop]))
        for kind, first, end, start, stop in ([] if ours == theirs else matcher.get_opcodes())
        if kind != "equal"
    ]

    def respelled(variant: bytes) -> bytes:
        if not differences:
            return variant
        head, tail = shared_ends(written, variant)
        hunks, done = [], 0
        for start, stop, spelling in differences:
            at = start if stop < head else start + len(variant) - len(written)
            if stop >= head and start <= len(written) - tail:  # in the changed part
                before = written[max(0, start - _CONTEXT) : start]
                context = before + written[start : stop + _CONTEXT]
                first = max(0, done - len(before), head - len(context))
                at = variant.find(context, first, len(variant) - tail + len(context))
                at += len(before) * (at >= 0)
            if at >= done:
                hunks.append((at, done := at + stop - start, spelling))
        return edited(variant, hunks)

    return respelled
