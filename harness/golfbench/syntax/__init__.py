"""Trees and tokens of Python 2 and 3 source, and their shortest spelling."""
