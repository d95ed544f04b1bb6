"""Imports: doing without a module, and adding or dropping its import along with its uses."""

import builtins
import functools
import importlib
from collections.abc import Iterator, Sequence
from pathlib import Path

from golfbench.syntax import nodes as py
from golfbench.syntax import tree as trees
from golfbench.syntax.nodes import Tree
from golfbench.tools.shorten.catalogue import notation
from golfbench.tools.shorten.catalogue.applying import Catalogue
from golfbench.tools.shorten.catalogue.notation import PatternTrick
from golfbench.tools.shorten.passes import trick
from golfbench.tools.shorten.passes.blocks import expanded
from golfbench.tools.shorten.program import ParsedSource

# Those that are known to do nothing on import, so that their names can be looked up here.
_KNOWN = (
    "bisect calendar cmath collections copy datetime fractions functools heapq itertools math "
    "operator os re statistics string textwrap"
).split()
_MOST_FORMS = 60  # of a program, on the way to one without a module


@functools.cache
def _exports(module: str) -> frozenset[str]:
    return frozenset(dir(importlib.import_module(module)))


def _imported(alias: py.Alias) -> str:
    return alias.target.name if isinstance(alias.target, py.Name) else alias.name.split(".")[0]


def with_imports(tree: Tree) -> Tree:
    """With an import for each known module that it uses, and with none that it does not use."""
    names = set(trees.names(tree))
    unknown = names - {*trees.bound_names(tree), *vars(builtins)}

    def is_used(module: str, alias: py.Alias) -> bool:
        if alias.name != "*":
            return _imported(alias) in names
        return bool(unknown & _exports(module) if module in _KNOWN else unknown)

    def pruned(statement: Tree) -> Sequence[Tree]:
        if not isinstance(statement, py.Import):
            return [statement]
        kept = [alias for alias in statement.aliases if is_used(statement.module, alias)]
        return [py.Import(statement.module, kept)] if kept else []

    present = {*map(_imported, trees.find(tree, py.Alias))}
    tree = expanded(tree, pruned) if present else tree
    missing = sorted(unknown.intersection(_KNOWN) - present)
    if missing and isinstance(tree, py.Block):
        aliases = [py.Alias(name, None) for name in missing]
        return py.Block([py.Import("", aliases), *tree.statements])
    return tree


@functools.cache
def stand_ins() -> list[PatternTrick]:
    file = Path(__file__).with_name("modules.txt")
    return notation.read(file.read_text("utf-8"), file.name)


@functools.cache
def _catalogue(version: tuple[int, int]) -> Catalogue:
    return Catalogue(stand_ins(), version)


def _unqualified(tree: Tree, module: str) -> tuple[Tree, frozenset[str]]:
    """Without the module's imports, and with its names bare. Also those names."""
    new: dict[Tree, Tree] = {}
    for statement in trees.find(tree, py.Import):
        for alias in statement.aliases:
            if statement.module == module and alias.target:
                new[alias.target] = py.Name(alias.name)
            elif not statement.module and alias.name == module:
                dotted = trees.find(tree, py.Attribute)
                new |= {a: py.Name(a.name) for a in dotted if a.owner == py.Name(_imported(alias))}

    def pruned(statement: Tree) -> Sequence[Tree]:
        if not isinstance(statement, py.Import):
            return [statement]
        kept = [a for a in statement.aliases if (statement.module or a.name) != module]
        return [py.Import(statement.module, kept)] if kept else []

    tree = trees.replace_all(expanded(tree, pruned), new)
    own = {*trees.bound_names(tree), *vars(builtins)}
    return tree, _exports(module).intersection(trees.names(tree)) - own


@trick(
    "do without a module",
    "import math;lambda n:math.floor(math.sqrt(n)) => lambda n:int(n**.5)",
    "from collections import Counter as C;lambda a:max(C(a).values())"
    " => lambda a:max(map(a.count,{*a}))",
)
def drop_modules(program: ParsedSource) -> Iterator[Tree]:
    """Rewrite all the uses of one module, since none of them pays alone."""
    imports = [node for _, node in program.find(py.Import)]
    modules = {node.module or alias.name for node in imports for alias in node.aliases}
    for module in sorted(modules.intersection(_KNOWN)) if not program.earlier else ():
        start, names = _unqualified(program.tree, module)

        def uses(tree: Tree, names: frozenset[str] = names) -> int:
            return sum(name in names for name in trees.names(tree))

        waiting, seen = [start], {start}
        while waiting and len(seen) < _MOST_FORMS:
            if not (count := uses(tree := waiting.pop())):
                yield with_imports(tree)
            elif isinstance(tree, py.Block):
                form = ParsedSource(tree, program.writer, program.entry_point)
                made = (new for _, new in _catalogue(program.version).proposals(form))
                fewer = [new for new in made if new not in seen and uses(new) < count]
                seen.update(fewer)
                waiting += fewer[::-1]
