"""The confined end of `screen.py`. Runs on Python 2.7 and 3, and only ever proposes.

A hole is a table that is filled in as the program needs it. An entry that is missing gives a
`Pending`, and the case is blocked once that is really used. The search then splits the hole's
candidates by their value there, and runs the blocked cases again once for each value. A call of
the function on a known input is answered from the cases, so that one wrong step shows at once.
"""

import itertools
import re
import signal
import sys
import time
import warnings

PY2 = sys.version_info[0] == 2
INTEGERS = (int, bool, type(1 << 64))
FUEL = 100000  # evaluations of holes in one case; in haste far fewer, as most fillings run away
PASSED, FAILED = "passed", "failed"
WORDS = re.compile(r"[^\s,()\[\]{}'\"]+")
StringIO = __import__("cStringIO" if PY2 else "io").StringIO
warnings.simplefilter("ignore")


class Stop(BaseException):
    pass


class Pending(object):
    __slots__ = ("key",)

    def __init__(self, key):
        self.key = key


def block(pending, *_):
    program.blocked = program.blocked or pending.key
    raise Stop


for word in "add sub mul div truediv floordiv mod divmod pow lshift rshift and or xor".split():
    setattr(Pending, "__%s__" % word, block)
    setattr(Pending, "__r%s__" % word, block)
for word in (
    "neg pos abs invert int long float index bool nonzero hash repr str format round "
    "lt le gt ge eq ne hex oct getattr"
).split():
    setattr(Pending, "__%s__" % word, block)


def power(base, exponent):
    if exponent < 0 or (exponent > 64 and abs(base) > 1):
        raise OverflowError
    return base**exponent


def shift(value, places):
    if places > 64 and value:
        raise OverflowError
    return value << places


def plain(value):
    if isinstance(value, (list, tuple)) or hasattr(value, "next" if PY2 else "__next__"):
        return [plain(item) for item in value]
    return list(value) if type(value).__name__ in ("range", "xrange") else value


def words(text):
    return [{"True": "1", "False": "0"}.get(each, each.rstrip("L")) for each in WORDS.findall(text)]


class Printed(list):
    softspace = 0
    write = list.append

    def flush(self):
        pass


class Program(object):
    """The golfer's source, with a call of ours in each hole."""

    def __init__(self, cases, io, name, truthy, patience):
        self.cases, self.io, self.name, self.truthy = [], io, name, truthy
        self.known, self.mutable = {}, set()
        for case in cases:
            self.add(*case)
        self.table, self.direct, self.printed = {}, [], Printed()
        self.runs, self.last, self.running, self.assume = 0, None, False, True
        signal.signal(signal.SIGVTALRM, self.alarm)
        signal.setitimer(signal.ITIMER_VIRTUAL, patience, patience)
        sys.setrecursionlimit(2500)

    def add(self, args, expected):
        self.cases.append((args, expected))
        try:
            hash(args)
        except TypeError:
            self.mutable.add(len(self.cases) - 1)
            return
        if not self.truthy and type(expected) in INTEGERS + (str,):
            self.known[args] = expected

    def alarm(self, *_):
        stuck, self.last = self.last == self.runs, self.runs
        if stuck and self.running:
            raise Stop

    def load(self, source):
        compile(source, "entry.py", "exec", 0, True)
        self.final = None
        if self.io == "function" and not self.name:
            head, _, tail = source.rpartition(b"\n")
            if tail.startswith(b"lambda"):
                source, self.final = head + b"\n_golf_final=" + tail, "_golf_final"
        self.code = compile(source, "entry.py", "exec", 0, True)

    def hole(self, hole, *row):
        self.fuel -= 1
        if self.fuel < 0:
            raise Stop
        for value in row:
            if type(value) is Pending:
                return value
        if self.direct[hole]:
            value = self.direct[hole](*row)
        else:
            key = hole, row
            if key not in self.table:
                self.pending = key
                return Pending(key)
            value = self.table[key]
        if value is None or abs(value) > self.largest:  # `n*n`, fed to itself, never ends
            raise ArithmeticError
        return value

    def recurse(self, *args, **more):
        for value in args:
            if type(value) not in INTEGERS and type(value) is not str:
                break
        else:
            if not more:
                answer = self.known.get(args)
                if answer is None:
                    answer = self.memo.get(args)
                if answer is None:
                    answer = self.function(*args)
                    if type(answer) in INTEGERS and self.hasty:
                        self.memo[args] = answer
                return answer
        return self.function(*args, **more)

    def answer(self, args):
        space = {"__name__": "__main__", "_golf": self.hole}
        if self.io != "function":
            sys.argv[1:] = lines = [str(arg) for arg in args]
            sys.stdin = StringIO("".join(line.rstrip("\n") + "\n" for line in lines))
            try:
                exec(self.code, space)
            except (Exception, SystemExit):
                if not self.printed:  # the judge may excuse a crash after the answer
                    raise
            return None
        exec(self.code, space)
        name = self.name or self.final or "f"
        if name not in space:
            name = [each for each in self.code.co_names if callable(space.get(each))][-1]
        self.function = function = space[name]
        if self.assume:
            space[name] = self.recurse
        return function(*args)

    def right(self, got, expected):
        if got is None and self.printed:
            got = words("".join(self.printed))
            if self.truthy:
                return (got not in ([], ["0"], ["None"])) == bool(expected)
            return got == words(expected if isinstance(expected, str) else repr(expected))
        if self.truthy:
            return bool(got) == bool(expected)
        if type(got) is int and type(expected) is int:
            return got == expected
        if isinstance(got, str) or isinstance(expected, str):
            return str(got).split() == str(expected).split()
        return got == expected or plain(got) == plain(expected)

    def run(self, case):
        """PASSED, FAILED, or the entry of a hole's table that the case waits for."""
        args, expected = self.cases[case]
        if case in self.mutable:
            args = __import__("copy").deepcopy(args)
        self.runs += 1
        self.fuel = 60 + 5 * case if self.hasty and self.assume else FUEL
        self.blocked, self.pending, self.memo = None, None, {}
        del self.printed[:]
        try:
            self.running = True
            right = self.right(self.answer(args), expected)
            self.running = False
        except BaseException as error:
            self.running = False
            self.error = error
            # A built-in may refuse a Pending without asking it anything.
            return self.blocked or (type(error) is TypeError and self.pending) or FAILED
        return self.blocked or (PASSED if right else FAILED)


class Solver(object):
    """A state is the candidates left for each hole, and the cases that wait for each entry."""

    def __init__(self, count):
        self.failed, self.tried = [1.0] * count, [2.0] * count
        self.nodes = 0

    def wake(self, cases, waiting):
        """Who waits for what once these cases have run, or None if one fails.

        They go on together: once one is blocked, the rest queue behind it.
        """
        self.nodes += 1
        for place, case in enumerate(cases):
            outcome = program.run(case)
            self.tried[case] += 1
            if outcome is FAILED:
                self.failed[case] += 1
                return None
            if outcome is not PASSED:
                return waiting + [(each, outcome) for each in cases[place:]]
        return waiting

    def root(self, cases):
        outcomes = [(case, program.run(case)) for case in cases]
        if all(outcome is not FAILED for _, outcome in outcomes):
            return [pair for pair in outcomes if pair[1] is not PASSED]
        return None

    def choose(self, waiting):
        """The entry that the deadliest case waits for, with its cases and the others."""
        failed, tried = self.failed, self.tried
        waiting = sorted(waiting, key=lambda pair: -failed[pair[0]] / tried[pair[0]])
        key = waiting[0][1]
        cases = sorted(case for case, each in waiting if each == key)
        return key, cases, [pair for pair in waiting if pair[1] != key]

    def possible(self, waiting, pool, limit):
        """False if no tables with values from `pool` will do. It gives up at `limit` nodes."""
        if not waiting:
            return waiting is not None
        key = min(waiting)[1]
        cases = sorted(case for case, each in waiting if each == key)
        others = [pair for pair in waiting if pair[1] != key]
        for value in pool:
            program.table[key] = value
            if self.nodes > limit or self.possible(self.wake(cases, others), pool, limit):
                return True
        del program.table[key]
        return False

    def children(self, sets, waiting):
        key, cases, others = self.choose(waiting)
        hole, row = key
        groups = {}
        for candidate in sets[hole]:
            try:
                groups.setdefault(candidate[1](*row), []).append(candidate)
            except (ArithmeticError, ValueError, TypeError):
                pass
        for value, group in groups.items():
            program.table[key] = value
            narrowed = sets[:hole] + [group] + sets[hole + 1 :]
            program.direct = [len(each) == 1 and each[0][1] for each in narrowed]
            yield narrowed, self.wake(cases, others)
        program.table.pop(key, None)

    def join(self, sets):
        """Yields the indices of each filling that passes, and None now and then."""
        program.table, program.direct = {}, [None] * len(sets)
        cases = list(range(len(self.tried)))
        stack, due = [iter([(sets, self.root(cases))])], self.nodes
        while stack:
            for sets, waiting in stack[-1]:
                if self.nodes >= due or not program.hasty:
                    due = self.nodes + 20
                    yield None
                if waiting:
                    stack.append(self.children(sets, waiting))
                    break
                for filling in itertools.product(*sets) if waiting is not None else ():
                    program.direct, program.assume = [each[1] for each in filling], False
                    passed = self.wake(list(range(len(self.tried))), []) is not None
                    program.assume = True
                    yield [each[0] for each in filling] if passed else None
            else:
                stack.pop()


def compiled(text):
    return eval(text, {"_power": power, "_shift": shift})


def start(*settings):
    global program, solver
    program = Program(*settings)
    solver = Solver(len(program.cases))


def learn(args, expected):
    """One more case, even in the middle of a join."""
    program.add(args, expected)
    solver.failed.append(1.0)
    solver.tried.append(1.0)


def load(source, hasty):
    """None, or why it does not compile."""
    program.hasty, program.largest = hasty, 1 << (62 if hasty else 4096)
    try:
        program.load(source)
    except (SyntaxError, ValueError, TypeError) as error:
        return "line %s: %s" % (getattr(error, "lineno", 1), getattr(error, "msg", error))


def survey(names, guesses):
    """For each hole, the rows of integers that it met, with the cases that met each."""
    seen, wired = [{} for _ in names], program.hole

    def hole(hole, *readers):
        program.fuel -= FUEL // 300
        if program.fuel < 0:
            raise Stop
        row = []
        for read in readers:
            try:
                value = read()
            except NameError:
                value = None
            row.append(int(value) if type(value) in INTEGERS else None)
        if len(seen[hole]) < 2000 or tuple(row) in seen[hole]:
            seen[hole].setdefault(tuple(row), set()).add(case)
        return guess

    program.hole, program.error, end = hole, None, time.time() + 3
    for case in range(len(program.cases)):
        for guess in guesses if time.time() < end else ():  # noqa: B007
            program.run(case)
    program.hole = wired
    error = program.error and "%s: %s" % (type(program.error).__name__, program.error)
    return [[(row, sorted(met)[:24]) for row, met in each.items()] for each in seen], error


def admits(holes, trials, cases, pool, nodes):
    verdicts = []
    for entries in trials:
        program.table = {(hole, row): value for hole, row, value in entries}
        program.direct = [None] * holes
        verdicts.append(solver.possible(solver.root(cases), pool, solver.nodes + nodes))
    return verdicts


def score(fillings):
    """How many cases each filling passes before its fifth failure."""
    counts, known, program.known = [], program.known, {}
    for texts in fillings:
        program.direct, passed = [compiled(text) for text in texts], 0
        for case in range(len(program.cases)):
            if case - passed == 5:
                break
            passed += program.run(case) is PASSED
        counts.append(passed)
    program.known = known
    return counts


def begin(fresh, texts, block):
    """`texts` are the candidates that earlier blocks of this job have not brought."""
    global joining, functions
    if fresh:
        functions = [{} for _ in texts]
    for known, new in zip(functions, texts):
        known.update((index, (index, compiled(text))) for index, text in new)
    joining = solver.join([[known[at] for at in each] for known, each in zip(functions, block)])


def advance(seconds):
    """A filling that passes, True if there is more to search, or False."""
    end = time.time() + seconds
    for filling in joining:
        if filling or time.time() > end:
            return filling or True
    return False


def serve(verb, *args):
    real = sys.stdout
    sys.stdout = program.printed if verb != "start" else real
    try:
        return globals()[verb](*args)
    finally:
        sys.stdout = real
