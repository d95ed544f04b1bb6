"""Links to Attempt This Online.

`ato.pxeger.com/run?1=DATA` is raw deflate of a MessagePack array of eleven strings (twelve with a
custom runner), in URL-safe base64. `run?0=DATA`, with nine strings, is also read.
"""

import base64
import json
from urllib.parse import unquote

import msgpack

from golfbench.base.errors import InputError
from golfbench.exchange import permalink
from golfbench.exchange.permalink import Permalink, damaged, unbase64

# For each link version: the allowed numbers of fields, and the indices of the code, header, footer
# and input. Each of those is followed by its encoding. A custom runner adds a twelfth field.
_LAYOUTS = {"1": ((11, 12), (4, 2, 6, 9)), "0": ((9,), (3, 1, 5, 7))}
_FLAGS, _ARGUMENTS = 1, 8  # JSON lists, in version 1


def language(python: str) -> str:
    return "python2" if python.startswith("2") else "python"


def write(link: Permalink) -> str:
    try:
        arguments = json.dumps([word.decode() for word in link.arguments]) if link.arguments else ""
    except UnicodeDecodeError:
        raise InputError("an ATO link cannot carry arguments that are not UTF-8") from None
    program = [*_encoded(link.header), *_encoded(link.code), *_encoded(link.footer)]
    fields = [
        link.language,
        json.dumps(link.flags) if link.flags else "",
        *program,
        arguments,
        *_encoded(link.stdin),
    ]
    return "https://ato.pxeger.com/run?1=" + permalink.deflate(msgpack.packb(fields), b"-_")


def _encoded(data: bytes) -> tuple[str, str]:
    if permalink.text_box_fault(data):
        return base64.b64encode(data).decode(), "base64"
    return data.decode(), "utf-8"


def read(url: str) -> Permalink:
    query = url.partition("?")[2].partition("#")[0]
    states = dict(pair.partition("=")[::2] for pair in query.split("&"))
    version = next((version for version in _LAYOUTS if version in states), None)
    if version is None:
        raise damaged("it has neither ?1= nor ?0=")
    lengths, places = _LAYOUTS[version]
    try:
        fields = msgpack.unpackb(permalink.inflate(unquote(states[version])), max_array_len=64)
    except (ValueError, TypeError, msgpack.UnpackException):
        raise damaged("its data is not MessagePack") from None
    # The site leaves nil in a field that was never set.
    listed = isinstance(fields, list) and len(fields) in lengths
    if not listed or not all(isinstance(field, str | None) for field in fields):
        raise damaged(f"it does not hold {lengths[0]} strings")
    texts = [field or "" for field in fields]
    code, header, footer, stdin = (_decoded(*texts[place : place + 2]) for place in places)
    if version == "0":
        return Permalink(texts[0], code, header, footer, stdin)
    flags = tuple(word.decode() for word in _arguments(texts[_FLAGS]))
    flags = ("a custom runner",) if any(texts[11:]) else flags
    return Permalink(texts[0], code, header, footer, stdin, _arguments(texts[_ARGUMENTS]), flags)


def _decoded(text: str, encoding: str) -> bytes:
    if encoding == "base64":
        return unbase64("".join(text.split()))
    if encoding not in ("utf-8", "sbcs", ""):  # sbcs is UTF-8 that is counted in characters
        raise damaged(f"it names an unknown encoding, {encoding[:20]!r}")
    return text.encode()


def _arguments(text: str) -> tuple[bytes, ...]:
    """The site saves whatever was typed, so a list that does not parse is ignored."""
    try:
        return tuple(str(word).encode() for word in json.loads(text))
    except (ValueError, TypeError, RecursionError):
        return ()
