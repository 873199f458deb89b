"""What each path outside combat gives by itself, and the tasks and figures that its perks can name (SA-110)."""

from collections.abc import Mapping
from typing import NamedTuple

from rules.common.wording import signed
from rules.engine.rolls import Modifier, Modifiers

# A task is what a check is for. A modifier or a reroll that names it counts whichever skill is rolled.
TASKS = {
    "guide": "Finding the way on land",
    "navigate": "Finding the way on water",
    "forage": "Foraging",
    "march": "Enduring a forced march",
    "exposure": "Enduring the weather",
    "watch": "Keeping watch",
    "sneak": "Sneaking",
    "pick": "Picking locks",
    "force": "Forcing doors",
    "find": "Searching",
    "disarm": "Disarming traps",
    "avoid": "Dodging traps",
    "steal": "Defended Thievery checks",
    "lie": "Defended Deception checks",
    "disguise": "Deception checks against a CM",
    "contact": "Asking a contact",
    "repair": "Repairing a holding",
    "stabilize": "Stabilizing",
    "revive": "Bringing someone round",
}
FIGURES = {
    "walking_miles": "Miles a day on foot",
    "riding_miles": "Miles a day mounted",
    "sailing_miles": "Miles a day by boat",
    "mouths": "Mouths fed by foraging",
    "fasting": "Days before Starving",
    "shelter": "Everyone's rolls against the weather",
    "pacing": "Everyone's rolls on a forced march",
    "trail": "Hiding the party's trail",
    "nursing": "Everyone's Health from a night's sleep",
    "selling": "Percent added to a shop's offer",
    "fencing": "Percent added to a black market's offer",
}


class PathBonus(NamedTuple):
    subject: str
    amount: int

    @property
    def in_words(self) -> str:
        return f"{(TASKS | FIGURES)[self.subject]} {signed(self.amount)}"


# These aren't abilities, since a fight in which nobody has any is forecast faster.
PATH_BONUSES = {
    "Outdoorsman": PathBonus("shelter", 1),
    "Pathfinder": PathBonus("guide", 2),
    "Hunting & Trapping": PathBonus("mouths", 2),
    "Animal Handling": PathBonus("riding_miles", 6),
    "Sailor": PathBonus("sailing_miles", 6),
    "Navigator": PathBonus("navigate", 2),
    "Shadow": PathBonus("sneak", 1),
    "Evasion": PathBonus("trail", 1),
    "Cutpurse": PathBonus("steal", 1),
    "Burglar": PathBonus("pick", 1),
    "Liar": PathBonus("lie", 1),
    "Imposter": PathBonus("disguise", 1),
    "Urban Sense": PathBonus("contact", 1),
    "Shadow Trade": PathBonus("fencing", 50),
    "Craftwork": PathBonus("disarm", 1),
    "Fine Craft": PathBonus("selling", 10),
    "Builder": PathBonus("repair", 1),
    "Miner": PathBonus("find", 1),
    "Physician": PathBonus("revive", 2),
    "Medicine": PathBonus("nursing", 1),
}


def path_bonus(paths: Mapping[str, str], subject: str) -> Modifiers:
    """
    >>> [(one.label, one.value) for one in path_bonus({"survival": "Pathfinder", "melee": "Reach"}, "guide")]
    [('Pathfinder', 2)]
    """
    held = [(path, PATH_BONUSES[path]) for path in paths.values() if path in PATH_BONUSES]
    return tuple(Modifier(path, bonus.amount, "SA-110") for path, bonus in held if bonus.subject == subject)
