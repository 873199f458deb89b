"""Rulings and procedures as forms."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.http import Http404

from characters.forms import FieldsForm
from rules.common.documents import changed, typed
from rules.common.fields import Choices, fields_of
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
        self, order: Order, sources: Mapping[str, Choices], data: Any, initial: Document, fixed: Document | None = None
    ) -> None:
        """`fixed` holds what the page has already settled, such as whose sheet it is."""
        self.order, self.fixed = order, fixed or {}
        super().__init__(
            [field for field in fields_of(order.step) if field.path not in self.fixed], initial, sources, data
        )

    def step(self) -> Step[Any]:
        return typed(changed(self.fixed, self.values()), self.order.step)
