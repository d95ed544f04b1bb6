"""A source as an assistant sends it and sees it. What it is shown comes back as the same bytes."""

import base64
import unicodedata

from golfbench.base.errors import InputError
from golfbench.base.text import fenced, plain_lines
from golfbench.live import encoding
from golfbench.live.messages import Data

LONGEST = 8000  # bytes of a source in a reply
_ENCODED = "base64:"


def taken(source: str) -> Data:
    """The live judge's `text` and `tidy`. Only plain text may have an editor's additions."""
    if not source.startswith(_ENCODED):
        return {"text": source, "tidy": True}
    try:
        data = base64.b64decode(source.removeprefix(_ENCODED).strip(), validate=True)
    except ValueError as error:
        raise InputError(f"source: what follows {_ENCODED} is damaged ({error})") from None
    return {"text": encoding.to_text(data), "tidy": False}


def is_plain(text: str) -> bool:
    """Would it survive being read, copied and tidied?"""
    return (
        text.replace("\n", "").replace("\t", "").isprintable()
        and unicodedata.is_normalized("NFC", text)
        and text == text.strip()
        and not text.startswith(_ENCODED)
    )


def written(text: str) -> str:
    """What to send, for exactly this source."""
    return text if is_plain(text) else _ENCODED + base64.b64encode(encoding.to_bytes(text)).decode()


def shown(text: str) -> str:
    """All of it or none, since a part would look like a source."""
    if len(encoding.to_bytes(text)) > LONGEST:
        return f"(It is not shown, since it has over {LONGEST:,} bytes.)"
    return fenced(written(text))


def readable(text: str) -> str:
    """For a source that is not scored, such as a reference, whose line ends do not matter."""
    return shown(plain_lines(text).strip("\n"))
