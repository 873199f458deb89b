"""The rules that a campaign can change."""

from rules.common.system import Switch

SWITCHES = [
    Switch(
        "stepped_pools",
        "Steps reach the Damage Pool",
        "LW-20",
        "Skill steps, Piety and Corruption change an attack's Affinity die.",
    ),
    Switch(
        "withstand_remains",
        "Withstand needs no Reaction",
        "LW-22",
        "Someone Surprised, or whose Reaction is spent, can still Withstand.",
    ),
    Switch(
        "mild_weakness",
        "Weakness is half as much again",
        "LW-28",
        "It multiplies damage by 1.5, rounded up, and not by 2.",
    ),
    Switch(
        "declared_piety",
        "Piety must be declared",
        "LW-51",
        "It helps only those whose sheet declares it. Corruption always applies.",
    ),
    Switch(
        "skill_tallies_only",
        "Only the Skill die earns Tallies",
        "LW-58",
        "In Contests and defenses, a maximum on the Affinity die earns none.",
    ),
    Switch(
        "bought_marks",
        "Fortune Marks are bought",
        "HO-18",
        "Each Mark is paid for in Gold, and not measured by Fortune.",
    ),
    Switch(
        "noble_commissions",
        "Commissions need a Noble",
        "HO-23",
        "A settlement's commission can't be accepted until one of the party is a Noble.",
    ),
]
