"""Where the party was in a span, and whom it met there."""

from dataclasses import dataclass, field

from django.db.models import Min

from campaigns import log
from campaigns.acts.values import WHOLE, Values
from campaigns.stage import STAGE
from evenings.recaps.span import Span
from evenings.scenes.making import YIELDED
from places.visit import KIND as PLACE
from rules.common.features import Person


@dataclass
class Stop:
    change: int
    key: str
    """Such as `place:KEY` or `scene:KEY`."""
    was_there: bool = False
    """Whether the span began there."""
    is_parley: bool = False
    """A scene with those who yielded, whom the account of the fight has named already."""
    name: str = ""
    people: list[str] = field(default_factory=list)

    @property
    def is_place(self) -> bool:
        return self.key.startswith(f"{PLACE}:")


def _talked_to(values: Values) -> set[str]:
    """The features at which a change has someone begin to wait for the GM."""
    found = set()
    for path, (_, new) in values.items():
        if path.startswith("features."):
            _, id, *rest = path.split(".")
            if new and (rest == ["waiting"] or (not rest and new.get("waiting"))):
                found.add(id)
        elif path == WHOLE and new:
            found |= {id for id, state in new.get("features", {}).items() if state.get("waiting")}
    return found


def _describe_place(span: Span, stop: Stop, until: int) -> None:
    key = stop.key.partition(":")[2]
    if not (encounter := span.campaign.encounters.filter(key=key).first()):
        return
    changes = span.changes.filter(kind=PLACE, record=key, pk__gt=stop.change, pk__lte=until)
    talked = {id for values in changes.values_list("values", flat=True).iterator() for id in _talked_to(values)}
    if not stop.was_there or changes.filter(act__is_dated=True).exists():
        stop.name = encounter.name
        stop.people = [one.name for one in encounter.plan.features if isinstance(one, Person) and one.id in talked]


def _places(span: Span, most: int) -> list[Stop]:
    """The last `most`. One that has since been deleted is left out."""
    moves = list(span.changes.filter(kind=STAGE.name).values_list("pk", "values"))
    stops = [Stop(span.after, moves[0][1]["stage"][0] if moves else span.campaign.stage, was_there=True)]
    for change, values in moves:
        if (key := values["stage"][1]) and key != stops[-1].key:
            stops.append(Stop(change, key))
        elif key and stops[-1].was_there:
            stops[-1] = Stop(change, key)
    stops = [stop for stop in stops if stop.is_place][-most:]
    for place, stop in enumerate(stops, 1):
        until = stops[place].change if place < len(stops) else span.until
        _describe_place(span, stop, until)
        stop.people = list(filter(None, stop.people))
    return [stop for stop in stops if stop.name]


def _scenes(span: Span) -> list[Stop]:
    """From the log, since a scene's own row holds people and words that were never shown."""
    lines = log.for_audience(span.campaign, gm=False).filter(topic__startswith="scene:", act__is_taken_back=False)
    stops: dict[str, Stop] = {}
    for entry in lines.filter(act__in=span.changes.values("act")).annotate(change=Min("act__changes")).order_by("pk"):
        if entry.topic not in stops:
            # It may have been shown before the span began.
            heading = lines.filter(topic=entry.topic, for_players__tone="heading", pk__lte=entry.pk).last()
            stops[entry.topic] = Stop(entry.change, entry.topic, name=heading.player_text if heading else "")
        if met := log.line_of(entry, False).met:
            stops[entry.topic].people.append(met)
    for key in span.campaign.scenes.filter(source__startswith=YIELDED).values_list("key", flat=True):
        if stop := stops.get(f"scene:{key}"):
            stop.is_parley = True
    return [stop for stop in stops.values() if stop.name]


def stops_in(span: Span, most: int) -> list[Stop]:
    return sorted([*_places(span, most), *_scenes(span)], key=lambda stop: stop.change)[-most:]
