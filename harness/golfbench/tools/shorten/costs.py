"""What each task of the walk costs. One more means that it is about half as likely to pay."""

from golfbench.tools.shorten import edits

BYTE = 0.55  # for each byte of a form's size
SLOWNESS = 0.4  # for each doubling of its time
AGE = 0.3  # for each doubling of the guesses that a task has given

STEP, BLIND_STEP = 1.2, 2.4  # a side step, by a trick or by a blind edit
ALTERNATIVE = 0.8  # for each doubling of the side steps that were made at one place
REPAIR, BLIND_REPAIR = 2.0, 3.0  # a guess that is shorter but wrong
FARNESS, LOST_BYTE = 3.0, 0.08  # for how wrong it is, and for each byte that it saved

WIDE, LATE = 1.5, 1.35  # the wide tricks on a side step, and the late ones
ASIDE = 1.5  # a family's cost is so many times as high on a side step
CROSSED, AGAIN = 1.2, 4.0  # what failed on another form: the likeliest of it, and the rest
SECOND_TRY = 1.0  # a guess that was late, with more time
BLIND_SECOND_TRY = 3.0  # added to that, for a blind edit
SEARCHES = ((2.5, 0.08), (5.5, 0.8), (7.5, 8.0), (9.0, 60.0))  # each with its seconds
SYNTHESES = ((1.1, 0.3), (2.0, 1.2), (3.2, 3.5), (6.0, 20.0))
GOLFED = 4.0  # added to those, for a source that was no draft

# For each family of edits, the cost of those that save, and of those that keep the length.
EDITS: list[tuple[edits.Family, float, float | None]] = [
    (edits.cuts, 0.5, None),
    (edits.operators, 0.4, 2.4),
    (edits.atoms, 1.4, None),
    (edits.unbracketings, 1.4, None),
    (edits.regroupings, 1.6, 2.4),
    (edits.numbers, 1.9, 4.2),
    (edits.everywhere, 1.9, None),
    (edits.characters, 2.1, 4.5),
    (edits.phrases, 2.7, None),
    (edits.uses, 2.8, 4.8),
    (edits.letters, 2.8, 2.8),
    (edits.operations, 3.0, None),
    (edits.pairs, 3.7, None),
]
# For each family that repairs, its cost, and whether it keeps near the edit that broke the form.
REPAIRS: list[tuple[edits.Family, float, bool]] = [
    (edits.nudges, 0, False),
    (edits.operators, 0, True),
    (edits.letters, 0.3, True),
    (edits.cuts, 0.6, True),
    (edits.atoms, 1.0, True),
    (edits.insertions, 1.2, True),
    (edits.regroupings, 1.2, True),
    (edits.numbers, 1.5, True),
    (edits.dots, 0.8, False),
    (edits.letters, 2.0, False),
    (edits.operators, 2.2, False),
    (edits.cuts, 2.4, False),
    (edits.numbers, 3.0, False),
]
