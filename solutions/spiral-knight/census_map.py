"""Maps of the census: each start is coloured by the square where its knight is stuck."""

import base64
import colorsys
import struct
import zlib

import numpy as np

SIDE = 400  # of the map in an SVG file
KEY_COLUMNS, KEY_LINE = 3, 20


def colours(last: np.ndarray) -> dict[int, str]:
    """By last square, the commonest first. Those get the strongest colours."""
    counts = np.bincount(last)
    ends = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)].tolist()

    def colour(turn: int) -> str:
        hue, saturation = (0.58 + turn * 0.382) % 1, 0.75 - turn // 5 % 2 * 0.4
        parts = colorsys.hsv_to_rgb(hue, saturation, 0.95 - turn // 10 * 0.25)
        return "#" + bytes(int(255 * part) for part in parts).hex()

    return {end: colour(turn) for turn, end in enumerate(ends)}


def png(board: np.ndarray, key: dict[int, str]) -> bytes:
    """A pixel for each start. `board` has their last squares, in rows from the top."""
    shade = np.zeros(max(key) + 1, np.uint8)
    shade[list(key)] = range(len(key))
    chunks = [
        b"IHDR" + struct.pack(">IIBBBBB", len(board), len(board), 8, 3, 0, 0, 0),
        b"PLTE" + b"".join(bytes.fromhex(colour[1:]) for colour in key.values()),
        b"IDAT" + zlib.compress(b"".join(b"\0" + shade[row].tobytes() for row in board)),
        b"IEND",
    ]
    framed = (struct.pack(">I", len(c) - 4) + c + struct.pack(">I", zlib.crc32(c)) for c in chunks)
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)


def svg(board: np.ndarray, key: dict[int, str]) -> str:
    """The PNG above a key, which also counts the starts of each colour."""
    counts = np.bincount(board.ravel(), minlength=max(key) + 1)
    ends = [end for end in key if counts[end]]
    lines = -(-len(ends) // KEY_COLUMNS)
    items = []
    for place, end in enumerate(ends):
        x, y = place // lines * SIDE // KEY_COLUMNS, 50 + place % lines * KEY_LINE
        swatch = f'<rect x="{x}" y="{y}" width="15" height="15" fill="{key[end]}"/>'
        words = f'<tspan font-weight="bold">{end}</tspan> ({counts[end]:,})'
        items.append(f'<g>{swatch}<text x="{x + 20}" y="{y + 12}">{words}</text></g>')
    caption = f"Starts 0..{board.size - 1:,}, with 0 at the bottom left"
    data = base64.b64encode(png(board, key)).decode()
    scaling = "pixelated" if len(board) <= SIDE else "auto"
    width, height = SIDE + 16, SIDE + 64 + lines * KEY_LINE
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="13">\n'
        f'<title>{caption}</title><rect width="100%" height="100%" fill="#fff"/>\n'
        f'<image x="8" y="8" width="{SIDE}" height="{SIDE}" style="image-rendering:{scaling}" '
        f'href="data:image/png;base64,{data}"/>\n'
        f'<g id="key" transform="translate(8 {SIDE + 8})">'
        f'<text y="20" font-weight="bold">{caption}</text>'
        '<text y="40">Last square (and how many starts end there):</text>\n'
        f"{''.join(items)}</g></svg>\n"
    )
