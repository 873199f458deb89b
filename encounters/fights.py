"""Starting a fight, joining one and finding one."""

import msgspec
from django.http import Http404
from msgspec.structs import replace

from campaigns import log
from campaigns.acts.commands import summon
from campaigns.models import Campaign, Member
from campaigns.prepared import prepared, within
from characters import sheet_locks
from characters.consequences import refuse_while_owed
from characters.models import Character
from characters.roster import entrant_for, living
from encounters import fog, roster
from encounters.models import Encounter, Fight, Revision
from encounters.plans import Plan
from encounters.sitting import Sitting
from rules.common.documents import plain
from rules.common.entries import Foe
from rules.common.refereeing.arrivals import Arrive
from rules.common.setup import MAX_COMBATANTS, Entrant, Setup
from rules.engine.errors import Illegal, Stale

_fight = prepared(lambda campaign, id: Fight.objects.filter(campaign=campaign, pk=id))
_revision = prepared(lambda id: Revision.objects.filter(pk=id).defer("dice"))


def check_sides(setup: Setup) -> None:
    sides = {entrant.side for entrant in setup.entrants if entrant.wave >= 0}
    if "party" not in sides:
        raise Illegal("Nobody of the party takes part.")
    if "foes" not in sides and any(entrant.side == "foes" for entrant in setup.entrants):
        raise Illegal("Every foe waits for your word. Have one arrive by itself.")
    if "foes" not in sides:
        raise Illegal("There are no foes yet.")
    if len(setup.entrants) > MAX_COMBATANTS:
        raise Illegal(f"A fight can have {MAX_COMBATANTS} combatants.")


def start_fight(gm: Member, name: str, plan: Plan, encounter: Encounter | None = None) -> Fight:
    campaign, party = gm.campaign, plan.party(gm.campaign)
    sheet_locks.refuse_in_a_fight(campaign, "Another fight", party)
    refuse_while_owed(campaign, party)
    if plan.map.fog:
        squares = [one.at for one in plan.setup(campaign, party).entrants if one.side == "party" and not one.wave]
        plan = roster.numbered_for_fog(replace(plan, map=fog.at_the_start(plan.map, squares)))
    setup = plan.setup(campaign, party)
    check_sides(setup)
    fight = campaign.fights.create(
        encounter=encounter,
        name=name,
        stored_map=msgspec.json.encode(setup.map).decode(),
        stored_backdrop=plain(plan.backdrop or {}),
        is_mapless=setup.mapless,
        log_start=campaign.log.values_list("pk", flat=True).last() or 0,
    )
    fight.characters.set(party)
    log.note(campaign, fight.name, tone="heading", topic=fight.topic)
    sitting = Sitting(fight, campaign.system.begin(setup))
    sitting.live.begin(() if setup.mapless else plan.map.fog)
    sitting.commit(gm)
    summon(gm, fight.get_absolute_url(), fight.name)
    return fight


def find_fight(campaign: Campaign, id: int) -> Fight:
    for fight in within(campaign, _fight(campaign.pk, id) if id < 2**63 else []):
        fight.head = next(iter(_revision(fight.head_id)), None)
        return fight
    raise Http404


def open_sitting(campaign: Campaign, id: int) -> Sitting:
    fight = find_fight(campaign, id)
    if not fight.is_open:
        raise Stale("This fight is over.")
    return Sitting(fight)


def _arrive(sitting: Sitting, entrant: Entrant, overruling: bool) -> None:
    """Newcomers turn up beside their own side."""
    if len(sitting.live.board.pieces) >= MAX_COMBATANTS:
        raise Illegal(f"A fight can have {MAX_COMBATANTS} combatants.")
    sitting.interject(Arrive(entrant), overruling)


def bring_character(sitting: Sitting, character: Character, by: Member) -> None:
    if character not in living(sitting.campaign) or character.piece in sitting.live.board.pieces:
        raise Illegal(f"{character.name} can't join this fight.")
    if not by.is_gm and character.piece in sitting.system.sheets(sitting.live.board):
        raise Illegal(f"{character.name} has left this fight. Only the GM can bring them back.")
    sheet_locks.refuse_in_a_fight(sitting.campaign, "Another fight", [character])
    refuse_while_owed(sitting.campaign, [character])
    sitting.fight.characters.add(character)
    sitting.runners.characters[character.piece] = character
    _arrive(sitting, entrant_for(character), by.is_gm)


def bring_foe(sitting: Sitting, foe: Foe, hidden: bool, alias: str) -> None:
    """Its number counts only those that players know of."""
    used = {piece.name for piece in sitting.live.board.pieces.values() if hidden or not piece.is_hidden}
    names = {"alias": roster.unused_name(alias, used)} if alias else {"name": roster.unused_name(foe.name, used)}
    _arrive(sitting, replace(roster.entrant_for(foe), hidden=hidden, **names), overruling=True)
