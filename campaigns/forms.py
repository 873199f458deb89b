from copy import copy
from typing import Any

from django import forms
from django.contrib.auth import password_validation
from django.contrib.auth.forms import AuthenticationForm

from campaigns.models import Account, Campaign, Page, Role
from campaigns.pictures import PictureField
from rules.registry import SYSTEMS


class SignInForm(AuthenticationForm):
    error_messages = {**AuthenticationForm.error_messages, "invalid_login": "That name and password don't match."}

    def clean(self) -> dict[str, Any]:
        """Phones capitalise names and curl apostrophes, so this finds the stored name. Django then signs it in."""
        accounts = Account.objects.named(self.cleaned_data.get("username", ""))
        if len(accounts) > 1:
            accounts.sort(key=lambda account: not account.check_password(self.cleaned_data.get("password", "")))
        if accounts:
            self.cleaned_data["username"] = accounts[0].username
        return super().clean()


class PasswordForm(forms.ModelForm):
    """Makes an account, or gives one a new password."""

    current = forms.CharField(label="Current password", strip=False, widget=forms.PasswordInput)
    password = forms.CharField(
        strip=False,
        max_length=200,
        help_text="At least 8 characters.",
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )

    class Meta:
        model = Account
        fields = ["username"]
        widgets = {"username": forms.TextInput({"autocomplete": "username"})}

    def __init__(self, *args: Any, ask_current: bool = False, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not ask_current:
            del self.fields["current"]

    def clean_username(self) -> str:
        name = str(Account.normalize_username(self.cleaned_data["username"]))
        if name != self.instance.username and any(other != self.instance for other in Account.objects.named(name)):
            raise forms.ValidationError("That sign-in name is taken.")
        return name

    def clean_current(self) -> None:
        if not self.instance.check_password(self.cleaned_data["current"]):
            raise forms.ValidationError("That isn't your current password.")

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        password_validation.validate_password(password)
        return password


class CampaignForm(forms.Form):
    name = forms.CharField(label="Campaign name", max_length=80)
    system = forms.ChoiceField(
        choices=[(id, f"{system.name}: {system.blurb}") for id, system in SYSTEMS.items()],
        initial=next(iter(SYSTEMS)),
        widget=forms.RadioSelect,
    )


class JoinForm(forms.Form):
    name = forms.CharField(
        label="Your name", max_length=40, widget=forms.TextInput({"autofocus": True, "autocomplete": "given-name"})
    )


class RoleForm(forms.Form):
    role = forms.ChoiceField(choices=Role)


class SettingsForm(forms.ModelForm):
    switches = forms.MultipleChoiceField(required=False)

    class Meta:
        model = Campaign
        fields = ["name", "currency", "open_sheets", "switches"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        choices = [(switch.id, switch.title) for switch in self.instance.system.switches]
        self.fields["switches"] = forms.MultipleChoiceField(required=False, choices=choices)


class PageForm(forms.ModelForm):
    picture = PictureField(side=1600, label="Add a picture", help_text="It replaces its ![[name]], or goes at the end.")
    seen = forms.IntegerField(widget=forms.HiddenInput, required=False)

    class Meta:
        model = Page
        fields = ["title", "body", "picture", "audience", "readers"]
        widgets = {"audience": forms.RadioSelect, "body": forms.Textarea({"rows": 14})}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        others = self.instance.campaign.members.current().exclude(role=Role.GM)
        self.fields["readers"] = forms.ModelMultipleChoiceField(
            others, required=False, widget=forms.CheckboxSelectMultiple
        )
        self.initial["seen"], self.rival = self.instance.version, ""

    def clean(self) -> dict[str, Any] | None:
        if self.cleaned_data.get("seen") not in (None, self.instance.version):
            self.rival = f"{self.instance.title}\n\n{self.instance.body}"
            self.data = copy(self.data)
            self.data["seen"] = str(self.instance.version)  # type: ignore[index]
            raise forms.ValidationError(
                "Someone saved this page meanwhile. Their text is below. Save again to replace it."
            )
        return super().clean()
