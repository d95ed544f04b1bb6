"""What shorten, pack and fill do with the source that they end with."""

from pathlib import Path
from typing import Any

import click

from golfbench.cli import common, results
from golfbench.files import write_atomic
from golfbench.referee.judging import Result
from golfbench.referee.standing import Standing
from golfbench.text import source_text

out_option = click.option(
    "-o", "out", type=common.FILE, help="Write the result there. Otherwise it is only shown."
)


def deliver(result: Result, out: Path | None, **more: Any) -> dict[str, Any]:
    """Show a result, write it to `out` if it passed, and return it for --json."""
    verdict = result.verdict
    results.report(Standing(result))
    if verdict.passed:
        if not verdict.whole and verdict.depth == "quick":
            common.say("        Only the quick check fitted the budget; run `golf check --deep`.")
        if out:
            write_atomic(out, verdict.source)
            common.say(f"        Wrote {out}")
        else:
            common.say(source_text(verdict.source))
    written = str(out) if out and verdict.passed else None
    source = source_text(verdict.source)
    return results.as_json(Standing(result), source=source, output=written, **more)
