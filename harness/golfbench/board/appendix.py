"""A problem's optional `appendix.md`, which ends its page in the report."""

import html
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup

from golfbench.base.errors import InputError
from golfbench.base.events import warn
from golfbench.base.files import read_limited
from golfbench.board.asked import Picture
from golfbench.board.pages import environment

_LIMIT = 4 << 20  # bytes, of the text and of each picture


@dataclass(frozen=True)
class Appendix:
    title: str  # its first heading
    body: Markup


def read(folder: Path, url: Callable[[Picture], str]) -> Appendix | None:
    """`url` stores a picture in the site, and gives its address."""
    path = folder / "appendix.md"
    if not path.is_file():
        return None
    parser = MarkdownIt("js-default")
    tokens = parser.parse(_text(path))
    for token in tokens:
        if token.type in ("heading_open", "heading_close"):  # the page has its own h1
            token.tag = f"h{min(int(token.tag[1]) + 1, 6)}"
        for child in token.children or ():
            if child.type == "image":
                child.type, child.content = "html_inline", _picture(path, child, url)
    titles = (tokens[at + 1].content for at, each in enumerate(tokens) if each.tag == "h2")
    body = parser.renderer.render(tokens, parser.options, {})
    return Appendix(next(titles, "Appendix"), Markup(body))


def _text(path: Path) -> str:
    try:
        return read_limited(path, _LIMIT).decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InputError(f"{path}: it is not UTF-8") from None


def _picture(page: Path, image: Token, url: Callable[[Picture], str]) -> str:
    """Only the problem's own SVG files are published. Any other picture leaves its alt text."""
    name = unquote(str(image.attrs["src"]))
    own = {each.name: each for each in page.parent.glob("*.svg") if not each.is_symlink()}
    if not (file := own.get(name.removeprefix("./"))):
        warn(f"{page}: the picture {name} is left out, as it is not an SVG file in that folder")
        return html.escape(image.content)
    macros = vars(environment().get_template("parts.html").module)
    return str(macros["image"](Picture(_text(file), image.content), url))
