"""The tricks of `golf shorten`. Each brings its own examples, so a new one needs no test here."""

import random

import pytest

from golfbench import api
from golfbench.base import events
from golfbench.base.silence import no_warnings
from golfbench.syntax import nodes as py
from golfbench.syntax.parsing import parsed_here, pattern
from golfbench.syntax.writer import Writer
from golfbench.tools.shorten import tricks
from golfbench.tools.shorten.catalogue import applying, notation
from golfbench.tools.shorten.catalogue.applying import Catalogue
from golfbench.tools.shorten.passes import CODED, Trick, lookups, modules
from golfbench.tools.shorten.program import ParsedSource, of_kind
from golfbench.tools.shorten.tricks import Tricks

HALVING = "trick: halve\n  A//2 => A>>1 ; A/2\n  example: n//2 => n>>1\n"
ODD_VALUES = pattern(
    "(),[],{},'',b'',1j,1e999,[*a],{**a},f'{a:{b}}',max(t),range(),range(*a),zip(),str(),(yield),"
    "(a:=1),lambda*,a:a,a[:],a<b<c,''.split(''),'{}{'.format(),[-1,0,300],['',''],x.append()"
).last.value.items
ODD_STATEMENTS = pattern(
    "pass;return;break;continue;raise;yield;a=b=[];()=();*a,b=c,d;a.b+=1;import a.b;t=max(t)\n"
    "if a:continue\nfor()in(),():0\n@a\ndef f(x):return x\ntry:a\nfinally:b"
).statements


def parsed(source, version=(3, 11)):
    return ParsedSource(pattern(source), Writer(version, 127), None)


def proposals(source, version=(3, 11), every=None):
    program, every = parsed(source, version), every or Tricks(version, parsed_here)
    found = (each for wide in (False, True) for each in every.proposals(program, wide))
    return {every.spelled(program, proposal) for proposal in found}


def by_own(text, source, version=(3, 11)):
    program, catalogue = parsed(source, version), Catalogue(notation.read(text, "own"), version)
    return {program.spelled(tree) for _, tree in catalogue.proposals(program)}


def test_each_pattern_matches_itself_and_does_what_its_examples_say():
    assert len(applying.bundled()) > 50
    for trick in (*applying.bundled(), *modules.stand_ins()):
        applying.check(trick)


def test_each_coded_trick_does_what_its_examples_say():
    assert len(CODED) > 25
    for coded in CODED:
        assert coded.examples, coded.trick
        for before, after in (example.split(" => ") for example in coded.examples):
            program = parsed(before)
            made = set(map(program.spelled, coded.propose(program)))
            assert program.spelled(pattern(after)) in made, coded.trick


@pytest.mark.parametrize("symbol", ["+", "-", "*", "/", "//", "%", "|", "^", "&", "<<", ">>", "**"])
def test_every_operator_has_its_augmented_assignment(symbol):
    assert f"n{symbol}=2" in proposals(f"n=n{symbol}2")


@pytest.mark.parametrize(
    "head",
    [
        "@dataclass\nclass Box:\n size:int=0\n def f(box):",
        "with open(0)as file:",
        "match box:\n case Box(size):",
    ],
)
def test_tricks_apply_beside_newer_syntax(head):
    made = proposals(f"{head}total=total//2")
    assert any(source.endswith(":total//=2") for source in filter(None, made))
    assert any("total" not in source and source.endswith("//2") for source in filter(None, made))


@pytest.mark.parametrize(
    "table",
    [
        {"I": 1, "V": 5, "X": 10, "L": 50},
        {"(": ")", "[": "]", "{": "}"},
        {"red": 2, "green": 0, "blue": 1, "grey": 2},
        {"1": 0, "4": 1, "8": 2},
        {400: "a", 7: "b", -3: "a", 52: "c"},
    ],
)
def test_each_shorter_lookup_has_the_value_of_every_key(table):
    program = parsed(f"{table}[k]")
    made = {program.spelled(tree) for tree in lookups.pack_lookups(program)}
    assert min(map(len, made)) < len(program.spelled(program.tree))
    with no_warnings():
        for source in made:
            assert {key: eval(source, {"k": key}) for key in table} == table, source


def test_a_letter_matches_the_same_expression_each_time():
    assert "a*(b+c)" in proposals("a*b+a*c")
    assert "a*(b+c)" not in proposals("a*b+d*c")


def test_tricks_reach_into_code_in_strings():
    assert "exec('n/=2;'*9)" in proposals("exec('n=n/2;'*9)")
    assert "eval('-~n*2')" in proposals("eval('(n+1)*2')")


def test_an_example_needs_no_version_and_an_arrow_may_be_in_a_string(tmp_path):
    text = "trick: t\npython 2: f('=>',A) => repr(A)\nexample: f('=>',x) => repr(x)"
    (tmp_path / "own.txt").write_text(text)
    assert applying.load(tmp_path / "own.txt")[0].rewrites[0].python == (2, 0)


@pytest.fixture(params=["raises", "makes no program"])
def faulty_trick(monkeypatch, request):
    def propose(program):
        yield [][0] if request.param == "raises" else py.Block([py.Name("a")])

    faulty = CODED[0]._replace(trick=Trick("idiom", "faulty"), propose=propose)
    monkeypatch.setattr(tricks, "CODED", [faulty, faulty, *CODED])


@pytest.mark.usefixtures("faulty_trick")
def test_a_fault_in_a_trick_fails_a_test():
    with pytest.raises(pytest.fail.Exception, match=r"IndexError|not a statement"):
        proposals("n=n/2")


@pytest.mark.usefixtures("faulty_trick", "faults_are_survived")
def test_a_fault_in_a_trick_warns_once_and_does_not_stop_the_others():
    with events.listening((heard := []).append):
        assert "n/=2" in proposals("n=n/2")
    assert [(each.kind, "`faulty`" in each.text) for each in heard] == [("warning", True)]


@pytest.mark.parametrize(
    "source",
    [
        "def f(n):\n for c in str():n+=1",
        "g=lambda x:-x;[](g,a)",
        "for x,y in zip(a,b):f(x,y)",
        "f'{a:{b}}',{1j:2},{1e999:1}",
        "def f(a,/):\n while a:a-=1",
        "@a\ndef f(x):return x",
        "async def f():\n async for a in range(3):[b async for b in a]",
    ],
)
def test_no_trick_is_at_fault_on_odd_syntax(source):
    assert any(proposals(source))


def test_no_trick_is_at_fault_on_its_example_with_an_odd_part():
    chance, every, tried = random.Random(0), Tricks((3, 11), parsed_here), 0
    for before in (each.split(" => ")[0] for coded in CODED for each in coded.examples * 2):
        places = of_kind(parsed(before).places, py.Expression, py.Statement)
        place, node = chance.choice(places)
        odd = ODD_STATEMENTS if isinstance(node, py.Statement) else ODD_VALUES
        source = parsed(before).spelled(place.put(chance.choice(odd)))
        if source and parsed_here(source):
            assert any(proposals(source, every=every)), source
            tried += 1
    assert tried > 200


@pytest.mark.parametrize(
    ("rewrite", "made"),
    [
        ("f(AA) => AA+1", {"f();a+1;f(a,b)"}),
        ("f(AA) => SUB(x*x,x,AA)", {"f();a*a;f(a,b)"}),
        ("f(AA) => AA", {"f(a);f(a,b)"}),
        ("f(A);BODY => g(BODY)", {"f();g();f(a,b)"}),
        ("f(AROUND(A)) => [AROUND]", set()),
    ],
)
def test_a_run_is_put_only_where_it_can_stand(rewrite, made):
    assert by_own(f"trick: t\n{rewrite}\nexample: a => a", "f();f(a);f(a,b)") == made


def test_a_rewrite_applies_only_to_its_versions():
    text = "trick: t\npython 2: f(A) => A+2\npython 3: f(A) => A+3\npython 3.8: f(A) => A+38\n"
    text += "example: f(x) => x+3"
    assert by_own(text, "f(x)", (2, 7)) == {"x+2"}
    assert by_own(text, "f(x)", (3, 7)) == {"x+3"}
    assert by_own(text, "f(x)", (3, 11)) == {"x+3", "x+38"}


@pytest.mark.parametrize(
    "data",
    [
        HALVING.replace("\n", "\r\n").encode("utf-8-sig"),
        HALVING.encode("utf-16"),
        HALVING.replace(" ", "\xa0").encode(),
        f"```\n# mine\n\n{HALVING.replace('trick:', 'Trick :')}\n```".encode(),
        HALVING.replace("  ", "\t").replace(" => ", "=>").encode(),
    ],
)
def test_a_file_of_tricks_as_users_save_it(tmp_path, data):
    (tmp_path / "own.txt").write_bytes(data)
    (trick,) = applying.load(tmp_path / "own.txt")
    assert (trick.name, len(trick.rewrites[0].replacements)) == ("halve", 2)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "it has no tricks"),
        ("A => B", "line 1: the file must start with"),
        ("trick: t\nA//2 => A>>1", "line 1: a trick needs a name, a rewrite and an example"),
        (HALVING.replace("=> A>>1", "-> A>>1"), "line 2: expected PATTERN => REPLACEMENT"),
        (HALVING.replace("A/2", "A/"), "line 2: `A/` is not Python 3"),
        (HALVING.replace("A/2", "B/2"), "line 2: B is in a replacement but not in the pattern"),
        (HALVING.replace("n>>1", "n>>2"), "line 3: the trick gives n/2 ; n>>1, not n>>2"),
        (HALVING.replace("A>>1 ; A/2", "SUB()"), "line 2: SUB takes three arguments"),
        (HALVING.replace("A//2 =>", "AROUND(A) =>"), "line 2: .* cannot begin with AROUND"),
        (HALVING.replace("A//2 =>", "A//DIGIT =>"), "line 2: DIGIT is for a replacement"),
        (HALVING.replace("A", "x"), "line 3: .* only capitals stand for other code"),
    ],
)
def test_a_faulty_file_of_tricks_names_the_line_and_the_cause(tmp_path, text, cause):
    (tmp_path / "own.txt").write_text(text)
    with pytest.raises(api.InputError, match=f"own.txt.* {cause}"):
        applying.load(tmp_path / "own.txt")
