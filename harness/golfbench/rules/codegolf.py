"""code.golf, which pipes a program's source to Python and gives it the inputs as arguments."""

from golfbench.rules.standard import Rules

# The site deletes these, and has none of the shared libraries that the second group needs.
_DELETED = "zlib binascii unittest tkinter turtle turtledemo idlelib ensurepip pydoc_data _pyrepl"
_UNLINKED = (
    "_bz2 _lzma _zstd _ctypes _ssl _hashlib _sqlite3 _curses _curses_panel readline _tkinter _uuid "
    "_dbm _gdbm"
)
# What `--disable-test-modules` leaves out of its build.
_TESTS = (
    "test _testcapi _testlimitedcapi _testinternalcapi _testbuffer _testclinic _testclinic_limited "
    "_testimportmultiple _testmultiphase _testsinglephase _testexternalinspection _ctypes_test "
    "_xxtestfuzz xxsubtype xxlimited xxlimited_35"
)

RULES = Rules(
    name="code.golf",
    implied={
        "io": "argv",
        "compare": "code.golf",
        "python": "3.14",
        "seconds": 5,
        "output": 128 << 10,
    },
    whole_tables=True,
    pipes=True,
    wall_time=True,
    piped=True,
    missing_modules=(*_DELETED.split(), *_UNLINKED.split(), *_TESTS.split()),
    longest_source=(128 << 10) - 1,
    both_scores=True,
)


def trimmed(output: str) -> str:
    return "\n".join(line.rstrip(" \t\v\f\r") for line in output.split("\n")).rstrip("\n")


def same(expected: str, got: str, any_case: bool = False, delimiter: str | None = None) -> bool:
    """With a delimiter, the items between may come in any order. Blank output is never right."""
    texts = [trimmed(text.lower() if any_case else text) for text in (expected, got)]
    one, other = (sorted(text.split(delimiter)) if delimiter else text for text in texts)
    return one == other and bool(got.strip())
