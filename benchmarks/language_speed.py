"""A function's quick check in other languages, beside Python's. Target: JavaScript within twice.

Each is a whole `golf check` of a source that the cache has not seen, once the inputs are built.
"""

import statistics

from common import GOLF, timed, workspace

ROUNDS = 3
SORTING = """\
from hypothesis import strategies as st
from golfbench import Problem
problem = Problem(oracle=sorted, inputs=st.tuples(st.lists(st.integers(-99, 99))))
"""
ENTRIES = {
    "numpad-knight": {
        "py": "f=lambda s,n:n<1or s-5and f(4^-s%15,n-1)-~(3<s<7)*f(3+s**s%2,n-1)",
        "js": "f=(s,n)=>n--?s%2?s-5&&f(2,n)+f(4,n):2*f(s?1:4,n)+(s&4&&f(0,n)):1",
        "rb": "f=->s,n{n<1?1:s==5?0:s%2>0?f[2,n-=1]+f[4,n]:2*f[s>0?1:4,n-=1]+s[2]*f[0,n]}",
    },
    "sorting": {"py": "lambda a:sorted(a)", "js": "a=>a.sort((x,y)=>x-y)", "rb": "->a{a.sort}"},
}


def main() -> None:
    with workspace("numpad-knight") as root:
        (root / "solutions/sorting").mkdir()
        (root / "solutions/sorting/problem.py").write_text(SORTING)
        for problem, sources in ENTRIES.items():
            times: dict[str, list[float]] = {suffix: [] for suffix in sources}
            turns = [(turn, suffix) for turn in range(1, ROUNDS + 1) for suffix in sources]
            for turn, suffix in [(0, "py"), *turns]:  # turn 0 builds the inputs
                (root / f"new.{suffix}").write_text(sources[suffix] + " " * turn)
                seconds, _ = timed([*GOLF, "check", f"new.{suffix}", "-p", problem], root)
                times[suffix] += [seconds] if turn else []
            medians = {suffix: statistics.median(each) for suffix, each in times.items()}
            figures = (f"{k} {v:.2f} s ({v / medians['py']:.2f})" for k, v in medians.items())
            print(f"{problem}: {', '.join(figures)}")


if __name__ == "__main__":
    main()
