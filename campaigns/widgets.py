from typing import Any

from django import forms
from django.forms.utils import flatatt
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString


class Select(forms.Select):
    """Django's renders a template for each option, which takes most of a second for a list of 5,000 foes."""

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        picked = self.format_value(value)
        options = "".join(
            f'<option value="{escape(key)}"{" selected" * (str(key) in picked)}>{escape(label)}</option>'
            for key, label in self.choices
        )
        attributes = flatatt(self.build_attrs(self.attrs, attrs))
        return format_html('<select name="{}"{}>{}</select>', name, attributes, SafeString(options))
