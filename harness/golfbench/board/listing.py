"""Split source into spans of text, each with a CSS class. The template writes the HTML."""

import itertools
from collections.abc import Iterator

from pygments.lexers.python import Python2Lexer, PythonLexer
from pygments.token import Comment, Keyword, Name, Number, Operator, String

from golfbench.base.difference import pieces
from golfbench.base.text import source_encoding, source_text, visible

_LEXERS = {"2": Python2Lexer(), "3": PythonLexer()}
_CLASSES = (
    *((Keyword, "keyword"), (Operator.Word, "keyword"), (Name.Builtin, "builtin")),
    *((String, "string"), (Number, "number"), (Comment, "comment")),
)
_LONGEST = 20_000  # characters; a longer source is not highlighted

Span = tuple[str, str]  # a CSS class, and text


def highlighted(source: bytes, python: str) -> Iterator[Span]:
    text = source_text(source)
    lexed = _LEXERS[python[0]].get_tokens_unprocessed(text)
    for _, token, part in lexed if len(text) < _LONGEST else [(0, Name, text)]:
        css_class = next((name for kind, name in _CLASSES if token in kind), "")
        for printable, run in itertools.groupby(part, lambda c: c.isprintable() or c == "\n"):
            yield css_class if printable else "odd", visible("".join(run))


def changes(old: bytes, new: bytes) -> Iterator[Span]:
    for change, text in pieces(source_text(old), source_text(new)):
        yield change, visible(text)


def clipboard_text(source: bytes) -> str | None:
    """The text for the Copy button, or None if pasting and saving would change the bytes."""
    try:
        text = source.decode()
    except ValueError:
        return None
    survives = "\0" not in text and (text.isascii() or source_encoding(source) == "utf-8")
    return text if survives else None
