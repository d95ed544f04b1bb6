"""The workbench in a browser. Internal: only the command `golf serve` is public."""

PORT = 4653  # G-O-L-F on a phone's keypad
