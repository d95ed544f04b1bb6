"""The entry in an interpreter's traceback: where it failed, and what its file is called.

The text is parsed, because a program leaves nothing else.
"""

import codecs
import re

from golfbench.base.text import clip, visible
from golfbench.run.languages import Language

Place = tuple[int, int | None]
"""A line of the source and, if it is known, a column. Both count from 1."""

_ENTRY = r"(?:entry\.py|<stdin>)"  # code.golf pipes the source in
_PLACE = re.compile(
    rf'(?m)^  (?:\|   )?File "{_ENTRY}", line (?P<frame>[0-9]{{1,9}})\b.*'
    r"(?=\n    (?P<quoted>.*)\n    (?P<lead>[ ~]*)\^[~^]*$|)"
    rf"|^SyntaxError: Non-.* in file {_ENTRY} on line (?P<undecodable>[0-9]{{1,9}})\b"
)
_NAME = re.compile(
    r'(?m)(^(?:  | +\|   )File "|^SyntaxError: Non-.* in file '
    r"|^(?:Syntax|Indentation|Tab)Error: .*\(|^)"
    rf'{_ENTRY}(?=", line [0-9]| on line [0-9]|, line [0-9]+\)|:[0-9]+: \w+Warning: )'
    # Other languages' files, wherever a place or the end of a sentence follows.
    r"|(?<![\w./-])entry\.(?!py\b)[\w+]+(?=:| line [0-9]| ha[ds] | aborted )"
    # What they call a source that is in no file.
    r"|(?:^|(?<=from )|(?<=: ))(?:<stdin>(?=:)|-(?=:[0-9]|: -:))"
    r"|(?:^|(?<=at )|(?<=of ))-e(?= line [0-9]| ha[ds] | aborted )"
)
_OWN_PLACE = re.compile(rf"^line [0-9]+, (?=column )| \({_ENTRY}, line [0-9]+\)$")
_SHOWN, _SEARCHED = 4000, 16000  # characters, at the end of standard error


def renamed(text: str, filename: str) -> str:
    """The interpreter's words, with the user's name for the entry's file if there is one."""
    name = visible(filename, keep="")
    return _NAME.sub(lambda match: (match[1] or "") + name, text) if filename else text


def error_line(filename: str, place: Place | None, message: str) -> str:
    """`FILE:LINE: message`, which editors jump to. Empty unless the file and line are known."""
    if not filename or not place:
        return ""
    cause = renamed(_OWN_PLACE.sub("", message), filename)
    return visible(f"{filename}:{place[0]}: {clip(cause, 400)}", keep="")


def described(errors: str, source: bytes, language: Language) -> tuple[str, str, Place | None]:
    """The traceback, the one-line message and the place in a program's standard error."""
    text = errors[-_SEARCHED:]
    if language.noise:
        text = re.sub(language.noise, "", text, flags=re.M)
    found: dict[str, str] = {}
    for pattern in reversed(language.errors):
        if match := re.search(pattern, text, re.M):
            found |= {name: part for name, part in match.groupdict().items() if part}
    traceback = text[-_SHOWN:].rstrip().lstrip("\n")
    message = found.get("message", traceback).strip().rpartition("\n")[2]
    if language.native:
        return traceback, traceback.rpartition("\n")[2], place_in(errors, source)
    number = found.get("line", "")[:9]
    line = min(int(number), len(source.splitlines())) if number.isdecimal() else 0
    return traceback, message, (line, None) if line else None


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
