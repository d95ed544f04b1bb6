"""Read a problem's cases as a tree of kinds, and apply what the golfer has said about it."""

import itertools
import random
import string
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from golfbench.base.errors import InputError
from golfbench.base.values import Args
from golfbench.inputs.inferred import list_facts, number_facts, relations, text_facts, texts
from golfbench.inputs.inferred.facts import LONGEST, SHORTEST, Fact, limit, parse_limit
from golfbench.inputs.inferred.kinds import (
    Either,
    Fields,
    FreeText,
    Items,
    Kind,
    Misfit,
    NestedLists,
    Number,
    SeenValues,
    Sequential,
    items_of,
    tame,
)
from golfbench.problem.case import key
from golfbench.problem.rulings import Rulings
from golfbench.problem.spec import Spec

_MOST_CASES = 200  # the most cases that are read, spread evenly over the table
_MOST_SAMPLES = 2000  # the most values that are read for one kind
_LONGEST_LOOKALIKE = 60
_HOLDERS = (list, tuple, set, frozenset, dict)
_DEEPEST = 6  # levels of nested kinds; deeper than that, only the cases' own values are used

Change = tuple[str, bool]  # the statement of a fact, and whether it is to be assumed


class Inference:
    """The inferred description of a problem's valid inputs."""

    def __init__(
        self,
        inputs: Sequence[Args],
        rulings: Rulings,
        widening: Sequence[Change] = (),
        written: bool = False,
    ) -> None:
        """`widening` has the changes that `widening.py` found. The golfer's rulings come last.

        `written` says that the inputs are a program's, which are text even where they are numbers.
        """
        distinct = [*{key(args): args for args in inputs}.values()]  # a repeat is no evidence
        self.root = _Reader(written).arguments(_spread(distinct, _MOST_CASES))
        self.kinds = list(_descendants(self.root))
        self._invalid = set(map(key, rulings.invalid))
        for text, assumed in [*widening, *rulings.facts]:
            # A fact is not assumed if a case that was added later breaks it.
            for kind, fact in self._named(text):
                if assumed and all(map(fact.holds, kind.views)):
                    kind.spare += filter(None, [kind.assumed.get(fact.topic)])
                    kind.assumed[fact.topic] = fact
                elif not assumed and (gone := kind.assumed.pop(fact.topic, None)):
                    kind.spare.append(gone)

    @staticmethod
    def of(spec: Spec, widening: Sequence[Change]) -> "Inference":
        return Inference(spec.domain or (), spec.rulings, widening, "function" not in spec.ios)

    def holds(self, args: Args) -> bool:
        return not self.is_invalid(args) and self.obeys(args)

    def is_invalid(self, args: Args) -> bool:
        return key(args) in self._invalid

    def obeys(self, args: Args) -> bool:
        try:
            parts = self.root.walk(args)
            return all(fact.holds(view) for kind, view in parts for fact in kind.assumed.values())
        except Misfit:
            return False

    def describe(self) -> list[str]:
        """One line for each argument, and one for the relations between them."""
        if not isinstance(root := self.root, Fields):
            return [f"the arguments are {root.describe()}"]
        lines = [f"{kind.place} is {kind.describe()}" for kind in root.children]
        return lines + [root.in_words()] * bool(root.assumed)

    def assumed(self) -> list[str]:
        return [statement(kind, fact) for kind in self.kinds for fact in kind.assumed.values()]

    def spare(self) -> list[tuple[Kind, Fact]]:
        """The facts that every case obeys, and that are not assumed."""
        pairs = ((kind, fact) for kind in self.kinds for fact in kind.spare)
        return [(kind, fact) for kind, fact in pairs if fact.words not in _words(kind)]

    def _named(self, text: str) -> list[tuple[Kind, Fact]]:
        """The facts that a text could mean: `a: sorted`, or `sorted` for any place."""
        place, colon, words = (each.strip() for each in text.partition(":"))
        kinds = [kind for kind in self.kinds if kind.place == place and colon]
        if not kinds:
            kinds, words = self.kinds, text.strip()
        stated, found = parse_limit(words), []
        for kind in kinds:
            known = [*kind.assumed.values(), *kind.spare]
            alike = [fact for fact in known if _bare(fact.words) == _bare(words)]
            if stated and stated.topic in kind.limits:
                found.append((kind, stated))
            elif fact := next((each for each in alike if each.words == words), None):
                found.append((kind, fact))
            elif alike:
                found.append((kind, alike[0]))
        return found

    def resolve(self, text: str, assumed: bool) -> str:
        """The full statement of a fact that is to be assumed or dropped. Raises InputError."""
        found = self._named(text)
        if not assumed:
            found = [(k, k.assumed[f.topic]) for k, f in found if f.topic in k.assumed]
        statements = list(dict.fromkeys(statement(*each) for each in found))
        if len(statements) > 1:
            raise InputError(f"{text!r} could be {' or '.join(map(repr, statements[:4]))}")
        if not found:
            cause = "a fact that every case obeys" if assumed else "assumed"
            raise InputError(f"{text!r} is not {cause}; `golf edit PROBLEM --facts` lists them")
        kind, fact = found[0]
        if assumed and not all(map(fact.holds, kind.views)):
            raise InputError(f"a case does not obey {statements[0]!r}; remove that case first")
        return statements[0]


def statement(kind: Kind, fact: Fact) -> str:
    return f"{kind.place}: {fact.words}" if kind.place else fact.words


def _words(kind: Kind) -> list[str]:
    return [fact.words for fact in kind.assumed.values()]


def _bare(words: str) -> str:
    return "".join(words.lower().split())


def _spread(items: Sequence[Any], most: int) -> Sequence[Any]:
    """An even sample of the items. It includes the last, which is often the largest."""
    return items if len(items) <= most else [*items[:: len(items) // most + 1], items[-1]]


def _descendants(root: Kind) -> Iterable[Kind]:
    found = [root]
    for kind in found:
        found += (each for each in kind.children if each not in found)
    return found


def _leaves(value: Any) -> Iterator[Any]:
    if type(value) is list:
        yield from itertools.chain.from_iterable(map(_leaves, value))
    else:
        yield value


def _lists(value: Any) -> Iterator[list[Any]]:
    if type(value) is list:
        yield value
        yield from itertools.chain.from_iterable(map(_lists, value))


def _depth(value: Any) -> int:
    return 1 + max(map(_depth, value), default=0) if type(value) is list else 0


class _Reader:
    def __init__(self, written: bool) -> None:
        self._written, self._chance = written, random.Random(0)
        self._cases = 0

    def arguments(self, inputs: Sequence[Args]) -> Kind:
        self._cases = len(inputs)
        if len(set(map(len, inputs))) > 1 or len(inputs[0]) > len(string.ascii_lowercase):
            return self._items(Items("args", tuple), inputs, 0)
        return self._row(Fields("", tuple), inputs, string.ascii_lowercase, 0)

    def _kind(self, samples: Sequence[Any], place: str, depth: int, inner: bool = False) -> Kind:
        """`inner` says that the samples are parts of a text."""
        samples = _spread(samples, _MOST_SAMPLES)
        types = sorted(set(map(type, samples)), key=lambda each: (each is list, each.__name__))
        if depth > _DEEPEST or not samples:
            return SeenValues(place, samples or [0])
        if types[-1] is list and (types[1:] or (depth and not any(True for _ in _leaves(samples)))):
            return self._nested(samples, place, depth)
        if types[1:]:
            either = Either(place, types)
            groups = ([each for each in samples if type(each) is of] for of in types)
            either.children = [self._kind(group, place, depth + 1) for group in groups]
            return either
        if types[0] in (int, float):
            return self._number(Number(place, _scale(samples)), samples)
        if types[0] is str:
            return self._text(samples, place, depth, inner)
        if types[0] not in _HOLDERS:
            return SeenValues(place, (False, True) if types[0] is bool else samples)
        if _are_rows(samples, types[0]):
            return self._row(Fields(place, types[0]), samples, _fields(place), depth)
        return self._items(Items(place, types[0]), samples, depth)

    def _number(self, kind: Number, samples: Sequence[Any], width: int | None = None) -> Kind:
        numbers = list(map(kind.view, samples))
        alone, listed = len(numbers) <= self._cases, kind.place.endswith("[]")
        found = number_facts.facts(tame(numbers), alone, listed and type(kind) is Number, width)
        kind.learn(found, sorted(set(numbers)), lambda n: n + self._chance.randint(-5, 5))
        return kind

    def _text(self, samples: Sequence[str], place: str, depth: int, inner: bool) -> Kind:
        if (inner or self._written) and (width := texts.numeral_width(samples)) is not None:
            return self._number(texts.Numeral(place, width), samples, width)
        counts = Counter(samples)
        rare = sum(times == 1 for times in counts.values())
        if (
            len(samples) >= 2 * len(counts)
            and rare * 4 <= len(counts)
            and max(map(len, counts)) > 1
        ):
            return SeenValues(place, sorted(counts))
        match texts.structure(samples, place):
            case texts.TextPattern() as pattern:
                return self._row(pattern, samples, _fields(place), depth)
            case texts.Joined() as joined:
                return self._items(joined, samples, depth)
        kind = FreeText(place)
        found = [
            *text_facts.facts(samples),
            *list_facts.order(samples),
            *list_facts.symbols(samples),
        ]
        self._sequence(kind, found, samples)
        return kind

    def _sequence(self, kind: Sequential, found: Iterable[Fact], views: Sequence[Any]) -> None:
        pool, chance = [item for each in views for item in each], self._chance

        def lookalike(like: Any) -> Any:
            items = chance.choices(pool, k=min(len(like), _LONGEST_LOOKALIKE)) if pool else []
            return "".join(items) if isinstance(like, str) else items

        kind.learn(list_facts.lengths(views), views, lambda x: range(len(x) + chance.randrange(6)))
        kind.learn(found, views, lookalike)

    def _items(self, kind: Items, samples: Sequence[Any], depth: int) -> Kind:
        pool = [item for each in samples for item in kind.split(each)]
        place, inner = f"{kind.place}[]", isinstance(kind, texts.Joined)
        if _is_grid(samples, pool):
            item = self._items(Items(place, list), pool, depth + 1)
        elif kind.holder is dict and pool:
            item = self._row(Fields(place, tuple), pool, _fields(place), depth + 1)
        else:
            item = self._kind(pool, place, depth + 1, inner)
        kind.children = [item]
        if isinstance(item, Sequential | NestedLists):
            for each in _descendants(kind):
                if isinstance(each, Sequential):
                    each.levels = kind.levels if each is kind else each.levels + 1
            kind.levels = item.levels if isinstance(item, Sequential) else 2
        views = [kind.view(each) for each in samples if _fits(kind, each)]
        catalogues = [list_facts.grids] * (isinstance(item, Sequential) and bool(pool))
        catalogues += [list_facts.order, list_facts.symbols] * (kind.holder not in _HOLDERS[2:])
        found = [fact for each in catalogues for fact in each(views)]
        if not pool:
            found.append(limit(LONGEST, 0))
        self._sequence(kind, found, views)
        if isinstance(item, Items) and not item.limit(SHORTEST) and kind.limit(SHORTEST) == 1:
            kind.spare.append(kind.assumed.pop(SHORTEST))  # if rows may be empty, so may the list
        return kind

    def _row(
        self, kind: Fields, samples: Sequence[Any], names: Iterable[str], depth: int
    ) -> Fields:
        inner = isinstance(kind, texts.TextPattern)
        columns = [*zip(*(map(kind.split, samples) if inner else samples), strict=True)]
        pairs = zip((_with_kin(each, columns) for each in columns), names, strict=False)
        kind.children = [self._kind(each, name, depth + 1, inner) for each, name in pairs]
        views = [kind.view(each) for each in samples if _fits(kind, each)]
        pools = list(zip(*views, strict=True))
        found = relations.facts(views, [each.place for each in kind.children])
        kind.learn(found, views, lambda _: [self._chance.choice(pool) for pool in pools])
        return kind

    def _nested(self, samples: Sequence[Any], place: str, depth: int) -> Kind:
        leaves, lists = list(_leaves(list(samples))), [*_lists(list(samples))][1:]
        types = sorted(set(map(type, leaves)), key=lambda each: each.__name__)
        kind, branch = NestedLists(place, [*types, list]), Items(place, list)
        groups = ([each for each in leaves if type(each) is of] for of in types)
        kind.children = [*(self._kind(group, place, depth + 1) for group in groups), branch]
        kind.depth, branch.children, branch.levels = max(map(_depth, samples)), [kind], 2
        self._sequence(branch, (), lists)
        return kind


def _fits(kind: Kind, value: Any) -> bool:
    """Is the value of this kind? It may not be, since only a sample of a large table is read."""
    try:
        kind.view(value)
    except Misfit:
        return False
    return True


def _with_kin(column: Sequence[Any], columns: Sequence[Sequence[Any]]) -> Sequence[Any]:
    """A field's samples, pooled with those of other fields that have the same text pattern."""

    def pattern(samples: Sequence[Any]) -> object:
        found = {*map(type, samples)} == {str} and texts.structure(samples, "")
        return found.regex if isinstance(found, texts.TextPattern) else None

    own = pattern(column)
    return [x for each in columns if pattern(each) == own for x in each] if own else column


def _fields(place: str) -> Iterator[str]:
    return (f"{place}.{number}" for number in itertools.count(1))


def _scale(numbers: Sequence[Any]) -> int | None:
    """The least factor that makes these floats whole, or None for integers.

    Inputs get no more decimals than the cases have, since more would expose rounding differences.
    """
    if type(numbers[0]) is int:
        return None
    scales = sorted([*(2**n for n in range(1, 21)), *(10**n for n in range(1, 6))])
    fitting = (
        s for s in scales if all(not abs(n) < 1e15 or round(n * s) / s == n for n in numbers)
    )
    return next(fitting, 10**6)


def _is_grid(samples: Sequence[Any], rows: Sequence[Any]) -> bool:
    """Are the samples square grids of one size? Their rows must not be taken for records."""
    size = len(items_of(samples[0]))
    return bool(rows) and all(
        type(each) is list and len(each) == size for each in [*samples, *rows]
    )


def _are_rows(samples: Sequence[Any], holder: type) -> bool:
    """Are these records, such as points, rather than lists that happen to have one length?"""
    if holder not in (list, tuple) or len(set(map(len, samples))) > 1 or not samples[0]:
        return False
    columns = [{*map(type, column)} for column in zip(*samples, strict=True)]
    mixed = any(each.isdisjoint(columns[0]) for each in columns)
    short = 1 < len(columns) <= 3 and len(samples) >= 4 and not columns[0] & {list}
    return (mixed and len(columns) <= 8) or short
