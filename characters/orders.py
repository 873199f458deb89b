"""Rulings and procedures as forms."""

from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.http import Http404
from msgspec.structs import replace

from campaigns.field_forms import FieldsForm
from campaigns.models import Member
from characters import holding, procedures
from characters.models import Character, Procedure
from rules.common.documents import changed, typed
from rules.common.fields import Choices, Field, fields_of
from rules.common.orders import Foreseeable, Order
from rules.common.setup import Document
from rules.engine.errors import Refused
from rules.engine.steps import Step


def find_order(orders: Sequence[Order], key: str) -> Order:
    for order in orders:
        if order.key == key:
            return order
    raise Http404


class OrderForm(FieldsForm):
    def __init__(self, order: Order, sources: Mapping[str, Choices], data: Any, initial: Document) -> None:
        self.order = order
        super().__init__(self.asked(), initial, sources, data, auto_id="order-%s")

    def asked(self) -> Sequence[Field]:
        return fields_of(self.order.step)

    def step(self, **settled: Any) -> Step[Any]:
        return typed(changed({}, self.values() | settled), self.order.step)


class ProcedureForm(OrderForm):
    """From a sheet it is about that character. From the party's page it is about whoever the GM ticks."""

    def __init__(
        self,
        member: Member,
        order: Order,
        party: list[Character],
        actor: Character | None,
        data: Any,
        initial: Document,
    ) -> None:
        self.member, self.party, self.actor = member, party, actor
        self.board = procedures.gathering(member.campaign, party).board
        self.subject = next((field.path for field in fields_of(order.step) if field.path in ("who", "whom")), "")
        present = [character.piece for character in party if not character.is_away]
        sources = member.campaign.system.picks(self.board, actor.piece if actor else "")
        super().__init__(order, sources, data, initial | {self.subject: present})
        if order.is_roll and not actor:
            self.fields["secret"] = forms.BooleanField(
                label="In secret: the server rolls, and only the GM sees it", required=False
            )

    def asked(self) -> Sequence[Field]:
        fields = [field for field in super().asked() if not (self.actor and field.path == self.subject)]
        return [replace(field, many=True) if field.path == self.subject else field for field in fields]

    def _steps(self) -> list[tuple[list[Character], Step[Any]]]:
        """One step for all of them, or one each so that nobody's roll waits for another's."""
        ids = [self.actor.piece] if self.actor else self.cleaned_data.get(self.subject, [])
        chosen = [character for character in self.party if character.piece in ids]
        if self.subject == "who":
            return [([character], self.step(who=character.piece)) for character in chosen]
        return [(chosen, self.step(whom=ids) if self.subject else self.step())]

    def outlooks(self) -> list[str]:
        return [
            ("" if self.actor else f"{chosen[0].name}: ") + step.outlook(self.board)
            for chosen, step in self._steps()
            if isinstance(step, Foreseeable)
        ]

    def clean(self) -> dict[str, Any] | None:
        try:
            for chosen, _ in [] if self.errors or not self.order.in_peace_only else self._steps():
                procedures.refuse_in_a_fight(self.member.campaign, self.order.title, chosen)
        except Refused as refusal:
            raise forms.ValidationError(str(refusal)) from refusal
        return self.cleaned_data

    def begin(self) -> list[Procedure]:
        held = holding.holds(self.member.campaign) if self.order.in_peace_only else {}
        present = [character for character in self.party if character.piece not in held]
        begun = []
        for chosen, step in self._steps():
            title = self.order.title + (f": {', '.join(character.name for character in chosen)}" if chosen else "")
            tapped = self.actor.piece if self.actor else ""
            begun.append(
                procedures.begin(self.member, title, step, present, tapped, self.cleaned_data.get("secret", False))
            )
        return begun
