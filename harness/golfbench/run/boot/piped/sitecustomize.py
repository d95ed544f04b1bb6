"""Make the interpreter lack what code.golf's lacks. Runs before a piped source, on 2.7 and 3."""

import errno
import gc
import os
import sys

HEAP_TYPE, IMMUTABLE_TYPE = 1 << 9, 1 << 8
# The site's /dev has no stdin, stdout or stderr, and of the pipes only the first can be reopened.
FILES = ("/dev/null", "/dev/random", "/dev/urandom", "/dev/fd/0", "/proc/self/fd/0")
REPLACED = []  # the interpreter's caches may still point at these


def replace(kind, name, value):
    """Set an attribute of a built-in type, by way of the dict behind its read-only view."""
    members = gc.get_referents(kind.__dict__)[0]
    REPLACED.append(members.get(name))
    members[name] = value


def clear_caches():
    (getattr(sys, "_clear_internal_caches", None) or sys._clear_type_cache)()


def blank_docstrings(modules, seen=set()):  # noqa: B006
    """Of these modules, which are written in C, and of every type that is."""
    theirs = set()
    for module in modules:
        module.__doc__ = module.__doc__ and ""
        theirs.update(id(each) for each in vars(module).values() if isinstance(each, type))
    kinds = [object]
    for kind in kinds:
        kinds += type.__subclasses__(kind)
        if id(kind) in seen:
            continue
        if id(kind) in theirs or kind.__flags__ & (HEAP_TYPE | IMMUTABLE_TYPE) != HEAP_TYPE:
            seen.add(id(kind))
            if type(kind.__dict__.get("__doc__")) is str:
                replace(kind, "__doc__", "")
    clear_caches()


def blanking(load):
    def loading(module):
        status = load(module)
        blank_docstrings([module])
        return status

    return loading


def drop_docstrings():
    """As `--without-doc-strings` does. What is written in Python keeps its own."""
    own = type.__dict__["__doc__"]

    def of_type(kind):
        return own.__get__(kind) if kind.__flags__ & HEAP_TYPE else None

    replace(type, "__doc__", property(of_type, own.__set__))
    nothing = property(lambda _: None)
    samples = len, str.join, int.__add__, (0).__add__, int.real, slice.start
    kinds = [type(each) for each in samples + (dict.__dict__["fromkeys"],)]
    for kind in kinds + type(len).__subclasses__() + [type]:
        for name in ("__doc__", "__text_signature__")[kind is type :]:
            if name in kind.__dict__:
                replace(kind, name, nothing)
    blank_docstrings(filter(None, map(sys.modules.get, sys.builtin_module_names)))
    if "_imp" in sys.modules:
        loader = sys.modules["_imp"]
        loader.exec_builtin = blanking(loader.exec_builtin)
        loader.exec_dynamic = blanking(loader.exec_dynamic)
        loaded = list(sys.modules.values())
        blank_docstrings(m for m in loaded if str(getattr(m, "__file__", "")).endswith(".so"))


def hide_files(folders):
    """The site has Python's library, and next to nothing else."""
    folders = tuple(os.path.abspath(folder) + "/" for folder in folders if folder)

    def audit(event, args):
        if event == "open" and not isinstance(args[0], int):
            path = "/" + os.path.abspath(os.fsdecode(args[0])).lstrip("/")
            if path not in FILES and not path.startswith(folders):
                code = errno.EACCES if "/fd/" in path else errno.ENOENT
                raise OSError(code, os.strerror(code), args[0])

    if hasattr(sys, "addaudithook"):
        audit.__code__ = audit.__code__.replace(co_filename="<code.golf>")  # for tracebacks
        sys.addaudithook(audit)


ours, packages = os.environ.pop("PYTHONPATH"), os.environ.pop("GOLF_PACKAGES")
sys.path[:] = [path for path in sys.path if path != ours and (packages or "-packages" not in path)]
drop_docstrings()
hide_files(sys.path + [packages and sys.prefix])
sys.modules.update(dict.fromkeys(os.environ.pop("GOLF_MISSING").split()))
