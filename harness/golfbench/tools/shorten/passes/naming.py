"""Passes that shorten names, give names to repeats, and take names away."""

import functools
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from golfbench.syntax import tree as trees
from golfbench.syntax.tree import Tree, TreePath
from golfbench.tools.shorten.passes import trick
from golfbench.tools.shorten.passes.symbolic import plain
from golfbench.tools.shorten.passes.templates import statements
from golfbench.tools.shorten.program import ParsedSource

_WORD = re.compile(r"(?<![\w.\\%])[A-Za-z_]\w*")


def renamed(tree: Tree, new: Mapping[str, str], keywords: bool) -> Tree:
    """Rename in every scope at once, which keeps the behaviour, and inside `exec` strings."""

    def in_string(node: Tree) -> Tree:
        if node[0] != "str":
            return node
        return *node[:2], _WORD.sub(lambda word: new.get(word[0], word[0]), node[2])

    def change(node: Tree) -> Tree:
        if node[0] == "name" or (node[0] == "kw" and keywords):
            return node[0], new.get(node[1], node[1]), *node[2:]
        runs = node[0] == "exec" or (node[0] == "call" and node[1][1:] in (("exec",), ("eval",)))
        return trees.rewrite(node, in_string) if runs else node

    return trees.rewrite(tree, change)


@trick("short names", "total=1;total => a=1;a", kind="names")
def shorten_names(program: ParsedSource) -> Iterator[Tree]:
    uses = Counter(trees.names(program.tree))
    long = [name for name in program.variables if len(name) > 1 and name != program.entry_point]
    long.sort(key=lambda name: -uses[name] * len(name))
    new = dict(zip(long, program.unused, strict=False))
    for keywords in (False, True) if new else ():
        yield renamed(program.tree, new, keywords)
    for name in long if program.unused else ():
        yield renamed(program.tree, {name: program.unused[0]}, keywords=False)


@trick("inline a variable", "a=n*2;f(a) => f(n*2)", kind="inlining")
def inline(program: ParsedSource) -> Iterator[Tree]:
    """Put a value where its name is used."""
    for place, node in program.nodes:
        match node:
            case ("assign", ("name", _) as name, value):
                rest = program.put(place)
                parent = trees.at(rest, place[:-1])
                later = trees.replace(("block", *parent[place[-1] :]), name, value)
                yield trees.put(rest, place[:-1], (*parent[: place[-1]], *later[1:]))
            case ("param", "", ("name", _) as name, value) if value:
                rest = program.put(place)
            case ("walrus", name, value):
                rest = program.put(place, value)
            case _:
                continue
        yield trees.replace(rest, name, value)


@trick("inline a call", "(lambda x:x*x)(n) => n*n", kind="inlining")
def inline_calls(program: ParsedSource) -> Iterator[Tree]:
    for place, node in program.values:
        match node:
            case ("call", ("lambda", ("params", *slots), body), *given) if len(slots) == len(given):
                values = {slot[2]: value for slot, value in zip(slots, given, strict=True)}
                yield program.put(place, trees.rewrite(body, lambda n, v=values: v.get(n, n)))  # type: ignore[misc]


def _homes(tree: Tree, places: list[TreePath], name: Tree, value: Tree) -> Iterator[Tree]:
    """Define `name` at each level that encloses its uses: as a statement, or a default argument."""
    first = places[0]
    for depth in range(len(first)):
        if any(place[:depth] != first[:depth] for place in places):
            break
        holder = trees.at(tree, first[:depth])
        if holder[0] == "block":
            here = first[: depth + 1]
            yield trees.put(tree, here, ("assign", name, value), trees.at(tree, here))
        elif holder[0] in ("lambda", "def"):
            slots = (*first[:depth], len(holder) - 2)
            yield trees.put(tree, slots, (*holder[-2], ("param", "", name, value)))


@trick("name a repeat", "range(n),range(m) => a=range;a(n),a(m)", kind="alias")
def name_repeats(program: ParsedSource) -> Iterator[Tree]:
    """An alias, a default argument or a walrus for what is written more than once."""
    seen: dict[Tree, list[TreePath]] = defaultdict(list)
    for place, node in program.values:
        seen[node].append(place)
    for value, places in seen.items() if program.unused else ():
        if (len(places) - 1) * (len(program.writer.text(value)) - 1) < 2:
            continue
        name, tree = ("name", program.unused[0]), program.tree
        for place in places:
            tree = trees.put(tree, place, name)
        yield from _homes(tree, places, name, value)
        if program.version >= (3, 8):
            for place in dict.fromkeys([*places[:3], places[-1]]):
                yield trees.put(tree, place, ("walrus", name, value))


@trick("move a definition", "r=9;lambda n:n*r => lambda n,r=9:n*r", kind="alias")
def move_definitions(program: ParsedSource) -> Iterator[Tree]:
    """Move a definition between a statement and a default argument, or out of a body."""
    for place, node in program.nodes:
        if node[0] == "assign" and len(node) == 3 and node[1][0] == "name":
            name, value = node[1:]
        elif node[0] == "param" and node[3] and node[2]:
            name, value = node[2:]
        else:
            continue
        rest = program.put(place)
        if uses := [at for at, each in trees.walk(rest) if each == name]:
            yield from _homes(rest, uses, name, value)


@trick("delete a variable", "s=set()\nfor x in a:s.add(x);f(x) => for x in a:f(x)", kind="deletion")
def delete_variables(program: ParsedSource) -> Iterator[Tree]:
    """All the statements that give it a value."""
    setters: dict[Tree, list[TreePath]] = defaultdict(list)
    for place, node in statements(program, "assign", "aug", "expr"):
        if (update := plain(node))[0] == "assign":
            setters[update[1][1] if update[1][0] == "sub" else update[1]].append(place)
    for places in (places for places in setters.values() if len(places) > 1):
        yield functools.reduce(trees.put, sorted(places, reverse=True), program.tree)
