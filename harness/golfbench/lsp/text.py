"""A buffer's text and places in it. Positions count in the units that the editor chose.

pygls's documents are not used: they also end lines at form feeds and the like, which golf contains.
"""

import re

from lsprotocol import types
from pygls.workspace import PositionCodec

from golfbench.live.encoding import counts

_LINE_END = re.compile(r"\r\n|\r|\n")
_ALTERED_BY_EDITORS = re.compile("[\0\r\ud800-\udfff]")


def span(text: str, units: PositionCodec, line: int, start: int, end: int | None) -> types.Range:
    """Part of a line, given in characters. All count from 0."""
    lines = _LINE_END.split(text)
    line = min(line, len(lines) - 1)
    first, last = (units.client_num_units(lines[line][:each]) for each in (start, end))
    return types.Range(types.Position(line, first), types.Position(line, last))


def whole(text: str, units: PositionCodec) -> types.Range:
    return types.Range(types.Position(0, 0), span(text, units, len(text), 0, None).end)


def changed(text: str, units: PositionCodec, change: types.TextDocumentContentChangeEvent) -> str:
    if not isinstance(change, types.TextDocumentContentChangePartial):
        return change.text
    start, end = (_offset(text, units, each) for each in (change.range.start, change.range.end))
    return text[:start] + change.text + text[end:]


def _offset(text: str, units: PositionCodec, position: types.Position) -> int:
    starts = [0, *(each.end() for each in _LINE_END.finditer(text))]
    if position.line >= len(starts):
        return len(text)
    line, column = _LINE_END.split(text)[position.line], types.Position(0, position.character)
    column.character = min(column.character, units.client_num_units(line))
    return starts[position.line] + units.position_from_client_units([line], column).character


def as_held(source: str, old: str) -> str | None:
    """A source with the line ends of the buffer that holds `old`, which the judge trims again.

    None if an editor might not hold it, or might save other bytes than those that were judged.
    """
    is_utf8 = source.isascii() or counts(source).get("codec") == "utf-8"
    if _ALTERED_BY_EDITORS.search(source) or not is_utf8:
        return None
    if old.endswith("\n") and not source.endswith("\n"):
        source += "\n"
    is_crlf = 0 < old.count("\n") == old.count("\r\n")
    return source.replace("\n", "\r\n") if is_crlf else source
