"""Sharing a journal page as an act, and showing it on the stage."""

from collections.abc import Collection, Mapping

from django.utils.safestring import SafeString

from campaigns import log
from campaigns.acts import kinds as act_kinds
from campaigns.acts.commands import summon
from campaigns.live.fragments import render
from campaigns.memory import writes_to
from campaigns.models import Campaign, Member, Page
from campaigns.stage import showing
from campaigns.stage.kinds import Showable, register
from rules.common.setup import Document
from rules.engine.errors import Illegal


class PageAudienceKind(act_kinds.RecordKind):
    name = "page"

    def read(self, campaign: Campaign, keys: Collection[str]) -> Mapping[str, Document]:
        pages = campaign.pages.filter(key__in=keys).values_list("key", "audience")
        return {key: {"audience": audience} for key, audience in pages}

    def write(self, by: Member, documents: Mapping[str, Document | None]) -> None:
        for page in by.campaign.pages.filter(key__in=documents):
            _set_audience(page, (documents[page.key] or {}).get("audience", Page.Audience.SECRET))

    def name_of(self, campaign: Campaign, key: str) -> str:
        return f"Who can read “{campaign.pages.filter(key=key).first() or 'a page'}”"


AUDIENCE = act_kinds.register(PageAudienceKind())


def _set_audience(page: Page, audience: str) -> None:
    page.audience, page.version = audience, page.version + 1
    page.save()


def share(campaign: Campaign, page: Page) -> None:
    """A secret page becomes everyone's. One for named people stays theirs alone."""
    if page.audience == Page.Audience.SECRET:
        campaign.act.changed(AUDIENCE, page.key, {"audience": "secret"}, {"audience": "shared"})
        _set_audience(page, Page.Audience.SHARED)
    elif page.audience == Page.Audience.NAMED and not page.readers.exists():
        raise Illegal("Nobody can read this page yet. Edit it and choose its readers.")


class PageOnStage(Showable):
    name, noun, icon = "page", "Page", "scroll"
    inputs = writes_to(Page)

    def titles(self, campaign: Campaign) -> dict[str, str]:
        return dict(campaign.pages.filter(is_deleted=False).values_list("key", "title"))

    def title_on_stage(self, campaign: Campaign, key: str) -> str:
        pages = campaign.pages.filter(key=key, is_deleted=False, audience=Page.Audience.SHARED)
        return pages.values_list("title", flat=True).first() or ""

    def show(self, gm: Member, key: str) -> None:
        campaign, page = gm.campaign, gm.campaign.pages.filter(key=key)[0]
        share(campaign, page)
        if page.audience == Page.Audience.NAMED:
            # The stage is everyone's, so its readers are called to the page itself.
            campaign.act.entitle(f"“{page}” is shown to its readers", secret=True)
            showing.was_shown.send(Campaign, campaign=campaign, kind=self.name, key=key)
            summon(gm, page.get_absolute_url(), page.title, [reader.pk for reader in page.readers.all()])
            return
        if not ((top := showing.on_top(campaign)) and top.entry == f"page:{key}"):
            log.note(campaign, f"The GM shows “{page}”.")
        showing.show(gm, self.name, key, over=["scene"])

    def draw(self, member: Member, key: str) -> SafeString:
        page = member.campaign.pages.filter(key=key)[0]
        return render("campaigns/stage/journal_page.html", {"page": page, "member": member})


register(PageOnStage())
