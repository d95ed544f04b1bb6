"""The worker: the child's end of `run/worker.py`. Runs on Python 2.7 and 3.

The child really is `python entry.py`, so the interpreter's own file reader decides what
parses, and `__main__` is real. `site` imports this module first. A profile hook stops the entry
just before its first instruction, and `sys.excepthook` takes over with the compiled code in
hand. Only built-in modules and the worker's parts are used, and none is left in `sys.modules`.

Where the rules import an entry, that code is put aside, and the import system reads the file.
"""

# ruff: noqa: E402
import sys

PRESENT = set(sys.modules)

import posix
import time

from answers import PY2, Encoder, Huge, is_stream
from entries import FILE, FINAL, adapted, candidates, capturing, exit_status, new_module
from streams import STDERR, STDIN, STDOUT, errors, printed, reply, request, unpack, write

NAMES = __name__, "answers", "entries", "streams"
PARTS = [sys.modules[name] for name in NAMES]  # Python 2 empties a module that nothing refers to
OUR_GLOBALS = {id(vars(part)) for part in PARTS}
FOLDER = posix.getcwd() + "/"
cpu_clock = time.clock if PY2 else time.process_time
wall_clock = time.time if PY2 else time.perf_counter


class Takeover(BaseException):
    pass


def copy_builtins():
    """Give each part its own copies, so that an entry may rebind the originals."""
    originals = vars(sys.modules["__builtin__" if PY2 else "builtins"])
    copies = {name: originals[name] for name in originals if name[0] != "_"}
    for part in PARTS:
        vars(part).update(copies)


def abridged(traceback):
    """The ends of a long traceback, and the entry's innermost frame if that lies between."""
    if len(traceback) <= 3000:
        return traceback
    head, tail = traceback[:600].rpartition("\n")[0], traceback[-600:].partition("\n")[2]
    start = traceback.rfind('\n  File "%s"' % FILE)
    if len(head) <= start < len(traceback) - len(tail) - 1:
        head += "\n  ...\n" + traceback[start + 1 : start + 200].partition("\n")[0]
    return head + "\n  ...\n" + tail


def reply_failure(kind, error, trace):
    noise = errors()
    if issubclass(kind, (Huge, MemoryError)):
        return reply("huge" if issubclass(kind, Huge) else "memory", "null", 0.0, noise)
    while trace and id(trace.tb_frame.f_globals) in OUR_GLOBALS:
        trace = trace.tb_next
    try:
        message = "%s: %s" % (kind.__name__, str(error)[:1000].replace(FOLDER, ""))
    except Exception:
        message = kind.__name__
    if kind is SystemExit:
        message = "exited instead of answering"
    # The interpreter's own words, read back from standard error. Standard output will not do:
    # the judge may be reading endless output from it.
    output = printed()
    posix.dup2(STDERR, 2)
    sys.stderr = sys.__stderr__
    if not PY2:
        error.__traceback__ = trace
    try:
        sys.__excepthook__(kind, error, trace)
        sys.stderr.flush()
    except Exception:
        pass
    text = errors().decode("utf-8", "replace").replace(FOLDER, "")
    printed()  # whatever the exception's own code printed
    write(STDOUT, output)
    failure = [message, abridged(text).rstrip(), exit_status(error)]
    reply("error", Encoder(1 << 20, None).encode(failure), 0.0, noise)


def headroom():
    try:
        return headroom() + 1
    except RuntimeError:
        return 1


def run(code, space):
    exec(code, space)


def call(function, args):
    return function(*args)


def overhead(measured):
    """How much of the recursion limit our own frames use, given the headroom they leave."""
    return sys.getrecursionlimit() - 1 - measured


def serve_imported(name):
    """Import decodes a file as `compile` does, so it takes some that a script's reader refuses."""
    try:
        module = new_module(name)
        source = module.__loader__.get_data(module.__file__)
        code = compile(source, module.__file__, "exec", 0, True)
    except Exception:
        return reply_failure(*sys.exc_info())
    serve(code, dict(vars(module)), name)


def serve(code, blank, module_name="__main__"):
    main = vars(sys.modules[module_name])
    main.update(blank)  # newer interpreters drop `__file__` before they call `sys.excepthook`
    if not NAME:
        code = capturing(code)
    probe = {"headroom": headroom}
    run(compile("depth = headroom()", "", "exec"), probe)
    loading, calling = overhead(probe["depth"]), overhead(call(headroom, ()))
    if not PRELOAD:  # which goes on using them
        for module in {"_ast", "marshal", "time"} - PRESENT | set(NAMES):
            del sys.modules[module]
    limit = sys.getrecursionlimit()

    def select():
        if sys.getrecursionlimit() == limit + loading:
            sys.setrecursionlimit(limit)
        sys.setrecursionlimit(min(sys.getrecursionlimit() + calling, (1 << 31) - 1))
        names = candidates(main, code) if NAME is None else [NAME]
        names = [each for each in names if callable(main.get(each or FINAL))]
        function = names and adapted(main[names[0] or FINAL], *CALLING)
        main.pop(FINAL, None)
        return names, function

    try:
        sys.setrecursionlimit(limit + loading)
        run(code, main)
        names, function = select()
        reply("ok", Encoder(ROOM, None).encode(names))
    except BaseException:
        return reply_failure(*sys.exc_info())
    while True:
        verb, batch, number = request()
        encoder = Encoder(0, number, LIBRARIES)
        now = cpu_clock()  # a system call, so one reading ends a case and starts the next
        for args in batch:
            try:
                value = call(function, args) if verb == "call" else 0.0
                for _ in range(number) if verb == "time" else ():
                    # Load afresh, or an entry that remembers answers would only look them up.
                    main.clear()
                    main.update(blank)
                    sys.setrecursionlimit(limit + loading)
                    run(code, main)
                    value += stopwatch(select()[1], unpack(args))
                    printed()
                    errors()
                encoder.room = 2 * ROOM
                text, start, now = encoder.encode(value), now, cpu_clock()
                reply("ok", text, now - start)
            except BaseException:
                reply_failure(*sys.exc_info())
                now = cpu_clock()


def stopwatch(function, inputs):
    start = wall_clock()
    for args in inputs:
        value = function(*args)
        if type(value) is not int and is_stream(value):
            list(value)
    return wall_clock() - start


def intercept(frame, event, _):
    if event == "call" and frame.f_globals.get("__name__") == "__main__":
        raise Takeover(frame.f_code, dict(frame.f_globals))  # which also removes this hook


def take_over(kind, error, trace):
    sys.setprofile(None)
    sys.excepthook = sys.__excepthook__
    for name in ("last_type", "last_value", "last_traceback", "last_exc"):
        vars(sys).pop(name, None)
    try:
        if IMPORTED_AS:
            serve_imported(IMPORTED_AS)
        elif kind is Takeover:
            serve(*error.args)
        else:
            reply_failure(kind, error, trace)
    except BaseException:  # the entry has wrecked the worker
        sys.__excepthook__(*sys.exc_info())
    finally:
        posix._exit(1)


def start():
    copy_builtins()
    del sys.modules["os"].environ["PYTHONPATH"]
    posix.dup2(0, STDIN)
    posix.dup2(1, STDOUT)
    posix.dup2(2, STDERR)
    reply("ok", "null")
    load = request()  # only now is the entry's file in place
    if load[-1]:
        __import__(load[-1])
    folder = __file__.rpartition("/")[0]
    sys.path[:] = [path for path in sys.path if path != folder]
    sys.excepthook = take_over
    sys.setprofile(intercept)
    return load


_, NAME, ROOM, LIBRARIES, CALLING, IMPORTED_AS, PRELOAD = start()  # as `Worker` sends them
