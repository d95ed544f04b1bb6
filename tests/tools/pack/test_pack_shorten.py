"""`golf shorten` where packing for bytes pays."""

import contextlib
import importlib.util
import math
import re
import threading
import time
from types import SimpleNamespace

import pytest

from golfbench import Problem, api
from golfbench.run.cancellation import OutOfTime
from golfbench.syntax.parsing import parsed_here
from golfbench.tools.pack import names, search
from golfbench.tools.pack.wrapper import ZlibWrapper
from golfbench.tools.shorten import clock, shortening
from golfbench.tools.shorten.packed.prospects import Prospects, is_golfed
from golfbench.tools.shorten.text import Text
from golfbench.workflow.unpacking import unpack

pytestmark = [
    pytest.mark.filterwarnings("ignore:invalid:SyntaxWarning"),
]
compiled = pytest.mark.skipif(not importlib.util.find_spec("numba"), reason="the search extra")

ROWS = "[sum([a*b%{0}for a in range(n)for b in range(n)if a>b%{0}])]"
LONG = "lambda n:" + "+".join(ROWS.format(modulus) for modulus in (7, 5, 3, 4, 6, 9))
# One of its parts is spelt unlike the others, at no cost in plain bytes.
ODD = LONG.replace(
    "a*b%4for a in range(n)for b in range(n)", "b*a%4for b in range(n)for a in range(n)"
)


def problem(**more):
    return Problem(examples=[((n,), eval(LONG)(n)) for n in (3, 8, 13)], complete=True, **more)


def stock(source):
    return search.stock(ZlibWrapper(evaluate=True), source.encode())


def stop_plain_search(monkeypatch):
    calls = []
    monkeypatch.setattr(shortening, "_descend", lambda *args: calls.append(args))
    return calls


@compiled
@pytest.mark.parametrize(
    ("source", "python2", "count", "apart"),
    [
        ("lambda a:[b for b in a]", False, 2, []),
        ("lambda a:[a+b for b in a]", False, 2, ["ab"]),
        ("lambda a:[b for b in a]", True, 2, ["ab"]),
        ("lambda a:[a for a in a]", False, 2, []),
        ("lambda a:[b for b in[0]for b in a]", False, 2, ["ab"]),
        ("lambda a:[c:=b for b in a]", False, 3, ["ac", "bc"]),
        ("lambda a:lambda b=a:b", False, 2, []),
        ("(lambda a:a)(a=1),lambda b:b", False, 2, ["ab"]),
        ("lambda a:eval('a+1'),lambda b:b", False, 2, ["ab"]),
    ],
)
def test_which_variables_may_share_a_letter(source, python2, count, apart):
    from golfbench.tools.shorten.packed.scopes import variables

    text = source.encode()
    offsets = sorted(at for group in names.readings(text)[0].groups for at in group)
    found = variables(text, offsets, lambda code: parsed_here(code.decode()), python2)
    letters = [source[each.offsets[0]] for each in found]
    pairs = {letters[at] + letters[other] for at, each in enumerate(found) for other in each.rivals}
    assert len(found) == count
    assert pairs == {*apart, *(pair[::-1] for pair in apart)}


@compiled
@pytest.mark.parametrize(
    ("family", "before", "after"),
    [
        ("reorderings", "f(a-b+~c)", "f(~c-b+a)"),
        ("reorderings", "[0for a in b for c in d]", "[0for c in d for a in b]"),
        ("reorderings", "x=a<b or c", "x=c or a<b"),
        ("spellings", "for a,b in c:0", "for(a,b)in c:0"),
        ("spellings", "if a:\n b;c", "if a:\n b\n c"),
        ("echoes", "f(len(a)-2,len(b[0]))", "f(len(a)-2,len(a))"),
    ],
)
def test_respellings(family, before, after):
    from golfbench.tools.shorten.packed import respellings

    text = Text(before.encode())
    sites = getattr(respellings, family)(text, range(len(text.words)))
    assert after.encode() in {source for site in sites for source in text.edited(site)}


@compiled
def test_a_trick_keeps_the_spelling_of_what_it_does_not_change():
    from golfbench.tools.shorten.packed.proposals import _respelling

    respelled = _respelling(b"x=n*2+1\nfor a,b in c:d", b"x=n*2+1\nfor(a,b)in c:d")
    assert respelled(b"x=n-~n\nfor a,b in c:d") == b"x=n-~n\nfor(a,b)in c:d"
    assert respelled(b"y=n*2+1\nfor a,b in c:y") == b"y=n*2+1\nfor(a,b)in c:y"


@compiled
def test_annealing_makes_the_edits_that_pay_only_together():
    from golfbench.tools.pack.annealing import Choices, Variant, anneal
    from golfbench.tools.pack.deflate.sizing import Sizer

    text = LONG.replace("a*b%4", "b*a%4").encode()
    at = text.index(b"b*a")
    hunks = [[(at, at + 1, b"a")], [(at + 2, at + 3, b"b")], [(0, 1, b"QZ")]]
    choices, start = Choices(text, {}, b"", False, hunks, [3, 3, 9]), Sizer().afresh(text)
    variant, wrapper = Variant((), bytes(range(256)), start), ZlibWrapper(evaluate=True)
    variants, programs = anneal(choices, variant, wrapper, 999, time.monotonic(), seed=0)
    assert variants[0].sized.text == LONG.encode()
    assert unpack(programs[-1][0]) == programs[-1][1].sized.text


@compiled
def test_shorten_rewrites_for_the_packed_length(monkeypatch, guesses):
    guesses(40_000)
    monkeypatch.setenv("GOLF_JOBS", "1")
    source, steps, enough = stock(ODD), [], threading.Event()

    def listen(event):
        if event.kind == "step":
            steps.append(event.data)
        elif "bytes packed" in event.text and int(event.text.split()[0]) <= len(stock(LONG)):
            enough.set()

    with api.monitor(listen, cancel=enough):
        result = api.shorten(source, problem())
    assert result.passed and result.packed and result.bytes < len(source) == result.before
    (step,) = result.steps
    assert (step.tricks[0], step.tricks[-1], step.saved) == ("unpack", "pack", result.saved)
    assert steps[0].plain == unpack(result.source)
    assert eval(unpack(result.source))(13) == eval(LONG)(13)


@pytest.mark.parametrize(
    "lack", ["golfbench.base.extras.has_extra", "golfbench.run.compiling.CompiledPart.ready"]
)
def test_without_the_compiled_encoder_the_result_is_packed_as_it_is(monkeypatch, lack):
    stop_plain_search(monkeypatch)
    monkeypatch.setattr(lack, lambda _: False)
    result = api.shorten(LONG, problem(), budget=0.3)
    assert result.packed and result.steps[-1].tricks == ["pack"]
    assert result.bytes <= len(stock(LONG))


@pytest.mark.parametrize(
    ("source", "rules", "options"),
    [
        (LONG, {}, {"pack": False}),
        (LONG, {}, {"pack": False, "score": "chars"}),
        (LONG, {"banned": ["exec", "eval"]}, {}),
        (LONG, {"banned": ["zlib"]}, {}),
        (f"lambda n:{ {n: eval(LONG)(n) for n in (3, 8, 13)} }[n]", {}, {}),
    ],
)
def test_the_plain_search_has_all_the_time_where_packing_is_out(
    monkeypatch, source, rules, options
):
    calls = stop_plain_search(monkeypatch)
    start = time.monotonic()
    result = api.shorten(source, problem(**rules), budget=1000, **options)
    assert result.passed and not result.packed
    assert [deadline > start + 990 for _, _, deadline, *_ in calls] == [True]


@pytest.mark.parametrize("python2", [False, True])
def test_a_run_from_a_packed_source_starts_from_its_codes(python2):
    from golfbench.tools.shorten.packed.finishing import _packing

    body, wrapper = f"f={ODD}".encode(), ZlibWrapper(python2)
    *_, given = search.improvements(wrapper, body, names.Renaming(), math.inf, guesses=2500)
    plain = SimpleNamespace(
        verdict=SimpleNamespace(source=body, passed=True),
        entry=SimpleNamespace(python="2" if python2 else "3"),
    )
    gate = SimpleNamespace(verdict=lambda source: plain)
    kept, fresh = _packing(gate, plain, given), _packing(gate, plain, body)
    assert kept.program == given and len(given) < len(fresh.program)
    assert kept.sized.bits <= 8 * (len(given) - wrapper.overhead(body))
    assert kept.sized.bits < fresh.sized.bits


@pytest.mark.parametrize(("seconds", "tried"), [(10, False), (60, True)])
def test_only_a_long_run_that_has_stalled_tries_packing_near_break_even(guesses, seconds, tried):
    source = bytes(range(48, 123)) + bytes(range(122, 47, -1)) + b"a" * 46
    guesses(1)
    with clock.started(seconds):
        prospects = Prospects(SimpleNamespace(problem=problem()), False, source, seconds)
        clock.skip_to(seconds / 4)
        prospects.check()
        assert not prospects.pays
        clock.skip_to(seconds / 2)
        with contextlib.suppress(OutOfTime):
            prospects.check()
        assert prospects.pays == tried


def test_each_seed_sifts_the_families_of_edits_in_its_own_order():
    from golfbench.tools.shorten.packed.sifting import EditScreen

    def order(seed):
        families = EditScreen(None, ZlibWrapper(), seed).reordered([(n, n) for n in range(12)])
        return tuple(family for _, family in families)

    assert order(0) == tuple(range(12)) and order(1) == order(1)
    assert len({order(seed) for seed in range(4)}) == 4


def test_a_site_without_zlib_gets_no_packing(monkeypatch):
    calls = stop_plain_search(monkeypatch)
    printed = f"{eval(LONG)(5)}\n"
    hole = Problem(examples=[((), printed)], rules="code.golf")
    result = api.shorten(f"print(({LONG})(5))", hole, budget=1000)
    assert result.passed and not result.packed and len(calls) == 1


def test_a_readable_source_is_not_taken_for_a_golfed_one():
    assert is_golfed(LONG.encode())
    nested = "".join(f"{' ' * depth}for n in n:\n" for depth in range(8)) + " " * 8 + "f()"
    assert is_golfed(nested.encode())
    assert not is_golfed(re.sub("(?m)^ +", lambda indent: indent[0] * 2, nested).encode())
    assert not is_golfed(LONG.replace("*", " * ").encode())
    assert not is_golfed(LONG.replace("(n)", "(number)").encode())
    assert not is_golfed(LONG.encode() + b"#the sums of products")
