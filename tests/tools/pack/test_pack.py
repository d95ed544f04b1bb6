"""golf pack and golf unpack."""

import ast
import base64
import bz2
import codecs
import inspect
import lzma
import math
import random
import signal
import subprocess
import sys
import zlib

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from golfbench.base.errors import InputError
from golfbench.run import interpreters
from golfbench.tools.pack import literal, names, search
from golfbench.tools.pack.annealing import Annealer, Choices, Variant
from golfbench.tools.pack.deflate import ENCODER, block, kernels, writer
from golfbench.tools.pack.deflate.sizing import Sizer
from golfbench.tools.pack.wrapper import CODING, ZlibWrapper
from golfbench.workflow.unpacking import LIMIT, unpack
from support.helpers import GOLF

AWKWARD = st.lists(st.sampled_from(b"\0\n\r\\'\"078nxNu\x1a\x80\xff")).map(bytes)
REPEATS = st.lists(st.tuples(st.binary(max_size=9), st.integers(1, 40)), max_size=4).map(
    lambda runs: b"".join(part * times for part, times in runs)
)
ANY_BYTES = st.binary(max_size=300) | AWKWARD | REPEATS
ZEROS = "".join(f"+sum([a*b*{n} for a in range(n) for b in range(0)])" for n in range(9))


@pytest.fixture(autouse=True)
def _few_guesses(guesses):
    guesses(1000)


def run(python, program, folder):
    (folder / "program.py").write_bytes(program)
    command = [interpreters.find(python).executable, "-S", "-W", "ignore", folder / "program.py"]
    return subprocess.run(command, capture_output=True, check=True).stdout.decode().split()


@pytest.mark.parametrize("python", ["2", "3"])
@settings(max_examples=20)
@given(data=ANY_BYTES)
@example(data=b"")
@example(data=bytes(range(256)) * 2)
@example(data=bytes(600))
@example(data=random.Random(0).randbytes(8100) * 2)  # far outside the window of -9
@example(data=random.Random(0).randbytes(9000) * 2)
def test_any_bytes_come_back(python, tmp_path_factory, data):
    wrapper = ZlibWrapper(python == "2", evaluate=True)
    programs = list(search.improvements(wrapper, data, names.Renaming(), math.inf, guesses=0))
    assert {unpack(program) for program in programs} == {data}
    # On the real interpreter, with an `eval` that prints what it is given.
    spy = b"import binascii\ndef eval(b):print(binascii.hexlify(b'.'+b).decode())\n"
    head = next((h for h in (CODING, codecs.BOM_UTF8) if programs[-1].startswith(h)), b"")
    program = head + spy + programs[-1].removeprefix(head)
    assert run(python, program, tmp_path_factory.getbasetemp()) == [(b"." + data).hex()]


@settings(max_examples=20)
@given(ANY_BYTES.filter(bool), st.randoms(use_true_random=True))
def test_our_blocks_are_valid_at_any_prices(data, chance):
    prices, sizer = kernels.array(chance.randint(4, 48) for _ in range(block.SIZE + 1)), Sizer()
    sized = sizer.last(data, sizer.bits(data, prices, math.inf))
    for lengths in (sized.lengths, block.FIXED):
        assert zlib.decompress(writer.write(data, lengths), -15) == data


@pytest.mark.parametrize("size", [0, 1, 5, 60, 300, 1500, 4096, 8192])
def test_the_measured_size_is_that_of_a_real_stream(size, monkeypatch):
    chance, sizer = random.Random(size), Sizer()
    words = [chance.randbytes(chance.randint(1, 9)).hex().encode() for _ in range(40)]
    for text in b" ".join(chance.choices(words, k=size)), b"a" * size, chance.randbytes(size):
        text = text[:size]
        prices = sizer.afresh(text).prices
        sized = sizer.last(text, sizer.bits(text, prices, math.inf))
        assert sized.bits <= 8 * len(zlib.compress(text, 9)) + 200
        if size <= 300:
            assert zlib.decompress(writer.write(text, sized.lengths), -15) == text
        # With no escape to avoid, the writer takes the fewest bits, which the sizer counted.
        with monkeypatch.context() as patch:
            patch.setattr(literal, "surcharge", lambda *_: 0)
            patch.setattr(literal, "quoted", bytes)
            plain = writer.write(text, sized.lengths)
        assert zlib.decompress(plain, -15) == text
        assert sized.bits * 0.98 - 16 <= 8 * len(plain) <= sized.bits + 7


def test_a_match_goes_on_through_a_part_that_has_many_nearer_matches():
    line = b"first" + b" " * 60 + b"last"
    assert (len(line), len(line)) in writer._matches(line * 2)[len(line)]


def test_lone_unused_symbols_get_codes_where_a_zero_in_the_table_is_dear():
    text = b"abcefgijkmno" * 3 + bytes(random.Random(0).choices(b"abcefgijkmno", k=250))
    sizer = Sizer()
    prices = sizer.afresh(text).prices
    prices[block.TABLE] = 40 * block.BIT
    sized = sizer.last(text, sizer.bits(text, prices, math.inf))
    assert all(sized.lengths[symbol] > 6 for symbol in b"dhl")
    assert zlib.decompress(writer.write(text, sized.lengths), -15) == text


WITHOUT_NUMBA = """
import math, sys
sys.modules["numba"] = sys.modules["numpy"] = None
from golfbench.tools.pack import names, search
from golfbench.tools.pack.deflate.sizing import Sizer
from golfbench.tools.pack.wrapper import ZlibWrapper
texts = eval(input())
blocks = [(each.bits, each.lengths) for each in map(Sizer().afresh, texts)]
reading = names.readings(texts[0])[0]
print((blocks, [*search.improvements(ZlibWrapper(), texts[0], reading, math.inf, guesses=150)][-1]))
"""


def test_the_encoder_gives_the_same_blocks_without_numba():
    text = f"def f(n):return 2*n{ZEROS}".encode()
    texts = [
        text,
        b"",
        b"a" * 900,
        random.Random(0).randbytes(500),
        inspect.getsource(names).encode(),
    ]
    printed = subprocess.check_output(
        [sys.executable, "-c", WITHOUT_NUMBA], input=repr(texts), text=True
    )
    blocks, program = ast.literal_eval(printed)
    assert blocks == [(each.bits, list(each.lengths)) for each in map(Sizer().afresh, texts)]
    assert len(program) < len(search.stock(ZlibWrapper(), text))
    exec(unpack(program), scope := {})
    assert scope["f"](4) == 8


def test_annealing_takes_up_the_compiled_encoder_once_it_is_ready(monkeypatch):
    text, wrapper = f"def f(n):return 2*n{ZEROS}".encode(), ZlibWrapper()
    with monkeypatch.context() as patch:
        patch.setattr(ENCODER, "ready", lambda: False)
        start = Variant((), bytes(range(256)), Sizer().afresh(text))
        annealer = Annealer(Choices(text, {}, b"", False), start, wrapper, 999, 0, lambda: 0)
        plain_steps = annealer.cool(math.inf)
    assert annealer.cool(math.inf) > plain_steps
    *_, (program, _) = annealer.write(math.inf, most=2)
    assert unpack(program) == text


def test_renaming_leaves_the_spaces_in_strings():
    text = f"def f(n):return 'a b  c'*n+str(0{ZEROS})".encode()
    for source in (text, text.replace(b" ", b"\t").replace(b"a\tb\t\tc", b"a b  c")):
        reading = names.readings(source)[0]
        for program in search.improvements(ZlibWrapper(), source, reading, math.inf, guesses=150):
            exec(unpack(program), scope := {})
            assert scope["f"](2) == "a b  ca b  c0"


def test_awkward_literals_on_real_interpreters(python, tmp_path):
    chance = random.Random(0)
    alphabets = [b"\0\n\r\\'\"078nxNu\x1a\x80\xff", b"'\"\n\n\\", b"'\"\n"]
    samples = [bytes(chance.choices(a, k=n % 40)) for a in alphabets for n in range(400)]
    samples += [bytes([lead, byte]) for lead in b"\\\0" for byte in range(256)]
    first = b"%s" if python == "2" else b"bytes(%s,'L1')"
    program = (codecs.BOM_UTF8 if python == "2" else CODING) + b"import binascii\n"
    for data in samples:
        for text in (first % literal.quoted(data), b"b" + literal.quoted(data, 127)):
            program += b"print(binascii.hexlify(b'.'+%s).decode())\n" % text
    assert run(python, program, tmp_path) == [(b"." + d).hex() for d in samples for _ in "12"]


def test_beats_the_stock_compressors():
    text = f"def f(n):return 2*n{ZEROS}".encode()
    *_, best = search.improvements(
        ZlibWrapper(), text, names.readings(text)[0], math.inf, guesses=150
    )
    assert len(best) < len(search.stock(ZlibWrapper(), text))
    assert unpack(best).startswith(b"def") and b"f(" in unpack(best)


@pytest.mark.parametrize(
    ("python", "source", "mark"),
    [
        ("3", f"lambda n:2*n{ZEROS}", b"eval("),
        ("2", f"lambda n:int(`2*n`){ZEROS}", b"eval("),
        ("3", f"import re\ndef g(n):return 2*n*len(re.escape('n')){ZEROS}", b"import zlib,re\n"),
        ("3", f"k=2\nlambda n:k*n{ZEROS}", b"exec("),
        # Renaming breaks this one, since the key is not seen to be a name.
        ("3", f"f=lambda n:2*vars()['n']{ZEROS}", b"exec("),
    ],
)
def test_pack_then_unpack(shop, python, source, mark):
    shop.problem()
    draft = shop.write("draft.py", source)
    (result,) = shop.results("pack", draft, "-o", "out.py", "--python", python, "--budget", 0.3)
    packed = (shop.root / "out.py").read_bytes()
    assert result["packed"] and result["bytes"] == len(packed) < len(source) / 2
    assert mark in packed and draft.read_text() == source
    assert shop.judge(packed, python, exact=True).passed
    assert shop.judge(unpack(packed), python).passed


def test_short_and_failing_files_are_left_alone(shop):
    shop.problem()
    (result,) = shop.results("pack", shop.write("a.py", "lambda n:2*n"))
    assert (result["packed"], result["source"], result["output"]) == (False, "lambda n:2*n", None)
    shop.golf("pack", shop.write("a.py", f"lambda n:3*n{ZEROS}"), "-o", "out.py", status=1)
    assert not (shop.root / "out.py").exists()


def test_a_source_that_packing_breaks_is_left_alone(shop):
    shop.problem()
    source = f"f=lambda n:2*n*('zlib'not in globals()){ZEROS}"
    draft = shop.write("a.py", source)
    assert "packed forms fail" in shop.golf("pack", draft, "-o", draft, "--budget", 0.3).stdout
    assert draft.read_text() == source


def test_ctrl_c_keeps_the_best(shop, monkeypatch):
    monkeypatch.delenv("GOLF_GUESSES")
    shop.problem()
    draft = shop.write("a.py", f"f=lambda n:2*n{ZEROS}")
    command = [*GOLF, "pack", draft, "-o", "out.py", "--budget", "60"]
    with subprocess.Popen(command, cwd=shop.root, stdout=subprocess.PIPE, text=True) as process:
        assert "passes" in process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert "Interrupted" in process.communicate(timeout=20)[0]
    packed = (shop.root / "out.py").read_bytes()
    assert b"zlib" in packed and shop.judge(packed, exact=True).passed


SOURCE = b"print('hello '*9)"
ZIPPED = zlib.compress(SOURCE)


@pytest.mark.parametrize(
    "program",
    [
        b"import zlib;exec(zlib.decompress(%r))\n" % ZIPPED,
        b"import zlib as z\nexec(z.decompress(%r,wbits=~9).decode())" % ZIPPED[2:-4],
        CODING + b"from zlib import*\nexec(decompress(%s.encode('L1')))" % literal.quoted(ZIPPED),
        CODING
        + b"exec(__import__('zlib').decompress(bytes(map(ord,%s))))" % literal.quoted(ZIPPED),
        b"import lzma,base64\nexec(lzma.decompress(base64.b85decode(%r)))"
        % base64.b85encode(lzma.compress(SOURCE)),
        CODING + b"exec%s.decode('bz2')" % literal.quoted(bz2.compress(SOURCE)),
        b"exec'%s'.decode('base64').decode('zlib')" % base64.b64encode(ZIPPED),
        f"exec(bytes('{(SOURCE + b' ').decode('utf-16')}','u16')[2:-1])".encode(),
    ],
)
def test_other_peoples_forms(program):
    assert unpack(program) == SOURCE


@pytest.mark.parametrize(
    ("program", "message"),
    [
        (b"", "not exec"),
        (b"print(1)", "not exec"),
        (b"exec(bytes(99999999999))", "not exec"),
        (b"exec(open('x').read())", "not exec"),
        (b"exec(" * 999, "not exec"),
        (b"import zlib\nexec(zlib.decompress(%r))" % ZIPPED[:-6], "damaged"),
        (b"import zlib\nexec(zlib.decompress(%r))" % zlib.compress(bytes(LIMIT + 1)), "1 MiB"),
        (b"import bz2\nexec(bz2.decompress(%r))" % bz2.compress(bytes(LIMIT + 1)), "1 MiB"),
    ],
    ids=range(8),
)
def test_refusals(program, message):
    with pytest.raises(InputError, match=message):
        unpack(program)


def test_unpack_needs_no_workspace_and_runs_nothing(tmp_path):
    source = b"open('ran','w')#\xff"
    (tmp_path / "a.py").write_bytes(search.stock(ZlibWrapper(), source))
    for more, printed in (([], source), (["-o", "b.py"], b"Wrote b.py\n")):
        done = subprocess.run([*GOLF, "unpack", "a.py", *more], cwd=tmp_path, capture_output=True)
        assert done.returncode == 0 and done.stdout.endswith(printed)
    assert (tmp_path / "b.py").read_bytes() == source and not (tmp_path / "ran").exists()
