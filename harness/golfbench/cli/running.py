"""`golf run`."""

import os
import stat
import sys
import textwrap
from typing import IO, Any

import click

from golfbench import api
from golfbench.api.display import clip, count, duration, show_value, visible
from golfbench.api.running import Run
from golfbench.cli import common
from golfbench.cli.common import paint

_MOST_INPUT = 64 << 20
_ENDS = 10  # lines from each end of the output of a draft that was stopped


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("file", type=common.FILE)
@click.argument("words", metavar="[ARG]...", nargs=-1)
@click.option(
    "--stdin",
    type=click.File("rb"),
    metavar="FILE",
    help="Give this file (up to 64 MiB; - is golf's own) as standard input, and each ARG on argv.",
)
@click.option(
    "--io",
    type=click.Choice(["function", "stdin", "argv"]),
    help="How it takes its input, if the guess is wrong.",
)
@common.target_options
def run(file: str, words: tuple[str, ...], stdin: IO[bytes] | None, **options: Any) -> int:
    """Run a draft once, confined, on any input, and show all that it did.

    Each ARG is a Python literal, or else text. It is always text where the problem's inputs are,
    and a case's number for an ARC task. After --, none is taken for an option. A program with no
    ARG gets what is piped to golf. It needs no problem, but with one it uses that problem's limits
    and judges the answer. Output is unbuffered, so a draft that a limit stops loses none of it.
    """
    result = api.run_file(
        file,
        words,
        workspace=common.workspace(),
        stdin=_read(stdin) if stdin else None,
        piped=(lambda: _read(sys.stdin.buffer)) if _is_piped() else None,
        **options,
    )
    common.show(_describe(result, str(file)))
    common.emit(results=[result.as_json()])
    return int(not result.ok)


def _is_piped() -> bool:
    try:
        mode = os.fstat(sys.stdin.fileno()).st_mode
    except (AttributeError, OSError, ValueError):  # it is closed
        return False
    return stat.S_ISFIFO(mode) or stat.S_ISREG(mode)


def _read(stream: IO[bytes]) -> bytes:
    if len(data := stream.read(_MOST_INPUT + 1)) > _MOST_INPUT:
        raise api.InputError(f"{stream.name}: larger than the limit of {_MOST_INPUT >> 20} MiB")
    return data


def _describe(result: Run, file: str) -> str:
    word = paint(f"{result.verdict or result.status:7}", "green" if result.ok else "red", bold=True)
    facts = [f"problem {result.problem}"] if result.problem else []
    facts += [f"{result.title} {result.version}", duration(result.seconds)]
    if result.exit_status or (result.exit_status == 0 and result.form != "function"):
        facts.append(f"exit status {result.exit_status}")
    rest = paint(f"({', '.join(facts)})", dim=True)
    stopped = result.exit_status is None
    lines = [f"call     {result.call}", *_stream("stdout", result.stdout, stopped)]
    lines += _stream("stderr", result.stderr, stopped)
    if result.form == "function" and result.status == "ok":
        lines += _value(result.value) if result.value is not None or not result.stdout else []
    elif result.status == "ok" and not result.stdout:
        lines.append("stdout   (nothing)")
    if result.traceback and result.traceback not in result.stderr:
        lines.append(result.traceback)
    told = result.error_line or result.message in result.traceback
    if not told and result.status != "ok":
        lines.append(result.message)
    if result.verdict != "pass" or len(result.comparison[0]) <= 100:
        lines += result.comparison
    if result.problem and not result.verdict:
        lines.append(result.opinion or f"{result.problem} has no expected answer for this input")
    body = textwrap.indent(visible("\n".join(lines)), " " * 8)
    head = f"{word} {result.bytes:4} bytes  {visible(file, keep='')}  {rest}"
    return "\n".join(filter(None, (head, result.error_line, body)))


def _value(value: Any) -> list[str]:
    if isinstance(value, str) and "\n" in value.rstrip("\n"):
        return _stream("result", value, False)
    return [f"result   {show_value(value, 10_000)}"]


def _stream(label: str, text: str, stopped: bool) -> list[str]:
    rows = text.removesuffix("\n").split("\n") if text else []
    left_out = len(rows) - 2 * _ENDS if stopped else 0
    if left_out > 1:
        del rows[_ENDS:-_ENDS]
    rows = ["|" + row.rstrip(" ").ljust(len(row), "·") for row in rows]
    rows = [clip(row) for row in rows] if stopped else rows
    if left_out > 1:
        rows.insert(_ENDS, f"... {count(left_out, 'more line')}")
    return [f"{'' if at else label:9}{row}" for at, row in enumerate(rows)]
