"""A problem's optional `picture.py`: `picture(*args)` gives SVG, and `GALLERY` lists inputs."""

import runpy
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from golfbench.base import values
from golfbench.base.values import Args
from golfbench.problem.environment import ProblemEnvironment
from golfbench.problem.spec import blame, fault


@dataclass(frozen=True)
class Painter:
    path: Path
    names: dict[str, Any]
    environment: ProblemEnvironment

    @staticmethod
    def beside(problem_file: Path) -> "Painter | None":
        path = problem_file.with_name("picture.py")
        if not path.is_file():
            return None
        environment = ProblemEnvironment(path.parent)
        with blame(path), environment:
            return Painter(path, runpy.run_path(str(path)), environment)

    @property
    def gallery(self) -> list[Args]:
        with blame(self.path, "GALLERY: "):
            return [tuple(args) for args in self.names.get("GALLERY", ())]

    def draw(self, args: Args) -> str:
        with blame(self.path, f"{values.show_call('picture', args)} raised "), self.environment:
            drawing = self.names["picture"](*args)
        if not isinstance(drawing, str) or "<svg" not in drawing:
            raise fault(self.path, "picture() must return the text of an SVG file")
        return drawing
