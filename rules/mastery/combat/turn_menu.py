"""A turn's actions as a menu."""

from collections.abc import Iterable, Iterator

from rules.common.battlefield import FEET, feet_between
from rules.common.moving.doors import door_label, doors_beside
from rules.common.moving.moves import move_choice
from rules.engine.menu import Choice, Option
from rules.mastery.combat import actions, attack_rolls, equipment
from rules.mastery.combat.actions import CHORES, COMPONENTS, Action
from rules.mastery.combat.board import Fray
from rules.mastery.combat.costs import rounds_for
from rules.mastery.combat.fighter import Fighter
from rules.mastery.combat.movement import speed_of, walkable_area
from rules.mastery.combat.spells import caught
from rules.mastery.presentation import odds as outlook
from rules.mastery.sheet.entries import Spell
from rules.mastery.sheet.terms import title


class TurnMenu:
    def __init__(self, board: Fray, me: Fighter, likeliest: str = "") -> None:
        self.board, self.me = board, me
        living = [one for one in board.seen_by(me) if one.life != "dead"]
        self.people = sorted(living, key=lambda one: (one.id != likeliest, not one.is_up, feet_between(me, one)))
        self.enemies = [one for one in self.people if one.side != me.side]
        self.friends = [one for one in self.people if one.side == me.side]

    def choice(self, may_wait: bool) -> Choice:
        me = self.me
        options = [*self._fighting(), self.move(), *self._legal(self._readying())]
        if dying := [one for one in self.people if one.is_dying and one is not me]:
            options.append(self._aimed("Triage", "triage", dying))
        rest = self._legal([*self._handling(), *[self._plain(label, do) for do, (label, _) in CHORES.items()]])
        urgent = [one for one in rest if one.sets["do"] in ("stand", "span", "maneuver", "door")]
        options += urgent + self._legal([self._aimed("Let an ally go first", "wait", self.friends)] * may_wait)
        if others := [one for one in rest if one not in urgent]:
            options.append(Option("Other", {}, then=Choice("What", others)))
        # "Other" sets nothing, and so agrees with any suggestion: it must come after all that can be suggested.
        options.insert(len(options) - bool(others), Option("End turn", {"do": "end"}, self._ending()))
        return Choice("Action", options)

    def _ending(self) -> str:
        me = self.me
        if self.board.acting != me.id:
            return "The held AP are lost"
        return "The spell is lost" if me.now.casting and not me.now.held else f"Keep {me.ap} AP for reactions"

    def move(self) -> Option:
        if not speed_of(self.me):
            return Option("Move", {"do": "move"}, objection="Cannot walk.")
        where = move_choice(walkable_area(self.board, self.me), [one for one in self.friends if one is not self.me])
        hint = f"1 AP, {speed_of(self.me) * FEET} ft"
        hint += ", may draw a reprisal" * attack_rolls.is_threatened(self.board, self.me)
        if not where.offered:
            return Option("Move", {"do": "move"}, objection="There is nowhere to go.")
        return Option("Move", {"do": "move"}, hint, then=where)

    def cast(self, spell: Spell) -> Option:
        targets = self.friends if spell.effect == "heal" else self.enemies
        return self._aimed(f"Cast {spell.name}", "cast", targets, spell.id)

    def _fighting(self) -> Iterator[Option]:
        me = self.me
        if spell := me.sheet.spell(me.now.casting):
            yield self.cast(spell)
        if me.declared.plan == "covering_fire":
            yield self._aimed("Covering Fire", "covering_fire", self.enemies)
        if weapon := actions.declared_weapon(me):
            yield self._aimed(f"Attack: {weapon.name}", "attack", self.enemies)

    def _readying(self) -> Iterator[Option]:
        me = self.me
        weapon = actions.declared_weapon(me) or me.weapon
        if equipment.is_in_hand(me, weapon):
            yield self._plain(f"Change to {title(me.declared.style or me.sheet.style)}", "ready")
        elif me.weapon.is_made:
            yield self._plain(f"Drop {me.weapon.name}, draw {weapon.name}", "ready")
            yield self._plain(f"Stow {me.weapon.name}, draw {weapon.name}", "swap")
        else:
            yield self._plain(f"Draw {weapon.name}", "ready")

    def _handling(self) -> Iterator[Option]:
        board, me, gear = self.board, self.me, self.me.sheet.gear
        yield from (self._plain(door_label(board, door), "door", door.id) for door in doors_beside(board, me.at))
        yield from (self._plain(f"Use {item.name}", "use", item.id) for item in dict.fromkeys(gear.quick))
        yield from (self._plain(f"Retrieve {item.name}", "retrieve", item.id) for item in dict.fromkeys(gear.pack))
        if any(spell.stored for spell in me.sheet.spells) and not me.has_components:
            yield self._plain("Retrieve components", "retrieve", COMPONENTS)
        for id, dropped in equipment.within_reach(board, me).items():
            yield self._plain(f"Pick up {dropped.weapon.name}", "pick_up", id)
        yield from (self._plain(f"{title(do)} {me.weapon.name}", do) for do in ("drop", "stow"))
        yield self._aimed(f"Toss {me.weapon.name}", "toss", self.friends)

    def _legal(self, options: Iterable[Option]) -> list[Option]:
        return [option for option in options if not option.objection]

    def _price(self, action: Action) -> str:
        ap = actions.cost(self.me, action)
        return "Free" if not ap else f"{ap} AP" + f", {rounds_for(ap)} rounds" * (ap > 2)

    def _plain(self, label: str, do: str, item: str = "") -> Option:
        action = Action(do=do, item=item)
        return Option(
            label, {"do": do, "item": item}, self._price(action), actions.objection(self.board, self.me, action)
        )

    def _aimed(self, label: str, do: str, targets: list[Fighter], item: str = "") -> Option:
        sets = {"do": do, "item": item}
        why = [actions.objection(self.board, self.me, Action(do=do, item=item, target=one.id)) for one in targets]
        options = [self._target(do, item, one) for one, objection in zip(targets, why, strict=True) if not objection]
        if not options:
            return Option(label, sets, objection=why[0] if why else "There is nobody for it.")
        return Option(label, sets, self._price(Action(do=do, item=item)), then=Choice("Whom", options))

    def _target(self, do: str, item: str, target: Fighter) -> Option:
        board, me, odds = self.board, self.me, ""
        hints = [f"{feet_between(me, target)} ft"] * (target is not me) + ["down"] * (not target.is_up)
        if do == "attack" and (weapon := actions.declared_weapon(me)):
            odds, rise = outlook.attack_odds(board, me, weapon, target), board.height(me) - board.height(target)
            cover = attack_rolls.cover_of(board, me, target) * weapon.is_ranged
            hints += ["flanked"] * (not weapon.is_ranged and attack_rolls.is_flanking(board, me, target))
            hints += [f"Cover {cover}"] * bool(cover) + ["below" if rise > 0 else "above"] * bool(rise)
        if do == "cast" and (spell := me.sheet.spell(item)):
            others = [one for one in caught(board, spell, target) if one is not target and one in self.people]
            enemies = sum(one.side != me.side for one in others)
            hints += [f"+{enemies} more"] * bool(enemies) + [
                f"hits {one.name}" for one in others if one.side == me.side
            ]
        return Option(target.name, {"target": target.id}, ", ".join(hints), piece=target.id, odds=odds)
