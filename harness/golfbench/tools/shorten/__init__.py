"""Shorten a passing source by many small rewrites."""
