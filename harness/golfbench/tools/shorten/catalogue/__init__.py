"""The tricks that are patterns. docs/tricks.md explains the notation of the files here."""
