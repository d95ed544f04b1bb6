"""Find the unusual inputs of a finite domain by asking the oracle about all of it."""

import json
import time
from collections import defaultdict

from golfbench.cache import Cache
from golfbench.problem.spec import Spec

_SECONDS = 6  # a slow oracle gets only part of its domain surveyed, evenly spread


def scattered(size: int) -> list[int]:
    """Every place from the last one down, ordered so that each prefix is evenly spread."""
    bits = max(size - 1, 1).bit_length()
    offsets = (int(f"{turn:0{bits}b}"[::-1], 2) for turn in range(1 << bits))
    return [size - 1 - offset for offset in offsets if offset < size]


def unusual(spec: Spec, cache: Cache, digest: str) -> list[int]:
    """Places in the domain: the first input of each distinct answer, rarest answer first."""
    places: list[int] = json.loads(cache.remember(f"survey {digest}", lambda: _survey(spec)))
    return places


def _survey(spec: Spec) -> str:
    domain = spec.domain or []
    deadline = time.process_time() + _SECONDS
    by_answer = defaultdict(list)
    for place in scattered(len(domain)):
        by_answer[hash(str(spec.case(domain[place]).expected))].append(place)
        if time.process_time() > deadline:
            break
    rarest = sorted((len(places), min(places)) for places in by_answer.values())
    return json.dumps([place for _, place in rarest[:10_000]])
