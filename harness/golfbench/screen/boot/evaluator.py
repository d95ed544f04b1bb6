"""Try many sources in one process, to throw out the hopeless. Runs confined, on 2.7 or 3."""

import marshal
import re
import signal
import sys
import time
import warnings

warnings.simplefilter("ignore")
STATE = {}
FINAL = re.compile(b"(^|[;\n])(?=lambda\\b[^\n]*$)")
MOST_ROWS, RECORDING_SECONDS = 3000, 0.06


class Late(BaseException):
    pass


class Tape(list):
    write = list.append

    def flush(self):
        pass


def alarm(_, frame):
    """It rings again and again, since a bare `except` may swallow it; but never in our own code."""
    if frame.f_globals is not globals() or frame.f_code.co_name == "listed":
        raise Late


def listed(value):
    kind = type(value)
    if kind in (list, tuple) or hasattr(kind, "__next__") or hasattr(kind, "next"):
        return [listed(item) for item in value]
    return value


def load(source, space):
    space["__name__"] = "__main__"
    exec(compile(FINAL.sub(b"\\1__final=", source, 1), "", "exec", 0, True), space)
    named = [space[name] for name in STATE["names"] if name in space]
    ours = [value for value in space.values() if getattr(value, "__globals__", 0) is space]
    return named[0] if named else max(reversed(ours), key=lambda f: f.__code__.co_firstlineno)


def right(function, case):
    sys.stdout = tape = Tape()
    got = function(*marshal.loads(case[0]))
    if got is None and tape:
        return "".join(tape).rstrip() in (str(case[1]), "True" if case[1] == 1 else "")
    if STATE["truthy"]:
        return bool(got) == bool(case[1])
    return got == case[1] or listed(got) == case[1]


def attempt(source, space, patience, enough=bool):
    """Cases that fell a source move to the front, so the next one like it falls at once."""
    cases, index = STATE["cases"], 0
    try:
        signal.setitimer(signal.ITIMER_PROF, 0.05 * patience, 0.002)
        function = load(source, space)
        for index, case in enumerate(cases):  # noqa: B007
            signal.setitimer(signal.ITIMER_PROF, patience * (0.015 + 6 * case[2]), 0.002)
            if not right(function, case):
                break
            if enough():
                return True
        else:
            return True
    except BaseException:
        pass
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        sys.stdout = sys.__stdout__
    if cases and cases[index][2] < 0.02:
        cases.insert(0, cases.pop(index))
    return False


def learn(cases, names, truthy):
    signal.signal(signal.SIGPROF, alarm)
    rows = [[marshal.dumps(args), listed(expected), seconds] for args, expected, seconds in cases]
    STATE.update(cases=rows, names=["__final"] + names, truthy=truthy)


def parses(source):
    try:
        return bool(compile(source, "", "exec", 0, True))
    except Exception:
        return False


def record(source):
    """Run a source that calls `__note`, and return each row of inputs with the values that fit."""
    rows = {}

    def note(inputs, value, table=None):
        if all(type(each).__name__ in ("int", "long", "bool") for each in inputs + (value,)):
            fits = {int(value)}
            if type(table) in (list, tuple, str) and len(table) < 99:
                fits = {i for i in range(-len(table), len(table)) if table[i] == table[value]}
            if inputs in rows or len(rows) < MOST_ROWS:
                rows[inputs] = rows.get(inputs, fits) & fits
        else:
            raise TypeError
        return value if table is None else table[value]

    end = time.time() + RECORDING_SECONDS
    passed = attempt(source, {"__note": note}, 20, lambda: time.time() > end)
    return passed and [(tuple(map(int, row)), sorted(rows[row])) for row in rows]


def f(verb, *args):
    if verb == "try":
        return attempt(args[0], {}, args[1])
    return {"learn": learn, "parses": parses, "record": record}[verb](*args)
