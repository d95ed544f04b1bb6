"""A rough split of Python 2 or 3 source that accepts any bytes. The judge catches its mistakes."""

import re

_TOKEN = re.compile(
    rb"""(?P<comment>\#[^\n]*)
    |(?P<string>(?i:[bfru]{0,2})
        (?:'''(?:\\.|[^\\])*?'''|\"\"\"(?:\\.|[^\\])*?\"\"\"
        |'(?:\\.|[^\\'\n])*'|"(?:\\.|[^\\"\n])*"))
    |(?P<number>0[xX][\da-fA-F]+[lL]?|0[oObB]\d+|\.?\d[\d_]*\.?\d*(?:[eE][-+]?\d+)?[jJlL]?)
    |(?P<name>[A-Za-z_\x80-\xff][\w\x80-\xff]*)
    |(?P<other>\\\n|.)""",
    re.VERBOSE | re.DOTALL,
)


def tokens(source: bytes) -> list[re.Match[bytes]]:
    """Every byte is in one. A token's kind is its `lastgroup`."""
    return list(_TOKEN.finditer(source))


def statement_starts(source: bytes) -> list[int]:
    """The offsets after each newline or semicolon outside brackets, in lines not indented."""
    starts, depth, indented = [0], 0, False
    for token in tokens(source):
        depth += (token[0] in (b"(", b"[", b"{")) - (token[0] in (b")", b"]", b"}"))
        following = source[token.end() : token.end() + 1]
        if token[0] == b"\n" and not depth:
            indented = following.isspace()
        if token[0] in (b"\n", b";") and not depth and not indented and following:
            starts.append(token.end())
    return starts
