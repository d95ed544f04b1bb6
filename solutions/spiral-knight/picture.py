"""The numbered board and the knight's path."""

from problem import neighbours, position, square, walk

GALLERY = [(34,), (48,), (413,)]
CELL = 34
START, LAST = 'fill="#5fd068"', 'fill="#ff6b61"'
BLOCKER = 'fill="none" stroke="#1560e8" stroke-width="3"'
PATH = 'fill="none" stroke="#e09a3a" stroke-width="1.5"'
KEY_WIDTH, KEY_HEIGHT = 296, 100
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
    parts += [box(path[0], START), box(path[-1], LAST)]
    parts += [box(each, BLOCKER, 2) for each in blockers]
    parts.append(f'<polyline points="{points}" {PATH}/>')
    parts.append('<g text-anchor="middle" stroke="#fff" paint-order="stroke">')
    for each in board:
        x, y = centre(each)
        ink = 'fill="#111" font-weight="bold"' if each in visited else 'fill="#666"'
        font = f'font-size="{13 if each < 1000 else 12}" stroke-width="3"'
        parts.append(f'<text x="{x}" y="{y + 4}" {ink} {font}>{each}</text>')
    caption = f"From {n}, stuck on {path[-1]} after {len(path) - 1} moves"
    others = ", ".join(map(str, sorted(blockers)))
    title = f"A knight's path on the numbered board. {caption}, having visited all of {others}."
    width, height = max(size, KEY_WIDTH), size + KEY_HEIGHT
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="sans-serif" stroke-linejoin="round">'
        f'<title>{title}</title><rect width="100%" height="100%" fill="#fff"/>{"".join(parts)}</g>'
        f'<g id="key" transform="translate(8 {size})" font-size="13">{key(caption)}</g></svg>\n'
    )


def key(caption: str) -> str:
    swatches = {
        "start": f'<rect width="14" height="14" {START}/>',
        "last square": f'<rect width="14" height="14" {LAST}/>',
        "path": f'<path d="M0 12L14 2" {PATH}/>',
        "blocks the last square": f'<rect x="1" y="1" width="12" height="12" {BLOCKER}/>',
    }
    parts = [f'<text y="22" font-weight="bold">{caption}</text>']
    for place, (meaning, swatch) in enumerate(swatches.items()):
        corner = f"translate({place % 2 * 100} {32 + place // 2 * 21})"
        parts.append(f'<g transform="{corner}">{swatch}<text x="20" y="12">{meaning}</text></g>')
    return "".join(parts) + '<text y="90">Visited squares are in bold.</text>'
