"""Handing on what a dead character carried."""

from campaigns import log
from campaigns.models import Member
from characters import editing
from characters.models import Character
from characters.profile import MAX_ITEMS, MAX_PURSE
from characters.sections import sections_of
from rules.common.documents import Changes, value_at
from rules.common.fields import Field
from rules.engine.errors import Illegal, Stale


def _equipment(character: Character) -> list[Field]:
    """The slots that hold one entry each, and the boxes ticked beside them, such as for healing supplies."""
    kits = [one for one in sections_of(character) if any(f.kind == "entry" and not f.many for f in one.fields)]
    return [field for kit in kits for field in kit.fields if field.kind in ("entry", "flag") and not field.many]


def hand_on(by: Member, dead: Character, heir: Character) -> None:
    """Give a dead character's things to an heir. Equipment goes into an empty slot, or else among the items."""
    if not dead.is_dead:
        raise Illegal(f"{dead.name} still has a use for it.")
    taken: Changes = {"profile.purse": 0, "profile.items": ""}
    given: Changes = {"profile.purse": min(heir.profile.purse + dead.profile.purse, MAX_PURSE)}
    items = heir.profile.item_list + dead.profile.item_list
    for field in _equipment(dead):
        if gear := value_at(dead.document, field.path):
            taken[field.path] = None
            if not value_at(heir.document, field.path):
                given[field.path] = gear
            elif field.kind == "entry":
                items.append(gear["name"])
    if editing.with_changes(dead, taken) == dead.document:
        raise Stale(f"{dead.name} has nothing left to hand on.")
    if len("\n".join(items)) > MAX_ITEMS:
        raise Illegal(f"{heir.name}'s items would run past {MAX_ITEMS} characters. Shorten a list first.")
    editing.apply(heir, given | {"profile.items": "\n".join(items)}, by)
    editing.apply(dead, taken, by)
    log.note(by.campaign, f"{heir.name} takes up {dead.name}'s gear.", tone="")
