"""A bestiary as a spreadsheet."""

from rules.common.columns import Columns, GearColumns

COLUMNS = Columns(
    example={"Name": "Toll-road bandit", "Prowess": "Trained", "Power": "2", "Fatigue": "4", "Wounds": "2"}
    | {"Armor": "yes", "Shield": "no", "Bag": "Foe"},
    needed=("Prowess",),
    headings={
        "prowess.rank": ("Prowess",),
        "nature.attack_power": ("Power",),
        "nature.fatigue_capacity": ("Fatigue",),
        "nature.wound_capacity": ("Wounds",),
        "nature.gifted": ("Gifted",),
        "nature.yields": ("Yields",),
    },
    pieces={
        "gear.weapon": GearColumns("Weapon", {"power": ("Weapon Power",)}),
        "gear.armor": GearColumns("Armor", takes_yes=True),
        "gear.shield": GearColumns("Shield", takes_yes=True),
    },
    sections=("nature", "reserve"),
    unsaid={"bag": "@foe"},
)
