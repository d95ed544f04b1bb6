"""The encoder of `block.py` in compiled code, to measure texts. It needs the `search` extra."""
