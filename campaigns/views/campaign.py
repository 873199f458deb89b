"""The campaign's own pages."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse

from campaigns.forms import NumbersForm, SettingsForm
from campaigns.members.access import BOTH, READ, for_gms, for_members
from campaigns.models import Member
from campaigns.web.concurrent_edits import merge_with_saved
from campaigns.web.pages import page, sent
from campaigns.web.replies import done
from rules.common.documents import changed


@for_members(READ)
def home(request: HttpRequest, member: Member) -> HttpResponse:
    return page(request, member, "campaigns/home.html", "home", open_tab="chat")


@for_gms(BOTH)
def settings(request: HttpRequest, member: Member) -> HttpResponse:
    campaign = member.campaign
    form = SettingsForm(sent(request), instance=campaign)
    options = NumbersForm(campaign, sent(request))
    merge_with_saved(form)
    merge_with_saved(options, "options_seen")
    if not all([form.is_valid(), options.is_valid()]):
        return page(request, member, "campaigns/settings.html", form=form, options=options)
    campaign.options = changed({}, options.values())
    form.save()
    messages.success(request, "The settings are saved.")
    return done(request, request.path)
