"""Links that let someone in. Each is made as a path, since a server can have several addresses."""

import logging
import re
import secrets
from datetime import UTC, datetime, timedelta
from hashlib import sha256

from django.urls import reverse
from django.utils import timezone

from campaigns.models import Account, Campaign, Link, Member
from campaigns.models.campaign import new_token
from rules.engine.errors import Illegal

LIFETIME = timedelta(days=1)
SCREEN_LIFETIME = timedelta(days=30)
_SCREEN_TOKEN = re.compile(r"([0-9a-f]{8})-[\w-]{22}")
_SECRET = re.compile(r"(/(?:sign-in|welcome|join|screen)/|[?&]token=)[\w-]{20,}")


def _digest(token: str) -> str:
    return sha256(token.encode()).hexdigest()


def _new_link(route: str, purpose: Link.Purpose, account: Account | None = None) -> str:
    Link.objects.filter(expires__lt=timezone.now()).delete()
    token = secrets.token_urlsafe(24)
    Link.objects.create(digest=_digest(token), purpose=purpose, account=account, expires=timezone.now() + LIFETIME)
    return reverse(route, args=[token])


def owner_link() -> str:
    return _new_link("new-account", Link.Purpose.OWNER)


def founder_link() -> str:
    return _new_link("new-account", Link.Purpose.FOUNDER)


def sign_in_link(account: Account) -> str:
    """A link that signs in to any account, for whoever has the server's command line."""
    return _new_link("link", Link.Purpose.ANYONE, account)


def seat_link(member: Member) -> str:
    if not member.account.is_seat:
        raise Illegal(f"{member.name} has a password, and signs in with it.")
    return _new_link("link", Link.Purpose.SEAT, member.account)


def find(token: str, *purposes: Link.Purpose) -> Link | None:
    link = Link.objects.filter(digest=_digest(token), purpose__in=purposes, expires__gt=timezone.now()).first()
    if link and link.purpose == Link.Purpose.OWNER and Account.objects.filter(is_superuser=True).exists():
        return None
    if link and link.purpose == Link.Purpose.SEAT and not (link.account and link.account.is_seat):
        return None
    return link


def use_up(link: Link) -> bool:
    """Whether this caller was the one to use it."""
    return Link.objects.filter(pk=link.pk).delete()[0] > 0


def new_screen_token() -> str:
    """A big screen's token, which starts with its expiry. Only the whole of it, as stored, opens anything."""
    return f"{int((timezone.now() + SCREEN_LIFETIME).timestamp()):08x}-{new_token()}"


def screen_expiry(token: str) -> datetime | None:
    """When a big screen's token expires, or None if it has already."""
    parts = _SCREEN_TOKEN.fullmatch(token)
    expires = datetime.fromtimestamp(int(parts[1], 16) if parts else 0, UTC)
    return expires if expires > timezone.now() else None


def campaign_for_screen(token: str) -> Campaign | None:
    """The campaign that a big screen's link shows."""
    return Campaign.objects.filter(screen_token=token).first() if screen_expiry(token) else None


def hide_in_log(record: logging.LogRecord) -> bool:
    """A logging filter that hides links' tokens, since people paste their logs into reports."""
    record.msg, record.args = _SECRET.sub(r"\1***", record.getMessage()), None
    return True
