"""A stunt's check and stakes as data: whether they can stand, the steps that they become, and how they read."""

from typing import Annotated, Any, Literal, NamedTuple

from msgspec import Meta, Struct
from msgspec.structs import replace

from rules.common.battlefield import Battlefield
from rules.common.checking.effects import (
    LONGEST_PUSH,
    DealHarm,
    GainThing,
    InflictCondition,
    MoveTo,
    Narrate,
    Push,
    is_between_fights,
    read_harm,
)
from rules.common.checking.steps import Attempt, Consequence
from rules.common.checking.system_checks import checks_of
from rules.common.checks import Check, Task
from rules.common.combat import Combatant
from rules.common.refereeing.giving_up import Yield
from rules.common.refereeing.referee import referee_of
from rules.common.stunts.system_stunts import stunts_of
from rules.common.things import Thing, added
from rules.common.wording import counted
from rules.engine.errors import Illegal, Refused
from rules.engine.maps import square_called, square_name
from rules.engine.odds import percent

Kind = Literal["condition", "harm", "push", "square", "yield", "thing", "words"]
LONGEST_WORDS = 200
_NEEDS = {"harm": "how much harm", "square": "which square", "thing": "what is gained"}
TASK: Task = "avoid"
"""A stunt names its own skill, so the task only fills in for one that the system no longer has."""


class Stake(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What one result of a stunt does."""

    kind: Kind = "words"
    whom: str = ""
    detail: Annotated[str, Meta(max_length=LONGEST_WORDS)] = ""
    """The condition's key, the dice, the distance, the square's name, the thing or the words."""
    thing: Thing | None = None
    """What is gained, once its name has been looked up in the campaign's catalogue."""

    def mirrored(self, actor: str) -> "Stake":
        """What was meant for another befalls the one who tried. Anything else just doesn't happen."""
        is_aimed = self.kind in ("condition", "harm", "push") and self.whom != actor
        return replace(self, whom=actor) if is_aimed else Stake()


class Terms(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    check: Check = Check()
    success: Stake = Stake()
    failure: Stake = Stake()
    is_free: bool = False
    """Whether it leaves the action unspent."""


def subjects(board: Battlefield[Any], actor: Combatant, kind: Kind) -> list[Combatant]:
    """Those on whom this kind of stake can fall. Nobody hidden from the actor is among them."""
    present = [one for one in board.seen_by(actor) if one.is_up or one is actor]
    has_squares = referee_of(board).uses_squares and not board.mapless
    match kind:
        case "condition" if not stunts_of(board).conditions(board):
            return []
        case "push" | "square" if is_between_fights(board) or (kind == "square" and not has_squares):
            return []
        case "yield":
            return [one for one in present if one.side == "foes"]
        case "thing":
            return [one for one in present if one.side == actor.side and hasattr(one.sheet, "things")]
    return present


def distance_in_words(board: Battlefield[Any], distance: int) -> str:
    return counted(distance, "square" if referee_of(board).uses_squares else "step")


class _Clause(NamedTuple):
    """What befalls someone, after a name and after "you"."""

    they: str
    you: str


class Stunt(NamedTuple):
    """Terms, on a board, for one who is to try them."""

    board: Battlefield[Any]
    actor: Combatant
    terms: Terms

    @property
    def stakes(self) -> tuple[Stake, Stake]:
        return self.terms.success, self.terms.failure

    @property
    def objection(self) -> str | None:
        try:
            checks_of(self.board).chance(self.board, self.actor.id, TASK, self.terms.check)
            for stake in self.stakes:
                self._check(stake)
            self.attempt()
        except Refused as refusal:
            return str(refusal)
        return None

    def _check(self, stake: Stake) -> None:
        if stake.kind == "words":
            return
        if stake.whom not in [one.id for one in subjects(self.board, self.actor, stake.kind)]:
            raise Illegal("That can't happen to them right now.")
        if stake.kind == "condition" and stake.detail not in stunts_of(self.board).conditions(self.board):
            raise Illegal("There is no such condition.")
        if stake.kind in _NEEDS and not stake.detail:
            raise Illegal(f"Say {_NEEDS[stake.kind]}.")
        if stake.kind == "push" and stake.detail not in map(str, range(1, LONGEST_PUSH + 1)):
            raise Illegal("Say how far.")
        if stake.kind == "harm":
            read_harm(stake.detail)
        if stake.kind == "thing":
            added(self.board.fighters[stake.whom].sheet.things, stake.thing or Thing(stake.detail))

    def attempt(self) -> Attempt:
        success, failure = self._steps(self.terms.success, "succeeds"), self._steps(self.terms.failure, "fails")
        return Attempt(self.actor.id, TASK, self.terms.check, success, failure)

    def _steps(self, stake: Stake, verb: str) -> tuple[Consequence, ...]:
        whom, detail = stake.whom, stake.detail
        match stake.kind:
            case "condition":
                return (InflictCondition(whom, detail),)
            case "harm":
                return (DealHarm(whom, detail, "The stunt"),)
            case "push":
                return (Push(whom, self._pusher_of(whom), int(detail)),)
            case "square":
                return (MoveTo(whom, square_called(detail, self.board.grid.map)),)
            case "yield":
                return (Yield((whom,)),)
            case "thing":
                return (GainThing(whom, detail, stake.thing),)
        return (Narrate(self.actor.id, f"{verb}: {_ended(detail)}"),) if detail else ()

    def _pusher_of(self, whom: str) -> str:
        """The actor is thrown back from whomever else the stunt is about, or else from the nearest foe."""
        if whom != self.actor.id:
            return self.actor.id
        nearest = stunts_of(self.board).nearest_foe(self.board, self.actor)
        others = [stake.whom for stake in self.stakes if stake.whom not in ("", whom)]
        return others[0] if others else nearest.id if nearest else whom

    @property
    def check_in_words(self) -> str:
        return checks_of(self.board).describe(TASK, self.terms.check)

    def sentence(self, to_actor: bool = False) -> str:
        """Such as “58%: Mother Brine falls Prone. Otherwise you do.”"""
        success, failure = self.stakes
        chance = percent(checks_of(self.board).chance(self.board, self.actor.id, TASK, self.terms.check))
        is_mirrored = failure.kind != "words" and failure == success.mirrored(self.actor.id)
        first = self._in_words(success, to_actor) or "it works"
        second = self._in_words(failure, to_actor, is_mirrored) or "nothing comes of it"
        return f"{chance}: {_ended(first)} Otherwise {_ended(second)}"

    def _in_words(self, stake: Stake, to_actor: bool, is_echo: bool = False) -> str:
        if stake.kind == "words":
            return stake.detail
        clause = self._clause(stake)
        if is_echo:
            clause = _Clause("is", "are") if clause.they.startswith("is ") else _Clause("does", "do")
        if to_actor and stake.whom == self.actor.id:
            return f"you {clause.you}"
        # Where each has their own sight, the actor may not see whom the rest of the party does.
        whom = next((one for one in self.board.seen_by(self.actor) if one.id == stake.whom), None)
        return f"{whom.name if whom else 'someone out of sight'} {clause.they}"

    def _clause(self, stake: Stake) -> _Clause:
        board, stunts, detail = self.board, stunts_of(self.board), stake.detail
        match stake.kind:
            case "condition" if detail == "prone":
                return _does("fall", "Prone")
            case "condition":
                return _is(stunts.conditions(board)[detail])
            case "harm":
                return _does("take", f"{read_harm(detail)} {stunts.harm_name}")
            case "push":
                return _is(f"pushed back {distance_in_words(board, int(detail))}")
            case "square":
                return _does("end", f"up at {square_name(square_called(detail, board.grid.map))}")
            case "thing":
                return _does("gain", stake.thing.label if stake.thing else detail)
        return _Clause("yields", "yield")


def _does(verb: str, rest: str) -> _Clause:
    return _Clause(f"{verb}s {rest}", f"{verb} {rest}")


def _is(state: str) -> _Clause:
    return _Clause(f"is {state}", f"are {state}")


def _ended(words: str) -> str:
    return words if words.endswith((".", "!", "?", "…")) else f"{words}."
