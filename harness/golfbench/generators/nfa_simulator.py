"""Run a nondeterministic finite automaton, given as a table, on some strings.

One run of 20 arguments: the site's 8 planted ones, and 12 random ones with up to 18 symbols,
6 states and 4 strings.
"""

import re
from random import Random
from string import ascii_lowercase, digits
from typing import Any

from golfbench.generators import Site
from golfbench.generators._runs import shuffled
from golfbench.problem.generator import Generator, SiteData


def read(site: Site) -> dict[str, Any]:
    literals = re.findall(r'(?m)^\t\t"(    \|.*)",$', site.source)
    return {"planted": [literal.replace("\\n", "\n") for literal in literals]}


def _written(states: set[str]) -> str:
    return "{" + ",".join(sorted(states)) + "}" if states else "∅"


def _cell(dice: Random, states: list[str]) -> str:
    if dice.random() < 1 / 4:
        return " ∅ "
    return _written(set(dice.sample(states, dice.randint(1, len(states)))))


def _automaton(dice: Random) -> str:
    alphabet = dice.sample(ascii_lowercase + digits, dice.randint(1, 18))
    states = dice.sample(digits, dice.randint(1, 6))
    initial = dice.choice(states)
    lines = ["    |" + "".join(f" {symbol} |" for symbol in alphabet)]
    for state in states:
        marks = ("→" if state == initial else " ") + dice.choice("F ")
        lines.append(f"{marks}{state} |" + "".join(_cell(dice, states) + "|" for _ in alphabet))
    for _ in range(dice.randint(1, 4)):
        lines.append("".join(dice.choices(alphabet, k=dice.randrange(2 * len(alphabet)))) or "ε")
    return "\n".join(lines)


def submission(dice: Random, data: SiteData) -> list[list[str]]:
    return [shuffled(dice, [*data["planted"], *(_automaton(dice) for _ in range(12))])]


def answer(argument: str) -> str:
    header, *lines = argument.split("\n")
    alphabet = header.replace("|", " ").split()
    rows = {line[2]: line for line in lines if "|" in line}
    targets = {
        (state, symbol): re.findall(r"\d", cell)
        for state, row in rows.items()
        for symbol, cell in zip(alphabet, row.split("|")[1:-1], strict=True)
    }
    results = []
    for text in lines[len(rows) :]:
        states = {state for state, row in rows.items() if row[0] == "→"}
        for symbol in text.replace("ε", ""):
            states = {target for state in states for target in targets[state, symbol]}
        accepted = any(rows[state][1] == "F" for state in states)
        results.append(f"{_written(states)} {'Accept' if accepted else 'Reject'}")
    return "\n".join(results)


GENERATOR = Generator(submission, counts={20}, answer=answer, between="\n\n")
