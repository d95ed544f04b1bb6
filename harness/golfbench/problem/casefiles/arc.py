"""An ARC task: pairs of grids under `train`, `test` and `arc-gen`."""

from typing import Any

from golfbench.problem.case import Case
from golfbench.problem.casefiles.casefile import CaseFile, limit_count
from golfbench.problem.casefiles.jsontext import JsonDocument, JsonPath

PARTS = ("train", "test", "arc-gen", "arc_gen")


def is_task(document: JsonDocument) -> bool:
    match document.values:
        case [{"train": [{"input": [[*_], *_]}, *_]} | {"test": [{"input": [[*_], *_]}, *_]}]:
            return True
    return False


def read(document: JsonDocument) -> CaseFile:
    (task,) = document.values
    for name, part in task.items():
        if name not in PARTS and isinstance(part, list) and dict in map(type, part):
            raise document.fault((0, name), "the parts of an ARC task are train, test and arc-gen")
    cases: list[Case] = []
    places: list[JsonPath] = []
    for name in PARTS:
        if not isinstance(part := task.get(name, []), list):
            raise document.fault((0, name), "this must be a list of pairs of grids")
        limit_count(len(cases) + len(part), "cases", document.origin)
        for index, pair in enumerate(part):
            places.append((0, name, index))
            for side in ("input", "output"):
                if not isinstance(pair, dict) or side not in pair:
                    raise document.fault(places[-1], f"there is no {side}")
                if not _is_grid(pair[side]):
                    cause = "this is not a grid: a list of rows of integers from 0 to 255"
                    raise document.fault((*places[-1], side), cause)
            cases.append(Case((pair["input"],), pair["output"]))
    implied = {"entry_point": "p", "compare": "grid"}
    training = len(task.get("train", []))
    return CaseFile(
        "ARC task",
        cases,
        lambda index: document.locate(places[index]),
        implied,
        training=training,
        site="kaggle",
    )


def _is_grid(grid: Any) -> bool:
    if not isinstance(grid, list) or set(map(type, grid)) != {list}:
        return False
    try:
        list(map(bytearray, grid))  # the fastest check of every cell: a task may have a million
    except (TypeError, ValueError):
        return False
    return True
