"""Each module's `FINDERS` has, by hole, a function that finds its examples in a checkout.

An example is a run's arguments and its output. `hole.statement` is the description as Markdown, and
`hole.site.source` the Go file as text. Fixed tests need no finder.
"""

from collections.abc import Callable, Iterable, Sequence

from golfbench.exchange.holes.checkout import Hole

Example = tuple[Sequence[str], str]
Finder = Callable[[Hole], Iterable[Example]]
