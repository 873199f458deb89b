"""Foes' own pictures.

Any member who has the address can fetch one, so it is given out only with a foe whom they can see under its true name.
A picture keeps its key in every file, so nothing that names one has to be rewritten on the way in.
"""

from collections.abc import Callable, Iterable, Mapping
from io import BytesIO

from django.urls import reverse

from campaigns import pictures
from campaigns.memory import writes_to
from campaigns.models import Campaign, Picture
from rules.common.scene import Card
from rules.engine.errors import Malformed

SIDE = 384
FIELD = pictures.PictureField(SIDE, square=True, label="Picture", help_text="It is shown instead of the emblem.")
IN_USE: list[Callable[[Campaign], Iterable[str]]] = []
"""How each app names the keys that its foes have."""
_PICTURES = writes_to(Picture)


def _keys(campaign: Campaign) -> frozenset[str]:
    def query() -> frozenset[str]:
        return frozenset(campaign.pictures.filter(is_for_foe=True).values_list("key", flat=True))

    return campaign.memory.get("foes' pictures", _PICTURES, query)


def addresses(campaign: Campaign, keys: Mapping[str, str], by_link: bool = False) -> dict[str, str]:
    """From keys by piece. A foe whose picture isn't here, as after a spreadsheet's import, is left to its emblem."""
    kept = _keys(campaign) if any(keys.values()) else ()
    # A link that has just been revoked has no token, and its screen is about to be closed.
    route, first = ("stage-picture", campaign.screen_token or "revoked") if by_link else ("picture", campaign.pk)
    return {piece: reverse(route, args=[first, key]) for piece, key in keys.items() if key in kept}


def of_cards(campaign: Campaign, cards: Iterable[Card], by_link: bool = False) -> dict[str, str]:
    return addresses(campaign, {card.id: card.picture for card in cards if card.picture}, by_link)


def address(campaign: Campaign, key: str) -> str:
    return addresses(campaign, {"": key}).get("", "")


def store(campaign: Campaign, webp: bytes) -> str:
    """Store an upload, first deleting those that no foe has any more. Undo in an open fight may yet want any."""
    if (unused := _keys(campaign)) and not campaign.fights.filter(is_open=True).exists():
        unused = unused.difference(*[find(campaign) for find in IN_USE])
        pictures.delete_unless_shown(campaign.pictures.filter(key__in=unused))
    return pictures.store(campaign, webp, is_for_foe=True).key


def contents(campaign: Campaign, keys: Iterable[str]) -> dict[str, bytes]:
    """For a file, by key."""
    found = campaign.pictures.filter(is_for_foe=True, key__in=_keys(campaign).intersection(keys)).order_by("key")
    return {one.key: content for one in found if (content := pictures.content_of(one))}


class Brought:
    """The pictures that a file's foes have. They are redrawn on making this, which is best done before the lock."""

    def __init__(self, campaign: Campaign, held: Mapping[str, bytes], keys: Iterable[str]) -> None:
        wanted = held.keys() & set(keys) - {""} - _keys(campaign)
        if len(wanted) > pictures.MAX_PICTURES:
            raise Malformed(f"It has {len(wanted):,} pictures, and a campaign can have {pictures.MAX_PICTURES:,}.")
        self._redrawn = {
            key: pictures.reencoded(BytesIO(held[key]), SIDE, square=True, most_pixels=(2 * SIDE) ** 2)
            for key in sorted(wanted)
        }

    def store(self, campaign: Campaign) -> None:
        taken = set(campaign.pictures.filter(key__in=self._redrawn).values_list("key", flat=True))
        for key, webp in self._redrawn.items():
            if key not in taken:
                pictures.store(campaign, webp, is_for_foe=True, key=key)
