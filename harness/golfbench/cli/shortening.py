"""The options and output of: shorten, pack, unpack, fill."""

import sys
from collections import Counter
from pathlib import Path
from typing import Any

import click

from golfbench import api
from golfbench.api.display import amounts, count, source_text, visible
from golfbench.api.packing import PackResult
from golfbench.api.shortening import ShortenResult, Step
from golfbench.cli import common, results

_score_option = click.option(
    "--score",
    type=click.Choice(["bytes", "chars"]),
    help="What to count. The default is the problem's own score.",
)


@click.command()
@click.argument("files", nargs=-1, required=True, type=common.FILE)
@common.out_option(folder=True)
@common.budget_option(120)
@_score_option
@click.option("--tricks", type=common.FILE, help="A file of your own rewrites, to try as well.")
@click.option("--no-pack", "pack", flag_value=False, default=True, help="Neither pack nor unpack.")
@common.target_options
@common.scheduler_option
def shorten(files: tuple[Path, ...], **options: Any) -> int:
    """Look for shorter Python sources that still pass. The budget is for each file.

    With several FILES, or a folder of them, -o names a folder, and a run that was cut short goes
    on where it stopped. `golf improve` works on a whole workspace, and stores what it finds.
    """
    with api.monitor(_on_event):
        every = api.shorten_files(files, workspace=common.workspace(), **options)
    done = list(filter(None, every))
    if len(every) > 1:
        saved = Counter[str]()
        for result in done:
            saved[result.unit] += result.saved
        shorter = f"{sum(result.saved > 0 for result in done):,} of {count(len(every), 'file')}"
        common.say(f"Saved {amounts(+saved)} in {shorter}." if +saved else "Nothing saved.")
    if undone := len(every) - len(done):
        common.say(f"Interrupted, with {count(undone, 'file')} not done.")
    common.emit(results=[result.as_json() for result in done])
    return 130 if undone else int(not all(result.passed for result in done))


def _warn_of_escapes(result: PackResult | ShortenResult) -> None:
    printable = source_text(result.source).replace("\n", "").isprintable()
    if result.packed and result.unit == "chars" and not (result.output or printable):
        common.say("It is shown with escapes, which make it longer; -o writes the text to paste.")
    elif result.packed and result.unit == "bytes" and not result.output:
        common.say("It is not text that survives copying; -o writes the exact bytes.")


def _on_event(event: api.Event) -> None:
    if isinstance(step := event.data, Step):
        caveat = "; fits the table, which is the whole problem" if step.rests_on_cases else ""
        head = f"{step.score:4} (-{step.saved})  {visible(event.text)}{caveat}"
        common.show(common.paint(head, bold=True))
        if step.plain is not None:
            common.show(visible(source_text(step.plain), keep="\n\t"))
        else:
            results.show_diff(step.before, step.after)
    elif isinstance(result := event.data, ShortenResult):
        for line in result.taken_back:
            common.say(line)
        results.deliver(result, result.output)
        _warn_of_escapes(result)
        if result.passed:
            change = f"{result.before} → {result.score}, {result.saved} saved"
            common.say(f"        {result.file}: {change}")
        else:
            common.say(f"        {result.file} must pass before it can be shortened")
    else:
        common.print_event(event)


@click.command()
@click.argument("file", type=common.FILE)
@common.out_option()
@common.budget_option(20)
@_score_option
@common.target_options
def pack(file: Path, **options: Any) -> int:
    """Compress a Python FILE into a self-extracting program, if that is shorter."""
    result = api.pack_file(file, workspace=common.workspace(), **options)
    if result.interrupted:
        common.say("Interrupted; this is the best that had passed.")
    common.say(result.summary if result.passed else f"{file} must pass before it can be packed.")
    if result.refused and not result.packed:
        results.report(result.refused)
    results.deliver(result, result.output)
    _warn_of_escapes(result)
    common.emit(results=[result.as_json()])
    return int(not result.passed)


@click.command()
@click.argument("file", type=common.FILE)
@common.out_option()
def unpack(file: Path, out: Path | None) -> None:
    """Recover the source inside a packed FILE, without running it.

    It removes one layer of zlib, gzip, bz2, lzma, base64, base32, base85, .decode('zip'), or the
    2:1 or 3:1 form, and cannot undo renaming. It refuses anything else, and output over 1 MiB.
    """
    result = api.unpack(file, out=out)
    if out:
        common.say(f"Unpacked from {result.before} to {result.bytes} bytes. Wrote {out}")
    elif not common.wants_json():
        if sys.stdout.isatty():
            common.show(visible(source_text(result.source), keep="\n\t"))
        else:
            click.echo(result.source, nl=False)
    common.emit(results=[result.as_json()])


@click.command()
@click.argument("file", type=common.FILE)
@common.out_option()
@common.budget_option(600)
@common.target_options
@common.range_option
def fill(file: Path, **options: Any) -> int:
    """Find the shortest fillings of a Python FILE's holes: ? is an expression, $K an integer."""
    found = api.fill_file(file, workspace=common.workspace(), **options)
    common.say("\n".join(found.summary))
    for result in found.results:
        results.deliver(result, result.output)
    common.emit(**found.as_json())
    return 0 if found.results else 130 if found.interrupted else 1
