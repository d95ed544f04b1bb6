"""The confined end of `screen.py`: many sources in one process. Runs on Python 2.7 and 3.

It finds functions and encodes answers with the worker's own code. It compares nothing: an answer
that it has not seen before goes to the parent, which asks the judge's code.
"""

import marshal
import signal
import sys
import time
import types
import warnings

worker = sys._getframe(1).f_globals["SELF"]  # the worker, which is loading this file
warnings.simplefilter("ignore")
RIGHT, WRONG, UNSURE = "right", "wrong", "unsure"
MOST_ROWS, RECORDING_SECONDS = 3000, 0.06
MOST_REMEMBERED, LONGEST_REMEMBERED = 50000, 20000
CASES, ORDER, JUDGED, MODULES = [], [], {}, {"screen": sys.modules[__name__]}
BLANK = {}  # the globals of a module that is about to be imported


class Late(BaseException):
    pass


def alarm(_, frame):
    """It rings again and again, since a bare `except` may swallow it; but never in our own code."""
    if frame.f_globals is not globals() and not ASKING:
        raise Late


def start(io, name, calling, channel, imported_as, take, room, libraries, modules):
    global IO, NAME, CALLING, CHANNEL, IMPORTED_AS, ENCODING, ASKING
    CALLING, CHANNEL, IMPORTED_AS = calling, channel, imported_as
    IO, NAME, ENCODING, ASKING = io, name, (2 * room, take, libraries), False
    signal.signal(signal.SIGPROF, alarm)
    for title, source in modules:
        MODULES[title] = types.ModuleType(title)
        exec(compile(source, title, "exec", 0, True), vars(MODULES[title]))


def add(cases):
    """Each is what the entry is given, the CPU time that the case takes, and a hint for `fill`."""
    ORDER[:0] = range(len(CASES), len(CASES) + len(cases))
    CASES.extend((marshal.dumps(given), seconds, hint) for given, seconds, hint in cases)


def is_right(case, value, printed, status=0):
    global ASKING
    try:
        text, answer = None, marshal.dumps(value, 2)
    except ValueError:  # an iterator, say, which can be read only once
        text = answer = worker.Encoder(*ENCODING).encode(value)
    key = case, status, answer, printed if value is None else b""
    right = JUDGED.get(key)
    if right is None:
        text, ASKING = text or worker.Encoder(*ENCODING).encode(value), True
        question = case, status, text, worker.hexed(key[3])
        worker.reply("ok", '{"tuple":[%d,%d,%s,"%s"]}' % question)
        right, ASKING = worker.request()[1][0][0], False
        if len(JUDGED) > MOST_REMEMBERED:
            JUDGED.clear()
        if right or len(answer) + len(printed) < LONGEST_REMEMBERED:
            JUDGED[key] = right
    return right


def compiled(source):
    wanted = IO == "function" and not NAME
    kept = wanted and worker.keeping_final(source, worker.FILE)
    return kept or compile(source, worker.FILE, "exec", 0, True)


def function_names(space, code):
    return [NAME] if NAME else [name or worker.FINAL for name in worker.candidates(space, code)]


def passes(run, patience, enough):
    """A case that fails a source moves to the front, so that the next one like it fails at once."""
    for place, case in enumerate(ORDER):
        given, seconds, _ = CASES[case]
        right = False
        try:
            worker.printed()
            signal.setitimer(signal.ITIMER_PROF, patience * (0.015 + 6 * seconds), 0.002)
            value, status = run(marshal.loads(given))
            right = is_right(case, value, b"" if value is not None else worker.printed(), status)
        except (MemoryError, RuntimeError, EnvironmentError):  # the limits here are not the judge's
            raise Late  # noqa: B904
        except (Exception, SystemExit):
            pass
        finally:
            if not right and seconds < 0.02:
                ORDER.insert(0, ORDER.pop(place))
        if not right or enough():
            return right
    return True


def namespace(code, extra):
    """The globals that the worker would give a function's file, and those of `extra`."""
    if not IMPORTED_AS:
        return dict(extra, __name__="__main__", __file__=worker.FILE, __builtins__=worker.BUILTINS)
    if "modules" in code.co_names:  # it may look itself up; a real module is slow to make
        space = vars(worker.new_module(IMPORTED_AS))
        space.update(extra)
        return space
    if not BLANK:
        BLANK.update(vars(worker.new_module(IMPORTED_AS)))
    return dict(BLANK, **extra)


def runners(code, space):
    """For each way in which the source can be called, a function of a case's input."""
    if IO != "function":
        run = MODULES["programs"].run
        return [lambda given: (None, run(code, given[0], given[1], space))]
    space = namespace(code, space)
    exec(code, space)
    functions = [worker.adapted(space[name], *CALLING) for name in function_names(space, code)]
    if CHANNEL in ("print", "status"):
        return [lambda args, each=each: (None, exit_status(each, args)) for each in functions]
    return [lambda args, function=function: (function(*args), 0) for function in functions]


def exit_status(function, args):
    try:
        function(*args)
    except (MemoryError, RuntimeError):
        raise Late  # noqa: B904
    except (Exception, SystemExit) as error:
        return worker.exit_status(error)
    return 0


def verdict(source, patience=1, space=(), enough=bool):
    try:
        signal.setitimer(signal.ITIMER_PROF, 0.05 * patience, 0.002)
        ways = runners(compiled(source), dict(space))
        return RIGHT if any(passes(run, patience, enough) for run in ways) else WRONG
    except (Late, worker.Huge, MemoryError):
        return UNSURE
    except (Exception, SystemExit):
        return WRONG
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        sys.stdout = sys.__stdout__


def runs_here(source):
    """Does a source that the judge passed also pass in this process, on the first cases?"""
    end = time.time() + RECORDING_SECONDS / 2
    return verdict(source, 20, (), lambda: time.time() > end) == RIGHT


def passes_last(source, count):
    """Is it anything but wrong on the cases that were added last?"""
    order, ORDER[:] = ORDER[:], range(len(CASES) - count, len(CASES))
    answer, ORDER[:] = verdict(source, 10), order
    return answer != WRONG


def parses(source):
    try:
        return bool(compile(source, "", "exec", 0, True))
    except Exception:
        return False


def record(source):
    """Run a source that calls `__note`, and return each row of inputs with the values that fit."""
    rows = {}

    def note(inputs, value, table=None):
        if not all(type(each) in worker.INTEGERS + (bool,) for each in inputs + (value,)):
            raise TypeError
        fits = {int(value)}
        if type(table) in (list, tuple, str) and len(table) < 99:
            fits = {i for i in range(-len(table), len(table)) if table[i] == table[value]}
        if inputs in rows or len(rows) < MOST_ROWS:
            rows[inputs] = rows.get(inputs, fits) & fits
        return value if table is None else table[value]

    end = time.time() + RECORDING_SECONDS
    right = verdict(source, 20, {"__note": note}, lambda: time.time() > end) == RIGHT
    return right and [(tuple(map(int, row)), sorted(rows[row])) for row in rows]


def f(module, verb, *args):
    """The result is in a list, since a tuple is a question for the parent."""
    return [getattr(MODULES[module], verb)(*args)]
