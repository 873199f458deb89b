"""The campaign's own pages."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse

from campaigns.forms import SettingsForm
from campaigns.members.access import BOTH, READ, for_gms, for_members
from campaigns.models import Member
from campaigns.reference import reference_for
from campaigns.web.concurrent_edits import merge_with_saved
from campaigns.web.field_forms import FieldsForm
from campaigns.web.pages import page, sent
from campaigns.web.replies import done
from rules.common.documents import changed
from rules.common.fields import fields_of


@for_members(READ)
def home(request: HttpRequest, member: Member) -> HttpResponse:
    system = member.campaign.system
    orders = [order for order in system.checks.without_checks(system.procedures) if order.for_party]
    return page(request, member, "campaigns/home.html", "home", open_tab="chat", orders=orders)


@for_members(READ)
def reference(request: HttpRequest, member: Member) -> HttpResponse:
    book, query = reference_for(member.campaign.system_id), request.GET.get("q", "")[:100]
    return page(
        request, member, "campaigns/reference.html", preface=book.preface, chapters=book.search(query), query=query
    )


@for_gms(BOTH)
def settings(request: HttpRequest, member: Member) -> HttpResponse:
    campaign = member.campaign
    form = SettingsForm(sent(request), instance=campaign)
    options = FieldsForm(fields_of(campaign.system.options_type), campaign.options, {}, sent(request))
    merge_with_saved(form)
    merge_with_saved(options, "options_seen")
    if not all([form.is_valid(), options.is_valid()]):
        return page(request, member, "campaigns/settings.html", form=form, options=options)
    campaign.options = changed({}, options.values())
    form.save()
    messages.success(request, "The settings are saved.")
    return done(request, request.path)
