from msgspec.structs import replace

from rules.common.documents import plain, typed
from rules.common.things import Thing, stacked
from rules.engine.errors import Illegal
from rules.last_war.combat.attacks import Defend, Recoil, RollDamagePool
from rules.last_war.combat.damage import total_buffer
from rules.last_war.combat.defenses import ChooseDefense, DefenseChoice, IncomingThreat
from rules.last_war.combat.feats import feat_of
from rules.last_war.combat.hits import RollDefense
from rules.last_war.combat.upkeep import SpellUpkeep
from rules.last_war.downtime.spells import CastUnlearned, UseAbility
from rules.last_war.sheet.conditions import SustainedSpell
from rules.last_war.sheet.items import Weapon
from rules.last_war.sheet.skills import AFFINITY_OF, PHYSICAL_DEFENSES
from rules.last_war.sheet.techniques import Spell
from tests.rules.drivers.last_war.units import play, sheet_of, staged, state


def _always(effects):
    return [{"effects": effects}]


def _leaning(unit, skill):
    effects = [{"does": edge, "about": skill} for edge in ("advantage", "disadvantage") if unit.get(edge)]
    return [*effects, {"does": "steps", "about": skill, "amount": unit.get("steps", 0)}]


def _supplemented(sheet, unit, skill):
    """Each die from a source of its own."""
    aids = [
        {
            "id": f"aid{n}",
            "name": f"Aid {n}",
            "abilities": _always([{"does": "supplement", "about": skill, "amount": size}]),
        }
        for n, size in enumerate(unit.get("extra_dice", []))
    ]
    sheet["things"] = plain(stacked(Thing(aid["name"], kind="supply", entry=aid) for aid in aids))


def _attacker(unit):
    skill = unit.get("skill", "force")
    sheet = sheet_of({"affinity_die": 8} | unit, skill)
    extra = {"does": "damage_die", "about": unit.get("extra_type", unit.get("type", "wound"))}
    sheet["abilities"] = _always(_leaning(unit, skill) + [extra | {"amount": n} for n in unit.get("extra_dice", [])])
    return sheet


def _defender(unit):
    method = unit.get("defense", "none").replace("none", "evade")
    sheet = sheet_of({"affinity_die": 8} | unit, method)
    kinds = [{"does": does, "about": about} for does in ("weak", "resist", "immune") for about in unit.get(does, [])]
    sheet["abilities"] = _always(kinds + _leaning(unit, method))
    sheet["nature"] |= {"movement": unit.get("movement", 30)}
    sheet["gear"] = {"armor": {"id": "armor", "name": "Armor", "support": unit.get("armor_die", 4)}}
    if unit.get("block_die"):
        sheet["gear"]["shield"] = {"id": "shield", "name": "Shield", "die": unit["block_die"]}
    _supplemented(sheet, unit, method)
    if unit.get("condition") in ("stunned", "unconscious"):
        sheet["vitals"]["conditions"] = [{"name": unit["condition"]}]
    sheet["vitals"]["active"] = [{"name": "Buffer", "effects": [{"does": "buffer", "amount": unit.get("buffer", 0)}]}]
    return sheet


def _watched(live):
    """Every step that finishes, in order."""
    ran, step = [], live.step

    def watching():
        top = live.fight.agenda[-1:]
        happened = step()
        ran.extend(top * happened)
        return happened

    live.step = watching
    return ran


def _stopping_after(live, kind):
    """The case ends with the first step of that kind, before anything that it leads to."""
    step = live.step

    def stopping():
        is_last = live.fight.agenda and isinstance(live.fight.agenda[-1], kind)
        happened = step()
        if happened and is_last:
            live.fight.agenda.clear()
        return happened

    live.step = stopping


def _totals(live, owner):
    return sum(rolled.total for rolled in live.rolled if rolled.roll.owner == owner)


def attack(case):
    given = case["given"]
    ours, theirs = given.get("attacker", {}), given.get("defender", {})
    live = staged(attacker=_attacker(ours), defender=_defender(theirs))
    board, skill = live.board, ours.get("skill", "force")
    board.round, (attacker, defender) = 1, board.fighters.values()
    defender.reaction = "surprised" if theirs.get("condition") == "surprised" else "ready"
    defender.bought = {method: tuple(sizes) for method, sizes in theirs.get("bought", {}).items()}
    weapon = Weapon(
        id="weapon", name="Weapon", skill=skill, affinity=AFFINITY_OF[skill], type=ours.get("type", "wound")
    )
    dice, allowed = tuple(ours.get("weapon_dice", [6])), tuple(given.get("allowed", PHYSICAL_DEFENSES))
    feat = replace(feat_of(attacker, weapon), dice=dice, defenses=allowed)
    guard, before = DefenseChoice(theirs.get("defense", "none"), theirs.get("buy", 0)), defender.resolve
    # A refused case lists no dice, so its answer is put to the question before any pool is rolled.
    if objection := ChooseDefense("defender", "defender", IncomingThreat("attacker", feat, 0)).objection(board, guard):
        raise Illegal(objection)
    live.fight.agenda.append(RollDamagePool("attacker", feat, ("defender",)))
    ran = _watched(live)
    _stopping_after(live, RollDefense)
    play(live, case, lambda question: guard)
    (attacker, defender), threat = live.board.fighters.values(), next(s.threat for s in ran if isinstance(s, Defend))
    return {
        "pool": threat.total,
        "critical": threat.is_critical,
        "defense_total": _totals(live, "defender"),
        "hit": all(event.for_gm.rule != "LW-24" for event in live.events),
        "damage": before - defender.resolve,
        "damaging_hit": defender.resolve < before,
        "attacker_tallies": sum(attacker.tallies.values()),
        "defender_tallies": sum(defender.tallies.values()),
        "buffer": total_buffer(defender),
    } | {pool: getattr(defender, pool) for pool in ("resolve", "stamina", "mana")}


def _caster(given, spell):
    # Invoke would tie the casting Affinity to Spirit, which the case gives apart.
    sheet = sheet_of({"affinity_die": 8} | given, spell["skill"])
    sheet["abilities"] = _always(
        _leaning(given, spell["skill"]) + [{"does": "living_focus"}] * given.get("living_focus", 0)
    )
    sheet["learning"]["spells"] = [spell] * given.get("learned", True)
    _supplemented(sheet, given, spell["skill"])
    if given.get("focus"):
        sheet["gear"] = {"focus": {"id": "focus", "name": "Focus", "tier": given["focus"]}}
    return sheet


def cast(case):
    given = case["given"]
    kind, base, buy = given.get("kind", "damage"), given.get("tier", 1), given.get("buy", 0)
    tier, resolution = given.get("cast_tier", base), {"damage": "attack", "upkeep": "automatic"}.get(kind, kind)
    spell = {"id": "spell", "name": "Spell", "skill": "cunning", "tier": base, "die": given.get("spell_die", 8)}
    spell |= {"resolution": resolution, "extra_dice": True, "persistent": kind == "upkeep"}
    if kind == "upkeep":
        step = SpellUpkeep("actor", "Spell")
    elif given.get("learned", True):
        step = UseAbility("actor", "spell-spell", "", tier, buy)
    else:
        step = CastUnlearned("actor", typed(spell, Spell), "text" if given.get("source") else "none", "", tier, buy)
    live = staged(step, actor=_caster(given, spell))
    before = live.board.fighters["actor"]
    before.sustained, mana, recoils = [SustainedSpell("Spell", tier)] * (kind == "upkeep"), before.mana, []
    _holding_back(live, recoils)
    play(live, case, lambda question: {"yes": True})
    actor, total = live.board.fighters["actor"], _totals(live, "actor")
    channel = next((rolled.roll.source.sizes[0] for rolled in live.rolled if rolled.roll.purpose == "channel"), None)
    return state(actor) | {
        "cost": mana - actor.mana,
        "channel_die": channel,
        "total": total,
        "success": not recoils and live.board.passed is not False,
        "recoil": sum(recoil.damage for recoil in recoils),
        "ended": not actor.sustained,
        "tallies": sum(actor.tallies.values()),
    }


def _holding_back(live, recoils):
    """A case gives the recoil as not yet applied."""
    step = live.step

    def holding():
        if live.fight.agenda and isinstance(live.fight.agenda[-1], Recoil):
            recoils.append(live.fight.agenda.pop())
        return step()

    live.step = holding


PROCEDURES = {"attack": attack, "cast": cast}
