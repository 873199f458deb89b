"""The forms of trade and work, and the choices that they offer."""

from collections import defaultdict
from collections.abc import Callable

from rules.common.fields import Choices
from rules.common.orders import Order
from rules.common.things import Thing
from rules.last_war.combat.board import BoardStep, LastWarBoard
from rules.last_war.combat.fighter import Fighter
from rules.last_war.downtime import crafting, goods, harvesting, kit, renown, repairs, workdays
from rules.last_war.sheet.dice_ladder import RARITIES
from rules.last_war.sheet.gear import GEAR
from rules.last_war.sheet.items import Item


def _order(
    title: str,
    step: type[BoardStep],
    help: str,
    on_sheet: bool = True,
    for_party: str = "",
    only_by: Callable[[LastWarBoard, Fighter], object] | None = None,
) -> Order:
    return Order(title, step, help, on_sheet, for_party, in_peace_only=True, only_by=only_by)


def _is_crafting(board: LastWarBoard, fighter: Fighter) -> bool:
    return fighter.sheet.career.craft is not None


PROCEDURES: list[Order] = [
    _order("Change kit", kit.ChangeKit, "Until you set out, you pay or are refunded the difference in price."),
    _order("Work for wages", workdays.Workday, "Today's work in a settlement pays one Mark of your Class."),
    _order(
        "Buy a Fortune Mark",
        renown.BuyMark,
        "Enough Marks raise your Class.",
        only_by=lambda board, _: "bought_marks" in board.switches,
    ),
    _order("Rise in Class", renown.RiseInClass, "Your Fortune has outgrown your Class.", only_by=renown.rise_due),
    _order("Harvest", harvesting.Harvest, "The GM adds deposits and carcasses under Holdings, Settlements."),
    _order("Repair", repairs.Repair, "A success clears all of an item's strikes."),
    _order("Craft", crafting.CraftDay, "It takes today's work, and only a success counts.", only_by=_is_crafting),
    _order(
        "Abandon the project",
        crafting.AbandonProject,
        "Its Gold, its materials and its days are lost.",
        only_by=_is_crafting,
    ),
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


def _materials(board: LastWarBoard) -> Choices:
    """The whole party's, since the GM's form doesn't yet know who will craft."""
    things: dict[str, Thing] = {}
    holders: dict[str, list[str]] = defaultdict(list)
    for fighter in board.fighters.values():
        for thing in crafting.raw_materials(fighter.sheet):
            things[thing.key] = thing
            holders[thing.key].append(f"{fighter.name} has {thing.count:,}")
    return [(key, f"{one.name} · {one.unit_price:,} G each · {', '.join(holders[key])}") for key, one in things.items()]


def _own_picks(board: LastWarBoard, fighter: Fighter) -> dict[str, Choices]:
    damaged = repairs.damaged_things(fighter.sheet)
    picks: dict[str, Choices] = {
        "damaged_item": list({one.key: f"{one.name} · {GEAR.wear_in_words(one)}" for one in damaged}.items())
    }
    if not fighter.sheet.has_departed:
        returnable = kit.returnable(board, fighter)
        picks["kit"] = [(key, f"{one.name} · {one.unit_price:,} G") for key, one in returnable.items()]
        picks["kit_on_offer"] = [(id, _item_label(item)) for id, item in kit.on_offer(board, fighter).items()]
    return picks


def picks(board: LastWarBoard, who: str) -> dict[str, Choices]:
    surroundings, fighter = goods.surroundings_of(board), board.fighters.get(who)
    return {
        "town": list(surroundings.towns.items()),
        "makeable": [(id, _item_label(item)) for id, item in goods.catalogue(board).items()],
        "resource": [(id, _item_label(item)) for id, item in harvesting.resources(board).items()],
        "material": _materials(board),
        "lode": [(id, lode.name) for id, lode in surroundings.lodes.items()],
        "damaged_item": [],
        "kit": [],
        "kit_on_offer": [],
        **(_own_picks(board, fighter) if fighter else {}),
    }
