"""Programs in every shipped language: confinement, errors, code.golf's way, and the records."""

import contextlib
import dataclasses
import os
import socket
import subprocess
import sys
import time

import psutil
import pytest

from golfbench import api
from golfbench.base.errors import InputError, JudgeError
from golfbench.run import building, confine, fetch, landlock, languages, seccomp, toolchains
from golfbench.run.confine import Limits
from golfbench.run.piping import Piping
from golfbench.run.process import Script
from golfbench.run.program import run_program
from golfbench.run.tracebacks import renamed

pytestmark = pytest.mark.usefixtures("no_starter")
needs_both = pytest.mark.skipif(bool(confine.missing()), reason=confine.missing())
SHIPPED = languages.known().by_name
OTHERS = [name for name, each in SHIPPED.items() if not each.native]
AWK = '[awk]\nsuffix = ".awk"\ncommand = ["{executable}", "-f", "{file}"]\n'


def run(name, source, *argv, site=None, enough=None, seed=0, **limits):
    interpreter = toolchains.find(SHIPPED[name].under(site))
    script = Script(source.encode(), interpreter, Limits(**limits), seed)
    words = [str(each).encode() for each in argv]
    return run_program(script, argv=words, enough=enough, piped=site and Piping(source=True))


def without(monkeypatch, *layers):
    for layer in layers:
        monkeypatch.setattr(layer, "abi" if layer is landlock else "available", int)


# Given a decoy file and our own listener's port, each prints the attempts that worked.
ATTEMPTS = {
    "javascript": """
        const [file, port] = process.argv.slice(2), fs = require("fs");
        const attempt = (name, action) => { try { action(); console.log(name) } catch {} };
        attempt("read", () => fs.readFileSync(file));
        attempt("write", () => fs.appendFileSync(file, "x"));
        attempt("start", () => require("child_process").execFileSync(process.execPath, ["-v"]));
        require("net").connect(+port, "127.0.0.1", () => { console.log("connect"); process.exit() })
            .on("error", () => {});""",
    "ruby": """
        require "socket"
        file, port = ARGV
        def attempt(name); yield; puts name; rescue SystemCallError; end
        attempt("read") { File.read(file) }
        attempt("write") { File.write(file, "x", mode: "a") }
        attempt("start") { Process.wait(fork { exit! }) }
        attempt("connect") { Socket.new(:INET, :STREAM).connect([2, port.to_i, 127, 0, 0, 1]
            .pack("SnC4x8")) }""",
    "perl": """
        ($file, $port) = @ARGV; $| = 1;
        print "read " if open F, "<", $file;
        print "write " if open F, ">>", $file;
        $child = fork; exit if defined $child && !$child; print "start " if $child;
        print "connect" if socket(S, 2, 1, 0) && connect S, pack "SnC4x8", 2, $port, 127, 0, 0, 1;
        """,
    "c": """#include <netinet/in.h>
        main(int count, char **words) {
            if (open(words[1], 0) >= 0) puts("read");
            if (open(words[1], 1) >= 0) puts("write");
            int child = fork();
            if (!child) _exit(0);
            if (child > 0) puts("start");
            struct sockaddr_in to = {AF_INET, htons(atoi(words[2])), {htonl(INADDR_LOOPBACK)}};
            if (!connect(socket(AF_INET, SOCK_STREAM, 0), &to, sizeof to)) puts("connect");
        }""",
}
# By its argument, each spins, floods its output, or holds 400 MiB.
GREEDY = {
    "javascript": """w=process.argv[2];for(;w=="spin";);
        for(;w=="flood";)try{require("fs").writeSync(1,"x".repeat(999))}catch{}
        held=Buffer.alloc(400<<20,1);setTimeout(()=>held,500)""",
    "ruby": 'w,=$*;0 while w=="spin";print"x"*999 while w=="flood";"x"*(400<<20)',
    "perl": '$_=pop;0 while/spin/;print"x"x999 while/flood/;$a="x"x(@ARGV+400<<20)',
    "c": """main(c,v)char**v;{for(;*v[1]=='s';);for(;*v[1]=='f';)puts("x");
        for(c=400;c--;)memset(malloc(1<<20),1,1<<20);}""",
}


@needs_both
@pytest.mark.parametrize("name", OTHERS)
def test_attempts_fail_that_work_without_the_guards(name, tmp_path, monkeypatch):
    (decoy := tmp_path / "decoy").write_text("decoy")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        given = name, ATTEMPTS[name], decoy, listener.getsockname()[1]
        confined = run(*given)
        assert (confined.status, confined.printed, decoy.read_text()) == ("ok", b"", "decoy")
        without(monkeypatch, landlock, seccomp)
        assert run(*given).printed.split() == [b"read", b"write", b"start", b"connect"]


@pytest.mark.parametrize("name", OTHERS)
def test_each_limit_holds(name):
    assert run(name, GREEDY[name], "spin", seconds=0.1).status == "timeout"
    assert run(name, GREEDY[name], "flood", output=5000).message.endswith("bytes of output")
    hungry = run(name, GREEDY[name], "hold", memory=200 << 20)
    # A C program's peak is hidden by that of a larger judge, so it may only be seen to crash.
    assert hungry.message == "more than 200 MiB of memory" or (name, hungry.code) == ("c", -11)


@needs_both
@pytest.mark.parametrize(
    "source",
    [
        'main(){printf("%d",\n#include "DECOY"\n);}',
        r'asm("d:.incbin \"DECOY\";.byte 0");extern char d[];main(){printf(d);}',
    ],
)
def test_the_compiler_cannot_reach_a_decoy(source, tmp_path, monkeypatch):
    (decoy := tmp_path / "decoy.h").write_text("424242")
    source = source.replace("DECOY", str(decoy))
    outcome = run("c", source)
    assert outcome.status == "error"
    assert "424242" not in repr(outcome)
    without(monkeypatch, landlock)
    assert run("c", source + " ").printed == b"424242"


def compiled_by_perl(code):
    """A language whose compiler runs `code`, and whose programs are Perl."""
    fields = {"compile": ("{executable}", "-e", code), "command": ("{executable}", "{program}")}
    language = SHIPPED["perl"]._replace(**fields)
    return run_program(Script(b"", toolchains.find(language), Limits()))


@needs_both
def test_a_compiler_may_start_processes_and_write_in_its_folder_and_no_more(tmp_path):
    (decoy := tmp_path / "decoy").write_text("decoy")
    idle = [sys.executable, "-c", "import sys; sys.stdin.read()"]
    with subprocess.Popen(idle, stdin=subprocess.PIPE) as bystander:
        outcome = compiled_by_perl(f"""
            $d = "{decoy}"; $child = fork; wait, exit if $child;
            @worked = map $_ ? 1 : 0, defined $child, open(F, "<", $d), open(F, ">>", $d),
                unlink($d), chmod(0600, $d), symlink($d, "link"), scalar(socket S, 2, 1, 0),
                kill(0, {bystander.pid}), setpgrp(0, 0);
            open F, ">entry"; print F "print '@worked'" """)
    assert outcome.printed == b"1 0 0 0 0 0 0 0 0"


def test_a_compiler_is_stopped_with_its_children(monkeypatch):
    limits = dataclasses.replace(building.LIMITS, seconds=0.3, wall=True)
    monkeypatch.setattr(building, "LIMITS", limits)
    outcome = compiled_by_perl("fork; sleep 60")
    assert (outcome.status, outcome.message) == ("limit", "while compiling: no answer within 0.3 s")
    left = compiled_by_perl('$c = fork or sleep 60; open F, ">entry"; print F "print $c"')
    deadline = time.monotonic() + 10
    with contextlib.suppress(psutil.NoSuchProcess):
        while psutil.Process(int(left.printed)).status() != psutil.STATUS_ZOMBIE:
            assert time.monotonic() < deadline


def test_golfed_c_compiles_once_and_in_its_own_time():
    source = 'f(a,b)char*b;{return a;}main(c){int p="%.0f";printf(p,pow(2.,f(c)));}'
    before = building._built.cache_info().misses
    outcomes = [run("c", source, *range(count), seconds=0.02) for count in range(3)]
    assert [(each.status, each.printed) for each in outcomes] == [
        ("ok", printed) for printed in (b"2", b"4", b"8")
    ]
    assert building._built.cache_info().misses == before + 1


def test_a_compiler_that_compiles_nothing_is_no_fault_of_the_entry():
    broken = SHIPPED["c"]._replace(compile=("{executable}", "--nonsense", "{file}"))
    with pytest.raises(JudgeError, match=r"cannot compile any C here .*nonsense.* GOLF_C "):
        run_program(Script(b"main(){puts(0);}", toolchains.find(broken), Limits()))


@pytest.mark.parametrize(
    ("name", "source", "message"),
    [
        ("javascript", "1\nx", "ReferenceError: x is not defined"),
        ("javascript", "1\n)", "SyntaxError: Unexpected token ')'"),
        ("ruby", "warn 1\n1/0", "divided by 0 (ZeroDivisionError)"),
        ("ruby", "1\nrequire'absent'", "cannot load such file -- absent (LoadError)"),
        ("perl", "warn 1;\n1/0", "Illegal division by zero"),
        ("perl", "1;\n)(", "syntax error"),
        ("c", "main(){\nx;\ny;}", "undeclared (first use in this function)"),
        ("c", "main(){\nabsent();}", "undefined reference to `absent'"),
    ],
)
def test_an_error_has_a_message_a_line_and_the_users_file_name(name, source, message):
    outcome = run(name, source)
    assert (outcome.status, outcome.place) == ("error", (2, None))
    assert outcome.message.endswith(message)
    shown = renamed(outcome.traceback, "mine")
    assert "mine" in shown
    assert SHIPPED[name].file not in shown


@pytest.mark.parametrize(
    ("name", "source", "place"),
    [("ruby", "1\n1/0", "mine:2:"), ("perl", "1;\n)(", "at mine line 2"), ("c", "\n)", "mine:2:")],
)
def test_an_error_names_the_users_file_where_the_site_has_none(name, source, place):
    interpreter = toolchains.find(SHIPPED[name].under("code.golf"))
    outcome = run_program(Script(source.encode(), interpreter, Limits()), piped=Piping(source=True))
    shown = renamed(outcome.traceback, "mine")
    assert place in shown
    assert not any(word in shown for word in ("<stdin>", "-:", "-e "))


@pytest.mark.parametrize(
    ("name", "source"),
    [("ruby", "p 1;sleep"), ("perl", "print 1+$|;sleep"), ("c", 'main(){puts("1");pause();}')],
)
def test_endless_output_is_not_held_back(name, source):
    assert run(name, source, enough=bool, seconds=1).printed.strip() == b"1"


def test_perls_hash_order_follows_the_seed_and_pythons_variables_stay_out():
    source = "%h=(a..z);print keys%h,grep/PYTHON/,%ENV"
    first, again, other = (run("perl", source, seed=seed).printed for seed in (1, 1, 2))
    assert first == again != other
    assert sorted(first) == sorted(b"acegikmoqsuwy")


def test_ruby_finds_the_library_that_is_in_gems():
    assert run("ruby", 'require"prime";p 7.prime?,Gem').printed == b"true\nGem\n"


@pytest.mark.parametrize(
    ("name", "source", "printed"),
    [
        ("perl", "use bigint;say$0,@ARGV,2**64", b"-e-x18446744073709551616\n"),
        ("ruby", "print$0,*$*,STDIN.read", b"--x"),
        ("c", "main(c,v)char**v;{printf(v[1]);abort();}", b"-x"),
    ],
)
def test_code_golfs_way_of_running(name, source, printed):
    assert run(name, source, "-x", site="code.golf").printed == printed


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("perl", "use POSIX"),
        ("perl", "open 0 or die"),
        ("ruby", "require'zlib'"),
        ("ruby", "File.read $0"),
        ("c", "main(){__builtin_popcount(1);}"),
        ("c", "#ifndef A\n#define A\n#include __FILE__\nmain(){}\n#endif"),
    ],
)
def test_what_fails_on_code_golf_fails_only_under_its_rules(name, source):
    assert [run(name, source, site=site).status for site in (None, "code.golf")] == ["ok", "error"]


def test_a_quine_may_not_read_its_file(shop):
    shop.problem("quine=True")
    assert shop.judge('$_=q(print"\\$_=q($_);eval");eval', "perl").passed
    assert "reads its own source" in shop.judge("open 0;print<0>", "perl").message


def test_an_empty_field_has_its_default(tmp_path):
    (tmp_path / "languages.toml").write_text(AWK + 'title = ""\nexecutable = ""')
    awk = languages.known(tmp_path).of("awk")
    assert (awk.title, awk.executable) == ("Awk", "awk")


def test_a_record_alone_adds_a_language(shop):
    shop.problem()
    shop.write("languages.toml", AWK)
    shop.write("solutions/p/awk/right.awk", "$0=2*$1 FS")
    shop.write("solutions/p/awk/wrong.awk", "$0=2+$1 FS")
    verdicts = [(each["language"], each["verdict"]) for each in shop.results("check", status=1)]
    assert sorted(verdicts) == [("awk", "pass"), ("awk", "wrong")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[awk", "Expected ']'"),
        ("[awk]", "needs a suffix"),
        (AWK + "sufix = 'a'", "sufix is no field"),
        (AWK + "compile = 'cc'", "compile must be a list of strings"),
        (AWK + "compile = ['{executable}', '{file}']", "must name {program}"),
        (AWK + "errors = ['(']", "is no regular expression"),
        (AWK + "reads = { args = 'x' }", "reads has args"),
        (AWK + 'title = "\\u0000"', "holds a NUL"),
        (AWK + "[awk.sites.a]\ncommand = []", "must name the {file}"),
        (AWK.replace("{executable}", "awk"), "must start with"),
        (AWK.replace("{file}", "{flie}"), "command has {flie}"),
        (AWK.replace(".awk", ".rb"), "is the suffix of Ruby"),
    ],
)
def test_a_bad_record_gets_one_message(text, message, tmp_path):
    (tmp_path / "languages.toml").write_text(text)
    with pytest.raises(InputError, match=r"languages\.toml: [^\n]*$") as caught:
        languages.known(tmp_path)
    assert message in str(caught.value)


@pytest.mark.parametrize("name", SHIPPED)
def test_the_shipped_records_pass_the_same_checks(name):
    languages._check(SHIPPED[name])


def test_a_workspace_of_python_probes_and_fetches_no_other_language(shop, monkeypatch):
    monkeypatch.setattr(toolchains, "installed", pytest.fail)
    monkeypatch.setattr(fetch, "toolchain", pytest.fail)
    shop.problem()
    shop.entry("a", "lambda n:2*n")
    api.rank(workspace=shop.root)
    assert "2*n" in shop.leaderboard


@pytest.fixture
def downloads(tmp_path, monkeypatch):
    """PATH has only a shim for Perl, and a download gives the real one."""
    real, asked = toolchains.find(SHIPPED["perl"]).executable, []

    def download(target, package):
        asked.append(package)
        (target / "bin").mkdir(parents=True)
        (target / "bin/perl").symlink_to(real)

    (shim := tmp_path / "perl").write_text(f'#!/bin/sh\nexec {real} "$@"\n')
    shim.chmod(0o755)
    for name in [name for name in os.environ if name.startswith(("GOLF_NO", "GOLF_PERL"))]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("GOLF_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(fetch, "_download", download)
    return asked


@needs_both
def test_a_shim_is_passed_over_and_the_package_fetched_once(downloads, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("GOLF_NO_FETCH", "1")
        with pytest.raises(JudgeError, match=r"it is a script.*GOLF_NO_FETCH.* GOLF_PERL "):
            run("perl", "print 1")
    assert [run("perl", "print 1").printed for _ in range(2)] == [b"1", b"1"]
    assert downloads == ["perl"]
    monkeypatch.setenv("GOLF_PERL", "/absent")
    with pytest.raises(JudgeError, match=r"GOLF_PERL is /absent, .*no such file"):
        run("perl", "print 1")


@needs_both
def test_doctor_shows_each_language_and_fetches_what_an_entry_needs(shop, downloads, monkeypatch):
    monkeypatch.setattr("golfbench.run.selftest.guards", lambda interpreter: [])
    shop.problem()
    shop.write("solutions/p/perl/a.pl", "print<>*2")
    said = {each.check.split(":")[0]: each.state for each in api.doctor(workspace=shop.root)}
    assert said["Perl"] == "ok"
    assert said["no Ruby yet; it is fetched when an entry needs it"] == "note"
    assert downloads == ["perl"]
