"""Questions that interrupt a turn, and the standing answers that settle them without asking."""

from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from rules.engine.menu import Choice, Menu, Option
from rules.engine.steps import Question, Table
from rules.mastery.combat.board import MasteryBoard
from rules.mastery.combat.fighter import Fighter


class OfferReply(Struct, frozen=True, forbid_unknown_fields=True):
    yes: bool
    stands: bool = False


def set_standing_answer(table: Table, me: Fighter, name: str, answer: str) -> None:
    me.sheet = replace(me.sheet, orders=replace(me.sheet.orders, **{name: answer}))
    tone = "quiet" if me.side == "party" else "secret"
    table.tell(
        "MA-26", "{who} won't be asked that again. Change this in the sheet's standing answers.", tone=tone, who=me
    )


class ReactionOffer(Question[MasteryBoard, OfferReply], frozen=True):
    """A yes-or-no question about a reaction. Its `purpose` is the name of its standing answer on the sheet."""

    answer_type = OfferReply
    verb: ClassVar[str]
    rule: ClassVar[str] = "MA-26"
    refusal: ClassVar[str] = "Not now"

    def heading(self, board: MasteryBoard, me: Fighter) -> tuple[str, str]:
        """The question's title, and the text under it."""
        raise NotImplementedError

    def is_advisable(self, board: MasteryBoard, me: Fighter) -> bool:
        """Whether the table suggests saying yes."""
        return True

    def menu(self, board: MasteryBoard) -> Menu:
        title, text = self.heading(board, board.fighters[self.owner])
        labels = {
            (True, False): self.verb,
            (False, False): self.refusal,
            (True, True): f"Always {self.verb.lower()}",
            (False, True): "Never",
        }
        options = [Option(label, {"yes": yes, "stands": stands}) for (yes, stands), label in labels.items()]
        return Menu(title, self.rule, buttons=Choice(title, options), text=text)

    def suggest(self, board: MasteryBoard) -> OfferReply:
        me = board.fighters[self.owner]
        order = getattr(me.sheet.orders, self.purpose)
        return OfferReply(order == "always" or (order != "never" and self.is_advisable(board, me)))

    def is_foregone(self, board: MasteryBoard) -> bool:
        return bool(getattr(board.fighters[self.owner].sheet.orders, self.purpose) != "ask")

    def is_taken(self, table: Table, me: Fighter) -> bool:
        (reply,) = table.ask(self)
        if reply.stands:
            set_standing_answer(table, me, self.purpose, "always" if reply.yes else "never")
        return reply.yes
