"""The numbered board and the knight's path."""

from problem import neighbours, position, square, walk

GALLERY = [(34,), (48,), (413,)]
CELL = 34
MOST_SQUARES = 60  # across; a start beyond that walks in from outside the picture


def picture(n: int) -> str:
    """The start is green, the last square red, and the squares that block it outlined in blue."""
    path = walk(n)
    blockers = neighbours(path[-1])
    side = min(MOST_SQUARES, 2 + max(max(position(each)) for each in path))
    size = side * CELL

    def centre(number: int) -> tuple[int, int]:
        x, y = position(number)
        return x * CELL + CELL // 2, size - y * CELL - CELL // 2

    def box(number: int, style: str, inset: int = 0) -> str:
        x, y = (each - CELL // 2 + inset for each in centre(number))
        width = CELL - 2 * inset
        return f'<rect x="{x}" y="{y}" width="{width}" height="{width}" {style}/>'

    board = {square(x, y): (x + y) % 2 for x in range(side) for y in range(side)}
    visited = set(path)
    points = " ".join("{},{}".format(*centre(each)) for each in path)
    parts = [box(each, 'fill="#f0efe9"') for each, dark in board.items() if dark]
    parts += [box(path[0], 'fill="#5fd068"'), box(path[-1], 'fill="#ff6b61"')]
    parts += [box(each, 'fill="none" stroke="#1560e8" stroke-width="3"', 2) for each in blockers]
    parts.append(f'<polyline points="{points}" fill="none" stroke="#d98a1c" stroke-width="1.5"/>')
    parts.append('<g font-size="12" text-anchor="middle" stroke="#fff" paint-order="stroke">')
    for each in board:
        x, y = centre(each)
        style = 'fill="#111" stroke-width="3"' if each in visited else 'fill="#999" stroke="none"'
        parts.append(f'<text x="{x}" y="{y + 4}" {style}>{each}</text>')
    caption = f"From {n}, stuck on {path[-1]} after {len(path) - 1} moves"
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{size}" height="{size + 30}" '
        f'viewBox="0 0 {size} {size + 30}" font-family="sans-serif" stroke-linejoin="round">'
        f'<rect width="100%" height="100%" fill="#fff"/>{"".join(parts)}</g>'
        f'<text x="6" y="{size + 20}" font-size="13">{caption}</text></svg>\n'
    )
