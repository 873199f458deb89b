"""The browsers that are signed in to an account: recording, renewing and signing out."""

import time
from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import Any

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.auth.signals import user_logged_in
from django.db import OperationalError, transaction
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from campaigns import memory
from campaigns.live.notify import notify
from campaigns.models import Account, Device
from campaigns.models.device import RENEW_EVERY

MAX_DEVICES = 50
"""For one account. One more signs out the longest unused."""
_RENEWED = "renewed"
# In order, since most browsers also claim to be those that come after them.
_BROWSERS = {
    "Edg": "Edge",
    "OPR/": "Opera",
    "SamsungBrowser": "Samsung Internet",
    "Firefox": "Firefox",
    "FxiOS": "Firefox",
    "CriOS": "Chrome",
    "Chrome": "Chrome",
    "Safari": "Safari",
}
_MACHINES = {
    "iPhone": "an iPhone",
    "iPad": "an iPad",
    "Android": "Android",
    "CrOS": "a Chromebook",
    "Windows": "Windows",
    "Macintosh": "a Mac or iPad",
    "Linux": "Linux",
}


def _label(request: HttpRequest) -> str:
    agent = request.headers.get("User-Agent", "")
    browser = next((name for sign, name in _BROWSERS.items() if sign in agent), "A browser")
    return next((f"{browser} on {name}" for sign, name in _MACHINES.items() if sign in agent), browser)


def device_of(request: HttpRequest) -> Device:
    return Device.objects.get(session=request.session.session_key)


def refresh_pages(account: Account) -> None:
    """Have every room that this account may be in look again at its devices."""
    for campaign_id in account.memberships.values_list("campaign_id", flat=True):
        transaction.on_commit(partial(notify, campaign_id), robust=True)


@receiver(user_logged_in)
def record_device(request: HttpRequest, user: Account, **kwargs: Any) -> None:
    request.session[_RENEWED] = int(time.time())
    request.session.save()
    Device.objects.get_or_create(
        session_id=request.session.session_key,
        defaults={"account": user, "label": _label(request), "whispers_after": user.whispers_after},
    )
    for device in user.devices.order_by("-last_used")[MAX_DEVICES:]:
        sign_out(device)


def sign_out(device: Device) -> None:
    """Sign a device out, and close its open pages."""
    forget = import_module(settings.SESSION_ENGINE).SessionStore(device.session_id).delete
    forget()
    # Until the commit, a request from that device could put its session back into the cache.
    transaction.on_commit(forget, robust=True)
    refresh_pages(device.account)


def notify_other_devices(device: Device, notice: str) -> None:
    device.account.devices.exclude(pk=device.pk).update(notice=notice)
    refresh_pages(device.account)


def renew_sessions(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Middleware by which a sign-in lasts from its last use."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response, session = get_response(request), request.session
        is_signed_in = session.accessed and SESSION_KEY in session
        if is_signed_in and time.time() - session.get(_RENEWED, 0) > RENEW_EVERY.total_seconds():
            try:
                with memory.writing_apart(partial(refresh_pages, Account(pk=int(session[SESSION_KEY])))):
                    Device.objects.filter(session=session.session_key).update(
                        last_used=timezone.now(), label=_label(request)
                    )
            except OperationalError:
                # Pages can still be read while the disk is full.
                return response
            # Django then saves the session and sends the cookie, each with a new expiry.
            session[_RENEWED] = int(time.time())
        return response

    return middleware
