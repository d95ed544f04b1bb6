"""Several authors in one workspace: folders of answers, merges, renames, and two scores."""

import json
import shutil
import subprocess

import pytest

from golfbench import api
from golfbench.store import history
from golfbench.workflow import batches, judging
from support.helpers import ROOT

FIVE = "examples=[((), '5')], io='argv', python='3'"
HOLE = f"{FIVE}, rules='code.golf'"


@pytest.fixture(autouse=True)
def _cheaply(monkeypatch):
    monkeypatch.setenv("GOLF_JOBS", "1")


def sized(length, filler="x"):
    """A right answer of this many characters."""
    return "print(5)#".ljust(length, filler)


def git(shop, *words, who="Merger", check=True):
    command = ["git", "-c", f"user.name={who}", "-c", "user.email=a@example.org", *words]
    subprocess.run(command, cwd=shop.root, capture_output=True, check=check)


def commit(shop, who="Merger"):
    git(shop, "add", "solutions")
    git(shop, "commit", "-m", "work", who=who)


def submit(shop, source, name="a", **options):
    draft = shop.write("draft.py", source)
    return api.submit([draft], workspace=shop.root, name=name, **options)[0]


def submit_folder(shop, author, **answers):
    shutil.rmtree(shop.root / "answers", ignore_errors=True)
    for task, source in answers.items():
        shop.write(f"answers/{task}.py", source)
    results = api.submit([shop.root / "answers"], workspace=shop.root, author=author)
    return [(each.name, each.outcome) for each in results]


def rank(shop):
    """Whether all is well, and the warnings."""
    events = []
    with api.monitor(events.append):
        results = api.rank(workspace=shop.root).results
    assert not api.rank(workspace=shop.root, check=True).stale
    warnings = [each.text for each in events if each.kind == "warning" and "merge" in each.text]
    return not any(each.regression for each in results), warnings


def log(shop, target=""):
    return [(row.name, row.chars, row.author) for row in api.log(target, workspace=shop.root)]


def test_every_author_keeps_an_answer_and_a_tie_goes_to_the_first(shop):
    for task in ("t1", "t2"):
        shop.problem(FIVE, task)
    first = submit_folder(shop, "Zoe", t1=sized(12))
    second = submit_folder(shop, "José Ruiz", t1=sized(12, "y"), t2=sized(14))
    assert first + second == [("t1", "stored"), ("t1-José-Ruiz", "stored"), ("t2", "stored")]
    ranked = [(each.name, each.rank) for each in api.rank(workspace=shop.root).results]
    assert ranked == [("t1", 1), ("t1-José-Ruiz", 1), ("t2", 1)]
    again = submit_folder(shop, "JOSE\u0301  ruiz", t1=sized(11), t2=sized(14))
    assert again == [("t1-José-Ruiz", "stored"), ("t2", "unchanged")]
    assert submit_folder(shop, "José/Ruiz", t1=sized(13)) == [("t1-José-Ruiz-2", "stored")]
    assert submit_folder(shop, "zoe", t1=sized(15)) == [("t1", "refused")]
    assert [each[2] for each in log(shop, "t1/t1-José-Ruiz")] == ["José Ruiz"] * 2
    file = shop.write("t2.py", sized(10))
    (named,) = api.submit([file], workspace=shop.root, author="Zoe", name="t2")
    assert (named.name, named.saved) == ("t2", 4)


def test_a_broken_file_does_not_stop_the_others_in_its_folder(shop):
    for task in ("t1", "t2", "t3"):
        shop.problem(FIVE, task)
    for name, source in (("helpers", ""), ("t1", "print(6)"), ("t3", sized(9))):
        shop.write(f"answers/{name}.py", source)
    (shop.root / "answers/t2.py").symlink_to("nowhere")
    printed = shop.json("submit", "answers", "--author", "Zoe", status=1)
    outcomes = [(each["name"], each["outcome"]) for each in printed["results"]]
    assert outcomes == [("t1", "refused"), ("t3", "stored")]
    reasons = {each["what"]: each["reason"] for each in printed["skipped"]}
    assert "which problem" in reasons["answers/helpers.py"]
    assert "No such file" in reasons["answers/t2.py"]


def test_an_interrupted_folder_is_finished_without_judging_again(shop, monkeypatch):
    answers = {f"t{number}": sized(9 + number) + "\n" for number in range(4)}
    for task in answers:
        shop.problem(FIVE, task)
    judged, check = [], judging.check

    def counting(plan, interpreter, data, **options):
        judged.append(len(data))
        if len(judged) == 4:
            raise KeyboardInterrupt
        return check(plan, interpreter, data, **options)

    monkeypatch.setattr(batches, "_PER_CORE", 2)
    monkeypatch.setattr(judging, "check", counting)
    with pytest.raises(KeyboardInterrupt):
        submit_folder(shop, "Zoe", **answers)
    outcomes = [outcome for _, outcome in submit_folder(shop, "Zoe", **answers)]
    assert outcomes == ["unchanged", "unchanged", "stored", "stored"]
    assert judged == [10, 11, 12, 13, 13]


def test_a_name_that_differs_only_in_case_is_refused(shop):
    shop.problem(FIVE)
    shop.entry("neat", sized(12))
    before = shop.snapshot()
    result = submit(shop, sized(10), "Neat")
    assert result.outcome == "refused"
    assert "Neat.py and neat.py" in result.message
    assert shop.snapshot() == before


def start_repository(shop):
    shop.problem(FIVE)
    submit(shop, sized(20), author="First", technique="plain")
    git(shop, "init", "-b", "main")
    commit(shop)


def merge(shop, order, keep):
    """One branch gets the entry to 16 bytes, and another in two steps to 18."""
    start_repository(shop)
    for branch in order:
        git(shop, "checkout", "-b", branch, "main")
        for length in {"Ann": [16], "Bob": [19, 18]}[branch]:
            submit(shop, sized(length), author=branch, technique=f"{branch}'s way")
        commit(shop, branch)
    git(shop, "merge", order[0], check=False)
    git(shop, "checkout", keep, "--", "solutions/p/python3/a.py")
    commit(shop)


@pytest.mark.parametrize("order", [("Ann", "Bob"), ("Bob", "Ann")])
def test_a_merge_that_keeps_the_shorter_keeps_its_credit(shop, order):
    merge(shop, order, keep="Ann")
    assert rank(shop) == (True, [])
    assert "| Ann's way | Ann |" in shop.leaderboard
    assert log(shop)[-1] == ("a", 16, "Ann")
    assert submit(shop, sized(17)).outcome == "refused"


def test_a_merge_that_keeps_the_longer_is_told_of_the_shorter_until_that_is_settled(shop):
    merge(shop, ("Ann", "Bob"), keep="Bob")
    fine, (warning,) = rank(shop)
    assert fine
    assert "accepted version of 16 bytes by Ann" in warning
    assert "| Bob's way | Bob |" in shop.leaderboard
    submit(shop, sized(17), author="Bob")
    assert rank(shop)[1]
    submit(shop, sized(17), author="Bob", force=True)
    assert rank(shop) == (True, [])
    api.restore("p/a", length=16, workspace=shop.root)
    assert "| Ann's way | Ann |" in shop.leaderboard


def test_credit_and_history_follow_a_rename_and_a_merge_with_one(shop):
    start_repository(shop)
    git(shop, "checkout", "-b", "other")
    submit(shop, sized(16), author="Ann")
    commit(shop, "Ann")
    git(shop, "checkout", "main")
    git(shop, "mv", "solutions/p/python3/a.py", "solutions/p/python3/b.py")
    assert log(shop) == [("b", 20, "First")]
    assert rank(shop) == (True, [])
    assert "| plain | First |" in shop.leaderboard
    commit(shop)
    git(shop, "merge", "other")
    assert rank(shop) == (True, [])
    submit(shop, sized(30), "a", author="Bob")  # the old name starts anew
    assert log(shop) == [("a", 30, "Bob"), ("b", 20, "First"), ("b", 16, "Ann")]


@pytest.mark.parametrize("committed", [False, True])
def test_history_follows_a_file_that_is_renamed_and_then_edited(shop, committed):
    start_repository(shop)
    git(shop, "mv", "solutions/p/python3/a.py", "solutions/p/python3/é.py")
    if committed:
        commit(shop)
    shop.entry("é", sized(15))
    api.rank(workspace=shop.root)
    assert [each[:2] for each in log(shop)] == [("é", 20), ("é", 15)]


def test_the_bundled_entries_credit_the_answers_that_they_rebuild():
    rows = [
        line for line in (ROOT / "leaderboard.md").read_text().splitlines() if "numpad-" in line
    ]
    rebuilt = [row for row in rows if any(f"**{size}**" in row for size in (83, 84, 85, 87))]
    assert len(rebuilt) == 9
    assert all("follows" in row and "Code Golf Stack Exchange" in row for row in rebuilt)
    assert all("Arnauld" in row for row in rebuilt if "magic-modulus" in row)
    assert all("ovs" in row for row in rebuilt if "halves" in row)


PLAIN, PACKED = sized(16), sized(13, "é")  # 16 bytes; 13 characters in 17 bytes


@pytest.mark.parametrize("order", [(PLAIN, PACKED), (PACKED, PLAIN)])
def test_a_hole_keeps_a_best_for_each_score(shop, order):
    shop.problem(HOLE)
    submit(shop, order[0], author=order[0][-1])
    result = submit(shop, order[1], author=order[1][-1])
    assert result.outcome == "stored"
    assert "a-chars" in result.message
    files = {path.stem: path.read_text() for path in shop.root.glob("solutions/p/python3/*")}
    assert files == {"a": PLAIN, "a-chars": PACKED}
    assert log(shop, "p/a-chars") == [("a-chars", 13, "é")]
    assert submit(shop, sized(14, "é")).outcome == "refused"
    shop.entry("a-chars", "print(5)#😀😀😀")
    assert rank(shop)[0]
    shop.entry("a-chars", sized(14))
    (worse,) = [each for each in api.rank(workspace=shop.root).results if each.regression]
    assert (worse.name, worse.accepted_score, worse.unit) == ("a-chars", 12, "chars")


def test_one_score_makes_no_second_entry(shop):
    shop.problem(FIVE)
    submit(shop, PLAIN)
    assert submit(shop, PACKED).outcome == "refused"


def export(*solutions):
    keys = "hole", "lang", "scoring", "code", "failing"
    rows = [dict(zip(keys, each, strict=False)) for each in solutions]
    return json.dumps({"name": "Zoe", "cheevos": [], "solutions": rows}, ensure_ascii=False)


def test_a_golfers_export_is_judged_and_stored_and_the_rest_is_explained(shop):
    for hole in ("π", "√2", "λ", "τ"):
        shop.problem(HOLE, hole)
    text = export(
        ("π", "python", "bytes", PLAIN),
        ("π", "python", "chars", PACKED),
        ("π", "raku", "bytes", "say 5"),
        ("√2", "python", "bytes", PLAIN + "\n"),
        ("√2", "python", "chars", PLAIN + "\n"),
        ("λ", "python", "bytes", "print(6)"),
        ("τ", "python", "bytes", PLAIN, True),
        ("..", "python", "bytes", PLAIN),
    )
    printed = shop.json("import", shop.write("export.json", text), status=1)
    assert [(r["problem"], r["name"], r["bytes"], r["outcome"]) for r in printed["results"]] == [
        ("λ", "Zoe", 8, "refused"),
        ("π", "Zoe", 16, "stored"),
        ("π", "Zoe-chars", 17, "stored"),
        ("√2", "Zoe", 17, "stored"),
    ]
    assert [each["kind"] for each in printed["skipped"]] == ["problem", "language", "failing"]
    assert "golf new --holes" in printed["skipped"][0]["reason"]
    api.submit([shop.write("√2.py", sized(10))], workspace=shop.root, name="Zoe", author="Zoe")
    before = shop.snapshot()
    again = api.import_post(shop.root / "export.json", workspace=shop.root).results
    assert [each.outcome for each in again] == ["refused"] + ["unchanged"] * 3
    assert shop.snapshot() == before
    assert log(shop, "√2") == [("Zoe", 17, "Zoe"), ("Zoe", 10, "Zoe")]
    assert history.histories(shop.workspace, "τ") == {}


GOOD = ("p", "python", "bytes", PLAIN)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (export(GOOD, GOOD)[:-9], "cut off"),
        (export(GOOD, GOOD)[:-2], "cut off"),
        (export(("p", "python", "chars", "āā")).encode()[:-5], "cut off"),
        (export(GOOD)[:-1] + ",}", "line 1, column .* not valid JSON"),
        ('{"train": []}', 'no list of "solutions"'),
        (export(GOOD, GOOD[:3]), 'solution 2 has no text for "code"'),
        (export(("p", "raku", "bytes", "say 5")), "no solution in a known language"),
    ],
)
def test_a_bad_export_changes_nothing(shop, text, cause):
    shop.problem(HOLE)
    before = shop.snapshot()
    with pytest.raises(api.InputError, match=f"saved.txt: .*{cause}"):
        api.import_post(shop.write("saved.txt", text), workspace=shop.root)
    assert shop.snapshot() == before
