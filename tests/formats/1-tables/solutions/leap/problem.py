from golfbench import Problem

problem = Problem(
    title="leap",
    statement="",
    cases="cases.json",
    compare="truthy",
    rules="stackexchange",
)
