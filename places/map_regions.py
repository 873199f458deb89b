"""The map of a place, as one member may see it."""

from django.urls import reverse
from django.utils.safestring import SafeString
from msgspec.structs import replace

from campaigns.live.fragments import render
from campaigns.live.screens import Regions
from campaigns.models import Member
from campaigns.pictures import of_foes
from characters.models import Character
from places.features import markers
from places.obstacles import obstacles_of
from places.resident_effects import status_of
from places.seeing import lighting_of, sight_of, sight_of_piece
from places.visit import Visit
from play.maps import drawing, marks
from play.maps.layers import MapLayers
from play.maps.lookout import Sight
from play.maps.seen import Seen
from rules.common.battlefield import PARTY
from rules.common.scene import Card, Status
from rules.common.scene_builder import card_of
from rules.common.setup import Entrant

FATES = {
    "": Status("", "well"),
    "down": Status("Down", "down"),
    "dead": Status("Dead", "gone"),
    "yielded": Status("Yielded", "yielded"),
}


def map_regions(visit: Visit, member: Member) -> Regions:
    """The big screen's onlooker has no id. What several members share is drawn once."""
    campaign, sight = visit.campaign, _sight(visit, member)
    layers = MapLayers(campaign, visit.key, visit.grid, visit.plan.backdrop, obstacles_of(visit).secret_doors)
    viewer = member.pk if visit.plan.own_sight else None
    if member.is_gm:
        regions = layers.for_gm(_seen(visit, sight))
    else:
        url = visit.once(("picture", bool(member.pk)), lambda: _picture_url(member))
        regions = layers.for_players(_seen(visit, sight), url, viewer)
    regions["layer-features"] = markers.draw(visit, member)
    regions["layer-marks"] = marks.layer(campaign, marks.Surface(visit.encounter_id), member, sight.known)
    own = [piece for piece, one in visit.characters.items() if member.can_play and one.keeper_id == member.pk]
    source = (
        visit.plan,
        visit.state,
        [(one.name, one.keeper_id, one.document) for one in visit.characters.values()],
        sight,
        campaign.clock,
        None if member.pk else campaign.screen_token,
    )
    key = "pieces", visit.key, member.is_gm, bool(member.pk), viewer
    pieces = campaign.memory.latest(key, source, lambda: _pieces(visit, member, sight, own))
    return regions | {"layer-pieces": drawing.with_own(pieces, own)}


def seen_by(visit: Visit, member: Member) -> Seen:
    return _seen(visit, _sight(visit, member))


def _sight(visit: Visit, member: Member) -> Sight:
    """For the GM, all that any player has."""
    return sight_of_piece(visit, PARTY) if member.is_gm else sight_of(visit, member)


def _seen(visit: Visit, sight: Sight) -> Seen:
    return Seen(sight.now, sight.known, sight.open_doors, lighting_of(visit), unseen_edits=sight.unseen_edits)


def _picture_url(member: Member) -> str:
    if member.pk:
        return reverse("place-picture", args=[member.campaign.pk])
    # A link that has just been revoked has no token, and its screen is about to be closed.
    return reverse("big-screen-place-picture", args=[member.campaign.screen_token or "revoked"])


def fate_of(visit: Visit, id: str) -> str:
    return now.fate if (now := visit.state.residents.get(id)) else ""


def is_shown(visit: Visit, resident: Entrant, sight: Sight) -> bool:
    return bool(not resident.hidden or fate_of(visit, resident.id)) and sight.sees_any(resident.squares)


def _pieces(visit: Visit, member: Member, sight: Sight, own: list[str]) -> SafeString:
    cards = [explorer_card(visit, one) for one in visit.characters.values()]
    if visit.plan.own_sight and not member.is_gm:
        cards = [card for card in cards if card.id in own or (card.at and sight.sees(card.at))]
    for id, one in visit.residents.items():
        if (is_seen := is_shown(visit, one, sight)) or member.is_gm:
            status = FATES[fate_of(visit, id)]
            if (now := visit.state.residents.get(id)) and now.sheet and now.fate != "dead":
                status = replace(status, badges=status_of(visit.campaign, one, member.is_gm).badges)
            cards.append(card_of(one, status, member.is_gm, hidden=not is_seen))
    # Portraits need a sign-in, so the big screen shows emblems.
    portraits = {piece: one.portrait_url for piece, one in visit.characters.items()} if member.pk else {}
    portraits |= of_foes.of_cards(visit.campaign, cards, by_link=not member.pk)
    return render("play/pieces.jinja", {"tokens": drawing.tokens(cards, portraits), "arrows": ()})


def explorer_card(visit: Visit, character: Character) -> Card:
    piece, explorer = character.piece, visit.state.party[character.piece]
    emblem, status = visit.campaign.memory.latest(
        ("token", piece),
        (character.document, visit.campaign.switches, visit.campaign.clock),
        lambda: (character.profile.emblem, character.status),
    )
    at, facing = explorer.at, explorer.facing
    return Card(piece, character.name, "party", emblem, status, at=at, facing=facing, hidden=explorer.is_sneaking)
