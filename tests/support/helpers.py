"""A scratch workspace, driven through the real command or through the judge."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

from golfbench.run import languages
from golfbench.store.workspace import Entry, Workspace
from golfbench.workflow.judging import Candidate, Judge
from support import launcher

ROOT = Path(__file__).parents[2]
GOLF = [sys.executable, "-m", "golfbench"]
DOUBLE = "oracle=lambda n: 2 * n, domain=[(n,) for n in range(20)]"
LEAP = "oracle=lambda y: y % 4 == 0 and (y % 100 != 0 or y % 400 == 0)"


def as_bytes(text):
    return text if isinstance(text, bytes) else text.encode()


class Shop:
    def __init__(self, root):
        self.root = root
        (root / "solutions").mkdir(parents=True)
        self.workspace = Workspace(root.resolve())

    def write(self, name, content):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(as_bytes(content))
        return path

    def problem(self, arguments=DOUBLE, name="p"):
        head = "from hypothesis import strategies as st\n" * ("st." in arguments)
        text = f"{head}from golfbench import Problem\nproblem = Problem({arguments})\n"
        return self.write(f"solutions/{name}/problem.py", text)

    def bundled(self, name):
        """A bundled problem, without its entries and records."""
        target = self.root / "solutions" / name
        ignore = shutil.ignore_patterns("python*", "records", *languages.known().by_name)
        shutil.copytree(ROOT / "solutions" / name, target, ignore=ignore)

    def entry(self, name, source, python="3", problem="p"):
        return self.write(f"solutions/{problem}/python{python}/{name}.py", source)

    def judge(self, source, python="3", problem="p", exact=False, deep=False):
        candidate = Candidate(Entry(problem, "draft", python), as_bytes(source), exact, draft=True)
        return Judge(self.workspace, recording=False).check([candidate], deep)[0].verdict

    def golf(self, *words, status=0, env=None, **options):
        """With `env={}` or any option of `subprocess.run`, it starts a whole new interpreter."""
        words = list(map(str, words))
        forked = env != {} and not options and launcher.run(words, self.root, env or {})
        run = forked or subprocess.run(
            [*GOLF, *words],
            cwd=self.root,
            capture_output=True,
            text=True,
            env={**os.environ, **(env or {})},
            **options,
        )
        assert "Traceback" not in run.stderr, run.stderr
        assert "internal error" not in run.stderr, run.stderr
        assert run.returncode == status, run.stdout + run.stderr
        return run

    def json(self, *words, **options):
        return json.loads(self.golf(*words, "--json", **options).stdout)

    def results(self, *words, **options):
        return self.json(*words, **options)["results"]

    def submit(self, source, name="a", *more, **options):
        draft = self.write("draft.py", source)
        return self.results("submit", draft, "--name", name, *more, **options)[0]

    @property
    def leaderboard(self):
        return (self.root / "leaderboard.md").read_text()

    def snapshot(self):
        """Every file that would be committed."""
        paths = [self.root / "leaderboard.md", *(self.root / "solutions").rglob("*")]
        return {path: path.read_bytes() for path in paths if path.is_file()}
