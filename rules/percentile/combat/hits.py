"""What an attack leads to: hits, Critical Wounds, Fumbles and Misfires (PC-12 to PC-18)."""

from msgspec.structs import replace

from rules.common.abilities.triggers import after_hit
from rules.common.comments import without_comments
from rules.common.consequences import Owed
from rules.engine.odds import chance, percent
from rules.engine.rolls import Modifier, Modifiers, Roll, Rolled, Sum, add_up
from rules.engine.steps import Table
from rules.percentile.combat.attack_rolls import damage_of, wounds_from
from rules.percentile.combat.board import FighterStep, PairStep, PercentileBoard
from rules.percentile.combat.conditions import apply_table_row, die, lose_wounds, pass_out
from rules.percentile.combat.fighter import Fighter
from rules.percentile.combat.rolls import D100
from rules.percentile.sheet.critical_tables import row_at
from rules.percentile.sheet.entries import Weapon
from rules.percentile.sheet.hit_locations import NAMES, PARTS, Location, location_at
from rules.percentile.sheet.model import Injury


def _locate(table: Table, me: Fighter, known: Location | None, is_critical: bool) -> tuple[Location, list[Rolled]]:
    """A fresh d100, read as it falls, unless the location is known already (PC-14)."""
    if known:
        return known, []
    (rolled,) = table.roll(Roll(me.id, "location", "Where the Critical lands" if is_critical else "Hit location", D100))
    return location_at(rolled.raw), [rolled]


class Hit(PairStep, frozen=True, tag="hit"):
    damage: Modifiers
    location: Location | None
    is_critical: bool = False

    @property
    def owed(self) -> Owed:
        return Owed(self.target, "hit location")

    def between(self, board: PercentileBoard, table: Table, me: Fighter, target: Fighter) -> None:
        location, rolls = _locate(table, me, self.location, self.is_critical)
        damage = Sum(me.id, "Damage", self.damage, private=True)
        loss = Sum(target.id, "Wounds lost", wounds_from(board, add_up(self.damage), target, location), private=True)
        beyond = loss.total - target.wounds
        falls = 0 < target.wounds <= loss.total
        lose_wounds(target, loss.total)
        board.mark_hit(target, location)
        text = "{who} is struck in the {part}, and goes down." if falls else "{who} is struck in the {part}."
        table.tell("PC-13", text, *rolls, damage, loss, tone="hit", who=target, part=NAMES[location])
        if self.is_critical or beyond >= (1 if "only_beyond" in board.switches else 0):
            table.then(Critical(me.id, target.id, location, max(0, beyond)))


class AfterHit(PairStep, frozen=True, tag="after_hit"):
    """What an attack's hit sets off, once its Wounds and any Critical Wound are settled. Every hit wounds."""

    weapon: Weapon
    roll: int

    def between(self, board: PercentileBoard, table: Table, me: Fighter, target: Fighter) -> None:
        after_hit(board, table, me, target, Roll(me.id, "test", "", D100).showing((self.roll,)), weapon=self.weapon)


class Critical(PairStep, frozen=True, tag="critical"):
    location: Location | None = None
    beyond: int = 0
    """Wounds lost beyond those that were left (PC-15)."""

    @property
    def owed(self) -> Owed:
        return Owed(self.target, "Critical Wound")

    def stakes_of(self, board: PercentileBoard, roll: Roll) -> str:
        # The chance tells how many Wounds the target had.
        if not (self.location and board.fighters[self.target].is_open):
            return ""
        rows, bonus = board.criticals[PARTS[self.location]], board.options.beyond_bonus * self.beyond
        dies = chance(lambda rolled: row_at(rows, rolled.raw + bonus).fatal, roll)
        added = f" {bonus} is added for Wounds beyond 0." if self.beyond else ""
        return f"{percent(dies)} that it kills: lower is better for {board.fighters[self.target].name}.{added}"

    def between(self, board: PercentileBoard, table: Table, me: Fighter, target: Fighter) -> None:
        location, rolls = _locate(table, me, self.location, is_critical=True)
        (rolled,) = table.roll(Roll(me.id, "critical", "Critical Wound", D100))
        # Kept off the roll itself, because it tells how many Wounds the target had.
        bonus = board.options.beyond_bonus * self.beyond
        parts = Modifier("Roll", rolled.raw, "PC-14"), Modifier("Wounds beyond 0", bonus, "PC-15")
        raised = [Sum(target.id, "Row", parts, private=True)] if self.beyond else []
        row, held = row_at(board.criticals[PARTS[location]], add_up(parts)), target.in_hand
        apply_table_row(target, row)
        target.injuries += (Injury(row.name, location, row.harm),)
        board.mark_hit(target, location)
        text = "Critical Wound to {who}'s {part}: {name}. {what}"
        words = {"who": target, "part": NAMES[location], "name": row.name, "what": without_comments(row.text)}
        table.tell("PC-16", text, *rolls, rolled, *raised, tone="grave", **words)
        if row.fatal:
            die(board, table, target, "PC-21")
        else:
            _suffer_mishap(board, table, target, row.mishap, held)


class Fumble(FighterStep, frozen=True, tag="fumble"):
    weapon: str
    """What there is to drop, if anything."""

    def apply(self, board: PercentileBoard, table: Table, me: Fighter) -> None:
        (rolled,) = table.roll(Roll(me.id, "fumble", "Oops!", D100))
        row = row_at(board.oops, rolled.raw)
        apply_table_row(me, row)
        me.oops = row.name
        table.tell(
            "PC-17",
            "{who} Fumbles: {name}. {what}",
            rolled,
            tone="miss",
            who=me,
            name=row.name,
            what=without_comments(row.text),
        )
        if row.fatal:
            die(board, table, me, "PC-17")
        else:
            _suffer_mishap(board, table, me, row.mishap, me.weapon(self.weapon))


def _suffer_mishap(board: PercentileBoard, table: Table, me: Fighter, mishap: str, weapon: Weapon | None) -> None:
    """What a row of any table can do besides Wounds and conditions (PC-21)."""
    if not me.is_up:
        return
    match mishap:
        case "winded":
            me.winded = True
        case "exposed":
            me.exposed = True
        case "flustered":
            me.advantage = 0
        case "reeling":
            me.skips_turn = True
        case "senseless":
            pass_out(board, table, me)
        case "dropped" if weapon and weapon.group != "brawling":
            me.dropped += (weapon.id,)
            table.tell("PC-21", "{who} drops {what}.", tone="miss", who=me, what=weapon.name)
        case "opening":
            for enemy in board.named(me.engaged):
                board.gain_advantage(enemy, 1)
                table.tell("PC-21", "{who} sees an opening.", who=enemy)
        case "wild" if weapon:
            beside = (one for one in board.allies(me) if not one.hiding and board.can_touch(me, one))
            if ally := next(beside, None):
                table.tell("PC-21", "{who} strikes {whom} by mistake.", tone="miss", who=me, whom=ally)
                table.then(Hit(me.id, ally.id, damage_of(me, weapon), None))


class Misfire(FighterStep, frozen=True, tag="misfire"):
    weapon: Weapon
    units: int

    def apply(self, board: PercentileBoard, table: Table, me: Fighter) -> None:
        kept = tuple(weapon for weapon in me.sheet.gear.weapons if weapon.id != self.weapon.id)
        me.sheet = replace(me.sheet, gear=replace(me.sheet.gear, weapons=kept))
        table.tell("PC-18", "Misfire! {who}'s {what} blows apart.", tone="grave", who=me, what=self.weapon.name)
        damage = Modifier(self.weapon.name, me.sheet.damage(self.weapon), "PC-18")
        table.then(Hit(me.id, me.id, (damage, Modifier("Units die", self.units, "PC-18")), "right_arm"))
