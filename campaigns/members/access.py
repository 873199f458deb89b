"""Who may do what. Every view inside a campaign is wrapped in one of these."""

from collections.abc import Callable, Container
from functools import wraps
from hashlib import sha256
from typing import Any, Protocol

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db import DataError
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseNotAllowed

from campaigns.acts.commands import campaign_by_id, commanding
from campaigns.models import Account, Member, Receipt, Role
from campaigns.prepared import prepared, prepared_values
from campaigns.web import errors, replies
from campaigns.web.throttle import COMMANDS
from rules.engine.errors import Refused

View = Callable[..., HttpResponse]
READ, WRITE, BOTH = ("GET", "HEAD"), ("POST",), ("GET", "HEAD", "POST")
_seat = prepared(lambda campaign, account: Member.objects.current().filter(campaign=campaign, account=account))
_receipt = prepared_values(lambda member, key: Receipt.objects.filter(member=member, key=key).values_list("location"))


def account_of(request: HttpRequest) -> Account:
    if not isinstance(request.user, Account):
        raise PermissionDenied("Sign in first.")
    return request.user


def _admit(request: HttpRequest, campaign_id: int, roles: Container[str]) -> Member:
    if campaign_id >= 2**63:
        raise Http404
    member = next(iter(_seat(campaign_id, account_of(request).pk)), None)
    if member is None:
        raise Http404
    if member.role not in roles:
        raise PermissionDenied("Spectators can only watch." if Role.PLAYER in roles else "Only a GM can do that.")
    member.session_key = request.session.session_key
    return member


def _command_key(request: HttpRequest) -> str:
    """What was sent is part of the key, so that a form sent again with other values is a new command."""
    id = request.headers.get("Idempotency-Key") or request.POST.get("command")
    sent = [(name, values) for name, values in request.POST.lists() if name not in ("csrfmiddlewaretoken", "command")]
    return sha256(repr((id, request.path, sent)).encode()).hexdigest() if id else ""


def _command(
    request: HttpRequest, member: Member, roles: Container[str], run: Callable[[Member], HttpResponse]
) -> HttpResponse:
    COMMANDS.spend(member.pk)
    key = _command_key(request)
    with commanding(member.campaign_id) as campaign:
        # Asked again under the lock, in case of a removal in between.
        member = _admit(request, campaign.pk, roles)
        member.campaign = campaign
        if key and (receipts := _receipt(member.pk, key)):
            return replies.done(request, receipts[0][0])
        response = run(member)
        if response.status_code >= 400:
            raise replies.Rejected(response)
        if key:
            Receipt.objects.create(member=member, key=key, location=replies.destination(response))
        return response


class Guard(Protocol):
    def __call__(self, methods: tuple[str, ...], locks: bool = True) -> Callable[[View], View]:
        """Without `locks` a POST is no command. That is for slow reading of a file: the view takes the lock after."""


def _for(*roles: Role) -> Guard:
    def allowing(methods: tuple[str, ...], locks: bool = True) -> Callable[[View], View]:
        def decorate(view: View) -> View:
            @wraps(view)
            @login_required
            def guarded(request: HttpRequest, campaign: int, **route: Any) -> HttpResponse:
                member = _admit(request, campaign, roles)
                if request.method not in methods:
                    return HttpResponseNotAllowed(methods)
                try:
                    if request.method == "POST" and locks:
                        return _command(request, member, roles, lambda member: view(request, member, **route))
                    (member.campaign,) = campaign_by_id(campaign)
                    return view(request, member, **route)
                except replies.Rejected as rejected:
                    return rejected.response
                except Refused as refusal:
                    return replies.refused(request, refusal)
                except DataError as error:
                    return errors.UNSTORABLE.told(request, error)

            return guarded

        return decorate

    return allowing


for_members = _for(*Role)
"""The view is called with the member after the request. A POST runs as a command."""
for_players = _for(Role.GM, Role.PLAYER)
for_gms = _for(Role.GM)
