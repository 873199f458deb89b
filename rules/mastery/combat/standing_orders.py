"""Questions that interrupt, and the standing answers that keep them from nagging."""

from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from rules.engine.menu import Choice, Menu, Option
from rules.engine.steps import Question, Table
from rules.mastery.combat.board import Fray
from rules.mastery.combat.fighter import Fighter


class Reply(Struct, frozen=True, forbid_unknown_fields=True):
    yes: bool
    stands: bool = False


def give_order(table: Table, me: Fighter, name: str, answer: str) -> None:
    me.sheet = replace(me.sheet, orders=replace(me.sheet.orders, **{name: answer}))
    tone = "quiet" if me.side == "party" else "secret"
    table.tell("MA-26", "{who} won't be asked that again. The sheet's standing answers undo this.", tone=tone, who=me)


class Offer(Question[Fray, Reply], frozen=True):
    """Its `purpose` names its standing answer on the sheet."""

    answer_type = Reply
    verb: ClassVar[str]
    rule: ClassVar[str] = "MA-26"
    refusal: ClassVar[str] = "Not now"

    def heading(self, board: Fray, me: Fighter) -> tuple[str, str]:
        """A title, and what there is to know."""
        raise NotImplementedError

    def is_wise(self, board: Fray, me: Fighter) -> bool:
        return True

    def menu(self, board: Fray) -> Menu:
        title, text = self.heading(board, board.fighters[self.owner])
        labels = {
            (True, False): self.verb,
            (False, False): self.refusal,
            (True, True): f"Always {self.verb.lower()}",
            (False, True): "Never",
        }
        options = [Option(label, {"yes": yes, "stands": stands}) for (yes, stands), label in labels.items()]
        return Menu(title, self.rule, buttons=Choice(title, options), text=text)

    def suggest(self, board: Fray) -> Reply:
        me = board.fighters[self.owner]
        order = getattr(me.sheet.orders, self.purpose)
        return Reply(order == "always" or (order != "never" and self.is_wise(board, me)))

    def is_foregone(self, board: Fray) -> bool:
        return bool(getattr(board.fighters[self.owner].sheet.orders, self.purpose) != "ask")

    def is_taken(self, table: Table, me: Fighter) -> bool:
        (reply,) = table.ask(self)
        if reply.stands:
            give_order(table, me, self.purpose, "always" if reply.yes else "never")
        return reply.yes
