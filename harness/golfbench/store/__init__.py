"""The workspace on disk. The only writer under `solutions/`."""
