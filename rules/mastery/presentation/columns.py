"""A bestiary as a spreadsheet."""

from typing import get_args

from rules.common.columns import Columns, EffectColumns, GearColumns, choice_column, flag_column
from rules.common.fields import Field
from rules.mastery.sheet import old_effects
from rules.mastery.sheet.dice_ladder import DIE_NAMES
from rules.mastery.sheet.terms import DamageType, MagicForm

_DICE = list(DIE_NAMES)
_OF_A_WEAPON = (
    choice_column("extra_dice", "Magical extra dice", _DICE),
    choice_column("extra_harm", "Their type", get_args(MagicForm), "fire"),
)
_OF_AN_ITEM = (
    choice_column("heals", "Health that it restores", _DICE),
    choice_column("cures", "Ends", ("impaired", "blinded", "deafened")),
)
_OF_A_SPELL = (
    choice_column("effect", "Effect", ("harm", "heal", "counter"), "harm"),
    choice_column("dice", "Dice", _DICE),
    choice_column("harm", "Damage type", get_args(DamageType), "fire"),
    choice_column("condition", "Condition", ("impaired", "prone", "blinded", "deafened", "exhausted")),
    Field("tier", "The condition's tier", "number", 1, low=1, high=3),
    flag_column("treats", "Treats an Injury"),
)
_OF_A_SHEET = (
    flag_column("nature.parries_shots", "Can defend against shots with no shield"),
    flag_column("nature.parries_with_bow", "Can defend with only a bow, sling or crossbow"),
)

COLUMNS = Columns(
    example={"Name": "Toll-road bandit", "Strength": "3", "Agility": "3", "Physique": "3", "Endurance": "3"}
    | {"Intelligence": "2", "Wisdom": "2", "Charisma": "2", "Perception": "3", "Division": "2", "Health": "10"}
    | {"Weapon": "Cleaver", "Damage": "d6", "Armor": "Gambeson", "Shield": "no"},
    needed=("Strength", "Agility", "Physique", "Endurance"),
    headings={"nature.health": ("Health", "HP"), "gear.weapon": ("Weapon",)},
    pieces={
        "gear.weapon": GearColumns("Weapon", {"dice": ("Damage", "Dice"), "harm": ("Damage type",)}),
        "gear.armor": GearColumns("Armor", {"durability": ("Durability",)}, bare="mundane"),
        "gear.shield": GearColumns("Shield", bare="bonus", takes_yes=True),
    },
    sections=("nature",),
    # An unnamed foe's reactions don't trouble the GM.
    unsaid={"nature.named": False, "orders.react": "never"}
    | {f"orders.{order}": "judged" for order in ("defend", "counter", "reprisal", "fight_on", "ward", "cast_back")},
    effects={
        "weapon": EffectColumns(_OF_A_WEAPON, old_effects.fold_weapon),
        "item": EffectColumns(_OF_AN_ITEM, old_effects.fold_item),
        "spell": EffectColumns(_OF_A_SPELL, old_effects.fold_spell),
        "sheet": EffectColumns(_OF_A_SHEET, old_effects.fold_nature),
    },
)
