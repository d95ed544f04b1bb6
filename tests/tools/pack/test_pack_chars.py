"""Packing for a score in characters: the 2:1 and 3:1 forms, and their unpacking."""

import ast
import math
import random

import pytest

from golfbench import Problem, api
from golfbench.base.errors import InputError
from golfbench.tools.pack import fitting, residues, utf16
from golfbench.tools.pack.char_packer import pasteable
from golfbench.tools.pack.layouts import Layout, layouts
from golfbench.tools.pack.spellings import spellings
from golfbench.workflow.unpacking import unpack

pytestmark = [
    pytest.mark.filterwarnings("ignore:invalid:SyntaxWarning"),
]

WORDS = "the quick brown fox jumps over the lazy dog, and then it does so once more. "
MEDIUM = f"lambda n:n*'{WORDS}'"
LONG = f"def f(n):\n s='{WORDS}'\n return n*s+'{WORDS.upper()}'"
LOOPS = (
    b"a=b=1;t='odd'\nfor n in range(1,30):\n a,b=b,a+b\n if a%2:print(n,a,t,sep=':')\n"
    b"s=sum(d*d for d in range(b%97));print(s,max(a,s),min(b,s),len(t),abs(a-b))"
)


@pytest.fixture(autouse=True)
def _few_guesses(guesses):
    guesses(1000)


def run(program):
    printed = []
    exec(program, {"print": lambda *items, sep=" ": printed.append(sep.join(map(str, items)))})
    return "\n".join(printed)


def problem_for(source, **more):
    names = {}
    exec(source if source.startswith("def") else f"f={source}", names)
    return Problem(examples=[((n,), names["f"](n)) for n in (1, 2)], **more)


def chars(program):
    return len(program.decode())


def every_form(source):
    for layout in layouts(source.encode(), function=False, python2=False):
        yield from filter(None, (utf16.program(layout, False), residues.program(layout)))


def three_to_one(source, moduli=b"efg", offset=32):
    """The published packer, by brute force."""
    a, b, c = moduli
    source += b" " * (-len(source) % 3)
    triples = zip(*[(byte - offset for byte in source)] * 3, strict=True)
    return "".join(
        chr(next(n for n in range(x, a * b * c, a) if (n % b, n % c) == (y, z)))
        for x, y, z in triples
    )


@pytest.mark.parametrize("extra, overhead", [(b"", 49), (b"\n\t", 50)])
def test_any_ascii_packs_within_the_published_overhead(extra, overhead):
    chance = random.Random(0)
    for length in [1, 2, 3, *chance.sample(range(4, 300), 12), 3000]:
        body = bytes(chance.choices(bytes(range(32, 127)) + extra, k=length - 1)) + b"x"
        layout = Layout(b"exec(", body, b")")
        two, three = utf16.program(layout, False), residues.program(layout)
        assert chars(two) == 25 + math.ceil(length / 2)
        assert chars(three) <= overhead + math.ceil(length / 3)
        for program in two, three:
            assert pasteable(program)
            assert eval(program.removeprefix(b"exec")).rstrip() == unpack(program) == body


@pytest.mark.parametrize(
    "source, most",
    [
        (f"print('é{WORDS}')", 69),  # as UTF-8
        (f"print( 'ب{WORDS}')", 69),  # the pairs start a byte later, to avoid a surrogate
        (f"print('\\é\x01{WORDS * 3}\x027')", 136),  # as escapes
        (f"for c in'🌑🌒🌓🌔🌕🌖🌗🌘':print(c,'{WORDS}')", 87),  # the string stays outside
        (f"x=1;print(f'{{x}}{'漢' * 40}')\nprint(x,'{WORDS}')", 127),  # so does its statement
        (f"n=0;exec('n+=1\\nif n:print(n,\"{WORDS}\")\\n'*3)", 82),  # one exec serves for both
    ],
)
def test_each_layout_does_what_the_source_does(source, most):
    forms = list(every_form(source))
    assert min(map(chars, forms)) <= most < len(source)
    for program in forms:
        assert pasteable(program)
        assert run(program) == run(unpack(program)) == run(source)


def test_respelling_fits_a_shorter_formula():
    layout = Layout(b"exec(", LOOPS, b")")
    published = 49 + math.ceil(len(LOOPS) / 3)
    program = next(fitting.improvements(layout, spellings(LOOPS, set()), published, math.inf))
    assert chars(program) < published and run(program) == run(LOOPS)


def test_respelling_leaves_what_matters():
    body = b"""a=b=1;exec("c=2\\nb+=c");d=f'{a}'\nif a:\n e=d.x;g=""'s'\nk='"'"""
    free = spellings(body, {ord("k")})
    changeable = (byte for byte, choice in zip(body, free.choices, strict=True) if choice)
    assert bytes(changeable) == b';"";d edg'
    for gap in free.gaps:
        assert ast.dump(ast.parse(body[:gap] + b" " + body[gap:])) == ast.dump(ast.parse(body))


@pytest.mark.parametrize(
    "source, size, mark",
    [("lambda n:n", 10, b"lambda"), (MEDIUM, 70, b"'u16'"), (LONG, 112, b"ord(c)")],
    ids=["plain", "2:1", "3:1"],
)
def test_a_problem_scored_in_characters_gets_the_shortest_form(source, size, mark):
    result = api.pack(source, problem_for(source, score="chars"), budget=0.2)
    assert result.passed and mark in result.source and b"zlib" not in result.source
    assert (result.unit, result.before) == ("chars", len(source))
    assert result.score == result.chars == result.before - result.saved <= size


def test_an_anonymous_function_stays_callable_in_python_2():
    result = api.pack(f"k=2\n{MEDIUM}", problem_for(MEDIUM), score="chars", python="2", budget=0.2)
    assert result.passed and result.packed
    assert api.unpack(result.source).source.rstrip() == f"k=2\nf={MEDIUM}".encode()


def test_a_packed_form_that_fails_is_not_handed_over():
    source = f"def f(n):return n*'{WORDS}'*('<string>'not in str(f.__code__))"
    result = api.pack(source, problem_for(MEDIUM), score="chars", budget=0.1)
    assert result.passed and result.source == source.encode() and not result.refused.passed


def test_the_command_counts_what_is_asked_and_knows_that_the_site_has_no_zlib(shop):
    source = f"print('{WORDS * 5}')"
    shop.problem(f"examples=[((), {WORDS * 5!r})], rules='code.golf', python='3'")
    shop.write("draft.py", source)
    left = api.pack_file(shop.root / "draft.py", workspace=shop.root, score="bytes")
    assert left.source == source.encode() and "has no zlib" in left.message
    (result,) = shop.results(
        "pack", "draft.py", "--score", "chars", "--budget", "0.2", "-o", "o.py"
    )
    assert result["chars"] == len((shop.root / "o.py").read_bytes().decode()) <= 49 + 130
    assert result["saved"] == len(source) - result["chars"]


def test_shorten_counts_characters_and_ends_by_packing():
    source = f"lambda n : n * 'é{WORDS}'"
    result = api.shorten(source, problem_for(source), score="chars", budget=0.5)
    assert result.passed and result.packed and result.steps[-1].passes == ["pack"]
    assert (result.unit, result.before) == ("chars", len(source))
    assert sum(step.saved for step in result.steps) == result.saved == len(source) - result.chars


@pytest.mark.parametrize("verb", [api.pack, api.shorten])
def test_an_unknown_score_is_refused(verb):
    with pytest.raises(InputError, match="score must be bytes or chars, not 'words'"):
        verb(MEDIUM, problem_for(MEDIUM), score="words")


SOURCE = b"print(6*7,'ok')"
TEXT = three_to_one(SOURCE)
SHIFTED = "".join(chr(SOURCE[n] + SOURCE[n + 1] * 128) for n in range(0, 14, 2)) + "\u1029"


@pytest.mark.parametrize(
    "program",
    [
        f"exec(bytes(ord(c)%i+32for c in'{TEXT}'for i in b'efg'))\n",
        f"exec(bytes(ord(c)%i+32for c in'{three_to_one(SOURCE, b'abc')}'for i in b'abc'))",
        f'eval(bytes([ord(x) % m + 32 for x in "{TEXT}" for m in (101, 102, 103)]))',
        f"exec(bytes(c%i+32for c in map(ord,'{TEXT}')for i in range(101,104)))",
        f"exec(''.join(chr(32+ord(c)%i)for c in'{TEXT}'for i in b'efg'))",
        f"exec(bytes(ord(c)>>i&127for c in'{SHIFTED}'for i in[0,7]))",
        f"exec(bytes('{(SOURCE + b' ').decode('utf-16')}','U16')[2:])",
        f"exec('{(SOURCE + b' ').decode('utf-16')}'.encode('u16')[2:])",
    ],
)
def test_other_golfers_forms_unpack(program):
    assert unpack(program.encode()) == SOURCE


@pytest.mark.parametrize(
    "inside",
    [
        "open('ran','w')for c in'ab'",
        "ord(c)%i for c in'ab'for i in[0]",
        "9**9**9**9for c in'ab'",
        "c*999999for c in'ab'",
        "1for c in range(999999)for i in range(999999)",
        "ord(c)for c in'漢'",
    ],
)
def test_other_loops_are_refused_and_not_run(inside, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InputError, match="cannot unpack"):
        unpack(f"exec(bytes({inside}))".encode())
    assert not list(tmp_path.iterdir())
