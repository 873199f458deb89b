"""How a character starts (LW-10, LW-11, LW-14)."""

from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from rules.common.orders import Several
from rules.common.things import added, without
from rules.engine.steps import Table
from rules.last_war.combat.board import BoardStep, LastWarBoard
from rules.last_war.sheet.career import STARTING_GOLD, class_of
from rules.last_war.sheet.gear import GEAR, with_strikes
from rules.last_war.sheet.items import Item, item_of
from rules.last_war.sheet.model import Origin, Sheet, Start
from rules.last_war.sheet.options import Options


def gift_tiers(sheet: Sheet) -> list[int]:
    return list(range(2, sheet.career.renown + 1))


def is_open_to_a_newcomer(sheet: Sheet, item: Item) -> bool:
    is_free = item.tier in gift_tiers(sheet) or item.id in sheet.start.bequests
    return is_free or item.price <= STARTING_GOLD[sheet.career.renown]


def free_items(sheet: Sheet, kit: Iterable[Item]) -> list[Item]:
    """The items that cost a new character nothing: an inherited heirloom, and the dearest of each gift's tier."""
    items = sorted(kit, key=lambda item: -item.price)
    free = [item for item in items if item.id in sheet.start.bequests][:1]
    for tier in gift_tiers(sheet):
        free += [item for item in items if item.tier == tier and item not in free][:1]
    return free


def kit_cost(sheet: Sheet, kit: Sequence[tuple[Item, int]]) -> int:
    free = free_items(sheet, (item for item, _ in kit))
    return sum(item.price * count for item, count in kit) - sum(item.price for item in free)


def _items_held(sheet: Sheet) -> list[tuple[Item, int]]:
    return [(item, thing.count) for thing in GEAR.everything(sheet) if (item := item_of(thing))]


def counts_held(sheet: Sheet) -> dict[str, int]:
    counts = Counter[str]()
    for item, count in _items_held(sheet):
        counts[item.id] += count
    return dict(counts)


def kit_of(sheet: Sheet) -> dict[str, int]:
    """For a character who joined before kits were noted, it is whatever they hold."""
    return counts_held(sheet) if sheet.start.kit is None else sheet.start.kit


def gold_left(sheet: Sheet) -> int:
    return STARTING_GOLD[sheet.career.renown] - kit_cost(sheet, _items_held(sheet))


def starting_purse(sheet: Sheet) -> int:
    """The Gold that a character starts with. One who has already departed has paid for their kit."""
    return STARTING_GOLD[sheet.career.renown] if sheet.has_departed else max(0, gold_left(sheet))


def newcomer(sheet: Sheet, options: Options, party: Sequence[Sheet] = ()) -> Sheet:
    renown = max(sheet.career.renown, options.renown)
    left = {fighter.start.heirloom for fighter in party if fighter.vitals.dead and not fighter.vitals.revivable}
    taken = {
        fighter.start.heirloom
        for fighter in party
        if not fighter.vitals.dead and fighter.start.heirloom in fighter.start.bequests
    }
    return replace(
        sheet,
        career=replace(sheet.career, renown=renown, station=class_of(STARTING_GOLD[renown])),
        start=replace(sheet.start, budget=options.budget, kit=None, bequests=tuple(sorted(left - taken - {""}))),
        vitals=replace(sheet.vitals, hope=True),
    )


def _with_valid_picks(origin: Origin) -> Origin:
    """The origin, with a Hybrid's picks made to suit their category, and anyone else's cleared."""
    race = origin.race
    if not (race and race.expressions):
        return replace(origin, category="", trait="", ability="")
    category = origin.category if origin.category in race.categories else race.categories[0]

    def pick(role: str, name: str) -> str:
        is_offered = any((expression.role, expression.name) == (role, name) for expression in race.expressions)
        return name if is_offered else next(iter(race.offers(category, role)), "")

    # No trait is a real answer while the form is open, so only an ability is filled in.
    trait = origin.trait and pick("trait", origin.trait)
    return replace(origin, category=category, trait=trait, ability=pick("ability", origin.ability))


def _with_heirloom(sheet: Sheet) -> Start:
    owned, start = [item.id for item in sheet.items], sheet.start
    inherited = [] if sheet.has_departed else [id for id in owned if id in start.bequests]
    return start if start.heirloom in owned else replace(start, heirloom=next(iter(inherited), ""))


def _with_strikes_on_the_stowed(sheet: Sheet) -> Sheet:
    """Strikes that the vitals hold for an item which is only stowed are moved onto one of its stack."""
    in_use = {item.id for item in sheet.gear.in_slots}
    for id, strikes in sheet.vitals.strikes.items():
        key = next((key for key, item in sheet.stowed.items() if item.id == id and not sheet.things[key].wear), None)
        if key and strikes and id not in in_use:
            struck = replace(sheet.things[key], count=1, wear={"strikes": strikes})
            sheet = with_strikes(replace(sheet, things=added(without(sheet.things, key), struck)), id, 0)
    return sheet


def tidied(sheet: Sheet) -> Sheet:
    sheet = _with_strikes_on_the_stowed(sheet)
    learning, gear, vitals = sheet.learning, sheet.gear, sheet.vitals
    if sheet.origin.race and not sheet.has_departed and all(entry.id != learning.starter for entry in sheet.known):
        learning = replace(learning, starter=sheet.known[0].id if sheet.known else "")
    focus = gear.focus.id if gear.focus else ""
    if focus and gear.last_focus not in (None, focus) and sheet.has_departed:
        vitals = replace(vitals, attuned=False)
    return replace(
        sheet,
        origin=_with_valid_picks(sheet.origin),
        skills={skill: size for skill, size in sheet.skills.items() if size != sheet.dice[skill][1]},
        learning=learning,
        gear=replace(gear, last_focus=focus if sheet.origin.race else None),
        start=_with_heirloom(sheet),
        vitals=replace(vitals, strikes={id: count for id, count in vitals.strikes.items() if count}),
    )


class Depart(BoardStep, frozen=True, tag="depart"):
    whom: Several

    def run(self, board: LastWarBoard, table: Table) -> None:
        for fighter in board.named(self.whom):
            if not fighter.sheet.start.departed:
                fighter.revise(start=replace(fighter.sheet.start, departed=True))
                table.tell("LW-11", "{who} sets out, and their starting choices stand.", who=fighter)
