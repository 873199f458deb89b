"""What else can be done with Hope, and what its lack invites (LW-47, LW-48)."""

from typing import Annotated

from msgspec import Meta

from rules.common.battlefield import feet_between
from rules.common.orders import Who
from rules.engine.errors import Illegal
from rules.engine.steps import Table
from rules.last_war.combat.board import FighterStep, LastWarBoard
from rules.last_war.combat.fighter import Fighter

ShortText = Annotated[str, Meta(max_length=200)]


def donor_objection(board: LastWarBoard, donor: Fighter, other: Fighter) -> str | None:
    """Why the donor can't spend Hope on the other, or None. Distance doesn't count between fights."""
    if donor is other or donor.side != other.side:
        return "Hope can only be given to an ally."
    if not donor.has_usable_hope or donor.dead or donor.is_unconscious:
        return f"{donor.name} has no usable Hope."
    return (
        f"{other.name} is more than {board.options.hope_feet} feet away."
        if board.round and feet_between(donor, other) > board.options.hope_feet
        else None
    )


def giving_objection(board: LastWarBoard, giver: Fighter, ally: Fighter) -> str | None:
    if objection := donor_objection(board, giver, ally):
        return objection
    if ally.hope or (ally.side == "party" and not ally.sheet.origin.race):
        return f"{ally.name} holds Hope already." if ally.hope else f"{ally.name} can't hold Hope."
    is_cut_off = ally.has("deafened") and (ally.has("blinded") or (board.round and not board.can_see(ally, giver)))
    return f"{ally.name} can't perceive {giver.name}." if ally.dead or ally.is_unconscious or is_cut_off else None


def give_hope(table: Table, giver: Fighter, ally: Fighter) -> None:
    giver.hope, ally.hope = False, True
    table.tell("LW-47", "{who} gives Hope to {whom}, and is Doomed.", tone="good", who=giver, whom=ally)


class GiveHope(FighterStep, frozen=True, tag="give_hope"):
    who: Annotated[Who, Meta(title="From")]
    to: Annotated[Who, Meta(title="To")]

    def apply(self, board: LastWarBoard, table: Table, fighter: Fighter) -> None:
        if ally := board.fighters.get(self.to):
            if objection := giving_objection(board, fighter, ally):
                raise Illegal(objection)
            give_hope(table, fighter, ally)


class Intervene(FighterStep, frozen=True, tag="intervene"):
    """Spends Hope on an Intervention. In a fight it is offered before the Action, and ends the turn."""

    who: Who
    plea: Annotated[ShortText, Meta(title="What is asked for")] = ""

    def apply(self, board: LastWarBoard, table: Table, fighter: Fighter) -> None:
        if not fighter.has_usable_hope:
            raise Illegal(f"{fighter.name} has no usable Hope.")
        fighter.hope = False
        text = "{who} spends Hope on an Intervention" + (": “{plea}”" if self.plea else ".")
        table.tell("LW-47", text + " The GM says what happens.", tone="grave", who=fighter, plea=self.plea)


def can_be_complicated(fighter: Fighter) -> bool:
    return fighter.is_doomed and not (fighter.dead or fighter.complicated)


class Complicate(FighterStep, frozen=True, tag="complicate"):
    who: Who
    complication: Annotated[ShortText, Meta(min_length=1)]

    def apply(self, board: LastWarBoard, table: Table, fighter: Fighter) -> None:
        if fighter.dead or not fighter.is_doomed:
            raise Illegal(f"{fighter.name} isn't Doomed.")
        if fighter.complicated:
            raise Illegal(f"Doom has already complicated things for {fighter.name} since the last Full Rest.")
        fighter.complicated = True
        text = "{who} succeeds, but Doom has its say: {what}"
        table.tell("LW-48", text, tone="grave", who=fighter, what=self.complication)
