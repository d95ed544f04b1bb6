"""How often a site that generates its runs would fail an answer, which may pass there by luck."""

import time

from golfbench.judge.rehearsal import Rehearsal
from golfbench.judge.trial import TrialSetup

_SUBMISSIONS, _SECONDS = 400, 8
_HOPELESS = 30  # submissions; an answer that fails this many at the start is not tried further


def failures(setup: TrialSetup) -> tuple[int, int]:
    """How many submissions fail, and how many were tried. Only a real run counts as a failure."""
    failed, tried, end = 0, 0, time.monotonic() + _SECONDS
    with Rehearsal(setup) as rehearsal:
        for runs in setup.spec.submissions("luck", _SUBMISSIONS):
            suspects = runs
            if not rehearsal.broken:
                outcomes = zip(runs, list(rehearsal.run(runs)), strict=True)
                suspects = [args for args, failure in outcomes if failure]
            failed += any(setup.last_failure(args) for args in suspects)
            tried += 1
            if time.monotonic() > end or failed == tried == _HOPELESS:
                break
    return failed, tried


def in_words(failed: int, tried: int) -> str:
    if failed == tried:
        return f"It fails each of {tried:,} submissions like the site's."
    if not failed:
        return f"It would mostly pass on the site: it fails none of {tried:,} other submissions."
    share = f"{100 * failed / tried:.2g}%"
    return (
        f"It can pass on the site by luck: it fails {failed:,} of {tried:,} submissions ({share})."
    )
