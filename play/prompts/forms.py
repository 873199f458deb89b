"""A board's prompts as one member's forms. `static/js/deferred.js` fetches the parts that are left out."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.utils.safestring import SafeString

from campaigns.live.fragments import cached, joined, render
from campaigns.models import Campaign, Member
from play.controllers import Controllers
from play.prompts.menus import Menus
from play.prompts.pickers import Picker, blank_fields, is_large
from play.stunts.card import card_context
from rules.common.checking.asking import AskedCheck
from rules.common.stunts.card import StuntCard
from rules.engine.bag import Bag
from rules.engine.prompts import Prompt

FIRST_ROWS = 8
"""Of a GM's batch of questions. The rest are loaded as they scroll into view."""


class Deferred(NamedTuple):
    """What fills an element that was left empty, and the version that the element must have for it to be current."""

    version: str
    html: str


@dataclass
class PromptForms:
    campaign: Campaign
    menus: Menus
    controllers: Controllers
    action: str
    """Where answers are posted."""
    source: str = ""
    """Where deferred parts are fetched from. Without it, none is deferred."""
    outlook: str = ""
    opens_dialog: bool = False

    def name_of(self, id: str) -> str:
        piece = self.menus.live.board.pieces.get(id)
        return piece.name if piece else ""

    @property
    def reason(self) -> str:
        """Why the dice that are waited for were asked for."""
        agenda = self.menus.live.fight.agenda
        return agenda[-1].reason if agenda and isinstance(agenda[-1], AskedCheck) else ""

    def heading_of(self, prompt: Prompt) -> str:
        return "" if prompt.question and not prompt.question.is_personal else self.name_of(prompt.owner)

    def split(self, member: Member, prompts: Sequence[Prompt]) -> tuple[list[Prompt], list[Prompt]]:
        """A member's own prompts, and those that they may answer in a player's place."""
        is_own = self.controllers.is_own
        others = [prompt for prompt in prompts if not is_own(member, prompt.owner)] if member.is_gm else []
        return [prompt for prompt in prompts if is_own(member, prompt.owner)], others

    def own(self, member: Member, prompts: Sequence[Prompt]) -> SafeString:
        """All of them in one form."""
        first, is_batch = prompts[0], len(prompts) > 1
        rows = [
            self._row(prompt, is_batch, is_deferred=member.is_gm and place >= FIRST_ROWS)
            for place, prompt in enumerate(prompts)
        ]
        has_boxes = any(self.controllers.types_dice(prompt.owner) for prompt in prompts)
        inside = self._inside(first, rows, is_own=True, has_boxes=has_boxes)
        return render("play/prompts/form.jinja", self._frame(first) | {"is_batch": is_batch, "inside": inside})

    def stand_in(self, prompt: Prompt) -> SafeString:
        """A folded form for a GM to answer in a player's place. A question's menu is loaded when it is unfolded."""
        is_deferred = bool(self.source and prompt.question)
        context = self._frame(prompt) | self._about(prompt)
        context["version"] = self.menus.board_version if is_deferred else ""
        context["inside"] = "" if is_deferred else self._stand_in_inside(prompt)
        return _recall("play/prompts/stand_in.jinja", context)

    def deferred(self, member: Member, prompt: Prompt, address: str) -> Deferred | None:
        """An address is a question's token, or the name of one of its submenus."""
        if address != prompt.token:
            picker = next(filter(None, (one.submenu(address) for one in self._pickers(prompt))), None)
            if picker is None:
                return None
            return Deferred(self.menus.version(prompt), render("play/prompts/submenu.jinja", {"picker": picker}))
        if not member.is_gm:
            return None
        if self.controllers.is_own(member, prompt.owner):
            return Deferred(self.menus.board_version, self._question(prompt, is_batch=True, defers=False))
        return Deferred(self.menus.board_version, self._stand_in_inside(prompt))

    def _frame(self, first: Prompt) -> dict[str, Any]:
        return {"token": first.token, "action": self.action, "source": self.source, "opens_dialog": self.opens_dialog}

    def _about(self, prompt: Prompt) -> dict[str, Any]:
        rolls = list(prompt.rolls.values())
        return {
            "owner": prompt.owner,
            "name": self.heading_of(prompt),
            "title": rolls[0].title if rolls else self.menus.menu(prompt).title,
            "reason": self.reason,
            "is_roll": bool(rolls),
            "is_draw": any(isinstance(roll.source, Bag) for roll in rolls),
        }

    def _stand_in_inside(self, prompt: Prompt) -> SafeString:
        inside = self._question(prompt, False, defers=False) if prompt.question else self._rolls(prompt, False, True)
        return self._inside(prompt, [_row(prompt, inside)], is_own=False, has_boxes=True)

    def _inside(self, first: Prompt, rows: list[SafeString], is_own: bool, has_boxes: bool) -> SafeString:
        buttons = self._buttons(first) if first.question and len(rows) == 1 else None
        context = {"rows": joined(rows), "count": len(rows), "buttons": buttons, "has_boxes": has_boxes}
        return render("play/prompts/inside.jinja", self._about(first) | context | {"is_own": is_own})

    def _row(self, prompt: Prompt, is_batch: bool, is_deferred: bool) -> SafeString:
        if not prompt.question:
            return _row(prompt, self._rolls(prompt, is_batch, self.controllers.types_dice(prompt.owner)))
        if is_deferred and self.source:
            return _row(prompt, name=self.heading_of(prompt), version=self.menus.board_version)
        return _row(prompt, self._question(prompt, is_batch, defers=bool(self.source)))

    def _pickers(self, prompt: Prompt, defers: bool = False) -> list[Picker]:
        choices, suggested = self.menus.menu(prompt).choices, self.menus.suggested(prompt)
        return [Picker(choice, f"{prompt.token}:{place}", suggested, defers) for place, choice in enumerate(choices)]

    def _buttons(self, prompt: Prompt) -> Picker | None:
        buttons = self.menus.menu(prompt).buttons
        return Picker(buttons, f"{prompt.token}:button", self.menus.suggested(prompt)) if buttons else None

    def _question(self, prompt: Prompt, is_batch: bool, defers: bool) -> SafeString:
        context = self._head(prompt, is_batch) | {"version": self.menus.version(prompt)}

        def make() -> SafeString:
            menu = self.menus.menu(prompt)
            laid_out = {
                "text": menu.text,
                "pickers": self._pickers(prompt, defers and is_large(menu)),
                "fields": blank_fields(menu.blanks, f"{prompt.token}:", self.menus.suggested(prompt)),
                "buttons": self._buttons(prompt),
            }
            if isinstance(prompt.question, StuntCard):
                card = card_context(self.campaign, self.menus, prompt, prompt.question)
                return render("play/stunts/card.jinja", context | laid_out | card | {"action": self.action})
            return render("play/prompts/question.jinja", context | laid_out)

        # The kept stunts on a card can change while the board doesn't.
        if isinstance(prompt.question, StuntCard):
            return make()
        return cached(("question", context, defers), make)

    def _rolls(self, prompt: Prompt, is_batch: bool, has_boxes: bool) -> SafeString:
        pairs = zip(prompt.rolls.values(), self.menus.stakes(prompt), strict=True)
        rolls = [(roll, self.name_of(roll.against), stakes) for roll, stakes in pairs]
        return render(
            "play/prompts/rolls.jinja", self._head(prompt, is_batch) | {"rolls": rolls, "has_boxes": has_boxes}
        )

    def _head(self, prompt: Prompt, is_batch: bool) -> dict[str, Any]:
        return {"token": prompt.token, "name": self.heading_of(prompt), "is_batch": is_batch, "outlook": self.outlook}


def _recall(template: str, context: dict[str, Any]) -> SafeString:
    return cached((template, context), lambda: render(template, context))


def _row(prompt: Prompt, inside: str = "", name: str = "", version: str = "") -> SafeString:
    context = {"token": prompt.token, "owner": prompt.owner, "inside": inside, "name": name, "version": version}
    return render("play/prompts/row.jinja", context)
