"""A map and a scene as the shapes of an SVG, in square units."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Set
from functools import lru_cache
from math import hypot
from typing import Any

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from campaigns.live.fragments import joined, remembered
from campaigns.models import Campaign
from play.maps.backdrop import Backdrop
from rules.common.scene import Card, Scene
from rules.common.wording import signed
from rules.engine.geometry import DIRECTIONS
from rules.engine.maps import BattleMap, Ground, Square, Wall, column_name


def _squares(squares: Iterable[Square]) -> str:
    return "".join(f"M{x} {y}h1v1h-1z" for x, y in squares)


def _lines(walls: Iterable[Wall]) -> str:
    return "".join(f"M{wall.start[0]:g} {wall.start[1]:g}L{wall.end[0]:g} {wall.end[1]:g}" for wall in walls)


def _patches(map: BattleMap, kind: Callable[[Ground], Hashable]) -> dict[Hashable, str]:
    patches = defaultdict(list)
    for square in map.ground:
        patches[kind(square)].append(square.at)
    return {alike: _squares(squares) for alike, squares in patches.items() if alike}


def _figures(map: BattleMap) -> Iterator[tuple[int, int, str]]:
    """In tenths of a square. A height is written only where it changes, from the north or the west."""
    heights = {square.at: square.height for square in map.ground}
    for square in map.ground:
        x, y = square.at
        if square.height and square.height not in (heights.get((x - 1, y)), heights.get((x, y - 1))):
            yield x * 10 + 3, y * 10 + 3, signed(square.height)
        if square.cover > 1:
            yield x * 10 + 5, y * 10 + 6, str(square.cover)


@lru_cache(maxsize=64)
def ground(
    map: BattleMap, opened: frozenset[str] = frozenset(), backdrop: Backdrop | None = None, picture: str = ""
) -> SafeString:
    """`picture` is the address of the copy that this audience gets."""
    shut = [wall for wall in map.walls if wall.id not in opened]
    context = {
        "map": map,
        "picture": picture,
        "box": backdrop and [f"{one:g}" for one in (-backdrop.left, -backdrop.top, backdrop.columns, backdrop.rows)],
        "fog": "".join(f"M{first} {row}H{last + 1}v1H{first}z" for row, first, last in map.fog),
        "terrains": _patches(map, lambda square: square.terrain != "open" and (square.terrain, square.detail)),
        "heights": _patches(map, lambda square: square.height and f"{min(abs(square.height), 5) * 0.07:.2f}"),
        "figures": list(_figures(map)),
        "cover": [square.at for square in map.ground if square.cover],
        "walls": {kind: _lines(wall for wall in shut if wall.kind == kind) for kind in ("window", "wall", "door")}
        | {"open-door": _lines(wall for wall in map.walls if wall.id in opened)},
        "columns": [column_name(column) for column in range(map.width)],
        "rows": range(map.height),
    }
    return render_to_string("play/ground.svg", context)


def tokens(
    campaign: Campaign, cards: Iterable[Card], portraits: Mapping[str, str], awaited: Set[str] = frozenset()
) -> SafeString:
    """The fallen come first, so that they are drawn under whoever stands on them."""
    placed = sorted(
        (card for card in cards if card.at), key=lambda card: (card.status.tone in ("well", "hurt"), card.id)
    )
    return joined([_token(campaign, card, portraits.get(card.id), card.id in awaited) for card in placed])


def _token(campaign: Campaign, card: Card, portrait: str | None, awaited: bool) -> SafeString:
    return remembered(
        campaign,
        "play/token.jinja",
        **{name: getattr(card, name) for name in ("id", "name", "side", "emblem", "at", "facing", "hidden")},
        tone=card.status.tone,
        words=[card.status.state, *card.status.tags],
        angle=DIRECTIONS.index(card.facing) * 45,
        number=_number(card.name),
        portrait=portrait,
        awaited=awaited,
    )


def _number(name: str) -> str:
    """
    >>> _number("Bandit 2"), _number("Unit 731 (2)"), _number("Hood (Bandit 2)"), _number("Unit 7310")
    ('2', '2', '', '')
    """
    found = re.search(r" (\d{1,3}|\(\d{1,3}\))$", name)
    return found[1].strip("()") if found else ""


def arrows(scene: Scene) -> list[dict[str, Any]]:
    cards = {card.id: card for card in scene.cards}
    return [
        {"arrow": arrow, "path": _arrow(source.at, target.at), "source": source, "target": target}
        for arrow in scene.arrows
        if (source := cards[arrow.source]).at and (target := cards[arrow.target]).at and source.at != target.at
    ]


def _arrow(start: Square, end: Square) -> str:
    """From rim to rim, a little to one side so that two arrows between the same pair don't overlap."""
    length = hypot(end[0] - start[0], end[1] - start[1])
    across, down = (end[0] - start[0]) / length, (end[1] - start[1]) / length
    x, y = 0.5 - down * 0.14, 0.5 + across * 0.14
    tail = f"{start[0] + x + across * 0.26:.2f} {start[1] + y + down * 0.26:.2f}"
    return f"M{tail}L{end[0] + x - across * 0.38:.2f} {end[1] + y - down * 0.38:.2f}"
