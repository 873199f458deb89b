"""Bringing a character or a foe into a fight that has begun."""

from msgspec.structs import replace

from campaigns.models import Member
from characters import sheet_locks
from characters.models import Character
from characters.pending_checks import refuse_while_pending
from characters.roster import entrant_for, living
from play.fights.foes import foe_entrant, unused_name
from play.fights.numbering import names_in_use
from play.fights.resolver import FightResolver
from rules.common.entries import Foe
from rules.common.refereeing.arrivals import Arrive
from rules.common.setup import MAX_COMBATANTS, Entrant
from rules.engine.errors import Illegal


def _arrive(resolver: FightResolver, entrant: Entrant, overruling: bool) -> None:
    """Add an entrant to the fight, beside its own side."""
    if len(resolver.live.board.pieces) >= MAX_COMBATANTS:
        raise Illegal(f"A fight can have at most {MAX_COMBATANTS} combatants.")
    resolver.interject(Arrive(entrant), overruling)


def bring_character(resolver: FightResolver, character: Character, by: Member) -> None:
    if character not in living(resolver.campaign) or character.piece in resolver.live.board.pieces:
        raise Illegal(f"{character.name} can't join this fight.")
    if not by.is_gm and character.piece in resolver.system.sheets(resolver.live.board):
        raise Illegal(f"{character.name} has left this fight. Only the GM can bring them back.")
    sheet_locks.refuse_in_a_fight(resolver.campaign, "joining another", [character])
    refuse_while_pending(resolver.campaign, [character])
    resolver.fight.characters.add(character)
    resolver.controllers.characters[character.piece] = character
    _arrive(resolver, entrant_for(character), by.is_gm)


def bring_foe(resolver: FightResolver, foe: Foe, hidden: bool, alias: str) -> None:
    """Add a foe to the fight. As players meet it, it swaps numbers with any namesake whom they haven't met."""
    used = names_in_use(resolver.live.board, masked=bool(alias))
    names = {"alias": unused_name(alias, used)} if alias else {"name": unused_name(foe.name, used)}
    _arrive(resolver, replace(foe_entrant(foe), hidden=hidden, **names), overruling=True)
