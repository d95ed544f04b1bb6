"""Read the entry's place out of an interpreter's traceback. A program leaves nothing else."""

import codecs
import re

Place = tuple[int, int | None]
"""A line of the source and, if it is known, a column. Both count from 1."""

_ENTRY = r"(?:entry\.py|<stdin>)"  # code.golf pipes the source in
_PLACE = re.compile(
    rf'(?m)^  (?:\|   )?File "{_ENTRY}", line (?P<frame>[0-9]{{1,9}})\b.*'
    r"(?=\n    (?P<quoted>.*)\n    (?P<lead>[ ~]*)\^[~^]*$|)"
    rf"|^SyntaxError: Non-.* in file {_ENTRY} on line (?P<undecodable>[0-9]{{1,9}})\b"
)


def place_in(traceback: str, source: bytes) -> Place | None:
    """The entry's syntax error, or its innermost frame. The column is that of the first `^`."""
    found = list(_PLACE.finditer(traceback))
    if not found:
        return None
    last, lines = found[-1], source.removeprefix(codecs.BOM_UTF8).splitlines()
    # An unexpected end may be reported on the line after the last.
    line = min(int(last["frame"] or last["undecodable"]), len(lines))
    if not line:
        return None
    text = lines[line - 1].decode(errors="replace")
    if last["quoted"] is None or last["quoted"].rstrip() != text.strip():
        return line, None
    column = len(text) - len(text.lstrip()) + len(last["lead"]) + 1
    # Beyond ASCII, some versions count bytes, some characters, and some their widths.
    return line, column if text[:column].isascii() else None
