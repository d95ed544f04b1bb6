"""The confined end of `scout.py`: one source, run in many ways. Runs on Python 2.7 and 3.

The source arrives over the channel, so there is no file in which it could read itself.
"""

import signal
import sys
import types
import warnings

worker = sys._getframe(1).f_globals["SELF"]  # the worker, which is loading this file
warnings.simplefilter("ignore")
programs, tracing = types.ModuleType("programs"), types.ModuleType("tracing")
SPACE = {"__name__": "__main__"}
VARARGS = 4  # a flag of code objects


class Late(BaseException):
    pass


def alarm(_, frame):
    """It rings again and again, since a bare `except` may swallow it. An import may finish."""
    if frame.f_globals is globals():
        return
    while frame:
        code = frame.f_code
        loading = code.co_name == "<module>" or "importlib" in code.co_filename
        if loading and code.co_filename != worker.FILE:
            return start_timers()
        frame = frame.f_back
    LATE.append(True)
    raise Late


def start_timers():
    signal.setitimer(signal.ITIMER_PROF, SECONDS, 0.002)
    signal.setitimer(signal.ITIMER_REAL, 0.3 + 4 * SECONDS, 0.002)  # for one that sleeps


def start(runner, source, room, seconds):
    global SOURCE, ROOM, SECONDS, CODE
    SOURCE, ROOM, SECONDS = source, 2 * room, seconds
    exec(compile(runner, "programs", "exec", 0, True), vars(programs))
    signal.signal(signal.SIGPROF, alarm)
    signal.signal(signal.SIGALRM, alarm)
    CODE = compile(source, worker.FILE, "exec", 0, True)


def arity(function):
    """The fewest and the most arguments that it takes, or None for the most if there is no end."""
    if type(function) is not worker.FUNCTION:
        return 0, None
    code = function.__code__
    most = None if code.co_flags & VARARGS else code.co_argcount
    return code.co_argcount - len(function.__defaults__ or ()), most


def load(name):
    code = (not name and worker.keeping_final(SOURCE, worker.FILE)) or CODE
    sys.stdin = programs.feed(b"")
    exec(code, SPACE)
    names = [name] if name else worker.candidates(SPACE, code)
    return 0, [(each, arity(SPACE[each or worker.FINAL])) for each in names]


def call(name, calling, args):
    return 0, worker.adapted(SPACE[name or worker.FINAL], *calling)(*args)


def run(argv, stdin):
    return programs.run(CODE, argv, stdin), None


def trace(tracer, verb, *args):
    if not vars(tracing).get("traced"):
        exec(compile(tracer, "tracing", "exec", 0, True), vars(tracing))
    return 0, tracing.traced(lambda: finish(globals()[verb](*args)), worker.FILE)


def finish(result):
    worker.Encoder(ROOM, None, True).encode(result)  # which runs a generator


def f(verb, *args):
    """The exit status and the encoded answer, or None if the time ran out."""
    global LATE
    if verb == "start":
        return start(*args)
    LATE = []
    try:
        start_timers()
        status, value = globals()[verb](*args)
        result = status, status != 0, worker.Encoder(ROOM, None, True).encode(value)
    except (Late, worker.Huge):
        result = None
    except (Exception, SystemExit) as error:
        result = worker.exit_status(error), True, "null"
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.setitimer(signal.ITIMER_REAL, 0)
        sys.stdout = sys.__stdout__
    return None if LATE else result
