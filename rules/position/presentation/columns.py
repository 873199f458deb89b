"""A bestiary as a spreadsheet."""

from rules.common.columns import Columns, EffectColumns, GearColumns, amount_column
from rules.position.upgrades import fold_style, fold_supply

_OF_A_SUPPLY = (amount_column("wounds", "Wounds cleared", 0, 20), amount_column("fatigue", "Fatigue cleared", 0, 20))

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
    effects={
        "supply": EffectColumns(_OF_A_SUPPLY, fold_supply),
        "style": EffectColumns([amount_column("power", "Change to Power", -10, 10)], fold_style),
    },
)
