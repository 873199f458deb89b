"""Turning a path into addresses that someone else can open."""

from typing import NamedTuple

import segno
from django.conf import settings
from django.http import HttpRequest


class Address(NamedTuple):
    audience: str
    url: str
    is_reachable: bool = True
    by_name: str = ""
    """The same link with the computer's `.local` name, which outlasts a change of its address."""

    @property
    def qr_code(self) -> str:
        return str(segno.make_qr(self.url).svg_data_uri(scale=4, border=3, light="#fff"))


def addresses(request: HttpRequest, path: str) -> list[Address]:
    found = []
    if settings.PUBLIC_ORIGIN:
        found.append(Address("From anywhere", settings.PUBLIC_ORIGIN + path))
    if settings.LAN_ORIGINS:
        # If this page came through one of the room's addresses, that one is known to work.
        here = request.build_absolute_uri("/").rstrip("/")
        origin = here if here in settings.LAN_ORIGINS else settings.LAN_ORIGINS[0]
        by_name = next((one + path for one in settings.LAN_ORIGINS if ".local:" in one and one != origin), "")
        found.append(Address("On this network", origin + path, by_name=by_name))
    return found or [Address("On this computer only", request.build_absolute_uri(path), is_reachable=False)]
