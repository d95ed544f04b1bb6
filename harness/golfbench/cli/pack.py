"""golf pack"""

import time
from pathlib import Path

import click

from golfbench.cli import common, output, results
from golfbench.cli.targets import candidate_for
from golfbench.tools.gate import Gate
from golfbench.tools.pack.driver import Packer
from golfbench.workflow.status import EntryStatus, Histories


def _tell(size: int, passed: bool) -> None:
    if passed:
        common.status_above(f"{size:5} bytes, and it passes")
    else:
        common.status(lambda: f"{size:5} bytes, yet to be judged")


@click.command("pack")
@click.argument("file", type=common.FILE)
@output.out_option()
@common.budget_option(20)
@common.target_options
@common.json_option
def command(
    file: Path, out: Path | None, budget: float, problem: str | None, python: str | None
) -> int:
    """Compress FILE into a self-extracting program, if that is shorter."""
    started = time.monotonic()
    workspace = common.open_workspace()
    common.warn_if_unconfined()
    gate = Gate(workspace, candidate_for(Histories(workspace), file, problem, python))
    original = gate.original()
    before, unit = original.score, original.facts.unit
    if not original.verdict.passed:
        common.say(f"{file} must pass before it can be packed.")
        common.emit(results=[output.deliver(original, None, before=before, packed=False)])
        return 1
    packer = Packer(gate, original, started, budget, _tell)
    best = packer.run()
    common.status(str)
    packed = best.verdict.source != original.verdict.source
    if packer.interrupted:
        common.say("Interrupted; this is the best that had passed.")
    if packed:
        common.say(f"Packed from {before} to {best.score} {unit}.")
        if not out:
            common.say("It is not text that survives copying; -o writes the exact bytes.")
    elif packer.refused and packer.refused.score < original.score:
        common.say("Left as it is: the shorter packed forms fail.")
        results.report(EntryStatus(packer.refused))
    elif packer.shortest_tried:
        size = len(original.verdict.source)
        common.say(f"Left as it is: packed, its {size} bytes become {packer.shortest_tried}.")
    more = {"before": before, "packed": packed, "interrupted": packer.interrupted}
    common.emit(results=[output.deliver(best, out, **more)])
    return int(not best.verdict.passed)
