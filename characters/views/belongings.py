"""A character's things: adding one, and the dialog in which one is wielded, used, given, dropped or described."""

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse

from campaigns.members.access import BOTH, READ, for_players
from campaigns.models import Member
from campaigns.web.pages import fragment, sent
from campaigns.web.replies import done
from characters import roster
from characters.belongings import handling, holders
from characters.belongings.forms import AddThingForm, CountForm, DescribeThingForm
from characters.belongings.listing import Listed, list_belongings, list_things
from characters.belongings.models import Holder
from characters.belongings.moving import things_of
from characters.belongings.offers import offers_for
from characters.ledger import PARTY
from characters.models import Character
from rules.engine.errors import Malformed, Stale


def _find(character: Character, key: str, slot_id: str) -> Listed:
    for one in list_belongings(character.campaign.system, character.sheet):
        if one.thing.key == key and slot_id == (one.slot.id if one.slot else ""):
            return one
    raise Http404


def _recipients(character: Character) -> dict[str, Character | Holder]:
    if character.stage:
        return {}
    friends = {one.piece: one for one in roster.living(character.campaign) if one.pk != character.pk}
    return {**friends, PARTY: holders.party(character.campaign)}


def _use_url(character: Character, one: Listed) -> str:
    if not (order := character.campaign.system.gear.use_order(one.thing)):
        return ""
    key, initial = order
    return reverse("character-procedure", args=[character.campaign_id, character.pk, key], query=initial)


@for_players(READ)
def belongings(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    """For a half-made character, which has no live sheet. Its slots are filled by the form above."""
    character = roster.editable(member, id)
    things = list_things(member.campaign.system, things_of(character))
    return fragment(request, member, "characters/things/packing.html", character=character, things=things)


@for_players(BOTH)
def add(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    character = roster.editable(member, id)
    form = AddThingForm(member, sent(request), handling.takes_freely(member, character))
    if not form.is_valid():
        return add_dialog(request, member, form, f"Add to {character.name}’s belongings")
    handling.add(member, character, form.thing())
    return done(request)


def add_dialog(request: HttpRequest, member: Member, form: AddThingForm, title: str) -> HttpResponse:
    suggestions = form.suggestions(request.POST.get("name") or request.GET.get("name", ""))
    return fragment(request, member, "characters/things/add.html", form=form, title=title, suggestions=suggestions)


@for_players(BOTH)
def thing(request: HttpRequest, member: Member, id: int, key: str) -> HttpResponse:
    character, gear = roster.editable(member, id), member.campaign.system.gear
    one, recipients = _find(character, key, request.GET.get("slot", "")), _recipients(character)
    form = CountForm(one.thing, sent(request))
    if not form.is_valid():
        fight, is_active = handling.fight_of(character), not (character.is_dead or character.is_retired)
        context = {
            "fight": fight,
            "can_handle": member.is_gm or not fight,
            "ways": [] if one.slot or character.stage else gear.ways_to_use(character.sheet, one.thing),
            "use": _use_url(character, one) if is_active and not (fight or character.stage) else "",
            "offers": [] if fight or character.stage else offers_for(member, character, one.thing),
            "recipients": recipients.items(),
        }
        return fragment(
            request, member, "characters/things/thing.html", character=character, one=one, form=form, **context
        )
    if slot := gear.slots.get(request.POST.get("put_on", "")):
        handling.put_on(member, character, one.thing.counted(1), slot)
    elif "take_off" in request.POST and one.slot:
        handling.take_off(member, character, one.thing.counted(1), one.slot)
    elif "give" in request.POST:
        if (to := recipients.get(request.POST.get("give", ""))) is None:
            raise Stale("They are no longer with the party.")
        handling.give(member, character, form.thing(), one.slot, to)
    elif "drop" in request.POST:
        handling.drop(member, character, form.thing(), one.slot)
    else:
        raise Malformed(f"Choose what to do with {one.thing.name}.")
    return done(request)


@for_players(BOTH)
def describe(request: HttpRequest, member: Member, id: int, key: str) -> HttpResponse:
    character = roster.editable(member, id)
    held = _find(character, key, "").thing
    form = DescribeThingForm(member, held, sent(request))
    if not form.is_valid():
        return fragment(request, member, "characters/things/describe.html", form=form, thing=held)
    handling.relabel(member, character, held, form.thing())
    return done(request)
