"""The worker: the child's end of `run/worker.py`. Runs on Python 2.7 and 3.

The child really is `python entry.py`, so the interpreter's own file reader decides what
parses, and `__main__` is real. `site` imports this module first. A profile hook stops the entry
just before its first instruction, and `sys.excepthook` takes over with the compiled code in
hand. Only built-in modules are used, and none is left in `sys.modules`.

Where the rules import an entry, that code is put aside, and the import system reads the file.
"""

import sys

PRELOADED = set(sys.modules)

import _ast  # noqa: E402
import marshal  # noqa: E402
import posix  # noqa: E402
import time  # noqa: E402

PY2 = sys.version_info[0] == 2
BUILTINS = sys.modules["__builtin__" if PY2 else "builtins"]
# Our own copies, so that an entry may rebind the originals.
globals().update((k, v) for k, v in list(vars(BUILTINS).items()) if k[0] != "_")
read, write, lseek, loads = posix.read, posix.write, posix.lseek, marshal.loads
cpu_clock = time.clock if PY2 else time.process_time
wall_clock = time.time if PY2 else time.perf_counter
TEXT, INTEGERS = BUILTINS.unicode if PY2 else str, (int, type(1 << 64))
FUNCTION, CODE, JUST_INT = type(lambda: 0), type((lambda: 0).__code__), {int}

REQUESTS, REPLIES, STDOUT, STDERR, STDIN = 198, 199, 197, 196, 195
FILE = "entry.py"
FINAL = "<final expression>"
MAX_DEPTH = 100
UNESCAPED = TEXT("".join([chr(code) for code in range(32, 127) if chr(code) not in '"\\']))
WORDS = {None: "null", True: "true", False: "false"}
MAX_RATIO_BITS = 1 << 19
SELF = sys.modules[__name__]  # Python 2 empties a module that nothing refers to


class Huge(BaseException):
    pass


class Takeover(BaseException):
    pass


# Answers, as the tagged JSON of `values.py`. Base-class methods read each value, so that no
# subclass can speak for it.


def hexed(data):
    return "".join(["%02x" % ord(byte) for byte in data]) if PY2 else data.hex()


def quoted(text):
    text, out = TEXT.__getitem__(text, slice(None)), []
    if not text.strip(UNESCAPED):
        return '"%s"' % str(text)
    for character in text:
        code = ord(character)
        if 32 <= code < 127 and character not in '"\\':
            out.append(chr(code))
        elif code < 0x10000:
            out.append("\\u%04x" % code)
        else:
            out.append("\\u%04x\\u%04x" % (0xD7C0 + (code >> 10), 0xDC00 + (code & 1023)))
    return '"%s"' % "".join(out)


class Encoder:
    def __init__(self, room, take, libraries=False):
        self.room, self.take, self.libraries = room, take, libraries

    def spend(self, size):
        self.room -= size
        if self.room < 0:
            raise Huge

    def items(self, items, depth):
        return "[%s]" % ",".join([self.encode(item, depth + 1) for item in items])

    def encode(self, value, depth=0):
        kind = type(value)
        self.spend(1)
        if depth > MAX_DEPTH:
            raise Huge
        if value is None or kind is bool:
            return WORDS[value]
        if kind is int and -128 < value < 128:
            return "%d" % value
        for base in INTEGERS:
            if issubclass(kind, base):
                number = base.__add__(value, 0)
                self.spend(number.bit_length() >> 3)
                return "%d" % number if abs(number) < 1 << 63 else '{"int":"%x"}' % number
        for base, shape in ((list, "%s"), (tuple, '{"tuple":%s}')):
            if issubclass(kind, base):
                self.spend(base.__len__(value))
                items = list(base.__iter__(value))
                if set(map(type, items)) == JUST_INT and max(map(abs, items)) < 1 << 16:
                    return shape % repr(items)  # a grid's row, at the speed of C
                return shape % self.items(items, depth)
        if issubclass(kind, float):
            text = float.__repr__(value)
            return '{"float":"%s"}' % text if "n" in text else text
        if issubclass(kind, TEXT):
            self.spend(TEXT.__len__(value))
            return quoted(value)
        for base in (bytes, bytearray):
            if issubclass(kind, base):
                data = bytes(base.__getitem__(value, slice(None)))
                self.spend(len(data))
                return '{"%s":"%s"}' % ("str2" if base is str else "bytes", hexed(data))
        if kind is complex:
            return '{"complex":%s}' % self.items([value.real, value.imag], depth)
        if issubclass(kind, dict):
            return '{"dict":%s}' % self.items(map(list, dict.items(value)), depth)
        for base in (set, frozenset):
            if issubclass(kind, base):
                return '{"%s":%s}' % (base.__name__, self.items(base.__iter__(value), depth))
        if is_stream(value):
            self.spend(10)
            shape = '{"stream":%s}' if value else '{"false stream":%s}'
            return shape % self.items(first(value, None if depth else self.take), depth)
        for base in kind.__mro__ if self.libraries else ():
            reader = READERS.get((str(base.__module__).partition(".")[0], base.__name__))
            text = reader and reader(self, base, value, depth)
            if text:
                return text
        return self.opaque("<%s object>" % kind.__name__, value, depth)

    def opaque(self, description, value, depth):
        return '{"opaque":%s}' % self.items([description, truth(value)], depth)

    # Numbers and arrays of libraries. A reader gives None for a value that it does not know.

    def ratio(self, top, bottom, depth):
        if bottom == 1:
            return self.encode(top, depth)
        if max(abs(top), bottom).bit_length() > MAX_RATIO_BITS:
            raise Huge
        return '{"fraction":%s}' % self.items([top, bottom], depth)

    def fraction(self, base, value, depth):
        return self.ratio(base.numerator.fget(value), base.denominator.fget(value), depth)

    def decimal(self, base, value, depth):
        if base.is_finite(value):
            return '{"decimal":%s}' % self.encode(TEXT(base.__str__(value)), depth)
        return self.encode(float("nan") if base.is_nan(value) else base.__float__(value), depth)

    def rows(self, rows, value, depth):
        return '{"array":[%s,%s]}' % (self.encode(rows, depth + 1), self.encode(truth(value)))

    def numpy_array(self, base, value, depth):
        if value.dtype.kind in "biufcSUTO":  # not dates or records
            self.spend(value.size)
            rows = base.tolist(value)
            return self.rows(rows, value, depth) if value.ndim else self.encode(rows, depth + 1)

    def numpy_scalar(self, base, value, depth):
        if value.dtype.kind in "biufc":
            item = base.item(value)
            if not isinstance(item, base):
                return self.encode(item, depth)
            if value.dtype.kind == "f":  # a long double, which a float may not hold
                return self.wide_float(value, value.as_integer_ratio, depth)

    def wide_float(self, value, ratio, depth):
        near = float(value)
        if near - near != 0 or near.as_integer_ratio() == ratio():
            return self.encode(near, depth)
        return self.ratio(*ratio(), depth=depth)

    def sympy_value(self, base, value, depth):
        sympy = sys.modules["sympy"]
        if isinstance(value, sympy.Rational):
            return self.ratio(int(value.p), int(value.q), depth)
        if isinstance(value, sympy.Float) or value is sympy.oo or value is -sympy.oo:
            exact = sympy.Rational
            return self.wide_float(value, lambda: (exact(value).p, exact(value).q), depth)
        if value is sympy.true or value is sympy.false:
            return self.encode(value is sympy.true)
        if isinstance(value, sympy.Tuple):
            return self.encode(value.args, depth)
        return self.opaque("<sympy %s>" % str(value)[:200], value, depth)

    def sympy_matrix(self, base, value, depth):
        return self.rows(value.tolist(), value, depth)


# By package and class name, since the worker imports none of them.
READERS = {
    ("fractions", "Fraction"): Encoder.fraction,
    ("decimal", "Decimal"): Encoder.decimal,
    ("numpy", "ndarray"): Encoder.numpy_array,
    ("numpy", "MaskedArray"): Encoder.numpy_array,
    ("numpy", "generic"): Encoder.numpy_scalar,
    ("sympy", "MatrixBase"): Encoder.sympy_matrix,
    ("sympy", "Basic"): Encoder.sympy_value,
}


def truth(value):
    """None for what is neither true nor false, such as an array of several items."""
    try:
        return bool(value)
    except Exception:
        return None


def is_stream(value):
    kind = getattr(value, "__class__", type)  # an old-style instance's type is not its class
    views = ("range", "xrange", "dict_keys", "dict_values", "dict_items", "deque")
    return hasattr(kind, "next" if PY2 else "__next__") or kind.__name__ in views


def first(items, take):
    for index, item in enumerate(items):
        yield item
        if index + 1 == take:
            return


def native(value):
    """Arguments as Python 2 golfers expect them: `str` and `int`, not `unicode` and `long`."""
    kind = type(value)
    if kind is TEXT:
        return value.encode("utf-8")
    if kind is INTEGERS[1]:
        return int(value)
    if kind is dict:
        return dict(native(value.items()))
    return kind(map(native, value)) if kind in (list, tuple, set, frozenset) else value


def unpack(data):
    return native(loads(data)) if PY2 else loads(data)


# The channel


def read_exactly(size):
    parts = []
    while size:
        parts.append(read(REQUESTS, size))
        if not parts[-1]:
            posix._exit(0)
        size -= len(parts[-1])
    return b"".join(parts)


def request():
    return unpack(read_exactly(int(read_exactly(10))))


def drain(descriptor):
    size, data = lseek(descriptor, 0, 2), b""
    if size:
        lseek(descriptor, 0, 0)
        data = read(descriptor, size)
        posix.ftruncate(descriptor, 0)
        lseek(descriptor, 0, 0)
    return data


def printed():
    """Take what was written to standard output, and ready both streams for the next call."""
    for stream in [sys.stdout] if sys.stdout is sys.__stdout__ else (sys.stdout, sys.__stdout__):
        try:
            stream.flush()
            if PY2:
                stream.softspace = 0
        except Exception:
            pass
    data = drain(STDOUT)
    posix.dup2(STDOUT, 1)  # `open(1, "w")` closes it
    return data


def errors():
    """Take what was written to standard error."""
    try:
        sys.stderr.flush()
    except Exception:
        pass
    return drain(STDERR)


def reply(status, value, seconds=0.0, noise=None, serial=[0]):  # noqa: B006
    noise = errors() if noise is None else noise
    serial[0] += 1
    line = '[%d,"%s",%s,"%s",%.9f' % (serial[0], status, value, hexed(printed()), seconds)
    line += ',"%s"]\n' % hexed(noise) if noise else "]\n"
    data = line if PY2 else line.encode()
    while data:
        data = data[write(REPLIES, data) :]


def exit_status(error):
    """What the process would end with, if this exception ended it."""
    if not isinstance(error, SystemExit):
        return 1
    return error.code & 255 if isinstance(error.code, INTEGERS) else int(error.code is not None)


def reply_failure(kind, error, trace):
    noise = errors()
    if issubclass(kind, (Huge, MemoryError)):
        return reply("huge" if issubclass(kind, Huge) else "memory", "null", 0.0, noise)
    while trace and trace.tb_frame.f_globals is globals():
        trace = trace.tb_next
    try:
        message = "%s: %s" % (kind.__name__, str(error)[:1000])
    except Exception:
        message = kind.__name__
    if kind is SystemExit:
        message = "exited instead of answering"
    # The interpreter's own words, by way of the standard output that we can read back.
    output = printed()
    posix.dup2(STDOUT, 2)
    sys.stderr = sys.__stderr__
    if not PY2:
        error.__traceback__ = trace
    try:
        sys.__excepthook__(kind, error, trace)
        sys.stderr.flush()
    except Exception:
        pass
    text = printed().decode("utf-8", "replace").replace(posix.getcwd() + "/", "")
    posix.dup2(STDERR, 2)
    write(STDOUT, output)
    if len(text) > 3000:
        text = text[:600].rpartition("\n")[0] + "\n  ...\n" + text[-600:].partition("\n")[2]
    failure = [message, text.rstrip(), exit_status(error)]
    reply("error", Encoder(1 << 20, None).encode(failure), 0.0, noise)


# The entry


def same(a, b):
    """Are two code objects, or constants, the same? `==` says no if they hold a NaN."""
    if type(a) is not type(b):
        return False
    if a == b:
        return True
    if type(a) is CODE:
        parts = ("co_code", "co_consts", "co_names", "co_varnames")
        return all(same(getattr(a, part), getattr(b, part)) for part in parts)
    if type(a) is tuple:
        return len(a) == len(b) and all(map(same, a, b))
    if type(a) is frozenset:
        return sorted(map(repr, a)) == sorted(map(repr, b))
    return repr(a) == repr(b)


def keeping_final(source, name):
    """Compile a source so that it keeps the value of a final expression. None if it has none."""
    tree = compile(source, name, "exec", _ast.PyCF_ONLY_AST, True)
    # Imports and helpers may follow a bare lambda, which could be there for no other reason.
    kinds = [type(each) is _ast.Expr and type(each.value) for each in tree.body]
    at = max([at for at, kind in enumerate(kinds) if kind is _ast.Lambda] or [-1])
    at = -1 if not kinds or kinds[-1] else at
    if not kinds or not kinds[at]:
        return None
    last = tree.body[at]
    place = {each: getattr(last, each) for each in last._attributes}
    target = _ast.Name(id=FINAL, ctx=_ast.Store(), **place)
    tree.body[at] = _ast.Assign(targets=[target], value=last.value, **place)
    return compile(tree, name, "exec", 0, True)


def capturing(code):
    """As `keeping_final`, but only if `compile` reads the file just as the interpreter did."""
    file = open(FILE, "rb")
    source = file.read()
    file.close()
    try:
        kept = keeping_final(source, code.co_filename)
        if kept and same(compile(source, code.co_filename, "exec", 0, True), code):
            return kept
    except Exception:
        pass
    return code


def candidates(space, code):
    """The names of what could be the entry's function, likeliest first."""
    if callable(space.get(FINAL)):
        return [""]
    names = [name for name in space if type(name) is str and name[:2] != "__"]
    names = [name for name in names if callable(space[name])]
    stores = list(code.co_names)

    def lateness(name):
        value = space[name]
        ours = type(value) is FUNCTION and value.__globals__ is space
        line = value.__code__.co_firstlineno if ours else 0
        return ours, line, stores.index(name) if name in stores else -1

    # A wrapped or imported function, as in `g=cache(...)`, counts by its place among the names.
    last = [max(names, key=lateness), max(names, key=lambda n: lateness(n)[2])] if names else []
    found = [name for name in ["f"] + last if name in names and lateness(name) > (False, 0, -1)]
    return sorted(set(found), key=found.index)


def headroom():
    try:
        return headroom() + 1
    except RuntimeError:
        return 1


def run(code, space):
    exec(code, space)


def call(function, args):
    return function(*args)


def feed(data):
    """Make this the standard input of the next call."""
    posix.ftruncate(STDIN, 0)
    lseek(STDIN, 0, 0)
    write(STDIN, data)
    lseek(STDIN, 0, 0)
    posix.dup2(STDIN, 0)  # `open(0)` closes it
    if PY2:
        sys.stdin = posix.fdopen(posix.dup(0))
    else:
        sys.stdin = open(0, encoding="utf-8", errors="surrogateescape", newline="\n", closefd=False)


def adapted(function, cuts, changed, arrays, fed):
    """Call it as its convention has it: curried at `cuts`, on arrays, or to change an argument."""
    if not cuts and changed is None and not arrays and not fed:
        return function

    def calling(*args):
        if fed:
            feed(args[0])
            args = args[1:]
        if arrays:
            array = __import__("numpy").array
            args = [array(arg) if type(arg) in (list, tuple) else arg for arg in args]
        value = function
        for start, end in zip((0,) + cuts, cuts + (len(args),)):
            value = value(*args[start:end])
        return value if changed is None else args[changed]

    return calling


def overhead(measured):
    """How much of the recursion limit our own frames use, given the headroom they leave."""
    return sys.getrecursionlimit() - 1 - measured


def new_module(name):
    """An empty module for the entry's file, as `import` makes one before it runs the code."""
    if PY2:
        raise ImportError("the problem's rules import an entry into Python 3")
    files = sys.modules["_frozen_importlib_external"]
    spec = files.spec_from_file_location(name, posix.getcwd() + "/" + FILE)
    module = sys.modules[name] = sys.modules["_frozen_importlib"].module_from_spec(spec)
    return module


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
    name, room, libraries, convention = LOAD[1:5]
    if not name:
        code = capturing(code)
    probe = {"headroom": headroom}
    run(compile("depth = headroom()", "", "exec"), probe)
    loading, calling = overhead(probe["depth"]), overhead(call(headroom, ()))
    for module in {"_ast", "marshal", "time"} - PRELOADED | {__name__}:
        del sys.modules[module]
    limit = sys.getrecursionlimit()

    def select():
        if sys.getrecursionlimit() == limit + loading:
            sys.setrecursionlimit(limit)
        sys.setrecursionlimit(min(sys.getrecursionlimit() + calling, (1 << 31) - 1))
        names = candidates(main, code) if name is None else [name]
        names = [each for each in names if callable(main.get(each or FINAL))]
        function = names and adapted(main[names[0] or FINAL], *convention)
        main.pop(FINAL, None)
        return names, function

    try:
        sys.setrecursionlimit(limit + loading)
        run(code, main)
        names, function = select()
        reply("ok", Encoder(room, None).encode(names))
    except BaseException:
        return reply_failure(*sys.exc_info())
    while True:
        verb, batch, number = request()
        encoder = Encoder(0, number, libraries)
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
                encoder.room = 2 * room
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
        if LOAD[5]:
            serve_imported(LOAD[5])
        elif kind is Takeover:
            serve(*error.args)
        else:
            reply_failure(kind, error, trace)
    except BaseException:  # the entry has wrecked the worker
        sys.__excepthook__(*sys.exc_info())
    finally:
        posix._exit(1)


def start():
    folder = __file__.rpartition("/")[0]
    sys.path[:] = [path for path in sys.path if path != folder]
    del sys.modules["os"].environ["PYTHONPATH"]
    posix.dup2(0, STDIN)
    posix.dup2(1, STDOUT)
    posix.dup2(2, STDERR)
    reply("ok", "null")
    load = request()  # only now is the entry's file in place
    sys.excepthook = take_over
    sys.setprofile(intercept)
    return load


LOAD = start()
