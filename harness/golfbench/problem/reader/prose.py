"""Recognise the words around cases: titles, sentences, labels and the names of columns."""

import re
from typing import NamedTuple

from golfbench.problem.reader.tokens import remembered

_INPUT = r"inputs?|in|stdin|arguments?|args?"
_OUTPUT = r"out?puts?|out|stdout|results?|answers?|returns?|expected|solutions?"
INPUT_WORD = re.compile(rf"(?<![a-z])(?:{_INPUT}|test ?cases?)(?![a-z])", re.IGNORECASE)
OUTPUT_WORD = re.compile(rf"(?<![a-z])(?:{_OUTPUT}|goal)(?![a-z])", re.IGNORECASE)
REMARK_WORD = re.compile(
    r"(?i)\b(?:expla\w+|reason|note|comment|remark|why|description|step|process)s?\b"
)

_ADJECTIVE = (
    r"(?:(?:example|sample|test|expected|possible|your|the|desired|correct|corresponding) )?"
)
_LABEL = re.compile(
    rf"""\s*+(?:[-*]\ |\#?\d{{1,3}}[.):]\ |\#++\ ?|//\ ?)?[*_\[]{{0,2}}
        (?:(?P<input>(?-x:{_ADJECTIVE}(?:{_INPUT})|(?:given|for|with) (?:the )?input|given)
            |i(?=:\s|:$))
          |(?-x:{_ADJECTIVE}(?:{_OUTPUT})(?: (?:is|(?:should|would|will) be))?)|o(?=:\s|:$)
          |(?-x:(?:[a-z]+ ){{0,2}}(?:should|must|will) (?:output|return|print)|gives|becomes))
        (?:\ (?:string|text|list|array|number|value|matrix|grid))?
        (?:\ ?\#?\d{{1,4}}(?![.\d]))?(?:\ ?\([^()]{{0,100}}\))?[*_\]]{{0,2}}
        (?:[ \t]*+(?::|[-=]>(?!\s*+out)|=(?![=>])|-(?=\ (?!out)))(?:\*\*(?!\*))?|[ \#]*+$
          |(?:(?<=put)|(?<=given))\ ++(?=[-\d.\["'][^>]*+$))""",
    re.IGNORECASE | re.VERBOSE,
)
_TITLE = re.compile(
    r"(?=.*(?:example|sample|test|case|explanation|notes))"
    r"(?>(?:(?:some|more|a few|the|other|further|additional|extra|bonus|basic|simple|larger?|small|"
    r"big|edge|corner|special|random|worked|examples?|samples?|test-?cases?|testing|tests?|cases?|"
    r"data|i/o|io|and|&|inputs?|outputs?|runs?|usage|results|explanations?|notes|#?\d{1,4}|"
    r"\([^()]*+\))(?>(?: ?/ ?| )?))+)",
    re.IGNORECASE,
)
_ASIDE = re.compile(
    r"[*_]*+(?:notes?|explanation|hint|edit|reason|steps|process|format)\W{0,2}:", re.I
)
_RULE = re.compile(r"(?=.*(?:[-=_*\u2500\u2550]{3}|\|[ :]?-|- - -))[-=_*+|:\u2500-\u257f \t]++")
_COMMENT = re.compile(r"(?:#++|//|/\*|--) [^#/]*?[^\W\d_]{2}|//\w")
_LINK = re.compile(r"https?://\S++|!\[.*")
_WORD = re.compile(r"""[("*_]*+[^\W\d_]++(?>(?:['\u2019/-][^\W\d_]++)*)[)"*_,.:;!?]*+""")
_COMMON = frozenset(
    """the an is are be of for to in on and or as that this these those with you your we here it
    not if by from all each should must can may will has have because since see so""".split()
)
ELLIPSIS = re.compile(r"(?i)\.{3,}|[\u2026\u22ee]|etc\.*+")


class Label(NamedTuple):
    is_input: bool
    rest: str  # of the line


@remembered
def label(text: str) -> Label | None:
    """The `Input:` or `Output:` that starts a line."""
    found = _LABEL.match(text)
    if not found or (text.strip().isalpha() and text.islower() and "put" not in text):
        return None  # a lone `in` or `answer` is more likely in a list of words
    return Label(bool(found["input"]), text[found.end() :])


def is_rule(text: str) -> bool:
    """A line that is drawn under a header, or between cases."""
    return bool(_RULE.fullmatch(text))


@remembered
def is_title(text: str) -> bool:
    """Such as `Test cases` or `Example 2:`. A lone `test` is as likely an input."""
    name = text.strip(" \t#*_:`.")
    is_word = text.strip().lower() in ("test", "case", "testing") or text.strip().islower()
    is_word &= text.strip().isalpha()
    if re.fullmatch(r"\s*+(?:#\d{1,3}|\d{1,3}\))\s*+", text):
        return True
    return len(name) < 80 and not is_word and bool(_TITLE.fullmatch(name))


def is_aside(text: str) -> bool:
    """Such as `Note: ...` or `Explanation: ...`."""
    return bool(_ASIDE.match(text.strip()))


@remembered
def is_heading(text: str) -> bool:
    """Is it surely not a case, even among cases that are sentences?"""
    text = text.strip()
    if is_title(text) or is_aside(text) or _COMMENT.match(text) or _LINK.fullmatch(text):
        return True
    is_bold = text.startswith("**") and text.rstrip(":").endswith("**")
    return is_worded(text) and "=" not in text[:12] and (is_bold or text.endswith(":"))


@remembered
def is_sentence(text: str) -> bool:
    parts = text.split()
    words = [part.strip('()"*_,.:;!?').lower() for part in parts if _WORD.fullmatch(part)]
    common = len(_COMMON.intersection(words))
    is_quoted = text.lstrip().startswith(('"', "'", "[", "{"))
    return not is_quoted and len(words) > 2 and common > (2 * len(words) < len(parts))


@remembered
def is_worded(text: str) -> bool:
    """Is it mostly words? Among cases that are numbers or lists, it is not one of them."""
    parts = [part for part in text.split() if re.search(r"\w", part)]
    words = sum(bool(_WORD.fullmatch(part)) and len(part) > 1 for part in parts)
    is_quoted = text.lstrip().startswith(('"', "'", "[", "{"))
    is_mostly = 2 * words > len(parts) or (2 * words == len(parts) > 2)
    return is_sentence(text) or (is_mostly and not is_quoted)


def is_prose(text: str) -> bool:
    """A heading or a sentence. Among cases that are text, it may yet be a case."""
    is_aside = re.fullmatch(r"\s*+\((?=.*[a-z]{3})[^()]++\)\.?\s*+", text)
    return is_heading(text) or is_sentence(text) or bool(is_aside)
