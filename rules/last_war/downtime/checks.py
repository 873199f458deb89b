"""Tests and Contests that are asked for on a form (LW-1 to LW-7)."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from rules.common.entries import HIDDEN
from rules.common.orders import Who
from rules.engine.errors import Illegal
from rules.engine.odds import percent
from rules.engine.steps import Table
from rules.last_war.combat.board import FighterStep, War
from rules.last_war.combat.fighter import Fighter
from rules.last_war.combat.rolls import DEFAULT_TN, Check, Lean, chance_to_win, check, contest, earn
from rules.last_war.sheet.conditions import Condition
from rules.last_war.sheet.dice_ladder import SIZES, Die
from rules.last_war.sheet.model import Affinities, Sheet
from rules.last_war.sheet.skills import AFFINITY_OF, Skill

TargetNumber = Annotated[int, Meta(title="TN", ge=1, le=99)]
Hindrance = Annotated[int, Meta(ge=-9, le=9, description="Below 0 steps up.")]
Edge = Literal["neither", "advantage", "disadvantage"]
OwnEdge = Annotated[Edge, Meta(title="Advantage or Disadvantage")]
Supplements = Annotated[
    tuple[Literal["d4", "d6", "d8", "d10", "d12"], ...],
    Meta(title="Supplemental dice", extra={"choices": {f"d{size}": f"d{size}" for size in SIZES}}),
]


def lean_of(hindrance: int, edge: Edge, extra: tuple[str, ...] = ()) -> Lean:
    return Lean(-hindrance, edge == "advantage", edge == "disadvantage", tuple(int(die[1:]) for die in extra))


def asked_of(board: War, fighter: Fighter, skill: Skill, lean: Lean, contested: bool = False) -> Check:
    """LW-1, LW-23: an unavailable method gets no roll."""
    if fighter.dead:
        raise Illegal(f"{fighter.name} is dead.")
    if fighter.is_helpless and skill != "withstand":
        raise Illegal(f"{fighter.name} is helpless, and can only Withstand.")
    return check(fighter, skill, board.switches, lean, contested)


def is_beyond(dice: Check, tn: int, by_rule: bool = False) -> bool:
    """LW-2."""
    beyond = dice.best is not None and tn > dice.best
    if beyond and not by_rule:
        raise Illegal(f"TN {tn} is out of reach: {dice.formula} makes {dice.best} at best.")
    return beyond


def odds_of(dice: Check, tn: int, by_rule: bool = False) -> str:
    if is_beyond(dice, tn, by_rule):
        return f"TN {tn} is out of reach, so it fails unrolled."
    return f"{percent(dice.chance(tn))} to pass: {dice.rolls[0].title}, {dice.formula} against TN {tn}."


def take_test(board: War, table: Table, fighter: Fighter, dice: Check, tn: int, by_rule: bool = False) -> bool:
    """Rolls it, tells it and banks its Tally. The result is also left in the board's `passed`."""
    words = {"who": fighter.name if fighter.is_open else fighter, "skill": dice.skill.title(), "tn": tn}
    if is_beyond(dice, tn, by_rule):
        board.passed = False
        table.tell("LW-2", "{who} can't reach TN {tn} with {skill}, and fails.", tone="miss", **words)
        return False
    result = dice.read(table.roll(*dice.rolls))
    board.passed = passed = result.total >= tn
    verb, tone = ("passes", "good") if passed else ("fails", "miss")
    table.tell("LW-1", "{who} {verb} a Test of {skill} at TN {tn}.", *result.working, tone=tone, verb=verb, **words)
    earn(table, fighter, dice.skill, result.awards)
    return passed


class SkillTest(FighterStep, frozen=True, tag="test"):
    who: Who
    skill: Skill = "perception"
    tn: TargetNumber = DEFAULT_TN
    hindrance: Hindrance = 0
    edge: OwnEdge = "neither"
    extra: Supplements = ()
    by_rule: Annotated[bool, HIDDEN] = False
    """Whether a rule set the TN, and not the GM."""

    def dice(self, board: War, fighter: Fighter) -> Check:
        return asked_of(board, fighter, self.skill, lean_of(self.hindrance, self.edge, self.extra))

    def outlook(self, board: War) -> str:
        return odds_of(self.dice(board, board.fighters[self.who]), self.tn, self.by_rule)

    def apply(self, board: War, table: Table, fighter: Fighter) -> None:
        take_test(board, table, fighter, self.dice(board, fighter), self.tn, self.by_rule)


class BreakFree(FighterStep, frozen=True, tag="break_free"):
    """LW-42, between fights."""

    who: Who
    skill: Skill = "force"
    hindrance: Hindrance = 0
    edge: OwnEdge = "neither"
    extra: Supplements = ()

    def _terms(self, board: War, fighter: Fighter) -> tuple[Check, Condition]:
        hold = next((one for one in fighter.conditions if one.escape), None)
        if hold is None:
            raise Illegal(f"Nothing holds {fighter.name}.")
        return asked_of(board, fighter, self.skill, lean_of(self.hindrance, self.edge, self.extra)), hold

    def outlook(self, board: War) -> str:
        dice, hold = self._terms(board, board.fighters[self.who])
        return odds_of(dice, hold.escape, by_rule=True)

    def apply(self, board: War, table: Table, fighter: Fighter) -> None:
        dice, hold = self._terms(board, fighter)
        if take_test(board, table, fighter, dice, hold.escape, by_rule=True):
            fighter.conditions.remove(hold)
            table.tell("LW-42", "{who} breaks free.", tone="good", who=fighter)


def stranger(skill: Skill, size: int, affinity: int) -> Fighter:
    """Someone with no sheet, and no place on the board."""
    fighter = Fighter.alone(Sheet(Affinities(**{AFFINITY_OF[skill]: affinity}), skills={skill: size}))
    fighter.id, fighter.name = "stranger", "a stranger"
    return fighter


class Contest(FighterStep, frozen=True, tag="contest"):
    who: Who
    skill: Skill = "influence"
    hindrance: Hindrance = 0
    edge: OwnEdge = "neither"
    extra: Supplements = ()
    rival: Annotated[str, Meta(description="None for a stranger, with no sheet.", extra={"source": "combatant"})] = ""
    rival_skill: Annotated[Skill, Meta(title="The rival's Skill")] = "composure"
    rival_die: Annotated[Die, Meta(title="A stranger's Skill die")] = 8
    rival_affinity: Annotated[Die, Meta(title="A stranger's Affinity die")] = 8
    rival_hindrance: Annotated[Hindrance, Meta(title="The rival's Hindrance")] = 0
    rival_edge: Annotated[Edge, Meta(title="The rival has")] = "neither"
    rival_extra: Annotated[Supplements, Meta(title="The rival's supplemental dice")] = ()
    defends: Annotated[bool, Meta(title="The rival began it, and so loses a tie")] = False
    hold: Annotated[bool, Meta(title="Whoever began it is trying for a hold")] = False

    def _sides(self, board: War) -> list[tuple[Fighter, Check]]:
        """The attacker's, and then the defender's."""
        if self.rival == self.who:
            raise Illegal("A Contest needs someone else.")
        me = board.fighters[self.who]
        rival = board.fighters.get(self.rival) or stranger(self.rival_skill, self.rival_die, self.rival_affinity)
        ours = asked_of(board, me, self.skill, lean_of(self.hindrance, self.edge, self.extra), True)
        lean = lean_of(self.rival_hindrance, self.rival_edge, self.rival_extra)
        theirs = asked_of(board, rival, self.rival_skill, lean, True)
        if rival.id not in board.fighters:
            theirs = theirs._replace(rolls=tuple(replace(one, title=f"Rival's {one.title}") for one in theirs.rolls))
        return [(rival, theirs), (me, ours)] if self.defends else [(me, ours), (rival, theirs)]

    def outlook(self, board: War) -> str:
        (_, attack), (_, defense) = self._sides(board)
        chance = chance_to_win(attack, defense)
        ours, theirs, chance = (defense, attack, 1 - chance) if self.defends else (attack, defense, chance)
        return f"{percent(chance)} to win: {ours.formula} against {theirs.formula}."

    def apply(self, board: War, table: Table, fighter: Fighter) -> None:
        (attacker, attack), (defender, defense) = self._sides(board)
        first, second = contest(table, attack, defense)
        prevails = first.total > second.total
        board.passed = prevails != self.defends
        verb, tone = ("wins", "good") if board.passed else ("loses", "miss")
        rival, ours, theirs = (attacker, second, first) if self.defends else (defender, first, second)
        text = f"{{who}} {verb} a Contest of {self.skill.title()} with {{whom}}, {ours.total} to {theirs.total}."
        table.tell("LW-3", text, *ours.working, *theirs.working, tone=tone, who=fighter, whom=rival)
        earn(table, attacker, attack.skill, first.awards)
        earn(table, defender, defense.skill, second.awards)
        if self.hold and prevails:
            escape = attacker.sheet.dice[attack.skill][1]
            defender.conditions.append(Condition("restrained", "Hold", escape=escape, by=attacker.id))
            table.tell("LW-42", "The hold on {who} takes TN {tn} to escape.", who=defender, tn=escape)
