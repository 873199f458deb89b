"""Trying a stunt between fights, previewing the GM's offer, and the list of kept stunts."""

from collections.abc import Iterator

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.html import escape

from campaigns.forms import cleaned
from campaigns.members.access import BOTH, READ, WRITE, for_gms, for_players
from campaigns.models import Campaign, Member
from campaigns.web.pages import fragment, sent
from campaigns.web.replies import done
from characters import roster, sheet_locks
from characters.models import Character
from characters.pending_checks import refuse_while_pending
from play.controllers import picks_in
from play.fights import remembered
from play.fights.lookup import look_at_fight
from play.procedures import procedures
from play.resolver import Resolver
from play.stunts.card import preview_of, with_catalogue
from play.stunts.forms import RenameStuntForm, TryStuntForm
from play.stunts.kept import STUNTS
from rules.common.stunts.card import StuntCard
from rules.common.stunts.steps import Improvise, stunters
from rules.engine.errors import Illegal, Refused, Unreadable


def _begin(member: Member, actor: Character, text: str, party: list[Character]) -> None:
    campaign = member.campaign
    refuse_while_pending(campaign, [actor])
    if any(resolver and actor.piece in stunters(resolver.live.fight) for _, resolver in procedures.waiting(campaign)):
        raise Illegal(f"{actor.name}'s last stunt is still waiting.")
    procedure = procedures.begin(member, f"{actor.name}’s stunt", Improvise(actor.piece, text), party)
    if not procedure.is_open:
        raise Illegal(f"{actor.name} is in no state for a stunt.")


@for_players(BOTH)
def try_stunt(request: HttpRequest, member: Member) -> HttpResponse:
    held = sheet_locks.by_piece(member.campaign)
    party = [one for one in roster.living(member.campaign) if one.piece not in held]
    own = {one.piece: one for one in party if member.is_gm or one.keeper_id == member.pk}
    form = TryStuntForm(list(own.values()), sent(request))
    if form.is_valid():
        _begin(member, own[form.cleaned_data["who"]], form.cleaned_data["text"], party)
        return done(request)
    return fragment(request, member, "play/stunts/try.html", form=form, can_try=bool(own), is_fighting=bool(held))


def _resolvers(campaign: Campaign) -> Iterator[Resolver]:
    for id, _ in remembered.open_fights(campaign):
        try:
            yield look_at_fight(campaign, id)
        except Unreadable:
            continue
    yield from (resolver for _, resolver in procedures.waiting(campaign) if resolver)


@for_gms(READ)
def preview(request: HttpRequest, member: Member) -> HttpResponse:
    """The sentence that the player would read, or what is wrong with the card as it is filled in."""
    for resolver in _resolvers(member.campaign):
        for prompt in resolver.live.prompts:
            if prompt.token == request.GET.get("token") and isinstance(card := prompt.question, StuntCard):
                menus, picked = resolver.menus, picks_in(request.GET)[prompt.token]
                try:
                    answer = with_catalogue(member.campaign, menus.menu(prompt).read(picked, menus.suggested(prompt)))
                except Refused as refusal:
                    return HttpResponse(escape(refusal))
                return HttpResponse(escape(preview_of(card.stunt(resolver.live.board, answer))))
    return done(request)


def _listed(request: HttpRequest, member: Member) -> HttpResponse:
    kept = member.campaign.kept_stunts.all()
    return render(request, "play/stunts/kept.html", {"campaign": member.campaign, "kept": kept})


@for_gms(READ)
def kept_stunts(request: HttpRequest, member: Member) -> HttpResponse:
    return _listed(request, member)


@for_gms(WRITE)
def rename(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    kept = get_object_or_404(member.campaign.kept_stunts, pk=id)
    kept.name = cleaned(RenameStuntForm(request.POST))["name"]
    kept.save()
    return _listed(request, member)


@for_gms(WRITE)
def delete(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    STUNTS.delete(member, get_object_or_404(member.campaign.kept_stunts, pk=id))
    return _listed(request, member)
