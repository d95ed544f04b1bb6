"""The keypad's move graph, with its keys coloured by class."""

from problem import MOVES, POSITIONS, count_paths

GALLERY = [(1, 4)]
CLASSES = {"a": "1379", "b": "28", "c": "46", "d": "0"}
COLOURS = {"a": "#ffd166", "b": "#8ecae6", "c": "#b5e48c", "d": "#e0aaff"}


def picture(s: int, n: int) -> str:
    """Each key shows its own number of paths of `n` moves. Key `s` is ringed."""
    centres = {key: (60 + 100 * x, 50 + 90 * y) for key, (x, y) in POSITIONS.items()}
    colours = {int(key): COLOURS[name] for name, keys in CLASSES.items() for key in keys}
    parts = [
        '<path d="M{} {}L{} {}" stroke="#555" stroke-width="2"/>'.format(*centres[a], *centres[b])
        for a in MOVES
        for b in MOVES[a]
        if a < b
    ]
    for key, (x, y) in centres.items():
        ring = 4 if key == s else 1
        style = f'fill="{colours.get(key, "#eee")}" stroke="#222" stroke-width="{ring}"'
        parts.append(f'<circle cx="{x}" cy="{y}" r="27" {style}/>')
        parts.append(f'<text x="{x}" y="{y + 1}" font-size="20" font-weight="bold">{key}</text>')
        parts.append(f'<text x="{x}" y="{y + 16}" font-size="12">{count_paths(key, n)}</text>')
    for place, (name, keys) in enumerate(CLASSES.items()):
        x = 6 + 78 * place
        parts.append(f'<rect x="{x}" y="364" width="74" height="24" fill="{COLOURS[name]}"/>')
        parts.append(f'<text x="{x + 37}" y="381" font-size="13">{name} = {keys}</text>')
    title = (
        "A phone keypad, with a line for each knight's move. "
        f"From key {s} there are {count_paths(s, n)} paths of {n} moves."
    )
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" width="320" height="440" viewBox="0 0 320 440" '
        'font-family="sans-serif" text-anchor="middle">'
        f'<title>{title}</title><rect width="100%" height="100%" fill="#fff"/>{"".join(parts)}'
        f'<text x="160" y="409" font-size="13">Under each key: paths of {n} moves</text>'
        '<text x="160" y="428" font-size="13">Keys of one colour have equal counts</text></svg>\n'
    )
