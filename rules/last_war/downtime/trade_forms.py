"""The forms of trade and work, and the choices that they offer."""

from rules.common.fields import Choices
from rules.common.orders import Order
from rules.common.things import Thing
from rules.last_war.combat.board import BoardStep, LastWarBoard
from rules.last_war.downtime import buying, crafting, goods, harvesting, renown, selling, workdays
from rules.last_war.sheet.dice_ladder import RARITIES
from rules.last_war.sheet.gear import GEAR
from rules.last_war.sheet.items import Item


def _order(title: str, step: type[BoardStep], help: str, on_sheet: bool = True, for_party: str = "") -> Order:
    return Order(title, step, help, on_sheet, for_party, in_peace_only=True)


PROCEDURES: list[Order] = [
    _order("Buy", buying.Buy, "A settlement sells up to its stock tier. The GM adds settlements under Holdings."),
    _order("Sell", selling.Sell, "Merchants pay half of an item's value, and a black market a quarter."),
    _order(
        "Haggle", selling.Haggle, "Your Influence against the buyer's Composure. The sale stands, whatever you roll."
    ),
    _order("Work for wages", workdays.Workday, "Today's work in a settlement pays one Mark of your Class."),
    _order("Buy a Fortune Mark", renown.BuyMark, "Enough Marks raise your Class."),
    _order("Rise in Class", renown.RiseInClass, "Your Fortune has outgrown your Class."),
    _order("Harvest", harvesting.Harvest, "The GM writes deposits and carcasses down under Holdings, Settlements."),
    _order("Repair", crafting.Repair, "A success clears all of an item's strikes."),
    _order("Craft", crafting.CraftDay, "It takes today's work, and only a success counts."),
    _order("Abandon the project", crafting.AbandonProject, "Its Gold and its days are lost."),
    _order(
        "Set a crafting project",
        crafting.SetProject,
        "Each workday is one Crafting Test.",
        False,
        "Set a crafting project",
    ),
    _order("Search", harvesting.Search, "One search each travel day.", False, "Search for resources"),
    _order("Workdays", workdays.Workdays, "The days pass, with a Full Rest each night.", False, "Workdays"),
]


def _item_label(item: Item) -> str:
    return " · ".join(filter(None, [item.name, f"{item.price:,} G", RARITIES[item.tier - 1], item.summary]))


def _lot_label(lot: Thing) -> str:
    value = f"worth {lot.unit_price:,} G" if lot.unit_price else "no listed price"
    return " · ".join(filter(None, [lot.label, GEAR.wear_in_words(lot), value]))


def picks(board: LastWarBoard, who: str) -> dict[str, Choices]:
    surroundings, items, fighter = goods.surroundings_of(board), goods.catalogue(board), board.fighters.get(who)
    markets, best = (
        surroundings.markets.items(),
        max([1, *[place.stock_tier for place in surroundings.markets.values()]]),
    )
    return {
        "town": [(id, f"{place.name} (stock tier {place.stock_tier})") for id, place in markets if not place.is_black],
        "market": [(id, f"{place.name}: {'black market' if place.is_black else 'merchants'}") for id, place in markets],
        "on_sale": [(id, _item_label(item)) for id, item in items.items() if item.tier <= best],
        "makeable": [(id, _item_label(item)) for id, item in items.items()],
        "lode": [(id, lode.name) for id, lode in surroundings.lodes.items()],
        "lot": [(key, _lot_label(lot)) for key, lot in goods.owned(fighter).items()] if fighter else [],
        "damaged_item": [(id, item.name) for id, item in crafting.damaged_items(fighter.sheet).items()]
        if fighter
        else [],
    }
