"""Uploaded pictures. Each is decoded and written again, so that nothing but pixels is ever served."""

from io import BytesIO
from typing import Any

from django import forms
from django.core.files.base import ContentFile
from PIL import Image, ImageOps

from campaigns.models import Campaign, Page, Picture
from rules.engine.errors import Illegal

MAX_BYTES = 20 * 1024 * 1024
MAX_PIXELS = 60_000_000
MAX_PICTURES = 1000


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
        try:
            return self._redrawn(Image.open(upload, formats=["PNG", "JPEG", "WEBP", "GIF"]))
        except Image.DecompressionBombError as error:
            raise self._too_large() from error
        except (OSError, ValueError, SyntaxError) as error:
            raise forms.ValidationError("That isn't a whole PNG, JPEG, WebP or GIF picture.") from error

    def _too_large(self) -> forms.ValidationError:
        return forms.ValidationError(f"That picture has more than {MAX_PIXELS // 10**6} million pixels.")

    def _redrawn(self, original: Image.Image) -> bytes:
        if original.width * original.height > MAX_PIXELS:
            raise self._too_large()
        original.draft("RGB", (self.side, self.side))
        image = ImageOps.exif_transpose(original).convert("RGBA")
        if self.square:
            image = ImageOps.fit(image, (self.side, self.side), centering=(0.5, 0.3))
        image.thumbnail((self.side, self.side))
        image.save(written := BytesIO(), "WEBP", quality=85, method=2)
        return written.getvalue()


def store(campaign: Campaign, webp: bytes, page: Page | None = None) -> Picture:
    if campaign.pictures.count() >= MAX_PICTURES:
        raise Illegal(f"This campaign has its limit of {MAX_PICTURES} pictures.")
    picture = Picture(campaign=campaign, page=page)
    picture.file.save(f"{picture.key}.webp", ContentFile(webp))
    return picture
