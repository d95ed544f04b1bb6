"""Tricks that write a table more briefly: as columns, as a string, or as one number."""

import functools
import itertools
import keyword
from collections.abc import Iterator, Sequence

from golfbench.syntax import tree as trees
from golfbench.syntax.tree import Tree
from golfbench.tools.shorten.arithmetic import integer, number
from golfbench.tools.shorten.passes import trick
from golfbench.tools.shorten.passes.symbolic import boolean, negated
from golfbench.tools.shorten.passes.templates import code, filled, loops, minus, plus, string
from golfbench.tools.shorten.program import ParsedSource

_MOST_ITEMS, _HIGHEST_MODULUS = 200, 40
_SEPARATORS = " ,|_#"


def _words(items: Sequence[Tree]) -> list[str] | None:
    return [item[2] for item in items] if all(item[:2] == ("str", "") for item in items) else None


def _integers(items: Sequence[Tree]) -> list[int] | None:
    values = [value for item in items if (value := integer(item)) is not None]
    return values if len(values) == len(items) else None


def items_of(node: Tree) -> Sequence[Tree]:
    """The items of a table that is written out, in any of its spellings. Otherwise nothing."""
    match node:
        case ("list" | "tuple", *items) if all(item[0] != "star" for item in items):
            return items[: _MOST_ITEMS * (len(items) <= _MOST_ITEMS)]
        case ("call", ("attr", ("str", "", text), "split"), *given) if _words(given) is not None:
            return [string(word) for word in text.split(*(g[2] or None for g in given[:1]))]
        case ("str", "b", text) if len(text) <= _MOST_ITEMS:
            return [number(ord(each)) for each in text]
    return ()


def _listed(program: ParsedSource, items: Sequence[Tree]) -> Tree:
    """The shortest way to write these items for a loop or an index."""
    ways: list[Tree] = [("list", *items)]
    if words := _words(items):
        ways += [string("".join(words))] * all(len(word) == 1 for word in words)
        for mark in (mark for mark in _SEPARATORS if mark not in "".join(words)):
            given = [string(mark)] * (mark != " " or "" in words)
            ways.append(("call", ("attr", string(mark.join(words)), "split"), *given))
    elif (values := _integers(items)) and program.version[0] == 3:
        ways += [("str", "b", "".join(map(chr, values)))] if set(values) <= {*range(128)} else []
    return min(ways, key=lambda way: len(program.writer.text(way)))


def _pairs(node: Tree) -> list[Tree]:
    """The keys and values of a dictionary, in any of its spellings."""
    match node:
        case ("call", ("name", "dict"), ("call", ("name", "zip"), keys, values)):
            columns = (
                map(string, c[2]) if c[:2] == ("str", "") else items_of(c) for c in (keys, values)
            )
            return [("pair", *pair) for pair in zip(*columns, strict=False)]
        case ("call", ("name", "dict"), *named) if all(each[0] == "kw" for each in named):
            return [("pair", string(each[1]), each[2]) for each in named]
    is_plain = node[0] == "dict" and all(pair[0] == "pair" for pair in node[1:])
    return list(node[1:]) if is_plain and len(node) <= _MOST_ITEMS else []


@trick(
    "columns for rows",
    "for v,s in[(500,'ab'),(6,'c'),(7,'d'),(8,'e'),(9,'f'),(1,'g')]:f(v,s)"
    " => for v,s in zip([500,6,7,8,9,1],'ab c d e f g'.split()):f(v,s)",
    "for s,v in{'a':500,'b':1}.items():f(v,s) => for s,v in zip('ab',[500,1]):f(v,s)",
    "d={'x':500,'y':1}\nfor s in d:f(d[s],s) => for s,a in zip('xy',[500,1]):f(a,s)",
    "{'a':500,'b':1} => dict(a=500,b=1)",
)
def zip_columns(program: ParsedSource) -> Iterator[Tree]:
    def zipped(rows: Sequence[Tree]) -> Tree:
        columns = zip(*(row[1:] for row in rows), strict=False)
        return "call", ("name", "zip"), *(_listed(program, column) for column in columns)

    for place, node in program.values:
        if node[0] in ("list", "tuple") and len(node) > 2:
            if all(row[0] in ("list", "tuple") and 2 < len(row) < 6 for row in node[1:]):
                yield program.put(place, zipped(node[1:]))
        elif node[0] == "dict" and (pairs := _pairs(node)):
            yield program.put(place, code("dict(A)", A=zipped(pairs)))
            keys = _words([pair[1] for pair in pairs]) or [""]
            if all(key.isidentifier() and not keyword.iskeyword(key) for key in keys):
                named = (("kw", pair[1][2], pair[2]) for pair in pairs)
                yield program.put(place, ("call", ("name", "dict"), *named))
            tree, holder = program.tree, trees.at(program.tree, place[:-1])
            if holder[0] == "assign":
                tree = trees.replace(program.put(place[:-1]), holder[1], node)
            yield from _over_pairs(program, tree, node, zipped(pairs))


def _over_pairs(program: ParsedSource, tree: Tree, table: Tree, columns: Tree) -> Iterator[Tree]:
    if (new := trees.replace(tree, code("A.items()", A=table), columns)) != tree:
        yield new
    for place, node, scope in loops(ParsedSource(tree, program.writer, None)):
        if node[2] == table and program.unused:
            name = "name", program.unused[0]
            inside = filled(trees.at(tree, scope), {("sub", table, node[1]): name})
            new = trees.put(trees.put(tree, scope, inside), (*place, 2), columns)
            yield trees.put(new, (*place, 1), ("tuple", node[1], name))


def _in_strings(words: list[str], index: Tree) -> Iterator[Tree]:
    width, count = max(map(len, words)), number(len(words))
    for fill in ("", " "):
        woven = "".join(map("".join, itertools.zip_longest(*words, fillvalue=fill))).rstrip(" ")
        if fill or all(woven[at :: len(words)] == word for at, word in enumerate(words)):
            yield code("S[A::N]", S=string(woven), A=index, N=count)
    if len(words) == 2 and words[0].endswith(words[1]):
        yield code("S[A*N:]", S=string(words[0]), A=index, N=number(width - len(words[1])))
    if len(words) == 2 and words[1].startswith(words[0]):
        yield code("S+B*A", S=string(words[0]), B=string(words[1][len(words[0]) :]), A=index)


def _in_numbers(values: list[int], index: Tree) -> Iterator[Tree]:
    for low in {0, min(values)} if min(values) >= 0 else {min(values)}:
        digits = [value - low for value in values]
        base, bits = max(digits) + 1, max(digits).bit_length()
        ways = []
        if 0 < bits < 9:
            packed = sum(digit << bits * at for at, digit in enumerate(digits))
            shift = code("A*N", A=index, N=number(bits)) if bits > 1 else index
            ways.append(code("M>>A&N", M=number(packed), A=shift, N=number(2**bits - 1)))
            packed = sum(digit * base**at for at, digit in enumerate(digits))
            ways.append(code("M//N**A%N", M=number(packed), A=index, N=number(base)))
        if base <= 10:
            ways.append(code("int(S[A])", S=string("".join(map(str, digits))), A=index))
        if base <= 128:
            text = "".join(map(chr, digits))
            ways += [("sub", ("str", "b", text), index), code("ord(S[A])", S=string(text), A=index)]
        yield from (plus(way, number(low)) for way in ways)


def _lookups(program: ParsedSource, items: Sequence[Tree], index: Tree) -> Iterator[Tree]:
    yield "sub", _listed(program, items), index
    if words := _words(items):
        yield from _in_strings(words, index)
    elif (values := _integers(items)) and len(values) > 2:
        yield from _in_numbers(values, index)


def _by_keys(
    program: ParsedSource, table: dict[Tree, Tree], key: Tree, other: Tree | None
) -> Iterator[Tree]:
    """A lookup without the keys, or with them in a string. `other` is for any other key."""
    values, spare = list(table.values()), [other] if other else []
    if words := _words(list(table)):
        text = string("".join(words)) if all(len(word) == 1 for word in words) else None
        found = code(
            "S.find(A)" if text else "S.index(A)", S=text or _listed(program, list(table)), A=key
        )
        yield from _lookups(program, values + spare, found)
        if not text:
            return
    if not (codes := [ord(word) for word in words] if words else _integers(list(table))):
        return
    key, low, high = code("ord(A)", A=key) if words else key, min(codes), max(codes)
    by_code, filler = dict(zip(codes, values, strict=True)), other or min(values, key=len)
    for first in {low, 0} if low >= 0 else {low}:
        if high - first < 2 * len(codes) + 2:
            items = [by_code.get(each, filler) for each in range(first, high + 1)]
            index = minus(key, number(first))
            yield from _lookups(program, items, index)
            if other and first < low:
                yield from _lookups(program, items, code("A*(A<N)", A=key, N=number(high + 1)))
    for modulus in () if other else range(len(set(values)), _HIGHEST_MODULUS):
        slots = {each % modulus: value for each, value in by_code.items()}
        if all(slots[each % modulus] == value for each, value in by_code.items()):
            items = [slots.get(at, filler) for at in range(max(slots) + 1)]
            yield from _lookups(program, items, code("A%N", A=key, N=number(modulus)))
            return


@trick(
    "a string or a number for a table",
    "['even','odd'][n] => 'eovdedn'[n::2]",
    "[3,0,2,1][n] => 99>>n*2&3",
    "{'a':500,'b':7,'z':1}[c] => [500,7,1]['abz'.find(c)]",
    "{4:a,5:b,6:c}[n] => [a,b,c][n-4]",
    "{1:a,2:b}.get(n,c) => [c,a,b][n*(n<3)]",
)
def pack_lookups(program: ParsedSource) -> Iterator[Tree]:
    for place, node in program.changed:
        ways: Iterator[Tree] = iter(())
        match node:
            case ("sub", table, key, *other) | ("call", ("attr", table, "get"), key, *other):
                if pairs := _pairs(table):
                    ways = _by_keys(program, {p[1]: p[2] for p in pairs}, key, (*other, None)[0])
                elif key[0] != "slice" and table[0] != "str" and len(items := items_of(table)) > 1:
                    ways = _lookups(program, items, key)
        yield from (program.put(place, way) for way in ways)


def _cases(node: Tree) -> tuple[list[tuple[Tree, Tree]], Tree]:
    """A chain of conditional expressions: each test with its value, and the last value."""
    cases = []
    while node[0] == "ifelse":
        cases.append((node[2], node[1]))
        node = node[3]
    return cases, node


def _keys(test: Tree) -> tuple[Tree, Sequence[Tree]] | None:
    """What a test looks at, and the constants for which it holds."""
    match test:
        case ("cmp", key, "==", value):
            return key, [value]
        case ("cmp", key, "in", ("list" | "tuple" | "set", *values)):
            return key, values
        case ("cmp", key, "in", ("str", "", text)):
            return key, [string(each) for each in text]
        case ("bool", "or", left, right):
            one, other = _keys(left), _keys(right)
            if one and other and one[0] == other[0]:
                return one[0], [*one[1], *other[1]]
    return None


@trick(
    "a table for a chain of tests",
    "'ab'if p and q else'a'if p else'b'if q else n => 'a'*p+'b'*q or n",
    "('ab'if q>0else'a')if p>0else'b'if q>0else n => 'a'*(p>0)+'b'*(q>0)or n",
    "a if n==1else b if n==2else c => {1:a,2:b}.get(n,c)",
    "a if n>8else b if n>4else c => [c,b,a][(n>8)+(n>4)]",
    "'odd'if n%2else'even' => 'eovdedn'[n%2::2]",
)
def tabulate_tests(program: ParsedSource) -> Iterator[Tree]:
    for place, node in program.changed:
        if node[0] == "ifelse":
            yield from (program.put(place, way) for way in _tabulated(program, *_cases(node)))


def _tabulated(program: ParsedSource, cases: list[tuple[Tree, Tree]], last: Tree) -> Iterator[Tree]:
    tests, values = [test for test, _ in cases], [value for _, value in cases]
    yield from _as_parts(tests, values, last)
    if len(cases) == 1:
        if _words([last, *values]):
            yield from _lookups(program, [last, *values], boolean(tests[0]))
            yield from _lookups(program, [*values, last], boolean(negated(tests[0])))
        return
    words = _words(values) or []
    for both, one, other in itertools.permutations(range(3)) if len(words) == 3 else ():
        if words[both] == words[one] + words[other]:
            parts = (("bin", "*", values[at], _first_of(tests[at])) for at in (one, other))
            yield "bool", "or", ("bin", "+", *parts), last
    total = functools.reduce(lambda one, other: ("bin", "+", one, other), map(boolean, tests))
    yield from _lookups(program, [last, *values[::-1]], total)
    keyed = [found for test in tests if (found := _keys(test))]
    if len(keyed) == len(tests) and len({key for key, _ in keyed}) == 1:
        table = {k: value for (_, keys), value in zip(keyed, values, strict=True) for k in keys}
        pairs = "dict", *(("pair", *pair) for pair in table.items())
        yield code("D.get(A,B)", D=pairs, A=keyed[0][0], B=last)
        yield from _by_keys(program, table, keyed[0][0], last)


def _as_parts(tests: list[Tree], values: list[Tree], last: Tree) -> Iterator[Tree]:
    """Where an outer test has the same inner test in both its branches."""
    match tests, values:
        case [outer, inner], [("ifelse", both, test, one), other] if test == inner:
            if (words := _words([both, one, other])) and words[0] in (
                words[1] + words[2],
                words[2] + words[1],
            ):
                parts = [("bin", "*", one, boolean(outer)), ("bin", "*", other, boolean(inner))]
                yield (
                    "bool",
                    "or",
                    ("bin", "+", *parts[:: 1 if words[0].startswith(words[1]) else -1]),
                    last,
                )


def _first_of(test: Tree) -> Tree:
    """Of `p and not q`, only `p`."""
    return test[2] if test[:2] == ("bool", "and") else test


@trick("split at another mark", "['a b','c','d','e','f','g','h'] => 'a b,c,d,e,f,g,h'.split(',')")
def split_words(program: ParsedSource) -> Iterator[Tree]:
    for place, node in program.changed:
        if node[0] in ("list", "tuple", "set") and len(node) > 3 and _words(node[1:]):
            yield program.put(place, _listed(program, node[1:]))
