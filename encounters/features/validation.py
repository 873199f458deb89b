"""Whether the features that come in from a file are ones that the builder could have made. It needs no Django."""

import re
from collections.abc import Mapping, Sequence

from characters.belongings.stacks import check_stored
from characters.profile import MAX_PURSE
from rules.common.documents import plain
from rules.common.features import DoorSettings, Feature, Prop, Trap
from rules.common.things import MAX_STACKS
from rules.engine import notation
from rules.engine.errors import Malformed
from rules.engine.lights import Lighting
from rules.engine.maps import BattleMap
from rules.registry import AnySystem

USABLE_ID = re.compile(r"[\w-]{1,40}", re.ASCII)
"""In an address, and in the path of an act's change."""


def check_features(
    system: AnySystem,
    map: BattleMap,
    features: Sequence[Feature],
    doors: Mapping[str, DoorSettings],
    lighting: Lighting,
) -> None:
    if len({one.id for one in features}) < len(features):
        raise Malformed("Two of the things on its map have the same id.")
    for one in features:
        try:
            _check_feature(system, map, one)
        except Malformed as error:
            raise Malformed(f"“{one.title}”: {error}") from error
    if strays := doors.keys() - {wall.id for wall in map.walls if wall.door and USABLE_ID.fullmatch(wall.id)}:
        raise Malformed(f"It has settings for a door, “{min(strays)}”, that isn't on its map.")
    if any(not (0 <= one.at[0] < map.width and 0 <= one.at[1] < map.height) for one in lighting.lights):
        raise Malformed("One of its lights lies outside the map.")
    if len({(round(one.at[0] * 100), round(one.at[1] * 100)) for one in lighting.lights}) < len(lighting.lights):
        raise Malformed("Two of its lights are in the same spot.")


def _check_feature(system: AnySystem, map: BattleMap, feature: Feature) -> None:
    if not USABLE_ID.fullmatch(feature.id) or feature.id.startswith("light-"):
        raise Malformed(f"It can't have the id “{feature.id}”.")
    if not map.holds(feature.at):
        raise Malformed("It lies outside the map.")
    if isinstance(feature, Trap) and feature.harm:
        notation.read(feature.harm)
    elif isinstance(feature, Prop):
        if feature.coins > MAX_PURSE or len(feature.things) > MAX_STACKS:
            raise Malformed(f"A container can hold at most {MAX_PURSE:,} in coin, and {MAX_STACKS} different things.")
        check_stored(system, plain(feature.things))
