"""Handling things, through the dialogs that people use."""

from characters.belongings import holders
from characters.belongings.listing import list_belongings
from rules.common.things import in_order
from tests.characters.party import fresh
from tests.forms import OpenForm


def labels(things):
    return [thing.label for thing in in_order(things)]


def carried(character):
    return labels(fresh(character).sheet.things)


def add_thing(visitor, character, name="", **values):
    return OpenForm(visitor, visitor.url("add-thing", character.pk)).save(name=name, **values)


def thing_url(visitor, character, name, in_use=False):
    rows = list_belongings(character.campaign.system, fresh(character).sheet)
    one = next(one for one in rows if one.thing.name == name and bool(one.slot) == in_use)
    return visitor.url("thing", character.pk, one.thing.key) + (f"?slot={one.slot.id}" if in_use else "")


def thing(visitor, character, name, in_use=False):
    """Its dialog. Send `put_on`, `take_off`, `give` or `drop`, with a `count`."""
    return OpenForm(visitor, thing_url(visitor, character, name, in_use))


def add_to_stash(gm, name="", **values):
    return OpenForm(gm, gm.url("add-to-stash")).save(name=name, **values)


def stashed(visitor, name):
    """Its dialog. Send `take` or `drop`, with a `count`."""
    things = holders.party(visitor.member.campaign).things
    return OpenForm(visitor, visitor.url("stashed-thing", next(key for key in things if things[key].name == name)))
