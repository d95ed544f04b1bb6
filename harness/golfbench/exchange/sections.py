"""Cut a post into sections: a header, with the code blocks and links under it."""

import re
from dataclasses import dataclass, field
from html.parser import HTMLParser
from typing import Any

from markdown_it import MarkdownIt

from golfbench.exchange import headers, links, plain
from golfbench.exchange.headers import Header
from golfbench.run.languages import Languages

_HTML = re.compile(r"\s*<(?:!doctype|\?xml|!--|html|head|body|meta|div|article|p\b|h\d)", re.I)
_MARKDOWN = re.compile(r"^(?:```|~~~|#+ .*\bbytes\b)", re.MULTILINE)
_PRE = re.compile(r"<pre\b.*?(?:</pre>|\Z)", re.DOTALL | re.IGNORECASE)
_UNDERLINE = re.compile(r"(?:=+|-+)\s*")
_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
_BREAKS = {*_HEADINGS, "p", "div", "li", "pre", "br", "hr", "blockquote", "td"}
_STRUCK = {"s", "strike", "del"}


@dataclass
class Section:
    header: Header = field(default_factory=Header)
    blocks: list[str] = field(default_factory=list)
    links: list[str] = field(default_factory=list)


def split(text: str, languages: Languages) -> list[Section]:
    """Split Markdown, HTML or plain text. The first section is the text above the first header."""
    if _HTML.match(text) and not _MARKDOWN.search(_PRE.sub("", text)):
        sections = _from_html(text, languages)
        if any(section.blocks for section in sections):
            return sections
    return _from_text(text, languages)


def _from_text(text: str, languages: Languages) -> list[Section]:
    """Read each section as Markdown or as plain text, since a revision history has both."""
    markdown = MarkdownIt("commonmark")
    definitions: dict[str, Any] = {}
    lines = text.split("\n")
    for token in markdown.parse(text, definitions):
        code = token.type == "fence" or (token.type == "html_block" and _PRE.match(token.content))
        if code and token.map:
            start, end = token.map
            lines[start:end] = [""] * len(lines[start:end])
    starts = [(-1, Header())]
    for number, (line, below) in enumerate(zip(lines, [*lines[1:], ""], strict=True)):
        indented, underlined = line.startswith(("    ", "\t")), bool(_UNDERLINE.fullmatch(below))
        if not indented and (header := headers.parse(line, underlined, languages)):
            starts.append((number, header))
    lines = text.split("\n")
    sections = []
    for (start, header), (end, _) in zip(starts, [*starts[1:], (len(lines), None)], strict=True):
        body = lines[start + 1 : end]
        if start >= 0 and body and _UNDERLINE.fullmatch(body[0]):
            del body[0]
        source = "\n".join(body) + "\n"
        tokens = markdown.parse(source, definitions)
        # A definition such as `[TIO-1]: ...` belongs where it is used, so it is not rendered.
        rendered = markdown.renderer.render(tokens, markdown.options, definitions)
        parts = _from_html(rendered, languages)
        blocks = [block for part in parts for block in part.blocks]
        fenced = any(token.type == "fence" for token in tokens) or _PRE.search(source)
        if start >= 0 and not fenced and not (blocks and header.marked):
            blocks = plain.programs(body, header) or blocks
        urls = links.find(lines[start]) if start >= 0 else []
        sections.append(Section(header, blocks, urls + [u for part in parts for u in part.links]))
    return sections


def _from_html(text: str, languages: Languages) -> list[Section]:
    page = _Page(languages)
    # HTMLParser raises on an unknown `<![...` section and on a huge character number.
    page.feed(re.sub(r"&#\d{10,}", "\ufffd", text.replace("<![", "&lt;![")))
    page.close()
    page.end_line()
    return page.sections


class _Page(HTMLParser):
    def __init__(self, languages: Languages) -> None:
        super().__init__()
        self._languages = languages
        self.sections = [Section()]
        self._text: list[str] = []
        self._open: set[str] = set()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if "pre" in self._open:
            self._text += ["\n"] * (tag == "br")
            return
        if tag in _BREAKS:
            self.end_line()
        if tag == "a":
            self._text.append(" " * bool(urls := links.find(dict(attrs).get("href") or "")))
            self.sections[-1].links += urls
        self._open.add(tag)

    def handle_endtag(self, tag: str) -> None:
        if tag in _BREAKS and (tag == "pre" or "pre" not in self._open):
            self.end_line()
        self._open.discard(tag)

    def handle_data(self, data: str) -> None:
        if not self._open & {"script", "style", *_STRUCK}:
            self._text.append(data)
        elif "pre" not in self._open:
            self._text.append(" ")

    def end_line(self) -> None:
        text, self._text = "".join(self._text), []
        if "pre" in self._open:
            self.sections[-1].blocks.append(text.strip("\n"))
        elif header := headers.parse(text, bool(self._open & _HEADINGS), self._languages):
            self.sections.append(Section(header))
        else:
            self.sections[-1].links += links.find(text)
        self._open -= _STRUCK
