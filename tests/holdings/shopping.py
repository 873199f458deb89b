"""Stocking, buying and selling, through the dialogs that people use."""

from holdings.shops.stock import Stock
from rules.common.holdings.records import Request
from tests.characters.party import fresh
from tests.forms import OpenForm


class Store:
    def __init__(self, home, name="The smithy", id="", **values):
        self.home, self.gm, self.id = home, home.gm, id or home.add("shop", name, **values)

    @property
    def wares(self):
        all_records = self.home.all_records
        return {
            one.thing.name: one for one in Stock(self.home.campaign, all_records, all_records[self.id]).wares.values()
        }

    @property
    def left(self):
        return {name: ware.left for name, ware in self.wares.items()}

    def stock(self, name="", **values):
        """Send an `entry`, a `kind`, or a name and a `price`. Without a `count` it is endless."""
        OpenForm(self.gm, self.gm.url("stock-shop", self.id)).save(name=name, **values)
        return self

    def editing(self, name):
        return OpenForm(self.gm, self.gm.url("edit-ware", self.id, self.wares[name].key))

    def buying(self, visitor, name):
        """Send a `way`: own, party, or named with a `price`."""
        return OpenForm(visitor, visitor.url("buy", self.id, self.wares[name].key))


def selling(visitor, character, name):
    """Send a `way`: offer or haggle with a `shop`, or named with a `price`."""
    things = character.campaign.system.gear.everything(fresh(character).sheet)
    return OpenForm(
        visitor, visitor.url("sell-thing", character.pk, next(one.key for one in things if one.name == name))
    )


def waiting(home):
    return [asked.id for asked in home.all_records.all(Request)]


def purse_of(character):
    return fresh(character).profile.purse
