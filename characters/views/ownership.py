"""Who has a character: claiming, lending, handing over, retiring, and what the dead leave."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns import log
from campaigns.members.access import BOTH, WRITE, for_players
from campaigns.models import Member
from campaigns.web.pages import fragment, sent
from campaigns.web.replies import done
from characters import gm_comments, portraits, roster, sheet_locks
from characters.belongings import handing_on
from characters.forms import ControlForm
from characters.ledger import PARTY
from rules.engine.errors import Illegal, Stale


@for_players(WRITE)
def claim(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    character = get_object_or_404(member.campaign.characters, pk=id, stage="", is_retired=False)
    if not character.is_unclaimed and character.player_id != member.pk:
        raise Stale(f"{character.name} has a player already.")
    if character.is_dead:
        raise Illegal(f"{character.name} is dead.")
    if character.is_unclaimed:
        gm_comments.move_to_the_journal(character, member)
    character.player, character.lent_to = member, None
    character.save()
    log.note(member.campaign, f"{member.name} now plays {character.name}.")
    return done(request, character.get_absolute_url())


@for_players(BOTH)
def control(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    character = roster.editable(member, id)
    was_the_gms = character.player is None or character.player.is_gm
    form = ControlForm(member, sent(request), instance=character)
    if not form.is_valid():
        return fragment(
            request,
            member,
            "characters/control.html",
            form=form,
            character=character,
            is_owner=character.is_owned_by(member),
        )
    form.save()
    if was_the_gms and character.player:
        gm_comments.move_to_the_journal(character, character.player)
    if {"player", "lent_to", "is_away"} & set(form.changed_data):
        runner = character.lent_to or character.player or "the GM"
        log.note(
            member.campaign,
            f"{character.name} is away." if character.is_away else f"{character.name} is now played by {runner}.",
        )
    return done(request)


@for_players(WRITE)
def retire(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    character = roster.owned(member, id)
    if character.stage:
        character.delete()
        portraits.delete_unused(member.campaign)
        return done(request, member.campaign.get_absolute_url())
    sheet_locks.refuse_in_a_fight(member.campaign, "retiring them", [character])
    before, character.is_retired = character.standing, "restore" not in request.POST
    character.save()
    roster.record_change(character, {"standing": before}, {"standing": character.standing})
    log.note(member.campaign, f"{character.name} retires." if character.is_retired else f"{character.name} is back.")
    return done(request, member.campaign.get_absolute_url())


@for_players(BOTH)
def hand_on(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    character = roster.owned(member, id)
    heirs = {str(heir.pk): heir for heir in roster.living(member.campaign)}
    if request.method != "POST":
        return fragment(request, member, "characters/hand_on.html", character=character, heirs=heirs.values())
    chosen = request.POST.get("heir", "")
    if not (heir := heirs.get(chosen)) and chosen != PARTY:
        raise Illegal("Choose someone living in the party.")
    handing_on.hand_on(member, character, heir)
    return done(request)
