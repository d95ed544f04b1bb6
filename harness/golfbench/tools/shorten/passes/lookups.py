"""Shorter lookups: in a string, in one number, by a hash of the key, or by `find` and `count`."""

import itertools
import os
from collections import Counter
from collections.abc import Iterator, Sequence

from golfbench.syntax import nodes as py
from golfbench.syntax import tree as trees
from golfbench.syntax.nodes import Tree, number, string
from golfbench.tools.shorten.arithmetic import integer, minus, plus
from golfbench.tools.shorten.passes import trick
from golfbench.tools.shorten.passes.hashing import hashes
from golfbench.tools.shorten.passes.symbolic import boolean, negated
from golfbench.tools.shorten.passes.tables import integers, items_of, listed, pairs_of, strings
from golfbench.tools.shorten.passes.templates import code, fit
from golfbench.tools.shorten.program import ParsedSource

_LONGEST_SEARCHED = 60  # characters of a string for `find` or `count`
_CODES = 128  # that the table of `translate` must reach
_OTHER = "\0"  # stands for any key that a table lacks
_Table = dict[Tree, Tree]
_POWERS = [code(text) for text in ("1", "1j", "-1", "-1j")]


def _in_strings(words: list[str], index: Tree) -> Iterator[Tree]:
    width, count = max(map(len, words)), number(len(words))
    for fill in ("", " "):
        woven = "".join(map("".join, itertools.zip_longest(*words, fillvalue=fill))).rstrip(" ")
        if fill or all(woven[at :: len(words)] == word for at, word in enumerate(words)):
            yield code("S[A::N]", S=string(woven), A=index, N=count)
    start = os.path.commonprefix(words)  # noqa: RUF071
    end = os.path.commonprefix([word[len(start) :][::-1] for word in words])[::-1]  # noqa: RUF071
    if {len(word) - len(start + end) for word in words} == {1}:
        letters = py.Subscript(string("".join(word[len(start)] for word in words)), index)
        yield py.joined("+", [*[string(start)] * bool(start), letters, *[string(end)] * bool(end)])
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
            ways += [
                py.Subscript(py.Str("b", text), index),
                code("ord(S[A])", S=string(text), A=index),
            ]
        yield from (plus(way, number(low)) for way in ways)


def _lookups(program: ParsedSource, items: Sequence[Tree], index: Tree) -> Iterator[Tree]:
    yield py.Subscript(listed(program, items), index)
    if words := strings(items):
        yield from _in_strings(words, index)
    elif len(values := integers(items)) > 2:
        yield from _in_numbers(values, index)


def _searches(table: dict[str, int], key: Tree) -> Iterator[Tree]:
    """Where the key, or a slice of it, stands in a string. One value is for those not found."""
    values = list(table.values())
    is_letter = all(len(word) == 1 for word in table)
    for low in {0, min(values)} if is_letter and min(values) >= 0 else ():
        if sum(values) - low * len(values) <= _LONGEST_SEARCHED and table.get(_OTHER, low) == low:
            repeated = string("".join(letter * (value - low) for letter, value in table.items()))
            search = "A in S" if max(values) - low == 1 else "S.count(A)"
            yield plus(code(search, S=repeated, A=key), number(low))
    cuts = [(0, 1), (1, 1), (2, 1), (-1, 1), (0, 2), (1, 2), (-2, 2), (0, 3), (2, 2)]
    usual = Counter(values).most_common(1)[0][0]
    missing = [table[_OTHER]] if _OTHER in table else sorted({usual, min(values), max(values)})
    for (start, width), absent in itertools.product(cuts[: 1 if is_letter else None], missing):
        stop = start + width or None
        for low in {0, min(values), absent + 1}:
            placed = {
                value - low: word[start:stop] for word, value in table.items() if value != absent
            }
            if not placed or min(placed) < 0 or max(placed) * width > _LONGEST_SEARCHED:
                continue
            text = "".join(placed.get(at, "").ljust(width, "_") for at in range(max(placed) + 1))
            modulus = absent - low + 1
            found = (text.find(word[start:stop]) // width for word in table)
            if [low + (at % modulus if modulus else at) for at in found] == values:
                cut = py.Slice(
                    number(start) if start else None, number(stop) if stop else None, None
                )
                part = py.Subscript(key, cut if width > 1 else number(start))
                way = code("S.find(A)", S=string(text), A=key if is_letter else part)
                way = code("A//N", A=way, N=number(width)) if width > 1 else way
                yield plus(code("A%N", A=way, N=number(modulus)) if modulus else way, number(low))


def _size(node: Tree) -> int:
    return sum(1 for _ in trees.walk(node))


def _powers(table: dict[Tree, Tree], key: Tree) -> Iterator[Tree]:
    """The four directions as powers of `1j`. A turn or a mirror image of them may do as well."""
    exponents = [_POWERS.index(value) for value in table.values() if value in _POWERS]
    letters = strings(list(table))
    if len(exponents) < len(table) or not {1, 3} & {*exponents} or not letters:
        return
    for sign, turn in itertools.product((1, -1), range(4)):
        turned = [sign * each + turn for each in exponents]
        low = (turned[-1] + 1) % 4 - 1 if _OTHER in letters else -1  # `find` gives its least for it
        wanted = [(each - low) % 4 + low for each in turned]
        for way in sorted(_searches(dict(zip(letters, wanted, strict=True)), key), key=_size):
            yield code("1j**A", A=way)
        for modulus in (
            range(4, 100) if {*map(len, letters)} == {1} and _OTHER not in letters else ()
        ):
            pairs = zip(letters, wanted, strict=True)
            if all((ord(letter) % modulus - each) % 4 == 0 for letter, each in pairs):
                yield code("1j**(ord(A)%N)", A=key, N=number(modulus))
                break


def by_keys(
    program: ParsedSource, table: dict[Tree, Tree], key: Tree, other: Tree | None
) -> Iterator[Tree]:
    """A lookup without the keys, or with them in a string. `other` is for any other key."""
    values, spare = list(table.values()), [other] if other else []
    words, codes = strings(list(table)), integers(list(table))
    if words:
        text = string("".join(words)) if all(len(word) == 1 for word in words) else None
        search = "S.find(A)" if text else "S.index(A)"
        found = code(search, S=text or listed(program, list(table)), A=key)
        yield from _lookups(program, values + spare, found)
        yield from _powers({**table, string(_OTHER): other} if other else table, key)
        if numbers := integers(values + spare):
            yield from _searches(dict(zip([*words, _OTHER], numbers, strict=False)), key)
    filler = other or min(values, key=program.length)
    if codes and other and 0 < min(codes) <= max(codes) < 2 * len(codes) + 2:
        items = [table.get(number(each), filler) for each in range(max(codes) + 1)]
        yield from _lookups(program, items, code("A*(A<N)", A=key, N=number(len(items))))
    for text_, slots in hashes(tuple(words or codes), tuple(map(values.index, values))):
        by_slot, index = dict(zip(slots, values, strict=True)), code(text_, A=key)
        shifts = {value - slot for slot, value in zip(slots, integers(values), strict=False)}
        if len(shifts) == 1:
            yield plus(index, number(shifts.pop()))
        for first in {min(slots), 0} if min(slots) >= 0 else {min(slots)}:
            if max(slots) - first < 3 * len(slots) + 4:
                items = [by_slot.get(each, filler) for each in range(first, max(slots) + 1)]
                yield from _lookups(program, items, minus(index, number(first)))


def translated(node: Tree) -> Iterator[Tree]:
    """A join of lookups by each character's code, as one call of `translate`."""
    ways = ("''.join((S[ord(X)%N]for X in B))", "''.join((S[ord(X)-M]for X in B))")
    if (bound := fit(node, *ways)) and (texts := strings([bound["S"]])):
        modulus = integer(bound["N"]) if "N" in bound else len(texts[0])
        if modulus and modulus <= _CODES:
            text, turn = texts[0].ljust(modulus), -(integer(bound.get("M")) or 0) % modulus
            count = number(9 if 9 * modulus >= _CODES else 99)
            yield code(
                "B.translate(S*N)", B=bound["B"], S=string(text[turn:] + text[:turn]), N=count
            )
    if (bound := fit(node, "''.join((D.get(X,X)for X in B))")) and (pairs := pairs_of(bound["D"])):
        letters = strings([key for key, _ in pairs])
        if {*map(len, letters)} == {1}:
            entries = [py.Pair(number(ord(c)), v) for c, (_, v) in zip(letters, pairs, strict=True)]
            yield code("B.translate(D)", B=bound["B"], D=py.Dict(entries))
            new = bound["B"]
            for old, value in pairs:
                new = code("B.replace(A,C)", B=new, A=old, C=value)
            yield new


@trick(
    "a string or a number for a table",
    "['even','odd'][n] => 'eovdedn'[n::2]",
    "[3,0,2,1][n] => 99>>n*2&3",
    "{'a':500,'b':7,'z':1}[c] => [500,7,1]['abz'.find(c)]",
    "{4:a,5:b,6:c}[n] => [a,b,c][n-4]",
    "{1:a,2:b}.get(n,c) => [c,a,b][n*(n<3)]",
    "['north','east','south','west'].index(w) => 'nes'.find(w[0])%4",
    "'abcdefgh'.index(c) => ord(c)-97",
    "{'0':1,'8':2}.get(c,0) => '088'.count(c)",
    "{'E':1,'N':1j,'W':-1,'S':-1j}[c] => 1j**'ENW'.find(c)",
    "''.join('ab'[ord(c)%2]for c in s) => s.translate('ab'*99)",
)
def pack_lookups(program: ParsedSource) -> Iterator[Tree]:
    for place, node in program.changed(py.Subscript, py.Call):
        yield from map(place.put, translated(node))
        match node:
            case py.Call(py.Attribute(table, "index"), [key]) if items := items_of(table):
                table, other = py.Dict([py.Pair(k, number(at)) for at, k in enumerate(items)]), None
            case py.Call(py.Attribute(py.Str("", text), "index" | "find"), [key]) if text[4:]:
                places = [py.Pair(string(c), number(text.index(c))) for c in dict.fromkeys(text)]
                table, other = py.Dict(places), None
            case py.Subscript(table, key):
                other = None
            case py.Call(py.Attribute(table, "get"), [key, *default]):
                other = default[0] if default else None
            case _:
                continue
        if pairs := pairs_of(table):
            yield from map(place.put, by_keys(program, dict(pairs), key, other))
        elif type(key) is not py.Slice and type(table) is not py.Str:
            items = items_of(table)
            yield from map(place.put, _lookups(program, items, key) if items[1:] else ())


def _memberships(key: Tree, keys: Sequence[Tree]) -> Iterator[Tree]:
    if words := strings(keys):
        yield from (code("A in S", A=key, S=string(gap.join(words))) for gap in ("", " "))
    elif (numbers := {*integers(keys)}) and 0 <= min(numbers) <= max(numbers) < _CODES:
        yield code("M>>A&1", M=number(sum(1 << each for each in numbers)), A=key)


@trick(
    "a string or a mask for a set",
    "n in(1,3,5,7,8,10,12) => 5546>>n&1",
    "w in['ab','cd'] => w in'ab cd'",
    "d={'(':')','[':']'};c in d and f(d[c]) => c in'(['and f(')]'['(['.find(c)])",
)
def pack_sets(program: ParsedSource) -> Iterator[Tree]:
    """A dictionary with a name goes only if all its uses change at once."""
    for place, node in program.changed(py.Compare):
        if node.op == "in" and isinstance(node.right, py.Collection):
            yield from map(place.put, _memberships(node.left, node.right.items))
    for place, named in program.find(py.Assign) if not program.earlier else ():
        if table := dict(pairs_of(named.value)):

            def change(use: Tree, name: Tree = named.target, table: _Table = table) -> Tree:
                bound = fit(use, "A in D", "A not in D", "D[A]", "D.get(A)", "D.get(A,B)")
                if not bound or bound["D"] != name:
                    return use
                if not isinstance(use, py.Compare):
                    return next(by_keys(program, table, bound["A"], bound.get("B")), use)
                test = next(_memberships(bound["A"], [*table]), use)
                return test if use.op == "in" or test is use else negated(test)

            if named.target not in trees.walk(new := trees.rewrite(place.put(), change)):
                yield new


def tested_keys(test: Tree) -> tuple[Tree, Sequence[Tree]] | None:
    """What a test looks at, and the constants for which it holds."""
    match test:
        case py.Compare(key, "==", value):
            return key, [value]
        case py.Compare(key, "in", py.Collection(values)):
            return key, values
        case py.Compare(key, "in", py.Str("", text)):
            return key, [string(each) for each in text]
        case py.BoolOp("or", left, right):
            match tested_keys(left), tested_keys(right):
                case (key, values), (other, more) if key == other:
                    return key, [*values, *more]
    return None


@trick(
    "a table for a chain of tests",
    "a if n==1else b if n==2else c => {1:a,2:b}.get(n,c)",
    "a if n>8else b if n>4else c => [c,b,a][(n>8)+(n>4)]",
    "'odd'if n%2else'even' => 'eovdedn'[n%2::2]",
)
def tabulate_tests(program: ParsedSource) -> Iterator[Tree]:
    for place, node in program.changed(py.IfElse):
        chain = [node]
        while isinstance(last := chain[-1].no, py.IfElse):
            chain.append(last)
        tests, values = [each.test for each in chain], [each.yes for each in chain]
        yield from map(place.put, _tabulated(program, tests, values, last))


def _tabulated(
    program: ParsedSource, tests: list[Tree], values: list[Tree], last: Tree
) -> Iterator[Tree]:
    """`last` is the value if no test holds."""
    if len(tests) == 1:
        if strings([last, *values]):
            yield from _lookups(program, [last, *values], boolean(tests[0]))
            yield from _lookups(program, [*values, last], boolean(negated(tests[0])))
        return
    yield from _lookups(program, [last, *values[::-1]], py.joined("+", map(boolean, tests)))
    keyed = [found for test in tests if (found := tested_keys(test))]
    if len(keyed) == len(tests) and len(subjects := {key for key, _ in keyed}) == 1:
        table = {k: value for (_, keys), value in zip(keyed, values, strict=True) for k in keys}
        pairs, key = py.Dict([py.Pair(*pair) for pair in table.items()]), subjects.pop()
        yield code("D.get(A,B)", D=pairs, A=key, B=last)
        yield from by_keys(program, table, key, last)
