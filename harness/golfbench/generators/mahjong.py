"""Print the hands of 14 tiles that are complete in Riichi Mahjong.

A submission is 200 hands, dealt into two runs of 100. The site plants 103. A quarter of the others
are complete, and the rest are within three tiles of being so.
"""

import re
from collections import Counter
from random import Random
from typing import Any

from golfbench.generators import Site
from golfbench.generators._runs import overlapping, shuffled
from golfbench.problem.generator import Generator, SiteData

TILES = "".join(map(chr, range(0x1F000, 0x1F022)))
HONOURS = TILES[:7]
SUITS = {"characters": TILES[7:16], "bamboo": TILES[16:25], "circles": TILES[25:]}
HONOUR_NAMES = "east south west north red green white".split()
ORPHANS = HONOURS + "".join(suit[0] + suit[-1] for suit in SUITS.values())
SEQUENCES = [suit[start : start + 3] for suit in SUITS.values() for start in range(7)]


def planted_hands(source: str, kind: str) -> list[str]:
    """`kind` is "complete" or "incomplete"."""
    [listed] = re.findall(rf"(?s)\b{kind}Hands := \[\]string\{{(.*?)\n\t\}}", source)
    return re.findall(f'"([{TILES}]{{14}})"', listed)


def read(site: Site) -> dict[str, Any]:
    kinds = ("complete", "incomplete")
    return {"planted": [hand for kind in kinds for hand in planted_hands(site.source, kind)]}


def submission(dice: Random, data: SiteData) -> list[list[str]]:
    drawn = [_complete_hand(dice) if dice.random() < 1 / 4 else _near_miss(dice) for _ in range(97)]
    hands = ["".join(shuffled(dice, hand)) for hand in data["planted"] + drawn]
    return overlapping(shuffled(dice, hands), 100)


def _complete_hand(dice: Random) -> str:
    [deal] = dice.choices([_melds_and_pair, _seven_pairs, _thirteen_orphans], [21, 2, 1])
    while True:
        hand = deal(dice)
        if _is_possible(hand) and _is_complete(hand):
            return hand


def _melds_and_pair(dice: Random) -> str:
    melds = [
        dice.choice(SEQUENCES) if dice.random() < 1 / 3 else dice.choice(TILES) * 3
        for _ in range(4)
    ]
    return "".join(melds) + dice.choice(TILES) * 2


def _seven_pairs(dice: Random) -> str:
    return "".join(dice.choices(TILES, k=7)) * 2


def _thirteen_orphans(dice: Random) -> str:
    return ORPHANS + dice.choice(ORPHANS)


def _near_miss(dice: Random) -> str:
    while True:
        tiles = list(_complete_hand(dice))
        for _ in range(dice.randint(1, 3)):
            tiles[dice.randrange(14)] = dice.choice(TILES)
        hand = "".join(tiles)
        if _is_possible(hand) and not _is_complete(hand):
            return hand


def _is_possible(hand: str) -> bool:
    return max(map(hand.count, hand)) <= 4


def _is_complete(hand: str) -> bool:
    counts = Counter(hand)
    if set(counts.values()) == {2} or set(hand) == set(ORPHANS):
        return True
    pairs = [tile * 2 for tile, count in counts.items() if count >= 2]
    return any(_is_all_melds(_without(hand, pair)) for pair in pairs)


def _is_all_melds(tiles: str) -> bool:
    """The lowest tile must begin a meld."""
    if not tiles:
        return True
    lowest = min(tiles)
    melds = [lowest * 3, *(sequence for sequence in SEQUENCES if sequence[0] == lowest)]
    rests = (_without(tiles, meld) for meld in melds)
    return any(len(rest) == len(tiles) - 3 and _is_all_melds(rest) for rest in rests)


def _without(tiles: str, group: str) -> str:
    for tile in group:
        tiles = tiles.replace(tile, "", 1)
    return tiles


def answer(argument: str) -> str:
    return argument if _is_complete(argument) else ""


def picture(argument: str) -> str:
    """The hand in order, spelt out, because a terminal's tiles are too small to read."""
    hand = sorted(argument)
    rows = {
        name: [str(suit.index(tile) + 1) for tile in hand if tile in suit]
        for name, suit in SUITS.items()
    }
    rows["honours"] = [HONOUR_NAMES[HONOURS.index(tile)] for tile in hand if tile in HONOURS]
    return "\n".join(f"{name:<11}{' '.join(row)}" for name, row in rows.items() if row)


GENERATOR = Generator(submission, counts={100}, answer=answer, picture=picture)
