"""A contest team's work: the checker's way of loading, the zip, and the comparison with others."""

import importlib.util
import json
import sys
import zipfile

import pytest

from golfbench import Problem, api
from golfbench.board import comparison
from golfbench.judge.style import CallStyle
from golfbench.problem.load import load
from golfbench.run import interpreters
from golfbench.run.confine import Limits
from golfbench.run.languages import known
from golfbench.screen.screen import Screen

EXAMPLES = [(([[1, 2]],), [[1, 2]])]
# Any Python 3 will do here, so that no test has to fetch the contest's.
TASK = f"rules='kaggle', python='3', examples={EXAMPLES}"

# A source, whether it passes when imported, and whether it passes as a script.
LOADING = [
    (b"p=lambda g:__builtins__.list(g)", False, True),
    (b"p=lambda g:__builtins__['list'](g)", True, False),
    (b'p=list\nif __name__=="__main__":input()', True, False),
    (b"import sys\nsys.modules[__name__].p=list;__spec__.name", True, False),
    (b"p=eval(open(__file__).read()[-4:])#list", True, True),
    (b"#coding:L1\np=lambda g:g*(ord('\xe9')==233)", True, True),
    (b"p=list;'\xe9'", False, False),
]


def imports_well(path):
    spec = importlib.util.spec_from_file_location("task_with_imports", path)
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
        return module.p([[1, 2]]) == [[1, 2]]
    except Exception:
        return False
    finally:
        del sys.modules[spec.name]


@pytest.mark.parametrize(("source", "imported", "as_script"), LOADING)
def test_kaggle_rules_import_an_answer_and_the_grid_mode_alone_does_not(
    shop, source, imported, as_script
):
    assert imports_well(shop.write("task.py", source)) == imported
    shop.problem(TASK)
    assert shop.judge(source).passed == imported
    alone = Problem(compare="grid", entry_point="p", examples=EXAMPLES)
    assert (api.check(source, alone).verdict == "pass") == as_script


def test_a_stray_byte_in_a_comment_is_read_as_import_reads_it(shop):
    shop.problem(TASK.replace("'3'", "'{}.{}'".format(*sys.version_info)))
    source = b"p=list#\xff"
    assert shop.judge(source).passed == imports_well(shop.write("task.py", source))


def test_kaggle_rules_refuse_python_2_and_another_name(shop):
    shop.problem(TASK)
    assert "Python 3" in shop.judge("p=list", "2").message
    assert "no function named p" in shop.judge("f=list").message


@pytest.mark.parametrize("kaggle", [True, False])
def test_the_screen_loads_as_the_judge_does(shop, kaggle):
    path = shop.problem(TASK if kaggle else f"compare='grid', entry_point='p', examples={EXAMPLES}")
    with Screen(load(path), interpreters.find("3"), CallStyle(), Limits()) as screen:
        screen.add([(EXAMPLES[0][0], 0.01)])
        for source, imported, as_script in LOADING[:3]:
            right = screen.verdict(source, 20) == "right"
            assert right == (imported if kaggle else as_script), source
        assert not kaggle or screen.verdict(LOADING[3][0], 20) == "right"


def test_a_packed_answer_can_be_imported(shop):
    source = "def p(g):\n" + " g=[[cell for cell in row]for row in g]\n" * 9 + " return g"
    packed = api.pack(source, shop.problem(TASK).parent, budget=0.1).source
    assert b"zlib" in packed
    assert imports_well(shop.write("task.py", packed))


def team(shop):
    for number in (1, 2, 3, 4):
        shop.problem(TASK, f"task00{number}")
    shop.entry("task001", "p=lambda g:g\n", problem="task001")
    shop.entry("task002", "p=lambda g:g+[]", problem="task002")
    return shop.root


def test_the_zip_holds_the_best_that_passes_byte_for_byte(shop):
    root, latin = team(shop), b"#coding:L1\np=list#\xe9"
    shop.entry("z-early", latin, problem="task003")
    api.rank(workspace=root)
    shop.entry("a-late", latin.replace(b"\xe9", b"x"), problem="task003")
    shop.entry("wrong", "p=len", problem="task001")
    api.rank(workspace=root)
    before = shop.snapshot()
    made = shop.json("export", "--as", "zip", "-o", "a.zip")
    with zipfile.ZipFile(root / "a.zip") as file:
        assert {name: file.read(name) for name in file.namelist()} == {
            "task001.py": b"p=lambda g:g",
            "task002.py": b"p=lambda g:g+[]",
            "task003.py": latin,
        }
        assert {each.date_time for each in file.infolist()} == {(1980, 1, 1, 0, 0, 0)}
    assert (made["totals"], made["points"]) == ({"bytes": 46}, 7500 - 46)
    assert (made["missing"], made["failing"]) == (["task004"], ["task001/python3/wrong"])
    api.export_zip(root / "b.zip", workspace=root)
    assert (root / "a.zip").read_bytes() == (root / "b.zip").read_bytes()
    assert shop.snapshot() == before

    shop.problem(TASK.replace("[[1, 2]])]", "[[2, 1]])]"), "task003")
    shop.entry("task002", "p=len", problem="task002")
    run = shop.golf("export", "--as", "zip", "-o", "a.zip")
    assert "Missing: task002, task003, task004" in run.stdout
    assert "task002/python3/task002 has regressed" in run.stderr
    assert zipfile.ZipFile(root / "a.zip").namelist() == ["task001.py"]


def test_no_zip_is_written_without_an_answer_or_by_a_muddled_command(shop):
    shop.problem(TASK)
    for words, cause in [
        ("--as zip -o a.zip", "no entry passes"),
        ("--as zip -o solutions/p/problem.py", "outside solutions/"),
        ("--as zip", "needs -o FILE"),
        ("p/a -o a.zip", "takes no -o"),
    ]:
        assert cause in shop.golf("export", *words.split(), status=2).stderr
    assert not (shop.root / "a.zip").exists()


def test_a_comparison_puts_the_most_to_gain_first_and_leaves_the_leaderboard_alone(shop):
    root = team(shop)
    api.rank(workspace=root)
    before = shop.snapshot()
    shop.write("best.csv", "task,bytes\n1,13\n2,9\n3,40\n<b>9,1\n")
    against = shop.json("rank", "--against", "best.csv")["against"]
    gaps = [(gap["problem"], gap["ours"], gap["theirs"], gap["gain"]) for gap in against["gaps"]]
    assert gaps == [("task003", None, 40, None), ("task002", 15, 9, 6), ("task001", 12, 13, -1)]
    assert (against["to_gain"], against["missing"]) == ({"bytes": 6}, ["task004"])
    assert against["unmatched"] == ["<b>9 (line 5)"]
    assert shop.snapshot() == before
    api.report(root / "site", workspace=root, against=root / "best.csv")
    page = (root / "site/index.html").read_text()
    assert "To gain: 6 bytes" in page
    assert "&lt;b&gt;9" in page
    shop.write("theirs/task001.py", "raise")
    assert "measured, not judged" in shop.golf("rank", "--against", "theirs").stdout


TASKS = ["task001", "task002", "task007"]


def lengths(path):
    found = comparison.read(path, TASKS, known()).lengths.items()
    return {problem: each.length for (problem, unit, _), each in found if unit != "chars"}


@pytest.mark.parametrize(
    "table",
    [
        "task001,58\ntask002,1204\n",
        "1,58\n2,1204\n",
        "\uff11,\uff15\uff18\n2,1204\n",
        '\ufeffBest\r\nTask;Bytes;By\r\n001;58,0;x\r\n002;"1.204";y\r\n007;-;\r\nSum;1262;\r\n',
        "task001.py\t58\nTask 2\t1,204\n".encode("utf-16"),
        "rank,task,ours,best,points\n1,2,1300,1204,1296\n2,1,60,58,2442\n",
        "bytes,file\n58,task001.py\n1204,task002.py\n",
        "task,score\n1,60\n1,58\n2,1204 bytes\n7,#N/A\n",
        "task001: 58\ntask002: 1204\n",
        "58\n1204\n",
        "[58, 1204, null]",
        '{"task001": 58, "2": "1204", "7": 0}',
        '{"date": "today", "tasks": {"001": {"bytes": 58}, "002": {"bytes": 1204.0}}}',
        '[["task001", 58], [2, 1204]]',
        json.dumps([{"id": 1, "length": 58, "team": "x"}, {"id": 2, "length": 1204}]),
    ],
)
def test_a_table_of_lengths_is_read_as_people_save_it(shop, table):
    assert lengths(shop.write("best.txt", table)) == {"task001": 58, "task002": 1204}


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "", "no rows"),
        ("a.csv", "task,best\n1,58\n2,-4\n", "line 3: '-4' is not a length"),
        ("a.csv", "task,best\n1,58\n2,5.5\n", "line 3: '5.5' is not a length"),
        ("a.csv", "task,us,them\n1,58,60\n", "several columns"),
        ("a.csv", "task,score\n1,2442\n2,2412\n", "points, not lengths"),
        ("a.csv", "hole,bytes\nquine,58\n", "names none is quine"),
        ("a.json", '{"task001": 5', "line 1: not valid JSON"),
        ("a.json", "[[1, 58], [2]]", "item 2"),
        ("a.json", "[{}]", "item 1"),
        ("a.json", "null", "no lengths"),
        ("a.zip", b"PK\x03\x04cut off", "cannot read it as a zip"),
        ("task001.py", "p=list", "one answer"),
    ],
)
def test_a_bad_table_is_refused_with_its_cause(shop, name, content, cause):
    with pytest.raises(api.InputError, match=f"{name}: .*{cause}"):
        lengths(shop.write(name, content))


def test_answers_are_found_in_a_folder_and_in_a_zip(shop):
    files = {
        "001/2_plain.py": "x",
        "001/3_submission.py": "x" * 30,
        "all/task002.py": "x" * 20 + "\n",
        "007/1.py": "x" * 7,
        "007/2.py": "",
        "__MACOSX/task002.py": "x",
        "tools.py": "x",
    }
    with zipfile.ZipFile(shop.root / "theirs.zip", "w", zipfile.ZIP_DEFLATED) as file:
        for name, source in files.items():
            shop.write(f"theirs/{name}", source)
            file.writestr(name, source)
    for path in (shop.root / "theirs", shop.root / "theirs.zip"):
        assert lengths(path) == {"task001": 30, "task002": 20, "task007": 7}
        assert comparison.read(path, TASKS, known()).unmatched == ["tools.py"]


def test_a_number_that_two_problems_have_matches_neither(shop):
    rival = comparison.read(shop.write("a.csv", "1,5\ntask01,6\n"), ["task01", "task001"], known())
    assert (list(rival.lengths), rival.unmatched) == ([("task01", "", "")], ["1 (line 1)"])
