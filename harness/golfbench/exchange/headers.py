"""The line above a program: `Python 2, <s>87</s> 85 bytes` and its many variants."""

import html
import re
from dataclasses import dataclass

from golfbench.run.languages import Language, Languages, default, known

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
_FLAG = re.compile(r"(?<![^\s(+,])--?[A-Za-z0]\S*?(?=[,:;)]*(?:\s|$))")
_SUM = re.compile(r"(?<![\w.])\d+ ?\+ ?\d+(?![\w.])")  # as in `19 + 1 = 20 bytes`
_ASIDE = re.compile(r"\([^()]*\)")
UNNAMED_FLAGS = "flags that its score counts"


@dataclass(frozen=True)
class Header:
    text: str = ""
    language: str = ""  # a known one's title, another's name, or nothing if it names none
    python: str | None = None  # the major version
    claimed: int | None = None
    unit: str = "bytes"
    marked: bool = False  # a heading or bold, not a mere line of text
    record: Language | None = None  # of a known language
    flags: tuple[str, ...] = ()  # with which the program is to be run

    @property
    def dialect(self) -> str:
        """Empty unless it names a version of Python, or another known language."""
        return self.record.name if self.record and not self.record.native else self.python or ""


def parse(line: str, marked: bool = False, languages: Languages | None = None) -> Header | None:
    """Parse a line of Markdown, HTML or plain text as a header. None if it is not one."""
    if len(line) > _LONGEST:
        return None
    marked = marked or bool(_MARKED.match(line.strip()))
    text = _plain(line)
    languages = languages or known()
    if other := _of_another_language(text, marked, languages):
        return other
    python = _PYTHON.search(text)
    score = _SCORE.search(text) or (python and _BARE_SCORE.search(text))
    if not score:
        if python and (_ONLY_PYTHON.fullmatch(text) or (marked and python.start() == 0)):
            return Header(text, "Python", python[1], marked=marked, record=default())
        return None
    lead, tail = text[: score.start()], text[score.end() :].strip()
    language = _without_scores(lead)
    if not _is_title(lead, language, tail, marked):
        return None
    claimed, unit = _claim(score)
    if python := _PYTHON.search(lead) or (None if language else _PYTHON.search(tail)):
        return Header(text, "Python", python[1], claimed, unit, marked, default())
    if language and languages.spelt(language.split()[0]):
        language = _name(lead) or language  # such as Perl 6, whose number is no earlier score
    elif _DESCRIPTION.search(_ASIDE.sub("", language).strip() or language):
        language = ""
    return Header(text, language, None, claimed, unit, marked, flags=tuple(_FLAG.findall(text)))


def _of_another_language(text: str, marked: bool, languages: Languages) -> Header | None:
    """The header, if the line is one and names a known language that is not Python."""
    if not (score := _SCORE.search(text)):
        if not text[:1].isupper():  # with no count of bytes, `c,1` is likelier to be code
            return None
        score = _BARE_SCORE.search(text)
    lead, tail = (text[: score.start()], text[score.end() :].strip()) if score else (text, "")
    language = _without_scores(_FLAG.sub("", lead))
    name = _name(lead if language else tail.strip(" ,:()"))
    record = next((each for each in languages.by_name.values() if _is_named(each, name)), None)
    if not record or _PYTHON.search(_ASIDE.sub("", lead)):
        return None
    if score and score[2]:
        if not (marked or _is_title(f"{lead},", language, _FLAG.sub("", tail).strip(), marked)):
            return None
    elif _ASIDE.sub("", language).strip(" +") not in (name, _without_scores(name)) or (
        not marked and len(text if not score else name) < 4
    ):
        return None
    flags = _FLAG.findall(text) or ([UNNAMED_FLAGS] if _SUM.search(text) else [])
    claimed, unit = _claim(score) if score else (None, "bytes")
    return Header(text, record.title, None, claimed, unit, marked, record, tuple(flags))


def _is_named(language: Language, name: str) -> bool:
    spellings = "|".join(map(re.escape, (language.name, language.title, *language.aliases)))
    pattern = language.posted_as or rf"(?:{spellings})(?: ?v?\d[\d.x]*\+?)?"
    return not language.native and bool(re.fullmatch(pattern, name, re.IGNORECASE))


def _name(lead: str) -> str:
    """The language that starts a header, without asides, flags and earlier scores."""
    first = re.split(r"[,:(\u2013\u2014]| -", _ASIDE.sub(" ", lead))[0]
    words = " ".join(_DESCRIPTION.sub("", first).split())
    while match := re.search(r" (?:[+=]|\d\d[\d+=]*)$", words):
        words = words[: match.start()]
    return words


def _without_scores(lead: str) -> str:
    return re.sub(r"(?<![\w.+#])[\d\s,.:;(+*=>\u2192\u2013\u2014-]*$", "", lead).strip(" ,:")


def _claim(score: re.Match[str]) -> tuple[int, str]:
    return int(score[1].replace(",", "")), "chars" if score[2].lower().startswith("c") else "bytes"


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
