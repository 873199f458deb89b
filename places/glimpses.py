"""The props and people that stay on remembered ground. One that has since been placed or changed waits to be seen."""

from collections.abc import Collection, Sequence
from hashlib import blake2s
from typing import TYPE_CHECKING

from play.maps.lookout import Lookout
from rules.common.battlefield import PARTY
from rules.common.features import Person, Prop

if TYPE_CHECKING:
    from places.visit import Visit


def _appearance(feature: Prop | Person) -> str:
    shown = feature.at, feature.name, feature.words, feature.picture
    return blake2s(repr(shown).encode(), digest_size=4).hexdigest()


def after_looking(visit: "Visit", lookouts: Sequence[Lookout]) -> dict[str, dict[str, str]]:
    """`PlaceState.glimpsed`, with what is in view at any of these moments."""
    state, glimpsed = visit.state, {}
    if not (features := [one for one in visit.plan.features if isinstance(one, Prop | Person)]):
        return state.glimpsed
    views = {viewer: [one.view_of(viewer) for one in lookouts] for viewer in lookouts[-1].viewers}
    for feature in features:
        if not feature.is_secret or (feature.id in state.features and state.features[feature.id].is_found):
            known, now = dict(state.glimpsed.get(feature.id, {})), _appearance(feature)
            for viewer, moments in views.items():
                if known.get(viewer) != now and any(view.sees(feature.at) for view in moments):
                    known[viewer] = now
            if known:
                glimpsed[feature.id] = known
    return state.glimpsed | glimpsed


def is_remembered(visit: "Visit", feature: Prop | Person, own: Collection[str]) -> bool:
    """By whoever plays these characters. As with the ground, someone with none gets only what they all know."""
    known = visit.state.glimpsed.get(feature.id, {})
    viewers = {viewer for viewer, seen in known.items() if seen == _appearance(feature)}
    if viewers and visit.plan.own_sight and PARTY not in viewers:
        return not viewers.isdisjoint(own) if own else viewers.issuperset(visit.characters)
    return bool(viewers)
