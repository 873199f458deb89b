"""Forms for signing in and for setting a password."""

from typing import Any

from django import forms
from django.contrib.auth import password_validation
from django.contrib.auth.forms import AuthenticationForm

from campaigns.models import Account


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
