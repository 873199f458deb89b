"""A bestiary as a spreadsheet."""

from rules.common.columns import Columns, EffectColumns, GearColumns, amount_column, flag_column
from rules.common.fields import Field, choices_of
from rules.percentile.sheet.hit_locations import ROLLS
from rules.percentile.sheet.skills import CHARACTERISTICS, SKILLS
from rules.percentile.upgrades import fold_supply

_SHORT = ("WS", "BS", "S", "T", "I", "Ag", "Dex", "Int", "WP", "Fel")
_WITH_STRENGTH = {
    f"{sign}{words}": {"damage": damage, "adds_strength": True}
    for damage in range(31)
    for words in (f"SB+{damage}", f"{damage}+SB", *(() if damage else ("SB",)))
    for sign in ("", "+")
}

_OF_A_SUPPLY = (
    amount_column("heals", "Wounds restored", 0, 30),
    flag_column("adds_toughness", "Restores the Toughness Bonus in Wounds as well"),
    Field("cures", "Conditions ended", "choice", [], True, True, choices=choices_of(("bleeding", "stunned"))),
)

COLUMNS = Columns(
    example={"Name": "Toll-road bandit", "Movement": "4"}
    | dict(zip(_SHORT, ("35", "30", "35", "30", "30", "30", "25", "25", "25", "20"), strict=True))
    | {"Weapon": "Cleaver", "Damage": "SB+4", "Armour": "1"},
    needed=("WS", "S", "T"),
    headings={f"characteristics.{key}": (short,) for key, short in zip(CHARACTERISTICS, _SHORT, strict=True)}
    | {f"advances.{skill}": (f"{name} advances",) for skill, name in SKILLS.items()}
    | {"movement": ("Movement", "M", "Move"), "gear.weapons": ("Weapon",), "gear.armour": ("Armour", "AP")},
    words={
        "gear.weapons.damage": _WITH_STRENGTH,
        "weapon.damage": _WITH_STRENGTH,
        "armour.locations": {
            "all": list(ROLLS),
            "arms": [part for part in ROLLS if "arm" in part],
            "legs": [part for part in ROLLS if "leg" in part],
        },
    },
    pieces={
        "gear.weapons": GearColumns("Weapon", {"damage": ("Damage",)}),
        "gear.armour": GearColumns("Armour", bare="points", base={"locations": list(ROLLS)}),
    },
    effects={"supply": EffectColumns(_OF_A_SUPPLY, fold_supply)},
)
