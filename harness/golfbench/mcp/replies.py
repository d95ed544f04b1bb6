"""The live judge's data, in few words. Each part of a reply is of a bounded size."""

from collections.abc import Iterable, Iterator, Sequence

from golfbench.base.text import amounts, clip, count, visible
from golfbench.live.languages import qualifier, targets_in
from golfbench.live.messages import (
    CaseList,
    Judged,
    LanguageFacts,
    Lengths,
    Question,
    Ran,
    Ranked,
    Rules,
    Standing,
    Target,
)

_VALUE, _OUTPUT, _STATEMENT = 1000, 2000, 6000  # characters
_AT_A_GLANCE, _LOCATED = 40, 240  # of an answer; one that is longer gets its first difference
_CASES, _CASE_CHARACTERS = 10, 4000  # a page ends when it has reached either
_ROWS, _NOTES = 20, 3
_DIFFERS = (
    "`expected` is the reference's answer. Either may be wrong, or the input may be invalid. "
    "Match it, or ask the user to settle it with `golf edit`."
)


def joined(lines: Iterable[str]) -> str:
    return "\n".join(filter(None, lines))


def _labelled(label: str, text: str, width: int = _VALUE) -> str:
    gap = "\n" if "\n" in text else " "
    return f"{label}:{gap}{clip(text, width)}" if text else ""


def notes(texts: Iterable[str]) -> str:
    return joined(_labelled("note", text, 400) for text in [*dict.fromkeys(texts)][:_NOTES])


def verdict(judged: Judged, standing: Standing | str) -> str:
    """`standing` is the ranking, or why it is not known."""
    kind = judged["verdict"]
    head = "PASS" if kind == "pass" else f"FAIL ({kind})"
    return joined(
        [
            f"{head}: {judged['summary']}",
            *(() if kind == "pass" else _failure(judged)),
            _lengths(judged, standing),
            _labelled("convention", judged["convention"]),
        ]
    )


def _failure(judged: Judged) -> Iterator[str]:
    message = judged["message"]
    if failure := judged["failure"]:
        earlier = [line for line in judged["details"] if line.startswith("after ")]
        yield _labelled("after", "; ".join(line.split(None, 1)[1] for line in earlier))
        yield _labelled("call", failure["call"])
        width = _LOCATED if failure["where"] else _VALUE
        yield _labelled("expected", failure["expected"], width)
        if judged["verdict"] == "wrong" or failure["got"] != "None" or not judged["cause"]:
            yield _labelled("got", failure["got"], width)
        if max(len(failure["expected"]), len(failure["got"])) > _AT_A_GLANCE:
            yield _labelled("first difference", failure["where"])
        message = judged["cause"]
    yield _labelled(f"line {judged['line']}" if judged["line"] else "cause", message)
    if judged["verdict"] == "differs":
        yield _DIFFERS


def _lengths(judged: Judged, standing: Standing | str) -> str:
    lengths, written = {"bytes": judged["bytes"], "chars": judged["chars"]}, judged["written_in"]
    if isinstance(standing, str):
        own = amounts({judged["unit"]: lengths[judged["unit"]]})
        return f"{own}, {written}. The best is unknown: {clip(standing)}"
    own = amounts({unit: lengths[unit] for unit in standing["units"]})
    return f"{own}, {written}. {_best_in(standing, judged['language'], lengths)}"


def _gap(length: int, best: int) -> str:
    side = "longer" if length > best else "shorter"
    return "the same" if length == best else f"{abs(length - best):,} {side}"


def _scored(standing: Standing, lengths: Lengths) -> Lengths:
    return {unit: lengths[unit] for unit in standing["units"] if lengths}


def _bests(standing: Standing) -> Lengths:
    return _scored(standing, standing["best"])


def _best_in(standing: Standing, language: LanguageFacts, yours: Lengths | None = None) -> str:
    where = qualifier(standing, language)
    bests = _scored(standing, standing["best_in"].get(language["name"], {}))
    gaps = ", and ".join(_gap(yours[unit], best) for unit, best in bests.items()) if yours else ""
    best = f"Best{where}: {amounts(bests)}" if bests else f"No best{where} yet"
    beside = f" (yours is {gaps})" if gaps else ""
    overall = f" Best overall: {amounts(_bests(standing))}." if where else ""
    return f"{best}{beside}.{overall}{_published(targets_in(standing, language))}"


def _best(standing: Standing) -> str:
    best = f"Best: {amounts(_bests(standing))}" if standing["best"] else "No best yet"
    used = {row["language"]["name"]: row["language"] for row in standing["rows"] if row["ranks"]}
    if all(language["native"] for language in used.values()):
        return f"{best}.{_published(standing['targets'])}"
    each = "; ".join(
        f"{used[name]['title']} {amounts(_scored(standing, lengths))}"
        for name, lengths in standing["best_in"].items()
    )
    return f"{best} ({each}).{_published(standing['targets'])}"


def _published(targets: Sequence[Target]) -> str:
    return "".join(
        f" Published{each['where']}: {amounts({each['unit']: each['theirs']})}."
        for each in targets[:_ROWS]
    )


def best(standing: Standing | str) -> str:
    return (
        f"The best is unknown: {clip(standing)}" if isinstance(standing, str) else _best(standing)
    )


def listed(name: str, standing: Standing | str) -> str:
    if isinstance(standing, str):
        return f"{visible(name, keep='')}: {visible(clip(standing), keep='')}"
    title = f" ({clip(standing['title'], 60)})" if standing["title"] != name else ""
    return visible(f"{name}{title}: {amounts(_bests(standing)) or 'unsolved'}", keep="")


def question(asked: Question, rules: Rules) -> Iterator[str]:
    yield visible(clip(asked["title"]))
    yield clip(visible(asked["statement"], keep="\n\t"), _STATEMENT)
    yield visible(asked["summary"])
    given = (f"{name}={value!r}" for name, value in rules["given"].items())
    yield _labelled("Rules", visible(", ".join(given)))
    yield _labelled("Inputs beyond the cases", visible("; ".join(rules["inputs"])))
    yield _labelled("Languages", ", ".join(each["name"] for each in rules["languages"]))


def cases(page: CaseList, start: int) -> Iterator[str]:
    size, last = 0, start - 1
    for case in [each for each in page["cases"] if each["number"] >= start][:_CASES]:
        yield (line := visible(f"{case['number']}. {case['arguments']} -> {case['expected']}"))
        size, last = size + len(line), case["number"]
        if size > _CASE_CHARACTERS:
            break
    if last < page["total"]:
        yield f"There are {count(page['total'], 'case')}; start={last + 1} gives more."


def ran(run: Ran) -> str:
    heads = {"pass": "RIGHT on this input", "ran": "RAN"}
    head = heads.get(run["verdict"], f"FAIL ({run['verdict']})")
    outputs = (_labelled(label, text, _OUTPUT) for label, text in run["outputs"])
    remarks = (clip(each, _VALUE) for each in (run["message"], *run["notes"]))
    return joined([f"{head}: {clip(run['call'], _VALUE)}", *outputs, *remarks])


def entry(row: Ranked) -> str:
    """Its name within the problem, as `python3/NAME`."""
    return visible(row["entry"].partition("/")[2], keep="")


def ranking(
    standing: Standing, rows: Sequence[Ranked], language: LanguageFacts | None
) -> Iterator[str]:
    """With a `language`, the rows are those in it, and so are their ranks."""
    yield _best_in(standing, language) if language else _best(standing)
    for row in rows[:_ROWS]:
        ranks = row["language_ranks"] if language else row["ranks"]
        place = f"{min(ranks.values())}." if ranks else f"FAIL ({row['verdict']})"
        length = amounts({unit: row["lengths"][unit] for unit in standing["units"]})
        technique = f" ({clip(row['technique'], 80)})" if row["technique"] else ""
        yield f"{place} {entry(row)}: {length}{technique}"
    if (more := len(rows) - _ROWS) > 0:
        yield f"... and {more:,} more."
