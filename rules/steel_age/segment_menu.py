"""A segment's actions as a menu, with the reason against each that isn't legal."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

import msgspec

from rules.engine.geometry import direction, squares_apart
from rules.engine.maps import square_name
from rules.engine.menu import Choice, Option
from rules.steel_age import actions
from rules.steel_age.actions import Action
from rules.steel_age.board import Battle
from rules.steel_age.fighter import Fighter
from rules.steel_age.finishing import is_at_mercy
from rules.steel_age.movement import Footing
from rules.steel_age.rescue import stabilize_mark
from rules.steel_age.shots import cover_against, feet_between
from rules.steel_age.workings import can_receive, threshold_of


def squares(board: Battle, me: Fighter, withdrawing: bool = False) -> Choice:
    enemies, options = board.hostiles(me), []
    ways = Footing(board, me, withdrawing).ways()
    for square in sorted(ways, key=lambda square: (squares_apart(me.at, square), square)):
        label = f"{square_name(square)}: {squares_apart(me.at, square) * 5} ft {direction(me.at, square)}"
        if met := [enemy.name for enemy in enemies if enemy.at in board.grid.steps[square]]:
            label += f", next to {' and '.join(met)}"
        options.append(Option(label, {"to": square}, path=ways[square]))
    return Choice("Where to", options)


def perk_choice(me: Fighter, ranged: bool) -> Choice | None:
    perks = [Option(perk.name, {"perk": perk.id}, perk.bonuses.summary) for perk in actions.perks_of(me, ranged)]
    return Choice("Perk", [Option("No perk", {"perk": ""}), *perks]) if perks else None


class SegmentMenu:
    def __init__(self, board: Battle, me: Fighter) -> None:
        self.board, self.me = board, me

    def choice(self) -> Choice:
        return Choice("Action", [*self._second_segment(), self._move(), *self._bow(), *self._workings(), *self._rest()])

    def _plain(self, label: str, action: Action, hint: str = "", then: Choice | None = None) -> Option:
        sets = {name: value for name, value in msgspec.to_builtins(action).items() if name != "perk"}
        return Option(label, sets, hint, action.objection(self.board, self.me), then=then)

    def _targets(
        self,
        others: Iterable[Fighter],
        action: Callable[[str], Action],
        hint: Callable[[Fighter], str],
        then: Choice | None = None,
    ) -> Choice:
        options = []
        for other in sorted(others, key=lambda other: feet_between(self.me, other)):
            objection = action(other.id).objection(self.board, self.me)
            options.append(
                Option(
                    other.name, {"target": other.id}, "" if objection else hint(other), objection, other.id, then=then
                )
            )
        return Choice("Target", options)

    def _aimed(
        self, label: str, sets: dict[str, str], hint: str, objection: str | None, then: Choice, nobody: str
    ) -> Option:
        objection = objection or (None if then.offered else nobody)
        return Option(label, dict(sets), hint, objection, then=None if objection else then)

    def _second_segment(self) -> Iterator[Option]:
        me, task = self.me, self.me.task
        if not task:
            return
        target = self.board.fighters[task.target]
        if task.working:
            yield self._plain(f"Complete {task.working.name}", actions.Complete(), "Anything else breaks it off")
        elif task.kind == "aim":
            yield self._plain(
                f"Release at {target.name}", actions.Release(), self._shot_hint(target), perk_choice(me, True)
            )
        else:
            yield self._plain(f"Finish tending {target.name}", actions.Stabilize(target.id), self._mark_hint(target))

    def _move(self) -> Option:
        hint, where = f"Up to {self.me.squares_a_move * 5} ft", squares(self.board, self.me)
        return self._aimed(
            "Move", {"do": "move"}, hint, actions.stuck_objection(self.me), where, "There is nowhere to go."
        )

    def _shot_hint(self, target: Fighter) -> str:
        cover = cover_against(self.board, self.me, target)
        return f"{feet_between(self.me, target)} ft" + (f", {cover.label.lower()}" if cover.value else "")

    def _mark_hint(self, patient: Fighter) -> str:
        return f"CM {stabilize_mark(self.board, self.me, patient)}"

    def _bow(self) -> Iterator[Option]:
        board, me = self.board, self.me
        if not me.sheet.gear.bow:
            return
        enemies, objection, nobody = board.hostiles(me), actions.bow_objection(me), "No enemy is in sight."
        targets = self._targets(enemies, actions.Aim, self._shot_hint)
        yield self._aimed("Aim", {"do": "aim"}, "Release next segment", objection, targets, nobody)
        if "snap_shots" in board.switches:
            others = [
                enemy for enemy in enemies if not (me.task and me.task.kind == "aim" and me.task.target == enemy.id)
            ]
            targets = self._targets(others, actions.Release, self._shot_hint, perk_choice(me, True))
            yield self._aimed("Release unaimed", {"do": "release"}, "", objection, targets, nobody)
        if me.sheet.gear.bow.reload:
            yield self._plain("Reload", actions.Reload(), f"{me.reloads_due} to go")

    def _workings(self) -> Iterator[Option]:
        board, me = self.board, self.me
        for working in me.sheet.workings:
            others = [
                o
                for o in board.fighters.values()
                if can_receive(working, o) and (o.side != me.side) == bool(working.resist)
            ]
            targets = self._targets(
                others, partial(actions.Cast, working.id), lambda other: f"{feet_between(me, other)} ft"
            )
            risk = ". Past the Strain Threshold: risks backlash" * (
                me.total_strain + working.tier > threshold_of(board, me)
            )
            sets, objection = {"do": "cast", "working": working.id}, actions.working_objection(me, working)
            yield self._aimed(
                f"Cast {working.name}",
                sets,
                working.summary + risk,
                objection,
                targets,
                "No target is in range and sight.",
            )

    def _rest(self) -> Iterator[Option]:
        board, me = self.board, self.me
        tending = me.task.target if me.task and me.task.kind == "stabilize" else ""
        if bleeding := [one for one in board.fighters.values() if one.life == "bleeding" and one.id != tending]:
            targets = self._targets(bleeding, actions.Stabilize, self._mark_hint)
            yield self._aimed(
                "Stabilize", {"do": "stabilize"}, "Two segments", None, targets, "Nobody adjacent is Bleeding Out."
            )
        if victims := [
            one
            for one in board.fighters.values()
            if one.side != me.side and is_at_mercy(one) and board.can_touch(me, one)
        ]:
            targets = self._targets(victims, actions.Finish, lambda _: "")
            yield self._aimed(
                "Finish off", {"do": "finish"}, "The GM confirms it", None, targets, "It takes a lethal weapon."
            )
        if "restrained" in me.conditions:
            yield self._plain("Break free", actions.BreakFree())
        for door in actions.doors_beside(board, me.at):
            yield self._plain(
                "Shut the door" if door.id in board.grid.opened else "Open the door", actions.Door(door.id)
            )
        yield self._plain("Take Cover", actions.TakeCover(), "Low cover becomes solid")
        if "prone" in me.conditions:
            yield self._plain("Stand", actions.Stand())
        else:
            yield self._plain("Go Prone", actions.GoProne(), "Partial cover")
        yield self._plain("Wait", actions.Wait())
