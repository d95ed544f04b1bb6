"""Which Python a source is written for."""

import ast
import re

from golfbench.base.silence import no_warnings
from golfbench.judge import tidy


def python_by_syntax(data: bytes) -> str:
    return "2" if _only_python_2(tidy.forms(data)[0][0]) else "3"


def _only_python_2(source: bytes) -> bool:
    """Does it fail to parse as Python 3, at something that Python 2 has?"""
    if re.search(rb"""['"]\.decode\(['"](zip|zlib|base64)['"]\)""", source):
        return True
    try:
        with no_warnings():
            ast.parse(source)
    except SyntaxError as error:
        line = error.text or ""
        return "Missing parentheses" in error.msg or any(m in line for m in ("`", "<>", 'exec"'))
    except (ValueError, RecursionError, MemoryError):
        pass
    return False
