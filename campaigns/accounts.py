"""Making, finding and signing in accounts."""

import secrets
from typing import Any

from django.contrib import auth
from django.db import transaction
from django.http import HttpRequest
from django.utils.text import slugify

from campaigns.live.notify import notify
from campaigns.models import Account, Campaign, Member, SeatClaim
from rules.common.folding import fold
from rules.engine.errors import Illegal


def seat_account(name: str) -> Account:
    """It has no password, and belongs to one campaign alone."""
    account = Account(username=f"{slugify(name)[:40] or 'seat'}-{secrets.token_hex(4)}")
    account.set_unusable_password()
    account.save()
    return account


def new_seat(campaign: Campaign, name: str, role: str) -> Member:
    return Member.objects.create(campaign=campaign, account=seat_account(name), name=name, role=role)


def sign_in(request: HttpRequest, account: Account) -> None:
    auth.login(request, account, backend="django.contrib.auth.backends.ModelBackend")


def recheck_sockets(account: Account) -> None:
    """Have every room that this account may be in look again at who is still signed in."""
    for campaign_id in account.memberships.values_list("campaign_id", flat=True):
        notify(campaign_id)


def set_password(request: HttpRequest, account: Account, password: str) -> None:
    """Every other device is signed out, and nothing that the GM handed out opens the account any more."""
    with transaction.atomic():
        account.set_password(password)
        account.save()
        account.links.all().delete()
        SeatClaim.objects.filter(member__account=account).delete()
    auth.update_session_auth_hash(request, account)
    recheck_sockets(account)


def find_account(name: str) -> Account:
    name = name.strip()
    if accounts := Account.objects.named(name):
        if len(accounts) > 1 and accounts[0].username != name:
            raise Illegal(f"Give one of these exactly: {', '.join(account.username for account in accounts)}")
        return accounts[0]
    everyone = Member.objects.current().select_related("account", "campaign")
    members = [member for member in everyone if fold(member.name) == fold(name)]
    if len({member.account_id for member in members}) == 1:
        return members[0].account
    if members:
        choices = "".join(f"\n  {member.account.username}  (in {member.campaign})" for member in members)
        raise Illegal(f"Several people are called {name}. Give one of these instead:{choices}")
    known = ", ".join(Account.objects.order_by("pk").values_list("username", flat=True)[:30])
    raise Illegal(
        f"Nobody is called {name}. " + (f"The accounts are: {known}" if known else "There are no accounts yet.")
    )


def tried_name(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """What failed sign-ins are counted by. Names ignore case and accents, so the count must too."""
    return fold(str((credentials or request.POST).get("username", "")).strip())[:60]
