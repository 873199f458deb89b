"""A turn laid out as choices."""

from collections.abc import Iterator

from rules.common.abilities.actions import ability_options
from rules.common.battlefield import FEET
from rules.common.drawing import draw_options
from rules.common.moving.doors import door_label, door_objection, doors_in_reach
from rules.common.moving.locks import lock_objection, lock_offers
from rules.common.moving.moves import move_choice
from rules.engine.menu import Blank, Choice, Menu, Option
from rules.engine.rolls import add_up
from rules.percentile.combat.actions import (
    LONGEST_HOW,
    Action,
    can_act,
    can_walk,
    needs_treating,
    objection,
    walkable_area,
)
from rules.percentile.combat.attack_rolls import attack_test, damage_of, defence_test, melee_defences, range_band
from rules.percentile.combat.board import PercentileBoard
from rules.percentile.combat.consumables import UseThing
from rules.percentile.combat.fighter import Fighter
from rules.percentile.combat.rolls import Test, skill_objection
from rules.percentile.presentation import odds
from rules.percentile.sheet.entries import Weapon
from rules.percentile.sheet.gear import GEAR
from rules.percentile.sheet.skills import SKILLS

_AFTERWARDS = Choice("Then", [Option("End turn", {"goes_on": False}), Option("Move", {"goes_on": True})])
_HOW = Blank("how", "How does it help?", high=LONGEST_HOW)


def turn_menu(board: PercentileBoard, me: Fighter) -> Menu:
    options = [*(_actions(board, me) if can_act(me) else ()), *_moves(board, me), *_free_actions(board, me)]
    choices = [Choice("Action", [*options, Option("End turn", {"do": "end"})])]
    if me.in_extra_action:
        return Menu("Extra Action", "PC-23", choices)
    if can_act(me) and not me.moved:
        return Menu("Move and Action", "PC-5", choices)
    text = "Stunned: no Action." if me.stunned else ""
    return Menu("Action" if can_act(me) else "Move", "PC-5", choices, text=text)


def _afterwards(me: Fighter) -> Choice | None:
    """Asked last of each Action, if the Move could still be used."""
    return _AFTERWARDS if not me.moved and (me.wounds or me.dropped) else None


def _leading_to(label: str, sets: dict[str, str], hint: str, then: Choice, otherwise: str) -> Option:
    return Option(label, sets, hint, then=then) if then.offered else Option(label, sets, hint, otherwise)


def _actions(board: PercentileBoard, me: Fighter) -> Iterator[Option]:
    weapons, after = me.weapons, _afterwards(me)
    has_blade = any(not weapon.is_ranged for weapon in weapons[:-1])
    for weapon in weapons[:-1] if has_blade else weapons:
        why_not = _why_no_target(me, weapon)
        targets = Choice("Target", list(_targets(board, me, weapon)))
        sets = {"do": "attack", "weapon": weapon.id}
        yield _leading_to(weapon.name, sets, f"Damage {add_up(damage_of(me, weapon))} + SL", targets, why_not)
    yield from ability_options(board, me, {"do": "ability"}, "Takes the Action")
    skills = sorted(
        (skill for skill in SKILLS if not skill_objection(me, skill)), key=lambda skill: -me.sheet.scores[skill]
    )
    tests = [Option(SKILLS[one], {"skill": one}, then=after, odds=_odds(board, me, one)) for one in skills]
    if tests:
        yield Option(
            "Assess",
            {"do": "assess"},
            f"A Test for {board.options.assess_gain} Advantage",
            then=Choice("Skill", tests),
            blanks=[_HOW],
        )
    ready = [
        Option(SKILLS[one], {"skill": one}, _guard(board, me, one), then=after)
        for one in melee_defences(me)
        if one in skills
    ]
    yield _leading_to(
        "Prepare",
        {"do": "prepare"},
        f"+{board.options.prepared_bonus} to one defence",
        Choice("Skill", ready),
        "No defence is left.",
    )
    patients = [one for one in board.seen_by(me) if one.side == me.side and needs_treating(one)]
    near = [one for one in patients if not objection(board, me, Action(do="treat", target=one.id))]
    if near:
        whom = [
            Option(one.name, {"target": one.id}, piece=one.id, then=after, odds=_odds(board, me, "heal"))
            for one in near
        ]
        yield Option("Treat", {"do": "treat"}, "A Heal Test", then=Choice("Patient", whom))
    for lock in lock_offers(board, me):
        refusal = lock_objection(board, me, lock.task, lock.door)
        yield Option(lock.label, {"do": lock.task, "door": lock.door}, "", refusal, then=after, odds=lock.odds)


def _odds(board: PercentileBoard, me: Fighter, skill: str) -> str:
    return odds.to_pass(Test.of(board, me, skill))


def _why_no_target(me: Fighter, weapon: Weapon) -> str:
    if not weapon.is_ranged:
        return "Nobody is in reach."
    if me.engaged and not weapon.pistol:
        return "Only a Pistol can shoot while Engaged."
    return "Nobody is both in sight and in range."


def _guard(board: PercentileBoard, me: Fighter, skill: str) -> str:
    return f"From {defence_test(board, me, skill).target}"


def _targets(board: PercentileBoard, me: Fighter, weapon: Weapon) -> Iterator[Option]:
    for enemy in sorted(board.seen_by(me), key=lambda one: not one.is_up):
        if objection(board, me, Action(do="attack", weapon=weapon.id, target=enemy.id)):
            continue
        hints, after = [f"Target {attack_test(board, me, enemy, weapon).target}"], _afterwards(me)
        if weapon.is_ranged and (band := range_band(board, me, enemy, weapon)):
            hints.append(band.label)
        elif not board.can_touch(me, enemy):
            hints.append("takes the Move")
            after = None
        chances = odds.of_attack(board, me, enemy, weapon)
        yield Option(enemy.name, {"target": enemy.id}, ", ".join(hints), piece=enemy.id, then=after, odds=chances)


def _moves(board: PercentileBoard, me: Fighter) -> Iterator[Option]:
    if can_walk(me):
        friends = [one for one in board.seen_by(me) if one.side == me.side and one is not me and needs_treating(one)]
        where = move_choice(walkable_area(board, me), friends)
        yield _leading_to("Move", {"do": "move"}, f"Up to {me.squares_a_move * FEET} ft", where, "There is no way out.")
    if me.prone and not me.moved:
        yield Option("Stand", {"do": "stand"}, "Takes the Move", objection(board, me, Action(do="stand")))
    if me.dropped and not me.moved:
        yield Option("Pick up weapon", {"do": "pick_up"}, "Takes the Move")


def _free_actions(board: PercentileBoard, me: Fighter) -> Iterator[Option]:
    yield from UseThing.options(board, me, {"do": "use"}, "Free", "Takes the Action" if can_act(me) else None)
    yield from draw_options(GEAR, me, "Draw", {"do": "draw"}, "Free")
    for door in doors_in_reach(board, me):
        yield Option(
            door_label(board, door), {"do": "door", "door": door.id}, "Free", door_objection(board, me, door.id)
        )
