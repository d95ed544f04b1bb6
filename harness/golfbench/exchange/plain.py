"""Tell code from prose in text that was copied from a page, where nothing marks it."""

import keyword
import re
from collections.abc import Sequence

from golfbench.exchange.headers import Header

_MOST_LINES = 400
_KEYWORDS = {*keyword.kwlist, "print", "exec"}
_BOILERPLATE = re.compile(
    r"(?:\[?(?:Try it|Attempt This|Test it|Verify)\b|https?://|\[[^\]]+\]: |<!--"
    r"|(?:Share|Follow|Explanation|Ungolfed|Source|Link|Inline|Side-by-side|Improve)\b(?![=(.\[])"
    r"|(?:edited|answered|asked) \w|[-+\u2212]\d+ (?:bytes?|thanks)\b)",
    re.IGNORECASE,
)
_QUOTED = re.compile(r"(?<!\w\w)(['\"]).*?\1|#.*")
_SENTENCE = re.compile(r"[A-Z][a-z]+(?: [a-z]{2,})*[.:!]?|[\d,.]+k?")
_OPENING_WORDS = re.compile(r"[A-Z][a-z']*,?(?: \S+)? [a-z]{2,}\b")


def programs(lines: Sequence[str], header: Header) -> list[str]:
    """The programs in these lines: runs of the claimed length, or else the first run of code."""
    lines = lines[:_MOST_LINES]
    code = [bool(line.strip()) and not _is_prose(line, header) for line in lines]
    if True not in code:
        return []
    start = code.index(True)
    if lines[start].startswith(("    ", "\t")):
        return []  # no program starts indented, so this is a Markdown code block
    for first in range(start, len(lines)):
        opens = code[first] and (first == start or not code[first - 1])
        if opens and (exact := _of_length(lines[first:], header)):
            return [exact]
    end = start
    for number in range(start, len(lines)):
        if code[number]:
            end = number + 1
        elif lines[number].strip():
            break
    return ["\n".join(lines[start:end])]


def _of_length(lines: Sequence[str], header: Header) -> str | None:
    length = -1
    for number, line in enumerate(lines):
        length += 1 + (len(line) if header.unit == "chars" else len(line.encode(errors="replace")))
        if length >= (header.claimed or 0) or _BOILERPLATE.match(line):
            following = lines[number + 1] if number + 1 < len(lines) else ""
            ends = not following.strip() or _is_prose(following, header)
            whole = length == header.claimed and ends and not _BOILERPLATE.match(line)
            return "\n".join(lines[: number + 1]) if whole and line.strip() else None
    return None


def _is_prose(line: str, header: Header) -> bool:
    if line[:1] in " \t":
        return False
    if _BOILERPLATE.match(line) or _SENTENCE.fullmatch(line.strip()):
        return True
    if header.record and not header.record.native:  # its names may stand side by side
        return bool(_OPENING_WORDS.match(line))
    # In Python, two names never stand side by side unless one is a keyword.
    words = _QUOTED.sub('""', line[:500]).split()
    names = [
        word.rstrip(".,!").replace("'", "").isalpha() and word not in _KEYWORDS for word in words
    ]
    return any(
        a and b and not w.endswith(",") for w, a, b in zip(words, names, names[1:], strict=False)
    )
