"""What anyone can try against an enemy in reach: a hold, a push, a trip, a disarm or a sunder (LW-79, LW-80)."""

from msgspec.structs import replace

from rules.common.abilities.model import Ability, Effect
from rules.engine.steps import Table
from rules.last_war.combat.feats import Feat, feat_of
from rules.last_war.combat.fighter import Fighter
from rules.last_war.sheet.gear import GEAR
from rules.last_war.sheet.skills import AFFINITY_OF, Defense, Skill


def _contest(name: str, skill: Skill, defenses: tuple[Defense, ...], effect: Effect) -> Feat:
    return Feat(
        id=name.lower(),
        name=name,
        kind="wrestling",
        skill=skill,
        affinity=AFFINITY_OF[skill],
        resolution="contest",
        defenses=defenses,
        abilities=(Ability(when="hit", on="target", effects=(effect,)),),
    )


CONTESTS = {
    feat.id: feat
    for feat in (
        _contest("Hold", "force", ("evade", "withstand"), Effect("condition", "restrained")),
        _contest("Push", "force", ("evade", "block", "withstand"), Effect("push", amount=2)),
        _contest("Trip", "maneuver", ("evade", "withstand"), Effect("condition", "prone")),
        _contest("Disarm", "aim", ("evade", "block"), Effect("disarm")),
    )
}
SLOT_NAMES = {"weapon": "Weapon", "sidearm": "Second weapon", "shield": "Shield", "armor": "Armor", "focus": "Focus"}


def _weapon_in_hand(fighter: Fighter) -> tuple[str, str] | None:
    """The slot and the key of a weapon that could be struck away."""
    held = [(slot.id, thing.key) for slot, thing in GEAR.in_use(fighter.sheet) if slot.id in ("weapon", "sidearm")]
    return held[0] if held and not (fighter.own_form or fighter.dropped) else None


def wrestling_objection(me: Fighter, move: str, target: Fighter) -> str | None:
    if move == "disarm":
        return None if _weapon_in_hand(target) else f"{target.name} has no weapon to lose."
    if target.size > me.size + 1:
        return f"{target.name} is too large."
    if move == "hold" and any(one.by == me.id and one.escape for one in target.conditions):
        return f"{target.name} is held already."
    return f"{target.name} is Prone already." if move == "trip" and target.has("prone") else None


def disarm(table: Table, fighter: Fighter) -> None:
    if held := _weapon_in_hand(fighter):
        fighter.take_sheet(GEAR.take_off(fighter.current_sheet(), *held), 0)
        fighter.dropped = held[1]
        table.tell("LW-79", "{who} is disarmed.", tone="hit", who=fighter)


def pick_up_weapon(fighter: Fighter) -> None:
    """It goes to an empty hand, and with none stays stowed."""
    key, fighter.dropped = fighter.dropped, ""
    if key and (thing := fighter.sheet.things.get(key)):
        ways = GEAR.ways_to_use(fighter.sheet, thing)
        if slot := next((slot for slot in ways if not slot.entries(fighter.sheet)), None):
            fighter.take_sheet(GEAR.put_on(fighter.current_sheet(), key, slot.id), 0)


def sunder_feat(me: Fighter, slot: str) -> Feat:
    """A blow of the first weapon, which must be struck from touch and carries no riders."""
    return replace(feat_of(me, me.sheet.weapons[0]), reach=5, abilities=(), sunders=slot)


def sunder_objection(me: Fighter, slot: str, target: Fighter) -> str | None:
    if me.sheet.weapons[0].reach > 10:
        return "A sunder takes a melee weapon."
    if slot == "armor" and not target.is_open:
        return None  # What a foe holds is plain to see, but what it wears is among its secret figures.
    item = getattr(target.sheet.gear, slot) if slot in SLOT_NAMES else None
    is_there = item and not (item.is_natural or target.sheet.is_broken(item))
    return None if is_there else f"{target.name} has no such thing to break."
