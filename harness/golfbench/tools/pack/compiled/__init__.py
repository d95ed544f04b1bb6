"""The encoder of `block.py` in compiled code, to measure texts. It needs the `search` extra."""

LARGEST = 4096  # bytes of text; the prices for a longer one may not fit in 16 bits
