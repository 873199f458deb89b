"""A browser's sign-ins. Each has a session and a cookie of its own, so no campaign's GM can reach another's seat.

Django and Channels know one session cookie. The right one is put in its place before they look.
"""

import re
import secrets
from collections.abc import Callable, Mapping
from importlib import import_module
from typing import Any, NamedTuple

from channels.db import database_sync_to_async
from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.functional import SimpleLazyObject

from campaigns.models import Device, Member

MAX_SIGN_INS = 20
_FIRST = settings.SESSION_COOKIE_NAME
_COOKIE_NAME = re.compile(rf"{_FIRST}(_[0-9a-f]{{8}})?")
_CAMPAIGN = re.compile(r"/(?:campaigns|ws)/([0-9]{1,17})/")
_SENT, _IN_USE = "steelage.session_cookies", "steelage.session_cookie"
"""In `request.META`: the session cookies as they came, and the name of the one that the request runs under."""


class SignIn(NamedTuple):
    cookie: str
    device: Device
    seats: list[Member]

    @property
    def campaign_ids(self) -> set[int]:
        return {seat.campaign_id for seat in self.seats}


def session_cookies(cookies: Mapping[str, str]) -> dict[str, str]:
    """With room for those whose sessions have ended."""
    found = [(name, key) for name, key in cookies.items() if _COOKIE_NAME.fullmatch(name) and key.isalnum()]
    return dict(found[: 2 * MAX_SIGN_INS])


def _sign_ins(cookies: Mapping[str, str]) -> list[SignIn]:
    names = {key: name for name, key in cookies.items()}
    devices = list(Device.objects.live().filter(session__in=names).select_related("account").order_by("signed_in"))
    accounts = [device.account_id for device in devices]
    seats = list(Member.objects.current().filter(account__in=accounts).select_related("campaign"))
    return [
        SignIn(names[device.session_id], device, [seat for seat in seats if seat.account_id == device.account_id])
        for device in devices
    ]


def sign_ins(request: HttpRequest) -> list[SignIn]:
    """Those that the request came with, the oldest first."""
    return _sign_ins(request.META.get(_SENT, {}))


def seats_in(request: HttpRequest) -> list[Member]:
    """One for each campaign that this browser is in."""
    return list({seat.campaign_id: seat for one in sign_ins(request) for seat in one.seats}.values())


def _cookie_for(cookies: Mapping[str, str], campaign_id: int) -> str:
    """The newest sign-in with a seat in the campaign. Elsewhere, the oldest of those that can do most."""
    if len(cookies) < 2:
        return next(iter(cookies), _FIRST)
    seated = Device.objects.filter(
        session__in=cookies.values(),
        account__memberships__campaign=campaign_id,
        account__memberships__removed__isnull=True,
    )
    if campaign_id and (key := seated.order_by("signed_in").values_list("session", flat=True).last()):
        return next(name for name in cookies if cookies[name] == key)

    def reach(one: SignIn) -> tuple[bool, ...]:
        account = one.device.account
        return account.is_superuser, account.can_start_campaigns, not account.is_seat, bool(one.seats)

    return max(found, key=reach).cookie if (found := _sign_ins(cookies)) else _FIRST


def _campaign_named(request: HttpRequest) -> int:
    """A page that is outside every campaign, such as Devices, says in its query whose it is."""
    found = _CAMPAIGN.match(request.path) or re.fullmatch("([0-9]{1,17})", request.GET.get("campaign", ""))
    return int(found[1]) if found else 0


def check_campaign_named(request: HttpRequest) -> None:
    """A page that was left open for a seat that has gone must not act on another."""
    if (id := _campaign_named(request)) and not any(seat.campaign_id == id for seat in seats_in(request)):
        raise Http404


def switch_to(request: HttpRequest, sign_in: SignIn) -> None:
    _switch(request, sign_in.cookie, sign_in.device.session_id)
    request.user = sign_in.device.account


def switch_to_new(request: HttpRequest, kept: list[SignIn]) -> None:
    is_first_taken = any(one.cookie == _FIRST for one in kept)
    _switch(request, f"{_FIRST}_{secrets.token_hex(4)}" if is_first_taken else _FIRST, None)
    request.user = AnonymousUser()


def _switch(request: HttpRequest, cookie: str, session_key: str | None) -> None:
    request.META[_IN_USE] = cookie
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(session_key)


def choose_session(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Middleware that goes outside Django's for sessions."""

    def middleware(request: HttpRequest) -> HttpResponse:
        sent = request.META[_SENT] = session_cookies(request.COOKIES)
        name = request.META[_IN_USE] = _cookie_for(sent, _campaign_named(request))
        if name != _FIRST:
            request.COOKIES[_FIRST] = sent[name]
        response = get_response(request)
        name = request.META[_IN_USE]
        if name != _FIRST and (written := response.cookies.pop(_FIRST, None)):
            response.cookies[name] = written.value
            response.cookies[name].update(written)
        if (others := sent.keys() - {name, _FIRST}) and not _CAMPAIGN.match(request.path):
            for ended in others - {one.cookie for one in sign_ins(request)}:
                response.delete_cookie(ended, samesite="Lax")
        return response

    return middleware


def choose_socket_session(application: Any) -> Any:
    """The same for sockets, between Channels' middleware for cookies and that for sessions."""

    async def chosen(scope: Any, receive: Any, send: Any) -> None:
        sent, found = session_cookies(scope["cookies"]), _CAMPAIGN.match(scope["path"])
        if sent.keys() - {_FIRST}:
            name = await database_sync_to_async(_cookie_for)(sent, int(found[1]) if found else 0)
            scope = scope | {"cookies": {_FIRST: sent.get(name)}}
        await application(scope, receive, send)

    return chosen


def menu(request: HttpRequest) -> dict[str, Any]:
    """A context processor. Its seats are empty unless the browser has several sign-ins."""
    has_several = len(request.META.get(_SENT, ())) > 1

    def seats() -> list[Member]:
        return seats_in(request) if len(sign_ins(request)) > 1 else []

    return {"browser_seats": SimpleLazyObject(seats) if has_several else []}
