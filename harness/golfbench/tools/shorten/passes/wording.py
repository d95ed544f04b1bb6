"""Tricks for programs that print much text: fewer calls, and a name for a repeated phrase."""

import itertools
from collections.abc import Iterator

from golfbench.syntax import tree as trees
from golfbench.syntax.tree import Tree
from golfbench.tools.shorten.passes import trick
from golfbench.tools.shorten.passes.printing import Piece, pieces_of, spellings
from golfbench.tools.shorten.passes.templates import statements, string
from golfbench.tools.shorten.program import ParsedSource

_LEAST_TEXT, _MOST_TEXT = 30, 1500  # characters in all the strings
_FIELD, _MOST_PHRASES = len("{a}"), 3


def _printed(statement: Tree) -> list[Piece] | None:
    """What a plain `print` writes, with its newline."""
    match statement:
        case ("expr", ("call", ("name", "print"), *given)) | ("print", None, True, *given):
            if all(each[0] in trees.EXPRESSIONS for each in given):
                spaced = [piece for each in given for piece in (" ", *pieces_of(each))]
                return [*spaced[1:], "\n"]
    return None


@trick("one print for several", "print('a',n);print('b');print() => print(f'a {n}\\nb\\n')")
def merge_prints(program: ParsedSource) -> Iterator[Tree]:
    for place, first in statements(program, "expr", "print"):
        block, start = trees.at(program.tree, place[:-1]), place[-1]
        run = list(itertools.takewhile(bool, map(_printed, block[start:])))
        pieces = [piece for each in run for piece in each or ()][:-1]
        for text in spellings(pieces, program.version) if run[1:] else ():
            new = (*first[:3], text) if first[0] == "print" else ("expr", (*first[1][:2], text))
            yield program.put(place[:-1], (*block[:start], new, *block[start + len(run) :]))


def _shared_start(one: str, other: str) -> str:
    differences = (at for at, pair in enumerate(zip(one, other, strict=False)) if len({*pair}) > 1)
    return one[: next(differences, len(other))]


def _phrases(texts: list[str]) -> list[str]:
    """Those that a name would save the most on."""
    ends = sorted(text[at:] for text in texts for at in range(len(text)))
    repeated = {_shared_start(*pair) for pair in itertools.pairwise(ends)}

    def saving(phrase: str) -> int:
        count = sum(text.count(phrase) for text in texts)
        return count * (len(phrase) - _FIELD) - len(f"a='{phrase}';")

    found = sorted((-saving(phrase), phrase) for phrase in repeated if len(phrase) > _FIELD)
    return [phrase for loss, phrase in found[:_MOST_PHRASES] if loss < 0]


@trick(
    "name a phrase",
    "f('of the good old days',f'{n} the good old days')"
    " => a=' the good old days';f('of'+a,f'{n}{a}')",
)
def name_phrases(program: ParsedSource) -> Iterator[Tree]:
    texts = [node[2] for _, node in program.nodes if node[:2] == ("str", "")]
    if not _LEAST_TEXT <= sum(map(len, texts)) <= _MOST_TEXT or not program.unused:
        return
    name = "name", program.unused[0]
    for phrase in _phrases(texts):
        tree = _with_name(program, program.tree, phrase, name)
        yield "block", ("assign", name, string(phrase)), *tree[1:]


def _with_name(program: ParsedSource, node: Tree, phrase: str, name: Tree) -> Tree:
    if node[0] not in ("str", "fstr") or node[1:2] == ("b",):
        return tuple(_with_name(program, p, phrase, name) if type(p) is tuple else p for p in node)
    pieces: list[Piece] = []
    for piece in pieces_of(node):
        parts = piece.split(phrase) if isinstance(piece, str) else [piece]
        pieces += [each for part in parts for each in ((name, ""), part) if each][1:]
    if (name, "") not in pieces:
        return node
    ways = list(spellings(pieces, program.version))
    if node[0] == "str":
        whole, *others = (string(piece) if isinstance(piece, str) else name for piece in pieces)
        for other in others:
            whole = "bin", "+", whole, other
        ways.append(whole)
    return min(
        ways,
        key=lambda way: len(program.spelled(("block", ("expr", way))) or "?" * _MOST_TEXT),
        default=node,
    )
