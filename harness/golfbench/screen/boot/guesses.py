"""Run guesses on a screen's cases, and drop each as cheaply as can be. Runs on Python 2.7 and 3.

Nearly every guess is wrong, so the cases run in the order of the failures that they catch for their
time. A result is one small integer. Above 0 the guess passed, in that percentage of the usual time.
Otherwise it is LATE, or minus the percentage of the way to a right answer.
"""

import gc
import marshal
import operator
import posix
import sys
import time

import cases
import entries
import runner
import streams
import timer
from answers import Huge
from cases import ATOMS, CASES
from timer import Late, wall_clock

timer.exempt(globals())
# While `kill_after` is set, the process's CPU clock moves only at the kernel's ticks, 4 ms apart.
cpu_clock = timer.cpu_clock = getattr(time, "thread_time", timer.cpu_clock)
LATE = -1
LIMITS = Late, Huge, MemoryError, RuntimeError, EnvironmentError  # stricter here than in the judge
FOREVER = float("inf")
TURN_SECONDS = 0.03  # after which the parent is asked for more guesses
LEAST_SECONDS = 0.0002  # that a first case may always take; later ones get ten times that
STUCK_SECONDS = 0.05  # inside one operation; the process then ends
HEALTH_SECONDS = 0.1
FEWEST_CASES, MOST_CASES = 3, 16
FEW_SECONDS = 0.003  # for all the cases of a guess that is not tried on every one
THOROUGH_SECONDS = 0.15  # after which a guess that has passed so far is left to the judge
MOST_SEEN, MOST_STENCILS, MOST_ROWS = 200000, 50, 3000
PRINTED, STENCILS, SEEN = {}, {}, set()
RECURSION_LIMIT = sys.getrecursionlimit()
passing, loading_seconds, health_due = None, 0, 0  # see `calibrate`
limited = False  # a guess has met one of the LIMITS
KEPT = "_F"  # the global that `hastily_compiled` gives a final lambda


def allow(seconds):
    timer.kill_after(STUCK_SECONDS + 2 * seconds)
    # An alarm just before the end would be followed by another only a millisecond later.
    start = timer.start(1.05 * seconds + 5e-5)
    timer.cpu_end = start + seconds
    return start


def compiled(source, how=cases.compiled):
    timer.kill_after(STUCK_SECONDS + len(source) * 1e-5)
    try:
        return how(source)
    except Exception:
        return None


def hastily_compiled(source):
    """To keep a final expression's value takes a tree, which doubles the time. Most need none."""
    if cases.IO == "function" and not cases.ENTRY_POINT:
        line = source[source.rfind(b"\n") + 1 :]
        last = line[line.rfind(b";") + 1 :]
        if last.startswith(b"lambda"):
            source = source[: -len(last)] + KEPT.encode() + b"=" + last
        elif source.startswith(b"lambda") or not (
            line[:1].isspace() or line.startswith(b"def ") or last[1:8] == b"=lambda"
        ):
            return cases.compiled(source)
    return runner.compiled(source, False)


def ways(code, extra):
    """For each way to call the source, a function from a case's input to a value and a status."""
    if cases.IO != "function":
        return [lambda given: (None, runner.run_program(code, given[0], given[1], extra))]
    space = runner.load(code, extra, cases.IMPORTED_AS)
    if KEPT in space or (len(code.co_names) == 1 and not cases.ENTRY_POINT):
        names = [KEPT] if KEPT in space else code.co_names
    else:
        names = runner.function_names(space, code, cases.ENTRY_POINT)
    functions = [entries.adapted(space[name], *cases.CALLING) for name in names]
    if cases.CHANNEL in ("print", "status"):
        return [lambda args, each=each: (None, exit_status(each, args)) for each in functions]
    return [lambda args, each=each: (each(*args), 0) for each in functions]


def exit_status(function, args):
    try:
        function(*args)
    except (MemoryError, RuntimeError):
        raise Late  # noqa: B904
    except (Exception, SystemExit) as error:
        return entries.exit_status(error)
    return 0


def is_new(case, answer):
    """A wrong answer that many guesses give, such as the input unchanged, earns no repair."""
    mark = hash((case.index, answer))
    if len(SEEN) > MOST_SEEN:
        SEEN.clear()
    return mark not in SEEN and not SEEN.add(mark)


def nearness(case, value, status):
    """1 if the answer is right. Otherwise how near it came, from 0.1 to 0.8."""
    printed = streams.printed() if value is None else b""
    share = cases.rightness(case, value, printed, status)
    if share == 1:
        PRINTED[case] = printed
        return 1
    if printed and PRINTED.get(case):
        wanted = PRINTED[case].split()
        share = sum(map(operator.eq, wanted, printed.split())) / float(len(wanted) or 1)
    if status or not is_new(case, printed or (value if type(value) in ATOMS else share)):
        return 0.1
    return 0.2 + 0.6 * share**3


def attempt(run, chosen, patience, slack, end):
    global limited
    used = usual = 1e-6
    for passed, case in enumerate(chosen):
        case.tried += 1
        # What earlier cases left over absorbs a hiccup of the machine.
        spare = passed and min(max(10 * LEAST_SECONDS, patience * usual - used), 0.05)
        try:
            start = allow(slack + patience * case.seconds + spare)
            streams.printed()
            value, status = run(marshal.loads(case.given))
            used, usual = used + cpu_clock() - start, usual + case.seconds
            timer.cpu_end += 0.005  # to read the answer
            near = nearness(case, value, status)
        except BaseException as error:
            limited |= isinstance(error, LIMITS)
            if type(error) is Late:
                return LATE
            near = 0
        if near < 1:
            case.caught += 1
            return -int(100 * max(near, 1 - 0.5 / passed if passed else 0))
        if wall_clock() > end:
            break
    return 1 + int(100 * used / usual)


def result(code, extra, chosen, patience, slack=LEAST_SECONDS, end=FOREVER):
    """A case may take `slack` seconds, and `patience` times its usual time. `extra` are globals."""
    global limited
    if not code:
        return 0
    try:
        allow(10 * slack + patience * loading_seconds)
        results = [attempt(run, chosen, patience, slack, end) for run in ways(code, extra)]
        return results[0] if len(results) == 1 else max(results, key=lambda n: (n > 0, abs(n)))
    except BaseException as error:
        limited |= isinstance(error, LIMITS)
        return 0
    finally:
        timer.seconds = None  # the alarm may go on ringing, to no effect
        sys.setrecursionlimit(RECURSION_LIMIT)
        sys.stdout = sys.__stdout__


def worth(case):
    """Failures caught for each second spent. A case that has caught none goes by its time."""
    seconds = case.seconds + 5e-5
    return case.caught / (case.tried + 3.0) / seconds if case.caught else -seconds


def check(source, patience, first=0, seconds=FOREVER, extra=()):
    """Right, wrong or unsure, with time to spare: on the cases from the `first`, for `seconds`."""
    global limited
    chosen, end = sorted(CASES[first:], key=worth, reverse=True), wall_clock() + seconds
    limited = False
    number = result(compiled(source), extra, chosen, 6 * patience, 0.015 * patience, end)
    return "right" if number > 0 else "unsure" if limited else "wrong"


def parses(source):
    return bool(compiled(source))


def record(source, patience, seconds):
    """Run a source that calls `__note`, and return each row of inputs with the values that fit."""
    rows = {}

    def note(inputs, value, table=None):
        if not cases.WHOLE.issuperset(map(type, inputs + (value,))):
            raise TypeError
        fits = {int(value)}
        if type(table) in (list, tuple, str) and len(table) < 99:
            fits = {i for i in range(-len(table), len(table)) if table[i] == table[value]}
        if inputs in rows or len(rows) < MOST_ROWS:
            rows[inputs] = rows.get(inputs, fits) & fits
        return value if table is None else table[value]

    right = check(source, patience, 0, seconds, {"__note": note}) == "right"
    return [(tuple(map(int, row)), sorted(rows[row])) for row in rows if right]


def calibrate(source):
    """Time the loading of a source that passes. It also makes the imports that others will need."""
    global passing, loading_seconds, health_due
    code = cases.compiled(source)
    for _ in range(2):
        start = cpu_clock()
        ways(code, {})
    passing, loading_seconds = source, cpu_clock() - start
    check_health()
    health_due = 0


def check_health():
    """A guess may break a module, or our output. The parent replaces a process that ends."""
    global health_due
    start = cpu_clock()
    if start > health_due:
        quickest = [min(CASES, key=lambda case: case.seconds)]
        if max(result(compiled(passing), {}, quickest, 50) for _ in range(2)) <= 0:
            posix._exit(1)
        health_due = cpu_clock() + max(HEALTH_SECONDS, 40 * (cpu_clock() - start))


def sifted(source, stencil, chosen, patience):
    """A guess whose stencil fails a first case is not compiled."""
    if stencil:
        if stencil[0] not in STENCILS:
            if len(STENCILS) > MOST_STENCILS:
                STENCILS.clear()
            STENCILS[stencil[0]] = compiled(stencil[0], hastily_compiled)
        code, switches = STENCILS[stencil[0]], {"_K": stencil[1]}
        number = result(code, switches, chosen[:2], patience)
        if code and number <= 0:
            return number
    code = compiled(source, hastily_compiled)
    return result(code, {}, chosen, patience, end=wall_clock() + THOROUGH_SECONDS)


def sift(requests):
    """Results for the first few of these `Request`s, and then the microseconds taken."""
    gc.disable()  # a collection would make a guess late, so they are run between batches
    start = cpu_clock()
    every = sorted(CASES, key=worth, reverse=True)
    few, seconds = [], 0
    for case in every[:MOST_CASES]:
        seconds += case.seconds
        if seconds < FEW_SECONDS or len(few) < FEWEST_CASES:
            few.append(case)
    results, end = [], wall_clock() + TURN_SECONDS
    for source, stencil, patience, thorough in requests:
        results.append(sifted(source, stencil, every if thorough else few, patience))
        if wall_clock() > end or (thorough and results[-1] > 0):
            break
    check_health()
    timer.stop()
    gc.collect(0 if gc.get_count()[1] < 100 else 2)
    return results + [int(1e6 * (cpu_clock() - start))]
