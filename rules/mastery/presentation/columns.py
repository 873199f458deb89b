"""A bestiary as a spreadsheet."""

from rules.common.columns import Columns, GearColumns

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
    | {f"orders.{order}": "judged" for order in ("defend", "counter", "reprisal", "fight_on")},
)
