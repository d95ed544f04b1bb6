"""golf restore"""

from pathlib import Path

import click

from golfbench.base.errors import InputError
from golfbench.base.files import write_atomic
from golfbench.cli import common
from golfbench.cli.submit import announce, store
from golfbench.cli.targets import entry_named
from golfbench.workflow.judging import Candidate, Judge
from golfbench.workflow.status import Histories


@click.command("restore")
@click.argument("target", metavar="PROBLEM/NAME")
@click.argument("number", metavar="[VERSION]", type=int, required=False)
@click.option("--bytes", "length", type=int, help="The latest version of this length.")
@click.option("--python", metavar="2|3|3.12", help="Where the name exists for several.")
@click.option(
    "-o",
    "out",
    type=common.Destination(file=True),
    help="Copy it to this new file instead, unjudged.",
)
@common.json_option
def command(
    target: str, number: int | None, length: int | None, python: str | None, out: Path | None
) -> int:
    """Bring back a version, numbered as in `golf log`. By default, the last accepted."""
    workspace = common.open_workspace()
    histories = Histories(workspace)
    entry = entry_named(histories, target, python)
    versions = dict(enumerate(histories.of(entry), 1))
    matching = [
        version
        for each, version in versions.items()
        if number in (None, each) and length in (None, len(version.source))
    ]
    if not matching:
        known = ", ".join(f"{n} ({len(each.source)} bytes)" for n, each in versions.items())
        raise InputError(f"{entry} has no such version; it has {known or 'none'}")
    version = matching[-1]
    if out:
        if out.exists():
            raise InputError(f"{out}: it exists already")
        write_atomic(out, version.source)
        common.say(f"Wrote {len(version.source)} bytes to {out}")
        common.emit(output=str(out))
        return 0
    common.warn_if_unconfined()
    (result,) = Judge(workspace).check([Candidate(entry, version.source, exact=True)])
    (receipt,), ranks = store(workspace, [(result, version.credit)], force=True)
    common.emit(results=[announce(receipt, ranks)])
    return int(receipt.outcome == "refused")
