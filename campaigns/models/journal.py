"""Journal pages and uploaded pictures."""

from typing import Any

from django.db import models
from django.db.models import Q
from django.urls import reverse

from campaigns.markdown import HELP
from campaigns.markdown.indexing import PageIndex, index_of
from campaigns.models.campaign import Campaign, Member, new_token
from campaigns.models.keys import new_key
from rules.common.folding import fold


class PageQuerySet(models.QuerySet["Page"]):
    def readable_by(self, member: Member) -> "PageQuerySet":
        pages = self.filter(campaign=member.campaign_id)
        if member.is_gm:
            return pages
        listed = Page.readers.through.objects.filter(member=member).values("page")
        named = Q(audience=Page.Audience.NAMED, pk__in=listed)
        return pages.filter(Q(audience=Page.Audience.SHARED) | Q(author=member) | named, is_deleted=False)

    def mentioning(self, words: str, member: Member) -> "PageQuerySet":
        """The pages that have every word, in as much of them as the member may read."""
        pages = self
        # The longest first, since they rule out the most pages.
        for word in sorted(set(fold(words.replace("\0", " ")).split()), key=len, reverse=True):
            private = Q(private_words__contains=word)
            pages = pages.filter(Q(words__contains=word) | (private if member.is_gm else Q(author=member) & private))
        return pages

    def addresses(self, title_keys: set[str]) -> dict[str, str]:
        """Pages' addresses, by title.

        Of several with one title, the oldest, so that a new page can't draw away the links to another.
        """
        pages = self.filter(title_key__in=title_keys, is_deleted=False).only("campaign", "title_key").order_by("-pk")
        return {page.title_key: page.get_absolute_url() for page in pages}


class Page(models.Model):
    class Audience(models.TextChoices):
        SECRET = "secret", "Secret: only its writer and the GM"
        SHARED = "shared", "Shared with everyone"
        NAMED = "named", "For the people named below"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="pages")
    author = models.ForeignKey(Member, models.CASCADE, related_name="pages")
    key = models.CharField(max_length=12, default=new_key, editable=False, help_text="Names it on any server.")
    title = models.CharField(max_length=100)
    body = models.TextField("text", max_length=50_000, blank=True, help_text=HELP)
    audience = models.CharField("who can read it", max_length=10, choices=Audience, default=Audience.SECRET)
    readers = models.ManyToManyField(Member, blank=True, related_name="+")
    version = models.PositiveIntegerField(default=0)
    is_deleted = models.BooleanField(default=False)

    # A `PageIndex`, which `save` works out.
    title_key = models.TextField(default="", editable=False)
    excerpt = models.TextField(default="", editable=False)
    words = models.TextField(default="", editable=False)
    private_words = models.TextField(default="", editable=False)

    objects = PageQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.title

    def save(self, **options: Any) -> None:
        for name, value in zip(PageIndex._fields, index_of(self.title, self.body), strict=True):
            setattr(self, name, value)
        super().save(**options)

    def get_absolute_url(self) -> str:
        return reverse("journal-page", args=[self.campaign_id, self.pk])

    def shows_comments_to(self, member: Member) -> bool:
        return member.is_gm or self.author_id == member.pk

    def is_editable_by(self, member: Member) -> bool:
        return member.is_gm or (self.author_id == member.pk and member.can_play)


class Picture(models.Model):
    """An upload. One that belongs to a page is as secret as the page, and a map's is the GM's; any other is for all."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="pictures")
    page = models.ForeignKey(Page, models.CASCADE, null=True, related_name="pictures")
    key = models.CharField(max_length=32, default=new_token)
    is_map = models.BooleanField(default=False)
    is_for_scene = models.BooleanField(default=False, help_text="Then it is the GM's, except while the stage shows it.")
    is_for_foe = models.BooleanField(default=False)
    file = models.FileField(upload_to="pictures")

    class Meta:
        constraints = [models.UniqueConstraint("campaign", "key", name="one_picture_a_key")]

    def __str__(self) -> str:
        return self.key

    def get_absolute_url(self) -> str:
        return reverse("picture", args=[self.campaign_id, self.key])
