from golfbench import Problem

problem = Problem(
    title="tri",
    statement="",
    cases="tri.csv",
)
