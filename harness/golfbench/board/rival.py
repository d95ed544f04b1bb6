"""What a ranking is compared with: lengths by problem, whatever kind of file they came from."""

from dataclasses import dataclass, field

from golfbench.workflow.names import ProblemNames as ProblemNames


@dataclass(frozen=True, order=True)
class Length:
    length: int
    where: str  # the file that was measured, or the place in a table


@dataclass
class Rival:
    name: str
    measured: bool  # they are files that were measured, not figures from a table
    # By problem, unit and language. A table names no language, and maybe no unit: those are "".
    lengths: dict[tuple[str, str, str], Length] = field(default_factory=dict)
    unmatched: list[str] = field(default_factory=list)  # files or rows that name no problem
    notes: list[str] = field(default_factory=list)

    def add(self, problem: str, unit: str, found: Length, language: str = "") -> None:
        """Of several lengths for one problem and language, the shortest counts."""
        key = problem, unit, language
        self.lengths[key] = min(found, self.lengths.get(key, found))
