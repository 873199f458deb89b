"""The default manager of whatever is only marked when it is deleted. Its `objects` has the deleted rows too."""

from typing import TypeVar

from django.db import models

Row = TypeVar("Row", bound=models.Model)


class Standing(models.Manager[Row]):
    def get_queryset(self) -> models.QuerySet[Row]:
        return super().get_queryset().filter(is_deleted=False)
