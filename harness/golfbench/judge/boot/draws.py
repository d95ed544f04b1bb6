"""Whether a call draws on chance or reads the clock. Runs confined, on Python 2.7 and 3."""

import sys

CLOCK = "time time_ns clock clock_gettime perf_counter perf_counter_ns monotonic monotonic_ns"
CLOCK = (CLOCK + " process_time process_time_ns thread_time times now utcnow today").split()
CHANCE = "random getrandbits urandom getrandom getpid id hash localtime gmtime ctime".split()
CHANCE_FILES = ("/random.py", "/secrets.py", "/uuid.py")


class Seen(BaseException):
    pass


def is_own(frame, filename):
    return frame is not None and frame.f_code.co_filename in (filename, "<string>")


def traced(work, filename):
    """The word clock, the word chance or nothing, by what the entry's own code calls."""
    found = []

    def watch(frame, event, function):
        if event == "c_call" and is_own(frame, filename):
            name, owner = function.__name__, getattr(function, "__self__", None)
            # A datetime's own time() reads no clock.
            if name in CLOCK and (name != "time" or not hasattr(owner, "year")):
                found.append("clock")
                raise Seen
            if name in CHANCE:
                found.append("chance")
        elif event == "call" and is_own(frame.f_back, filename):
            code = frame.f_code
            if code.co_filename.endswith(CHANCE_FILES) and code.co_name != "<module>":
                found.append("chance")

    sys.setprofile(watch)
    try:
        work()
    except (Seen, Exception, SystemExit):
        pass
    finally:
        sys.setprofile(None)
    return max(found or [""])
