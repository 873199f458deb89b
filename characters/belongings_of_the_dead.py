"""Handing on what a dead character carried."""

from campaigns import log
from campaigns.models import Member
from characters.belongings.moving import move
from characters.models import Character
from rules.engine.errors import Illegal, Stale


def hand_on(by: Member, dead: Character, heir: Character) -> None:
    if not dead.is_dead:
        raise Illegal(f"{dead.name} still has a use for it.")
    coins, things = dead.profile.purse, by.campaign.system.gear.everything(dead.sheet)
    if not (coins or things):
        raise Stale(f"{dead.name} has nothing left to hand on.")
    title = f"{heir.name} takes up {dead.name}'s gear"
    move(by.campaign, dead, heir, coins, things, title)
    log.note(by.campaign, f"{title}.", tone="")
