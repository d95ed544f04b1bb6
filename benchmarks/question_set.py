"""Model-written questions in Stack Exchange's style: a few cases, and a readable draft.

Each is a TOML file in questions/tuning or questions/held-out, with the keys of plain_problems.py,
which serve only to say what is right, and three more:

    cases  lines of `ARGUMENTS -> ANSWER`, as the question gives them
    draft  a golfer's first, readable solution
    golf   the shortest right answer that a model wrote without `shorten`
"""

import tomllib
from dataclasses import dataclass
from pathlib import Path

import plain_problems
from plain_problems import Plain

FOLDER = Path(__file__).resolve().parent / "questions"


@dataclass(frozen=True)
class Question:
    plain: Plain
    cases: str
    draft: bytes
    golf: bytes

    @property
    def name(self) -> str:
        return self.plain.name


def load(half: str, only: list[str] | None = None) -> list[Question]:
    found = []
    for path in sorted((FOLDER / half).glob("*.toml")):
        data = tomllib.loads(path.read_text())
        if not only or path.stem in only:
            draft, golf = data["draft"].encode(), data["golf"].encode()
            found.append(Question(plain_problems.read(path), data["cases"], draft, golf))
    return found
