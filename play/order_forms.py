"""The form of a ruling or a procedure, made from its step's fields."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from django.http import Http404

from campaigns.models import Campaign
from campaigns.web.field_forms import FieldsForm
from characters import catalogue
from characters.edit_forms import entry_choices
from rules.common.documents import changed, plain, typed
from rules.common.entries import Entry
from rules.common.fields import Choices, Field
from rules.common.orders import Order
from rules.common.setup import Document
from rules.engine.steps import Step


def find_order(orders: Sequence[Order], key: str) -> Order:
    for order in orders:
        if order.key == key:
            return order
    raise Http404


class OrderForm(FieldsForm):
    def __init__(
        self,
        campaign: Campaign,
        order: Order,
        sources: Mapping[str, Choices],
        data: Any,
        initial: Document,
        offers: Callable[[Entry], bool] = lambda entry: True,
    ) -> None:
        self.order, kinds = order, {field.source for field in order.fields if field.kind == "entry"}
        self.entries = {entry.id: entry for entry in catalogue.entries_of(campaign, kinds) if offers(entry)}
        listed = {
            kind: entry_choices(kind, order.fields, [entry for entry in self.entries.values() if entry.kind == kind])
            for kind in kinds
        }
        super().__init__(self.asked(), initial, {**sources, **listed}, data, auto_id="order-%s")

    def asked(self) -> Sequence[Field]:
        return self.order.fields

    def _value(self, field: Field, sent: Any) -> Any:
        if field.kind == "entry" and sent:
            return plain([self.entries[id] for id in sent] if field.many else self.entries[sent])
        return super()._value(field, sent)

    def step(self, **settled: Any) -> Step[Any]:
        return typed(changed({}, self.values() | settled), self.order.step)
