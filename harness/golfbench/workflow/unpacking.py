"""Recover the source inside a self-extracting program, without running any of it.

The wrapper is parsed, and only literals and a fixed list of decoders are evaluated.
"""

import ast
import base64
import bz2
import codecs
import contextlib
import lzma
import re
import zlib
from collections.abc import Callable
from typing import Any

from golfbench.base.errors import InputError
from golfbench.base.silence import no_warnings
from golfbench.base.text import source_encoding
from golfbench.store.workspace import MAX_SOURCE
from golfbench.syntax import comprehensions, lexer, literals

LIMIT = MAX_SOURCE
_LZMA_MEMORY = 1 << 27
_MODULES = {"zlib", "gzip", "bz2", "lzma", "base64", "codecs"}
_TEXT_CODECS = {"iso8859-1", "utf-8", "ascii", "charmap", "utf-16", "utf-16-le", "utf-16-be"}


class _Unknown(Exception):
    """The program is not a wrapper that we recognise."""


def unpack(program: bytes) -> bytes:
    """Remove one layer of packing. The wrapper's other imports are put back in front."""
    fault = "it is not exec or eval of a compressed literal"
    for attempt in (_open_python3, _open_python2, _open_in_place):
        try:
            with no_warnings():
                return attempt(program)
        except (zlib.error, lzma.LZMAError, OSError, EOFError) as error:
            fault = f"its compressed data is damaged ({error})"
        except (_Unknown, SyntaxError, ValueError, TypeError, LookupError, RecursionError):
            pass
        except (ArithmeticError, MemoryError):  # the second is how the parser refuses deep nesting
            pass
    raise InputError(f"cannot unpack: {fault}")


def deflate_stream(program: bytes, body: bytes) -> bytes | None:
    """The raw deflate stream of `body`, if one of the program's literals holds it."""
    for parse in (ast.parse, _as_python2):
        with contextlib.suppress(SyntaxError, ValueError, RecursionError, MemoryError):
            with no_warnings():
                nodes = [each for each in ast.walk(parse(program)) if type(each) is ast.Constant]
            for value in (node.value for node in nodes if isinstance(node.value, str | bytes)):
                data = value.encode("latin-1", "replace") if isinstance(value, str) else value
                for stream in (data, data[2:-4]):  # the second is inside zlib's frame
                    with contextlib.suppress(zlib.error):
                        inflater = zlib.decompressobj(-15)
                        if inflater.decompress(stream, len(body) + 1) == body and inflater.eof:
                            return stream
    return None


def _open_python3(program: bytes) -> bytes:
    return _open(ast.parse(program))


def _open_python2(program: bytes) -> bytes:
    return _open(_as_python2(program))


def _open_in_place(program: bytes) -> bytes:
    """Unpack text in the midst of plain code, as in `A='…';exec(…)` or `exec(…*9)`."""
    text = re.sub(r"\r\n?", "\n", program.decode("utf-8-sig"))
    program, tree = text.encode(), ast.parse(text)
    lines = [0, *(match.end() for match in re.finditer(b"\n", program))]

    def around(node: ast.expr) -> tuple[bytes, bytes]:
        end = lines[(node.end_lineno or 1) - 1] + (node.end_col_offset or 0)
        return program[: lines[node.lineno - 1] + node.col_offset], program[end:]

    statements = [each.value for each in tree.body if isinstance(each, ast.Expr)]
    for call in ast.walk(tree):
        match call:
            case ast.Call(ast.Name("exec" | "eval"), [argument]):
                pass
            case _:
                continue
        if call in statements and _is_packed_text(argument):
            before, after = around(call)
            before, after = re.sub(rb";\s*\Z", b"\n", before), re.sub(rb"\A *; *", b"\n", after)
            return before + _body(argument, {}) + after
        for part in filter(_is_packed_text, _operands(argument)):
            before, after = around(part)
            body = _as_bytes(_value(part, {})).decode()
            return before + literals.string("", body, literals.QUOTES, 0x10FFFF).encode() + after
    raise _Unknown


def _operands(node: ast.expr) -> list[ast.expr]:
    return _operands(node.left) + _operands(node.right) if isinstance(node, ast.BinOp) else [node]


def _is_packed_text(node: ast.expr) -> bool:
    """Does it look like the expression of a 2:1 or a 3:1 packer?"""
    match node:
        case ast.Subscript(ast.Call(ast.Name("bytes") | ast.Attribute(ast.Constant(), "encode"))):
            return True
        case ast.Call(ast.Name("bytes"), [ast.GeneratorExp() | ast.ListComp()]):
            return True
    return False


def _as_python2(program: bytes) -> ast.Module:
    """Respell the wrapper as Python 3: its strings are bytes, and `exec` needs brackets."""
    parts, closing = [], b""
    program = re.sub(rb"\r\n?", b"\n", program.removeprefix(codecs.BOM_UTF8))
    for token in lexer.tokens(program + b"\n"):
        text = token[0]
        if token.lastgroup == "string":
            if text[:1] in b"uU":
                text = ascii(ast.literal_eval(text.decode(source_encoding(program)))).encode()
            else:
                plain = re.sub(rb"\\[\\NuU]", lambda m: b"\\\\" + m[0][1:].strip(b"\\"), text)
                spelt = text if b"r" in text[:2].lower().split(text[-1:])[0] else plain
                value = ast.literal_eval(spelt.lstrip(b"bB").decode("latin-1"))
                text = repr(value.encode("latin-1")).encode()
        elif text == b"exec":
            text, closing = b"exec(", b")"
        elif text in (b"\n", b";"):
            text, closing = closing + text, b""
        parts.append(b"" if token.lastgroup == "comment" else text)
    return ast.parse(b"".join(parts))


def _open(tree: ast.Module) -> bytes:
    *imports, last = tree.body
    aliases: dict[str, str] = {}
    kept = []
    for statement in imports:
        match statement:
            case ast.Import(names):
                aliases |= {a.asname or a.name: a.name for a in names if a.name in _MODULES}
                if others := [a for a in names if a.name not in _MODULES]:
                    kept.append("import " + ",".join(map(ast.unparse, others)))
            case ast.ImportFrom(str(module), names) if module in _MODULES:
                for alias in names:
                    for name in ["decompress", *_BASES] if alias.name == "*" else [alias.name]:
                        if f"{module}.{name}" in _FUNCTIONS:
                            aliases[alias.asname or name] = f"{module}.{name}"
            case ast.ImportFrom():
                kept.append(ast.unparse(statement))
            case _:
                raise _Unknown
    match last:
        case ast.Expr(ast.Call(ast.Name("exec" | "eval"), [ast.Call() | ast.Subscript() as inner])):
            pass
        case ast.Assign([ast.Name(name)], ast.Call(ast.Name("eval"), [inner])) if isinstance(
            inner, ast.Call | ast.Subscript
        ):
            return _joined(kept, f"{name}=".encode() + _body(inner, aliases))
        case _:
            raise _Unknown
    body = _body(inner, aliases)
    # The body may use a module that the wrapper imported for itself.
    for name, module in aliases.items():
        used = re.search(rb"\b%s\." % name.encode(), body)
        if used and module == name and not re.search(rb"import.*\b%s\b" % name.encode(), body):
            kept.append(f"import {name}")
    return _joined(kept, body)


def _body(node: ast.expr, aliases: dict[str, str]) -> bytes:
    """The code that a node stands for, less the padding that a text packer needed."""
    body = _as_bytes(_value(node, aliases))
    return body.rstrip(b" \t") if _is_packed_text(node) else body


def _joined(imports: list[str], body: bytes) -> bytes:
    """Imports go after a byte order mark or a coding line, which must stay first."""
    head = re.match(rb"(?:\xef\xbb\xbf)?(?:#[^\n]*\n){0,2}", body)
    cut = head.end() if head else 0
    return body[:cut] + "".join(f"{line}\n" for line in imports).encode() + body[cut:]


def _as_bytes(value: object) -> bytes:
    if not isinstance(value, str | bytes):
        raise _Unknown
    return value.encode() if isinstance(value, str) else value


def _value(node: ast.expr, aliases: dict[str, str]) -> Any:
    match node:
        case ast.Constant(str() | bytes() | int() as value):
            return value
        case ast.UnaryOp(ast.USub() | ast.Invert() as sign, ast.Constant(int(number))):
            return -number if isinstance(sign, ast.USub) else ~number
        case ast.Subscript(whole, ast.Slice(lower, upper, step)):
            ends = [end and _value(end, aliases) for end in (lower, upper, step)]
            return _value(whole, aliases)[slice(*ends)]
        case ast.Tuple(items) | ast.List(items):
            return [_value(item, aliases) for item in items]
        case ast.GeneratorExp() | ast.ListComp():
            return list(comprehensions.items(node, lambda each: _value(each, aliases), LIMIT))
        case ast.Call(ast.Name("map"), [ast.Name("ord"), text]):
            return list(map(ord, _value(text, aliases)))
        case ast.Call(function, arguments, keywords):
            name = _dotted(function, aliases)
            if name not in _FUNCTIONS and isinstance(function, ast.Attribute):
                name, arguments = f".{function.attr}", [function.value, *arguments]
            named = {str(each.arg): _value(each.value, aliases) for each in keywords}
            result = _FUNCTIONS[name](*(_value(each, aliases) for each in arguments), **named)
            return _limited(result)
    raise _Unknown


def _dotted(node: ast.expr, aliases: dict[str, str]) -> str:
    match node:
        case ast.Name(name):
            return aliases.get(name, name)
        case ast.Attribute(owner, name):
            return f"{_dotted(owner, aliases)}.{name}"
        case ast.Call(ast.Name("__import__"), [ast.Constant(str() | bytes() as module)]):
            return _as_bytes(module).decode()
    return "?"


def _limited(data: Any) -> Any:
    if len(data) > LIMIT:
        raise InputError(f"cannot unpack: it expands past the limit of {LIMIT >> 20} MiB")
    return data


def _inflate(decompressor: Any, data: bytes) -> Any:
    result = _limited(decompressor.decompress(data, LIMIT + 1))
    if not decompressor.eof:
        raise EOFError("it ends early")
    return result


def _zlib(data: bytes, wbits: int = 15, bufsize: int = 0) -> Any:
    return _inflate(zlib.decompressobj(-15 if wbits < 0 else 47), data)


def _lzma(data: bytes, format: int = lzma.FORMAT_AUTO) -> Any:
    return _inflate(lzma.LZMADecompressor(lzma.FORMAT_AUTO, _LZMA_MEMORY), data)


def _codec(name: str | bytes) -> str:
    return codecs.lookup(_as_bytes(name).decode()).name


def _encode(text: object, encoding: str | bytes = "utf-8") -> bytes:
    if not isinstance(text, str) or _codec(encoding) not in _TEXT_CODECS:
        raise _Unknown
    return text.encode(_codec(encoding))


def _bytes(items: object, *arguments: Any, **named: Any) -> bytes:
    return bytes(items) if isinstance(items, list) else _encode(items, *arguments, **named)


def _join(between: object, items: Any) -> Any:
    if between not in ("", b""):
        raise _Unknown
    return "".join(items)


def _decode(data: object, encoding: str | bytes = "utf-8") -> Any:
    if not isinstance(data, bytes):
        raise _Unknown
    name = _codec(encoding)
    if name in _TEXT_CODECS:
        return data.decode(name)
    return _FUNCTIONS["base64.b64decode" if name == "base64" else f"{name}.decompress"](data)


_BASES = ("a85decode", "b85decode", "b64decode", "b32decode")
_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "bytes": _bytes,
    "bytearray": _bytes,
    "range": range,
    ".join": _join,
    ".encode": _encode,
    ".decode": _decode,
    "codecs.decode": _decode,
    "zlib.decompress": _zlib,
    "gzip.decompress": _zlib,
    "bz2.decompress": lambda data: _inflate(bz2.BZ2Decompressor(), data),
    "lzma.decompress": _lzma,
    **{f"base64.{name}": getattr(base64, name) for name in _BASES},
}
