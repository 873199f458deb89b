"""Who may do what. Every view inside a campaign is wrapped in one of these."""

from collections.abc import Callable, Container, Hashable
from copy import copy
from functools import wraps
from hashlib import sha256
from typing import Any, Protocol

from django.contrib.auth import SESSION_KEY
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.db import DataError, IntegrityError
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.shortcuts import get_object_or_404

from campaigns import bulk, memory
from campaigns.acts.commands import commanding
from campaigns.memory import NO_MEMORY, Memory, writes_to
from campaigns.models import Account, Device, Member, Receipt, Role
from campaigns.web import errors, replies
from campaigns.web.throttle import COMMANDS
from rules.engine.errors import Refused

View = Callable[..., HttpResponse]
READ, WRITE, BOTH = ("GET", "HEAD"), ("POST",), ("GET", "HEAD", "POST")
_SEATS = writes_to(Member, Account, Device)


def account_of(request: HttpRequest) -> Account:
    if not isinstance(request.user, Account):
        raise PermissionDenied("Sign in first.")
    return request.user


def founder_of(request: HttpRequest) -> Account:
    """The account, if it may start campaigns."""
    if not (account := account_of(request)).can_start_campaigns:
        raise PermissionDenied("The server's owner decides who may start campaigns.")
    return account


def require_owner(request: HttpRequest) -> None:
    if not account_of(request).is_superuser:
        raise PermissionDenied("Only the server's owner can do that.")


def viewer_of(request: HttpRequest, member: Member) -> Member:
    """Whom to render for: with `?as=`, a GM sees a page as another member does."""
    if member.is_gm and request.GET.get("as", "").isdecimal():
        return member.looking_as(get_object_or_404(member.campaign.members.current(), pk=request.GET["as"][:17]))
    return member


def _seat(request: HttpRequest, campaign_id: int, known: Memory) -> Member | None:
    def query() -> Member | None:
        return Member.objects.current().filter(campaign=campaign_id, account=account_of(request)).first()

    return copy(known.get(_seat_key(request), _SEATS, query))


def _seat_key(request: HttpRequest) -> Hashable:
    """The session is read on every request, so one that has been signed out has no account, and finds no seat."""
    return "seat", request.session.get(SESSION_KEY), request.session.session_key


def _admit(request: HttpRequest, campaign_id: int, roles: Container[str], known: Memory = NO_MEMORY) -> Member:
    if campaign_id >= 2**63:
        raise Http404
    member = _seat(request, campaign_id, known)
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


class _Repeated(Exception):
    """The command has run before."""


def _command(
    request: HttpRequest, member: Member, roles: Container[str], run: Callable[[Member], HttpResponse]
) -> HttpResponse:
    COMMANDS.spend(member.pk)
    key = _command_key(request)
    try:
        with commanding(member.campaign_id) as campaign:
            # Asked again under the lock, in case of a removal in between.
            member = _admit(request, campaign.pk, roles, campaign.memory)
            member.campaign, campaign.act.by = campaign, member
            if key:
                _write_receipt(member, key)
            response = run(member)
            if response.status_code >= 400:
                raise replies.Rejected(response)
            if key and (location := replies.destination(response)):
                _receipt(member, key).update(location=location)
            return response
    except _Repeated:
        return replies.done(request, _receipt(member, key).get().location)


def _write_receipt(member: Member, key: str) -> None:
    try:
        bulk.create(Receipt(member_id=member.pk, key=key))
    except IntegrityError as error:
        raise _Repeated from error


def _receipt(member: Member, key: str) -> QuerySet[Receipt]:
    return Receipt.objects.filter(member=member, key=key)


def _remembered_member(request: HttpRequest, campaign_id: int, roles: Container[str]) -> Member | None:
    """Enough to keep strangers from the lock. Only under it is what is remembered sure to be true."""
    known = memory.current(campaign_id)
    member = known.peek(_seat_key(request)) if known else None
    return member if member and member.role in roles else None


class Guard(Protocol):
    def __call__(self, methods: tuple[str, ...], locks: bool = True) -> Callable[[View], View]:
        """Without `locks` a POST is no command. That is for slow reading of a file: the view takes the lock after."""


def _for(*roles: Role) -> Guard:
    def allowing(methods: tuple[str, ...], locks: bool = True) -> Callable[[View], View]:
        def decorate(view: View) -> View:
            @wraps(view)
            def guarded(request: HttpRequest, campaign: int, **route: Any) -> HttpResponse:
                is_command = request.method == "POST" and "POST" in methods and locks
                if not (member := _remembered_member(request, campaign, roles) if is_command else None):
                    if not request.user.is_authenticated:
                        return redirect_to_login(request.get_full_path())
                    member = _admit(request, campaign, roles)
                if request.method not in methods:
                    return HttpResponseNotAllowed(methods)
                try:
                    if is_command:
                        return _command(request, member, roles, lambda member: view(request, member, **route))
                    return view(request, member, **route)
                except replies.Rejected as rejected:
                    return rejected.response
                except Refused as refusal:
                    return replies.refused(request, refusal)
                except Http404:
                    return errors.gone(request, member.is_gm)
                except DataError as error:
                    return errors.UNSTORABLE.told(request, error)

            return guarded

        return decorate

    return allowing


for_members = _for(*Role)
"""The view is called with the member after the request. A POST runs as a command."""
for_players = _for(Role.GM, Role.PLAYER)
for_gms = _for(Role.GM)
