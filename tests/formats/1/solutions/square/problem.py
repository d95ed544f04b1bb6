from golfbench import Problem

problem = Problem(
    title="square",
    statement="",
    cases="s.csv",
)
