"""A bestiary as a spreadsheet."""

from rules.common.columns import Columns, GearColumns
from rules.last_war.sheet.dice_ladder import SIZES

_POOLS = {f"{count}d{size}": {"count": count, "die": size} for count in range(1, 7) for size in SIZES}
_POOLS |= {f"d{size}": _POOLS[f"1d{size}"] for size in SIZES}

COLUMNS = Columns(
    example={"Name": "Toll-road bandit", "Vitality": "d8", "Might": "d8", "Agility": "d6", "Intellect": "d6"}
    | {"Tact": "d6", "Spirit": "d4", "Resolve": "8", "Stamina": "4", "Mana": "0"}
    | {"Weapon": "Cleaver", "Damage": "1d6", "Armor": "d6", "Shield": "no"},
    needed=("Vitality", "Might", "Agility"),
    headings={f"nature.max_{pool}": (pool.title(),) for pool in ("resolve", "stamina", "mana")}
    | {"weapon.die": ("Die", "Damage")},
    words={"gear.weapon.die": _POOLS, "weapon.die": _POOLS},
    pieces={
        "gear.weapon": GearColumns("Weapon", {"die": ("Damage",), "reach": ("Reach",), "type": ("Damage type",)}),
        "gear.armor": GearColumns("Armor", bare="support"),
        "gear.shield": GearColumns("Shield", bare="die", takes_yes=True),
    },
)
