"""What taking up another weapon or shield would change (SA-39), for the menu and for tactics."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.common.drawing import draw_objection, draw_options
from rules.engine.menu import Choice, Option
from rules.engine.rolls import add_up
from rules.steel_age.combat.fighter import Fighter
from rules.steel_age.sheet.gear import GEAR
from rules.steel_age.sheet.model import Sheet


def _consequences(before: Sheet, after: Sheet) -> Iterator[str]:
    if after.gear.shield and not after.shield:
        yield f"{after.gear.shield.name} is slung"
    if lost := [one.name for one in before.perks if after.lacks_for(one) and not before.lacks_for(one)]:
        yield f"loses {', '.join(lost)}"
    if gained := [one.name for one in before.perks if before.lacks_for(one) and not after.lacks_for(one)]:
        yield f"allows {', '.join(gained)}"


def _explained(sheet: Sheet, option: Option) -> Option:
    after = GEAR.put_on(sheet, option.sets["thing"], option.sets["slot"])
    return replace(option, hint=" · ".join([option.hint, *_consequences(sheet, after)]))


def ready_options(me: Fighter) -> Iterator[Option]:
    for ready in draw_options(GEAR, me, "Ready", {"do": "ready"}, "Draw or swap a weapon or shield"):
        assert ready.then
        yield replace(ready, then=Choice("What", [_explained(me.sheet, one) for one in ready.then.options]))


def _worth_in_melee(sheet: Sheet) -> int:
    has_perks = any(one.skill == "melee" and not sheet.lacks_for(one) for one in sheet.perks)
    return add_up(sheet.melee_damage) + add_up(sheet.clash) + (sheet.shield.bonus if sheet.shield else 0) + has_perks


def better_weapon(me: Fighter) -> str | None:
    """The key of a carried weapon that is worth a segment, to someone unarmed or whose perks lack their weapon."""
    sheet = me.sheet
    if sheet.gear.weapon and not any(map(sheet.lacks_for, sheet.perks)):
        return None
    keys = [key for key in sheet.carried_weapons if not draw_objection(GEAR, me, key, "weapon")]
    worths = {key: _worth_in_melee(GEAR.put_on(sheet, key, "weapon")) for key in keys}
    best = max(worths, key=worths.__getitem__, default=None)
    return best if best and worths[best] > _worth_in_melee(sheet) else None
