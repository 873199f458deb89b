"""Turning the lines of text in which earlier releases kept belongings into things. None is lost.

It needs the campaign's catalogue, so it follows the rules' own upgrades and isn't one of them.
"""

import zlib
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from typing import Any

from django.db.models import Max, Q, Sum
from msgspec.structs import replace

from campaigns.models import Campaign
from characters.belongings import holders
from characters.belongings.from_text import Lookup, with_lines
from characters.belongings.names import CatalogueNames
from characters.ledger import PARTY
from characters.profile import MAX_NOTES
from files import old_shops
from holdings.ledger import balance_of
from play.models import Revision
from play.resolver import loading
from rules.common.documents import plain, typed
from rules.common.setup import Document
from rules.common.things import MAX_COUNT, Thing, Things
from rules.common.upgrades import BELONGINGS_BECAME_THINGS
from rules.engine.errors import Unreadable
from rules.engine.upgrading import Upgrader, Versions
from rules.registry import AnySystem

_MAX_TEXT = 5000
"""Of the box in which they were written."""


def kept_as_text(upgrader: Upgrader, stored: Versions) -> bool:
    return BELONGINGS_BECAME_THINGS in upgrader.since(stored)


def take_text(document: Any) -> str:
    """Remove a character's list of items. One that no release could have written is left for decoding to refuse."""
    profile = document.get("profile") if isinstance(document, dict) else None
    text = profile.get("items") if isinstance(profile, dict) else None
    if not (isinstance(profile, dict) and isinstance(text, str) and len(text) <= _MAX_TEXT):
        return ""
    del profile["items"]
    return text.strip()


def lookup_in(campaign: Campaign) -> Lookup:
    return cache(CatalogueNames(campaign).named)


def with_text(system: AnySystem, document: Document, text: str, lookup: Lookup) -> Document:
    """A character who holds what the text lists. In a game whose sheets have no things, it joins the notes."""
    sheet, profile = system.sheet(document["sheet"]), document["profile"]
    if not hasattr(sheet, "things"):
        part = "notes" if len(profile.get("notes", "")) + len(text) + 2 <= MAX_NOTES else "gm_note"
        return document | {"profile": profile | {part: f"{profile.get(part, '')}\n\n{text}".strip()[:MAX_NOTES]}}
    things = with_lines(sheet.things, [(line, 1) for line in text.splitlines()], lookup)
    return document | {"sheet": system.full_sheet(plain(replace(sheet, things=things)))}


def convert(campaign: Campaign, texts: Mapping[str, str]) -> None:
    """`texts` are what `take_text` found, by piece."""
    system, lookup, gained = campaign.system, lookup_in(campaign), {}
    for character in campaign.characters.filter(piece__in=[piece for piece, text in texts.items() if text]):
        before = getattr(character.sheet, "things", {})
        character.document = with_text(system, character.document, texts[character.piece], lookup)
        character.save(update_fields=["document"])
        gained[character.piece] = _gain(before, getattr(character.sheet, "things", {}))
    if any(gained.values()):
        _hand_to_fighters(campaign, gained)
    _fill_the_stash(campaign, lookup)
    old_shops.convert(campaign, lookup)


def _gain(before: Things, after: Things) -> Things:
    more = {key: thing.count - (before[key].count if key in before else 0) for key, thing in after.items()}
    return {key: after[key].counted(count) for key, count in more.items() if count > 0}


def _joined(things: Things, gain: Things) -> Things:
    def total(key: str, thing: Thing) -> Thing:
        return thing.counted(min(MAX_COUNT, thing.count + things[key].count)) if key in things else thing

    return things | {key: total(key, thing) for key, thing in gain.items()}


def _hand_to_fighters(campaign: Campaign, gained: Mapping[str, Things]) -> None:
    """An open fight is the one writer of its characters' things, so each of its revisions must have had them.

    So must each character's last fight, which can be reopened only while they are as it left them.
    """
    codec, gainers = campaign.system.codec, [piece for piece, gain in gained.items() if gain]
    latest = campaign.characters.filter(piece__in=gainers).annotate(last=Max("fights")).values("last")
    for fight in campaign.fights.filter(Q(is_open=True, characters__piece__in=gainers) | Q(pk__in=latest)).distinct():
        for id in Revision.objects.filter(fight=fight).values_list("pk", flat=True):
            revision = Revision.objects.get(pk=id)
            # One that can't be read will never write a sheet.
            with suppress(Unreadable):
                with loading():
                    state = codec.load(revision.state, fight.map)
                _hand_to_board(state.board, gained)
                Revision.objects.filter(pk=id).update(compressed=zlib.compress(codec.save(state)))


def _hand_to_board(board: Any, gained: Mapping[str, Things]) -> None:
    for piece, fighter in (board.fighters | board.departed).items():
        if gain := gained.get(piece):
            fighter.sheet = replace(fighter.sheet, things=_joined(fighter.sheet.things, gain))
    for place, entrant in enumerate(board.reserves):
        if gain := gained.get(entrant.id):
            things = plain(_joined(typed(entrant.sheet.get("things", {}), dict[str, Thing]), gain))
            board.reserves[place] = replace(entrant, sheet=entrant.sheet | {"things": things})


def _fill_the_stash(campaign: Campaign, lookup: Lookup) -> None:
    """The party's purse and stash were the sums of the ledger's lines."""
    lines = campaign.ledger.standing()
    come, gone = (Sum("quantity", filter=Q(**{side: PARTY}), default=0) for side in ("destination", "source"))
    counts = lines.exclude(item="").values_list("item").annotate(left=come - gone).order_by("item")
    things = with_lines({}, [(item, left) for item, left in counts if left > 0], lookup)
    if (coins := max(0, balance_of(lines))) or things:
        party = holders.party(campaign)
        party.document = party.document | {"coins": coins, "things": plain(things)}
        party.save()
