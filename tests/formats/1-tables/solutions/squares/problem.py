from golfbench import Problem

problem = Problem(
    title="squares",
    statement="",
    cases="cases.json",
    sequence="any",
    rules="stackexchange",
)
