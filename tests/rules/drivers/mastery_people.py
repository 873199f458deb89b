"""A case's creatures as entrants."""

from rules.common.documents import plain
from rules.common.setup import Entrant
from rules.mastery.combat.fighter import Circumstance
from rules.mastery.sheet.terms import DAMAGE_TYPES
from rules.mastery.system import Mastery

MASTERY = Mastery()
TIERS = {"str": "strength", "phy": "physique", "agi": "agility", "per": "perception", "end": "endurance"}
FEET = {"close": 15, "moderate": 30, "far": 45}


def _weapon(given, ranges):
    kind = given.get("kind", "melee")
    return ranges | {
        "id": "weapon",
        "name": "Weapon",
        "sort": kind,
        "dice": given.get("dice", "1d6").replace("1d", "d", given.get("dice", "1d6").startswith("1d")),
        "attribute": TIERS[given.get("attribute", "str")] if kind in ("melee", "natural", "thrown") else "physique",
        "harm": given.get("type", "cutting"),
    }


def _wounds(ids):
    for place, id in enumerate(ids):
        row, earlier = MASTERY.starters[id], ids[:place].count(id)
        side = ("left", "right")[earlier % 2] * row.paired
        yield {"trauma": plain(row), "side": side, "finger": (earlier + 1) * ("finger" in row.effects)}


def entrant(id, given, side="party", at=(0, 0), ranges=FEET, **more):
    resists = [{"harm": harm, "amount": given.get("resistance", 0)} for harm in DAMAGE_TYPES]
    gear = {"armor": {"id": "armor", "name": "Armor", "durability": given.get("durability", 0), "resists": resists}}
    if given.get("shield"):
        gear["shield"] = {"id": "shield", "name": "Shield", "bonus": given["shield"], "durability": 0}
    if (weapon := given.get("weapon")) not in (None, "none"):
        is_two_handed = weapon.get("two_handed") and not (id == "defender" and "shield" in gear)
        gear["weapon"] = _weapon(weapon, ranges) | {"hands": 2 if is_two_handed else 1}
    # A case gives the speed of someone lame with their crutch, unless it says that they have none.
    if given.get("traumas") and given.get("crutch", True):
        gear["quick"] = [plain(MASTERY.starters["crutch"])]
    state = given.get("state", "up")
    vitals = {name: given[name] for name in ("impaired", "exhausted", "injuries", "prone", "timer") if name in given}
    sheet = {
        "tiers": {name: given.get(short, 3) for short, name in TIERS.items()},
        "small": given.get("small", False),
        "gear": gear,
        "nature": {"health": 999, "reach": more.pop("reach", 0)},
        "orders": {"react": "never"},
        "vitals": vitals | {"life": state, "health": given.get("health", 10) if state == "up" else 0},
        "traumas": list(_wounds(given.get("traumas", []))),
    }
    return Entrant(id, id, side, sheet | more, at)


def ready(fighter, given, **circumstance):
    fighter.ap = min(given.get("ap", 2), fighter.max_ap)
    fighter.circumstance = Circumstance(given.get("modifier", 0), tuple(given.get("effects", ())), **circumstance)
