"""golf unpack"""

import sys
from pathlib import Path

import click

from golfbench.base.errors import InputError
from golfbench.base.files import read_limited
from golfbench.base.text import source_text, visible
from golfbench.cli import common, output, results
from golfbench.tools.pack.unpack import LIMIT, unpack


@click.command("unpack")
@click.argument("file", type=common.FILE)
@output.out_option()
@common.json_option
def command(file: Path, out: Path | None) -> int:
    """Recover the source inside a packed FILE, without running it."""
    program = read_limited(file, LIMIT)
    try:
        source = unpack(program)
    except InputError as error:
        raise InputError(f"{file}: {error}") from None
    text = source_text(source)
    if out:
        output.write(out, source)
        common.say(f"Unpacked from {len(program)} to {len(source)} bytes. Wrote {out}")
    elif not common.wants_json():
        if sys.stdout.isatty():
            common.show(visible(text, keep="\n\t"))
        else:
            click.echo(source, nl=False)
    result = {"name": file.stem, "bytes": len(source), "before": len(program)}
    common.emit(results=[{**result, **results.source_fields(source), "output": out and str(out)}])
    return 0
