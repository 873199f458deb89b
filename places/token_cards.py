"""What a tap on someone's token offers: their figures, a light, and following."""

from django.utils.safestring import SafeString
from msgspec.structs import replace

from campaigns import log
from campaigns.live.fragments import joined, render
from campaigns.models import Member
from characters.models import Character
from places import cards, walkers
from places.following import leader_of
from places.map_regions import fate_of, is_shown
from places.seeing import sight_of
from places.stat_blocks import PlaceSite
from places.visit import Visit
from play.stat_blocks.block import stat_block
from rules.common.setup import Entrant
from rules.common.spacing import squares_of
from rules.engine.geometry import square_at
from rules.engine.maps import Point

LIGHTS = {"candle": 2, "torch": 6, "lantern": 9}
"""How many squares each lights."""


def carry_light(visit: Visit, character: Character, light: str) -> None:
    """With no light named, theirs is put out."""
    party, piece, radius = visit.state.party, character.piece, LIGHTS.get(light, 0)
    if party[piece].light != radius:
        log.note(visit.campaign, f"{character.name} {f'lights a {light}' if radius else 'puts out the light'}.")
        visit.campaign.act.keep_out_of_lists()
        visit.campaign.act.leave_to_the_gm()
        visit.save(replace(visit.state, party=party | {piece: replace(party[piece], light=radius)}))


def _character_card(visit: Visit, member: Member, character: Character) -> SafeString:
    party, can_walk = visit.state.party, walkers.can_walk(character)
    explorer, can_move = party[character.piece], walkers.can_move(member, character)
    others = [one for one in visit.characters.values() if one.piece != character.piece]
    own = [one for one in others if not member.is_gm and walkers.can_move(member, one) and walkers.can_walk(one)]
    leader = leader_of(visit, character.piece)
    context = {
        "campaign": visit.campaign,
        "member": member,
        "character": character,
        "status": character.status,
        "explorer": explorer,
        "can_walk": can_walk,
        "can_move": can_move,
        "can_read": character.is_readable_by(member),
        "leader": leader,
        "can_let_go": can_move or (not can_walk and leader in own),
        "leaders": [one for one in others if one is not leader and walkers.can_walk(one)] if can_move else [],
        "own": [] if can_move else [(one, party[one.piece].follows == character.piece) for one in own],
        "has_company": bool(others),
        "lights": LIGHTS if visit.plan.lighting.is_dark and can_walk else {},
    }
    return render("places/cards/character.html", context)


def _resident_card(visit: Visit, member: Member, resident: Entrant) -> SafeString:
    site, buttons = PlaceSite(member, visit=visit), ""
    if member.is_gm and not fate_of(visit, resident.id):
        context = {"campaign": visit.campaign, "member": member, "resident": resident}
        buttons = render("places/cards/resident_tools.html", context)
    block = stat_block(site, site.subject(resident.id), buttons=buttons)
    return render("places/cards/resident.html", {"stat_block": block})


def token_cards(visit: Visit, member: Member, point: Point) -> SafeString:
    square, party = square_at(point), visit.state.party
    if all(one.at != square for one in party.values()) and square not in squares_of(visit.residents.values()):
        return SafeString()
    is_seen = member.is_gm or sight_of(visit, member).sees(square)
    parts = [
        _character_card(visit, member, one)
        for piece, one in visit.characters.items()
        if party[piece].at == square and (is_seen or not visit.plan.own_sight or walkers.can_move(member, one))
    ]
    for one in visit.residents.values():
        if square in one.squares and (member.is_gm or is_shown(visit, one, sight_of(visit, member))):
            parts.append(_resident_card(visit, member, one))
    return joined(parts)


cards.MAKERS.insert(0, token_cards)
