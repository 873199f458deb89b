"""Foes who have yielded in a place. They start no fight, and can be talked to, searched or let go."""

from collections.abc import Iterator

from django.utils.safestring import SafeString
from msgspec.structs import replace

from campaigns import log
from campaigns.live.fragments import joined, render
from campaigns.log.speakers import FINDERS, Present
from campaigns.models import Member
from characters.belongings import holders, loot
from encounters.plans import free_square_near
from places import cards, prompts, walkers
from places.fights.fallen import loot_part
from places.seeing import sight_of, sight_of_piece
from places.visit import Visit, current_visit
from places.walking import change_resident
from play.fights.speakers import entrant_as_speaker
from rules.common.battlefield import PARTY
from rules.common.documents import plain
from rules.common.setup import Entrant
from rules.engine.errors import Illegal, Stale
from rules.engine.geometry import square_at
from rules.engine.maps import Point


def find(visit: Visit, member: Member, id: str) -> Entrant:
    """One whom the member can't see is refused just as one who isn't there."""
    one = visit.prisoners.get(id)
    if not (one and _is_shown(visit, member, one)):
        raise Stale("They are no longer a prisoner here.")
    return one


def _is_shown(visit: Visit, member: Member, one: Entrant) -> bool:
    return member.is_gm or sight_of(visit, member).sees_any(one.squares)


def _doer(visit: Visit, member: Member, piece: str) -> str:
    """The name of the player's character. The GM acts for the whole party."""
    if member.is_gm:
        return "The party"
    character = walkers.movable(visit, member, piece)
    walkers.refuse_unless_free(visit, member, character)
    return character.name


def ask_to_talk(visit: Visit, member: Member, piece: str, one: Entrant) -> None:
    character, waiting = walkers.movable(visit, member, piece), visit.state.residents[one.id].waiting
    if not walkers.can_walk(character):
        raise Illegal(f"{character.name} is in no state to talk.")
    if piece in waiting:
        raise Stale("The GM has been told already.")
    log.announce(visit.campaign, f"{character.name} wants to talk to {one.name_for_players}")
    change_resident(visit, one.id, waiting=(*waiting, piece))


def end_talk(visit: Visit, one: Entrant) -> None:
    visit.campaign.act.entitle(f"The conversation with {one.name} is over", secret=True)
    visit.campaign.act.keep_out_of_lists()
    change_resident(visit, one.id, waiting=())


def let_go(visit: Visit, member: Member, piece: str, one: Entrant) -> None:
    log.announce(visit.campaign, f"{_doer(visit, member, piece)} lets {one.name_for_players} go")
    change_resident(visit, one.id, fate="gone", waiting=())


def take_things(visit: Visit, member: Member, piece: str, one: Entrant) -> None:
    """They leave its sheet for a pile of loot, so that it fights on without them and they aren't found twice."""
    campaign, gear = visit.campaign, visit.campaign.system.gear
    doer, sheet = _doer(visit, member, piece), campaign.system.sheet(one.sheet)
    if visit.state.residents[one.id].is_stripped:
        raise Stale("Their things have been taken already.")
    log.announce(visit.campaign, f"{doer} takes {one.name_for_players}'s things")
    key, bare = "", sheet
    if (things := gear.everything(sheet)) or one.purse:
        pile = loot.lay_out(campaign, f"{one.name_for_players}'s things", one.purse, things)
        holders.write(pile, {"details.is_open": member.is_gm})
        key, bare = pile.key, replace(gear.stripped(sheet), things={}) if things else sheet
    change_resident(visit, one.id, sheet=plain(bare), pile=key, is_stripped=True)


def take_up_arms(visit: Visit, one: Entrant) -> None:
    """The GM is asked afresh whether it comes to a fight."""
    log.announce(visit.campaign, f"{one.name_for_players} takes up arms again")
    state = visit.state
    taken = {*walkers.standing_residents(visit), *(explorer.at for explorer in state.party.values())}
    at = free_square_near(visit.map, one.at, taken, one.size)
    armed = replace(state.residents[one.id], at=at, fate="", pile="", waiting=())
    waved_off = {id: True for id in state.waved_off if id != one.id}
    visit.save(replace(state, residents=state.residents | {one.id: armed}, waved_off=waved_off))


def prisoner_cards(visit: Visit, member: Member, point: Point) -> SafeString:
    here = [
        one for one in visit.prisoners.values() if square_at(point) in one.squares and _is_shown(visit, member, one)
    ]
    return joined(part for one in here for part in _parts(visit, member, one))


def _parts(visit: Visit, member: Member, one: Entrant) -> Iterator[SafeString]:
    now, own = visit.state.residents[one.id], {hero.piece for hero in walkers.own_characters(visit, member)}
    if member.is_gm or own:
        context = {"campaign": visit.campaign, "member": member, "id": one.id, "is_stripped": now.is_stripped}
        yield render("places/fights/prisoner.html", context | {"has_asked": bool(own) and own.issubset(now.waiting)})
    if now.is_stripped:
        yield loot_part(visit, member, now.pile)


def prisoner_prompts(visit: Visit) -> Iterator[SafeString]:
    for id, one in visit.prisoners.items():
        now = visit.state.residents[id]
        names = [visit.characters[piece].name for piece in now.waiting if piece in visit.characters]
        pile = holders.find(visit.campaign, now.pile) if now.pile else None
        closed = pile.key if pile and not (loot.is_open(pile) or loot.is_empty(pile)) else ""
        if names or closed:
            context = {"campaign": visit.campaign, "id": id, "name": one.name, "names": names, "pile": closed}
            yield render("places/fights/prisoner_prompt.html", context)


def prisoners_as_speakers(member: Member) -> Iterator[Present]:
    if member.is_gm and (visit := current_visit(member.campaign)) and visit.prisoners:
        sight = sight_of_piece(visit, PARTY)
        yield from (
            entrant_as_speaker(one, is_hidden=not sight.sees_any(one.squares)) for one in visit.prisoners.values()
        )


cards.MAKERS.append(prisoner_cards)
prompts.MAKERS.append(prisoner_prompts)
FINDERS.append(prisoners_as_speakers)
