"""Run a search to its deadline, reporting progress and saving checkpoints."""

import math
import time

from golfbench.base import events, settings, values
from golfbench.run import cancellation
from golfbench.search import engines
from golfbench.search.driver import Search
from golfbench.store.cache import Cache, MemoryCache

_SAVE_EVERY = 5


def run(
    search: Search, deadline: float, key: str | None, fresh: bool, scheduler: str | None, free: bool
) -> bool:
    """Returns whether it was interrupted. Checkpoints are kept under `key`, if there is one."""
    cache = Cache(settings.user_cache() / "searches") if key else MemoryCache(0)
    key = key or ""
    if state := not fresh and cache.get(key):
        events.info("Resuming an earlier search; --fresh starts again.")
        search.resume(**values.loads(state))
    saved, loads = time.monotonic(), free and not scheduler and not state

    def tick() -> bool:
        nonlocal saved, deadline
        cancellation.tick()
        if loads and not search.begun and not search.hits:
            # Loading the compiled search takes half a second, which may be all of a tiny budget.
            deadline = max(deadline, time.monotonic() + 0.2)
        if time.monotonic() - saved > _SAVE_EVERY:
            saved = time.monotonic()
            cache.put(key, values.dumps(search.state()))
        events.status(lambda: _progress(search, max(1, engine.slots()), deadline))
        return time.monotonic() > deadline

    try:
        with engines.cluster(scheduler) if scheduler else engines.threads() as engine:
            search.run(engine.executor, engine.cores + 1, math.inf, engine.chunk, tick)
    except KeyboardInterrupt:
        return True
    finally:
        cache.put(key, values.dumps(search.state()) if search.unfinished else "")
    return False


def _progress(search: Search, cores: int, deadline: float) -> str:
    length, now, whole = search.outlook()
    left = min(whole / cores, deadline - time.monotonic())
    overall = f", {left:,.0f} s in all" if left < 1e7 else ""
    return f"length {length}: about {now / cores:,.0f} s left{overall}"
