"""A bestiary as a spreadsheet."""

from rules.common.columns import Columns, Piece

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
        "gear.weapon": Piece("Weapon", {"power": ("Weapon Power",)}),
        "gear.armor": Piece("Armor", takes_yes=True),
        "gear.shield": Piece("Shield", takes_yes=True),
    },
    sections=("nature", "reserve"),
    unsaid={"bag": "@foe"},
)
