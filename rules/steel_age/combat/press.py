"""Presses, and the end of the Melee phase."""

from functools import partial
from operator import attrgetter

from msgspec.structs import replace

from rules.common.abilities.triggers import after_hit, before_attack
from rules.engine.menu import Decision, Menu, yes_or_no
from rules.engine.rolls import Modifier, Roll, Rolled, Sum
from rules.engine.steps import Question, Table
from rules.steel_age.combat.board import BoardStep, FighterStep, SteelAgeBoard
from rules.steel_age.combat.conditions import add_condition
from rules.steel_age.combat.damage import count_hit, damage_of, hit, reel
from rules.steel_age.combat.fighter import Fighter
from rules.steel_age.combat.holds import seize
from rules.steel_age.combat.modifiers import added_to_damage, after_rerolls, settled
from rules.steel_age.combat.perks import EndPerk
from rules.steel_age.combat.rolls import TWO_DICE, roll_for


def press_roll(fighter: Fighter) -> Roll:
    """SA-45: no Reach."""
    sheet = fighter.sheet
    return roll_for(
        fighter, "press", "Press", sheet.press + fighter.melee_perk("press") if sheet.perks else sheet.press
    )


def defence_roll(defender: Fighter, attacker: Fighter) -> Roll:
    """The roll that opposes a Press (SA-46, SA-56 to SA-58)."""
    if defender.conditions and not defender.is_aware:
        return Roll(defender.id, "defense", "Unaware", TWO_DICE, (), attacker.id)
    sheet, modifiers = defender.sheet, defender.sheet.defence
    if "prone" in defender.conditions:
        modifiers = ()
    elif "restrained" in defender.conditions:
        modifiers = (sheet.modifiers["prowess"],)
    elif sheet.gear.shield and defender.has_shield_up:
        modifiers += (Modifier(sheet.gear.shield.name, sheet.gear.shield.bonus, "SA-46"),)
    if "restrained" not in defender.conditions:
        modifiers += defender.melee_perk("defence") if defender.sheet.perks else ()
    return roll_for(defender, "defense", "Defence", modifiers, attacker.id)


def lands(attack: Rolled, defence: Rolled, defender: Fighter) -> bool:
    """Whether a Press hits (SA-46, SA-52, SA-57)."""
    if attack.total == defence.total and "blind" in defender.conditions:
        return True
    return attack.total > defence.total or not defender.is_aware


def press_outcome(defender: Fighter, attack: Rolled, defence: Rolled) -> int:
    """As a `Contest`."""
    return 1 if lands(attack, defence, defender) else -1


def melee_damage(attacker: Fighter, raw_margin: int, at_hand: Rolled | None) -> Sum:
    parts = attacker.sheet.melee_damage + (attacker.melee_perk("damage") if attacker.sheet.perks else ())
    if attacker.active or attacker.sheet.passives:
        parts += added_to_damage(attacker, "melee", at_hand)
    return damage_of(attacker, raw_margin, parts)


class Presses(BoardStep, frozen=True, tag="presses"):
    """SA-45: all are rolled first. The sort is stable, so ties stay in Opening Order."""

    def run(self, board: SteelAgeBoard, table: Table) -> None:
        holders = [fighter for fighter in board.standing() if fighter.momentum]
        if not holders:
            return
        made = table.roll(*[press_roll(fighter) for fighter in holders])
        rolls = sorted(map(settled, holders, made), key=attrgetter("total"), reverse=True)
        text = "The Presses are rolled, and land from the highest down." if len(rolls) > 1 else "{who} Presses."
        table.tell("SA-45", text, *rolls, who=holders[0])
        table.then(*[Press(rolled.roll.owner, rolled) for rolled in rolls])


class Press(FighterStep, frozen=True, tag="press"):
    attack: Rolled
    target: str = ""
    """Only for an extra Press, which needs no Momentum (SA-95)."""
    is_met: bool = False
    """Whether the defender has had the chance to react."""

    def apply(self, board: SteelAgeBoard, table: Table, fighter: Fighter) -> None:
        defender, attack = board.up(self.target or fighter.momentum), self.attack
        if self.target and not (defender and self._can_reach(board, fighter, defender)):
            return
        if not defender:
            if fighter.is_up:
                table.tell("SA-45", "{who} has lost Momentum, and the Press with it.", tone="miss", who=fighter)
            return
        if board.has_abilities and not self.is_met and (reactions := before_attack(board, fighter, defender)):
            table.then(*reactions, replace(self, is_met=True))
            return
        guard = defence_roll(defender, fighter)
        defence = table.roll(guard)[0] if defender.is_aware else guard.fixed_at(board.options.unaware_dice)
        if fighter.active or fighter.sheet.passives or defender.active or defender.sheet.passives:
            outcome = partial(press_outcome, defender)
            attack, defence = after_rerolls(board, table, attack, settled(defender, defence), outcome)
        board.alarm(defender)
        if lands(attack, defence, defender):
            if fighter.now.declared and fighter.now.declared.seize and not self.target:
                seize(board, table, fighter, defender, attack, defence)
            else:
                _land(board, table, fighter, defender, attack, defence)
        elif attack.total == defence.total:
            text = "{whom} just holds off {who}" + ("." if self.target else ", who keeps Momentum.")
            table.tell("SA-46", text, attack, defence, tone="miss", who=fighter, whom=defender)
        else:
            _turn_aside(board, table, fighter, defender, attack, defence)

    def _can_reach(self, board: SteelAgeBoard, fighter: Fighter, defender: Fighter) -> bool:
        return fighter.is_up and fighter.can_hold_momentum and board.are_adjacent(fighter, defender)


def _land(
    board: SteelAgeBoard, table: Table, attacker: Fighter, defender: Fighter, attack: Rolled, defence: Rolled
) -> None:
    defender.momentum = None
    margin = attack.raw - defence.raw
    if "knockdown" in board.switches and margin >= board.options.knockdown_margin:
        table.tell("SA-53", "{who} has {whom} wide open.", attack, defence, who=attacker, whom=defender)
        table.then(Overpower(attacker.id, defender.id, margin, attack))
    else:
        strike(board, table, attacker, defender, margin, attack, attack, defence)


def _turn_aside(
    board: SteelAgeBoard, table: Table, attacker: Fighter, defender: Fighter, attack: Rolled, defence: Rolled
) -> None:
    text = "{whom} turns {who}'s blow aside."
    if attacker.momentum == defender.id:
        attacker.momentum, text = None, "{whom} turns the blow aside, and {who} loses Momentum."
    if attacker.committed:
        damage, weapon = melee_damage(defender, defence.raw - attack.raw, defence), defender.sheet.weapon
        text = "{who} turns a Committed Press aside and {lands} {whom}."
        hit(
            board, table, attacker, damage, "SA-49", text, attack, defence, at_hand=defence, weapon=weapon, who=defender
        )
    else:
        table.tell("SA-46", text, attack, defence, tone="miss", who=attacker, whom=defender)


def strike(
    board: SteelAgeBoard,
    table: Table,
    attacker: Fighter,
    defender: Fighter,
    margin: int,
    attack: Rolled | None,
    *shown: Rolled,
) -> None:
    damage, text = melee_damage(attacker, margin, attack), "{who} {lands} {whom}."
    hit(
        board,
        table,
        defender,
        damage,
        "SA-46",
        text,
        *shown,
        at_hand=attack,
        weapon=attacker.sheet.weapon,
        who=attacker,
    )


class Knockdown(Question[SteelAgeBoard, Decision], frozen=True):
    purpose = "knockdown"
    answer_type = Decision

    def menu(self, board: SteelAgeBoard) -> Menu:
        return yes_or_no("Knock them down?", "SA-53", "Knock Prone", "Deal the damage", "A knockdown takes no Health.")

    def suggest(self, board: SteelAgeBoard) -> Decision:
        # A margin this wide fells most targets outright.
        return Decision(yes=False)


class Overpower(FighterStep, frozen=True, tag="overpower"):
    """The attacker's choice to knock the target down (SA-53)."""

    defender: str
    margin: int
    attack: Rolled | None = None

    def apply(self, board: SteelAgeBoard, table: Table, fighter: Fighter) -> None:
        if not (defender := board.up(self.defender)):
            return
        if not table.ask(Knockdown(fighter.id))[0].yes:
            strike(board, table, fighter, defender, self.margin, self.attack)
            return
        count_hit(board, defender)
        table.tell("SA-53", "{who} knocks {whom} down.", tone="hit", who=fighter, whom=defender)
        reel(board, table, defender)
        add_condition(board, table, defender, "prone")
        if board.has_abilities:
            after_hit(board, table, fighter, defender, self.attack, wounded=False, weapon=fighter.sheet.weapon)


class EndMelee(BoardStep, frozen=True, tag="end_melee"):
    def run(self, board: SteelAgeBoard, table: Table) -> None:
        standing = board.standing()
        held = {fighter.momentum for fighter in standing}
        for fighter in standing:
            if fighter.now.disengaging and fighter.id in held:
                fighter.now.disengaging = False
                table.tell("SA-44", "{who} is still under Momentum, and can't Disengage.", tone="miss", who=fighter)
            if "prone" in fighter.conditions and fighter.now.declared and not fighter.now.hit_in_melee:
                del fighter.conditions["prone"]
                table.tell("SA-56", "{who} gets back up.", who=fighter)
            # A perk lasts for the phase in which it was declared (SA-14).
            if fighter.now.declared:
                if fighter.active and fighter.now.declared.perk:
                    table.then(EndPerk(fighter.id, fighter.now.declared.perk))
                fighter.now.declared.perk = ""
