"""Shortening for the packed length. All but `prospects` needs the `search` extra."""
