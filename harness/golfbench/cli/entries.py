"""The options and output of: submit, restore, log, import, export."""

import itertools
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from golfbench import api
from golfbench.api.display import count
from golfbench.api.entries import SubmitResult
from golfbench.cli import common, results, standings


@click.command()
@click.argument("files", nargs=-1, required=True, type=common.FILE)
@click.option("--name", help="The entry's name. By default, the file's.")
@click.option("--author", help="Who wrote it. By default, git's user.name.")
@click.option("--technique", default="", help="A few words for the leaderboard.")
@click.option("--found-by", default="", metavar="TOOL", help="The tool that found it, if any.")
@click.option("--follows", default="", metavar="TEXT", help="Whose answer it builds on, if any.")
@common.target_options
@click.option(
    "--force", is_flag=True, help="Accept a longer source, or with --name replace any author's."
)
@click.option("--regardless", is_flag=True, help="Accept a source that differs from the reference.")
@click.option("--deep", is_flag=True, help="Let the deep check run to its end, however long.")
@common.exact_option
def submit(files: tuple[Path, ...], **options: Any) -> int:
    """Judge FILES, store those that pass, and re-rank.

    A file named after a problem answers that problem. A folder stands for the sources in it.
    Where another author has the entry NAME, yours is NAME-AUTHOR, unless you beat it with --name. A
    file that cannot be read, or answers no problem, is listed in the JSON's `skipped`.
    """
    submitted = api.submit(files, workspace=common.workspace(), **options)
    for result in submitted:
        announce(result)
    skipped = [{"what": str(file), "reason": cause} for file, cause in submitted.skipped.items()]
    _tally(submitted, len(skipped))
    common.emit(results=[result.as_json() for result in submitted], skipped=skipped)
    return int(bool(skipped) or any(result.outcome == "refused" for result in submitted))


def _tally(submitted: Sequence[SubmitResult], skipped: int) -> None:
    outcomes = [result.outcome for result in submitted] + ["skipped"] * skipped
    if len(outcomes) > 1:
        kinds = filter(outcomes.count, ("stored", "unchanged", "refused", "skipped"))
        common.say(", ".join(f"{outcomes.count(kind):,} {kind}" for kind in kinds))


def announce(result: SubmitResult) -> None:
    results.report(result, history=False)
    saved, rank = result.saved, result.ranked
    if result.outcome == "refused":
        line = result.remark or "Refused. Nothing was changed."
        line += " --regardless stores it as it is." * (not result.remark and bool(result.disputed))
    elif result.outcome == "unchanged":
        line = f"Already stored. {rank}"
    elif saved is None:
        line = f"Stored as a new entry. {rank}"
    else:
        change = f"{count(abs(saved), result.unit[:-1])} {'saved' if saved >= 0 else 'longer'}"
        line = f"Stored: {change} ({result.score + saved} → {result.score}). {rank}"
    common.say(" " * 8 + line)
    if result.remark and result.outcome != "refused":
        common.say(" " * 8 + result.remark)
    if result.displaced:
        common.say(f"        The unaccepted edit that was there is kept in {result.displaced}")


@click.command()
@click.argument("target", metavar="PROBLEM/NAME")
@click.argument("number", metavar="[VERSION]", type=int, required=False)
@click.option("--bytes", "length", type=int, help="The latest version of this length.")
@common.language_options("if several entries have the name")
@click.option(
    "-o",
    "out",
    type=common.Destination(file=True),
    help="Only copy the version to this new file, unjudged. The JSON has `output`.",
)
def restore(target: str, number: int | None, out: Path | None, **options: Any) -> int:
    """Bring back a version, numbered as in `golf log`. By default, the last accepted."""
    if out:
        source = api.version(target, number, workspace=common.workspace(), **options)
        if out.exists():
            raise api.InputError(f"{out}: it exists already")
        api.save(source, out)
        common.say(f"Wrote {len(source)} bytes to {out}")
        common.emit(output=str(out))
        return 0
    announce(result := api.restore(target, number, workspace=common.workspace(), **options))
    common.emit(results=[result.as_json()])
    return int(result.outcome == "refused")


@click.command()
@click.argument("target", metavar="[PROBLEM[/NAME]]", default="")
@common.language_options("to show only its entries")
def log(target: str, **options: Any) -> None:
    """Show the accepted versions of entries. For one entry, also each step's change."""
    rows = api.log(target, workspace=common.workspace(), **options)
    groups = itertools.groupby(
        rows, lambda row: f"{row.problem}/{row.language}{row.python}/{row.name}"
    )
    entries = {entry: list(versions) for entry, versions in groups}
    for entry, versions in entries.items():
        lengths = [str(getattr(row, row.unit)) for row in versions]
        gone = "  (deleted)" if versions[0].deleted else ""
        common.show(common.paint(f"{entry}: {', '.join(lengths)}{gone}", bold=True))
        for row, length, before in zip(versions, lengths, versions[:1] + versions, strict=False):
            found_by = row.found_by and f"found by {row.found_by}"
            notes: tuple[str, ...] = (
                row.author,
                found_by,
                row.follows and f"follows {row.follows}",
                row.origin,
            )
            notes += (row.differs and f"submitted though it differs at {row.differs}",)
            by = ", ".join(filter(None, notes)).replace("\n", " ")
            common.say(f"{row.version:4}. {length:>4} {row.unit}  {row.date[:10]}  {by}")
            if len(entries) == 1:
                results.show_diff(before.source, row.source)
    if not rows:
        common.say("No version has been accepted yet. `golf submit` and `golf rank` accept them.")
    common.emit(results=[row.as_json() for row in rows])


@click.command("import")
@click.argument("given", metavar="FILE-OR-LINK")
@common.target_options
@click.option("--name", help="The entry's name, or the prefix for several programs.")
@click.option("--author", help="Who wrote it. By default, an export's golfer, or unknown.")
@click.option("--source", "origin", metavar="URL", help="Where it was published.")
@click.option("--deep", is_flag=True, help="Let the deep check run to its end, however long.")
def import_(given: str, **options: Any) -> int:
    """Judge the programs in a post, a link or a code.golf export, and store those that pass.

    A post (up to 4 MiB and 200 links) is a Stack Exchange answer in a file, or on standard input
    for -: Markdown, HTML, or text copied from the page or its revision history. A link is to TIO or
    ATO, and may inflate to 1 MiB. An export (up to 64 MiB) is the JSON file from
    code.golf/golfer/export. Nothing is fetched. The status is 2 if no program can be judged.

    Of several programs under one header, the one with the claimed length is taken, else the first.
    A link's bytes win over the page's, which loses tabs. Only a link's code field is judged, not
    its header. A new entry is named AUTHOR-BYTES, with -2 if that is taken, so a post never
    replaces an entry. A later export updates its golfer's entries, unless it is longer.
    """
    found = api.import_post(given, workspace=common.workspace(), **options)
    for result in found.results:
        if result.outcome == "stored" or result.remark:
            announce(result)
        else:
            results.report(result, history=False)
            known = f"Already in the history of {result.entry}."
            common.say(" " * 8 + (known if result.outcome == "unchanged" else "Not stored."))
        for note in result.notes:
            common.say(" " * 8 + note)
    _tally(found.results, len(found.skipped))
    common.emit(**found.as_json())
    return int(not all(result.passed for result in found.results))


@click.command()
@click.argument("target", metavar="[PROBLEM/NAME]", required=False)
@click.option(
    "--as",
    "form",
    type=click.Choice(["post", "tio", "ato", "zip"]),
    default="post",
    show_default=True,
    help="A Stack Exchange answer, only a link, or a contest submission.",
)
@click.option("-o", "out", type=common.Destination(file=True), help="Where the zip goes.")
@common.language_options("if several entries have the name")
def export(target: str | None, form: str, out: Path | None, **options: Any) -> int:
    """Print an entry that passes as a post or a link that runs the examples.

    `--as zip -o FILE` takes no entry, and writes each problem's best as PROBLEM.py.
    """
    if form == "zip":
        if target or any(options.values()) or not out:
            raise click.UsageError(
                "--as zip needs -o FILE, and takes no entry, --language or --python."
            )
        return standings.export_zip(out)
    if target is None or out:
        raise click.UsageError(f"--as {form} needs a PROBLEM/NAME, and takes no -o.")
    result = api.export(target, form, workspace=common.workspace(), **options)
    if result.text is None:
        click.echo(f"{results.describe(result)}\nOnly an entry that passes is exported.", err=True)
    else:
        if form == "tio" and result.python.startswith("3"):
            click.echo("note: TIO has no Python after 3.8; --as ato runs the latest", err=True)
        if not common.wants_json():
            click.echo(result.text.encode())  # UTF-8, whatever the locale
    common.emit(results=[result.as_json()])
    return int(result.text is None)
