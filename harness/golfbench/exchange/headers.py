"""The line above a program: `Python 2, <s>87</s> 85 bytes` and its many variants."""

import html
import re
from dataclasses import dataclass

_LONGEST = 2000
_STRUCK = re.compile(r"<(s|strike|del)\b[^>]*>.*?</\1>|~~.*?~~|(?:\d\u0336)+", re.IGNORECASE)
_LINK = re.compile(r"\[([^\[\]]*)\](?:\((?:[^()]|\([^()]*\))*\)|\[[^\[\]]*\])?")
_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")
_MARKED = re.compile(r"#|\*\*|__|<(?:h\d|b|strong)\b")
_SCORE = re.compile(
    r"(?<![\w.])(\d{1,3}(?:,\d{3})+|\d{1,12}) ?(bytes?|chars?|characters?|(?-i:B))\b", re.IGNORECASE
)
_BARE_SCORE = re.compile(r"(?<=[,:(\u2013\u2014-]) ?(?:\d+ )*(\d{1,12})()\)?$")
_PYTHON = re.compile(
    r"(?<!symbolic )\b(?:[ci]?python|pypy)(?![a-z])(?! ?1(?:\.\d)?,) ?(?:([23])(?!\d))?",
    re.IGNORECASE,
)
_ONLY_PYTHON = re.compile(r"Python ?(?:[23][.\dx]*)?(?: \([^()]*\))?:?")
_REMARK = re.compile(
    r"\b(?:thanks?|sav(?:ed|es|ing)|shaved|added|deleted|removed|golfed|edit(?:ed)?|credit"
    r"|shorter|longer|off|is|was|are|it|i)\b(?![-'])",
    re.IGNORECASE,
)
_DESCRIPTION = re.compile(
    r"\b(?:version|answer|solution|approach|attempt|alternat\w+|original|old\w*|previous\w*|new"
    r"|with|without|using|recursive|iterative|function|program|lambda|also|another|score|fast\w*)\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Header:
    text: str = ""
    language: str = ""  # "Python", another language, or nothing if it names none
    python: str | None = None  # the major version
    claimed: int | None = None
    unit: str = "bytes"
    marked: bool = False  # a heading or bold, not a mere line of text


def parse(line: str, marked: bool = False) -> Header | None:
    """Parse a line of Markdown, HTML or plain text as a header. None if it is not one."""
    if len(line) > _LONGEST:
        return None
    marked = marked or bool(_MARKED.match(line.strip()))
    text = _plain(line)
    python = _PYTHON.search(text)
    score = _SCORE.search(text) or (python and _BARE_SCORE.search(text))
    if not score:
        if python and (_ONLY_PYTHON.fullmatch(text) or (marked and python.start() == 0)):
            return Header(text, "Python", python[1], marked=marked)
        return None
    lead, tail = text[: score.start()], text[score.end() :].strip()
    language = re.sub(r"(?<![\w.+#])[\d\s,.:;(+*=>\u2192\u2013\u2014-]*$", "", lead).strip(" ,:")
    if not _is_title(lead, language, tail, marked):
        return None
    unit = "chars" if score[2].lower().startswith("c") else "bytes"
    claimed = int(score[1].replace(",", ""))
    if python := _PYTHON.search(lead) or (None if language else _PYTHON.search(tail)):
        return Header(text, "Python", python[1], claimed, unit, marked)
    language = "" if _DESCRIPTION.search(language) else language
    return Header(text, language, None, claimed, unit, marked)


def _plain(line: str) -> str:
    text = _TAG.sub("", _LINK.sub(r"\1", _STRUCK.sub(" ", line)))
    return " ".join(re.sub(r"\*\*|__|`", "", html.unescape(text)).split()).strip("#*_ ")


def _is_title(lead: str, language: str, tail: str, marked: bool) -> bool:
    """Is a line with a byte count a header, rather than code or `-2 bytes thanks to ...`?"""
    if lead.strip() in ("-", "+", "\u2212", "\u2013"):
        return False
    if marked and _PYTHON.match(lead):
        return True
    if len(language) > 2 and _REMARK.search(language):
        return False
    if marked:
        return bool(language) or not _REMARK.search(tail)
    if re.search(r"[=\"']|\w#\w|#$", language.replace("C#", "").replace("F#", "")):
        return False
    if tail and not re.fullmatch(r"[.:)!]*|\(.*\):?|[,/].{0,40}", tail):
        return False
    parted = not language or re.search(r"[,:(\u2013\u2014-]", lead) or _PYTHON.match(lead)
    return bool(parted) and len(language.split()) <= 6
