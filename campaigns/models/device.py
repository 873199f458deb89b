"""The browsers that are signed in."""

from datetime import datetime, timedelta

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import models
from django.utils import timezone

from campaigns.models.account import Account

RENEW_EVERY = timedelta(hours=1)
"""Renewing a sign-in on every request would make every page a write."""


def _lapsed_before() -> datetime:
    return timezone.now() - timedelta(seconds=settings.SESSION_COOKIE_AGE)


class DeviceQuerySet(models.QuerySet["Device"]):
    def live(self) -> "DeviceQuerySet":
        return self.filter(last_used__gt=_lapsed_before())


class Device(models.Model):
    """A browser that is signed in. It goes when its session does."""

    session = models.OneToOneField(Session, models.CASCADE, related_name="+")
    account = models.ForeignKey(Account, models.CASCADE, related_name="devices")
    label = models.CharField(max_length=40, blank=True, help_text="Such as Safari on an iPhone.")
    signed_in = models.DateTimeField(default=timezone.now)
    last_used = models.DateTimeField(default=timezone.now)
    let_in_by_gm = models.BooleanField(default=False)
    whispers_after = models.PositiveBigIntegerField(
        default=0, help_text="It reads no whisper between players up to the log entry with this id."
    )
    notice = models.CharField(max_length=200, blank=True, help_text="About other devices. Shown until dismissed.")

    objects = DeviceQuerySet.as_manager()

    def __str__(self) -> str:
        return self.label or "A browser"

    @property
    def is_in_use(self) -> bool:
        return timezone.now() - self.last_used < RENEW_EVERY
