"""When a blow would kill: Hope, the Death Test, and Doom (LW-43 to LW-47)."""

from msgspec import Struct

from rules.common.consequences import Owed
from rules.engine.menu import Choice, Decision, Menu, Option, yes_or_no
from rules.engine.odds import percent, totals
from rules.engine.pool import Pool
from rules.engine.rolls import Roll
from rules.engine.steps import Question, Table
from rules.last_war.combat.board import FighterStep, Moment, War
from rules.last_war.combat.fighter import Fighter
from rules.last_war.combat.hope import GiveHope, give_hope, giving_objection
from rules.last_war.combat.rolls import DEFAULT_TN, PLAIN, because, check_die, spirit_steps
from rules.last_war.combat.vitals import die
from rules.last_war.sheet.skills import Affinity

_WORTH_THE_RISK = 0.75


def bare_roll(board: War, fighter: Fighter, affinity: Affinity, title: str) -> Roll:
    """LW-45, LW-50, LW-51: an Affinity die that can't crit."""
    spirit = spirit_steps(fighter, board.switches)
    die = check_die(fighter.sheet.affinity(affinity), PLAIN, spirit)
    return Roll(fighter.id, affinity, because(title, (), fighter, spirit), die)


def chance_of(roll: Roll, tn: int) -> float:
    return sum(share for total, share in totals(roll).items() if total >= tn)


def death_roll(board: War, fighter: Fighter) -> Roll:
    return bare_roll(board, fighter, "vitality", "Death Test")


def death_tn(fighter: Fighter) -> int:
    return DEFAULT_TN + max(0, -fighter.resolve)


def _is_in_peril(fighter: Fighter, lethal: bool) -> bool:
    return not fighter.dead and (lethal or fighter.resolve <= 0)


class Brink(FighterStep, frozen=True, tag="brink"):
    """Put this after anything that lowers Resolve, once its riders have landed (LW-28)."""

    lethal: bool = False

    @property
    def owed(self) -> Owed:
        return Owed(self.who, "moment at the brink", (GiveHope,))

    def apply(self, board: War, table: Table, fighter: Fighter) -> None:
        if not _is_in_peril(fighter, self.lethal):
            return
        givers = [one.id for one in board.allies(fighter) if one.hope and not giving_objection(board, one, fighter)]
        if fighter.has_usable_hope:
            board.moment = Moment(fighter.id, "choosing", death_tn(fighter))
            table.tell("LW-44", "{who} is at the brink.", tone="grave", who=fighter)
            table.then(Choose(fighter.id, self.lethal))
        elif givers and fighter.fatigue <= fighter.sheet.endurance:
            board.moment = Moment(fighter.id, "doomed")
            table.tell("LW-47", "{who} is at the brink, with no Hope.", tone="grave", who=fighter)
            table.then(Plead(fighter.id, self.lethal))
        else:
            die(board, table, fighter, "LW-43")


class GiveYourHope(Question[War, Decision], frozen=True):
    to: str

    purpose = "give_hope"
    answer_type = Decision

    def menu(self, board: War) -> Menu:
        name = board.fighters[self.to].name
        text = f"Without it, {name} dies. Without yours, you are Doomed until a Full Rest."
        return yes_or_no(f"Give {name} your Hope?", "LW-47", "Give it", "Keep it", text)

    def suggest(self, board: War) -> Decision:
        return Decision(yes=True)


class Plead(FighterStep, frozen=True, tag="plead"):
    """LW-47. Allies are asked one at a time, the halest first, so that no Hope is offered for nothing."""

    lethal: bool = False
    refused: tuple[str, ...] = ()

    @property
    def owed(self) -> Owed:
        return Owed(self.who, "plea for Hope", (GiveHope,))

    def apply(self, board: War, table: Table, fighter: Fighter) -> None:
        if fighter.has_usable_hope or not _is_in_peril(fighter, self.lethal):
            board.moment = None
            table.then(Brink(fighter.id, self.lethal))
            return
        able = [one for one in board.allies(fighter) if not giving_objection(board, one, fighter)]
        giver = max((one for one in able if one.id not in self.refused), key=lambda one: one.resolve, default=None)
        if giver is None or fighter.fatigue > fighter.sheet.endurance:
            die(board, table, fighter, "LW-43")
        elif table.ask(GiveYourHope(giver.id, fighter.id))[0].yes:
            give_hope(table, giver, fighter)
            table.then(Brink(fighter.id, self.lethal))
        else:
            table.then(Plead(fighter.id, self.lethal, (*self.refused, giver.id)))


class Resolution(Struct, frozen=True, forbid_unknown_fields=True):
    trust: bool = False


class SpendOrTrust(Question[War, Resolution], frozen=True):
    purpose = "brink"
    answer_type = Resolution

    def _chance(self, board: War) -> float:
        fighter = board.fighters[self.owner]
        return chance_of(death_roll(board, fighter), death_tn(fighter))

    def menu(self, board: War) -> Menu:
        fighter = board.fighters[self.owner]
        roll, chance = death_roll(board, fighter), self._chance(board)
        spend = Option("Spend Hope", {"trust": False}, "Live for certain, and be Doomed")
        trust = Option(
            "Trust Vitality",
            {"trust": True},
            f"{roll.formula} against {death_tn(fighter)}. Keep Hope",
            self.objection(board, Resolution(trust=True)),
            odds=f"{percent(chance)} to live" if chance else "Out of reach: certain death",
        )
        return Menu("At the brink", "LW-44", buttons=Choice("At the brink", [spend, trust]))

    def suggest(self, board: War) -> Resolution:
        return Resolution(not board.fighters[self.owner].near_death and self._chance(board) >= _WORTH_THE_RISK)

    def objection(self, board: War, answer: Resolution) -> str | None:
        is_barred = answer.trust and board.fighters[self.owner].near_death
        return "Near Death bars a Death Test until Resolve is above 1." if is_barred else None


class Choose(FighterStep, frozen=True, tag="choose_at_the_brink"):
    lethal: bool = False

    @property
    def owed(self) -> Owed:
        return Owed(self.who, "choice at the brink")

    def apply(self, board: War, table: Table, fighter: Fighter) -> None:
        if not (fighter.has_usable_hope and _is_in_peril(fighter, self.lethal)):
            board.moment = None
            table.then(Brink(fighter.id, self.lethal))
        elif table.ask(SpendOrTrust(fighter.id))[0].trust:
            board.moment = Moment(fighter.id, "testing", death_tn(fighter))
            table.tell("LW-45", "{who} trusts to Vitality.", who=fighter)
            table.then(DeathTest(fighter.id, self.lethal))
        else:
            fighter.resolve, fighter.hope, fighter.reprieved = 1, False, False
            board.moment = Moment(fighter.id, "spent")
            table.tell("LW-44", "{who} spends Hope and lives, Doomed.", tone="grave", who=fighter)


class DeathTest(FighterStep, frozen=True, tag="death_test"):
    lethal: bool = False

    @property
    def owed(self) -> Owed:
        return Owed(self.who, "Death Test")

    def stakes_of(self, board: War, roll: Roll) -> str:
        tn = death_tn(board.fighters[self.who])
        return f"{percent(chance_of(roll, tn))} to live: roll {tn} or more."

    def apply(self, board: War, table: Table, fighter: Fighter) -> None:
        if not _is_in_peril(fighter, self.lethal):
            board.moment = None
            return
        roll, tn = death_roll(board, fighter), death_tn(fighter)
        assert isinstance(roll.source, Pool)
        # LW-2: a TN out of reach fails unrolled.
        rolled = table.roll(roll) if tn <= roll.source.sizes[0] else ()
        if rolled and rolled[0].total >= tn:
            fighter.resolve, fighter.near_death = 1, True
            board.moment = Moment(fighter.id, "survived", tn)
            table.tell("LW-45", "{who} holds on, Near Death.", *rolled, tone="good", who=fighter)
        else:
            text = "{who} needed {tn}." if fighter.is_open else "{who} fails the Death Test."
            table.tell("LW-45", text, *rolled, tone="miss", who=fighter, tn=tn)
            die(board, table, fighter, "LW-45")
