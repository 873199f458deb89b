"""Form widgets: labels with markup, and a list that renders quickly."""

from typing import Any

from django import forms
from django.forms.utils import flatatt
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString


class RichLabel(SafeString):
    """Markup beside a box to tick, and plain words in a list that drops down, which can't show markup."""

    plain: str

    @classmethod
    def of(cls, html: SafeString, plain: str) -> "RichLabel":
        label = cls(html)
        label.plain = plain
        return label


class FastSelect(forms.Select):
    """A select that renders without templates. Django's takes most of a second for 5,000 foes."""

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        picked = self.format_value(value)
        options = "".join(
            f'<option value="{escape(key)}"{" selected" if str(key) in picked else ""}>{escape(_plain(label))}</option>'
            for key, label in self.choices
        )
        attributes = flatatt(self.build_attrs(self.attrs, attrs))
        return format_html('<select name="{}"{}>{}</select>', name, attributes, SafeString(options))


def _plain(label: object) -> object:
    return label.plain if isinstance(label, RichLabel) else label
