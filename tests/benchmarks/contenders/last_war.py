"""Rivals are the Techniques of one Affinity, or the spells of one tier. Those for the road are left out."""

from rules.common.documents import changed, plain
from rules.last_war.sheet.skills import AFFINITY_OF
from rules.last_war.sheet.techniques import Spell, Technique
from tests.benchmarks.contenders import Contender

FOR_THE_ROAD = (
    "pack-mule",
    "fair-words",
    "thought-of-that",
    "picket-duty",
    "morning-office",
    "shake-the-fever",
    "sleep-it-off",
    "sit-still",
)
VETERAN = {"nature": {"max_resolve": 28, "max_stamina": 17, "max_mana": 17}, "outright.damage_bonus": 2}
"""Beginners with a single trick lose every one of these fights, whatever the trick is."""


def contenders(system):
    starters = system.starters
    for entry in starters.values():
        if not isinstance(entry, Technique | Spell) or entry.id in FOR_THE_ROAD:
            continue
        affinity = AFFINITY_OF[entry.skill]
        if isinstance(entry, Spell):
            group = f"tier {entry.tier} spells"
            # Every Affinity is as high as the tier needs, so that rivals can share one sheet.
            size = max(8, 2 + 2 * entry.tier)
            edits = {f"affinities.{name}": size for name in AFFINITY_OF.values()}
            edits |= {"outright.focus_tier": entry.tier, "gear": {}}
            sheet = starters["tamsin"].sheet
        else:
            group = f"{affinity} Techniques"
            edits = {f"skills.{skill}": 12 for skill, its in AFFINITY_OF.items() if its == affinity}
            sheet = starters["sefa" if affinity == "agility" else "aldith"].sheet
        bare = changed(sheet, VETERAN | edits | {"learning": {}})
        known = plain(entry) | {"prerequisite": ""}
        yield Contender(entry.id, group, changed(bare, {f"learning.{entry.kind}s": [known]}), bare)
