"""Handing on what a dead character carried."""

from campaigns import log
from campaigns.models import Member
from characters import editing, sheet_locks
from characters.belongings.moving import move
from characters.ledger import PARTY
from characters.models import Character
from rules.common.documents import differences, plain
from rules.common.gear import InUse
from rules.engine.errors import Illegal, Stale


def hand_on(by: Member, dead: Character, heir: Character | None) -> None:
    """Everything goes to one heir, or with none to the party's stash and purse."""
    campaign, gear = by.campaign, by.campaign.system.gear
    if not dead.is_dead:
        raise Illegal(f"{dead.name} is alive, and still needs the gear.")
    coins, things, in_use = dead.profile.purse, gear.everything(dead.sheet), gear.in_use(dead.sheet)
    if not (coins or things):
        raise Stale(f"{dead.name} has nothing left to hand on.")
    if not by.is_gm:
        sheet_locks.refuse_in_a_fight(campaign, "handing on the gear", [dead, heir] if heir else [dead])
    title = f"{heir.name} takes up {dead.name}'s gear" if heir else f"{dead.name}'s gear goes to the stash"
    campaign.act.entitle(title)
    move(campaign, dead, heir or PARTY, coins, things, title)
    for one in in_use:
        if heir:
            _put_in_an_empty_slot(by, heir, one)
    log.note(campaign, f"{title}.", tone="")


def _put_in_an_empty_slot(by: Member, heir: Character, one: InUse) -> None:
    """Only if the heir can use it there."""
    gear, sheet = by.campaign.system.gear, heir.sheet
    if not one.slot.entries(sheet) and one.slot in gear.ways_to_use(sheet, one.thing):
        changes = differences(heir.document["sheet"], plain(gear.put_on(sheet, one.thing.key, one.slot.id)), "sheet.")
        if not editing.new_problems(heir, changes):
            editing.apply(heir, changes, by)
