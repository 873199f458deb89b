"""A turn's actions as a menu."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from rules.common.abilities.actions import ability_options
from rules.common.battlefield import FEET, feet_between
from rules.common.moving.doors import door_label, door_objection, doors_in_reach
from rules.common.moving.locks import lock_offers
from rules.common.moving.moves import move_choice
from rules.common.wording import counted
from rules.engine.menu import Blank, Choice, Option
from rules.engine.odds import percent
from rules.mastery.combat import actions, attack_rolls, equipment
from rules.mastery.combat.actions import LIGHT_ACTIONS, MOUNT_ACTIONS, SIMPLE_ACTIONS, Action
from rules.mastery.combat.board import MasteryBoard
from rules.mastery.combat.consumables import UseThing
from rules.mastery.combat.costs import COSTS, rounds_for
from rules.mastery.combat.facing import enemies_behind, is_behind
from rules.mastery.combat.fighter import Fighter
from rules.mastery.combat.maneuvers import as_if_doing
from rules.mastery.combat.mounts import chance_to_calm
from rules.mastery.combat.movement import speed_of, walkable_area, why_rooted
from rules.mastery.combat.spells import fighters_in_area
from rules.mastery.presentation import odds
from rules.mastery.sheet.entries import Spell
from rules.mastery.sheet.gear import GEAR
from rules.mastery.sheet.terms import title


class TurnMenu:
    def __init__(self, board: MasteryBoard, me: Fighter, likeliest: str = "") -> None:
        self.board, self.me = board, me
        living = [other for other in board.seen_by(me) if other.life != "dead"]
        self.people = sorted(
            living, key=lambda other: (other.id != likeliest, not other.is_up, feet_between(me, other))
        )
        self.enemies = [other for other in self.people if other.side != me.side]
        self.friends = [other for other in self.people if other.side == me.side]

    def choice(self, may_wait: bool) -> Choice:
        me = self.me
        options = [*self._attack_options(), self.move(), *self._legal(self._ready_options())]
        if dying := [other for other in self.people if other.is_dying and other is not me]:
            options.append(self._targeted_option("Triage", "triage", dying))
        rest = self._legal(
            [*self._item_options(), *[self._simple_option(label, do) for do, (label, _) in SIMPLE_ACTIONS.items()]]
        )
        remedies = list(self._remedy_options())
        rest = [option for option in rest if option not in remedies]
        urgent = [
            option for option in rest if option.sets["do"] in ("stand", "span", "maneuver", "door", "calm", "pick_up")
        ]
        options += [*remedies, *urgent, *self._fastened_doors()]
        if may_wait:
            options += self._legal([self._targeted_option("Let an ally go first", "wait", self.friends)])
        if others := [option for option in rest if option not in urgent]:
            options.append(Option("Other", {}, then=Choice("What", others)))
        # "Other" sets nothing, and so agrees with any suggestion: it must come after all that can be suggested.
        options.insert(len(options) - bool(others), Option("End turn", {"do": "end"}, self._end_turn_hint()))
        return Choice("Action", options)

    def _end_turn_hint(self) -> str:
        me = self.me
        if self.board.acting != me.id:
            return "The held AP are lost"
        return "The spell is lost" if me.now.casting and not me.now.held else f"Keep {me.ap} AP for reactions"

    def move(self) -> Option:
        if not speed_of(self.me):
            return Option("Move", {"do": "move"}, objection=why_rooted(self.me))
        where = move_choice(walkable_area(self.board, self.me), [ally for ally in self.friends if ally is not self.me])
        hint = f"1 AP, {speed_of(self.me) * FEET} ft"
        if attack_rolls.is_threatened(self.board, self.me):
            hint += ", may draw a reprisal"
        if self.me.mount:
            hint += ", mounted"
        elif self.me.sheet.lacks_a_crutch:
            hint += ", with no crutch at hand"
        if not where.offered:
            return Option("Move", {"do": "move"}, objection="There is nowhere to go.")
        return Option("Move", {"do": "move"}, hint, then=where)

    def turning(self) -> list[Option]:
        return self._legal([self._targeted_option("Turn to face", "turn", enemies_behind(self.board, self.me))])

    def cast(self, spell: Spell) -> Option:
        targets = {"heal": self.friends, "harm": self.enemies}.get(spell.purpose, self.people)
        return self._targeted_option(f"Cast {spell.name}", "cast", targets, spell.id)

    def _attack_options(self) -> Iterator[Option]:
        me = self.me
        if spell := me.sheet.spell(me.now.casting):
            yield self.cast(spell)
        if me.declared.plan == "covering_fire":
            yield self._targeted_option("Covering Fire", "covering_fire", self.enemies)
        if (maneuver := me.maneuver) and maneuver.timing == "strike":
            yield self._targeted_option(maneuver.name, "known_maneuver", self.enemies)
        elif maneuver and maneuver.timing == "deed":
            yield self._simple_option(maneuver.name, "known_maneuver")
        if weapon := actions.declared_weapon(me):
            yield self._targeted_option(f"Attack: {weapon.name}", "attack", self.enemies)
        if self.board.has_abilities:
            yield from ability_options(self.board, me, {"do": "ability"}, f"{COSTS['ability']} AP")

    def _ready_options(self) -> Iterator[Option]:
        me = self.me
        weapon = actions.declared_weapon(me) or me.weapon
        if equipment.is_in_hand(me, weapon):
            yield self._simple_option(f"Change to {title(me.declared.style or me.sheet.style)}", "ready")
        elif me.weapon.is_crafted:
            yield self._simple_option(f"Drop {me.weapon.name}, draw {weapon.name}", "ready")
            yield self._simple_option(f"Stow {me.weapon.name}, draw {weapon.name}", "swap")
        else:
            yield self._simple_option(f"Draw {weapon.name}", "ready")

    def _remedy_options(self) -> Iterator[Option]:
        """What someone in reach would be the better for. One that wasn't declared is shown, to say why not."""
        board, me = self.board, self.me
        if not (me.sheet.things or me.sheet.gear.quick):
            return
        quick = {item.id for item in me.sheet.gear.quick}
        offered = set()
        for key, (thing, item) in GEAR.consumables(me.sheet).items():
            needy = [one for one in UseThing.subjects(board, me, item) if UseThing.need(item, one)]
            if item.id in offered or not needy:
                continue
            offered.add(item.id)
            if item.id in quick:
                verb, do = ("Read", "scroll") if item.scroll else ("Use", "use")
                yield self._targeted_option(f"{verb} {thing.name}", do, needy, item.id)
            else:
                others = [one for one in equipment.retrievable(me).items() if one[0] != key]
                also = [Blank("items", "Get these too", "ticks", ticks=others)] if others else []
                yield replace(self._simple_option(f"Retrieve {thing.name}", "retrieve", key), blanks=also)

    def _item_options(self) -> Iterator[Option]:
        board, me, gear = self.board, self.me, self.me.sheet.gear
        yield from (self._simple_option(door_label(board, door), "door", door.id) for door in doors_in_reach(board, me))
        for item in {item.id: item for item in gear.quick if not (item.is_consumable or item.has_own_action)}.values():
            yield self._simple_option(f"Use {item.name}", "scroll" if item.scroll else "use", item.id)
        if packed := equipment.retrievable(me):
            wanted = Blank("items", "Take out", "ticks", ticks=list(packed.items()))
            rummage = self._simple_option("Retrieve from the pack", "retrieve")
            yield replace(rummage, hint=f"{rummage.hint}: what you tick, or else one of each", blanks=[wanted])
        for id, dropped in equipment.dropped_within_reach(board, me).items():
            yield self._simple_option(f"Pick up {dropped.entry.name}", "pick_up", id)
        yield from (self._simple_option(f"{title(do)} {me.weapon.name}", do) for do in ("drop", "stow"))
        yield self._targeted_option(f"Toss {me.weapon.name}", "toss", self.friends)
        for item in {item.id: item for item in gear.quick}.values():
            yield self._targeted_option(f"Toss {item.name}", "toss", self.friends, item.id)
        if gear.quick or me.light:
            yield from (self._simple_option(label, do) for do, label in LIGHT_ACTIONS.items())
        if gear.mount or me.mounted:
            for do, label in MOUNT_ACTIONS.items():
                chances = f"{percent(chance_to_calm(me))} to calm it" if do == "calm" else ""
                yield replace(self._simple_option(label, do), odds=chances)

    def _fastened_doors(self) -> Iterator[Option]:
        """Shown although they can't be opened, or a lock would look like a missing option."""
        for door in doors_in_reach(self.board, self.me):
            if why := door_objection(self.board, self.me, door.id):
                yield Option(door_label(self.board, door), {"do": "door", "item": door.id}, objection=why)
        for lock in lock_offers(self.board, self.me):
            yield replace(self._simple_option(lock.label, lock.task, lock.door), odds=lock.odds)

    def _legal(self, options: Iterable[Option]) -> list[Option]:
        return [option for option in options if not option.objection]

    def _cost_hint(self, action: Action) -> str:
        ap = actions.cost(self.me, action)
        if ap > 2:
            return f"{ap} AP, {counted(rounds_for(ap), 'round')}"
        return f"{ap} AP" if ap else "Free"

    def _simple_option(self, label: str, do: str, item: str = "") -> Option:
        action = Action(do=do, item=item)
        return Option(
            label, {"do": do, "item": item}, self._cost_hint(action), actions.objection(self.board, self.me, action)
        )

    def _targeted_option(self, label: str, do: str, targets: list[Fighter], item: str = "") -> Option:
        sets = {"do": do, "item": item}
        objections = [
            actions.objection(self.board, self.me, Action(do=do, item=item, target=target.id)) for target in targets
        ]
        options = [
            self._target_option(do, item, target)
            for target, objection in zip(targets, objections, strict=True)
            if not objection
        ]
        if not options:
            return Option(label, sets, objection=objections[0] if objections else "There is nobody to use it on.")
        return Option(label, sets, self._cost_hint(Action(do=do, item=item)), then=Choice("Whom", options))

    def _target_option(self, do: str, item: str, target: Fighter) -> Option:
        board, me, chances = self.board, self.me, ""
        hints = [] if target is me else [f"{feet_between(me, target)} ft"]
        if not target.is_up:
            hints.append("down")
        if do in ("attack", "known_maneuver") and (weapon := actions.declared_weapon(me)):
            striker = as_if_doing(me, me.maneuver) if me.maneuver and do != "attack" else me
            chances, height_difference = (
                odds.attack_odds(board, striker, weapon, target),
                board.height(me) - board.height(target),
            )
            cover = attack_rolls.cover_of(board, me, target) if weapon.is_ranged else 0
            if not weapon.is_ranged and attack_rolls.is_flanking(board, me, target):
                hints.append("flanked")
            if is_behind(board, me, target):
                hints.append("from behind")
            if cover:
                hints.append(f"Cover {cover}")
            if height_difference:
                hints.append("below" if height_difference > 0 else "above")
        if do == "cast" and (spell := me.sheet.spell(item)):
            chances = odds.spell_odds(board, me, spell, target)
            others = [
                other
                for other in fighters_in_area(board, spell, target)
                if other is not target and other in self.people
            ]
            enemies = sum(other.side != me.side for other in others)
            if enemies:
                hints.append(f"+{enemies} more")
            hints += [f"hits {other.name}" for other in others if other.side == me.side]
        return Option(target.name, {"target": target.id}, ", ".join(hints), piece=target.id, odds=chances)
