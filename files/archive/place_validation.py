"""Whether an archive's plans, visited places and their acts are sound. Any exception means that they aren't."""

import re

from campaigns.acts.values import WHOLE
from encounters.exports import check_map
from encounters.features.validation import check_features
from encounters.plans import Plan
from places.layout_kind import Layout
from places.state import PlaceState
from rules.common.documents import changed, typed
from rules.common.setup import Document
from rules.engine import explored, shapes, unseen_edits
from rules.engine.errors import Malformed
from rules.engine.lights import Lighting
from rules.engine.maps import MAX_SIDE, BattleMap
from rules.registry import AnySystem

_STAGE = re.compile(r"|\w{1,20}:[\w-]{1,40}", re.ASCII)
_TILE = re.compile(r"[0-9],[0-9]")
_NOTE = re.compile(
    unseen_edits.PREFIX + r"[0-9]{1,3} [0-9]{1,3}|" + unseen_edits.PREFIX + r"(?:(?:[0-9]{1,5}|100000)(?: |$)){4}"
)


def check_stage(stage: str) -> None:
    if not _STAGE.fullmatch(stage):
        raise Malformed("It doesn't say where the party is.")


def check_plan(system: AnySystem, document: Document) -> None:
    check_map((plan := typed(document, Plan)).map)
    check_features(system, plan.map, plan.features, plan.doors, plan.lighting)
    for entrant in plan.entrants:
        system.sheet(entrant.sheet)


def check_state(system: AnySystem, document: Document) -> None:
    """It needn't fit its plan, which the builder can have changed since."""
    state = typed(document, PlaceState)
    for resident in state.residents.values():
        if resident.sheet:
            system.sheet(resident.sheet)
    check_seen(state.seen)


def check_seen(seen: dict[str, dict[str, str]]) -> None:
    for memory in seen.values():
        for key, shape in explored.without_doors(memory).items():
            if not (_TILE.fullmatch(key) or _NOTE.fullmatch(key)) or len(shape) > 8 * explored.MAX_VERTICES:
                raise Malformed("Its memory of the ground is damaged.")
            if _TILE.fullmatch(key):
                shapes.rings_of(shape)
            elif (part := unseen_edits.part_of(key, shape)) and unseen_edits.key_of(part) != key:
                raise Malformed("Its memory of the walls is damaged.")


def check_change(system: AnySystem, kind: str, values: Document) -> None:
    """A place's own changes are parts of a state, which is checked whole if they are taken back."""
    for side in (0, 1):
        part = (
            values[WHOLE][side] if WHOLE in values else changed({}, {path: pair[side] for path, pair in values.items()})
        )
        if kind == "stage":
            check_stage(part["stage"])
        elif kind == "place" and WHOLE in values and part is not None:
            check_state(system, part)
        elif kind == "layout":
            layout = typed(part, Layout)
            features = [one for (one,) in layout.features.values()]
            check_features(system, BattleMap(MAX_SIDE, MAX_SIDE), features, {}, Lighting())
            for (entrant,) in layout.entrants.values():
                system.sheet(entrant.sheet)
