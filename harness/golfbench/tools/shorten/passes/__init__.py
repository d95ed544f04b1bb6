"""Passes propose edits, however unsound. None of them decides anything."""
