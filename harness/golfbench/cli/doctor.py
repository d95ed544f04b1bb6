"""golf doctor"""

from typing import Any

import click

from golfbench.base import settings
from golfbench.base.errors import GolfError, InputError
from golfbench.cli import common
from golfbench.run import confine, interpreters, selftest
from golfbench.workflow import problems


@click.command("doctor")
@common.json_option
def command() -> int:
    """Check the interpreters, the confinement and the problems."""
    checks: list[dict[str, Any]] = []

    def note(state: str, text: str) -> None:
        colour = {"ok": "green", "note": "yellow", "FAILED": "red"}[state]
        common.show(f"{common.paint(f'{state:6}', colour)} {common.paint(text)}")
        checks.append({"state": state.lower(), "check": text})

    needed = {"3"}
    try:
        workspace = common.open_workspace()
    except InputError as error:
        note("note", str(error))
    else:
        sound = 0
        for name in workspace.problems():
            try:
                facts = problems.facts(workspace, name)
                needed |= {facts.version(entry.python) for entry in workspace.entries(name)}
                sound += 1
            except GolfError as error:
                note("FAILED", str(error))
        note(
            "ok",
            f"workspace {workspace.root}: {sound} of {len(workspace.problems())} problems load",
        )
    if lack := confine.missing():
        note("FAILED" if settings.strict_confinement() else "note", lack)
    for version in sorted(needed | {"2"}):
        try:
            found = (interpreters.find if version in needed else interpreters.installed)(version)
            if found is None:
                note("note", f"no Python {version} yet; it is fetched when an entry needs it")
                continue
            note("ok", f"Python {version}: {found.version} at {found.executable}")
            for promise, held in selftest.guards(found):
                note(
                    "ok" if held else "note" if lack else "FAILED",
                    f"  {'not kept: ' * (not held)}an entry {promise}",
                )
        except GolfError as error:
            note("FAILED", str(error))
    healthy = all(check["state"] != "failed" for check in checks)
    common.emit(ok=healthy, checks=checks)
    return 0 if healthy else 3
