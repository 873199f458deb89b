"""A model field for searching without regard to case or accents."""

from typing import Any

from django.db import models

from rules.common.folding import fold


class FoldedField(models.TextField):  # type: ignore[type-arg]
    """The folded copy of another attribute, for lookups that ignore case and accents. SQLite folds only ASCII.

    `save` and `bulk_create` fill it. `update` and `bulk_update` don't.
    """

    def __init__(self, source: str, **options: Any) -> None:
        self.source = source
        super().__init__(default="", editable=False, **options)

    def pre_save(self, model_instance: models.Model, add: bool) -> str:
        folded = fold(getattr(model_instance, self.source))
        setattr(model_instance, self.attname, folded)
        return folded

    def deconstruct(self) -> Any:
        """A migration gets a plain column, since its models lack the properties that a source may be."""
        name, _, args, options = super().deconstruct()
        return name, "django.db.models.TextField", args, options

    def clone(self) -> Any:
        return models.TextField(**self.deconstruct()[3])
