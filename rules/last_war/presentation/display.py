"""A sheet's derived figures, arranged for its templates."""

from typing import Any

from rules.common.own_skills import skill_name
from rules.common.wording import signed
from rules.engine.rolls import add_up
from rules.last_war.combat.feats import usables_of
from rules.last_war.combat.fighter import Fighter
from rules.last_war.combat.rolls import skill_check
from rules.last_war.combat.tallies import TALLY_THRESHOLDS
from rules.last_war.downtime.companions import companion_as_fighter
from rules.last_war.sheet.dice_ladder import RARITIES, SIZES
from rules.last_war.sheet.items import Focus, Item, Weapon
from rules.last_war.sheet.model import SLOTS, Sheet
from rules.last_war.sheet.skills import AFFINITIES, AFFINITY_OF, SKILLS, AnySkill
from rules.last_war.sheet.techniques import Spell
from rules.last_war.sheet.transport import haulage


def glance(sheet: Sheet) -> str:
    origin = sheet.origin
    who = " ".join(entry.name for entry in (origin.race, origin.profession) if entry) or f"Resolve {sheet.max_resolve}"
    best = sorted(
        SKILLS, key=lambda skill: (-sheet.dice[skill][0], all(entry.skill != skill for entry in sheet.known))
    )[:2]
    skills = ", ".join(f"{skill_name(skill)} d{sheet.dice[skill][0]}" for skill in best)
    return " · ".join(filter(None, [who, skills, sheet.gear.weapon.name if sheet.gear.weapon else ""]))


def _skill(fighter: Fighter, skill: AnySkill, switches: tuple[str, ...]) -> dict[str, Any]:
    size, bank, dice = (
        fighter.sheet.dice[skill][0],
        fighter.tallies.get(skill, 0),
        skill_check(fighter, skill, switches),
    )
    threshold, die = TALLY_THRESHOLDS[size], dice.die
    adjustments = [f"rolls d{die.sizes[0]}"] if die.sizes[0] != size else []
    adjustments += [f"+ {roll.formula}" for roll in dice.rolls[1:]]
    adjustments += [signed(bonus)] if (bonus := add_up(dice.rolls[0].modifiers)) else []
    adjustments += {"higher": ["Advantage"], "lower": ["Disadvantage"]}.get(die.twice, [])
    return {
        "key": skill,
        "name": skill_name(skill),
        "size": size,
        "next": size + 2 if size < SIZES[-1] else None,
        "bank": bank,
        "threshold": threshold,
        "pips": [place < bank for place in range(threshold)],
        "is_ready": bank >= threshold,
        "adjustments": ", ".join(adjustments),
    }


def _item(sheet: Sheet, item: Item) -> dict[str, Any]:
    is_barred = isinstance(item, Weapon) and sheet.affinity(item.affinity) < item.requires
    tags = [
        item.tier > 1 and RARITIES[item.tier - 1],
        item.id == sheet.start.heirloom and "Heirloom",
        isinstance(item, Focus) and ("Attuned" if sheet.vitals.attuned else "Not attuned"),
        is_barred and "Requirement unmet",
        sheet.is_broken(item) and "Broken",
    ]
    strikes = sheet.vitals.strikes.get(item.id, 0)
    return {
        "entry": item,
        "tags": [tag for tag in tags if tag],
        "strikes": strikes,
    }


def display(sheet: Sheet, switches: tuple[str, ...]) -> dict[str, Any]:
    fighter = Fighter.alone(sheet)
    uses = {other.id: key for key, other in usables_of(fighter).items() if not isinstance(other, Weapon)}
    skills = [_skill(fighter, skill, switches) for skill in SKILLS]
    added = [_skill(fighter, skill, switches) for skill in fighter.tallies if skill not in SKILLS]
    return {
        "affinities": [{"key": name, "size": sheet.affinity(name)} for name in AFFINITIES],
        "skill_groups": [
            {"key": name, "size": sheet.affinity(name), "skills": [s for s in skills if AFFINITY_OF[s["key"]] == name]}
            for name in AFFINITIES
        ],
        "ready": [skill for skill in (*skills, *added) if skill["is_ready"]],
        "known": [
            {"entry": entry, "is_spell": isinstance(entry, Spell), "is_usable": entry in sheet.usable}
            | {"use": uses.get(entry.id)}
            | {
                "left": max(0, entry.uses - fighter.used.get(entry.id, 0)),
                "resets": entry.resets.replace("_", " ").title(),
            }
            for entry in sheet.known
        ],
        "slots": [place < sheet.slots for place in range(SLOTS)],
        "equipment": [_item(sheet, item) for item in sheet.gear.in_slots],
        "companions": [
            {
                "key": key,
                "comes": companion.comes,
                "is_mount": companion.is_mount,
                "fighter": companion_as_fighter(companion),
            }
            for key, companion in sheet.companions.items()
        ],
        "haulage": haulage(sheet),
        "fighter": fighter,
    }
