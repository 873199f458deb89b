"""Handing on what a dead character carried."""

from campaigns import log
from campaigns.models import Member
from characters import editing
from characters.models import Character
from characters.profile import MAX_PURSE
from characters.sections import entry_fields
from rules.common.documents import Changes, value_at
from rules.engine.errors import Illegal


def hand_on(by: Member, dead: Character, heir: Character) -> None:
    """Equipment goes into an empty slot if the heir has one, and among their items if not."""
    if not dead.is_dead:
        raise Illegal(f"{dead.name} still has a use for it.")
    taken: Changes = {"profile.purse": 0, "profile.items": ""}
    given: Changes = {"profile.purse": min(heir.profile.purse + dead.profile.purse, MAX_PURSE)}
    items = heir.profile.item_list + dead.profile.item_list
    for field in entry_fields(by.campaign.system):
        if not field.many and (gear := value_at(dead.document, field.path)):
            taken[field.path] = None
            if value_at(heir.document, field.path):
                items.append(gear["name"])
            else:
                given[field.path] = gear
    editing.apply(heir, given | {"profile.items": "\n".join(items)}, by, f"From {dead.name}")
    editing.apply(dead, taken, by, f"Handed on to {heir.name}")
    log.note(by.campaign, f"{heir.name} takes up the gear of {dead.name}.", tone="")
