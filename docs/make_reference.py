"""Write the reference, from the commands, the API and their docstrings.

Usage: make_reference.py FILE, which `make reference` runs for docs/reference.md.
A field's description is the comment beside or above it, or the string below it.
"""

import ast
import dataclasses
import importlib
import inspect
import itertools
import re
import sys
import textwrap
import typing
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

import click

import golfbench
from golfbench import api, rules
from golfbench.api.checking import BenchResult, WatchResult
from golfbench.api.results import Data
from golfbench.base import settings
from golfbench.cli import VERBS, golf
from golfbench.rules import arguments, shapes

# A result's attributes that are not in its JSON are internal, except for these.
PYTHON_ONLY = "source score unit details before after against passed coverage ok".split()
# Each module's docstring, and the fields of its dataclasses, describe a format.
FORMATS = {
    "Records": "store.records base.values",
    "Versions and renames": "store.history",
    "Rulings": "store.rulings problem.rulings.Ruling",
    "Turns and gains": "store.ledger.*",
    "Counterexamples, deep passes and timings": "store.evidence.*",
    "Holes": "problem.casefiles.hole.* generators",
    "Drafts": "serve.drafts serve.drafts.* serve.renames",
    "Links": "exchange.tio exchange.ato",
}
CONVENTIONS = {
    "A function's call": arguments.CALLS,
    "A program's input": arguments.TEXTS,
    "The arguments' types": arguments.TYPES,
    "The answer's shape": shapes.SHAPES,
}


def prose(text: str) -> str:
    """Plain text as Markdown: outside backticks, nothing is markup."""
    parts = re.split(r"(`[^`]*`)", text)
    parts[::2] = [re.sub(r"([*<$~])", r"\\\1", part) for part in parts[::2]]
    return "".join(parts)


def table(head: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    lines = [" | ".join(cell.replace("|", r"\|") for cell in row) for row in (head, *rows)]
    lines.insert(1, " | ".join("---" for _ in head))
    return "\n".join(f"| {line} |" for line in lines)


def definition(thing: Any) -> tuple[Any, list[str]]:
    """The syntax tree of a class or function, and its lines."""
    source = inspect.getsource(thing)
    return ast.parse(source).body[0], source.splitlines()


def docstring(thing: Any) -> str:
    """Only one that is written in the source; a dataclass makes up its own."""
    return prose(ast.get_docstring(definition(thing)[0]) or "")


def fields(cls: type) -> Iterator[tuple[str, ast.AnnAssign, str]]:
    """The name, declaration and description of each field that the class itself declares."""
    tree, lines = definition(cls)
    names = {field.name for field in dataclasses.fields(cls)}
    for node, below in itertools.pairwise([*tree.body, None]):
        if isinstance(node, ast.AnnAssign) and (name := ast.unparse(node.target)) in names:
            comment = lines[node.lineno - 1].partition("  # ")[2]
            above = itertools.takewhile(
                lambda line: line.lstrip().startswith("#"), reversed(lines[: node.lineno - 1])
            )
            comment = comment or " ".join(line.strip("# ") for line in reversed(list(above)))
            text = ast.literal_eval(below.value) if isinstance(below, ast.Expr) else comment
            yield name, node, prose(" ".join(text.split()))


def field_table(cls: type) -> str:
    is_result = issubclass(cls, Data)
    hidden = {field.name for field in dataclasses.fields(cls) if is_result and not field.repr}
    rows = [
        (f"`{name}`" + " †" * (name in hidden), f"`{ast.unparse(node.annotation)}`", text)
        for name, node, text in fields(cls)
        if name not in hidden or name in PYTHON_ONLY
    ]
    for name, value in vars(cls).items():
        if isinstance(value, property) and name in PYTHON_ONLY:
            rows.append((f"`{name}` †", "", prose(value.__doc__ or "")))
    return table(("Field", "Type", "Holds"), rows) if rows else ""


def option_row(option: click.Option, context: click.Context) -> tuple[str, str]:
    names = ", ".join(option.opts + option.secondary_opts)
    value = "" if option.is_flag else " " + option.make_metavar(context)
    text = prose(option.help or "")
    if option.show_default and option.default is not None:
        text += f" By default, `{option.default}`."
    if option.multiple and "repeated" not in text:
        text += " Can be repeated."
    return f"`{names}{value}`", text


def command(title: str, it: click.Command) -> Iterator[str]:
    context = click.Context(it)
    yield f"### {title}"
    yield f"    {title} {' '.join(it.collect_usage_pieces(context))}"
    yield prose(inspect.cleandoc(it.help or ""))
    options = [each for each in it.params if isinstance(each, click.Option)]
    if rows := [option_row(each, context) for each in options if each.name != "json"]:
        yield table(("Option", "Does"), rows)
    called = set(re.findall(r"\bapi\.([a-z_]+)\(", inspect.getsource(it.callback))) - {"monitor"}
    if links := ", ".join(f"[`api.{name}`](#api{name})" for name in sorted(called)):
        yield f"In Python: {links}."


def commands() -> Iterator[str]:
    yield "## Commands"
    yield (
        "Every command takes `--json`. The JSON has the fields of what the command's Python "
        "function returns; a list of results, or a single one, is under `results`."
    )
    yield from command("golf", golf)
    for verb in VERBS:
        yield from command(f"golf {verb}", golf.get_command(click.Context(golf), verb))
    yield "## Settings"
    yield prose(inspect.getdoc(settings))


def problems() -> Iterator[str]:
    yield "## Problem keywords"
    yield docstring(golfbench.Problem)
    rows = [
        (f"`{name}`", f"`{ast.unparse(node.value)}`", text)
        for name, node, text in fields(golfbench.Problem)
    ]
    yield table(("Keyword", "Default", "Means"), rows)
    keywords = ", ".join(f"{name}=" for name, *_ in fields(golfbench.Published))
    yield f"`Published({keywords})`: {docstring(golfbench.Published)}"


def sites() -> Iterator[str]:
    yield "## Site rules"
    yield "How each value of `rules` differs from a problem with none."
    standard = rules.standard.RULES
    for site in filter(lambda site: site.name, rules.SITES):
        rows = []
        for name, _, text in fields(type(site)):
            value = getattr(site, name)
            if name == "implied":
                rows += [(f"implies `{key}`", f"`{each!r}`") for key, each in value.items()]
            elif name not in ("name", "layout", "points") and value != getattr(standard, name):
                words = {True: "yes", False: "no"}[value] if isinstance(value, bool) else ""
                shown = " ".join(value) if isinstance(value, tuple) else value
                rows.append((text, words or f"`{shown}`"))
        yield f"### Rules: {site.name}"
        yield table(("Rule", "Value"), rows)
    yield "## Conventions"
    yield 'Under `rules="stackexchange"`, an entry may take the plain way or one from each list.'
    for title, ways in CONVENTIONS.items():
        yield f"**{title}:** {'; '.join(way.words for key, way in ways.items() if key)}."


def dataclasses_in(hint: Any) -> Iterator[type]:
    """The result classes that a type hint leads to, through bases and public fields."""
    for part in typing.get_args(hint):
        yield from dataclasses_in(part)
    if inspect.isclass(hint) and hint.__module__.startswith("golfbench.") and hint is not Data:
        for base in vars(hint).get("__orig_bases__", hint.__bases__):
            yield from dataclasses_in(base)
        if dataclasses.is_dataclass(hint):
            yield hint
            hints = typing.get_type_hints(hint)
            for field in dataclasses.fields(hint):
                if field.repr or field.name in PYTHON_ONLY:
                    yield from dataclasses_in(hints[field.name])


def returned(function: Callable[..., Any]) -> list[type]:
    # These two are sent as events, or returned among plain results.
    others = {api.watch: WatchResult, api.bench: BenchResult}
    hint = others.get(function) or typing.get_type_hints(function)["return"]
    return list(dict.fromkeys(dataclasses_in(hint)))


def link(cls: type) -> str:
    return f"[`{cls.__name__}`](#{cls.__name__.lower()})"


def functions() -> Iterator[str]:
    yield "## Python API"
    yield "`from golfbench import Problem, api`. `StrPath` is a path or a string."
    yield prose(inspect.getdoc(api))
    results: dict[type, None] = {}
    for name in api.__all__:
        thing = getattr(api, name)
        if inspect.isfunction(thing):
            tree = definition(thing)[0]
            parameters = ast.unparse(tree.args).replace("=", " = ")
            signature = textwrap.fill(f"{name}({parameters}) -> {ast.unparse(tree.returns)}", 96)
            signature = signature.replace("\n", "\n    ")
            yield from (f"### api.{name}", f"```python\n{signature}\n```", docstring(thing))
            if classes := returned(thing):
                yield f"Fields: {', '.join(map(link, classes))}."
            results |= dict.fromkeys(classes)
        elif issubclass(thing, Exception):
            base = f"It extends `{thing.__base__.__name__}`, and has `status` {thing.status}."
            yield from (f"### api.{name}", f"{docstring(thing)} {base}")
        else:
            results[thing] = None
    yield "## Results"
    yield (
        "† marks an attribute that only Python has. Of these class names, only "
        + ", ".join(f"`{cls.__name__}`" for cls in results if cls.__name__ in api.__all__)
        + " can be imported from `api`."
    )
    for cls in results:
        yield from (f"### {cls.__name__}", docstring(cls))
        if cls.__base__ in results:
            yield f"It has the fields of {link(cls.__base__)} too."
        yield field_table(cls)
        if vars(cls).get("shows_source"):
            yield "Its JSON also has `source`, as text to read, and the exact `source_base64`."


def formats() -> Iterator[str]:
    yield "## Stored formats"
    for title, paths in FORMATS.items():
        yield f"### {title}"
        for path in paths.split():
            package, _, last = f"golfbench.{path}".rpartition(".")
            if last.islower():
                yield prose(inspect.getdoc(importlib.import_module(f"{package}.{last}")))
                continue
            for name, cls in vars(importlib.import_module(package)).items():
                if dataclasses.is_dataclass(cls) and cls.__module__ == package:
                    yield from (docstring(cls), field_table(cls)) * (last in ("*", name))


def page() -> str:
    head = ["# Reference", "This page is generated from the code by `make reference`."]
    parts = [*commands(), *problems(), *sites(), *functions(), *formats()]
    titles = [part[3:] for part in parts if part.startswith("## ")]
    head.append(" · ".join(f"[{each}](#{each.lower().replace(' ', '-')})" for each in titles))
    return "\n\n".join(filter(None, head + parts)) + "\n"


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(page(), "utf-8")
