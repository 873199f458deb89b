"""Presses, and the end of the Melee phase."""

from rules.engine.menu import Decision, Menu, yes_or_no
from rules.engine.rolls import Modifier, Roll, Rolled, Sum
from rules.engine.steps import Question, Table
from rules.steel_age.combat.board import BoardStep, FighterStep, SteelAgeBoard
from rules.steel_age.combat.conditions import add_condition
from rules.steel_age.combat.damage import count_hit, damage_of, hit, reel
from rules.steel_age.combat.fighter import Fighter
from rules.steel_age.combat.rolls import TWO_DICE, roll_for


def press_roll(fighter: Fighter) -> Roll:
    """SA-45: no Reach."""
    return roll_for(fighter, "press", "Press", fighter.sheet.press + fighter.melee_bonuses("press"))


def defence_roll(defender: Fighter, attacker: Fighter) -> Roll:
    """The roll that opposes a Press (SA-46, SA-56 to SA-58)."""
    if not defender.is_aware:
        return Roll(defender.id, "defense", "Unaware", TWO_DICE, (), attacker.id)
    sheet, modifiers = defender.sheet, defender.sheet.defence
    if "prone" in defender.conditions:
        modifiers = ()
    elif "restrained" in defender.conditions:
        modifiers = (sheet.modifiers["prowess"],)
    elif sheet.gear.shield and defender.has_shield_up:
        modifiers += (Modifier(sheet.gear.shield.name, sheet.gear.shield.bonus, "SA-46"),)
    if "restrained" not in defender.conditions:
        modifiers += defender.melee_bonuses("defence")
    return roll_for(defender, "defense", "Defence", modifiers, attacker.id)


def lands(attack: Rolled, defence: Rolled, defender: Fighter) -> bool:
    """Whether a Press hits (SA-46, SA-52, SA-57)."""
    if attack.total == defence.total and "blind" in defender.conditions:
        return True
    return attack.total > defence.total or not defender.is_aware


def melee_damage(attacker: Fighter, raw_margin: int) -> Sum:
    return damage_of(attacker, raw_margin, attacker.sheet.melee_damage + attacker.melee_bonuses("damage"))


class Presses(BoardStep, frozen=True, tag="presses"):
    """SA-45: all are rolled first. The sort is stable, so ties stay in Opening Order."""

    def run(self, board: SteelAgeBoard, table: Table) -> None:
        holders = [fighter for fighter in board.standing() if fighter.momentum]
        if not holders:
            return
        rolls = sorted(table.roll(*[press_roll(fighter) for fighter in holders]), key=lambda rolled: -rolled.total)
        text = "The Presses are rolled, and land from the highest down." if len(rolls) > 1 else "{who} Presses."
        table.tell("SA-45", text, *rolls, who=holders[0])
        table.then(*[Press(rolled.roll.owner, rolled) for rolled in rolls])


class Press(FighterStep, frozen=True, tag="press"):
    attack: Rolled

    def apply(self, board: SteelAgeBoard, table: Table, fighter: Fighter) -> None:
        defender, attack = board.up(fighter.momentum), self.attack
        if not defender:
            if fighter.is_up:
                table.tell("SA-45", "{who} has lost Momentum, and the Press with it.", tone="miss", who=fighter)
            return
        guard = defence_roll(defender, fighter)
        defence = table.roll(guard)[0] if defender.is_aware else guard.fixed_at(board.options.unaware_dice)
        board.alarm(defender)
        if lands(attack, defence, defender):
            self._land(board, table, fighter, defender, defence)
        elif attack.total == defence.total:
            text = "{whom} just holds off {who}, who keeps Momentum."
            table.tell("SA-46", text, attack, defence, tone="miss", who=fighter, whom=defender)
        else:
            self._turn_aside(board, table, fighter, defender, defence)

    def _land(self, board: SteelAgeBoard, table: Table, attacker: Fighter, defender: Fighter, defence: Rolled) -> None:
        defender.momentum = None
        margin = self.attack.raw - defence.raw
        if "knockdown" in board.switches and margin >= board.options.knockdown_margin:
            text = "{who} has {whom} wide open."
            table.tell("SA-53", text, self.attack, defence, who=attacker, whom=defender)
            table.then(Overpower(attacker.id, defender.id, margin))
        else:
            strike(board, table, attacker, defender, margin, self.attack, defence)

    def _turn_aside(
        self, board: SteelAgeBoard, table: Table, attacker: Fighter, defender: Fighter, defence: Rolled
    ) -> None:
        attacker.momentum = None
        if attacker.committed:
            damage = melee_damage(defender, defence.raw - self.attack.raw)
            text = "{who} turns a Committed Press aside and {lands} {whom}."
            hit(board, table, attacker, damage, "SA-49", text, self.attack, defence, who=defender)
        else:
            text = "{whom} turns the blow aside, and {who} loses Momentum."
            table.tell("SA-46", text, self.attack, defence, tone="miss", who=attacker, whom=defender)


def strike(
    board: SteelAgeBoard, table: Table, attacker: Fighter, defender: Fighter, margin: int, *rolls: Rolled
) -> None:
    hit(board, table, defender, melee_damage(attacker, margin), "SA-46", "{who} {lands} {whom}.", *rolls, who=attacker)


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

    def apply(self, board: SteelAgeBoard, table: Table, fighter: Fighter) -> None:
        if not (defender := board.up(self.defender)):
            return
        if not table.ask(Knockdown(fighter.id))[0].yes:
            strike(board, table, fighter, defender, self.margin)
            return
        count_hit(board, defender)
        table.tell("SA-53", "{who} knocks {whom} down.", tone="hit", who=fighter, whom=defender)
        reel(board, table, defender)
        add_condition(board, table, defender, "prone")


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
                fighter.now.declared.perk = ""
