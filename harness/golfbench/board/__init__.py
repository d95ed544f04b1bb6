"""Ranking, and the pages that show it."""
