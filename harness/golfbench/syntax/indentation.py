"""Indent lines with the fewest characters."""

from typing import TypeAlias

# Each line, with the lines that are indented under it.
Lines: TypeAlias = "list[tuple[str, Lines]]"

_TAB = 8  # columns


def with_spaces(lines: Lines, indent: str = "") -> str:
    """Python 3 needs one more character for each level."""
    return "\n".join(
        [
            f"{indent}{line}\n{with_spaces(under, indent + ' ')}" if under else indent + line
            for line, under in lines
        ]
    )


def with_tabs(lines: Lines) -> str:
    """Python 2 counts only columns, so each block is indented to the next column or tab stop."""
    known: dict[tuple[int, int], str] = {}

    def at(block: Lines, column: int) -> str:
        indent = "\t" * (column // _TAB) + " " * (column % _TAB)
        return "\n".join(
            [
                f"{indent}{line}\n{beyond(under, column)}" if under else indent + line
                for line, under in block
            ]
        )

    def beyond(block: Lines, column: int) -> str:
        key = id(block), column
        if key not in known:
            tab_stop = column - column % _TAB + _TAB
            known[key] = min(at(block, column + 1), at(block, tab_stop), key=len)
        return known[key]

    return at(lines, 0)
