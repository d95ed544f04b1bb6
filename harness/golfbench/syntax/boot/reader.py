"""Parse source into the tuples of `syntax/tree.py`. Runs in the target interpreter, 2.7 or 3."""

import ast
import sys

PY2 = sys.version_info[0] == 2
SYMBOLS = dict(
    pair.replace("_", " ").split(":")
    for pair in """Add:+ Sub:- Mult:* Div:/ FloorDiv:// Mod:% Pow:** LShift:<< RShift:>> BitOr:|
    BitXor:^ BitAnd:& MatMult:@ UAdd:+ USub:- Invert:~ Not:not And:and Or:or Eq:== NotEq:!= Lt:<
    LtE:<= Gt:> GtE:>= Is:is IsNot:is_not In:in NotIn:not_in""".split()
)
BRACKETS = {"ListComp": "[]", "SetComp": "{}", "DictComp": "{}", "GeneratorExp": "()"}


def constant(value):
    if value is None or value is Ellipsis or isinstance(value, bool):
        return "name", "..." if value is Ellipsis else str(value)
    if isinstance(value, bytes):
        return "str", "" if PY2 else "b", value.decode("latin-1")
    if isinstance(value, type(b"".decode())):
        return "str", "u" if PY2 else "", value
    text = repr(value).rstrip("L") if not isinstance(value, complex) else "%rj" % value.imag
    return ("un", "-", ("num", text[1:])) if text[0] == "-" else ("num", text)


def each(nodes):
    return tuple(map(read, nodes))


def block(nodes):
    return ("block",) + each(nodes) if nodes else None


def parameter(stars, name, default=None):
    name = getattr(name, "arg", name)
    name = read(name) if isinstance(name, ast.AST) else name and ("name", name)
    return "param", stars, name, read(default)


def parameters(n):
    plain = getattr(n, "posonlyargs", []) + n.args
    defaults = [None] * (len(plain) - len(n.defaults)) + n.defaults
    found = [parameter("", name, default) for name, default in zip(plain, defaults)]
    named = list(zip(getattr(n, "kwonlyargs", []), getattr(n, "kw_defaults", [])))
    found += [parameter("*", n.vararg)] if n.vararg or named else []
    found += [parameter("", name, default) for name, default in named]
    return ("params",) + tuple(found + ([parameter("**", n.kwarg)] if n.kwarg else []))


def call(n):
    stars = [("star", "*", read(n.starargs))] if getattr(n, "starargs", None) else []
    stars += [("star", "**", read(n.kwargs))] if getattr(n, "kwargs", None) else []
    return ("call", read(n.func)) + each(n.args + n.keywords) + tuple(stars)


def pair(key, value):
    return ("pair", read(key), read(value)) if key else ("star", "**", read(value))


def comprehension(n):
    parts = [pair(n.key, n.value) if hasattr(n, "key") else read(n.elt)]
    for clause in n.generators:
        parts.append(("for", read(clause.target), read(clause.iter)))
        parts += [("when", test) for test in each(clause.ifs)]
    return ("comp", BRACKETS[type(n).__name__]) + tuple(parts)


def boolean(symbol, values):
    return ("bool", symbol, values[0], boolean(symbol, values[1:])) if values[1:] else values[0]


def decorated(n, tree):
    for decorator in reversed(n.decorator_list):
        tree = "decorated", read(decorator), tree
    return tree


def attempt(n):
    parts = [("clause", "try", None, None, block(n.body))]
    for handler in getattr(n, "handlers", []):
        name = parameter("", handler.name)[2]
        parts.append(("clause", "except", read(handler.type), name, block(handler.body)))
    for word, field in (("else", "orelse"), ("finally", "finalbody")):
        if getattr(n, field, None):
            parts.append(("clause", word, None, None, block(getattr(n, field))))
    return ("try",) + tuple(parts)


def aliases(n):
    names = [("alias", a.name, a.asname and ("name", a.asname)) for a in n.names]
    return ("import", getattr(n, "module", "") or "") + tuple(names)


def words(word, *nodes):
    return ("words", word) + each([node for node in nodes if node])


READERS = {
    "Module": lambda n: ("block",) + each(n.body),
    "Name": lambda n: ("name", n.id),
    "Constant NameConstant": lambda n: constant(n.value),
    "Num": lambda n: constant(n.n),
    "Str Bytes": lambda n: constant(n.s),
    "BinOp": lambda n: ("bin", read(n.op), read(n.left), read(n.right)),
    "UnaryOp": lambda n: ("un", read(n.op), read(n.operand)),
    "BoolOp": lambda n: boolean(read(n.op), each(n.values)),
    "Compare": lambda n: sum(zip(each(n.ops), each(n.comparators)), ("cmp", read(n.left))),
    "IfExp": lambda n: ("ifelse",) + each([n.body, n.test, n.orelse]),
    "Lambda": lambda n: ("lambda", parameters(n.args), read(n.body)),
    "Call": call,
    "keyword": lambda n: ("kw", n.arg, read(n.value)) if n.arg else ("star", "**", read(n.value)),
    "Starred": lambda n: ("star", "*", read(n.value)),
    "Attribute": lambda n: ("attr", read(n.value), n.attr),
    "Subscript": lambda n: ("sub", read(n.value), read(n.slice)),
    "Index": lambda n: read(n.value),
    "Slice": lambda n: ("slice",) + each([n.lower, n.upper, n.step]),
    "List Tuple Set": lambda n: (type(n).__name__.lower(),) + each(n.elts),
    "Dict": lambda n: ("dict",) + tuple(map(pair, n.keys, n.values)),
    " ".join(BRACKETS): comprehension,
    "NamedExpr": lambda n: ("walrus", read(n.target), read(n.value)),
    "Repr": lambda n: ("repr", read(n.value)),
    "Yield": lambda n: ("yield", "yield", read(n.value)),
    "YieldFrom": lambda n: ("yield", "yield from", read(n.value)),
    "JoinedStr": lambda n: ("fstr",) + each(n.values),
    "FormattedValue": lambda n: (
        "field",
        read(n.value),
        "!%c" % n.conversion if n.conversion > 0 else "",
        read(n.format_spec),
    ),
    "Expr": lambda n: ("expr", read(n.value)),
    "Assign": lambda n: ("assign",) + each(n.targets + [n.value]),
    "AnnAssign": lambda n: ("assign",) + each([n.target, n.value]) if n.value else words("pass"),
    "AugAssign": lambda n: ("aug", read(n.op), read(n.target), read(n.value)),
    "Return": lambda n: ("return", read(n.value)),
    "FunctionDef": lambda n: decorated(
        n, ("def", ("name", n.name), parameters(n.args), block(n.body))
    ),
    "ClassDef": lambda n: decorated(n, ("class", ("name", n.name), block(n.body)) + each(n.bases)),
    "If": lambda n: ("if", read(n.test), block(n.body), block(n.orelse)),
    "While": lambda n: ("while", read(n.test), block(n.body), block(n.orelse)),
    "For": lambda n: ("loop", read(n.target), read(n.iter), block(n.body), block(n.orelse)),
    "Try TryExcept TryFinally": attempt,
    "Print": lambda n: ("print", read(n.dest), n.nl) + each(n.values),
    "Exec": lambda n: ("exec",) + each([p for p in (n.body, n.globals, n.locals) if p]),
    "Import ImportFrom": aliases,
    "Global Nonlocal": lambda n: (
        words(type(n).__name__.lower()) + tuple(("name", name) for name in n.names)
    ),
    "Pass Break Continue": lambda n: words(type(n).__name__.lower()),
    "Delete": lambda n: words("del", *n.targets),
    "Assert": lambda n: words("assert", n.test, n.msg),
    "Raise": lambda n: words("raise", n.type if PY2 else n.exc),
}
BY_NAME = {name: reader for names, reader in READERS.items() for name in names.split()}


def read(node):
    name = type(node).__name__
    if node is None or name in SYMBOLS:
        return SYMBOLS.get(name)
    node.tree = BY_NAME[name](node)
    return node.tree


def positions(root):
    """The path, line and column of each node under `root`. Call `read(root)` first."""
    nodes = [n for n in ast.walk(root) if hasattr(n, "tree") and hasattr(n, "lineno")]
    known = {id(n.tree): (n.lineno, n.col_offset) for n in nodes}
    found = [((), root.tree, known.get(id(root.tree), (1, 0)))]
    for place, tree, outer in found:
        parts = [(index, part) for index, part in enumerate(tree) if type(part) is tuple]
        found += [(place + (index,), part, known.get(id(part), outer)) for index, part in parts]
    return [(place, position) for place, _, position in found]


def f(source, with_positions=False):
    """The tree, or None if the source does not parse or has a statement that we do not know."""
    try:
        root = ast.parse(source)
        return (read(root), positions(root)) if with_positions else read(root)
    except (SyntaxError, ValueError, TypeError, KeyError):
        return None
