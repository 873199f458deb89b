"""The parts of a prompt that a page fetches once they are opened."""

from django.http import HttpRequest, HttpResponse, JsonResponse

from campaigns.members.access import READ, for_players
from campaigns.models import Member
from play.fights.lookup import open_fight
from play.fights.prompt_region import forms_of
from rules.engine.errors import Malformed

MOST_PARTS = 20
"""In one request. `static/js/deferred.js` asks for no more."""


@for_players(READ)
def prompt_parts(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    """Any part whose prompt has gone is passed over, since a push is about to remove it from the page."""
    if len(addresses := request.GET.getlist("part")) > MOST_PARTS:
        raise Malformed(f"At most {MOST_PARTS} parts of a prompt can be loaded at once.")
    resolver = open_fight(member.campaign, id)
    forms, questions = forms_of(resolver), {prompt.token: prompt for prompt in resolver.live.prompts if prompt.question}
    parts = {}
    for address in addresses:
        if prompt := questions.get(address.partition(":")[0]):
            resolver.controllers.check(member, prompt.owner)
            if part := forms.deferred(member, prompt, address):
                parts[address] = part._asdict()
    return JsonResponse(parts)
