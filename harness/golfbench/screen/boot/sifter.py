"""The confined end of `pool.py`: many guesses, each dropped as cheaply as can be. On 2.7 or 3.

Nearly every guess is wrong, so the cases run in the order of what they catch for their time, and an
answer that plainly differs from the expected one is not sent to the parent.
"""

import gc
import marshal
import operator
import signal

import __main__ as screen

worker = screen.worker
cpu_clock, wall_clock, set_timer = worker.cpu_clock, worker.wall_clock, signal.setitimer
ATOMS = frozenset(worker.INTEGERS + (bool, float, str, type(None)))
PLAIN = ATOMS | {list, tuple}
LATE = -1
TURN_SECONDS = 0.03  # after which the parent is asked for more
LEAST_SECONDS = 0.0004  # that a case may always take
STUCK_SECONDS = 0.05  # inside one operation, which no handler can interrupt; the process then ends
HEALTH_SECONDS = 0.1
FEWEST_CASES, MOST_CASES = 3, 16
FEW_SECONDS = 0.003  # for all the cases of a guess that is not tried on every one
MOST_SEEN, MOST_STENCILS = 200000, 50
TRIED, CAUGHT, PRINTED, STENCILS, SEEN = {}, {}, {}, {}, set()
DUE, LOADING = [0], [0]  # on the CPU clock, when a case must end; and the usual time to load
PASSING = []  # a source that passes, and when to see that it still does
RECURSION_LIMIT = screen.sys.getrecursionlimit()


def alarm(_, frame):
    """The wall clock's timer is the precise one, but only CPU time counts."""
    ours = frame.f_globals is globals() or frame.f_globals is vars(screen)
    if not ours and not screen.ASKING and cpu_clock() > DUE[0]:
        raise screen.Late


gc.disable()  # a collection would make a guess late; `sift` runs them between guesses
signal.signal(signal.SIGALRM, alarm)
signal.siginterrupt(signal.SIGALRM, False)


def likeness(expected, got, nested=False):
    """The share of an answer that is in its right place. None if only the judge's code can say."""
    if type(got) not in PLAIN or type(expected) not in PLAIN:
        return None
    if type(got) in ATOMS or type(expected) in ATOMS:
        return float(expected == got)
    if len(got) != len(expected) or not got:
        return float(len(got) == len(expected))
    if nested and ATOMS.issuperset(map(type, got)):
        return sum(map(operator.eq, expected, got)) / float(len(got))
    shares = [likeness(one, other, True) for one, other in zip(expected, got)]
    return None if None in shares else sum(shares) / len(shares)


def is_new(case, answer):
    """A wrong answer that many guesses give, such as the input unchanged, earns no repair."""
    mark = hash((case, answer))
    if len(SEEN) > MOST_SEEN:
        SEEN.clear()
    return mark not in SEEN and not SEEN.add(mark)


def outcome(case, value, status):
    """1 if the answer is right. Otherwise how near it came, from 0.1 to 0.8."""
    hint = screen.CASES[case][2]
    share = None
    if hint and value is not None:
        share = 1 if type(value) is list and value == hint[0] else likeness(hint[0], value)
    printed = worker.printed() if value is None else b""
    if share == 1 or (share is None and screen.is_right(case, value, printed, status)):
        PRINTED[case] = printed
        return 1
    if printed and PRINTED.get(case):
        wanted = PRINTED[case].split()
        share = sum(map(operator.eq, wanted, printed.split())) / float(len(wanted) or 1)
    if status or not is_new(case, printed or (value if type(value) in ATOMS else share)):
        return 0.1
    return 0.2 + 0.6 * (share or 0) ** 3


def attempt(run, cases, patience):
    """If it passes, its time as a percentage of the usual. If not, minus its nearness in 100."""
    used = usual = 1e-6
    for passed, case in enumerate(cases):
        given, seconds, _ = screen.CASES[case]
        TRIED[case] = TRIED.get(case, 0) + 1
        # What earlier cases left over absorbs a hiccup of the machine.
        limit = LEAST_SECONDS + patience * seconds + min(max(0, patience * usual - used), 0.05)
        start = cpu_clock()
        worker.printed()
        try:
            DUE[0] = start + limit
            set_timer(signal.ITIMER_VIRTUAL, STUCK_SECONDS + 2 * limit)
            set_timer(signal.ITIMER_REAL, limit, 0.001)
            value, status = run(marshal.loads(given))
            used, usual = used + cpu_clock() - start, usual + seconds
            DUE[0] += 0.005  # to read the answer
            near = outcome(case, value, status)
        except screen.Late:
            return LATE
        except (Exception, SystemExit, worker.Huge):
            near = 0
        if near < 1:
            CAUGHT[case] = CAUGHT.get(case, 0) + 1
            return -int(100 * max(near, 1 - 0.5 / passed if passed else 0))
    return 1 + int(100 * used / usual)


def compiled(source):
    set_timer(signal.ITIMER_VIRTUAL, STUCK_SECONDS + len(source) * 1e-5)
    try:
        return screen.compiled(source)
    except Exception:
        return None


def result(source, stencil, cases, patience):
    """A guess whose stencil fails a first case is not compiled."""
    if stencil:
        if stencil[0] not in STENCILS:
            if len(STENCILS) > MOST_STENCILS:
                STENCILS.clear()
            STENCILS[stencil[0]] = compiled(stencil[0])
        code, space = STENCILS[stencil[0]], {"_K": stencil[1], "_N": stencil[2]}
        number = code and tested(code, space, cases[:2], patience)
        if code and number <= 0:
            return number
    code = compiled(source)
    return tested(code, {}, cases, patience) if code else 0


def tested(code, space, cases, patience):
    try:
        limit = 0.002 + patience * LOADING[0]
        DUE[0] = cpu_clock() + limit
        set_timer(signal.ITIMER_VIRTUAL, STUCK_SECONDS + 2 * limit)
        set_timer(signal.ITIMER_REAL, limit, 0.001)
        results = [attempt(run, cases, patience) for run in screen.runners(code, space)]
        return max(results) if max(results) > 0 else min(results)
    except (Exception, SystemExit, screen.Late):
        return 0
    finally:
        set_timer(signal.ITIMER_REAL, 0)
        screen.sys.setrecursionlimit(RECURSION_LIMIT)
        screen.sys.stdout = screen.sys.__stdout__


def load(source):
    """Time the loading of a source that passes. It also makes the imports that others will need."""
    for _ in range(2):
        start = cpu_clock()
        screen.runners(screen.compiled(source), {})
    LOADING[0], PASSING[:] = cpu_clock() - start, [source, 0]
    check_health()
    PASSING[1] = 0
    set_timer(signal.ITIMER_VIRTUAL, 0)


def check_health():
    """A guess may break a module, or our output. The parent replaces a process that ends."""
    source, due = PASSING
    start = cpu_clock()
    if start > due:
        case = min(range(len(screen.CASES)), key=lambda case: screen.CASES[case][1])
        if max(result(source, None, [case], 50) for _ in range(2)) <= 0:
            worker.posix._exit(1)
        PASSING[1] = cpu_clock() + max(HEALTH_SECONDS, 40 * (cpu_clock() - start))


def worth(case):
    """Failures caught for each second spent. A case that has caught none goes by its time."""
    seconds = screen.CASES[case][1] + 5e-5
    return CAUGHT[case] / (TRIED[case] + 3.0) / seconds if case in CAUGHT else -seconds


def suspect(case):
    """The judge has failed a source on this case."""
    CAUGHT[case], TRIED[case] = 1, 1


def sift(guesses):
    """Results for the first few, and then the microseconds taken. Each guess is a `Request`."""
    start = cpu_clock()
    every = sorted(range(len(screen.CASES)), key=worth, reverse=True)
    few, seconds = [], 0
    for case in every[:MOST_CASES]:
        seconds += screen.CASES[case][1]
        if seconds < FEW_SECONDS or len(few) < FEWEST_CASES:
            few.append(case)
    results, end = [], wall_clock() + TURN_SECONDS
    for source, stencil, patience, thorough in guesses:
        results.append(result(source, stencil, every if thorough else few, patience))
        if wall_clock() > end or (thorough and results[-1] > 0):
            break
    check_health()
    set_timer(signal.ITIMER_VIRTUAL, 0)
    gc.collect(0 if gc.get_count()[1] < 100 else 2)
    return results + [int(1e6 * (cpu_clock() - start))]
