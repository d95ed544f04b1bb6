"""Do without a module: a rewrite that takes away its last use must take the import too."""

import builtins
from collections.abc import Sequence

from golfbench.syntax import nodes as py
from golfbench.syntax import tree as trees
from golfbench.syntax.nodes import Tree
from golfbench.tools.shorten.passes.blocks import expanded


def without_unused_imports(tree: Tree) -> Tree:
    """A starred import stays while any name is neither a variable nor a builtin."""
    if not any(trees.find(tree, py.Import)):
        return tree
    names = set(trees.names(tree))
    unknown = names - {*trees.bound_names(tree), *vars(builtins)}

    def is_used(alias: py.Alias) -> bool:
        name = alias.target.name if isinstance(alias.target, py.Name) else alias.name
        return bool(unknown) if name == "*" else name.split(".")[0] in names

    def pruned(statement: Tree) -> Sequence[Tree]:
        if not isinstance(statement, py.Import):
            return [statement]
        kept = [*filter(is_used, statement.aliases)]
        return [py.Import(statement.module, kept)] if kept else []

    return expanded(tree, pruned)
