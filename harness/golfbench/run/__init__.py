"""Interpreters, confinement and child processes. Knows nothing of right or wrong."""
