"""A bestiary as a spreadsheet."""

from rules.common.columns import Columns, GearColumns
from rules.steel_age.sheet.skills import RANK_BONUS, SKILLS

# SA-3: the Untrained have no bonus at all, so +0 is Trained.
_BY_BONUS = {str(bonus): rank for rank, bonus in RANK_BONUS.items() if rank != "untrained"}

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
)
