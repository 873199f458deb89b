"""The form for a journal page."""

from copy import copy
from typing import Any

from django import forms

from campaigns.models import Member, Page, Role
from campaigns.pictures import PictureField
from rules.common.comments import adds_a_comment


class PageForm(forms.ModelForm):
    picture = PictureField(side=1600, label="Add a picture", help_text="It replaces its ![[name]], or goes at the end.")
    seen = forms.IntegerField(widget=forms.HiddenInput, required=False)

    class Meta:
        model = Page
        fields = ["title", "body", "picture", "audience", "readers"]
        widgets = {"audience": forms.RadioSelect, "body": forms.Textarea({"rows": 14})}

    def __init__(self, member: Member, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.member = member
        others = self.instance.campaign.members.current().exclude(role=Role.GM)
        self.fields["readers"] = forms.ModelMultipleChoiceField(
            others, required=False, widget=forms.CheckboxSelectMultiple
        )
        self.initial["seen"], self.rival = self.instance.version, ""

    def clean_body(self) -> str:
        body: str = self.cleaned_data["body"]
        writer = self.instance.author
        if self.member.is_gm and not writer.is_gm and adds_a_comment(self.instance.body, body):
            raise forms.ValidationError(
                f"{writer.name} wrote this page, and so would read your comment. Put it on a secret page of your own."
            )
        return body

    def clean(self) -> dict[str, Any] | None:
        if self.cleaned_data.get("seen") not in (None, self.instance.version):
            self.rival = f"{self.instance.title}\n\n{self.instance.body}"
            self.data = copy(self.data)
            self.data["seen"] = str(self.instance.version)  # type: ignore[index]
            raise forms.ValidationError(
                "Someone else saved this page while you were editing it. Their text is below. Save again to replace it."
            )
        return super().clean()
