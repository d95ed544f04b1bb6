"""The values that a program's variables take on its cases. Runs on Python 2.7 and 3."""

import copy
import itertools
import marshal

import entries
import runner
import streams
import timer
from terms import LISTS, NUMBERS
from timer import cpu_clock

timer.exempt(globals())
FAILED = object()
PLAIN = NUMBERS | LISTS | {str, set, dict, type(None)}
VISITS = frozenset((1, 2, 3, 5, 8, 13, 21, 55))  # those to a place, in one case, that are recorded
MOST_ROWS, MOST_ITEMS = 400, 2000
NUMBER_SIZE, OTHER_SIZE = 3, 14  # characters of a value that says enough, and is quick to work on
CASE_SECONDS, VALUE_SECONDS = 0.02, 0.004
STUCK_SECONDS = 0.2  # inside one operation; the process then ends


def guarded(seconds, function, *args):
    """The value of a call to the program's own code, or FAILED."""
    try:
        try:
            timer.kill_after(STUCK_SECONDS + seconds)
            timer.start(seconds)
            return function(*args)
        finally:
            timer.stop()
    except BaseException:
        return FAILED


def copied(value):
    if type(value) in PLAIN:
        try:
            return marshal.loads(marshal.dumps(value))
        except ValueError:
            pass
    return copy.deepcopy(value)


def concrete(value):
    """A range, a map or the like as a list."""
    if type(value) in PLAIN or isinstance(value, dict) or not hasattr(value, "__iter__"):
        return value
    return list(itertools.islice(value, MOST_ITEMS))


class Row(dict):
    """The variables at one visit to a place. Any other key is code, and gives its value there."""

    compiled = {}  # noqa: RUF012

    def __init__(self, space, variables):
        self.space, self.variables = space, variables
        data = [each for each in variables.values() if not callable(each)]
        self.size = len(repr(data))
        usual = 2 + sum(NUMBER_SIZE if type(each) in NUMBERS else OTHER_SIZE for each in data)
        self.oddness = max(self.size / float(usual), usual / float(self.size))
        self.is_edge = not all(v or v is None for v in variables.values() if type(v) in PLAIN)

    def __missing__(self, code):
        self[code] = value = guarded(VALUE_SECONDS, self.evaluated, code)
        return value

    def value_if(self, code, name, value):
        """Of the code, if a variable had another value."""
        return Row(self.space, dict(self.variables, **{name: value}))[code]

    def evaluated(self, code):
        if code not in self.compiled:
            self.compiled[code] = compile(code, "part", "eval", 0, True)
        names = dict(self.space)
        names.update(copied(self.variables))
        return concrete(eval(self.compiled[code], names))


class ItemRow(dict):
    """One turn of a loop in an outer row: the loop's variables, and the value that is wanted."""

    WANTED = "wanted"

    def __init__(self, outer, variables, wanted):
        self.outer, self.oddness, self.is_edge = outer, outer.oddness, False
        self.update(variables, wanted=wanted)

    def __missing__(self, code):
        return self.outer[code]


class Recorder(object):
    """It is called as `__see(place,a=lambda:a,...)`, with the program's variables."""

    def __init__(self):
        self.places, self.visits, self.on = {}, {}, True

    def __call__(self, place, **getters):
        visit = self.visits[place] = self.visits.get(place, 0) + 1
        rows = self.places.setdefault(place, {})
        if self.on and visit in VISITS and len(rows) < MOST_ROWS:
            variables, space = {}, {}
            for name, getter in getters.items():
                try:
                    variables[name], space = copied(getter()), getter.__globals__
                except Exception:  # it is not set here, or is a generator
                    pass
            mark = repr(sorted(pair for pair in variables.items() if not callable(pair[1])))
            if mark not in rows:
                rows[mark] = Row(dict(space), variables)


def recorded(source, inputs, style, end):
    """For each place that calls `__see`, its rows. Also the source's globals, if it is loaded."""
    io, entry_point, calling, imported_as = style
    see, space = Recorder(), {}
    code = runner.compiled(source, io == "function" and not entry_point)
    if io == "function":
        space = runner.load(code, {"__see": see}, imported_as)
        name = runner.function_names(space, code, entry_point)[0]
        run = space["__entry"] = entries.adapted(space[name], *calling)
    else:

        def run(argv, stdin):
            runner.run_program(code, argv, stdin, {"__see": see})

    for given in inputs if b"__see" in source else ():
        see.visits.clear()
        guarded(CASE_SECONDS, run, *copied(given))
        streams.printed()
        if cpu_clock() > end:
            break
    see.on = False
    return {place: list(rows.values()) for place, rows in see.places.items()}, space
