"""The forms for a scene, a person in it, and what it hands out or leads to."""

from typing import Any

from django import forms

from campaigns.models import Campaign
from campaigns.pictures import PictureField
from evenings.scenes import cues
from evenings.scenes.models import HANDOUT, Scene, ScenePerson

_DROP = "Choose one, or drop or paste it here."
_SECRET = "Only you see these."


class PicturedForm(forms.ModelForm):
    drop_picture = forms.BooleanField(label="Remove the picture", required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not self.instance.picture:
            del self.fields["drop_picture"]


class SceneForm(PicturedForm):
    upload = PictureField(side=2048, label="Picture", help_text=_DROP)
    field_order = ["title", "upload", "drop_picture"]

    class Meta:
        model = Scene
        fields = ["title", "words", "notes"]
        help_texts = {"notes": _SECRET}
        widgets = {
            "title": forms.TextInput({"autofocus": True, "autocomplete": "off"}),
            "words": forms.Textarea({"rows": 4}),
            "notes": forms.Textarea({"rows": 2}),
        }


class PersonForm(PicturedForm):
    upload = PictureField(side=512, square=True, label="Portrait", help_text=_DROP)
    field_order = ["name", "upload", "drop_picture"]

    class Meta:
        model = ScenePerson
        fields = ["name", "about", "notes"]
        help_texts = {"about": "Such as “the ferryman”.", "notes": _SECRET}
        widgets = {
            "name": forms.TextInput({"autofocus": True, "autocomplete": "off"}),
            "notes": forms.Textarea({"rows": 3}),
        }


class HandoutForm(forms.Form):
    page = forms.ChoiceField(label="A journal page", required=False)
    upload = PictureField(side=1600, label="Or a picture", help_text=f"{_DROP} It is kept as a secret page.")
    title = forms.CharField(label="The picture’s title", max_length=100, required=False)

    def __init__(self, campaign: Campaign, *args: Any) -> None:
        super().__init__(*args)
        self.fields["page"].choices = [("", "—"), *cues.titles_of(campaign, HANDOUT).items()]  # type: ignore[attr-defined]

    def clean(self) -> dict[str, Any] | None:
        if not self.errors and bool(self.cleaned_data["page"]) == bool(self.cleaned_data["upload"]):
            raise forms.ValidationError("Choose either a page or a picture.")
        return super().clean()


class CueForm(forms.Form):
    def __init__(self, campaign: Campaign, scene: Scene | None, *args: Any) -> None:
        super().__init__(*args)
        groups = []
        for kind, label in cues.CHOICES.items():
            titles = cues.titles_of(campaign, kind).items()
            if choices := [(f"{kind}:{key}", title) for key, title in titles if not scene or key != scene.key]:
                groups.append((label, choices))
        self.fields["what"] = forms.ChoiceField(
            label="A scene, place, fight, shop or page",
            choices=[("", "—"), *groups],
            error_messages={"invalid_choice": "That has been deleted."},
        )
