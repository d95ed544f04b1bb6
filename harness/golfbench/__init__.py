"""A code-golf workbench and verifier for Python.

The names in `__all__` and `api.__all__` are the public API. Every other submodule is internal.
"""

from golfbench import api
from golfbench.problem.model import Problem, Published

__all__ = ["Problem", "Published", "api"]
__version__ = "1.0.0"
