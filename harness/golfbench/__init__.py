"""A code-golf workbench and verifier for Python.

The names in `__all__` are the public API. Every submodule is internal.
"""

from golfbench.problem.model import Problem, Published

__all__ = ["Problem", "Published"]
__version__ = "1.0.0"
