"""What a link to an online runner holds, and the deflate and base64 that both sites wrap it in."""

import base64
import zlib
from dataclasses import dataclass

from golfbench.base.errors import InputError

MAX_INFLATED = 1 << 20
_LIMIT = f"the limit of {MAX_INFLATED >> 20} MiB"
_ALPHABETS = str.maketrans("@-_", "++/", "=")


@dataclass(frozen=True)
class Permalink:
    language: str  # the site's own id
    code: bytes  # the only field that is scored
    header: bytes = b""
    footer: bytes = b""
    stdin: bytes = b""
    arguments: tuple[bytes, ...] = ()
    flags: tuple[str, ...] = ()  # for the interpreter or the compiler

    @property
    def program(self) -> bytes:
        """The file that either site runs."""
        header, footer = self.header and self.header + b"\n", self.footer and b"\n" + self.footer
        return header + self.code + footer


def damaged(cause: str) -> InputError:
    return InputError(f"the link is damaged: {cause}; copy it again, whole")


def unbase64(text: str) -> bytes:
    """Decode base64 in any of the alphabets that the sites have used, padded or not."""
    text = text.translate(_ALPHABETS)
    try:
        return base64.b64decode(text + "=" * (-len(text) % 4), validate=True)
    except ValueError:
        raise damaged("it is cut short, or is not base64") from None


def inflate(text: str) -> bytes:
    stream = zlib.decompressobj(-zlib.MAX_WBITS)
    try:
        data = stream.decompress(unbase64(text), MAX_INFLATED + 1)
    except zlib.error:
        raise damaged("its data does not inflate") from None
    if len(data) > MAX_INFLATED:
        raise InputError(f"the link inflates past {_LIMIT}")
    if not stream.eof:
        raise damaged("it is cut short")
    return data


def deflate(data: bytes, alphabet: bytes) -> str:
    """Unpadded base64, with `alphabet` for + and /."""
    if len(data) > MAX_INFLATED:
        raise InputError(f"a link cannot carry it: it would inflate past {_LIMIT}")
    packed = zlib.compress(data, 9, -zlib.MAX_WBITS)
    return base64.b64encode(packed, alphabet).decode().rstrip("=")


def text_box_fault(data: bytes) -> str | None:
    """Why a browser's text box would not keep these bytes, if it would not."""
    try:
        data.decode()
    except UnicodeDecodeError as error:
        return f"byte 0x{data[error.start]:02x} is not UTF-8"
    return "a browser turns its carriage returns into newlines" if b"\r" in data else None
