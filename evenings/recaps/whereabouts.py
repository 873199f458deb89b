"""Where the party was in a span, and whom it met there."""

from dataclasses import dataclass, field

from campaigns import log
from campaigns.acts.values import WHOLE, Values
from campaigns.stage import STAGE
from evenings.recaps.span import Span
from places.visit import KIND as PLACE
from rules.common.features import Person

_IS_HERE = " is here."


@dataclass
class Stop:
    change: int
    key: str
    """As the stage has it."""
    was_there: bool = False
    """Whether the span began there."""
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


def _describe_scene(span: Span, stop: Stop, until: int) -> None:
    """From the log, since a scene's own row holds people and words that were never shown."""
    lines = log.for_audience(span.campaign, gm=False).filter(topic=stop.key).exclude(act__is_taken_back=True)
    acts = span.changes.filter(pk__gte=stop.change, pk__lte=until).values("act")
    texts = [entry.player_text for entry in lines.filter(act__in=acts)]
    if texts and (heading := lines.filter(for_players__tone="heading").last()):
        stop.name = heading.player_text
        stop.people = [text.removesuffix(_IS_HERE) for text in texts if text.endswith(_IS_HERE)]


def stops_in(span: Span, most: int) -> list[Stop]:
    """The last `most`. One that has since been deleted is left out."""
    moves = list(span.changes.filter(kind=STAGE.name).values_list("pk", "values"))
    stops = [Stop(span.after, moves[0][1]["stage"][0] if moves else span.campaign.stage, was_there=True)]
    for change, values in moves:
        if (key := values["stage"][1]) and key != stops[-1].key:
            stops.append(Stop(change, key))
        elif key and stops[-1].was_there:
            stops[-1] = Stop(change, key)
    stops = [stop for stop in stops if stop.key][-most:]
    for place, stop in enumerate(stops, 1):
        until = stops[place].change if place < len(stops) else span.until
        describe = _describe_place if stop.is_place else _describe_scene
        describe(span, stop, until)
        stop.people = list(filter(None, stop.people))
    return [stop for stop in stops if stop.name]
