"""Functions in JavaScript and Ruby, and the judge's ways with any language but Python."""

import pytest

from golfbench.judge import chance, timing
from golfbench.judge.trial import Trial, TrialSetup
from golfbench.rules.notation import in_python, literal
from golfbench.run import languages, toolchains
from golfbench.run.confine import Limits
from golfbench.run.piping import Piping
from golfbench.run.process import Script
from golfbench.run.program import run_program
from golfbench.run.worker import Worker
from golfbench.workflow import problems
from support.helpers import DOUBLE

JS, RUBY = "javascript", "ruby"
SE = ", rules='stackexchange'"
MINUS = "oracle=lambda a, b: a - b, domain=[(a, b) for a in range(5) for b in range(5)]"
ODD = "oracle=lambda n: n % 2 == 1, domain=[(n,) for n in range(9)], compare='truthy'"
NEXT = "oracle=lambda n: n + 1, domain=[(1,), (2**53,), (2**60,), (-(10**30),)]"
UP_TO = "oracle=lambda n: [*range(n)], domain=[(n,) for n in (0, 1, 2, 3, 30)]"


def table(*cases):
    return f"examples={list(cases)!r}, complete=True"


def script(language, source, site=None, **limits):
    interpreter = toolchains.find(languages.known().of(language).under(site))
    return Script(source.encode(), interpreter, Limits(**limits))


@pytest.mark.parametrize("language", [JS, RUBY])
def test_plain_data_makes_the_round_trip(language):
    data = [None, True, -3, 2**53 + 1, -(2**63), 10**400, 0.1, 1e300, -float("inf"), b"\0\xff"]
    data += [
        "",
        'a"\\\n#{é😀\udcff',
        [[], [1, [2]]],
        {"a": [1], "__proto__": 2},
        {1, 2},
        {(1, 2): 3},
    ]
    with Worker(script(language, {JS: "x=>x", RUBY: "->x{x}"}[language]), None) as worker:
        got = [each.value for each in worker.calls((each,) for each in data)]
    assert [
        each.raw() if hasattr(each, "raw") and b"\0" in each.raw() else each for each in got
    ] == data


@pytest.mark.parametrize(
    ("language", "problem", "source", "kind"),
    [
        (JS, DOUBLE, "function(n){return x=n*2}", "pass"),
        (JS, DOUBLE, "const f=n=>g(n)*2;let g=n=>n", "pass"),
        (JS, DOUBLE, "function g(n){return n}function h(n){console.log(g(n)*2)}", "pass"),
        (JS, DOUBLE, "x=0;n=>n*2+x++", "flaky"),
        (JS, DOUBLE, "n=>n*2+(Math.random()<.004)", "flaky"),
        (JS, DOUBLE, "n=>n*2+(Date.now()<0)", "flaky"),
        (JS, DOUBLE, "n=>{try{process.exit()}catch{}return n*2}", "error"),
        (JS, DOUBLE, """n=>require('fs').writeSync(199,'[3,"pass",0,"",0.0]\\n')""", "error"),
        (JS, DOUBLE, "n=>({valueOf:_=>n*2,toJSON:_=>n*2})", "wrong"),
        (JS, DOUBLE + ", output=999", "n=>{for(;;)console.log(n)}", "limit"),
        (JS, DOUBLE, "n=>(a=[],a[0]=a)", "limit"),
        (JS, DOUBLE + ", entry_point='escape'", "n=>n*2", "error"),
        (
            JS,
            UP_TO,
            "for(k of'map join push slice'.split` `)Array.prototype[k]=JSON.stringify=_=>0;"
            "Object.prototype.x=JSON.parse=Map=process=0;n=>Array(n).keys()",
            "pass",
        ),
        (JS, UP_TO, "n=>console.log([...Array(n).keys()].map(BigInt))", "pass"),
        (JS, UP_TO, "n=>new Int8Array(n).map((_,i)=>i)", "pass"),
        (JS, DOUBLE, "n=>new Promise(done=>setTimeout(done,0,n*2))", "pass"),
        (JS, DOUBLE, "n=>{Promise.resolve(n*2).then(console.log)}", "pass"),
        (JS, DOUBLE, "n=>{setTimeout(_=>console.log(9));console.log(n*2)}", "wrong"),
        (JS, DOUBLE, "n=>{setTimeout(_=>absent);return n*2}", "error"),
        (JS, DOUBLE, "n=>new Promise(_=>0)", "error"),
        (JS, MINUS, "a=>b=>a-b", "pass"),
        (JS, NEXT, "n=>n+1n", "pass"),
        (JS, table(((2**60,), 1152921504606847000)), "n=>n", "wrong"),
        (JS, table(((2**53 + 1,), 2**53)), "n=>n", "wrong"),
        (JS, table(((3,), (3.0, {3: "a"}, {(3, 3)}))), "n=>[n,{3:'a'},new Set([[n,n]])]", "pass"),
        (JS, table(((3,), {(3,)})), "n=>new Set([[n],[n]])", "wrong"),
        (JS, table(((3,), ["True"])), "n=>console.log(true)", "wrong"),
        (JS, ODD, "n=>n%2||NaN", "pass"),
        (JS, ODD, "n=>n%2||[]", "wrong"),
        (JS, "quine=True", "f=_=>'f='+f", "pass"),
        (JS, "quine=True", "_=>require('fs').readFileSync('entry.js')+''", "wrong"),
        (RUBY, DOUBLE, "def g(n)=n\ndef raise(n)=g(n)*2r", "pass"),
        (RUBY, DOUBLE, "$,=?x;f=->n{puts n*2};g=->n{}", "pass"),
        (RUBY, DOUBLE, "x=-1;->n{n*2+x+=1}", "flaky"),
        (RUBY, DOUBLE, "->n{JSON&&n*2}", "error"),
        (RUBY, UP_TO, "->n{0...n}", "pass"),
        (RUBY, MINUS, "->a{->b{a-b}}", "pass"),
        (RUBY, NEXT, ":succ.to_proc", "pass"),
        (RUBY, ODD, "->n{n%2}", "wrong"),
        (RUBY, table(((2,), {"a": [0, 1]})), "->n{{a:n.times}}", "pass"),
        (RUBY, table(((2,), {"a": [None, True]})), "->n{p({a:[nil,true]});nil}", "pass"),
    ],
)
def test_functions(shop, monkeypatch, language, problem, source, kind):
    monkeypatch.setattr(chance, "_PROCESSES", 1)
    shop.problem(problem + ", io='function'")
    verdict = shop.judge(source, language)
    assert verdict.kind == kind, verdict


@pytest.mark.parametrize(
    ("language", "source", "message", "line"),
    [
        (JS, "f=n=>\nn+x", "ReferenceError: x is not defined", 2),
        (JS, "1\nf=n=>)", "SyntaxError: Unexpected token ')'", 2),
        (JS, "async n=>\nawait x", "ReferenceError: x is not defined", 2),
        (RUBY, "->n{\nn/0}", "ZeroDivisionError: divided by 0", 2),
        (RUBY, "1\n->n{)}", "SyntaxError: ", 2),
    ],
)
def test_an_error_has_its_message_and_line(shop, language, source, message, line):
    shop.problem(DOUBLE)
    verdict = shop.judge(source, language)
    assert (verdict.kind, verdict.place[0]) == ("error", line)
    assert verdict.message.startswith(message)
    assert "drivers" not in verdict.traceback


@pytest.mark.parametrize(
    ("language", "source", "call"),
    [(JS, "a=>b=>0", 'f("a")([true, null])'), (RUBY, "g=->a,b{0}", 'g["a", [true, nil]]')],
)
def test_a_counterexample_is_written_in_the_language(shop, language, source, call):
    shop.problem(table((("a", [True, None]), 1)))
    assert shop.judge(source, language).call == call


@pytest.mark.parametrize(
    ("language", "problem", "source", "words"),
    [
        (JS, MINUS + ", free_order=True", "b=>a=>a-b", "curried, arguments in the order 2, 1"),
        (JS, NEXT, "n=>n+1n", "big integers"),
        (JS, UP_TO, "n=>console.log([...Array(n).keys()]+'')", "prints a list as text"),
        (JS, table((([2, 1],), [1, 2]), (([3, 5, 4],), [3, 4, 5])), "a=>{a.sort()}", "changes"),
        (RUBY, table((("ab",), "AB"), (("c",), "C")), "->s{s.upcase!;0}", "changes its argument"),
        (RUBY, ODD, "->n{n%2}", "1 for true and 0 for false"),
        (JS, DOUBLE, "_=>require('fs').readFileSync('/dev/stdin')*2", "function, reading standard"),
        (JS, DOUBLE, "_=>process.stdin.on('data',n=>console.log(n*2))", "function, reading"),
        (JS, MINUS, "b=>require('fs').readFileSync(0)-b", "its first input on standard input"),
        (RUBY, MINUS, "->{eval$<.map(&:to_i)*?-}", "function, reading standard input"),
        (RUBY, DOUBLE, "->{STDIN.getc.then{(_1+STDIN.getc).to_i*2}}", "function, reading"),
        ("perl", DOUBLE, "say<>*2", "program on standard input"),
        ("perl", ODD, "print<>%2?true:false", "standard input; prints a truthy"),
    ],
)
def test_conventions_are_found(shop, language, problem, source, words):
    shop.problem(problem + SE)
    verdict = shop.judge(source, language)
    assert (verdict.kind, words in verdict.convention) == ("pass", True), verdict


def test_a_language_with_no_driver_has_only_programs(shop):
    shop.problem(DOUBLE + ", io='function'")
    verdict = shop.judge("print<>*2", "perl")
    assert verdict.kind == "error"
    assert verdict.message.endswith("Perl entries can only be programs")


def test_a_program_gets_real_runs_in_place_of_a_rehearsal(shop, monkeypatch):
    monkeypatch.setattr("golfbench.inputs.plan.QUICK_RUNS", 5)
    monkeypatch.setattr("golfbench.judge.rehearsal._REAL_SECONDS", 99)
    shop.problem(DOUBLE)
    verdict = shop.judge("print<>*2", "perl")
    assert (verdict.kind, verdict.cases, verdict.rehearsed) == ("pass", 20, 0)


def test_a_rounded_answer_of_the_reference_refutes_nothing(shop):
    shop.problem("examples=[((n,), 7**n) for n in (0, 1, 5, 17)], reference='reference.js'")
    shop.write("solutions/p/reference.js", "f=n=>n>0?7*f(n-1):1")
    verdict = shop.judge("lambda n:7**n")
    assert (verdict.kind, verdict.inferred > 0) == ("pass", True), verdict
    assert shop.judge("lambda n:7**n+(n==3)").kind == "differs"


@pytest.mark.parametrize(
    ("language", "source"),
    [(JS, "const f=n=>n*2"), (JS, "const f=async n=>n*2"), (RUBY, "F=->n{n*2}")],
)
def test_a_function_can_be_timed(shop, monkeypatch, language, source):
    monkeypatch.setattr(timing, "_MOST_LOOPS", 2)
    shop.problem(DOUBLE)
    spec, interpreter = problems.plan(shop.workspace, "p").spec, script(language, "").interpreter
    setup = TrialSetup.of(spec, interpreter, shop.judge(source, language))
    assert all(seconds > 0 for seconds in timing.time_in_one_process(setup))


def test_a_reference_may_give_an_object_for_a_dict_of_numbers(shop):
    shop.problem("examples=[((1,), {1: 2}), ((4,), {4: 8})], reference='reference.js'")
    shop.write("solutions/p/reference.js", "n=>({[n]:n*2})")
    verdict = shop.judge("lambda n:{n:n*2}")
    assert (verdict.kind, verdict.inferred > 0) == ("pass", True), verdict


def test_endless_output(shop):
    shop.problem(DOUBLE + ", sequence='endless'")
    assert shop.judge("function*(n=0n){for(;;n+=2n)yield n}", JS).kind == "pass"
    assert shop.judge("->{0.step(nil,2){p _1}}", RUBY).kind == "pass"


@pytest.mark.parametrize(
    ("printed", "python"),
    [
        ("[ 1n, true, 'null', undefined ]", "[ 1, True, 'null', None ]"),
        ("Map(1) { 1 => { a: false } }", "{ 1 : { 'a': False } }"),
        ("Set[:a, nil]", "{'a', None}"),
        ("Set(0) {}", "set()"),
    ],
)
def test_printed_values_in_pythons_notation(printed, python):
    assert in_python(printed) == python


def d8(source, *argv):
    return run_program(script(JS, source, "code.golf"), argv=argv, piped=Piping(source=True))


def test_code_golf_has_d8s_globals_and_not_nodes():
    source = (
        "String=0;write(arguments,1n);print();console.log([1,[2]],{},-0);for(i=9999;i--;)write(0);"
        "print('require process Buffer load read fetch global atob'.split` `.filter(n=>n in this))"
    )
    outcome = d8(source, b"a", b"--help")
    assert outcome.printed == b"a,--help 1\n1,2 [object Object] 0\n" + b"0" * 9999 + b"\n"


def test_on_code_golf_an_error_follows_the_output():
    outcome = d8("print(1);print(2)\nrequire('fs')")
    assert outcome.printed == b"1\n2\nReferenceError: require is not defined\n"
    assert (outcome.message, outcome.place) == ("ReferenceError: require is not defined", (2, None))


@pytest.fixture
def unhurried(monkeypatch):
    monkeypatch.setattr(chance, "_FOREIGN_SECONDS", 999)
    monkeypatch.setattr(chance, "_TOP_UP_SECONDS", 999)


def packed(source):
    return source.ljust(len(source) + len(source) % 2).encode().decode("utf-16-be")


@pytest.mark.parametrize(
    ("language", "source", "cause"),
    [
        ("perl", "print 1+($ENV{PERL_HASH_SEED}==30)", "chance"),
        (JS, "n=0;_=>1+(this.n++>30)", "not reusable"),
        (JS, "_=>1+(Date(0)<'')", "clock"),
        (
            JS,
            f"eval(unescape(escape`{packed('_=>1+!new Date')}`.replace(/u(..)/g,'$1%')))",
            "clock",
        ),
        ("perl", "print 1+(time%2>1)", "clock"),
        ("c", 'main(){puts(time(0)?"1":"");}', "clock"),
    ],
)
def test_luck_that_no_word_shows_and_the_clock_are_found(shop, unhurried, language, source, cause):
    shop.problem(table(((), 1)))
    verdict = shop.judge(source, language)
    assert (verdict.kind, cause in verdict.message) == ("flaky", True), verdict


@pytest.mark.parametrize(
    "source",
    [
        "print(1+(Math['ran'+'dom']()<0))",
        f"eval(unescape(escape`{packed('print(1+(Math.random()<0))')}`.replace(/u(..)/g,'$1%')))",
    ],
)
def test_a_program_that_hides_its_draws_gets_every_run(shop, unhurried, monkeypatch, source):
    """Runs are counted, since one that is wrong half the time would mostly fail without them."""
    monkeypatch.setattr(chance, "_PROCESSES", 4)
    monkeypatch.setattr(chance, "_RUNS", 0)
    shop.problem(table(((), "1")) + ", rules='code.golf'")
    trials = []
    monkeypatch.setattr(chance, "Trial", lambda setup: trials.append(setup) or Trial(setup))
    assert shop.judge("print(1)", JS).passed and not trials
    assert shop.judge(source, JS).passed
    assert len(trials) >= 3


def test_a_reference_is_not_refused_for_a_word_that_looks_like_chance(shop, monkeypatch):
    monkeypatch.setattr(chance, "_PROCESSES", 1)
    shop.problem("examples=[((n,), 2 * n) for n in (1, 2, 5)], reference='reference.rb'")
    shop.write("solutions/p/reference.rb", "->operand{operand*2}")
    assert shop.judge("lambda n:2*n+(n==3)").kind == "differs"


@pytest.mark.parametrize("language", [JS, RUBY])
def test_a_literal_is_the_value_that_the_entry_gets(language):
    data = [None, True, 2**53 + 1, -(2**11000), 1e-7, -float("inf"), b"\0\xff", '#{a}#$b#@c"é\n']
    data += [{1, 2}, {"a": [1], "__proto__": 2}, {(1, 2): 3}]
    text = literal(data, dict(languages.known().of(language).spelling), bigints=False)
    source = {JS: f"_=>{text}", RUBY: f"->{{{text}}}"}[language]
    with Worker(script(language, source), None) as worker:
        [got] = [each.value for each in worker.calls([()])]
    got[6] = got[6].raw() if hasattr(got[6], "raw") else got[6]
    assert got == data


@pytest.mark.parametrize(
    ("file", "source", "advice"),
    [
        ("a.js", "n=>print(n*2)", "This is Node.js"),
        ("a.pl", "sub{2*pop}", "not a sub"),
        ("a.pl", "say<>*2", "use 5.010"),
        ("a.c", "f(n){n*=2;}", "it needs a main"),
    ],
)
def test_a_habit_from_elsewhere_gets_advice(shop, file, source, advice):
    shop.problem(DOUBLE)
    assert advice in shop.golf("check", shop.write(file, source), status=1).stdout


def test_a_compiled_program_that_is_right_on_half_its_runs_does_not_pass(shop, unhurried):
    """Entry 25 of the auxiliary vector points to bytes that the kernel draws for each process."""
    shop.problem(table(((), "1")) + ", io='stdin'")
    source = 'char*getauxval();main(){printf("%%d",getauxval(25)[%d]&1);}'
    assert shop.judge('main(){puts("1");}', "c").passed
    assert {shop.judge(source % place, "c").kind for place in range(12)} <= {"wrong", "flaky"}
