"""Accounts, and the single-use links that open them."""

from typing import ClassVar

from django.contrib.auth.models import AbstractUser, UserManager
from django.db import models
from django.db.models.functions import Lower

from campaigns.models.folded import FoldedField
from rules.common.folding import fold


class AccountManager(UserManager["Account"]):
    def named(self, name: str) -> list["Account"]:
        """The accounts with this name.

        Ignoring case and accents. Older accounts may differ only in those, and then an exact match comes first.
        """
        accounts = self.filter(folded_name=fold(name)).order_by("pk")
        return sorted(accounts, key=lambda account: account.username != name)


class Account(AbstractUser):
    """Someone who can sign in. A superuser owns the server. One with no password is a seat in a single campaign."""

    username = models.CharField("sign-in name", max_length=60, unique=True)
    folded_name = FoldedField("username", db_index=True)
    may_start_campaigns = models.BooleanField(default=False)
    whispers_after = models.PositiveBigIntegerField(
        default=0, help_text="That of the device which set its password. Devices that sign in with it inherit this."
    )

    objects: ClassVar[AccountManager] = AccountManager()
    REQUIRED_FIELDS: ClassVar[list[str]] = []

    class Meta:
        constraints = [
            models.UniqueConstraint(
                Lower("username"), name="one_account_a_name", violation_error_message="That sign-in name is taken."
            )
        ]

    @property
    def is_seat(self) -> bool:
        return not self.has_usable_password()

    @property
    def can_start_campaigns(self) -> bool:
        return not self.is_seat and (self.is_superuser or self.may_start_campaigns)


class Link(models.Model):
    """A single-use link, of which only a hash is kept."""

    class Purpose(models.TextChoices):
        OWNER = "owner", "Make the first account"
        FOUNDER = "founder", "Make an account that may start campaigns"
        SEAT = "seat", "Open a passwordless seat"
        ANYONE = "anyone", "Open any account"

    digest = models.CharField(max_length=64, unique=True)
    purpose = models.CharField(max_length=10, choices=Purpose)
    account = models.ForeignKey(Account, models.CASCADE, null=True, related_name="links")
    expires = models.DateTimeField()

    def __str__(self) -> str:
        return self.get_purpose_display()
