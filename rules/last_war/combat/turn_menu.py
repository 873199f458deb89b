"""A turn laid out as choices."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.common.battlefield import feet_between
from rules.common.moving.doors import door_label, doors_beside
from rules.common.moving.moves import move_choice
from rules.engine.menu import Blank, Choice, Fragment, Menu, Option
from rules.engine.odds import percent
from rules.last_war.combat.actions import (
    ESCAPES,
    LONGEST_PLEA,
    Deed,
    Doing,
    hold_on,
    objection,
    price,
    price_objection,
    target_objection,
)
from rules.last_war.combat.board import War
from rules.last_war.combat.feats import MOST_BOUGHT, Feat, Means, feat_of, repertoire, top_tier, use_objection
from rules.last_war.combat.fighter import Fighter
from rules.last_war.combat.holds_and_mounts import keeps_up, kept_by
from rules.last_war.combat.revival import revival_chance
from rules.last_war.combat.rolls import check
from rules.last_war.combat.targeting import caught, eligible, feet_left, in_reach, walkable_area
from rules.last_war.presentation import odds as outlook
from rules.last_war.sheet.items import UNARMED
from rules.last_war.sheet.techniques import Spell

_AFTERWARDS = Choice("After the Action", [Option("End turn", {"goes_on": False}), Option("Go on", {"goes_on": True})])
_PLEA = Blank("plea", "What do you ask for?", high=LONGEST_PLEA)
_PRICES = {"bonus_action": "Bonus Action", "strike": "Partner Strike, 1 Stamina"}
_FOR_ALLIES: dict[Doing, tuple[str, str]] = {
    "revive": ("Revive", "Spends Hope, and no Action"),
    "release": ("Break a hold", "Action"),
    "douse": ("Put out flames", "Action"),
    "mount": ("Mount", "5 ft"),
    "give_hope": ("Give Hope", "Free. It leaves you Doomed"),
}


def turn_menu(board: War, me: Fighter) -> Menu:
    options = [replace(one, sets={"commands": False} | one.sets) for one in _deeds(board, me, me)]
    if (beast := board.companion(me)) and not (beast.done or beast.is_helpless):
        orders = Choice("Action", list(_deeds(board, me, beast)))
        command = Option(f"Command {beast.name}", {"commands": True}, f"What does {beast.name} do?", then=orders)
        options += [command] * bool(orders.offered)
    if me.action and me.has_usable_hope:
        sets = {"commands": False, "do": "intervene"}
        options.append(Option("Intervention", sets, "Spends Hope", blanks=[_PLEA]))
    choice = Choice("Action", [*options, Option("End turn", {"commands": False, "do": "end"})])
    left = [*["Action"] * me.action, *["Bonus Action"] * me.bonus, f"{feet_left(board, me)} ft"]
    return Menu(", ".join(left), "LW-16", [choice, _AFTERWARDS] if me.action else [choice])


def _deeds(board: War, me: Fighter, actor: Fighter) -> Iterator[Option]:
    has_blade = any(weapon.reach <= 10 for weapon in actor.sheet.weapons[:-1])
    for key, means in repertoire(actor).items():
        feat = feat_of(actor, means)
        cost = price(actor, "use", feat)
        if not (price_objection(me, cost) or (means == UNARMED and has_blade) or _is_idle(board, actor, feat)):
            yield _use(board, actor, means, {"do": "use", "what": key}, cost)
    yield from _moves(board, me, actor)
    yield from _for_allies(board, me, actor)
    for name in kept_by(board, actor):
        yield Option(f"End {name}" if keeps_up(actor, name) else "Let go", {"do": "let_go", "what": name}, "Free")


def _is_idle(board: War, actor: Fighter, feat: Feat) -> bool:
    """A cure that nobody needs would only crowd a phone."""
    is_cure = bool(feat.effects) and all(effect.does == "cure" for effect in feat.effects)
    return is_cure and not any(one.has(cure.about) for one in eligible(board, actor, feat) for cure in feat.effects)


def _use(board: War, actor: Fighter, means: Means, sets: Fragment, cost: str) -> Option:
    feat = feat_of(actor, means)
    hint = " · ".join(filter(None, [_PRICES.get(cost), outlook.terms(board, actor, feat)]))
    if why_not := use_objection(actor, means):
        return Option(feat.name, sets, hint, why_not)
    targets = Choice("Target", list(_targets(board, actor, means, feat)))
    if not targets.options:
        return Option(feat.name, sets, hint, "Nobody is in reach.")
    if not feat.reach and len(targets.options) == 1:
        (only,) = targets.options
        return Option(feat.name, sets | only.sets, hint, then=only.then, odds=only.odds)
    return Option(feat.name, sets, hint, then=targets)


def _targets(board: War, actor: Fighter, means: Means, feat: Feat) -> Iterator[Option]:
    candidates = eligible(board, actor, feat) if feat.reach else [actor]
    for one in sorted(candidates, key=lambda one: (not one.is_up, feet_between(actor, one))):
        if not target_objection(board, actor, feat, one.id):
            hints = ["moves first"] * (not in_reach(board, actor, one, feat.reach))
            hints += [f"catches {len(caught(board, actor, feat, one))}"] if feat.area else []
            odds, powers = outlook.of_feat(board, actor, feat, one), _powers(board, actor, means, one)
            yield Option(one.name, {"target": one.id}, ", ".join(hints), piece=one.id, then=powers, odds=odds)
    for id, thing in board.objects.items():
        if not target_objection(board, actor, feat, id):
            odds, powers = outlook.of_battering(board, actor, feat, thing), _powers(board, actor, means, None)
            hint = f"{thing.component.marks} of {thing.component.integrity} marks, if in reach"
            yield Option(thing.component.name, {"target": id}, hint, then=powers, odds=odds)


def _powers(board: War, actor: Fighter, spell: Means, target: Fighter | None) -> Choice | None:
    """LW-33, LW-36: each tier, and under it each number of extra dice."""
    if not isinstance(spell, Spell):
        return None

    def option(label: str, sets: Fragment, feat: Feat, then: Choice | None = None) -> Option:
        odds = outlook.of_feat(board, actor, feat, target) if target else ""
        return Option(label, sets, outlook.terms(board, actor, feat, feat.resolution != "attack"), then=then, odds=odds)

    def extras(tier: int) -> Choice | None:
        counts = [buy for buy in range(MOST_BOUGHT + 1) if not use_objection(actor, spell, tier, buy)]
        options = [option(f"{buy or 'No'} extra", {"buy": buy}, feat_of(actor, spell, tier, buy)) for buy in counts]
        return Choice("Channel dice", options) if options[1:] else None

    tiers = [tier for tier in range(spell.tier, top_tier(actor, spell) + 1) if not use_objection(actor, spell, tier)]
    if len(tiers) == 1:
        return extras(spell.tier)
    options = [
        option(f"Tier {tier}", {"tier": tier * (tier > spell.tier)}, feat_of(actor, spell, tier), extras(tier))
        for tier in tiers
    ]
    return Choice("Tier", options)


def _moves(board: War, me: Fighter, actor: Fighter) -> Iterator[Option]:
    commands = actor is not me
    friends = [one for one in board.seen_by(actor) if one.side == actor.side and one.at != actor.at]
    for do, label in (("move", "Move"), ("dash", "Dash"))[: 2 - commands]:
        footing, cost = walkable_area(board, actor, do == "dash"), price(actor, do, None)
        if footing.allowance and not price_objection(me, cost) and (where := move_choice(footing, friends)).offered:
            feet = f"up to {feet_left(board, actor, do == 'dash')} ft"
            yield Option(
                label, {"do": do}, f"{_PRICES.get(cost, 'Action')}, {feet}" if cost else feet.capitalize(), then=where
            )
    shifts: tuple[Doing, ...] = ("stand", "dismount")
    for shift in shifts:
        if not objection(board, me, Deed(do=shift, commands=commands)):
            yield Option(shift.title(), {"do": shift}, "5 ft")
    for door in () if commands else doors_beside(board, me.at):
        yield Option(door_label(board, door), {"do": "door", "what": door.id}, "Free")


def _for_allies(board: War, me: Fighter, actor: Fighter) -> Iterator[Option]:
    allies = [one for one in board.fighters.values() if one.side == me.side]
    for do, (label, hint) in _FOR_ALLIES.items():
        deed = Deed(do=do, commands=actor is not me, what=ESCAPES[0])
        able = [one for one in allies if not objection(board, me, replace(deed, target=one.id))]
        if able:
            yield Option(label, {"do": do}, hint, then=Choice("Who", [_ally(board, actor, do, one) for one in able]))


def _ally(board: War, actor: Fighter, do: str, ally: Fighter) -> Option:
    option = Option(ally.name, {"target": ally.id}, piece=ally.id)
    if do == "revive":
        return replace(option, odds=f"{percent(revival_chance(board, ally))} to return")
    if do == "release" and (hold := hold_on(ally)):
        dice = [check(actor, skill, board.switches) for skill in ESCAPES]
        tests = [
            Option(
                one.skill.title(), {"what": one.skill}, one.formula, odds=f"{percent(one.chance(hold.escape))} to pass"
            )
            for one in dice
        ]
        return replace(option, hint=f"TN {hold.escape}", then=Choice("Skill", tests))
    return option
