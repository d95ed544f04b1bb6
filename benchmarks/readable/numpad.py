"""Count a knight's paths on a phone keypad."""

# The keys that a knight can reach from each key.
MOVES = {
    0: [4, 6],
    1: [6, 8],
    2: [7, 9],
    3: [4, 8],
    4: [0, 3, 9],
    5: [],
    6: [0, 1, 7],
    7: [2, 6],
    8: [1, 3],
    9: [2, 4],
}


def count_paths(start, moves_left):
    """The number of paths of exactly `moves_left` moves from `start`."""
    if moves_left == 0:
        # Standing still is the one path of no moves.
        return 1
    total = 0
    for next_key in MOVES[start]:
        total += count_paths(next_key, moves_left - 1)
    return total
