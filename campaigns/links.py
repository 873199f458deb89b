"""Single-use links. Each function returns a path, since a server can have several addresses."""

import secrets
from datetime import timedelta
from hashlib import sha256

from django.urls import reverse
from django.utils import timezone

from campaigns.models import Account, Link, Member
from rules.engine.errors import Illegal

LIFETIME = timedelta(days=1)


def _digest(token: str) -> str:
    return sha256(token.encode()).hexdigest()


def _mint(route: str, purpose: Link.Purpose, account: Account | None = None) -> str:
    Link.objects.filter(expires__lt=timezone.now()).delete()
    token = secrets.token_urlsafe(24)
    Link.objects.create(digest=_digest(token), purpose=purpose, account=account, expires=timezone.now() + LIFETIME)
    return reverse(route, args=[token])


def owner_link() -> str:
    return _mint("new-account", Link.Purpose.OWNER)


def founder_link() -> str:
    return _mint("new-account", Link.Purpose.FOUNDER)


def sign_in_link(account: Account) -> str:
    """For whoever has the server's own command line."""
    return _mint("link", Link.Purpose.ANYONE, account)


def seat_link(member: Member) -> str:
    if not member.account.is_seat:
        raise Illegal(f"{member.name} has a password, and signs in with it.")
    return _mint("link", Link.Purpose.SEAT, member.account)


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
