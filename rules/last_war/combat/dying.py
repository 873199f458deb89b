"""When a blow would kill: Hope, the Death Test, and Doom (LW-43 to LW-47)."""

from msgspec import Struct
from msgspec.structs import replace

from rules.common.abilities.modifiers import has_reroll, modifiers_of, reroll
from rules.common.consequences import Owed
from rules.engine.menu import Choice, Decision, Menu, Option, yes_or_no
from rules.engine.odds import percent, totals
from rules.engine.pool import Pool
from rules.engine.rolls import Roll, add_up
from rules.engine.steps import Question, Table
from rules.last_war.combat.board import BrinkState, FighterStep, LastWarBoard
from rules.last_war.combat.fighter import Fighter
from rules.last_war.combat.hope import GiveHope, give_hope, giving_objection
from rules.last_war.combat.rolls import NO_ADJUSTMENTS, check_die, roll_title, spirit_steps
from rules.last_war.combat.vitals import die
from rules.last_war.sheet.skills import Affinity

_MIN_CHANCE_TO_RISK = 0.75


def affinity_roll(board: LastWarBoard, fighter: Fighter, affinity: Affinity, title: str) -> Roll:
    """The roll of an Affinity die alone, which can't crit (LW-45, LW-50, LW-51)."""
    spirit = spirit_steps(fighter, board.switches)
    die = check_die(fighter.sheet.affinity(affinity), NO_ADJUSTMENTS, spirit)
    return Roll(fighter.id, affinity, roll_title(title, (), fighter, spirit), die)


def chance_of(roll: Roll, tn: int) -> float:
    return sum(share for total, share in totals(roll).items() if total >= tn)


def death_roll(board: LastWarBoard, fighter: Fighter) -> Roll:
    roll = affinity_roll(board, fighter, "vitality", "Death Test")
    return replace(roll, modifiers=modifiers_of(fighter, "death_test"))


def _chance_to_live(board: LastWarBoard, fighter: Fighter, roll: Roll) -> float:
    chance = chance_of(roll, death_tn(board, fighter))
    return chance * (2 - chance) if has_reroll(fighter, "death_test") else chance


def death_tn(board: LastWarBoard, fighter: Fighter) -> int:
    return board.options.death_tn + max(0, -fighter.resolve)


def _is_in_peril(fighter: Fighter, lethal: bool) -> bool:
    return not fighter.dead and (lethal or fighter.resolve <= 0)


class CheckBrink(FighterStep, frozen=True, tag="brink"):
    """Checks whether a fighter is at the brink.

    Queue it after anything that lowers Resolve, once the riders have landed (LW-28).
    """

    lethal: bool = False

    @property
    def owed(self) -> Owed:
        return Owed(self.who, "moment at the brink", (GiveHope,))

    def apply(self, board: LastWarBoard, table: Table, fighter: Fighter) -> None:
        if not _is_in_peril(fighter, self.lethal):
            return
        givers = [ally.id for ally in board.allies(fighter) if ally.hope and not giving_objection(board, ally, fighter)]
        if fighter.has_usable_hope:
            board.moment = BrinkState(fighter.id, "choosing", death_tn(board, fighter))
            table.tell("LW-44", "{who} is at the brink.", tone="grave", who=fighter)
            table.then(ChooseAtBrink(fighter.id, self.lethal))
        elif givers and fighter.fatigue <= fighter.sheet.endurance:
            board.moment = BrinkState(fighter.id, "doomed")
            table.tell("LW-47", "{who} is at the brink, with no Hope.", tone="grave", who=fighter)
            table.then(AskAlliesForHope(fighter.id, self.lethal))
        else:
            die(board, table, fighter, "LW-43")


class AskToGiveHope(Question[LastWarBoard, Decision], frozen=True):
    to: str

    purpose = "give_hope"
    answer_type = Decision

    def menu(self, board: LastWarBoard) -> Menu:
        name = board.fighters[self.to].name
        text = f"Without it, {name} dies. Without yours, you are Doomed until a Full Rest."
        return yes_or_no(f"Give {name} your Hope?", "LW-47", "Give it", "Keep it", text)

    def suggest(self, board: LastWarBoard) -> Decision:
        return Decision(yes=True)


class AskAlliesForHope(FighterStep, frozen=True, tag="plead"):
    """Asks allies for Hope one at a time, the healthiest first, so that none is given needlessly (LW-47)."""

    lethal: bool = False
    refused: tuple[str, ...] = ()

    @property
    def owed(self) -> Owed:
        return Owed(self.who, "plea for Hope", (GiveHope,))

    def apply(self, board: LastWarBoard, table: Table, fighter: Fighter) -> None:
        if fighter.has_usable_hope or not _is_in_peril(fighter, self.lethal):
            board.moment = None
            table.then(CheckBrink(fighter.id, self.lethal))
            return
        able = [ally for ally in board.allies(fighter) if not giving_objection(board, ally, fighter)]
        giver = max(
            (other for other in able if other.id not in self.refused), key=lambda other: other.resolve, default=None
        )
        if giver is None or fighter.fatigue > fighter.sheet.endurance:
            die(board, table, fighter, "LW-43")
        elif table.ask(AskToGiveHope(giver.id, fighter.id))[0].yes:
            give_hope(table, giver, fighter)
            table.then(CheckBrink(fighter.id, self.lethal))
        else:
            table.then(AskAlliesForHope(fighter.id, self.lethal, (*self.refused, giver.id)))


class BrinkChoice(Struct, frozen=True, forbid_unknown_fields=True):
    trust: bool = False


class SpendOrTrust(Question[LastWarBoard, BrinkChoice], frozen=True):
    purpose = "brink"
    answer_type = BrinkChoice

    def _chance(self, board: LastWarBoard) -> float:
        fighter = board.fighters[self.owner]
        return _chance_to_live(board, fighter, death_roll(board, fighter))

    def menu(self, board: LastWarBoard) -> Menu:
        fighter = board.fighters[self.owner]
        roll, chance = death_roll(board, fighter), self._chance(board)
        spend = Option("Spend Hope", {"trust": False}, "Live for certain, and be Doomed")
        trust = Option(
            "Trust Vitality",
            {"trust": True},
            f"{roll.formula} against {death_tn(board, fighter)}. Keep Hope",
            self.objection(board, BrinkChoice(trust=True)),
            odds=f"{percent(chance)} to live" if chance else "Out of reach: certain death",
        )
        return Menu("At the brink", "LW-44", buttons=Choice("At the brink", [spend, trust]))

    def suggest(self, board: LastWarBoard) -> BrinkChoice:
        return BrinkChoice(not board.fighters[self.owner].near_death and self._chance(board) >= _MIN_CHANCE_TO_RISK)

    def objection(self, board: LastWarBoard, answer: BrinkChoice) -> str | None:
        is_barred = answer.trust and board.fighters[self.owner].near_death
        return "Near Death bars a Death Test until Resolve is above 1." if is_barred else None


class ChooseAtBrink(FighterStep, frozen=True, tag="choose_at_the_brink"):
    lethal: bool = False

    @property
    def owed(self) -> Owed:
        return Owed(self.who, "choice at the brink")

    def apply(self, board: LastWarBoard, table: Table, fighter: Fighter) -> None:
        if not (fighter.has_usable_hope and _is_in_peril(fighter, self.lethal)):
            board.moment = None
            table.then(CheckBrink(fighter.id, self.lethal))
        elif table.ask(SpendOrTrust(fighter.id))[0].trust:
            board.moment = BrinkState(fighter.id, "testing", death_tn(board, fighter))
            table.tell("LW-45", "{who} trusts to Vitality.", who=fighter)
            table.then(DeathTest(fighter.id, self.lethal))
        else:
            fighter.resolve, fighter.hope, fighter.reprieved = 1, False, False
            board.moment = BrinkState(fighter.id, "spent")
            table.tell("LW-44", "{who} spends Hope and lives, Doomed.", tone="grave", who=fighter)


class DeathTest(FighterStep, frozen=True, tag="death_test"):
    lethal: bool = False

    @property
    def owed(self) -> Owed:
        return Owed(self.who, "Death Test")

    def stakes_of(self, board: LastWarBoard, roll: Roll) -> str:
        tn = death_tn(board, board.fighters[self.who])
        return f"{percent(_chance_to_live(board, board.fighters[self.who], roll))} to live: roll {tn} or more."

    def apply(self, board: LastWarBoard, table: Table, fighter: Fighter) -> None:
        if not _is_in_peril(fighter, self.lethal):
            board.moment = None
            return
        roll, tn = death_roll(board, fighter), death_tn(board, fighter)
        assert isinstance(roll.source, Pool)
        # A TN out of reach fails unrolled (LW-2).
        rolled = table.roll(roll) if tn <= roll.source.sizes[0] + add_up(roll.modifiers) else ()
        if rolled and rolled[0].total < tn:
            rolled = [reroll(board, table, fighter, "death_test", rolled[0])]
        if rolled and rolled[0].total >= tn:
            fighter.resolve, fighter.near_death = 1, True
            board.moment = BrinkState(fighter.id, "survived", tn)
            table.tell("LW-45", "{who} holds on, Near Death.", *rolled, tone="good", who=fighter)
        else:
            text = "{who} needed {tn}." if fighter.is_open else "{who} fails the Death Test."
            table.tell("LW-45", text, *rolled, tone="miss", who=fighter, tn=tn)
            die(board, table, fighter, "LW-45")
