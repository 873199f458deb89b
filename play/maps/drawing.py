"""A scene's tokens and arrows as the shapes of an SVG, in square units."""

import re
from collections.abc import Iterable, Mapping, Set
from math import hypot
from typing import Any

from django.utils.safestring import SafeString

from campaigns.live.fragments import cached, joined, render
from rules.common.scene import Card, Scene, Status
from rules.common.wording import capitalized
from rules.engine.footprints import gap, nearest_squares
from rules.engine.geometry import DIRECTIONS
from rules.engine.maps import Square

NAME_LETTERS = 9


def tokens(cards: Iterable[Card], portraits: Mapping[str, str], awaited: Set[str] = frozenset()) -> SafeString:
    """The fallen come first, so that they are drawn under whoever stands on them."""
    placed = sorted(
        (card for card in cards if card.at),
        key=lambda card: (card.status.tone in ("well", "hurt"), -card.size, card.id),
    )
    drawn = [_token(card, portraits.get(card.id), card.id in awaited) for card in placed]
    # Names come after every token, so that no neighbour covers one.
    return joined([*drawn, *(_name(card) for card in placed if card.status.tone != "gone")])


def with_own(pieces: SafeString, own: Iterable[str]) -> SafeString:
    """Marks one member's tokens in markup that is drawn once for everyone. Nobody's text holds a bare quote."""
    for id in own:
        pieces = SafeString(pieces.replace(f' data-token="{id}"', f' data-token="{id}" data-own'))
    return pieces


def _token(card: Card, portrait: str | None, awaited: bool) -> SafeString:
    status = card.status
    looks = card.id, card.name, card.side, card.emblem, card.at, card.size, card.facing, card.hidden, card.is_boss
    health = _share_of_health(status)
    key = "token", looks, status.tone, status.state, status.tags, status.badges, health, portrait, awaited

    def draw() -> SafeString:
        angle, number = DIRECTIONS.index(card.facing) * 45, _number(card.name)
        context = {"card": card, "angle": angle, "number": number, "portrait": portrait, "awaited": awaited}
        badges = [f"{one.name} ({one.left})" if one.left else one.name for one in status.badges]
        words = ", ".join(filter(None, ["Boss" if card.is_boss else "", status.state, *badges, *status.other_tags]))
        return render("play/token.jinja", context | {"words": words, "health": health})

    return cached(key, draw)


def _share_of_health(status: Status) -> float | None:
    if not (meter := status.health) or not meter.maximum or status.tone == "gone":
        return None
    share = min(max(meter.value / meter.maximum, 0), 1)
    return round(1 - share if meter.counts_harm else share, 2)


def _name(card: Card) -> SafeString:
    def draw() -> SafeString:
        return render("play/token_name.jinja", {"card": card, "name": short_name(card.name, card.side == "party")})

    return cached(("token's name", card.id, card.name, card.side, card.at, card.size, card.hidden), draw)


def short_name(name: str, is_given_first: bool) -> str:
    """What fits under one square. A copy's number is on the token itself.

    >>> [short_name(name, False) for name in ("Chained bear 2", "Knight of the Ash", "Hood (Bandit 2)", "Bog hag")]
    ['Bear', 'Knight', 'Hood', 'Bog hag']
    >>> [short_name(name, True) for name in ("Hild Stannard", "Sir Aldous Crane", "Bartholomew")]
    ['Hild', 'Aldous', 'Bartholo…']
    """
    name = re.split(r"(?<=\S)(?: \d{1,3}$| \(|, | of | the )", name)[0]
    if len(name) > NAME_LETTERS and (words := name.split()):
        word = next((one for one in words if len(one) > 3), words[0]) if is_given_first else words[-1]
        name = capitalized(word)
    return name if len(name) <= NAME_LETTERS else f"{name[: NAME_LETTERS - 1]}…"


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
        {
            "arrow": arrow,
            "path": _arrow(*nearest_squares(source.at, source.size, target.at, target.size)),
            "source": source,
            "target": target,
        }
        for arrow in scene.arrows
        if (source := cards[arrow.source]).at
        and (target := cards[arrow.target]).at
        and gap(source.at, source.size, target.at, target.size)
    ]


def _arrow(start: Square, end: Square) -> str:
    """From rim to rim, a little to one side so that two arrows between the same pair don't overlap."""
    length = hypot(end[0] - start[0], end[1] - start[1])
    across, down = (end[0] - start[0]) / length, (end[1] - start[1]) / length
    x, y = 0.5 - down * 0.14, 0.5 + across * 0.14
    tail = f"{start[0] + x + across * 0.26:.2f} {start[1] + y + down * 0.26:.2f}"
    return f"M{tail}L{end[0] + x - across * 0.38:.2f} {end[1] + y - down * 0.38:.2f}"
