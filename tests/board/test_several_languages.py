"""A ranking for each language and one overall."""

import json
import re
import zipfile
from urllib.parse import unquote

import pytest

from golfbench import api
from golfbench.board import listing
from golfbench.run.languages import known
from golfbench.store import evidence
from golfbench.workflow import problems

PUBLISHED = "[P(bytes=9), P(bytes=8, language='ruby'), P(bytes=1, language='Jelly')]"
PROBLEM = f"""\
from golfbench import Problem, Published as P
problem = Problem(oracle=lambda n: 2 * n, domain=[(3,), (5,)], published={PUBLISHED})
"""
SOURCES = {
    "short.pl": "print<>*2",
    "tied.py": "lambda n:n*2",
    "tied.pl": "print<>*2+0;",
    "long.py": "lambda n:n*2+0",
}


@pytest.fixture
def mixed(shop):
    shop.write("solutions/p/problem.py", PROBLEM)
    for file, source in SOURCES.items():
        shop.write(f"solutions/p/{'perl' if file.endswith('.pl') else 'python3'}/{file}", source)
    return shop


def test_each_entry_has_a_rank_overall_and_in_its_language(mixed):
    for name in "qr":
        mixed.problem(name=name)
        mixed.entry("a", "lambda n:n*2", problem=name)
    run = mixed.golf("rank", "--json")
    board = json.loads(run.stdout)
    ranks = {(r["language"], r["name"]): (r["rank"], r["language_rank"]) for r in board["results"]}
    assert ranks == {
        ("perl", "short"): (1, 1),
        ("perl", "tied"): (2, 2),
        ("python", "tied"): (2, 1),
        ("python", "long"): (4, 2),
        ("python", "a"): (1, 1),
    }
    assert board["results"][3]["language_ranks"] == {"bytes": 2}
    assert board["total"] == 33
    assert board["language_totals"] == {"python": {"bytes": 36}, "perl": {"bytes": 9}}
    assert [each["score"] for each in board["language_best"]] == [9, 12, 12, 12]
    assert "best in Python: 12 bytes (tied)" in run.stderr
    assert "Total in Perl: 9 bytes, over 1 problem" in run.stderr
    text = mixed.leaderboard
    assert re.findall("### Ranking in (.*)", text) == ["Perl", "Python"]
    assert "```perl\nprint<>*2\n```" in text and "| Python | 3 | 36 |" in text
    assert all(f"| {row} |" in text for row in ("9 | Python", "8 | Ruby", "1 | Jelly"))
    links = re.findall(r"\]\((solutions/[^)]*)\)", text)
    assert len(links) == 10 and all((mixed.root / unquote(each)).is_file() for each in links)
    said = mixed.golf("submit", mixed.write("p.py", "lambda n:n+n")).stdout
    assert "Rank 1 in Python, and 2 overall." in said


def test_the_report_has_each_languages_ranking_stars_history_and_files(mixed):
    api.rank(workspace=mixed.root)
    workload = problems.info(mixed.workspace, "p").workload
    for (file, source), mean in zip(SOURCES.items(), (1.0, 2.0, 3.0, 4.0), strict=True):
        source_id = evidence.source_id(source.encode(), "perl" if file.endswith(".pl") else "3")
        timing = evidence.Timing(source_id, workload, 1, mean, 0.0, None, False, [])
        evidence.add_timing(mixed.workspace, "p", timing, {})
    api.report(mixed.root / "site", workspace=mixed.root)
    page = (mixed.root / "site/problems/p/index.html").read_text()
    tables = dict(
        re.findall(r'(?s)<table (?:class="sortable" id|data-language)="(\w+)">(.*?)</table>', page)
    )
    starred = {name: re.findall(r">(\w+)</a>&nbsp;<span title", t) for name, t in tables.items()}
    assert starred == {"ranking": ["short"], "perl": ["short"], "python": ["tied"]}
    records = re.findall(r'(?s)id="steps-(\w+)">(.*?)</ol>', page)
    lengths = {name: re.findall(r"<li><strong>(\d+)", steps)[-1] for name, steps in records}
    assert lengths == {"perl": "9", "python": "12"}
    assert set(re.findall('download="([^"]*)"', page)) == set(SOURCES)
    assert "Perl&nbsp;9, Python&nbsp;12" in (mixed.root / "site/index.html").read_text()


def test_the_zip_and_a_rivals_python_files_concern_only_python(mixed):
    mixed.problem("oracle=lambda n: 2 * n, domain=[(3,)]", "q")
    mixed.write("solutions/q/perl/a.pl", "print<>*2")
    made = api.export_zip(out := mixed.root / "out.zip", workspace=mixed.root)
    with zipfile.ZipFile(out) as file:
        assert {name: file.read(name) for name in file.namelist()} == {"p.py": b"lambda n:n*2"}
    assert (made.missing, made.failing, made.totals) == (["q"], [], {"bytes": 12})
    folder, table = mixed.write("theirs/p.py", "x" * 10).parent, mixed.write("t.csv", "p,10\n")
    boards = (api.rank(workspace=mixed.root, against=each) for each in (folder, table))
    assert [each.against.gaps[0].ours for each in boards] == [12, 9]


def test_anothers_answers_are_compared_language_by_language(mixed):
    def gaps():
        found = api.rank(workspace=mixed.root, against=mixed.root / "theirs").against.gaps
        return [(gap.language, gap.ours, gap.theirs) for gap in found]

    mixed.write("theirs/p.c", "x")
    assert gaps() == [("c", None, 1)]
    mixed.write("theirs/p.PL", "x" * 8)
    mixed.write("theirs/p.py", "x" * 10)
    assert gaps() == [("python", 12, 10), ("perl", 9, 8)]


def test_an_author_keeps_an_entry_whose_name_another_has_in_another_language(shop):
    shop.problem("oracle=lambda n: 2 * n, domain=[(3,)]")

    def submit(file, source, author, **options):
        [done] = api.submit(
            [shop.write(file, source)], workspace=shop.root, author=author, **options
        )
        return done.entry, done.outcome

    assert submit("a.py", "lambda n:n * 2", "Al") == ("p/python3/a", "stored")
    assert submit("a.js", "n=>n * 2", "Bo", name="a") == ("p/javascript/a", "stored")
    assert submit("a.py", "lambda n:n*2", "Al") == ("p/python3/a", "stored")
    assert submit("a.js", "n=>n*2", "Al") == ("p/javascript/a-Al", "stored")
    assert (shop.root / "solutions/p/javascript/a.js").read_text() == "n=>n * 2"


def test_a_timing_names_the_languages_version(shop):
    shop.problem("oracle=lambda n: 2 * n, domain=[(3,)]")
    shop.write("solutions/p/perl/a.pl", "print<>*2")
    [result] = api.bench(workspace=shop.root)
    metadata = json.loads(result.pyperf.read_text())["metadata"]
    assert result.interpreter.startswith("perl 5.") and "python_version" not in metadata
    assert (metadata["language"], metadata["language_version"]) == ("perl", result.interpreter)


@pytest.mark.parametrize(
    ("dialect", "source", "span"),
    [
        ("javascript", "n=>typeof n//x", ("keyword", "typeof")),
        ("ruby", "p <<A,1 unless 2\nx\nA", ("keyword", "unless")),
        ("perl", "print 1 for@a#x", ("comment", "#x")),
        ("c", "main(){char c;}//x", ("comment", "//x")),
        ("2", "print 1", ("keyword", "print")),
        ("gone", "if 1", ("", "if 1")),
        ("own", "if 1", ("", "if 1")),
    ],
)
def test_highlighting_follows_the_language_and_keeps_the_text(dialect, source, span):
    own = known().of("perl")._replace(name="own", highlight="no such lexer")
    languages = known()._replace(by_name={**known().by_name, "own": own})
    spans = list(listing.highlighted(source.encode(), dialect, languages))
    assert span in spans and "".join(text for _, text in spans) == source
