"""A map's picture as SVG, in squares: sea, rock, flagstones, furniture and light, under the map's own walls."""

from collections.abc import Iterator
from itertools import product
from math import cos, dist, pi, sin
from random import Random

from rules.common.setup import Document
from rules.engine.maps import BattleMap, Wall

PIXELS = 64
"""To a square."""

_DEFINITIONS = """
<filter id="waves" x="0" y="0" width="1" height="1"><feTurbulence baseFrequency=".45 1.1" numOctaves="3" seed="4"/>
<feColorMatrix values="0 0 0 0 .42 0 0 0 0 .68 0 0 0 0 .72 -2.6 0 0 0 .5"/></filter>
<filter id="ragged"><feTurbulence type="fractalNoise" baseFrequency=".8" numOctaves="4" seed="2"/>
<feDisplacementMap in="SourceGraphic" scale="1.1" xChannelSelector="R" yChannelSelector="G"/></filter>
<filter id="rock"><feTurbulence type="fractalNoise" baseFrequency=".8" numOctaves="4" seed="2" result="n"/>
<feDisplacementMap in="SourceGraphic" scale="1.1" xChannelSelector="R" yChannelSelector="G" result="s"/>
<feDiffuseLighting in="n" surfaceScale=".6" diffuseConstant="1.15"><feDistantLight azimuth="235" elevation="48"/>
</feDiffuseLighting><feComposite in2="s" operator="arithmetic" k1="1"/></filter>
<filter id="damp" x="0" y="0" width="1" height="1"><feTurbulence type="fractalNoise" baseFrequency=".5" numOctaves="5"/>
<feColorMatrix values="0 0 0 0 .05 0 0 0 0 .13 0 0 0 0 .08 2.1 0 0 0 -.92"/></filter>
<filter id="soft"><feGaussianBlur stdDeviation=".22"/></filter>
<filter id="raised" x="-.3" y="-.3" width="1.6" height="1.6">
<feDropShadow dx=".07" dy=".1" stdDeviation=".07" flood-opacity=".7"/></filter>
<radialGradient id="bronze" cx=".38" cy=".34"><stop stop-color="#f0cf86"/><stop offset=".45" stop-color="#a8803c"/>
<stop offset=".8" stop-color="#4f7d68"/><stop offset="1" stop-color="#25433c"/></radialGradient>
<radialGradient id="stone" cx=".35" cy=".3">
<stop stop-color="#d6cfba"/><stop offset="1" stop-color="#6f6c61"/></radialGradient>
"""


def svg(map: BattleMap, dressing: Document) -> str:
    dice = Random(1)
    whole = f'width="{map.width}" height="{map.height}"'
    shore = f'points="{dressing["shore"]}" stroke-linejoin="round"'
    parts = [
        f'<rect {whole} fill="#102e3a"/>',
        f'<polygon {shore} stroke="#23606a" stroke-width="3" filter="url(#soft)" opacity=".6"/>',
        f'<rect {whole} filter="url(#waves)" opacity=".55"/>',
        f'<polygon {shore} stroke="#cfe6e0" stroke-width=".45" filter="url(#ragged)" opacity=".6"/>',
        f'<polygon {shore} fill="#5c6553" filter="url(#rock)"/>',
        *(part for floor in dressing["floors"] for part in _floor(dice, **floor)),
        f'<rect {whole} filter="url(#damp)" opacity=".75"/>',
        *(_water(*box) for box in dressing["water"]),
        *(_weed(dice, *spot) for spot in dressing["weed"]),
        *(_rubble(dice, *spot) for spot in dressing["rubble"]),
        '<g filter="url(#raised)" stroke="#1d1710" stroke-width=".03">',
        *(_FURNITURE[kind](*figures) for kind, rows in dressing["furniture"].items() for figures in rows),
        "</g>",
        *(_glow(number, *glow) for number, glow in enumerate(dressing["glows"])),
        *_walls(dice, [wall for wall in map.walls if wall.blocks_sight], dressing["plain_wall"]),
    ]
    size = f'width="{map.width * PIXELS}" height="{map.height * PIXELS}" viewBox="0 0 {map.width} {map.height}"'
    return f'<svg {size} color-interpolation-filters="sRGB"><defs>{_DEFINITIONS}</defs>{"".join(parts)}</svg>'


def _rect(x: float, y: float, width: float, height: float, fill: str, more: str = "") -> str:
    return f'<rect x="{x:.2f}" y="{y:.2f}" width="{width:.2f}" height="{height:.2f}" fill="{fill}" {more}/>'


def _disc(x: float, y: float, radius: float, fill: str, more: str = "") -> str:
    return f'<circle cx="{x:.2f}" cy="{y:.2f}" r="{radius:.2f}" fill="{fill}" {more}/>'


def _floor(dice: Random, box: list[int], laid: str, colour: list[int]) -> Iterator[str]:
    left, top, right, bottom = box
    hue, saturation, lightness = colour
    yield _rect(left, top, right - left, bottom - top, "#24241f")
    for x, y in product(range(left, right), range(top, bottom)):
        cuts = {"flags": dice.choice([(1, 1), (1, 1), (2, 1), (1, 2), (2, 2)]), "boards": (1, 4), "cobbles": (3, 3)}
        across, down = cuts.get(laid, (2, 2))
        for column, row in product(range(across), range(down)):
            chequer = -11 * ((column + row) % 2) if laid == "tiles" else 0
            fill = f"hsl({hue + dice.randint(-7, 7)} {saturation}% {lightness + chequer + dice.uniform(-4, 4):.0f}%)"
            corner = f'rx="{0.11 if laid == "cobbles" else 0.035}"'
            yield _rect(
                x + column / across + 0.015, y + row / down + 0.015, 1 / across - 0.03, 1 / down - 0.03, fill, corner
            )
        if laid == "flags" and dice.random() < 0.16:
            crack = " ".join(f"{x + step / 4:.2f},{y + dice.uniform(0.25, 0.75):.2f}" for step in range(5))
            yield f'<polyline points="{crack}" fill="none" stroke="#24241f" stroke-width=".02"/>'


def _water(left: float, top: float, right: float, bottom: float) -> str:
    box = left, top, right - left, bottom - top
    pool = _rect(*box, "#17505a", 'rx=".7" stroke="#8cc5bb" stroke-width=".06" opacity=".88"')
    inner = left + 0.4, top + 0.4, right - left - 0.8, bottom - top - 0.8
    deep, waves = (
        _rect(*inner, "#0b2f3b", 'filter="url(#soft)"'),
        _rect(*inner, "#000", 'filter="url(#waves)" opacity=".6"'),
    )
    return f'<g filter="url(#ragged)">{pool}{deep}{waves}</g>'


def _weed(dice: Random, x: float, y: float) -> str:
    def strand() -> str:
        bends = " ".join(f"{dice.uniform(-0.5, 0.5):.2f}" for _ in range(6))
        start = f"M{x + dice.gauss(0, 0.2):.2f} {y + dice.gauss(0, 0.2):.2f}"
        return f'<path d="{start}c{bends}" stroke="hsl({dice.randint(60, 125)} 36% {dice.randint(15, 30)}%)"/>'

    return f'<g fill="none" stroke-width=".06" stroke-linecap="round">{"".join(strand() for _ in range(26))}</g>'


def _rubble(dice: Random, x: float, y: float) -> str:
    def stone() -> str:
        middle, size = (x + dice.gauss(0, 0.3), y + dice.gauss(0, 0.3)), dice.uniform(0.05, 0.22)
        turns = (2 * pi * (corner + dice.random() * 0.7) / 5 for corner in range(5))
        points = " ".join(f"{middle[0] + size * cos(turn):.2f},{middle[1] + size * sin(turn):.2f}" for turn in turns)
        return f'<polygon points="{points}" fill="hsl(45 9% {dice.randint(42, 64)}%)"/>'

    return f'<g filter="url(#raised)" stroke="#2a2922" stroke-width=".015">{"".join(stone() for _ in range(14))}</g>'


def _timber(x: float, y: float, width: float, height: float, turn: float = 0) -> str:
    """A table, a bench or a crate."""
    planks = max(1, round(height / 0.24))
    boards = (
        _rect(x, y + height * row / planks, width, height / planks, ("#7a5433", "#6a472b", "#835c39")[row % 3])
        for row in range(planks)
    )
    return f'<g transform="rotate({turn} {x + width / 2} {y + height / 2})">{"".join(boards)}</g>'


def _shelf(x: float, y: float, width: float) -> str:
    spines = ("#7d2f2a", "#33513f", "#b79a5e", "#36465f", "#54331f")
    books = (
        _rect(
            x + 0.06 + book * 0.12,
            y + 0.05,
            0.11,
            0.26 + book * 7 % 3 * 0.04,
            spines[book * book % 7 % 5],
            'stroke-width=".01"',
        )
        for book in range(int(width / 0.12) - 1)
    )
    return _rect(x, y, width, 0.46, "#46301d") + "".join(books)


def _bell(x: float, y: float) -> str:
    well = _disc(x, y, 1.45, "#8b8878") + _disc(x, y, 1.22, "#07242b", 'stroke="#6fe3c4"')
    bell = _disc(x, y, 0.95, "url(#bronze)") + _disc(x, y, 0.78, "none") + _disc(x, y, 0.5, "url(#bronze)")
    return (
        well + bell + _rect(x - 0.13, y - 1.75, 0.26, 3.5, "#4b3320") + _rect(x - 0.2, y - 0.16, 0.4, 0.32, "#34383a")
    )


def _boat(x: float, y: float, turn: float) -> str:
    hull = '<path d="M-1.2 0Q-.5-.62 1-.38V.38Q-.5.62-1.2 0Z" fill="#3d2a1a" stroke="#8a6540" stroke-width=".09"/>'
    thwarts = _rect(-0.4, -0.38, 0.2, 0.76, "#835c39") + _rect(0.4, -0.42, 0.2, 0.84, "#835c39")
    return f'<g transform="translate({x} {y}) rotate({turn})">{hull}{thwarts}</g>'


_FURNITURE = {
    "rug": lambda x, y, width, height: (
        _rect(x, y, width, height, "#6d2a27")
        + _rect(
            x + 0.14,
            y + 0.14,
            width - 0.28,
            height - 0.28,
            "none",
            'stroke="#c09a52" stroke-width=".05" stroke-dasharray=".14 .07"',
        )
    ),
    "timber": _timber,
    "shelf": _shelf,
    "slab": lambda x, y, width, height: (
        _rect(x, y, width, height, "#a39f8d")
        + _rect(x + 0.1, y + 0.1, width - 0.2, height - 0.2, "#8f8b7b", 'stroke-width=".015"')
    ),
    "pillar": lambda x, y: _rect(x - 0.36, y - 0.36, 0.72, 0.72, "#7d7a6d") + _disc(x, y, 0.3, "url(#stone)"),
    "barrel": lambda x, y: (
        _disc(x, y, 0.33, "#5b3d24") + _disc(x, y, 0.25, "#8a6540", 'stroke="#3c4043" stroke-width=".05"')
    ),
    "bowl": lambda x, y: _disc(x, y, 0.12, "#cfc4a6") + _disc(x, y, 0.07, "#75806a", 'stroke="none"'),
    "candle": lambda x, y: _disc(x, y, 0.11, "#e9dfc0") + _disc(x, y, 0.055, "#ffb02e", 'stroke="none"'),
    "bell": _bell,
    "boat": _boat,
}


def _glow(number: int, x: float, y: float, radius: float, colour: str) -> str:
    stops = f'<stop stop-color="{colour}" stop-opacity=".5"/><stop offset="1" stop-color="{colour}" stop-opacity="0"/>'
    light = _disc(x, y, radius, f"url(#glow{number})", 'style="mix-blend-mode:screen"')
    return f'<radialGradient id="glow{number}">{stops}</radialGradient>{light}'


def _walls(dice: Random, walls: list[Wall], plain_wall: list[list[int]]) -> Iterator[str]:
    """A door that starts at one of `plain_wall` is drawn as masonry, so that the picture keeps its secret."""
    stone = [wall for wall in walls if not wall.door or list(wall.start) in plain_wall]
    path = "".join(f"M{wall.start[0]} {wall.start[1]}L{wall.end[0]} {wall.end[1]}" for wall in stone)
    yield f'<path d="{path}" stroke="#000" stroke-width=".95" opacity=".7" filter="url(#soft)"/>'
    yield f'<path d="{path}" stroke="#1c1c19" stroke-width=".44" stroke-linecap="square"/>'
    for wall in stone:
        (x, y), (to_x, to_y) = sorted((wall.start, wall.end))
        for block in range(round(dist(wall.start, wall.end) * 2)):
            fill = f"hsl(42 10% {dice.randint(40, 54)}%)"
            if y == to_y:
                yield _rect(x + block / 2 + 0.015, y - 0.18, 0.47, 0.36, fill, 'rx=".04"')
            else:
                yield _rect(to_x - 0.18, y + block / 2 + 0.015, 0.36, 0.47, fill, 'rx=".04"')
