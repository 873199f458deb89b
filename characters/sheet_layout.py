"""What a system's template has laid out so far, as one sheet is rendered."""

from dataclasses import dataclass, field

from django.utils.text import slugify


@dataclass
class SheetLayout:
    tabs: dict[str, str] = field(default_factory=dict)
    """Their titles, by key."""
    has_abilities: bool = False

    def add_tab(self, title: str) -> str:
        key = slugify(title, allow_unicode=True)
        self.tabs[key] = title
        return key
