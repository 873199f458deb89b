"""An encounter is saved with every change, and its earlier plans are kept for undo."""

from encounters.models import Encounter
from encounters.plans import Plan
from rules.common.documents import plain
from rules.engine.errors import Stale

KEPT = 50


def save(encounter: Encounter, plan: Plan) -> None:
    if (stored := plain(plan)) == encounter.stored_plan:
        return
    encounter.drafts.filter(is_ahead=True).delete()
    encounter.drafts.create(stored_plan=encounter.stored_plan)
    encounter.drafts.filter(pk__in=list(encounter.drafts.values_list("pk", flat=True)[KEPT:])).delete()
    encounter.stored_plan = stored
    encounter.save()


def step(encounter: Encounter, ahead: bool) -> None:
    """Undo, or with `ahead` redo."""
    if not (draft := encounter.drafts.filter(is_ahead=ahead).first()):
        raise Stale(f"There is nothing to {'redo' if ahead else 'undo'}.")
    encounter.drafts.create(stored_plan=encounter.stored_plan, is_ahead=not ahead)
    encounter.stored_plan = draft.stored_plan
    encounter.save()
    draft.delete()
