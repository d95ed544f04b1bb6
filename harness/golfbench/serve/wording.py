"""The page's names for settings, and messages of the command line reworded to use them."""

import re

LABELS = {
    "rules": "Judge as this site does",
    "compare": "Compare answers",
    "score": "Count",
    "sequence": "Terms of a sequence",
    "terms": "Terms that are enough",
    "seconds": "Seconds for a case",
    "memory": "Memory in MiB",
    "io": "Input may come by",
    "entry_point": "The function's name",
    "python": "Python version",
    "tolerance": "Error allowed in floats",
    "packages": "Packages",
    "allowed": "Only these characters",
    "banned": "Banned characters",
    "complete": "The cases are the whole problem",
    "swap_truth": "True and false may be swapped",
    "two_values": "True and false must each be one constant",
    "free_order": "Arguments may come in any order",
    "allow_crash": "A program may crash after it answers",
    "separator": "Separator",
    "read_as": "Read as",
    "first_index": "First index",
    "range": "Ranges",
    "match": "Match",
}
_PHRASES = {
    r"`golf edit[^`]*`": "the Rules tab",
    r"`golf log`": "History",
    r"`packages=\[\.\.\.\]` in problem\.py": "--packages under Rules",
    r"the problem's `terms` says": "--terms under Rules says",
    r"--no-swap-truth \(swap_truth=False\) forbids": "the Rules tab can forbid",
    r"--remove takes a case away": "delete it under Cases",
    r"it has no holes": "it has no blanks",
    r"--as ato can": "an ATO link can",
    r"to add cases, save the site's replies.*": "copy a run of the site's to “Add a case”",
    r"^the draft: (line \d+: )?a reference must": r"\1The first draft must",
    r"(?<=would be wrong: ).*?problem\.py: ": "",
    r"; [^;]*--(deep|encoding|fresh)\b[^;]*| ?--force accepts it\.": "",  # not on the page
}
# A user's text is in quotes, and stays. A keyword is `name=`, or has an underscore.
_NAME = re.compile(r"""(?<!\w)(['"]).*?\1|(?<!\S)--([a-z-]+)|\b(\w+)=|\b([a-z]+_[a-z]+)\b""")


def for_page(message: str) -> str:
    for pattern, phrase in _PHRASES.items():
        message = re.sub(pattern, phrase, message)
    return _NAME.sub(_labelled, message)


def _labelled(found: re.Match[str]) -> str:
    name = (found[2] or found[3] or found[4] or "").replace("-", "_")
    if not (label := LABELS.get(name) or LABELS.get(f"{name}s")):
        return found[0]
    return f"“{label}” set to " if found[3] else f"“{label}”"
