from golfbench import Problem

problem = Problem(
    oracle=lambda n: 2 * n,
    domain=[(n,) for n in range(30)],
    quick=10,
    sized=lambda n: (n,),
    max_size=2,
)
