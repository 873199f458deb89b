"""A scene, its people, and the lists of what the GM has ready to show."""

from django.db import models
from django.urls import reverse

from campaigns.markdown import MAX_LENGTH
from campaigns.models import Campaign
from campaigns.models.keys import new_key
from campaigns.models.standing import Standing

MAX_SCENES = 500
MAX_PEOPLE = 30
MAX_CUES = 50
"""In tonight's list, and among one scene's handouts and leads."""
HANDOUT = "handout"


class Scene(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="scenes")
    key = models.CharField(max_length=12, default=new_key, help_text="Names it on any server.")
    title = models.CharField(max_length=100)
    picture = models.CharField(max_length=32, blank=True, help_text="The key of one of the campaign's pictures.")
    words = models.TextField("words to read out", max_length=MAX_LENGTH, blank=True)
    notes = models.TextField("your notes", max_length=MAX_LENGTH, blank=True)
    source = models.CharField(max_length=100, blank=True, help_text="The person in a place whom it was made for.")
    is_deleted = models.BooleanField(default=False)

    objects = models.Manager["Scene"]()
    standing = Standing["Scene"]()

    class Meta:
        default_manager_name = "standing"
        ordering = ["-pk"]
        constraints = [models.UniqueConstraint("campaign", "key", name="one_scene_a_key")]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("scene", args=[self.campaign_id, self.key])

    @property
    def topic(self) -> str:
        return f"scene:{self.key}"


class ScenePerson(models.Model):
    scene = models.ForeignKey(Scene, models.CASCADE, related_name="people")
    key = models.CharField(max_length=12, default=new_key)
    name = models.CharField(max_length=60)
    picture = models.CharField(max_length=32, blank=True, help_text="The key of one of the campaign's pictures.")
    about = models.CharField("what players see", max_length=200, blank=True)
    notes = models.TextField("your notes", max_length=2000, blank=True)
    is_present = models.BooleanField("present", default=True)
    is_deleted = models.BooleanField(default=False)

    objects = models.Manager["ScenePerson"]()
    standing = Standing["ScenePerson"]()

    class Meta:
        default_manager_name = "standing"
        ordering = ["pk"]
        verbose_name_plural = "people in scenes"

    def __str__(self) -> str:
        return self.name


class Cue(models.Model):
    """Something one tap from being shown: in tonight's list, or else a scene's handout or lead.

    It names its target by key, and is passed over while there is no such thing.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="cues")
    scene = models.ForeignKey(Scene, models.CASCADE, null=True, blank=True, related_name="cues")
    key = models.CharField(max_length=12, default=new_key)
    kind = models.CharField(max_length=20, help_text="One of the stage's, or `handout`, whose target is a page.")
    target = models.CharField(max_length=80)
    position = models.PositiveIntegerField(default=0)
    is_shown = models.BooleanField(default=False)

    class Meta:
        ordering = ["position", "pk"]

    def __str__(self) -> str:
        return f"{self.kind}:{self.target}"
