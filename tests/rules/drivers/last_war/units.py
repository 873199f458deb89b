"""A case's units as sheets, and a case played on the live engine with its dice typed in."""

from random import Random

from rules.common.setup import Entrant, Setup
from rules.engine.live import Live
from rules.engine.maps import BattleMap
from rules.last_war.sheet.skills import AFFINITIES, AFFINITY_OF
from rules.registry import SYSTEMS
from tests.rules.drivers.script import Dice

SYSTEM = SYSTEMS["last-war"]
FIELD = BattleMap(12, 12)
_VITALS = ("resolve", "stamina", "mana", "fatigue", "piety", "corruption", "near_death", "dead")
_STATE = (*_VITALS, "hope")


def sheet_of(unit, skill=None):
    """With `skill`, that Skill has `skill_die`, and its Affinity `affinity_die` without changing any pool."""
    affinities = {name: unit.get(name, 8) for name in AFFINITIES}
    award = [{"does": "award", "amount": unit["award"] - 1}] if "award" in unit else []
    sheet = {
        "affinities": affinities,
        "origin": {"race": {"id": "folk", "name": "Folk", "abilities": [{"effects": award}]}},
        "learning": {"techniques": [{"id": f"t{n}", "name": f"Knack {n}"} for n in range(unit.get("slots", 0))]},
        "nature": {key: unit[key] for key in ("max_resolve", "max_stamina", "max_mana") if key in unit},
        "vitals": {"hope": unit.get("hope", not unit.get("dead"))} | {key: unit[key] for key in _VITALS if key in unit},
    }
    if skill:
        sheet["skills"] = {skill: unit.get("skill_die", 8)}
    if skill and "affinity_die" in unit:
        before = SYSTEM.sheet(sheet)
        sheet["nature"] = {key: getattr(before, key) for key in ("max_resolve", "max_stamina", "max_mana")}
        affinities[AFFINITY_OF[skill]] = unit["affinity_die"]
    return sheet


def staged(*steps, **sheets):
    """Everyone is of the party, in a row, and types their own dice."""
    entrants = tuple(Entrant(id, id, "party", sheet, (n, 0)) for n, (id, sheet) in enumerate(sheets.items()))
    fight = SYSTEM.interlude(Setup(SYSTEM.id, FIELD, entrants), steps)
    return Live(SYSTEM.codec, FIELD, fight, Random(0), lambda owner: True)


def play(live, case, answer=lambda question: None, dice=None):
    """`answer` gives the case's answer to a question, or None for the suggestion."""
    script = dice or Dice(case.get("dice", {}))
    live.advance()
    while live.prompts:
        prompt = live.prompts[0]
        if not prompt.question:
            rolls = prompt.rolls.values()
            live.roll(prompt.token, [script.throw(f"{roll.owner}.{roll.purpose}", roll.source) for roll in rolls])
        elif (given := answer(prompt.question)) is None:
            live.pick(prompt.token, {})
        else:
            live.answer(prompt.token, given)
        live.advance()
    script.assert_spent()
    return live


def state(fighter):
    flags = {"doomed": fighter.is_doomed, "unconscious": fighter.is_unconscious}
    return {name: getattr(fighter, name) for name in _STATE} | flags
