"""Verdicts and steps in words. Editors show a diagnostic's first line beside the code."""

import shlex

from golfbench.base.text import clip, count, visible
from golfbench.live import encoding, languages
from golfbench.live.messages import Judged, Standing, Step, Submitted, ToolReply
from golfbench.lsp.text import as_held


def length(judged: Judged) -> int:
    return judged["chars"] if judged["unit"] == "chars" else judged["bytes"]


def step_length(step: Step) -> int:
    return encoding.length(step["after"], step["unit"])


def amount(number: int, unit: str) -> str:
    return count(number, unit.removesuffix("s"))


def failure(judged: Judged, problem: str) -> str:
    size, case = amount(length(judged), judged["unit"]), judged["failure"]
    lines = [f"{judged['verdict']}, {size}: {judged['message']}", judged["summary"]]
    lines += judged["details"][1:] if judged["trimmed"] else judged["details"]
    if case and judged["verdict"] == "differs":
        edit, typed = ["golf", "edit", problem], case["arguments"]
        lines += [
            "Either program may be wrong, or the input invalid. Settle it with one of:",
            visible(shlex.join([*edit, "--case", f"{typed} -> {case['expected']}"])),
            visible(shlex.join([*edit, "--invalid", typed])),
        ]
    return "\n".join(lines)


def success(judged: Judged, standing: Standing | None, steps: list[Step]) -> str:
    ours, unit = length(judged), judged["unit"]
    head, lines = f"pass, {amount(ours, unit)}", [f"{judged['written_in']}. {judged['summary']}"]
    language = judged["language"]
    if standing:
        where = languages.qualifier(standing, language)
        if best := standing["best_in"].get(language["name"]):
            head += f": {_gap(ours, best[unit], where)}"
        else:
            head += f": there is no entry{where} to beat yet"
        if where:
            lines.append(f"The best in any language has {amount(standing['best'][unit], unit)}.")
    if steps:
        head += f"; a code action makes it {step_length(steps[0]):,}"
    if judged["convention"]:
        lines.append(f"Convention: {judged['convention']}.")
    for target in languages.targets_in(standing, language) if standing else ():
        theirs = amount(target["theirs"], target["unit"])
        lines.append(visible(f"{target['whose']}{target['where']} has {theirs}."))
    return "\n".join([head, *lines])


def _gap(ours: int, best: int, where: str) -> str:
    if ours == best:
        return f"it ties the best{where}"
    side = "more" if ours > best else "fewer"
    return f"{abs(ours - best):,} {side} than the best{where}, {best:,}"


def offer(step: Step, judged: Judged) -> str:
    after = step_length(step)
    gain = f"{amount(after, step['unit'])} ({after - length(judged):+,})"
    shown = visible(clip(step["after"], 70), keep="")
    return f"Shorten to {gain}: {shown}  {step['caveat']}".strip()


def receipt(reply: Submitted) -> str:
    if reply["overrule"]:
        return f"{reply['said']} `golf submit --{reply['overrule']}` stores it anyway."
    return reply["said"] if reply["verdict"] == "pass" else f"{reply['said']} {reply['message']}"


def findings(reply: ToolReply, text: str) -> str:
    said, steps = " ".join(reply["summary"]), reply["steps"]
    if steps and as_held(steps[-1]["after"], text) is None:
        said += " The shortest has bytes that editors alter; `golf shorten -o` writes it to a file."
    return visible(said)
