"""Tests and Contests that are asked for on a form (LW-1 to LW-7)."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from rules.common.entries import HIDDEN
from rules.common.orders import Who
from rules.common.own_skills import skill_name
from rules.engine.errors import Illegal
from rules.engine.odds import percent
from rules.engine.steps import Table
from rules.last_war.combat.board import FighterStep, LastWarBoard
from rules.last_war.combat.fighter import Fighter
from rules.last_war.combat.rolls import DEFAULT_TN, Adjustments, CheckDice, chance_to_win, roll_contest, skill_check
from rules.last_war.combat.tallies import earn_tallies
from rules.last_war.sheet.conditions import Condition
from rules.last_war.sheet.dice_ladder import SIZES, Die
from rules.last_war.sheet.model import Affinities, Sheet
from rules.last_war.sheet.skills import AFFINITY_OF, AnySkill, Skill

TargetNumber = Annotated[int, Meta(title="TN", ge=1, le=99)]
Hindrance = Annotated[int, Meta(ge=-9, le=9, description="Below 0 steps up.")]
Edge = Literal["neither", "advantage", "disadvantage"]
EdgeField = Annotated[Edge, Meta(title="Advantage or Disadvantage")]
Supplements = Annotated[
    tuple[Literal["d4", "d6", "d8", "d10", "d12"], ...],
    Meta(title="Supplemental dice", extra={"choices": {f"d{size}": f"d{size}" for size in SIZES}}),
]


def adjustments_from(hindrance: int, edge: Edge, extra: tuple[str, ...] = ()) -> Adjustments:
    return Adjustments(-hindrance, edge == "advantage", edge == "disadvantage", tuple(int(die[1:]) for die in extra))


def requested_check(
    board: LastWarBoard, fighter: Fighter, skill: AnySkill, adjustments: Adjustments, contested: bool = False
) -> CheckDice:
    """The dice for a roll that a form asks for. The dead can't roll, and the helpless only Withstand (LW-1, LW-23)."""
    if fighter.dead:
        raise Illegal(f"{fighter.name} is dead.")
    if fighter.is_helpless and skill != "withstand":
        raise Illegal(f"{fighter.name} is helpless, and can only Withstand.")
    return skill_check(fighter, skill, board.switches, adjustments, contested)


def is_out_of_reach(dice: CheckDice, tn: int, by_rule: bool = False) -> bool:
    """Whether the dice can't reach the TN (LW-2). Unless a rule set the TN, asking for it is refused."""
    beyond = dice.best is not None and tn > dice.best
    if beyond and not by_rule:
        raise Illegal(f"TN {tn} is out of reach: {dice.formula} makes {dice.best} at best.")
    return beyond


def describe_odds(dice: CheckDice, tn: int, by_rule: bool = False) -> str:
    if is_out_of_reach(dice, tn, by_rule):
        return f"TN {tn} is out of reach, so it fails unrolled."
    return f"{percent(dice.chance(tn))} to pass: {dice.rolls[0].title}, {dice.formula} against TN {tn}."


def take_test(
    board: LastWarBoard, table: Table, fighter: Fighter, dice: CheckDice, tn: int, by_rule: bool = False
) -> bool:
    """Rolls a Test, logs it and banks its Tallies. The result is also left in the board's `passed`."""
    # A companion that is off the board has its handler's id, and so can only be named.
    is_here = board.fighters.get(fighter.id) is fighter
    words = {"who": fighter if is_here else fighter.name, "skill": skill_name(dice.skill), "tn": tn}
    if is_out_of_reach(dice, tn, by_rule):
        board.passed = False
        table.tell("LW-2", "{who} can't reach TN {tn} with {skill}, and fails.", tone="miss", **words)
        return False
    result = dice.roll_against(board, table, fighter, tn)
    board.passed = passed = result.total >= tn
    verb, tone = ("passes", "good") if passed else ("fails", "miss")
    table.tell("LW-1", "{who} {verb} a Test of {skill} at TN {tn}.", *result.working, tone=tone, verb=verb, **words)
    earn_tallies(table, fighter, dice.skill, result.awards)
    return passed


class SkillTest(FighterStep, frozen=True, tag="test"):
    who: Who
    skill: AnySkill = "perception"
    tn: TargetNumber = DEFAULT_TN
    hindrance: Hindrance = 0
    edge: EdgeField = "neither"
    extra: Supplements = ()
    by_rule: Annotated[bool, HIDDEN] = False
    """Whether a rule set the TN, and not the GM."""

    def dice(self, board: LastWarBoard, fighter: Fighter) -> CheckDice:
        return requested_check(board, fighter, self.skill, adjustments_from(self.hindrance, self.edge, self.extra))

    def chance(self, board: LastWarBoard) -> float:
        dice = self.dice(board, board.fighters[self.who])
        return 0 if is_out_of_reach(dice, self.tn, self.by_rule) else dice.chance(self.tn)

    def outlook(self, board: LastWarBoard) -> str:
        return describe_odds(self.dice(board, board.fighters[self.who]), self.tn, self.by_rule)

    def apply(self, board: LastWarBoard, table: Table, fighter: Fighter) -> None:
        take_test(board, table, fighter, self.dice(board, fighter), self.tn, self.by_rule)


class BreakFree(FighterStep, frozen=True, tag="break_free"):
    """A Test to escape a hold between fights (LW-42)."""

    who: Who
    skill: Skill = "force"
    hindrance: Hindrance = 0
    edge: EdgeField = "neither"
    extra: Supplements = ()

    def _check_and_hold(self, board: LastWarBoard, fighter: Fighter) -> tuple[CheckDice, Condition]:
        hold = next((condition for condition in fighter.conditions if condition.escape), None)
        if hold is None:
            raise Illegal(f"Nothing holds {fighter.name}.")
        return requested_check(
            board, fighter, self.skill, adjustments_from(self.hindrance, self.edge, self.extra)
        ), hold

    def outlook(self, board: LastWarBoard) -> str:
        dice, hold = self._check_and_hold(board, board.fighters[self.who])
        return describe_odds(dice, hold.escape, by_rule=True)

    def apply(self, board: LastWarBoard, table: Table, fighter: Fighter) -> None:
        dice, hold = self._check_and_hold(board, fighter)
        if take_test(board, table, fighter, dice, hold.escape, by_rule=True):
            fighter.conditions.remove(hold)
            table.tell("LW-42", "{who} breaks free.", tone="good", who=fighter)


def make_stranger(skill: AnySkill, size: int, affinity: int) -> Fighter:
    """A rival who has no sheet and no place on the board."""
    fighter = Fighter.alone(Sheet(Affinities(**{AFFINITY_OF[skill]: affinity}), skills={skill: size}))
    fighter.id, fighter.name = "stranger", "a stranger"
    return fighter


class Contest(FighterStep, frozen=True, tag="contest"):
    who: Who
    skill: AnySkill = "influence"
    hindrance: Hindrance = 0
    edge: EdgeField = "neither"
    extra: Supplements = ()
    rival: Annotated[
        str, Meta(description="Choose None for a stranger who has no sheet.", extra={"source": "combatant"})
    ] = ""
    rival_skill: Annotated[AnySkill, Meta(title="The rival's Skill")] = "composure"
    rival_die: Annotated[Die, Meta(title="A stranger's Skill die")] = 8
    rival_affinity: Annotated[Die, Meta(title="A stranger's Affinity die")] = 8
    rival_hindrance: Annotated[Hindrance, Meta(title="The rival's Hindrance")] = 0
    rival_edge: Annotated[Edge, Meta(title="The rival has")] = "neither"
    rival_extra: Annotated[Supplements, Meta(title="The rival's supplemental dice")] = ()
    defends: Annotated[bool, Meta(title="The rival began it, and so loses a tie")] = False
    hold: Annotated[bool, Meta(title="Whoever began it is trying for a hold")] = False

    def _sides(self, board: LastWarBoard) -> list[tuple[Fighter, CheckDice]]:
        """The attacker and their dice, then the defender and theirs."""
        if self.rival == self.who:
            raise Illegal("A Contest needs someone else.")
        me = board.fighters[self.who]
        rival = board.fighters.get(self.rival) or make_stranger(self.rival_skill, self.rival_die, self.rival_affinity)
        ours = requested_check(board, me, self.skill, adjustments_from(self.hindrance, self.edge, self.extra), True)
        adjustments = adjustments_from(self.rival_hindrance, self.rival_edge, self.rival_extra)
        theirs = requested_check(board, rival, self.rival_skill, adjustments, True)
        if rival.id not in board.fighters:
            theirs = theirs._replace(rolls=tuple(replace(roll, title=f"Rival's {roll.title}") for roll in theirs.rolls))
        return [(rival, theirs), (me, ours)] if self.defends else [(me, ours), (rival, theirs)]

    def chance(self, board: LastWarBoard) -> float:
        (_, attack), (_, defense) = self._sides(board)
        chance = chance_to_win(attack, defense)
        return 1 - chance if self.defends else chance

    def outlook(self, board: LastWarBoard) -> str:
        (_, attack), (_, defense) = self._sides(board)
        ours, theirs = (defense, attack) if self.defends else (attack, defense)
        return f"{percent(self.chance(board))} to win: {ours.formula} against {theirs.formula}."

    def apply(self, board: LastWarBoard, table: Table, fighter: Fighter) -> None:
        (attacker, attack), (defender, defense) = self._sides(board)
        first, second = roll_contest(board, table, (attacker, attack), (defender, defense))
        prevails = first.total > second.total
        board.passed = prevails != self.defends
        verb, tone = ("wins", "good") if board.passed else ("loses", "miss")
        rival, ours, theirs = (attacker, second, first) if self.defends else (defender, first, second)
        text = f"{{who}} {verb} a Contest of {skill_name(self.skill)} with {{whom}}, {ours.total} to {theirs.total}."
        table.tell("LW-3", text, *ours.working, *theirs.working, tone=tone, who=fighter, whom=rival)
        earn_tallies(table, attacker, attack.skill, first.awards)
        earn_tallies(table, defender, defense.skill, second.awards)
        if self.hold and prevails:
            escape = attacker.sheet.dice[attack.skill][1]
            defender.conditions.append(Condition("restrained", "Hold", escape=escape, by=attacker.id))
            table.tell("LW-42", "The hold on {who} takes TN {tn} to escape.", who=defender, tn=escape)
