"""How a higher app follows an encounter that it made, as the holdings follow a defence."""

from collections.abc import Callable

from django.dispatch import Signal

from campaigns.models import Campaign
from encounters.models import Encounter
from encounters.plans import Plan

amendments: list[Callable[[Campaign, int, Plan], Plan]] = []
"""Each is given an encounter's id and plan, and returns it with what other records add, such as a holding's walls."""
before_starting: list[Callable[[Encounter, Plan], Plan]] = []
"""Each returns the plan to fight, or refuses."""
absences: list[Callable[[Encounter, Plan], Plan]] = []
"""Each returns the plan without those who couldn't come if it were started now."""
copied = Signal()
"""Sent with `encounter` and `copy`."""
deleting = Signal()
"""Sent with `encounter`. A receiver can refuse."""
erasing = Signal()
"""Sent with `encounter`, a deleted one that is about to go for good."""
changed = Signal()
"""Sent with `encounter`, its plans `before` and `after`, and whether that `is_undo` or redo."""


def amended(campaign: Campaign, encounter_id: int, plan: Plan) -> Plan:
    """The plan to visit or to fight. It is never saved."""
    for amend in amendments:
        plan = amend(campaign, encounter_id, plan)
    return plan


def to_forecast(encounter: Encounter) -> Plan:
    """The plan as it would be fought now."""
    plan = amended(encounter.campaign, encounter.pk, encounter.plan)
    for without in absences:
        plan = without(encounter, plan)
    return plan
