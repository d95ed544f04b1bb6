from golfbench import Problem

problem = Problem(
    title="task001",
    statement="",
    cases="task001.json",
    entry_point="p",
    compare="grid",
)
