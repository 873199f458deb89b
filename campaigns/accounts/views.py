"""Signing in and out, and passwords."""

from datetime import timedelta

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import LoginView
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from campaigns.accounts import browser_sessions, links, signing_in
from campaigns.accounts.forms import PasswordForm, SignInForm
from campaigns.members.access import account_of
from campaigns.models import Account, Link
from campaigns.stage import showing
from campaigns.web.replies import refused, status_of
from campaigns.web.throttle import PASSWORD_CHANGES, RateLimit, TooFast
from rules.engine.errors import Illegal

SIGN_INS = RateLimit("tries at signing in", 30)
"""From one address, whatever the name. The lock on a name doesn't stop one password being tried on every name."""
_TRUSTED = "trusted_until"
"""Set in a session opened from the server's command line, which is the way back from a forgotten password."""
_TRUSTED_FOR = timedelta(hours=1)


class SignIn(LoginView):
    template_name = "campaigns/sign_in.html"
    form_class = SignInForm
    redirect_authenticated_user = True

    def post(self, request: HttpRequest, *args: str, **kwargs: object) -> HttpResponse:
        try:
            SIGN_INS.spend(request.META.get("REMOTE_ADDR"))
        except TooFast as refusal:
            return refused(request, refusal)
        return super().post(request, *args, **kwargs)

    def get_context_data(self, **kwargs: object) -> dict[str, object]:
        return super().get_context_data(is_unowned=not Account.objects.filter(is_superuser=True).exists(), **kwargs)


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    signing_in.sign_out(request, request.GET.get("campaign"))
    return redirect("front")


def _spent(request: HttpRequest) -> HttpResponse:
    return render(request, "campaigns/used_link.html", status=410)


def open_link(request: HttpRequest, token: str) -> HttpResponse:
    """Use a single-use link. A GET changes nothing, because chat apps open links to preview them."""
    link = links.find(token, Link.Purpose.SEAT, Link.Purpose.ANYONE)
    if not (link and link.account):
        return _spent(request)
    seat = link.account.memberships.current().first() if link.account.is_seat else None
    if request.method != "POST":
        displaced = signing_in.displaced_by(request, link.account)
        return render(request, "campaigns/link.html", {"account": link.account, "seat": seat, "displaced": displaced})
    try:
        signing_in.check_room(request, link.account)
    except Illegal as refusal:
        return refused(request, refusal)
    # With seats elsewhere, the front page would be a list.
    is_elsewhere = any(other.campaign_id != seat.campaign_id for other in browser_sessions.seats_in(request) if seat)
    destination = seat.campaign if seat and is_elsewhere else "front"
    if seat:
        destination = showing.address_for_latecomer(seat.campaign) or destination
    if not links.use_up(link):
        return _spent(request)
    if link.purpose == Link.Purpose.SEAT:
        signing_in.sign_in_to_seat(request, link.account)
        return redirect(destination)
    signing_in.sign_in_from_command_line(request, link.account)
    if not link.account.is_seat:
        request.session[_TRUSTED] = (timezone.now() + _TRUSTED_FOR).timestamp()
        messages.success(request, "For an hour, Change password in the menu won't ask for the old one.")
    return redirect(destination)


def new_account(request: HttpRequest, token: str) -> HttpResponse:
    with transaction.atomic():
        if not (link := links.find(token, Link.Purpose.OWNER, Link.Purpose.FOUNDER)):
            return _spent(request)
        is_owner = link.purpose == Link.Purpose.OWNER
        form = PasswordForm(request.POST or None, instance=Account(is_superuser=is_owner, may_start_campaigns=True))
        if not form.is_valid():
            return render(
                request, "campaigns/new_account.html", {"form": form, "is_owner": is_owner}, status=status_of(request)
            )
        if not links.use_up(link):
            return _spent(request)
        form.instance.set_password(form.cleaned_data["password"])
        account = form.save()
    signing_in.sign_in(request, account)
    return redirect("front")


@login_required
def password(request: HttpRequest) -> HttpResponse:
    browser_sessions.check_campaign_named(request)
    # A copy, since the form writes a rejected name into its instance.
    account = Account.objects.get(pk=account_of(request).pk)
    seat = account.memberships.current().first() if account.is_seat else None
    ask_current = not (account.is_seat or request.session.get(_TRUSTED, 0) > timezone.now().timestamp())
    if request.method == "POST":
        try:
            PASSWORD_CHANGES.spend(account.pk)
        except TooFast as refusal:
            return refused(request, refusal)
    initial = {"username": seat.name} if seat else {}
    form = PasswordForm(request.POST or None, instance=account, initial=initial, ask_current=ask_current)
    if not form.is_valid():
        return render(request, "campaigns/password.html", {"form": form, "seat": seat}, status=status_of(request))
    request.user = account
    signing_in.set_password(request, account, form.cleaned_data["password"])
    request.session.pop(_TRUSTED, None)
    messages.success(request, "Your password is set, and your other devices are signed out.")
    return redirect("front")
