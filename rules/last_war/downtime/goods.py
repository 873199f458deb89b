"""What a character owns, what it is worth, and gaining or giving up a thing."""

from rules.common.documents import typed
from rules.common.holdings.trade import Payment, Surroundings
from rules.common.things import Thing, added
from rules.engine.errors import Illegal
from rules.last_war.combat.board import LastWarBoard
from rules.last_war.combat.fighter import Fighter
from rules.last_war.sheet.gear import GEAR
from rules.last_war.sheet.items import KINDS, Item


def surroundings_of(board: LastWarBoard) -> Surroundings:
    return board.surroundings or Surroundings()


def catalogue(board: LastWarBoard) -> dict[str, Item]:
    """Without claws and hides, which nobody can buy or make."""
    items = (typed(document, KINDS[kind]) for kind, document in surroundings_of(board).goods.values())
    return {item.id: item for item in items if not item.is_natural}


def catalogue_item(board: LastWarBoard, id: str) -> Item:
    if (item := catalogue(board).get(id)) is None:
        raise Illegal("That is no longer in the catalogue.")
    return item


def owned(fighter: Fighter) -> dict[str, Thing]:
    """What is in use and what is stowed, with like things counted together."""
    found: dict[str, Thing] = {}
    for thing in GEAR.everything(fighter.sheet):
        found[thing.key] = thing.counted(thing.count + (found[thing.key].count if thing.key in found else 0))
    return found


def total_worth(fighter: Fighter) -> int:
    """The value in Gold of all that the fighter owns (HO-18)."""
    return sum(thing.unit_price * thing.count for thing in GEAR.everything(fighter.sheet)) + fighter.sheet.career.goods


def gain(fighter: Fighter, thing: Thing, reason: str, account: str = "") -> None:
    fighter.revise(things=added(fighter.sheet.things, thing))
    fighter.transact(Payment(reason, gained=thing, account=account))


def gain_in_hand(fighter: Fighter, thing: Thing, reason: str) -> None:
    """It goes into use if a slot for it is empty."""
    gain(fighter, thing, reason)
    ways = GEAR.ways_to_use(fighter.sheet, thing)
    if slot := next((slot for slot in ways if not slot.entries(fighter.sheet)), None):
        fighter.take_sheet(GEAR.put_on(fighter.current_sheet(), thing.key, slot.id), 0)


def give_up(fighter: Fighter, thing: Thing, reason: str, account: str = "") -> None:
    """What is stowed goes before what is in use."""
    fighter.take_sheet(GEAR.used_up(fighter.current_sheet(), thing.key, thing.count), 0)
    fighter.transact(Payment(reason, given=thing, account=account))
