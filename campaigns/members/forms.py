"""Forms for joining a campaign and for choosing a role."""

from django import forms

from campaigns.models import Role


class JoinForm(forms.Form):
    name = forms.CharField(
        label="Your name", max_length=40, widget=forms.TextInput({"autofocus": True, "autocomplete": "given-name"})
    )


class RoleForm(forms.Form):
    role = forms.ChoiceField(choices=Role)
