"""Posts, links and exports in languages other than Python."""

import json
import subprocess

import pytest

from golfbench import api
from golfbench.exchange import ato, headers, links, post, reading, tio
from golfbench.exchange.permalink import Permalink
from golfbench.run.languages import known
from golfbench.workflow import problems

DOUBLE = "oracle=lambda n: 2 * n, domain=[(3,), (5,)], examples=[((3,), 6), ((5,), 10)]"


@pytest.mark.parametrize(
    ("line", "dialect", "flags"),
    [
        ("# [JavaScript (Node.js)], <s>50</s> 42 bytes", "javascript", ""),
        ("JavaScript (ES6), 50 42 bytes", "javascript", ""),
        ("**Javascript ES6 - 42 bytes**", "javascript", ""),
        ("# JavaScript (port of the Python answer), 42 bytes", "javascript", ""),
        ("## ES6, 42", "javascript", ""),
        ("# 42 bytes, Node.js", "javascript", ""),
        ("Ruby 2.7, 42 bytes", "ruby", ""),
        ("Ruby 50 42 bytes", "ruby", ""),
        ("# Ruby `-nl`, 42 bytes", "ruby", "-nl"),
        ("# Perl: 42", "perl", ""),
        ("# Perl 5.10, 42 bytes", "perl", ""),
        ("Perl 5 -p -i, 42 bytes", "perl", "-p -i"),
        ("# Perl 5 + `-MList::Util=sum`, 42 bytes", "perl", "-MList::Util=sum"),
        ("# Perl 5 with -0777, 42 bytes", "perl", "-0777"),
        ("# Perl, 42 bytes (41 + 1 for -p)", "perl", "-p"),
        ("# Perl, 41 + 1 = 42 bytes", "perl", headers.UNNAMED_FLAGS),
        ("C (gcc) (-lm), 42 bytes", "c", "-lm"),
        ("C, 42 bytes", "c", ""),
        ("# C99 function, 42 bytes", "c", ""),
    ],
)
def test_a_header_names_a_known_language_and_its_flags(line, dialect, flags):
    header = headers.parse(line)
    assert (header.dialect, " ".join(header.flags), header.claimed) == (dialect, flags, 42)


@pytest.mark.parametrize(
    "name", ["C#", "C++", "Perl 6", "Java", "Objective-C", "C shell", "JavaScript + HTML"]
)
@pytest.mark.parametrize("form", ["# {}, 1 byte", "{} (new), 10 1 bytes"])
def test_a_language_with_a_similar_name_is_skipped(name, form):
    found = reading.read_post(f"# Perl, 1 byte\n\n    1\n\n{form.format(name)}\n\n    2")
    assert [each.source for each in found.programs] == [b"1"]
    reasons = [each.reason.replace(" (new)", "") for each in found.skipped]
    assert reasons == [f"{name} is not a known language"]


def test_copied_text_tells_code_from_prose():
    found = reading.read_post(
        "Ruby, 11 bytes\nA port of my other answer\n\nputs gets\nTry it online!"
    )
    assert [each.source for each in found.programs] == [b"puts gets"]


@pytest.mark.parametrize(
    ("dialect", "start", "ids"),
    [
        ("javascript", "# JavaScript (Node.js), 3 bytes\n\n```javascript", "javascript-node node"),
        ("ruby", "# Ruby, 3 bytes\n\n```ruby", "ruby ruby"),
        ("perl", "# Perl 5, 3 bytes\n\n```perl", "perl5 perl"),
        ("c", "# C (gcc), 3 bytes\n\n```c", "c-gcc c_gcc"),
    ],
)
def test_posts_and_links_round_trip(dialect, start, ids):
    link = Permalink("", b"1\t2")
    text, urls = post.write(link, dialect), [post.url(link, dialect, s) for s in ("tio", "ato")]
    assert text.startswith(start) and [links.read(url).language for url in urls] == ids.split()
    for found in (reading.read_post(text), *map(reading.read_link, urls)):
        [program] = found.programs
        assert (program.source, program.header.dialect) == (link.code, dialect)
        assert program.header.flags == known().of(dialect).flags


def test_a_thread_is_imported_in_each_language_that_can_run(shop):
    shop.problem(DOUBLE)
    shop.write("languages.toml", '[absent]\nsuffix = ".no"\nexecutable = "no-such-program"')
    answers = {
        "Perl 5, 9 bytes": "print<>*2",
        "Python 3, 12 bytes": "lambda n:n*2",
        "Perl 5 `-p`, 5 bytes": "$_*=2",
        "Old version, 6 bytes": "$_+=$_",
        "Absent 1.0, 1 byte": "2",
    }
    text = "".join(f"# {header}\n\n    {code}\n\n" for header, code in answers.items())
    for site, name, code in ((tio, "perl5", b"$_<<=1"), (ato, "perl", b"$_*=2.")):
        text += f"# Perl, 6 bytes\n\n{site.write(Permalink(name, code, flags=('-p',)))}\n\n"
    for outcome in ("stored", "unchanged"):
        found = api.import_post(shop.write("post.md", text), workspace=shop.root, python="3")
        assert [(r.language, r.outcome) for r in found.results] == [
            ("perl", outcome),
            ("python", outcome),
        ]
    assert [each.kind for each in found.skipped] == ["flags"] * 2 + ["language"] + ["flags"] * 2
    assert all("run with -p," in each.reason for each in found.skipped if each.kind == "flags")


def test_a_golfers_export_gives_an_entry_in_each_language(shop):
    shop.problem("rules='code.golf', python='3', examples=[((), '5')]")
    rows = [
        {"hole": "p", "lang": lang, "scoring": "bytes", "code": "print(5)"}
        for lang in ("python", "perl", "c-sharp")
    ]
    file = shop.write("export.json", json.dumps({"name": "a", "solutions": rows}))
    found = api.import_post(file, workspace=shop.root)
    assert [(r.entry, r.outcome) for r in found.results] == [
        ("p/python3/a", "stored"),
        ("p/perl/a", "stored"),
    ]
    assert [each.reason for each in found.skipped] == ["c-sharp is not a known language"]


def test_a_language_of_ones_own_is_posted_without_a_link_until_it_has_an_id(shop):
    shop.problem(DOUBLE)
    record = '[camel]\nsuffix = ".cml"\nexecutable = "perl"\n'
    shop.write("languages.toml", record)
    shop.write("solutions/p/camel/a.cml", "print<>*2")
    text = api.export("p/a", workspace=shop.root).text
    assert text == "# Camel, 9 bytes\n\n```camel\nprint<>*2\n```"
    with pytest.raises(api.InputError, match=r'add tio = \["ID"\] to \[camel\]'):
        api.export("p/a", "tio", workspace=shop.root)
    shop.write("languages.toml", record + 'tio = ["perl5"]')
    [url] = links.find(api.export("p/a", workspace=shop.root).text)
    assert links.read(url) == Permalink("perl5", b"print<>*2", stdin=b"3\n")


ODD = '#{é}"'
TEXT = f"rules='stackexchange', complete=True, examples={[((ODD, 2), ODD * 2), (('a', 1), 'a')]}"
LARGE = f"rules='stackexchange', complete=True, examples={[((3,), 6), ((6**40 // 2,), 6**40)]}"
HOLE = "rules='code.golf', examples=[(('a', 'b'), 'a\\nb')]"


@pytest.mark.parametrize(
    ("keywords", "file", "source", "header", "printed"),
    [
        (DOUBLE, "javascript/a.js", "n=>n*2", b"f=", "6 10"),
        (DOUBLE, "javascript/a.js", "f=n=>n&&f(n-1)+2", b"", "6 10"),
        (DOUBLE, "javascript/a.js", "g=n=>n;n=>g(n)*2", b"", "6 10"),
        (TEXT, "javascript/a.js", "n=>s=>s.repeat(n)", b"f=", ODD * 2 + " a"),
        (HOLE, "javascript/a.js", "for(a of arguments)write(a),print()", None, "a b"),
        (DOUBLE, "ruby/a.rb", "->n{n*2}", b"f=", "6 10"),
        (DOUBLE, "ruby/a.rb", "def g(n)n*2 end", b"", "6 10"),
        (TEXT, "ruby/a.rb", "->s,n{puts s*n}", b"f=", ODD * 2 + " a"),
        (LARGE, "javascript/a.js", "n=>n*2n", b"f=", f"6n {6**40}n"),
        (HOLE, "perl/a.pl", "say for@ARGV", None, "a b"),
        (DOUBLE, "javascript/a.js", 'console.log(require("fs").readFileSync(0)*2)', b"", "6"),
    ],
)
def test_links_run_the_examples(shop, keywords, file, source, header, printed):
    shop.problem(keywords)
    shop.write(f"solutions/p/{file}", source)
    result = api.export("p/a", "ato", workspace=shop.root)
    link = links.read(result.text)
    assert link.code == source.encode() and header in (None, link.header)
    executable = problems.info(shop.workspace, "p").interpreter(result.language).executable
    words = [executable, shop.write("code", link.program), *link.arguments]
    run = subprocess.run(words, input=link.stdin, capture_output=True, check=True)
    assert run.stdout.decode().split() == printed.split()


def test_a_c_string_may_span_lines_on_code_golf_alone(shop):
    cases = "examples=[((), 'a\"\\nbc')]"
    source = '/*"*/q=\'"\';\nmain(){puts("a\\"\nb\\\nc");}'
    shop.problem(f"rules='code.golf', {cases}", "hole")
    shop.problem(f"io='argv', {cases}")
    assert [shop.judge(source, "c", name).kind for name in ("hole", "p")] == ["pass", "error"]
