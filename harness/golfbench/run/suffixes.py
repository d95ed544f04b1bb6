"""What a file's suffix says of its language, also where that language has no record."""

from pathlib import Path

from golfbench.base.errors import InputError
from golfbench.run.languages import FILE, Language, Languages

# Only suffixes that plainly belong to one language. A file with any other is taken for Python.
_WELL_KNOWN = """
apl .apl; assembly .asm; awk .awk; bash .sh .bash; basic .bas; bqn .bqn; brainfuck .bf;
clojure .clj; cobol .cob; coffeescript .coffee; cpp .cpp .cc .cxx; crystal .cr; csharp .cs; d .d;
dart .dart; elixir .ex .exs; erlang .erl; factor .factor; fish .fish; forth .fth; fortran .f90;
fsharp .fs .fsx; go .go; golfscript .gs; groovy .groovy; haskell .hs; j .ijs; janet .janet;
java .java; javascript .mjs .cjs; jelly .jelly; jq .jq; julia .jl; k .k; kotlin .kt .kts;
lisp .lisp; lua .lua; nim .nim; ocaml .ml; pascal .pas; php .php; powershell .ps1; r .r;
racket .rkt; raku .raku .p6; rust .rs; scala .scala; scheme .scm; sed .sed; sql .sql;
swift .swift; tcl .tcl; typescript .ts; uiua .ua; vyxal .vy; wren .wren; zig .zig; zsh .zsh
"""
_NAMES = {each: row[0] for row in map(str.split, _WELL_KNOWN.split(";")) for each in row[1:]}


def language_of(languages: Languages, path: Path) -> Language | None:
    """None if the suffix does not tell. Raises InputError if it tells of an unknown language."""
    if found := languages.with_suffix(path.suffix):
        return found
    if not (name := _NAMES.get(suffix := path.suffix.lower())):
        return None
    if found := languages.by_name.get(name):
        remedy = f"rename it, or give --language {name}"
        raise InputError(f"{path}: a {found.title} file must end in {found.suffix}; {remedy}")
    raise InputError(
        f"{path}: no language has the suffix {suffix}; add a record to the workspace's {FILE}, "
        f'such as the lines [{name}], suffix = "{suffix}" and executable = "COMMAND"'
    )


def is_well_known(word: str) -> bool:
    """Is this the name of such a language, or its suffix without the dot?"""
    return word.lower() in _NAMES.values() or f".{word.lower()}" in _NAMES
