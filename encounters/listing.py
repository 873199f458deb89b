"""An encounter in a line: what is in it, and whether it is more of a place or a fight."""

from collections import Counter
from typing import NamedTuple, Self

from encounters import roster
from encounters.models import Encounter
from play.maps.markers import kind_of
from rules.common.wording import counted


class Listed(NamedTuple):
    encounter: Encounter
    summary: str
    has_foes: bool
    has_map: bool
    is_place: bool
    """Any map can be explored. This one has been, or was made for it."""
    is_visited: bool
    leads_on: bool

    @classmethod
    def of(cls, encounter: Encounter, is_visited: bool = False) -> Self:
        plan = encounter.plan
        kinds = Counter(map(kind_of, plan.features))
        things = [
            f"{count} people" if kind == "person" and count > 1 else counted(count, kind)
            for kind, count in kinds.items()
        ]
        ground = (
            "" if plan.mapless else f"{plan.map.width} × {plan.map.height}{', dark' if plan.lighting.is_dark else ''}"
        )
        summary = " · ".join(filter(None, [roster.summary_of_foes(plan), ", ".join(things), ground]))
        has_foes = any(one.side == "foes" for one in plan.entrants)
        is_place = (
            is_visited or not has_foes or bool(plan.features or plan.doors or any(one.group for one in plan.entrants))
        )
        leads_on = any(getattr(one, "leads_to", "") not in ("", encounter.key) for one in plan.features)
        return cls(encounter, summary, has_foes, not plan.mapless, is_place and not plan.mapless, is_visited, leads_on)
