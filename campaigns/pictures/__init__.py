"""Uploaded pictures. Each is decoded and written again, so that nothing but pixels is ever served."""

from collections.abc import Callable, Iterable
from io import BytesIO
from itertools import chain
from typing import IO, Any

from django import forms
from django.db import DatabaseError
from django.db.models import F
from django.http import Http404, HttpResponse
from PIL import ImageOps

from campaigns import pixels
from campaigns.models import Campaign, Page, Picture
from campaigns.pictures import picture_files
from rules.engine.errors import Illegal, Malformed

MAX_BYTES = 20 * 1024 * 1024
MAX_PIXELS = 60_000_000
MAX_PICTURES = 1000
MAX_SIDE = 8192
"""Of any picture as it is kept."""
TEXTS: list[tuple[Any, str]] = [(Page, "body")]
"""The models and columns into which a picture's address can be copied."""
SPARE: list[Callable[[Campaign], Iterable[Picture]]] = []
"""How each app names the pictures that it keeps only in case they are wanted back, the oldest first."""


class PictureField(forms.FileField):
    """Cleans to the bytes of a WebP picture that fits within `side` pixels."""

    def __init__(self, side: int, square: bool = False, **kwargs: Any) -> None:
        self.side, self.square = side, square
        super().__init__(
            required=False, widget=forms.FileInput({"accept": "image/png,image/jpeg,image/webp,image/gif"}), **kwargs
        )

    def clean(self, data: Any, initial: Any = None) -> bytes | None:
        if not (upload := super().clean(data, initial)):
            return None
        if upload.size > MAX_BYTES:
            raise forms.ValidationError(
                f"That file is {upload.size / 2**20:.0f} MB. The limit is {MAX_BYTES // 2**20} MB."
            )
        # Kept with the upload, so that a view can have this done before it takes the lock.
        if not hasattr(upload, "redrawn"):
            try:
                upload.redrawn = reencoded(upload, self.side, self.square)
            except Malformed as error:
                upload.redrawn = error
        if isinstance(upload.redrawn, Malformed):
            raise forms.ValidationError(str(upload.redrawn))
        return bytes(upload.redrawn)


def reencoded(
    file: IO[bytes],
    side: int,
    square: bool = False,
    most_pixels: int | None = None,
    progress: Callable[[float], None] = lambda share: None,
) -> bytes:
    """The picture as upright WebP, in sRGB, that fits within `side` pixels."""
    with pixels.opened(
        file, most_pixels or MAX_PIXELS, "That isn't a PNG, JPEG, WebP or GIF picture, or it is damaged."
    ) as image:
        image = pixels.shrunk(image, side / (min if square else max)(image.size), progress)
        if square:
            image = ImageOps.fit(image, (side, side), centering=(0.5, 0.3))
        image.save(written := BytesIO(), "WEBP", quality=85, method=2)
    return written.getvalue()


def content_of(picture: Picture) -> bytes:
    """A picture's bytes, or nothing if its file has gone."""
    if not (picture.file and picture.file.storage.exists(picture.file.name)):
        return b""
    with picture.file.open() as file:
        return bytes(file.read())


def store(campaign: Campaign, webp: bytes, page: Page | None = None, **columns: bool | str) -> Picture:
    if campaign.pictures.count() >= MAX_PICTURES:
        _make_room(campaign)
    name = picture_files.write(webp)
    try:
        picture = campaign.pictures.create(page=page, file=name, **columns)
    except DatabaseError:
        picture_files.delete(name)
        raise
    picture_files.keep(name)
    return picture


def _make_room(campaign: Campaign) -> None:
    # A page that was never saved by hand may be in mid-import, with its text still to come.
    taken_out = campaign.pictures.filter(page__version__gt=0).exclude(page__body__contains=F("key")).order_by("pk")
    spare = chain(taken_out, chain.from_iterable(find(campaign) for find in SPARE))
    if not (oldest := next((one for one in spare if not is_shown(one)), None)):
        raise Illegal(
            f"This campaign has reached its limit of {MAX_PICTURES} pictures. What is under Deleted keeps its "
            "pictures until the GM erases it."
        )
    picture_files.discard(oldest)


def is_shown(picture: Picture) -> bool:
    """In any text, even a deleted one, which can be restored."""
    return any(
        model.objects.filter(campaign=picture.campaign_id, **{f"{column}__contains": picture.key}).exists()
        for model, column in TEXTS
    )


def delete_unless_shown(pictures: Iterable[Picture]) -> None:
    for picture in pictures:
        if not is_shown(picture):
            picture_files.discard(picture)


def picture_response(picture: Picture) -> HttpResponse:
    """For someone who has been found to be allowed it."""
    if not (webp := content_of(picture)):
        raise Http404
    return HttpResponse(webp, content_type="image/webp", headers={"Cache-Control": "private, max-age=3600"})
