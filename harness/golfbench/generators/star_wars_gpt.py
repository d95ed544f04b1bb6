"""For each prompt, find the word that most often follows it in a text.

Two overlapping runs of 13 arguments, from 10 planted cases and 5 random ones. An argument is a line
that joins two of the films' opening crawls, and then 12 prompts, one on a line.
"""

import itertools
import re
from collections import Counter
from random import Random
from typing import Any

from golfbench.generators import Site
from golfbench.generators._runs import overlapping, shuffled
from golfbench.problem.generator import Generator, SiteData

_PLANTED = r'staticTest\d+ := crawls\[(\d)\] \+ " " \+ crawls\[(\d)\] \+ "\\n([^"]*)"'


def read(site: Site) -> dict[str, Any]:
    """The crawls are the inputs of star-wars-opening-crawl's tests, after a line of numbers."""
    texts = (" ".join(argument.split("\n")[1:]) for argument, _ in site.borrowed)
    return {
        "crawls": [re.sub("[.,;!?]", "", text.lower()) for text in texts],
        "planted": [
            [int(first), int(second), prompts.split(r"\n")]
            for first, second, prompts in re.findall(_PLANTED, site.source)
        ],
    }


def planted(data: SiteData) -> list[str]:
    crawls = data["crawls"]
    return [
        "\n".join([f"{crawls[first]} {crawls[second]}", *prompts])
        for first, second, prompts in data["planted"]
    ]


def _with_prompts(dice: Random, corpus: str) -> str:
    """The more often a word occurs, the likelier it is to be a prompt."""
    prompts = list(dict.fromkeys(shuffled(dice, corpus.split()[:-1])))[:12]
    return "\n".join([corpus, *shuffled(dice, prompts)])


def submission(dice: Random, data: SiteData) -> list[list[str]]:
    crawls = shuffled(dice, data["crawls"])
    crawls.append(crawls[0])  # nine crawls make five pairs
    drawn = [_with_prompts(dice, " ".join(crawls[at : at + 2])) for at in range(0, 10, 2)]
    return overlapping(shuffled(dice, planted(data) + drawn), 13)


def answer(argument: str) -> str:
    corpus, *prompts = argument.split("\n")
    neighbours = list(itertools.pairwise(corpus.split()))

    def likeliest(prompt: str) -> str:
        followers = Counter(after for word, after in neighbours if word == prompt)
        return followers.most_common(1)[0][0]  # in a tie, the first that was counted

    return "\n".join(map(likeliest, prompts))


GENERATOR = Generator(submission, counts={13}, answer=answer)
