"""A turn's actions as a menu."""

from collections.abc import Callable, Iterator
from functools import cache

from msgspec.structs import replace

from rules.common.abilities.actions import ability_options
from rules.common.abilities.foreseeing import unless_it_reacts
from rules.common.battlefield import feet_between
from rules.common.drawing import draw_options
from rules.common.moving.doors import door_label, door_objection, doors_in_reach
from rules.common.moving.locks import lock_offers
from rules.common.moving.moves import move_choice
from rules.common.wording import counted
from rules.engine.menu import Blank, Choice, Fragment, Menu, Option
from rules.engine.odds import percent
from rules.last_war.combat.actions import (
    ESCAPE_SKILLS,
    MAX_PLEA_LENGTH,
    Action,
    ActionKind,
    cost_objection,
    easiest_hold,
    objection,
    target_objection,
    turn_cost,
)
from rules.last_war.combat.board import LastWarBoard
from rules.last_war.combat.bracing import enemy_bracing, force_check
from rules.last_war.combat.feats import (
    MAX_DICE_BOUGHT,
    Feat,
    Usable,
    exploiting_dice,
    extra_dice,
    feat_of,
    max_spell_tier,
    usables_of,
    use_objection,
)
from rules.last_war.combat.fighter import Fighter
from rules.last_war.combat.handling import handling_test
from rules.last_war.combat.holds_and_mounts import is_sustaining, sustained_by
from rules.last_war.combat.movement import feet_left, walkable_area
from rules.last_war.combat.revival import revival_chance
from rules.last_war.combat.rolls import skill_check
from rules.last_war.combat.special_moves import special_options
from rules.last_war.combat.targeting import eligible_targets, fighters_in_area, in_reach
from rules.last_war.presentation import odds
from rules.last_war.sheet.gear import GEAR
from rules.last_war.sheet.items import UNARMED
from rules.last_war.sheet.techniques import Spell

_AFTERWARDS = Choice("After the Action", [Option("End turn", {"goes_on": False}), Option("Go on", {"goes_on": True})])
_PLEA = Blank("plea", "What do you ask for?", high=MAX_PLEA_LENGTH)
_COST_LABELS = {"bonus_action": "Bonus Action", "strike": "Partner Strike, 1 Stamina"}
_FOR_ALLIES: dict[ActionKind, tuple[str, str]] = {
    "revive": ("Revive", "Spends Hope, and no Action"),
    "release": ("Break a hold", "Action"),
    "douse": ("Put out flames", "Action"),
    "mount": ("Mount", "{shift} ft"),
    "give_hope": ("Give Hope", "Free. It leaves you Doomed"),
}


def turn_menu(board: LastWarBoard, me: Fighter) -> Menu:
    options = [replace(option, sets={"commands": False} | option.sets) for option in _action_options(board, me, me)]
    if me.action and (moves := list(special_options(board, me))):
        names = ", ".join(dict.fromkeys(move.label.split()[0].lower() for move in moves))
        options.append(
            Option("Other moves", {"commands": False, "do": "special"}, f"Action: {names}", then=Choice("Move", moves))
        )
    if (companion := board.companion(me)) and not (companion.done or companion.is_helpless):
        orders = Choice("Action", list(_action_options(board, me, companion)))
        command = Option(
            f"Command {companion.name}", {"commands": True}, f"What does {companion.name} do?", then=orders
        )
        if orders.offered:
            options.append(command)
    if me.action and me.has_usable_hope:
        sets = {"commands": False, "do": "intervene"}
        options.append(Option("Intervention", sets, "Spends Hope", blanks=[_PLEA]))
    choice = Choice("Action", [*options, Option("End turn", {"commands": False, "do": "end"})])
    left = [name for name, is_left in (("Action", me.action), ("Bonus Action", me.bonus)) if is_left]
    left.append(f"{feet_left(board, me)} ft")
    return Menu(", ".join(left), "LW-16", [choice, _AFTERWARDS] if me.action else [choice])


def _action_options(board: LastWarBoard, me: Fighter, actor: Fighter) -> Iterator[Option]:
    has_blade = actor.sheet.has_blade
    for key, ability in usables_of(actor).items():
        feat = feat_of(actor, ability)
        cost = turn_cost(actor, "use", feat)
        if not (
            cost_objection(me, cost) or (ability == UNARMED and has_blade) or _is_needless_cure(board, actor, feat)
        ):
            yield _ability_option(board, actor, ability, {"do": "use", "what": key}, cost)
    if board.has_abilities and not cost_objection(me, cost := turn_cost(actor, "ability", None)):
        yield from ability_options(board, actor, {"do": "ability"}, _COST_LABELS.get(cost, "Action"))
    yield from _move_options(board, me, actor)
    if actor is me:
        yield from _transport_options(board, me)
        if me.dropped and me.action:
            yield Option("Pick up the weapon", {"do": "pick_up"}, "Action")
    yield from _ally_action_options(board, me, actor)
    if actor is me and not cost_objection(me, "bonus_action"):
        yield from draw_options(GEAR, _without_dropped(me), "Draw", {"do": "draw"}, "Bonus Action")
    for name in sustained_by(board, actor):
        yield Option(f"End {name}" if is_sustaining(actor, name) else "Let go", {"do": "let_go", "what": name}, "Free")


def _without_dropped(me: Fighter) -> Fighter:
    if not me.dropped:
        return me
    things = {key: thing for key, thing in me.sheet.things.items() if key != me.dropped}
    return replace(me, sheet=replace(me.sheet, things=things))


def _transport_options(board: LastWarBoard, me: Fighter) -> Iterator[Option]:
    for id, thing in board.objects.items():
        if thing.vehicle and not objection(board, me, Action(do="board", target=id)):
            yield Option(
                f"Board {thing.component.name}", {"do": "board", "target": id}, f"{board.options.shift_feet} ft"
            )
    if not objection(board, me, Action(do="handle")):
        dice, tn = handling_test(board, me)
        hint = f"Action: a Dash over any ground. Failure {'marks it' if me.aboard else 'throws you'}"
        label = "Drive hard" if me.aboard else "Ride hard"
        yield Option(label, {"do": "handle"}, hint, odds=f"{percent(dice.chance(tn))} to pass")


def _is_needless_cure(board: LastWarBoard, actor: Fighter, feat: Feat) -> bool:
    """Whether a feat is a cure that nobody needs, which would only crowd a phone's screen."""
    is_cure = bool(feat.effects) and all(effect.does == "cure" for effect in feat.effects)
    return is_cure and not any(
        target.suffers(cure.about) for target in eligible_targets(board, actor, feat) for cure in feat.effects
    )


def _ability_option(board: LastWarBoard, actor: Fighter, ability: Usable, sets: Fragment, cost: str) -> Option:
    feat = feat_of(actor, ability)
    hint = " · ".join(filter(None, [_COST_LABELS.get(cost), odds.feat_summary(board, actor, feat)]))
    if why_not := use_objection(actor, ability):
        return Option(feat.name, sets, hint, why_not)
    targets = Choice("Target", list(_target_options(board, actor, ability, feat)))
    if not targets.options:
        return Option(feat.name, sets, hint, "Nobody is in reach.")
    if not feat.reach and len(targets.options) == 1:
        (only,) = targets.options
        return Option(feat.name, sets | only.sets, hint, then=only.then, odds=only.odds)
    return Option(feat.name, sets, hint, then=targets)


def _target_options(board: LastWarBoard, actor: Fighter, ability: Usable, feat: Feat) -> Iterator[Option]:
    """A crowd has few different defenses, so the odds are worked out once for each."""
    chances, powers = cache(odds.against_any(board, actor, feat)), cache(_powers(board, actor, ability))
    candidates = eligible_targets(board, actor, feat) if feat.reach else [actor]
    for target in sorted(candidates, key=lambda fighter: (not fighter.is_up, feet_between(actor, fighter))):
        if not target_objection(board, actor, feat, target.id):
            hints = [] if in_reach(board, actor, target, feat.reach) else ["moves first"]
            hints += [f"catches {len(fighters_in_area(board, actor, feat, target))}"] if feat.area else []
            hints += [f"Exposed: +d{size}" for size in exploiting_dice(actor, feat, [target])]
            defense, sets = odds.known_defense(board, actor, feat, target), {"target": target.id}
            then = powers(defense, with_odds=True)
            outlook = chances(defense) + (unless_it_reacts(board, actor, target) if defense is not None else "")
            yield Option(target.name, sets, ", ".join(hints), piece=target.id, then=then, odds=outlook)
    for id, thing in board.objects.items():
        if not target_objection(board, actor, feat, id):
            hint = f"{thing.component.marks} of {counted(thing.component.integrity, 'mark')}"
            marking, then = odds.of_marking_object(board, actor, feat, thing), powers(None, with_odds=False)
            yield Option(thing.component.name, {"target": id}, hint, then=then, odds=marking)


def _powers(board: LastWarBoard, actor: Fighter, spell: Usable) -> Callable[..., Choice | None]:
    """Gives, for a defense, the choice of a spell's tier and under each tier of extra dice (LW-33, LW-36)."""
    if not isinstance(spell, Spell):
        return lambda defense, with_odds: None
    tiers = [
        tier for tier in range(spell.tier, max_spell_tier(actor, spell) + 1) if not use_objection(actor, spell, tier)
    ]

    @cache
    def counts(tier: int) -> list[int]:
        return [
            buy for buy in range(MAX_DICE_BOUGHT + 1) if not use_objection(actor, spell, tier, extra_dice(board, buy))
        ]

    @cache
    def casting(tier: int, buy: int) -> tuple[str, Callable[[odds.KnownDefense], str]]:
        feat = feat_of(actor, spell, tier, extra_dice(board, buy))
        return odds.feat_summary(board, actor, feat, feat.resolution != "attack"), odds.against_any(board, actor, feat)

    def choice(defense: odds.KnownDefense, with_odds: bool) -> Choice | None:
        def option(label: str, sets: Fragment, tier: int, buy: int, then: Choice | None = None) -> Option:
            summary, chances = casting(tier, buy)
            return Option(label, sets, summary, then=then, odds=chances(defense) if with_odds else "")

        def extras(tier: int) -> Choice | None:
            options = [option(f"{buy or 'No'} extra", {"buy": buy}, tier, buy) for buy in counts(tier)]
            return Choice("Channel dice", options) if options[1:] else None

        if len(tiers) == 1:
            return extras(spell.tier)
        options = [
            option(f"Tier {tier}", {"tier": tier if tier > spell.tier else 0}, tier, 0, extras(tier)) for tier in tiers
        ]
        return Choice("Tier", options)

    return choice


def _move_options(board: LastWarBoard, me: Fighter, actor: Fighter) -> Iterator[Option]:
    commands = actor is not me
    friends = [other for other in board.seen_by(actor) if other.side == actor.side and other.at != actor.at]
    for do in ("move",) if commands else ("move", "dash"):
        footing, cost = walkable_area(board, actor, do == "dash"), turn_cost(actor, do, None)
        if footing.allowance and not cost_objection(me, cost) and (where := move_choice(footing, friends)).offered:
            feet = f"up to {feet_left(board, actor, do == 'dash')} ft"
            yield Option(
                do.title(),
                {"do": do},
                f"{_COST_LABELS.get(cost, 'Action')}, {feet}" if cost else feet.capitalize(),
                then=where,
            )
    shifts: tuple[ActionKind, ...] = ("stand", "dismount")
    for shift in shifts:
        if not objection(board, me, Action(do=shift, commands=commands)):
            label = "Get off" if shift == "dismount" and actor.aboard else shift.title()
            yield Option(label, {"do": shift}, f"{board.options.shift_feet} ft")
    for door in () if commands else doors_in_reach(board, me):
        if not (bracer := enemy_bracing(board, me, door.id)):
            yield Option(
                door_label(board, door), {"do": "door", "what": door.id}, "Free", door_objection(board, me, door.id)
            )
        elif me.action:
            chance = force_check(board, me).chance(tn := bracer.sheet.affinities.might)
            sets = {"do": "barge", "what": door.id}
            yield Option("Force the braced door", sets, f"Action: Force at TN {tn}", odds=f"{percent(chance)} to pass")
    for lock in () if commands else lock_offers(board, me):
        why_not = objection(board, me, Action(do=lock.task, what=lock.door))
        yield Option(lock.label, {"do": lock.task, "what": lock.door}, "Action", why_not, odds=lock.odds)


def _ally_action_options(board: LastWarBoard, me: Fighter, actor: Fighter) -> Iterator[Option]:
    allies = [other for other in board.fighters.values() if other.side == me.side]
    for do, (label, hint) in _FOR_ALLIES.items():
        action = Action(do=do, commands=actor is not me, what=ESCAPE_SKILLS[0])
        able = [ally for ally in allies if not objection(board, me, replace(action, target=ally.id))]
        if able:
            yield Option(
                label,
                {"do": do},
                hint.format(shift=board.options.shift_feet),
                then=Choice("Who", [_ally_option(board, actor, do, other) for other in able]),
            )


def _ally_option(board: LastWarBoard, actor: Fighter, do: str, ally: Fighter) -> Option:
    option = Option(ally.name, {"target": ally.id}, piece=ally.id)
    if do == "revive":
        return replace(option, odds=f"{percent(revival_chance(board, ally))} to return")
    if do == "release" and (hold := easiest_hold(ally)):
        dice = [skill_check(actor, skill, board.switches) for skill in ESCAPE_SKILLS]
        tests = [
            Option(
                test.skill.title(),
                {"what": test.skill},
                test.formula,
                odds=f"{percent(test.chance(hold.escape))} to pass",
            )
            for test in dice
        ]
        return replace(option, hint=f"TN {hold.escape}", then=Choice("Skill", tests))
    return option
