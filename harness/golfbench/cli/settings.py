"""The options that `new` and `edit` share, each a keyword of `Problem`."""

import click

from golfbench.api.workspaces import CHOICES
from golfbench.cli import common

_OPTIONS = [
    click.option(
        "--reference",
        type=common.FILE,
        metavar="DRAFT",
        help="A readable, right program in any language, to compare entries with.",
    ),
    click.option(
        "--language", metavar="NAME", help="The reference's language, if its suffix does not tell."
    ),
    click.option("--complete/--no-complete", default=None, help="The cases are the whole problem."),
    click.option("--rules", type=click.Choice(CHOICES["rules"]), help="Judge as this site does."),
    click.option("--compare", type=click.Choice(CHOICES["compare"]), help="The comparison mode."),
    click.option("--tolerance", type=float, help="The error allowed. Implies --compare float."),
    click.option(
        "--sequence",
        type=click.Choice(CHOICES["sequence"]),
        help="Ask for the nth term, the first n terms, endless output, or any of them.",
    ),
    click.option("--terms", type=int, metavar="N", help="How many terms of a sequence are enough."),
    click.option(
        "--swap-truth/--no-swap-truth", default=None, help="Let an entry swap true and false."
    ),
    click.option(
        "--two-values/--no-two-values",
        default=None,
        help="Require one constant for true, and another for false.",
    ),
    click.option(
        "--io",
        type=click.Choice(CHOICES["io"]),
        multiple=True,
        help="How an entry may take its input. Can be repeated.",
    ),
    click.option("--entry-point", metavar="NAME", help="The name that the function must have."),
    click.option("--python", metavar="2|3|3.12", help="The version for Python entries."),
    click.option(
        "--package", "packages", multiple=True, metavar="NAME", help="A package for Python entries."
    ),
    click.option("--seconds", type=float, help="CPU time for one case."),
    click.option("--memory", type=int, metavar="MIB", help="Memory for an entry."),
    click.option("--score", type=click.Choice(CHOICES["score"]), help="The unit of length."),
    click.option(
        "--free-order/--no-free-order", default=None, help="Allow any order of arguments."
    ),
]


def options(command: common.Command) -> common.Command:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command
