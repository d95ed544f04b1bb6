"""Files that look like entries, but lie where none is looked for.

They may be a problem's own files, so they only get a warning.
"""

import re
from collections.abc import Iterator
from pathlib import Path

from golfbench.base import dialects
from golfbench.base.errors import InputError
from golfbench.base.files import from_here
from golfbench.run import suffixes
from golfbench.run.languages import Languages
from golfbench.store.workspace import Workspace, litter


def warnings(workspace: Workspace, problem: str) -> Iterator[str]:
    languages = workspace.languages
    for folder in sorted((workspace.solutions / problem).glob("*")):
        if _is_named_for_a_language(languages, folder.name) and folder.is_dir():
            dialect = languages.in_folder(folder.name)
            suffix = languages.of(dialect).suffix if dialect else None
            for path in sorted(each for each in folder.iterdir() if each.suffix != suffix):
                if not litter(path.name) and (cause := _cause(languages, path)):
                    yield f"{from_here(path)} is not judged: {cause}"


def _is_named_for_a_language(languages: Languages, name: str) -> bool:
    """In any spelling, and with any version, as in `JS` or `ruby-3.3`."""
    bare = re.sub(r"[ _-]?[0-9.]+$", "", name)
    return any(languages.spelt(each) or suffixes.is_well_known(each) for each in (name, bare))


def _cause(languages: Languages, path: Path) -> str:
    try:
        language = suffixes.language_of(languages, path)
    except InputError as error:
        return str(error).removeprefix(f"{path}: ")
    if language is None:
        return ""
    folder = dialects.folder_of(languages.checked(language.name))
    return f"if it is an entry, move it to {folder}/{path.stem}{language.suffix}"
