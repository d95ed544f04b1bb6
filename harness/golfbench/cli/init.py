"""golf init"""

from pathlib import Path

import click

from golfbench.base.text import count
from golfbench.cli.common import chosen_folder, emit, json_option, say
from golfbench.store import scaffold


@click.command("init")
@click.option("--examples", is_flag=True, help="Add the two knight problems and their entries.")
@json_option
def command(examples: bool) -> None:
    """Make a workspace here. Nothing is overwritten."""
    root = chosen_folder() or Path()
    written = scaffold.create(root, examples)
    say(f"The workspace in {root.resolve()} is ready ({count(len(written), 'file')} written).")
    say("Next: `golf rank`" if examples else "Next: `golf new PROBLEM`")
    emit(written=[str(path.relative_to(root)) for path in written])
