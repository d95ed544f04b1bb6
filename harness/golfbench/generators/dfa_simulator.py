"""Run a deterministic finite automaton, given as a table, and print where it ends.

One run of 121, shuffled: the 42 fixed tests, and 79 random automata. These have up to 8 states, up
to 25 characters, and an input that is less than twice as long as the alphabet.
"""

from random import Random
from string import ascii_lowercase, digits
from typing import Any

from golfbench.generators import Site
from golfbench.generators._runs import shuffled
from golfbench.problem.generator import Generator, SiteData


def read(site: Site) -> dict[str, Any]:
    return {"planted": [automaton for automaton, _ in site.tests]}


def submission(dice: Random, data: SiteData) -> list[list[str]]:
    return [shuffled(dice, [*data["planted"], *(_automaton(dice) for _ in range(79))])]


def _automaton(dice: Random) -> str:
    alphabet = dice.sample(ascii_lowercase + digits, dice.randint(1, 25))
    states = dice.sample(digits, dice.randint(1, 8))
    initial = dice.choice(states)
    lines = ["    " + " ".join(alphabet)]
    for state in states:
        marks = (">" if state == initial else " ") + dice.choice("F ")
        lines.append(" ".join([marks + state, *dice.choices(states, k=len(alphabet))]))
    text = "".join(dice.choices(alphabet, k=dice.randrange(2 * len(alphabet))))
    return "\n".join([*lines, f'"{text}"'])


def answer(argument: str) -> str:
    header, *rows, quoted = argument.split("\n")
    moves = {row[2]: dict(zip(header.split(), row[3:].split(), strict=True)) for row in rows}
    accepting = [row[2] for row in rows if row[1] == "F"]
    [state] = [row[2] for row in rows if row[0] == ">"]
    for character in quoted.strip('"'):
        state = moves[state][character]
    return f"{state} {'Accept' if state in accepting else 'Reject'}"


GENERATOR = Generator(submission, counts={121}, answer=answer)
