"""A bestiary as a spreadsheet."""

from rules.common.columns import Columns, EffectColumns, GearColumns, amount_column, choice_column, flag_column
from rules.common.fields import Field
from rules.steel_age.sheet.effect_upgrades import fold_perk, fold_supply, fold_working
from rules.steel_age.sheet.entries import CONDITIONS
from rules.steel_age.sheet.skills import RANK_BONUS, SKILLS

# SA-3: the Untrained have no bonus at all, so +0 is Trained.
_BY_BONUS = {str(bonus): rank for rank, bonus in RANK_BONUS.items() if rank != "untrained"}

_MENDING = (
    amount_column("heals", "Health restored", 0, 20),
    amount_column("relieves", "Fatigue cleared", 0, 20),
    choice_column("cures", "Cures", CONDITIONS),
)
_BONUSES = tuple(
    amount_column(f"bonuses.{name}", f"{name.title()} bonus", -10, 10)
    for name in ("clash", "press", "defence", "shot", "damage", "resilience")
)
_OF_A_WORKING = (
    choice_column("condition", "Inflicts", CONDITIONS),
    flag_column("stabilizes", "Stops Bleeding Out"),
    Field("rounds", "Lasts, in rounds after this one", "number", optional=True, low=0, high=100),
)

COLUMNS = Columns(
    example={"Name": "Toll-road bandit", "Prowess": "8", "Toughness": "7", "Mind": "6", "Charm": "6"}
    | {"Melee": "Skilled", "Lethality": "1", "Reach": "1", "Armor": "1", "Shield": "no"},
    needed=("Prowess", "Toughness", "Mind", "Charm"),
    headings={
        "ranks.melee": ("Melee", "Melee rank", "Melee bonus", "Melee skill"),
        "ranks.ranged": ("Ranged", "Ranged rank", "Ranged bonus"),
        "gear.armour": ("Armor",),
        "gear.shield": ("Shield", "Shield bonus"),
    },
    words={f"ranks.{skill}": _BY_BONUS | {"no": "untrained", "none": "untrained"} for skill in SKILLS},
    pieces={
        "gear.weapon": GearColumns("Weapon", {"lethality": ("Lethality",), "reach": ("Reach",)}),
        "gear.bow": GearColumns("Ranged weapon", {"lethality": ("Ranged Lethality",), "reload": ("Reload",)}),
        "gear.armour": GearColumns("Armour", bare="armor"),
        "gear.shield": GearColumns("Shield", bare="bonus", takes_yes=True),
    },
    effects={
        "supply": EffectColumns(_MENDING, fold_supply),
        "perk": EffectColumns(_BONUSES, fold_perk),
        "working": EffectColumns((*_MENDING, *_BONUSES, *_OF_A_WORKING), fold_working),
    },
)
