"""Does each generated hole's oracle agree with the site's fixed tests and examples?

Usage: hole_oracles.py CHECKOUT [HOLE...]
The modules in hole_examples/ find the examples in a hole's description, and the answers that its Go
file spells out. It also times the making of a submission, with its answers.
"""

import importlib
import pkgutil
import sys
import time
from collections import Counter
from pathlib import Path

import hole_examples
from common import workspace

from golfbench import api, generators
from golfbench.exchange.holes.checkout import Checkout
from golfbench.generators.followed import FINGERPRINTS
from golfbench.rules.codegolf import trimmed

TIMED = 5


def finders() -> dict[str, hole_examples.Finder]:
    modules = pkgutil.iter_modules(hole_examples.__path__, "hole_examples.")
    found = (importlib.import_module(each.name).FINDERS for each in modules)
    return {hole: finder for each in found for hole, finder in each.items()}


def main() -> None:
    checkout, holes = Checkout(Path(sys.argv[1])), sys.argv[2:] or list(FINGERPRINTS)
    find, tally = finders(), Counter[str]()
    with workspace() as root:
        api.new_holes(checkout.root, holes, workspace=root)
        for name in holes:
            generator = generators.generator(name, root / "solutions" / name / "problem.py")
            hole = checkout.hole(name)
            examples = [((argument,), answer) for argument, answer in hole.site.tests if answer]
            examples += find[name](hole) if name in find else []
            wrong = [
                args
                for args, answer in examples
                if trimmed(generator.expected(*args)) != trimmed(answer)
            ]
            start = time.process_time()
            for run in (run for seed in range(TIMED) for run in generator.runs(str(seed))):
                generator.expected(*run)
            took = 1000 * (time.process_time() - start) / TIMED
            print(f"{name}: {len(examples)} examples, {len(wrong)} differ; {took:.0f} ms")
            for args in wrong:
                print(f"  DIFFERS on {args!r:.150}")
            tally.update(examples=len(examples), differ=len(wrong), without=int(not examples))
    print(f"{len(holes)} holes: {tally['examples']:,} examples, {tally['differ']} differ;", end=" ")
    print(f"the site has none for {tally['without']}")


if __name__ == "__main__":
    main()
