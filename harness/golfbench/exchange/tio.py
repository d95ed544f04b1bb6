"""Links to Try It Online.

`tio.run/##DATA` is raw deflate of language, header, code, footer, input and arguments, joined by
byte FF, in base64 with `@` for `+`. Also read: `tio.run/#LANGUAGE#DATA`, `/nexus/LANGUAGE#DATA`,
and named fields in base64 (`tio.run/#LANGUAGE#code=...`, `LANGUAGE.tryitonline.net/#code=...`).
"""

import re
from urllib.parse import unquote

from golfbench.base.errors import InputError
from golfbench.exchange import permalink
from golfbench.exchange.permalink import Permalink, damaged, unbase64

_ADDRESS = re.compile(
    r"https?://(?:(?:www\.)?tio\.run/?(?:nexus/?|#)(?P<language>[^#]*)"
    r"|(?P<host>[\w-]+)\.tryitonline\.net/?)#(?P<state>.*)",
    re.IGNORECASE,
)
# Bytes that UTF-8 never uses start what follows the fields: interpreter options, page settings.
_EXTRAS = re.compile(rb"[\xf5-\xfe]")
# TIO's `python3` is older than these; its newest Python is a pre-release of 3.8.
_NEEDS_3_8 = re.compile(rb":=|,\s*/\s*[,:)]|=\}|\b(?:isqrt|comb|perm|prod|dist)\b")


def language(python: str, code: bytes) -> str:
    if python.startswith("2"):
        return "python2"
    minor = int(python.partition(".")[2] or 0)
    return "python38pr" if minor >= 8 or _NEEDS_3_8.search(code) else "python3"


def write(link: Permalink, flags_field: str = "options") -> str:
    fields = [link.header, link.code, link.footer, link.stdin, *link.arguments]
    for field in fields:
        if fault := permalink.text_box_fault(field):
            raise InputError(f"a TIO link cannot carry it: {fault}; --as ato can")
    state = b"\xff".join([link.language.encode(), *fields])
    if link.flags:
        state += b"\xfe" + b"\xff".join(each.encode() for each in (flags_field, *link.flags))
    return "https://tio.run/##" + permalink.deflate(state, b"@/")


def read(url: str) -> Permalink:
    address = _ADDRESS.fullmatch(unquote(url))
    if not address or not address["state"]:
        raise damaged("it holds no program")
    name, state = (address["language"] or address["host"] or "").lower(), address["state"]
    if re.match(r"[a-z]+=(?!=*$)", state):
        return _named_fields(name, state)
    fields, *extras = (part.split(b"\xff") for part in _EXTRAS.split(permalink.inflate(state)))
    name = name or fields.pop(0).decode(errors="replace").lower()
    if len(fields) < 4:
        raise damaged("some of its fields are missing")
    try:
        b"\n".join(fields).decode()
    except UnicodeDecodeError:
        raise damaged("its fields are not UTF-8") from None
    header, code, footer, stdin, *arguments = fields
    given = (word for kind, *words in extras if kind in (b"options", b"cflags") for word in words)
    flags = tuple(word.decode(errors="replace") for word in given if word)
    return Permalink(name, code, header, footer, stdin, tuple(arguments), flags)


def _named_fields(name: str, state: str) -> Permalink:
    """The oldest form: `code=...&input=...`, each in base64 and not deflated."""
    fields = dict(field.partition("=")[::2] for field in state.split("&"))
    if "code" not in fields:
        raise damaged("it has no code field")
    code, header, footer, stdin = (
        unbase64(fields.get(key, "")) for key in ("code", "header", "footer", "input")
    )
    arguments = fields["args"].split("+") if "args" in fields else []
    return Permalink(name, code, header, footer, stdin, tuple(map(unbase64, arguments)))
