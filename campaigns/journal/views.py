"""The journal: Markdown pages with pictures."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse

from campaigns import pictures
from campaigns.acts.before_lock import before_lock
from campaigns.journal.deleting import MAX_PAGES, PAGES, check_room_for_a_page
from campaigns.journal.forms import PageForm
from campaigns.journal.on_stage import PageOnStage
from campaigns.journal.signals import page_renamed
from campaigns.markdown import MAX_LENGTH, page_for_players
from campaigns.markdown.links import with_picture
from campaigns.members.access import BOTH, READ, WRITE, for_gms, for_members, for_players
from campaigns.models import Member, Page, Picture
from campaigns.pictures import picture_response
from campaigns.pictures.before_lock import reencode_before_lock
from campaigns.stage.pictures import is_on_stage
from campaigns.web.pages import page, sent
from campaigns.web.replies import done

_LONG = 5000
PAGES_SHOWN = 48


def _editable(member: Member, id: int) -> Page:
    found = get_object_or_404(Page.objects.readable_by(member), pk=id)
    if not found.is_editable_by(member):
        raise PermissionDenied("Only its writer and the GM can change this page.")
    return found


@for_members(READ)
def journal(request: HttpRequest, member: Member) -> HttpResponse:
    words, order = request.GET.get("q", "")[:100], ("is_deleted", "-pk")
    found, number = Page.objects.readable_by(member).mentioning(words, member), request.GET.get("page", "")
    # A search stops at the first match beyond this page of results, since a match costs a reading for every word.
    wanted = PAGES_SHOWN * (int(number[:4]) if number.isdecimal() else 1) + 1 if words else MAX_PAGES + 1
    ids: list[int] = []
    for is_deleted in (False, True):
        ids += found.filter(is_deleted=is_deleted).values_list("pk", flat=True)[: wanted - len(ids)]
    shown, is_counted = Paginator(ids, PAGES_SHOWN).get_page(number), len(ids) < wanted
    pages = Page.objects.filter(pk__in=list(shown)).select_related("author").defer("body", "words", "private_words")
    return page(
        request,
        member,
        "campaigns/journal.html",
        pages=pages.order_by(*order),
        shown=shown,
        words=words,
        is_uncounted=not is_counted,
    )


@for_members(READ)
def read(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    found = get_object_or_404(Page.objects.readable_by(member), pk=id)
    return page(request, member, "campaigns/journal_page.html", f"journal:{id}", title=found.title)


def _render_ahead(request: HttpRequest, member: Member, **route: Any) -> None:
    """Saving a page renders it, and then finds it in the cache."""
    page_for_players(request.POST["body"].strip())


@before_lock(for_players, _render_ahead, when=lambda request: _LONG < len(request.POST.get("body", "")) <= MAX_LENGTH)
@reencode_before_lock("picture", PageForm.declared_fields["picture"])
@for_players(BOTH)
def write(request: HttpRequest, member: Member, id: int | None = None) -> HttpResponse:
    if id is None:
        check_room_for_a_page(member.campaign)
    found = Page(campaign=member.campaign, author=member) if id is None else _editable(member, id)
    old_key = found.title_key
    form = PageForm(member, sent(request), request.FILES or None, instance=found)
    if not form.is_valid():
        return page(request, member, "campaigns/journal_form.html", form=form)
    found.version += 1
    form.save()
    if old_key and found.title_key != old_key:
        page_renamed.send(Page, page=found, old_key=old_key)
    if webp := form.cleaned_data["picture"]:
        address = pictures.store(member.campaign, webp, found).get_absolute_url()
        found.body = with_picture(found.body, str(form["picture"].data), address)
        found.save()
    return done(request, found.get_absolute_url())


@for_players(WRITE)
def delete(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    found = _editable(member, id)
    (PAGES.restore if "restore" in request.POST else PAGES.delete)(member, found)
    return done(request, reverse("journal", args=[member.campaign_id]))


@for_gms(WRITE)
def show(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    """Put a page on the stage. A secret one becomes shared, and one for named people goes to them alone."""
    found = get_object_or_404(member.campaign.pages, pk=id, is_deleted=False)
    PageOnStage().show(member, found.key)
    return done(request, "" if found.audience == Page.Audience.NAMED else reverse("stage", args=[member.campaign_id]))


@for_members(READ)
def picture(request: HttpRequest, member: Member, key: str) -> HttpResponse:
    return picture_for(member, get_object_or_404(member.campaign.pictures, key=key))


def _may_see_on_page(member: Member, found: Picture) -> bool:
    """One that has been taken out of its page is kept only for those who could put it back."""
    own = Page.objects.readable_by(member).filter(pictures=found).only("author", "body").first()
    return bool(own and (own.is_editable_by(member) or found.key in own.body or pictures.is_shown(found)))


def picture_for(member: Member, found: Picture) -> HttpResponse:
    if found.is_for_scene and not (member.is_gm or is_on_stage(member, found)):
        raise Http404
    if found.is_map and not member.is_gm:
        raise Http404
    if found.page_id and not _may_see_on_page(member, found):
        raise Http404
    return picture_response(found)
