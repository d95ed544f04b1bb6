"""What the live judge sends. All of it is JSON, and none of it is markup.

Text for people has its unprintable characters escaped. A field named `text` in a reply is an exact
source, as `encoding` writes it.
"""

from typing import Any, Literal, TypedDict

Data = dict[str, Any]
Lengths = dict[str, int]  # by unit: bytes or chars


class LanguageFacts(TypedDict):
    """What a front needs of a language's record."""

    name: str
    title: str
    suffix: str
    highlight: str
    native: bool  # the tools work on it


class Written(TypedDict):
    """What a source is written in."""

    dialect: str  # a version of Python, or another language's name; tasks take this
    language: LanguageFacts
    written_in: str  # such as "Python 3" or "Perl"


class Picture(TypedDict):
    svg: str  # show it through <img>, where it cannot run scripts
    alt: str


class Failure(TypedDict):
    """A counterexample."""

    call: str  # as the source was called
    arguments: str  # as a golfer would type them; the task `run` takes this
    expected: str  # as a golfer would type it
    got: str
    case: int | None  # its number among the question's cases, if it is one
    stored: bool  # it has caught an entry before
    where: str  # the place of the first difference, in a wrong answer
    picture: Picture | None


class Judged(Written):
    """The judge's verdict on one source."""

    verdict: str  # pass, wrong, error, timeout, limit, flaky or differs
    summary: str  # a sentence on what the verdict rests on
    message: str  # the cause of a failure in one line, with the counterexample
    details: list[str]  # the same at length
    cause: str  # what `message` says besides the counterexample, such as an exception
    line: int | None  # where the source fails, from 1
    column: int | None  # in characters, from 1
    failure: Failure | None
    convention: str
    reference: str | None
    bytes: int
    chars: int
    unit: str  # the one that counts
    trimmed: str  # what was removed before judging
    own_limits: bool  # whether the limits are the problem's, and so can be raised


class Checked(Judged):
    digest: str  # of the problem that it was judged against
    python2: bool  # it fails as Python 3, and looks like Python 2
    blanks: bool  # it does not run, and has blanks for `fill`


class Submitted(Judged):
    outcome: str  # stored, unchanged or refused
    said: str  # the outcome in words
    # The argument of `submit` that would overrule a refusal.
    overrule: Literal["", "force", "regardless"]
    deep: bool  # the verdict is the deep check's
    name: str
    entry: str | None  # where it is stored
    text: str


class Place(TypedDict):
    """What a file answers."""

    problem: str  # empty if it is no golf, or if its problem cannot be told
    name: str  # of the entry that it would be stored as
    dialect: str  # empty if it is Python, whose version is to be guessed from the source
    hint: str  # how to say which problem it answers


class Ran(TypedDict):
    """What a source did on one input."""

    verdict: str  # as in `Judged`; with no answer to compare with, "ran" in place of "pass"
    call: str
    notes: list[str]  # what a golfer might not expect of how it was run
    message: str
    seconds: float
    outputs: list[tuple[str, str]]  # each thing that it gave, with a label
    picture: Picture | None


class ListedCase(TypedDict):
    number: int  # its place in the question, from 1
    key: str  # identifies it to `edit_case`
    arguments: str  # as a golfer would type them
    expected: str
    whole: bool  # false if the middle of either was left out, as too long
    lines: str  # the expected answer as it is printed, if it is a text of several lines
    to_edit: str  # the expected answer for `edit_case`; a text of several lines stands as it is
    editable: bool  # false if the problem's own code gives the answer


class CaseList(TypedDict):
    """One page of the question's cases. After them come some inputs that an oracle answers."""

    cases: list[ListedCase]
    total: int
    start: int
    page: int  # how many a page holds
    takes_input: bool  # if not, no case can be added


class CaseResult(TypedDict):
    number: int
    verdict: str  # pass, wrong, error, timeout or limit
    got: str  # the answer, if it is not simply what was printed
    printed: str
    errors: str  # standard error, and what stopped it
    picture: Picture | None


class Question(TypedDict):
    title: str
    statement: str  # Markdown
    summary: str  # the problem's settings in words
    pictures: list[Picture]
    grids: bool  # the pictures are pairs of grids
    examples: list[dict[str, str]]  # `given` and `expected`
    unit: str
    python: str  # the version that a new draft starts with
    table: str  # the problem as CSV for `search`, if it is one of small integers
    digest: str


class Rules(TypedDict):
    """All of a problem that `edit` can change, but for its cases."""

    folder: str
    settings: Data  # keywords of `Problem`
    given: Data  # those that bind an entry, and that the problem or its site does not leave unset
    reference: str | None  # its name
    reference_text: str  # if it is a file of the problem
    reference_language: LanguageFacts  # of that file, or else Python
    languages: list[LanguageFacts]  # all that the workspace knows
    inputs: list[str]  # as they are inferred; empty if they are not
    assumed: list[str]
    spare: list[str]
    tried: str
    invalid: list[str]  # arguments that were ruled out


class StoredSource(Written):
    """An entry, or a version of one."""

    entry: str
    name: str
    text: str
    lengths: Lengths
    author: str
    technique: str


class Ranked(StoredSource):
    verdict: str
    ranks: dict[str, int]  # by unit; empty if it fails
    language_ranks: dict[str, int]  # the same, among the entries in its language
    time: str
    unbeaten: bool  # no other entry is as good in length and time, and better in one


class Version(StoredSource):
    date: str


class History(TypedDict):
    versions: list[Version]  # the latest first
    files: dict[str, str]  # each entry's text


class Target(TypedDict):
    """A length to beat: the rival's, or else the shortest published one in a language."""

    whose: str
    language: str  # its name; empty for a table of lengths, which names none
    where: str  # such as " in Perl"; empty if all entries and records are Python
    unit: str
    theirs: int
    ours: int | None


class Standing(TypedDict):
    title: str
    units: list[str]  # in which the problem is scored
    rows: list[Ranked]  # those that fail come last
    best: Lengths  # in both units; empty if no entry passes
    best_in: dict[str, Lengths]  # the same by language, the shortest first
    targets: list[Target]  # those in a language that has an entry come first
    saved: Lengths  # by `golf improve`


class Step(TypedDict):
    """What a tool found. Unless it has a caveat or is from `search`, the judge passed `after`."""

    after: str  # a whole source; from search, an expression
    before: str
    trick: str
    plain: str  # what a packed source unpacks to
    unit: str
    caveat: str


class ToolReply(TypedDict):
    summary: list[str]
    steps: list[Step] | None  # they replace those that were sent: the deep check may take some back


class Said(TypedDict):
    """An event: `status` is progress, `note` is for keeps, and `slow` names a problem's line."""

    event: Literal["status", "note", "slow"]
    text: str


class Failing(TypedDict):
    """An event of `check`: a failure, before it is shrunk. The verdict will not be a pass."""

    event: Literal["failing"]
    judged: Judged


class Stepped(TypedDict):
    event: Literal["step"]
    step: Step


class Tried(TypedDict):
    """An event of `try_cases`, with the results since the last."""

    event: Literal["tried"]
    results: list[CaseResult]


Event = Said | Failing | Stepped | Tried
