"""How a higher app follows an encounter that it made, as the holdings follow a defence."""

from collections.abc import Callable

from django.dispatch import Signal

from encounters.models import Encounter
from encounters.plans import Plan

before_starting: list[Callable[[Encounter, Plan], Plan]] = []
"""Each returns the plan to fight, or refuses."""
copied = Signal()
"""Sent with `encounter` and `copy`."""
deleting = Signal()
"""Sent with `encounter`. A receiver can refuse."""
changed = Signal()
"""Sent with `encounter`, its plans `before` and `after`, and whether that `is_undo` or redo."""
