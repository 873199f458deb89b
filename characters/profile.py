"""The part of a character that is the same in every system."""

from typing import Annotated

from msgspec import Meta, Struct

from campaigns.markdown import HELP
from rules.common.emblems import EMBLEMS
from rules.common.fields import Section, fields_of
from rules.common.setup import Name

UNNAMED = "New character"
MAX_PURSE = 10**9
MAX_NOTES = 20_000
PORTRAIT = "profile.portrait"
PORTRAIT_SIDE = 320
Notes = Annotated[str, Meta(max_length=MAX_NOTES, extra={"long": True})]


class Profile(Struct, frozen=True, forbid_unknown_fields=True):
    name: Name
    emblem: Annotated[str, Meta(extra={"choices": EMBLEMS})] = "helm"
    portrait: Annotated[str, Meta(extra={"hidden": True})] = ""
    """The key of a picture."""
    purse: Annotated[int, Meta(ge=0, le=MAX_PURSE)] = 0
    notes: Annotated[Notes, Meta(description=HELP)] = ""
    gm_note: Annotated[Notes, Meta(title="Note for the GM", description="Only its player and the GM see it.")] = ""


def _section(key: str, title: str, *names: str, makes: bool = False) -> Section:
    fields = [field for field in fields_of(Profile, "profile.") if field.path.removeprefix("profile.") in names]
    return Section(key, title, fields, makes=makes)


IDENTITY = _section("identity", "Name", "name", "emblem", makes=True)
PRIVATE = _section("gm-note", "Note for the GM", "gm_note")
NOTES = _section("notes", "Notes", "notes")
SECTIONS = [_section("belongings", "Belongings", "purse"), NOTES, PRIVATE]
