"""Files that come in and go out."""

import re
from typing import Any

from django import forms
from django.core.cache import cache
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from rules.common.file_checks import check_size
from rules.engine.errors import Malformed

_KNOWN_EVERYWHERE = {".json", ".zip"}
"""A phone greys out files whose suffix it doesn't know, such as .dd2vtt, so a field with any other offers all files."""


class UploadField(forms.FileField):
    def __init__(self, most: int, what: str, accept: str, **kwargs: Any) -> None:
        self.most, self.what = most, what
        widget = forms.FileInput({"data-most": most})
        if _KNOWN_EVERYWHERE.issuperset(accept.split(",")):
            widget.attrs["accept"] = accept
        super().__init__(allow_empty_file=True, widget=widget, **kwargs)

    def validate(self, value: "UploadedFile | None") -> None:
        super().validate(value)
        try:
            if value is not None:
                check_size(value.size or 0, self.most, self.what)
        except Malformed as error:
            raise forms.ValidationError(str(error)) from error


def file_in(form: forms.Form) -> Any:
    """What a form's `file` field was sent. An upload's reply has no form to mark, so a fault is a refusal."""
    if not form.is_valid():
        raise Malformed(form.errors["file"][0])
    return form.cleaned_data["file"]


class UploadProgress:
    """How far the server has got with an upload. The page that sent it asks, under the same key."""

    def __init__(self, request: HttpRequest) -> None:
        key = re.sub(r"[^\w-]", "", request.headers.get("Idempotency-Key", ""), flags=re.ASCII)[:40]
        self._key, self._last = f"progress:{request.user.pk}:{key}", ("", -1)

    def __call__(self, doing: str, done: int = 0, total: int = 0) -> None:
        """Report progress. It can be called for every row: only a change of a whole percent is written."""
        if (now := (doing, done * 100 // total if total else 0)) != self._last:
            self._last = now
            cache.set(self._key, {"doing": doing, "done": done, "total": total}, 600)

    @property
    def latest(self) -> dict[str, Any]:
        return dict(cache.get(self._key, {}))


def file_name(title: str, suffix: str) -> str:
    return f"{slugify(title, allow_unicode=True)[:60] or 'steel-age'}.{suffix}"


def download(content: bytes | str, content_type: str, title: str, suffix: str) -> HttpResponse:
    saving = content_disposition_header(True, file_name(title, suffix))
    return HttpResponse(content, content_type=content_type, headers={"Content-Disposition": saving})
