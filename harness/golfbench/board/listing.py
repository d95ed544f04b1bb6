"""Split source into spans of text, each with a CSS class. The template writes the HTML."""

import base64
import functools
import itertools
from collections.abc import Iterator
from typing import Any

from pygments.lexer import Lexer
from pygments.lexers import get_lexer_by_name
from pygments.lexers.special import TextLexer
from pygments.token import Comment, Keyword, Name, Number, Operator, String
from pygments.util import ClassNotFound

from golfbench.base import dialects
from golfbench.base.difference import pieces
from golfbench.base.text import source_encoding, source_text, visible
from golfbench.run.languages import Languages, known

_CLASSES = (
    *((Keyword, "keyword"), (Operator.Word, "keyword"), (Name.Builtin, "builtin")),
    *((String, "string"), (Number, "number"), (Comment.Preproc, "keyword"), (Comment, "comment")),
)
_LONGEST = 20_000  # characters; a longer source is not highlighted
_KEPT = 0.6  # a change that keeps less of the text than this is a rewrite

Span = tuple[str, str]  # a CSS class, and text


@functools.cache
def _lexer(name: str) -> Lexer:
    try:
        return get_lexer_by_name(name)
    except ClassNotFound:
        return TextLexer()


def _tokens(text: str, dialect: str, languages: Languages) -> list[tuple[Any, str]]:
    language = languages.by_name.get(dialects.language_of(dialect))
    if language and len(text) < _LONGEST:
        is_old = dialects.version_of(dialect).startswith("2")
        lexer = _lexer("python2" if is_old else language.highlight)
        # Lexers expect a final newline. Some drop or repeat text that they do not understand.
        lexed = [
            (token, part) for _, token, part in lexer.get_tokens_unprocessed(text + "\n") if part
        ]
        if "".join(part for _, part in lexed) == text + "\n":
            return [*lexed[:-1], (lexed[-1][0], lexed[-1][1][:-1])]
    return [(Name, text)]


def highlighted(source: bytes, dialect: str, languages: Languages | None = None) -> Iterator[Span]:
    """`languages` are a workspace's, and by default those that are shipped."""
    for token, part in _tokens(source_text(source), dialect, languages or known()):
        css_class = next((name for kind, name in _CLASSES if token in kind), "")
        for printable, run in itertools.groupby(part, lambda c: c.isprintable() or c == "\n"):
            yield css_class if printable else "odd", visible("".join(run))


def is_rewrite(old: bytes, new: bytes) -> bool:
    """Have they so little in common that marking each change would interleave two programs?"""
    runs = list(pieces(source_text(old), source_text(new)))
    kinds = [change for change, _ in runs if change != "same"]
    if len(set(kinds)) < 2 and len(kinds) <= 3:  # a few plain cuts read well, however long
        return False
    # A character or two in common is mostly chance.
    kept = sum(2 * len(text) for change, text in runs if change == "same" and len(text) > 2)
    return kept < _KEPT * (len(source_text(old)) + len(source_text(new)))


def changes(old: bytes, new: bytes) -> Iterator[Span]:
    """Spans that are "same", "cut" or "added". For a rewrite, each source is shown whole."""
    if is_rewrite(old, new):
        yield "cut", visible(source_text(old))
        yield "", "\n\n"
        yield "added", visible(source_text(new))
        return
    for change, text in pieces(source_text(old), source_text(new)):
        yield change, visible(text if change == "same" else _marked(text))


def _marked(text: str) -> str:
    """Show newlines, and spaces that stand alone: struck out, a space looks like a minus."""
    spaced = text.replace(" ", "\N{OPEN BOX}") if text.isspace() else text
    return spaced.replace("\n", "\N{RETURN SYMBOL}\n")


def download_url(source: bytes) -> str:
    """A data: URL, since a page opened from disk cannot offer another file as a download."""
    return f"data:application/octet-stream;base64,{base64.b64encode(source).decode()}"


def clipboard_text(source: bytes) -> str | None:
    """The text for the Copy button, or None if pasting and saving would change the bytes."""
    try:
        text = source.decode()
    except ValueError:
        return None
    survives = "\0" not in text and (text.isascii() or source_encoding(source) == "utf-8")
    return text if survives else None
