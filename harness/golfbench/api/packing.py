"""The verbs pack and unpack."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from golfbench.api.calls import StrPath, verb
from golfbench.api.results import Data, Result, Source, source_fields
from golfbench.api.tools import (
    ToolResult,
    check_unit,
    draft_for,
    gate_for,
    require_python,
    shorter_in,
    written,
)
from golfbench.base.errors import InputError
from golfbench.base.files import read_limited
from golfbench.problem.model import Problem
from golfbench.tools.gate import Gate
from golfbench.workflow import asking, output, problems, targets

__all__ = ["pack", "pack_file", "unpack"]


@dataclass(frozen=True, kw_only=True)
class PackResult(ToolResult):
    before: int  # the length of the given source, in `unit`
    saved: int
    packed: bool  # false if packing did not pay
    interrupted: bool
    refused: Result | None = field(repr=False)  # a shorter packed form that failed
    summary: str = field(repr=False)  # what came of it, in words


@verb
def pack(
    source: bytes | str,
    problem: Problem | StrPath,
    *,
    budget: float = 20,
    python: str | None = None,
    language: str | None = None,
    score: str | None = None,
) -> PackResult:
    """The shortest self-extracting form that passes, or the source itself if that is shorter."""
    gate = Gate(*draft_for("pack", source, problem, asking.asked(python, language)))
    return _pack(gate, budget, score)


@verb
def pack_file(
    file: StrPath,
    *,
    workspace: StrPath = ".",
    problem: str | None = None,
    python: str | None = None,
    language: str | None = None,
    budget: float = 20,
    out: StrPath | None = None,
    score: str | None = None,
) -> PackResult:
    """Like `pack`, for a file in a workspace."""
    gate = gate_for("pack", file, workspace, problem, asking.asked(python, language), out)
    return written(_pack(gate, budget, score), out, gate.workspace)


def _pack(gate: Gate, budget: float, unit: str | None) -> PackResult:
    from golfbench.tools.pack.char_packer import CharPacker
    from golfbench.tools.pack.zlib_packer import ZlibPacker

    check_unit(unit)
    spec, info = problems.opened(gate.workspace, gate.candidate.entry.problem)
    unit = unit or info.unit
    packer = (CharPacker if unit == "chars" else ZlibPacker)(gate, budget)
    lacks_zlib = unit == "bytes" and "zlib" in spec.rules.missing_modules
    original = packer.original.counted_in(unit)
    best = original if lacks_zlib else packer.run().counted_in(unit)
    refused = packer.refused and packer.refused.counted_in(unit)
    refused = refused if refused and refused.score < original.score else None
    if packed := best.verdict.source != original.verdict.source:
        summary = f"Packed from {original.score} to {best.score} {unit}."
    elif lacks_zlib:
        summary = "Left as it is: the site has no zlib. Packing for chars needs none."
    elif refused:
        summary = "Left as it is: the shorter packed forms fail."
    else:
        why = f": packed, its {best.score} {unit} become {packer.shortest_tried}"
        summary = f"Left as it is{why if packer.shortest_tried else ''}."
    why = f"not packed: {spec.rules.name} has no zlib" if lacks_zlib and best.verdict.passed else ""
    return PackResult.of(
        best,
        message=why,
        before=original.score,
        saved=original.score - best.score,
        packed=packed,
        interrupted=packer.interrupted,
        refused=Result.of(refused) if refused else None,
        summary=summary,
    )


@dataclass(frozen=True, kw_only=True)
class Unpacked(Data):
    name: str
    bytes: int
    before: int  # the length of the packed source
    output: Path | None
    source: Source = field(repr=False)  # the JSON has `source` and `source_base64`

    def as_json(self) -> dict[str, Any]:
        return super().as_json() | source_fields(self.source)


@verb
def unpack(packed: bytes | StrPath, *, out: StrPath | None = None) -> Unpacked:
    """The source inside a packed program, given as bytes or as a file. It is not run."""
    from golfbench.workflow.unpacking import LIMIT, unpack

    file = Path("source") if isinstance(packed, bytes) else Path(packed)
    require_python("unpack", targets.languages_near(file.parent), [file, out])
    program = packed if isinstance(packed, bytes) else read_limited(file, LIMIT)
    try:
        source = unpack(program)
    except InputError as error:
        raise InputError(f"{file}: {error}") from None
    if path := Path(out) if out else None:
        if there := shorter_in(path, len(source), "bytes"):
            raise InputError(f"{path}: it is an entry that passes with {there} bytes, and is kept")
        output.write(path, source)
    sizes = {"bytes": len(source), "before": len(program)}
    return Unpacked(name=file.stem, output=path, source=source, **sizes)
