"""Bring files that the first release stored up to date. This is done in memory, at each read."""

import codecs

from golfbench.base.decoding import BYTE_ORDER_MARKS


def add_missing_byte_order_mark(data: bytes) -> bytes:
    """The first release took a file for UTF-16 by this test, and stored it with no mark."""
    even, odd = data[0:4096:2].count(0), data[1:4096:2].count(0)
    is_utf_16 = max(even, odd) > max(len(data[:4096]) // 8, 4 * min(even, odd))
    if is_utf_16 and not data.startswith(BYTE_ORDER_MARKS):
        return (codecs.BOM_UTF16_BE if even > odd else codecs.BOM_UTF16_LE) + data
    return data
