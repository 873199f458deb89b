"""What is written of a foe and what it looks like, which no rule reads."""

from typing import Annotated

from msgspec import Meta, Struct

Text = Annotated[
    str,
    Meta(title="Description", description="Players never get a %% comment %%.", max_length=500, extra={"long": True}),
]
Notes = Annotated[str, Meta(title="GM's notes", max_length=900, extra={"long": True})]
IsTold = Annotated[bool, Meta(title="Players can read the description")]
PictureKey = Annotated[str, Meta(pattern=r"^[A-Za-z0-9_-]{0,32}\Z", extra={"hidden": True})]


class Description(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    text: Text = ""
    is_told: IsTold = False
    notes: Notes = ""
    picture: PictureKey = ""
    is_boss: bool = False
