"""anarchy golf's and Kattis's rules, and Kattis problem packages."""

import pytest

from golfbench import Problem, api
from golfbench.base.errors import InputError
from golfbench.problem.casefiles import read_cases
from golfbench.problem.migration import stored_cases
from golfbench.problem.validate import mistakes
from golfbench.rules.compare import matches
from golfbench.workflow import problems

REVERSE = "print(open(0).read()[::-1])"
ABC = '{"stdin":"abc","stdout":"cba"}'
DATA = {
    "problem.yaml": "name: Echo",
    "data/sample/1.in": "1\n",
    "data/sample/1.ans": "1 Two\n",
    "data/secret/g/2.in": "2\n",
    "data/secret/g/2.ans": "2 Two\n",
}
NEW = "problem_format_version: 2025-09\n"


@pytest.fixture
def write(tmp_path):
    def write(files, folder="package"):
        for name, text in files.items():
            (tmp_path / folder / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / folder / name).write_text(text)
        return tmp_path / folder

    return write


@pytest.mark.parametrize(
    ("mode", "expected", "got", "right"),
    [
        ("rstrip", "a\nb\n", "a\r\nb \t\n\n\0", True),
        ("rstrip", "a\nb", "a \nb", False),
        ("rstrip", "a", "\na", False),
        ("rstrip", "a", "a\xa0", False),
        ("rstrip", 5, "5\n", True),
        ("tokens", "1 2\n", " 1\n2", True),
        ("tokens", "Yes", "yES", True),
        ("tokens", "É", "é", False),
        ("tokens", "1 2", "1\x1c2", False),
        ("tokens", "1 2", "1 2 3", False),
        ("tokens", "1 2", "12", False),
        ("tokens", "1", "1.0", False),
        ("tokens", "None", None, False),
        ("tokens case_sensitive", "Yes", "yes", False),
        ("tokens space_change_sensitive", "a b\n", "A b\n", True),
        ("tokens space_change_sensitive", "a b\n", "a b", False),
        ("tokens space_change_sensitive", "a b\n", "a\tb\n", False),
        ("tokens float_tolerance .01", "1000 0 a", "1.009e3 -.009 A", True),
        ("tokens float_tolerance .01", "1000", "1011", False),
        ("tokens float_tolerance .01", "1000", "1_000", False),
        ("tokens float_tolerance .01", "1", "nan", False),
        ("tokens float_tolerance .01", "1e999", "2e999", False),
        ("tokens float_absolute_tolerance .01", "1000", "1001", False),
        ("tokens float_relative_tolerance .01", "0", ".001", False),
        ("tokens float_relative_tolerance .01", "-1000", "-1001", True),
    ],
)
def test_each_sites_comparison_accepts_what_the_site_does(mode, expected, got, right):
    assert matches(mode, expected, got) is right


@pytest.mark.parametrize("flags", ["exact", "float_tolerance", "float_tolerance -1"])
def test_a_bad_flag_is_named(flags):
    (mistake,) = mistakes(Problem(compare=f"tokens {flags}"))
    assert flags.split()[0] in mistake.partition(";")[2]


@pytest.mark.parametrize(
    ("rules", "source", "verdict"),
    [
        ("kattis", "print(1);print('TWO')", "pass"),
        ("kattis", "print('1 two');exit(0)", "pass"),
        ("kattis", "print('1 two');exit(1)", "error"),
        ("kattis", "print('1 two');1/0", "error"),
        ("kattis", "lambda s:'1 two'", "wrong"),
        ("anarchy", "print('1 two\\t');1/0", "pass"),
        ("anarchy", "print('1 two');exit(1)", "pass"),
        ("anarchy", "print('1 TWO')", "wrong"),
    ],
)
def test_how_a_program_may_answer_and_end(rules, source, verdict):
    problem = Problem(examples=[(("x\n",), "1 two\n")], rules=rules)
    assert api.check(source, problem).verdict == verdict


@pytest.mark.parametrize("files", [{"c.json": ABC}, {"1.in": "abc", "1.out": "cba"}])
@pytest.mark.parametrize(("rules", "fed"), [(None, "abc\n"), ("anarchy", "abc")])
def test_the_input_shown_is_the_input_fed(write, files, rules, fed):
    cases = write(files) / ("c.json" if "c.json" in files else "")
    problem = Problem(cases=cases, rules=rules)
    example = api.check("print(ascii(open(0).read()))", problem).counterexample
    assert (example.args, example.got) == ((fed,), f"{fed!r}\n")
    assert api.check(REVERSE, problem).verdict == ("pass" if rules else "wrong")


@pytest.mark.parametrize("files", [{"c.json": ABC}, {"1.in": "abc", "1.out": "cba"}])
def test_anarchy_cases_gain_no_newline(write, files):
    cases = write(files) / ("c.json" if "c.json" in files else "")
    assert read_cases(cases, Problem(rules="anarchy")).cases == [(("abc",), "cba")]


@pytest.mark.parametrize(
    "keywords",
    [
        {"io": "function"},
        {"io": ["stdin", "argv"]},
        {"oracle": lambda text: text[::-1]},
        {"compare": lambda args, expected, got: got == args[0][::-1]},
        {"timed": [("abc",)]},
        {"quick": 1},
    ],
)
def test_json_input_stays_as_written_where_more_than_a_program_sees_it(write, keywords):
    found = read_cases(write({"c.json": ABC}) / "c.json", Problem(**keywords))
    assert found.cases[0].args == ("abc",)


def test_timings_of_json_input_as_written_still_count(shop):
    shop.write("solutions/p/c.json", ABC)
    shop.problem("cases='c.json'")
    shop.problem(r"examples=[(('abc',), 'cba')], io='stdin'", "as-written")
    now, before = (problems.info(shop.workspace, name) for name in ("p", "as-written"))
    assert now.workload != before.workload and before.workload in now.stored_workloads


def test_new_does_not_let_a_format_override_the_rules(shop):
    api.new("p", [shop.write("c.json", ABC)], workspace=shop.root, rules="kattis")
    assert shop.judge("print(' CBA')").passed


@pytest.mark.parametrize("rules", [None, "kattis"])
@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"problem.yaml": "validation: custom interactive"}, "problem.yaml: .* is interactive"),
        ({"problem.yaml": "validation: {interactive: true}"}, "is interactive"),
        ({"problem.yaml": NEW + "type: [scoring, multi-pass]"}, "is multi-pass"),
        ({"problem.yaml": NEW + "type: submit-answer"}, "is submit-answer"),
        ({"problem.yaml": "validation: custom"}, "custom output validator"),
        ({"output_validator/check.py": ""}, "output_validator: .*custom output validator"),
        ({"static_validator/check.py": ""}, "static validator"),
        ({"include/python3/main.py": ""}, "included with each submission"),
        ({"data/sample/1.files/a.in": ""}, "1.files: input that is given as files"),
        ({"data/sample/1.yaml": "args: [-v]"}, "1.yaml: `args`"),
        ({"data/testdata.yaml": "grading: custom"}, "custom grader"),
        ({"problem.yaml": "type: guessing"}, "'guessing' is not supported"),
        ({"problem.yaml": "problem_format_version: 2099-01"}, "'2099-01' is not supported"),
        ({"problem.yaml": "allow_file_writing: true"}, "allow_file_writing"),
        ({"problem.yaml": "name: a\ntype: [x"}, "problem.yaml: line 2: this is not valid YAML"),
        ({"problem.yaml": "embargo_until: 2020-13-01"}, "not valid YAML"),
        ({"problem.yaml": "- a"}, "must be a map"),
        ({"problem.yaml": "type: {a: b}"}, "`type` must be a string"),
    ],
)
def test_a_package_that_cannot_be_judged_is_refused(write, files, cause, rules):
    with pytest.raises(InputError, match=cause):
        read_cases(write(DATA | files), Problem(rules=rules))


@pytest.mark.parametrize("part", ["..", ".", "data", "data/secret/g"])
def test_no_part_of_an_interactive_package_makes_a_problem(shop, write, part):
    empty = {name: "" for name in DATA if name.endswith(".ans")}
    package = write(DATA | empty | {"problem.yaml": "type: interactive"}, "unzipped/package")
    with pytest.raises(InputError, match="is interactive"):
        api.new("p", [package / part], workspace=shop.root)
    with pytest.raises(InputError, match="is interactive"):
        stored_cases(package / part, Problem())


@pytest.mark.parametrize(
    ("listed", "allowed"),
    [("[c, java]", ("c", "java")), ("python2 python3 perl", ("python", "perl")), ("all", None)],
)
def test_a_package_limits_the_languages(write, listed, allowed):
    package = write(DATA | {"problem.yaml": f"languages: {listed}"})
    assert read_cases(package, Problem(rules="kattis")).implied.get("languages") == allowed


def test_several_packages_are_not_one_problem(write):
    write(DATA, "contest/a")
    with pytest.raises(InputError, match="holds 2 Kattis packages"):
        read_cases(write(DATA, "contest/b").parent)


def test_only_test_data_becomes_cases(write):
    extra = (
        "data/invalid_input/1.in data/invalid_answer/1.in data/invalid_answer/1.ans "
        "data/valid_output/1.in data/valid_output/1.ans data/valid_output/1.out "
        "data/sample/1.out attachments/1.in attachments/1.ans"
    )
    found = read_cases(write(DATA | dict.fromkeys(extra.split(), "9\n")))
    assert found.cases == [(("1\n",), "1 Two\n"), (("2\n",), "2 Two\n")]
    assert "9 files in attachments/, data/invalid_answer/, data/invalid_input/" in found.notes[0]


def test_validators_tests_are_skipped_without_a_problem_yaml_too(write):
    files = {name: text for name, text in DATA.items() if name.startswith("data")}
    others = {"data/invalid_output/1.in": "", "invalid_dates/1.in": "3", "invalid_dates/1.out": ""}
    assert [case.args[0] for case in read_cases(write(files | others)).cases] == [
        "1\n",
        "2\n",
        "3\n",
    ]


def test_flags_and_limits_are_honoured_by_the_copy_and_in_place(shop, write):
    settings = "validator_flags: case_sensitive\nlimits: {time_limit: 2.5, memory: 256, output: 2}"
    group = "output_validator_flags: float_tolerance 1e-2"
    package = write(DATA | {"problem.yaml": settings, "data/testdata.yaml": group})
    api.new("p", [package], workspace=shop.root, rules="kattis")
    written = (shop.root / "solutions/p/problem.py").read_text()
    assert all(each in written for each in ("seconds=2.5", "memory=256", "output=2097152"))
    for problem in (shop.root / "solutions/p", Problem(cases=package / "data", rules="kattis")):
        assert api.check("print(input()+'.001\\nTwo')", problem).verdict == "pass"
        assert api.check("print(input(),'two')", problem).verdict == "wrong"


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"problem.yaml": "validator_flags: any_order"}, "the flag 'any_order' is not"),
        ({"problem.yaml": "validator_flag: case_sensitive"}, "the key 'validator_flag'"),
        ({"problem.yaml": "limits: {stack: 1}"}, "the key 'stack'"),
        ({"problem.yaml": "limits: {code: 1}"}, "`code` limit"),
        ({"problem.yaml": "limits: {memory: lots}"}, "`memory` must be a number"),
        ({".timelimit": "nan"}, ".timelimit: the time limit must be a number"),
        (
            {"data/secret/test_group.yaml": "output_validator_args: [case_sensitive]"},
            r"2.in: its validator flags \(case_sensitive\) differ",
        ),
    ],
)
def test_a_flag_or_limit_that_is_not_honoured_is_refused_by_name(write, files, cause):
    with pytest.raises(InputError, match=cause):
        read_cases(write(DATA | files), Problem(rules="kattis"))


def test_a_checker_stands_in_for_a_custom_validator(write):
    package = write(DATA | {"problem.yaml": "validation: custom\nvalidator_flags: own"})
    problem = Problem(cases=package, rules="kattis", compare=lambda args, _, got: "Two" in got)
    assert api.check("print('Two')", problem).verdict == "pass"


@pytest.mark.parametrize("settings", ["validation: custom", "[", "validator_flags: x\ntype: y"])
def test_a_problem_with_no_rules_that_holds_a_package_still_opens(write, settings):
    package = write(DATA | {"problem.yaml": settings, "more/3.in": "3", "more/3.out": "3"})
    found = stored_cases(package, Problem())
    assert (len(found.cases), found.implied) == (3, {"io": "stdin", "compare": "text"})


def test_but_not_if_its_validator_needs_no_answers(write):
    package = write(DATA | {"problem.yaml": "validation: custom", "data/sample/1.ans": ""})
    with pytest.raises(InputError, match="custom output validator"):
        stored_cases(package, Problem())
