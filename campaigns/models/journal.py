from django.db import models
from django.db.models import Q
from django.urls import reverse

from campaigns.models.campaign import Campaign, Member, new_token


class PageQuerySet(models.QuerySet["Page"]):
    def readable_by(self, member: Member) -> "PageQuerySet":
        pages = self.filter(campaign=member.campaign_id)
        if member.is_gm:
            return pages
        named = Q(audience=Page.Audience.NAMED, readers=member)
        return pages.filter(Q(audience=Page.Audience.SHARED) | Q(author=member) | named, is_deleted=False).distinct()


class Page(models.Model):
    class Audience(models.TextChoices):
        SECRET = "secret", "Secret: only its writer and the GM"
        SHARED = "shared", "Shared with everyone"
        NAMED = "named", "For the people named below"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="pages")
    author = models.ForeignKey(Member, models.CASCADE, related_name="pages")
    title = models.CharField(max_length=100)
    body = models.TextField("text", max_length=50_000, blank=True, help_text="Markdown: **bold**, # heading, - list.")
    audience = models.CharField("who can read it", max_length=10, choices=Audience, default=Audience.SECRET)
    readers = models.ManyToManyField(Member, blank=True, related_name="+")
    version = models.PositiveIntegerField(default=0)
    is_deleted = models.BooleanField(default=False)

    objects = PageQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("journal-page", args=[self.campaign_id, self.pk])

    def is_editable_by(self, member: Member) -> bool:
        return member.is_gm or (self.author_id == member.pk and member.can_play)


class Picture(models.Model):
    """An upload. One that belongs to a page is as secret as the page, and a map's is the GM's; any other is for all."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="pictures")
    page = models.ForeignKey(Page, models.CASCADE, null=True, related_name="pictures")
    key = models.CharField(max_length=32, default=new_token)
    is_map = models.BooleanField(default=False)
    file = models.FileField(upload_to="pictures")

    class Meta:
        constraints = [models.UniqueConstraint("campaign", "key", name="one_picture_a_key")]

    def __str__(self) -> str:
        return self.key

    def get_absolute_url(self) -> str:
        return reverse("picture", args=[self.campaign_id, self.key])
