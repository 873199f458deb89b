"""The part of a character that is the same in every system."""

from typing import Annotated

from msgspec import Meta, Struct

from rules.common.emblems import EMBLEMS
from rules.common.setup import Name


class Profile(Struct, frozen=True, forbid_unknown_fields=True):
    name: Name
    emblem: Annotated[str, Meta(extra={"choices": EMBLEMS})] = "helm"
