"""Writing a campaign as an archive."""

from collections.abc import Iterator
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

import msgspec

from campaigns import log, pictures
from campaigns.models import LogEntry, Member
from files.archive.contents import ARCHIVED_MODELS, FORMAT, MANIFEST, ArchivedModel, picture_path
from files.archive.redaction import Redactor
from files.snapshot import snapshot
from rules.common.file_checks import written


def _rows(gm: Member, table: ArchivedModel) -> Iterator[dict[str, Any]]:
    # Players' whispers to each other aren't the GM's to read, here or anywhere.
    rows = (
        log.readable(gm) if table.model is LogEntry else table.model.objects.filter(**{table.campaign: gm.campaign_id})
    )
    yield from rows.order_by("pk").values("id", *[column.attname for column in table.columns]).iterator()


def export_campaign(gm: Member, file: IO[bytes]) -> None:
    campaign = gm.campaign
    manifest = {"steelage": "campaign", "version": FORMAT, "system": campaign.system_id, "gm": gm.pk}
    with snapshot(), ZipFile(file, "w", ZIP_DEFLATED) as archive:
        archive.writestr(MANIFEST, written(manifest))
        redactor = Redactor(campaign.system, set(campaign.characters.values_list("piece", flat=True)))
        for table in ARCHIVED_MODELS:
            with archive.open(table.path, "w", force_zip64=True) as lines:
                for row in _rows(gm, table):
                    lines.write(msgspec.json.encode(redactor.row(table.model, row)) + b"\n")
        for picture in campaign.pictures.all():
            if content := pictures.content_of(picture):
                archive.writestr(picture_path(picture.pk), content, ZIP_STORED)
