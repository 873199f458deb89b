"""Browsing and editing the catalogue."""

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from msgspec.structs import replace

from campaigns.acts.before_lock import before_lock, prepared
from campaigns.members.access import BOTH, READ, WRITE, for_gms, for_members
from campaigns.models import Member
from campaigns.web.pages import page, sent
from campaigns.web.replies import done
from characters import catalogue, catalogue_search
from characters.abilities.listing import entry_panel, listed_by_entry
from characters.abilities.names import entries_naming
from characters.deleting import ENTRIES
from characters.entry_forms import EntryForm
from rules.common.entries import Creature, Foe
from rules.common.house_entries import HouseRule, OwnSkill


@for_members(READ)
def browse(request: HttpRequest, member: Member) -> HttpResponse:
    campaign, system, words = member.campaign, member.campaign.system, request.GET.get("q", "").strip()[:100]
    kinds = {kind.kind: kind for kind in system.entry_types if member.is_gm or kind is not Foe}
    if not system.checks.takes_own_skills:
        del kinds[OwnSkill.kind]
    kind = kinds.get(request.GET.get("kind", ""), system.entry_types[0])
    found = catalogue_search.search(campaign, kinds if words else [kind.kind], words, member.is_gm)
    shown = Paginator(found, 100).get_page(request.GET.get("page"))
    rows = [
        (stored, entry, system.glance(system.sheet(entry.sheet)) if isinstance(entry, Creature) else "")
        for stored, entry in ((stored, stored.entry) for stored in catalogue_search.fetch(campaign, list(shown)))
    ]
    tabs = [(one.kind, one.plural) for one in kinds.values()]
    return page(
        request,
        member,
        "characters/catalogue.html",
        tabs=tabs,
        kind=kind.kind,
        noun=kind.noun,
        rows=rows,
        abilities=listed_by_entry(campaign, [entry for _, entry, _ in rows], member.is_gm),
        shown=shown,
        words=words,
    )


def _form(request: HttpRequest, member: Member, kind: str, slug: str) -> EntryForm:
    campaign = member.campaign
    if kind not in [known.kind for known in campaign.system.entry_types]:
        raise Http404
    source = slug or request.GET.get("like")
    document = get_object_or_404(campaign.catalogue, kind=kind, slug=source).document if source else {}
    if source and not slug:
        document["name"] = f"{document['name'][:30]} (copy)"
    if not source and kind == HouseRule.kind and (beside := request.GET.get("beside", "")[:12]):
        document = {"beside": beside}
    return EntryForm(campaign, campaign.system.entry_type(kind), document, sent(request), slug, request.FILES)


def _prepare(request: HttpRequest, member: Member, kind: str, slug: str = "") -> catalogue.PreparedSave | None:
    """Thousands of foes may hold a copy of the entry."""
    if (slug or request.FILES) and (form := _form(request, member, kind, slug)).is_valid() and form.changes:
        return catalogue.PreparedSave(member.campaign, [form.entry])
    return None


@before_lock(for_gms, _prepare)
@for_gms(BOTH)
def edit(request: HttpRequest, member: Member, kind: str, slug: str = "") -> HttpResponse:
    """Edit an entry. With no slug it makes a new one, copied from `?like=` if that is given."""
    campaign, form = member.campaign, _form(request, member, kind, slug)
    if not form.is_valid():
        panel = entry_panel(campaign, campaign.system.entry_type(kind), slug)
        about = {"slug": slug, "kind": kind, "abilities": panel, "named_by": entries_naming(campaign, kind, slug)}
        return page(request, member, "characters/entry_form.html", form=form, **about)
    form.keep_picture()
    if (saving := prepared(request)) and saving.entries == [form.entry]:
        saving.store(member)
    elif form.changes or not slug:
        catalogue.save(member, form.entry)
    if "then_abilities" in request.POST:
        return done(request, f"{reverse('edit-entry', args=[campaign.pk, kind, form.entry.id])}?abilities=1")
    if isinstance(entry := form.entry, HouseRule | OwnSkill):
        place = (entry.beside or entry.anchor) if isinstance(entry, HouseRule) else f"entry-{entry.id}"
        return done(request, f"{reverse('reference', args=[campaign.pk])}#{place}")
    return done(request, f"{reverse('catalogue', args=[campaign.pk])}?kind={kind}#entry-{form.entry.id}")


@for_gms(WRITE)
def reveal(request: HttpRequest, member: Member, kind: str, slug: str) -> HttpResponse:
    entry = get_object_or_404(member.campaign.catalogue, kind=kind, slug=slug).entry
    if entry.is_hidden:
        catalogue.save(member, replace(entry, is_hidden=False))
    return done(request, reverse("catalogue", args=[member.campaign_id], query={"q": entry.name}))


@for_gms(WRITE)
def delete(request: HttpRequest, member: Member, kind: str, slug: str) -> HttpResponse:
    for stored in member.campaign.catalogue.filter(kind=kind, slug=slug):
        ENTRIES.delete(member, stored)
    return done(request, f"{reverse('catalogue', args=[member.campaign_id])}?kind={kind}")
