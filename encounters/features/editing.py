"""Changes to a plan's features and lights. Each gives a new plan."""

import secrets
from collections.abc import Callable, Container
from typing import NamedTuple

from django.http import Http404
from msgspec.structs import replace

from encounters.plans import Plan, free_square_near
from play.maps.markers import Marker
from rules.common.features import MAX_FEATURES, Exit, Feature, Person, Pin, Prop, Trap
from rules.engine.errors import Illegal
from rules.engine.geometry import centre, square_at
from rules.engine.lights import MAX_LIGHTS, Light
from rules.engine.maps import Square, square_name

Placed = Feature | Light


class Kind(NamedTuple):
    title: str
    help: str
    make: Callable[[str, Square], Placed]


KINDS = {
    "prop": Kind(
        "Prop", "Something to look at, read or search for things.", lambda id, at: Prop(id=id, at=at, name="A chest")
    ),
    "person": Kind("Person", "Someone to talk to.", lambda id, at: Person(id=id, at=at, name="A stranger")),
    "trap": Kind(
        "Trap",
        "It stops whoever steps on it, then rolls its own check and damage.",
        lambda id, at: Trap(id=id, at=at, name="A trap", runs_itself=True, harm="1d6"),
    ),
    "trigger": Kind(
        "Trigger", "It stops whoever steps on it, and asks you what happens.", lambda id, at: Trap(id=id, at=at)
    ),
    "pin": Kind("Pin", "A note or a journal page that only you see.", lambda id, at: Pin(id=id, at=at)),
    "exit": Kind("Exit", "Stairs or a way to another place.", lambda id, at: Exit(id=id, at=at, name="Stairs")),
    "light": Kind("Light", "It only matters when the place is dark.", lambda id, at: Light(centre(at), 4)),
}


def square_of(placed: Placed) -> Square:
    return square_at(placed.at) if isinstance(placed, Light) else placed.at


def key_of(placed: Placed) -> str:
    """A light has no id, and is known by where it is.

    >>> key_of(Light((2.5, 10.25), 4))
    'light-250-1025'
    """
    if isinstance(placed, Light):
        return f"light-{round(placed.at[0] * 100)}-{round(placed.at[1] * 100)}"
    return placed.id


def title_of(placed: Placed) -> str:
    return "A light" if isinstance(placed, Light) else placed.title


def light_markers(plan: Plan) -> list[Marker]:
    """For the GM alone."""
    return [Marker(key_of(one), "light", one.at, title_of(one)) for one in plan.lighting.lights]


def everything(plan: Plan) -> list[Placed]:
    return [*plan.features, *plan.lighting.lights]


def with_everything(plan: Plan, placed: list[Placed]) -> Plan:
    lights = tuple(one for one in placed if isinstance(one, Light))
    features = tuple(one for one in placed if not isinstance(one, Light))
    if len(lights) > MAX_LIGHTS:
        raise Illegal(f"A map can have at most {MAX_LIGHTS} lights.")
    if len(features) > MAX_FEATURES:
        raise Illegal(f"A map can have at most {MAX_FEATURES} traps, props, people, pins and exits.")
    return replace(plan, features=features, lighting=replace(plan.lighting, lights=lights))


def on_square(plan: Plan, square: Square) -> list[Placed]:
    return [one for one in everything(plan) if square_of(one) == square]


def find(plan: Plan, key: str) -> Placed:
    for one in everything(plan):
        if key_of(one) == key:
            return one
    raise Http404


def made(kind: str, at: Square) -> Placed:
    """Its id is opaque, since players would read a gap in a sequence as a trap."""
    return KINDS[kind].make(f"m{secrets.token_hex(5)}", at)


def like_on_square(plan: Plan, placed: Placed) -> Placed | None:
    """A square holds one of each kind, so that a chest can be trapped and pinned."""
    return next((one for one in on_square(plan, square_of(placed)) if type(one) is type(placed)), None)


def with_placed(plan: Plan, placed: Placed, old: Placed | None = None) -> Plan:
    square = square_of(placed)
    if not plan.map.holds(square):
        raise Illegal("That is off the map.")
    if not (old and square_of(old) == square) and (other := like_on_square(plan, placed)):
        raise Illegal(f"“{title_of(other)}” is already at {square_name(square)}.")
    present = everything(plan)
    return with_everything(plan, [placed if one == old else one for one in present] if old else [*present, placed])


def moved(placed: Placed, to: Square) -> Placed:
    return replace(placed, at=centre(to)) if isinstance(placed, Light) else replace(placed, at=to)


def without(plan: Plan, gone: Container[Placed]) -> Plan:
    return with_everything(plan, [one for one in everything(plan) if one not in gone])


def gathered_onto_map(plan: Plan) -> Plan:
    """Features that lie off the map step onto it, since they hold the GM's words. Lights there are cut off."""
    taken, features = {one.at for one in plan.features}, []
    for one in plan.features:
        if not plan.map.holds(one.at):
            # A map that is too small for them all has some share a square.
            is_full = sum(map(plan.map.holds, taken)) >= plan.map.width * plan.map.height
            taken.add(at := free_square_near(plan.map, one.at, () if is_full else taken))
            one = replace(one, at=at)
        features.append(one)
    return with_everything(plan, [*features, *[one for one in plan.lighting.lights if plan.map.holds(square_of(one))]])
