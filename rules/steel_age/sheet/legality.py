"""What makes a sheet illegal. The GM may allow any of it."""

from collections.abc import Iterator

from rules.common.wording import counted
from rules.steel_age.sheet.entries import Perk, Working
from rules.steel_age.sheet.model import Sheet
from rules.steel_age.sheet.skills import LEVELS, SKILLS


def problems(sheet: Sheet) -> Iterator[tuple[str, str]]:
    """Each fault, with the path of the field that it belongs beside."""
    if sheet.level("unseen_craft") and not sheet.omen:
        yield "ranks.unseen_craft", "Only the Omen-Born may take Unseen Craft (SA-13)."
    if sheet.points_spent > sheet.skill_points:
        yield (
            "ranks",
            f"These ranks cost {counted(sheet.points_spent, 'skill point')}, out of only {sheet.skill_points} (SA-11).",
        )
    for key, skill in SKILLS.items():
        is_skilled = sheet.level(key) >= LEVELS["skilled"]
        if is_skilled and skill.paths and key not in sheet.paths:
            yield f"paths.{key}", f"Choose a path for {skill.name}: one comes with Skilled (SA-11)."
        if key in sheet.paths and not is_skilled:
            yield f"paths.{key}", f"{skill.name} has no path below Skilled (SA-11)."
    for perk in sheet.perks:
        if objection := perk_objection(sheet, perk):
            yield "perks", objection
    for working in sheet.workings:
        if objection := tier_objection(sheet, working) or _path_objection(sheet, working):
            yield "workings", objection


def perk_objection(sheet: Sheet, perk: Perk) -> str | None:
    skill = perk.skill
    if sheet.paths.get(skill) == perk.path and sheet.level(skill) >= LEVELS[perk.rank]:
        return None
    return f"{perk.name} needs {perk.rank.title()} {SKILLS[skill].name} on the {perk.path} path (SA-14)."


def tier_objection(sheet: Sheet, working: Working) -> str | None:
    if working.tier > sheet.level("unseen_craft"):
        return f"{working.name} is tier {working.tier}, above the caster's rank in Unseen Craft (SA-70)."
    return None


def _path_objection(sheet: Sheet, working: Working) -> str | None:
    if working.path and working.path != sheet.omen:
        return f"{working.name} belongs to the Path of {working.path} (SA-13)."
    return None
