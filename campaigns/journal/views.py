"""The journal: Markdown pages with pictures."""

from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse

from campaigns import pictures
from campaigns.acts.commands import summon
from campaigns.journal.forms import PageForm
from campaigns.markdown.links import with_picture
from campaigns.members.access import BOTH, READ, WRITE, for_gms, for_members, for_players
from campaigns.models import Member, Page
from campaigns.pictures import content_of
from campaigns.pictures.before_lock import reencode_before_lock
from campaigns.web.pages import page, sent
from campaigns.web.replies import done
from rules.engine.errors import Illegal

MAX_PAGES = 2000
PAGES_SHOWN = 48


def _editable(member: Member, id: int) -> Page:
    found = get_object_or_404(Page.objects.readable_by(member), pk=id)
    if not found.is_editable_by(member):
        raise PermissionDenied("Only its writer and the GM can change this page.")
    return found


@for_members(READ)
def journal(request: HttpRequest, member: Member) -> HttpResponse:
    words, order = request.GET.get("q", "")[:100], ("is_deleted", "-pk")
    found = Page.objects.readable_by(member).mentioning(words, member).order_by(*order)
    # A list of ids, so that counting and slicing them don't each search again.
    shown = Paginator(list(found.values_list("pk", flat=True)), PAGES_SHOWN).get_page(request.GET.get("page"))
    pages = Page.objects.filter(pk__in=list(shown)).select_related("author").defer("body", "words", "private_words")
    return page(request, member, "campaigns/journal.html", pages=pages.order_by(*order), shown=shown, words=words)


@for_members(READ)
def read(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    found = get_object_or_404(Page.objects.readable_by(member), pk=id)
    return page(request, member, "campaigns/journal_page.html", f"journal:{id}", title=found.title)


@reencode_before_lock("picture", PageForm.declared_fields["picture"])
@for_players(BOTH)
def write(request: HttpRequest, member: Member, id: int | None = None) -> HttpResponse:
    if id is None and member.campaign.pages.count() >= MAX_PAGES:
        raise Illegal(f"The journal has its limit of {MAX_PAGES} pages.")
    found = Page(campaign=member.campaign, author=member) if id is None else _editable(member, id)
    form = PageForm(sent(request), request.FILES or None, instance=found)
    if not form.is_valid():
        return page(request, member, "campaigns/journal_form.html", form=form)
    found.version += 1
    form.save()
    if webp := form.cleaned_data["picture"]:
        address = pictures.store(member.campaign, webp, found).get_absolute_url()
        found.body = with_picture(found.body, str(form["picture"].data), address)
        found.save()
    pictures.delete_unless_shown(picture for picture in found.pictures.all() if picture.key not in found.body)
    return done(request, found.get_absolute_url())


@for_players(WRITE)
def delete(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    found = _editable(member, id)
    found.is_deleted = "restore" not in request.POST
    found.save()
    return done(request, reverse("journal", args=[member.campaign_id]))


@for_gms(WRITE)
def show(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    """Show a page on every screen. A secret one becomes shared, and one for named people goes to them alone."""
    found = get_object_or_404(member.campaign.pages, pk=id, is_deleted=False)
    if found.audience == Page.Audience.SECRET:
        found.audience, found.version = Page.Audience.SHARED, found.version + 1
        found.save()
    readers = [reader.pk for reader in found.readers.all()] if found.audience == Page.Audience.NAMED else None
    if readers == []:
        raise Illegal("This page is for nobody yet. Edit it, and name its readers.")
    summon(member, found.get_absolute_url(), found.title, readers)
    return done(request)


@for_members(READ)
def picture(request: HttpRequest, member: Member, key: str) -> HttpResponse:
    found = get_object_or_404(member.campaign.pictures, key=key)
    if found.is_map and not member.is_gm:
        raise Http404
    if found.page_id and not Page.objects.readable_by(member).filter(pk=found.page_id).exists():
        raise Http404
    if not (webp := content_of(found)):
        raise Http404
    return HttpResponse(webp, content_type="image/webp", headers={"Cache-Control": "private, max-age=3600"})
