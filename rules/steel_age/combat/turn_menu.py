"""A segment's actions as a menu, with the reason against each that isn't legal."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

import msgspec
from msgspec.structs import replace

from rules.common.abilities.actions import ability_options
from rules.common.battlefield import feet_between
from rules.common.moving.doors import door_label, doors_in_reach
from rules.common.moving.locks import lock_offers
from rules.common.moving.moves import move_choice
from rules.common.spacing import squares_around
from rules.engine.menu import Choice, Option
from rules.steel_age.combat import actions
from rules.steel_age.combat.actions import Action
from rules.steel_age.combat.board import SteelAgeBoard
from rules.steel_age.combat.consumables import UseThing, throwables
from rules.steel_age.combat.fighter import Fighter
from rules.steel_age.combat.killing import is_at_mercy
from rules.steel_age.combat.movement import walkable_area
from rules.steel_age.combat.panic import rally_roll, shaken_near
from rules.steel_age.combat.perks import perks_of
from rules.steel_age.combat.readying import ready_options
from rules.steel_age.combat.rescue import stabilize_mark, tending_roll
from rules.steel_age.combat.shots import cover_against
from rules.steel_age.combat.spells import SURROUNDINGS, can_receive, threshold_of
from rules.steel_age.presentation import odds
from rules.steel_age.sheet.entries import Working


def with_perks(option: Option, me: Fighter, ranged: bool, odds_with: Callable[[str], str]) -> Option:
    """The odds go on each perk if there are any to choose from, and on the option itself if not."""
    if option.objection:
        return option
    perks = [
        Option(perk.name, {"perk": perk.id}, perk.effects_in_brief, odds=odds_with(perk.id))
        for perk in perks_of(me, ranged)
    ]
    if not perks:
        return replace(option, odds=odds_with(""))
    return replace(option, then=Choice("Perk", [Option("No perk", {"perk": ""}, odds=odds_with("")), *perks]))


def _leading_to(
    label: str, sets: dict[str, str], hint: str, objection: str | None, then: Choice, nobody: str
) -> Option:
    objection = objection or (None if then.offered else nobody)
    return Option(label, dict(sets), hint, objection, then=None if objection else then)


class SegmentMenu:
    def __init__(self, board: SteelAgeBoard, me: Fighter) -> None:
        self.board, self.me = board, me
        self.seen = sorted(board.seen_by(me), key=lambda other: feet_between(me, other))
        self.enemies = [other for other in self.seen if other.side != me.side and other.is_up]

    def choice(self) -> Choice:
        casts = [self._cast(working) for working in self.me.sheet.workings if not working.ritual]
        abilities = ability_options(self.board, self.me, {"do": "ability"}, "One segment")
        attacks = *self._bow(), *casts, *abilities, *self._throws()
        return Choice("Action", [*self._second_segment(), self._move(), *attacks, *self._mercy(), *self._rest()])

    def _plain(self, label: str, action: Action, hint: str = "") -> Option:
        sets = {name: value for name, value in msgspec.to_builtins(action).items() if name != "perk"}
        return Option(label, sets, hint, action.objection(self.board, self.me))

    def _targets(
        self, others: Iterable[Fighter], action: Callable[[str], Action], describe: Callable[[Option, Fighter], Option]
    ) -> Choice:
        options = []
        for other in others:
            option = Option(
                other.name,
                {"target": other.id},
                objection=action(other.id).objection(self.board, self.me),
                piece=other.id,
            )
            options.append(option if option.objection else describe(option, other))
        return Choice("Target", options)

    def _as_shot(self, option: Option, target: Fighter, aimed: bool = True, now: bool = True) -> Option:
        cover = cover_against(self.board, self.me, target)
        option = replace(
            option, hint=f"{feet_between(self.me, target)} ft" + (f", {cover.label.lower()}" if cover.value else "")
        )
        odds_with = partial(odds.of_shot, self.board, self.me, target, aimed=aimed)
        return with_perks(option, self.me, True, odds_with) if now else replace(option, odds=odds_with())

    def _as_cast(self, working: Working, option: Option, target: Fighter) -> Option:
        return replace(
            option,
            hint=option.hint or f"{feet_between(self.me, target)} ft",
            odds=odds.of_working(self.board, self.me, working, target),
        )

    def _as_tending(self, option: Option, patient: Fighter) -> Option:
        mark = stabilize_mark(self.board, self.me, patient)
        return replace(option, hint=f"CM {mark}", odds=odds.of_check(self.me, tending_roll(self.me), mark))

    def _second_segment(self) -> Iterator[Option]:
        if not (task := self.me.task):
            return
        target = self.board.fighters[task.target]
        if task.working:
            complete = self._plain(f"Complete {task.working.name}", actions.Complete(), "Anything else breaks it off")
            yield self._as_cast(task.working, complete, target)
        elif task.kind == "aim":
            yield self._as_shot(self._plain(f"Release at {target.name}", actions.Release()), target)
        else:
            yield self._as_tending(self._plain(f"Finish tending {target.name}", actions.Stabilize(target.id)), target)

    def _move(self) -> Option:
        fallen = [one for one in self.seen if one.side == self.me.side and one.life == "bleeding"]
        where = move_choice(walkable_area(self.board, self.me), fallen)
        hint = f"Up to {self.me.squares_a_move * 5} ft"
        return _leading_to(
            "Move", {"do": "move"}, hint, actions.stuck_objection(self.me), where, "There is nowhere to go."
        )

    def _bow(self) -> Iterator[Option]:
        me = self.me
        if not me.sheet.gear.bow:
            return
        objection, nobody = actions.bow_objection(me), "No enemy is in range and sight."
        targets = self._targets(self.enemies, actions.Aim, partial(self._as_shot, now=False))
        yield _leading_to("Aim", {"do": "aim"}, "Release next segment", objection, targets, nobody)
        if "snap_shots" in self.board.switches:
            others = [
                enemy
                for enemy in self.enemies
                if not (me.task and me.task.kind == "aim" and me.task.target == enemy.id)
            ]
            targets = self._targets(others, actions.Release, partial(self._as_shot, aimed=False))
            yield _leading_to("Release unaimed", {"do": "release"}, "", objection, targets, nobody)
        if me.sheet.gear.bow.reload:
            yield self._plain("Reload", actions.Reload(), f"{me.reloads_due} to go")

    def _cast(self, working: Working) -> Option:
        me, hint = self.me, working.summary
        others = [
            one for one in self.seen if can_receive(working, one) and (one.side != me.side) == bool(working.resist)
        ]
        others = [] if working.is_for_surroundings else others
        targets = self._targets(others, partial(actions.Cast, working.id), partial(self._as_cast, working))
        if not working.resist:
            around = Option(
                "The surroundings", {"target": SURROUNDINGS}, odds=odds.of_working(self.board, me, working, me)
            )
            targets = Choice("Target", [*targets.options, around])
        if me.total_strain + working.tier > threshold_of(self.board, me):
            hint += ". Past the Strain Threshold: it risks backlash"
        sets, objection = {"do": "cast", "working": working.id}, actions.working_objection(me, working)
        return _leading_to(f"Cast {working.name}", sets, hint, objection, targets, "No target is in range and sight.")

    def _throws(self) -> Iterator[Option]:
        for key, entry in throwables(self.me).items():
            thing = self.me.sheet.things[key]
            targets = self._targets(self.enemies, partial(actions.Throw, key), lambda option, _: option)
            hint, nobody = f"{entry.summary} · {thing.count} left", "No target is in range and sight."
            yield _leading_to(f"Throw {thing.name}", {"do": "throw", "thing": key}, hint, None, targets, nobody)

    def _mercy(self) -> Iterator[Option]:
        me = self.me
        if shaken := shaken_near(self.board, me):
            rally = self._plain("Rally", actions.Rally(), f"Steadies {', '.join(one.name for one in shaken)}")
            yield replace(rally, odds=odds.of_check(me, rally_roll(me), self.board.options.morale_mark))
        tending = me.task.target if me.task and me.task.kind == "stabilize" else ""
        if bleeding := [one for one in self.seen if one.life == "bleeding" and one.id != tending]:
            targets = self._targets(bleeding, actions.Stabilize, self._as_tending)
            yield _leading_to(
                "Stabilize", {"do": "stabilize"}, "Two segments", None, targets, "Nobody adjacent is Bleeding Out."
            )
        if victims := [
            one for one in self.seen if one.side != me.side and is_at_mercy(one) and self.board.can_touch(me, one)
        ]:
            targets = self._targets(victims, actions.Finish, lambda option, _: option)
            yield _leading_to(
                "Finish off", {"do": "finish"}, "The GM confirms it", None, targets, "It takes a lethal weapon."
            )

    def _rest(self) -> Iterator[Option]:
        board, me = self.board, self.me
        if "restrained" in me.conditions:
            yield self._plain("Break free", actions.BreakFree())
        yield from UseThing.options(board, me, {"do": "use"}, "One segment")
        yield from ready_options(me)
        for door in doors_in_reach(board, me):
            yield self._plain(door_label(board, door), actions.Door(door.id))
        for lock in lock_offers(board, me):
            yield replace(self._plain(lock.label, actions.WorkLock(lock.task, lock.door)), odds=lock.odds)
        # Where some of the map is unseen, the barred option would tell that there is cover somewhere.
        grid, is_all_seen = board.grid, not (board.known_ground or board.grid.fog)
        if grid.cover and (is_all_seen or not grid.cover.isdisjoint(squares_around(grid, me))):
            yield self._plain("Take Cover", actions.TakeCover(), "Low cover becomes solid")
        if "prone" in me.conditions:
            yield self._plain("Stand", actions.Stand())
        else:
            yield self._plain("Go Prone", actions.GoProne(), "Partial cover")
        yield self._plain("Wait", actions.Wait())
