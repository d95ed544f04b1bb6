"""Name a poker hand, given as five of Unicode's playing cards.

Four runs of 37 hands, dealt from 148: three random ones of most types, every straight, near misses
that cross from one suit into the next, and the site's lists of flushes and of tricky ranks.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from golfbench.generators import Site
from golfbench.generators._runs import shuffled
from golfbench.problem.generator import Generator, SiteData

Card = tuple[int, int]  # a rank from 1 (ace) to 13 (king), and a suit from 0 to 3
Hand = list[Card]

_RANKS, _SUITS = range(1, 14), range(4)
_ACE, _JACK, _QUEEN, _KING = 1, 11, 12, 13
_WORDS = "ace two three four five six seven eight nine ten jack queen king".split()
_ROYAL = [10, _JACK, _QUEEN, _KING, _ACE]
_STRAIGHTS = [*(list(range(low, low + 5)) for low in range(1, 10)), _ROYAL]
_BY_REPEATS = {
    (4, 1): "Four of a Kind",
    (3, 2): "Full House",
    (3, 1, 1): "Three of a Kind",
    (2, 2, 1): "Two Pair",
    (2, 1, 1, 1): "Pair",
}
# In Unicode each suit has 16 places, and a knight stands between the jack and the queen.
_CHARACTERS = {
    (rank, suit): chr(0x1F0A0 + 16 * suit + (rank if rank <= _JACK else rank + 1))
    for rank in _RANKS
    for suit in _SUITS
}
_CARDS = {character: card for card, character in _CHARACTERS.items()}


def read(site: Site) -> dict[str, Any]:
    """A template gives five ranks, each with "any", a suit, or a name for a suit such as `a[1]`.

    Names that differ only in their index stand for different suits.
    """
    flushes = re.findall(r"flushHand\((\w+), (\w+), (\w+), (\w+), (\w+)\),", site.source)
    start = r'(?m)^\thands = append\(hands, Hand\{"[\w ]+", \[\]rune\{\n'
    card = rf"\t\tcardRune\((?:{'|'.join(_WORDS)}), .*\n"
    bodies = re.findall(rf"{start}((?:{card}){{5}})", site.source.replace("rand.IntN(4)", "any"))
    templates = [re.findall(r"cardRune\((\w+), (\w+\[\d\]|any|\d)\)", body) for body in bodies]
    return {
        "flushes": [[_WORDS.index(word) + 1 for word in words] for words in flushes],
        "templates": [
            [[_WORDS.index(word) + 1, suit] for word, suit in each] for each in templates
        ],
    }


def _is_straight(ranks: Sequence[int]) -> bool:
    return set(ranks) in map(set, _STRAIGHTS)


def _scattered_ranks(dice: Random) -> list[int]:
    while _is_straight(ranks := sorted(dice.sample(_RANKS, 5))):
        pass
    return ranks


def _suited(ranks: Sequence[int], suit: int) -> Hand:
    return [(rank, suit) for rank in ranks]


def _unsuited(dice: Random, ranks: Sequence[int]) -> Hand:
    """The first two cards differ in suit."""
    return list(zip(ranks, dice.sample(_SUITS, 2) + dice.choices(_SUITS, k=3), strict=True))


def _repeated(dice: Random, ranks: Sequence[int], repeats: Sequence[int]) -> Hand:
    groups = zip(ranks, repeats, strict=True)
    return [(rank, suit) for rank, count in groups for suit in dice.sample(_SUITS, count)]


def _filled(dice: Random, template: Sequence[tuple[int, str]]) -> Hand:
    suits = {str(suit): suit for suit in _SUITS}
    for _, name in template:
        if name not in suits and name != "any":
            family = name.partition("[")[0]
            suits |= {f"{family}[{at}]": suit for at, suit in enumerate(shuffled(dice, _SUITS))}
    return [
        (rank, dice.choice(_SUITS) if name == "any" else suits[name]) for rank, name in template
    ]


def _across_suits(dice: Random, suit: int) -> Iterator[Hand]:
    """High cards whose characters are so close together that they may pass for something better."""
    line = _suited([_JACK, _QUEEN, _KING], suit) + _suited(range(1, 11), suit + 1)
    for start in range(3):
        yield line[start : start + 5]
    yield [*_suited([8, _JACK, _QUEEN, _KING], suit), (3, suit + 1)]
    first, *following = line[dice.randrange(3) :]
    yield [first, *dice.sample(following[: dice.randint(4, 10)], 4)]


def _hands(dice: Random, data: SiteData) -> Iterator[Hand]:
    for _ in range(3):
        yield _unsuited(dice, _scattered_ranks(dice))
        yield _suited(_scattered_ranks(dice), dice.choice(_SUITS))
        for repeats in _BY_REPEATS:
            yield _repeated(dice, dice.sample(_RANKS, len(repeats)), repeats)
    middle = dice.randint(2, _QUEEN)
    yield _repeated(dice, [middle - 1, middle, middle + 1], [1, 3, 1])
    for ranks in _STRAIGHTS:
        yield _unsuited(dice, ranks)
    for ranks in _STRAIGHTS[:-1] + data["flushes"]:
        yield _suited(ranks, dice.choice(_SUITS))
    for suit in _SUITS:
        yield _suited(_ROYAL, suit)
    for suit in _SUITS[:-1]:
        yield from _across_suits(dice, suit)
    for template in data["templates"]:
        yield _filled(dice, template)


def submission(dice: Random, data: SiteData) -> list[list[str]]:
    hands = [
        "".join(_CHARACTERS[card] for card in shuffled(dice, hand))
        for hand in shuffled(dice, _hands(dice, data))
    ]
    return [hands[start::4] for start in range(4)]


def answer(argument: str) -> str:
    ranks, suits = zip(*(_CARDS[character] for character in argument), strict=True)
    repeats = tuple(sorted(Counter(ranks).values(), reverse=True))
    if repeats in _BY_REPEATS:
        return _BY_REPEATS[repeats]
    if len(set(suits)) > 1:
        return "Straight" if _is_straight(ranks) else "High Card"
    if set(ranks) == set(_ROYAL):
        return "Royal Flush"
    return "Straight Flush" if _is_straight(ranks) else "Flush"


def picture(argument: str) -> str:
    names = "A 2 3 4 5 6 7 8 9 10 J Q K".split()
    cards = (_CARDS[character] for character in argument)
    return " ".join(names[rank - 1] + "♠♥♦♣"[suit] for rank, suit in cards)


GENERATOR = Generator(submission, counts={37}, answer=answer, picture=picture)
