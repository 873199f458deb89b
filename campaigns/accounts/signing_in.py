"""Making, finding and signing in accounts."""

import secrets
from contextlib import ExitStack
from typing import Any

from django.contrib import auth
from django.db import transaction
from django.http import HttpRequest
from django.utils.text import slugify

from campaigns import log
from campaigns.accounts import browser_sessions, devices
from campaigns.accounts.browser_sessions import SignIn
from campaigns.acts.commands import commanding
from campaigns.models import Account, Campaign, LogEntry, Member, SeatClaim
from rules.common.folding import fold
from rules.common.wording import counted
from rules.engine.errors import Illegal


def seat_account(name: str) -> Account:
    """An account for a seat: it has no password, and belongs to one campaign alone."""
    account = Account(username=f"{slugify(name)[:40] or 'seat'}-{secrets.token_hex(4)}")
    account.set_unusable_password()
    account.save()
    return account


def new_seat(campaign: Campaign, name: str, role: str) -> Member:
    return Member.objects.create(campaign=campaign, account=seat_account(name), name=name, role=role)


def displaced_by(request: HttpRequest, account: Account) -> list[SignIn]:
    """A browser is one person in each campaign, and gives up one password's account for another's."""
    campaign_ids = set(account.memberships.current().values_list("campaign", flat=True))
    return [
        one
        for one in browser_sessions.sign_ins(request)
        if one.device.account != account
        and (one.campaign_ids & campaign_ids or not (account.is_seat or one.device.account.is_seat))
    ]


def _kept_beside(request: HttpRequest, account: Account | None) -> list[SignIn]:
    """Without the seats that it has been removed from."""
    displaced = displaced_by(request, account) if account else []
    held = browser_sessions.sign_ins(request)
    return [one for one in held if one not in displaced and (one.seats or not one.device.account.is_seat)]


def check_room(request: HttpRequest, account: Account | None) -> None:
    """Asked before a link is spent or a seat is made. None is a new seat."""
    most = browser_sessions.MAX_SIGN_INS
    if sum(one.device.account != account for one in _kept_beside(request, account)) >= most:
        raise Illegal(f"A browser can hold at most {most} seats. Sign out of one first, in its campaign’s menu.")


def sign_in(request: HttpRequest, account: Account) -> None:
    """The browser keeps its seats in other campaigns."""
    held, kept = browser_sessions.sign_ins(request), _kept_beside(request, account)
    for one in held:
        if one not in kept:
            devices.sign_out(one.device)
    if same := next((one for one in kept if one.device.account == account), None):
        browser_sessions.switch_to(request, same)
    elif held:
        browser_sessions.switch_to_new(request, kept)
    csrf_secret = request.META.get("CSRF_COOKIE")
    auth.login(request, account, backend="django.contrib.auth.backends.ModelBackend")
    # Django would change it, and refuse the forms that are open in the other campaigns' tabs.
    if kept and csrf_secret:
        request.META["CSRF_COOKIE"] = csrf_secret


def sign_out(request: HttpRequest, campaign_id: str | None = None) -> None:
    """Of the seat in one campaign, or else of everything."""
    for one in browser_sessions.sign_ins(request):
        if campaign_id is None or campaign_id in map(str, one.campaign_ids):
            if one.device.account == request.user:
                auth.logout(request)
            devices.sign_out(one.device)


def sign_in_to_seat(request: HttpRequest, account: Account) -> None:
    """Sign in to a seat on the GM's word. It may be the GM's own device, so it gets no earlier whispers."""
    if any(one.device.account == account for one in browser_sessions.sign_ins(request)):
        return
    was_used = account.last_login is not None
    with ExitStack() as locks:
        seats = account.memberships.current().order_by("campaign_id")
        campaigns = {seat: locks.enter_context(commanding(seat.campaign_id)) for seat in seats}
        others = account.devices.live().count()
        sign_in(request, account)
        device = devices.device_of(request)
        device.let_in_by_gm = True
        device.whispers_after = LogEntry.objects.values_list("pk", flat=True).last() or 0
        if others:
            device.notice = f"This seat is also open on {counted(others, 'other device')}."
        device.save()
        devices.notify_other_devices(device, f"The GM let a new device into your seat: {device}.")
        # Whoever whispers to this seat should know too, and so should a player whose own device was signed out first.
        if was_used:
            for seat, campaign in campaigns.items():
                log.note(campaign, f"The GM lets a new device into {seat.name}’s seat.")


def sign_in_from_command_line(request: HttpRequest, account: Account) -> None:
    """Sign in with access to every whisper, since whoever has the command line can read the database."""
    with transaction.atomic():
        sign_in(request, account)
        device = devices.device_of(request)
        device.whispers_after = 0
        device.save()
        devices.notify_other_devices(device, f"A link from the server’s command line signed in as you: {device}.")


def set_password(request: HttpRequest, account: Account, password: str) -> None:
    """Set a password. Other devices are signed out, and nothing that the GM handed out works any more."""
    with transaction.atomic():
        device = devices.device_of(request)
        account.set_password(password)
        account.whispers_after = device.whispers_after
        account.save()
        account.links.all().delete()
        SeatClaim.objects.filter(member__account=account).delete()
        for other in account.devices.exclude(pk=device.pk):
            devices.sign_out(other)
        # This replaces the session, which deletes the device's row.
        auth.update_session_auth_hash(request, account)
        device.session_id, device.notice = str(request.session.session_key), ""
        device.save()
        devices.refresh_pages(account)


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
