"""Making a new campaign from an archive. It happens whole or not at all."""

import re
from collections.abc import Callable
from io import BytesIO
from typing import IO, Any

from django.db import DataError, IntegrityError, models, transaction

from campaigns import pictures
from campaigns.accounts.signing_in import seat_account
from campaigns.markdown.indexing import index_of
from campaigns.models import Account, Campaign, Invitation, LogEntry, Member, Page, Picture, Role, RollTable
from campaigns.pictures import picture_files
from characters.models import Character
from files.archive import validation
from files.archive.contents import ARCHIVED_MODELS, ArchivedModel, picture_path
from files.archive.zip_reader import Archive, Row, damaged
from files.upgrading import upgrade_archive
from play.models import Fight, Procedure, Revision
from rules.common.file_checks import MB
from rules.registry import SYSTEMS

MAX_BYTES = 1024 * MB
_LINKED = {"journal": Page, "journal/tables": RollTable, "characters": Character}
Report = Callable[[str, int, int], None]


def import_campaign(file: IO[bytes], account: Account, report: Report = lambda doing, done, total: None) -> Member:
    """Import an archive, and return the account's membership as its GM. Everyone else gets a seat."""
    archive, stored = Archive(file), dict[int, str]()
    # Everything slow is done before the transaction, which on SQLite holds up every other table.
    rows = {}
    for place, table in enumerate(ARCHIVED_MODELS):
        report("Reading it", place, len(ARCHIVED_MODELS))
        rows[table.model] = archive.rows(table)
    upgrade_archive(SYSTEMS[archive.manifest["system"]], rows)
    validation.validate_rows(archive.manifest, rows)
    for place, page in enumerate(rows[Page].values()):
        report("Reading its journal", place, len(rows[Page]))
        page |= index_of(page.get("title", ""), page.get("body", ""))._asdict()
    try:
        for place, id in enumerate(rows[Picture]):
            report("Redrawing its pictures", place, len(rows[Picture]))
            if content := archive.content(picture_path(id), pictures.MAX_BYTES):
                stored[id] = picture_files.write(pictures.reencoded(BytesIO(content), pictures.MAX_SIDE))
        report("Setting the table", 0, 0)
        with transaction.atomic():
            gm = _RowImporter(rows, stored, archive.manifest["gm"], account).settle()
            validation.validate_campaign(gm)
            for name in stored.values():
                picture_files.keep(name)
            return gm
    except BaseException as error:
        for name in stored.values():
            picture_files.delete(name)
        if isinstance(error, IntegrityError | DataError):
            raise damaged("its rows don't fit together.") from error
        raise


class _RowImporter:
    """Stores the rows under new ids, and has whatever named an old id name the new one."""

    def __init__(self, rows: dict[Any, dict[int, Row]], files: dict[int, str], gm: int, account: Account) -> None:
        self.rows, self.files, self.gm, self.account = rows, files, gm, account
        self.made: dict[Any, dict[int, Any]] = {}

    def settle(self) -> Member:
        waiting = [(table, self._create(table)) for table in ARCHIVED_MODELS]
        for table, columns in waiting:
            self._finish(table, columns)
        for id, fight in self.made[Fight].items():
            self._follow_fight(fight, self.rows[Fight][id])
        self._follow_links()
        gm: Member = self.made[Member][self.gm]
        Invitation.objects.create(campaign_id=gm.campaign_id)
        return Member.objects.get(pk=gm.pk)

    def _id(self, model: Any, old: Any) -> int:
        if not (isinstance(old, int) and old in self.made[model]):
            raise damaged(f"it names a {model._meta.verbose_name} that it doesn't hold.")
        return int(self.made[model][old].pk)

    def _create(self, table: ArchivedModel) -> "list[models.Field[Any, Any]]":
        """Create one model's rows.

        Gives the columns that must wait: links to rows not made yet, and dates that Django would overwrite.
        """
        links = [column for column in table.columns if column.is_relation]
        waiting = [column for column in links if column.related_model not in self.made]
        made = {}
        for id, row in self.rows[table.model].items():
            linked = {
                link.attname: None if link in waiting or old is None else self._id(link.related_model, old)
                for link in links
                for old in [row.get(link.attname)]
            }
            made[id] = table.model(**row | linked)
            self._adapt(id, made[id])
        table.model.objects.bulk_create(made.values(), batch_size=500)
        self.made[table.model] = made
        return waiting + [column for column in table.columns if getattr(column, "auto_now_add", False)]

    def _adapt(self, id: int, row: Any) -> None:
        match row:
            case Member() if id == self.gm:
                row.account, row.role, row.removed = self.account, Role.GM, None
            case Member():
                row.account = seat_account(row.name)
            case Picture():
                row.file = self.files.get(id, "")
            case LogEntry() if found := re.fullmatch(r"(fight|procedure):([0-9]{1,18})", row.topic):
                row.topic = f"{found[1]}:{self._id(Fight if found[1] == 'fight' else Procedure, int(found[2]))}"
                row.mark = row.mark and self._id(Revision, row.mark)

    def _finish(self, table: ArchivedModel, columns: "list[models.Field[Any, Any]]") -> None:
        made = self.made[table.model]
        for column in columns:
            changed = []
            for id, row in self.rows[table.model].items():
                if (old := row.get(column.attname)) is not None:
                    setattr(
                        made[id], column.attname, self._id(column.related_model, old) if column.is_relation else old
                    )
                    changed.append(made[id])
            table.model.objects.bulk_update(changed, [column.name], batch_size=100)

    def _follow_links(self) -> None:
        """Rewrite the ids in pages' pictures, and in their links within the campaign."""
        ((old, campaign),) = self.made[Campaign].items()

        def moved(link: re.Match[str]) -> str:
            target = self.made[_LINKED[link[1]]].get(int(link[2])) if link[1] else None
            return f"/campaigns/{campaign.pk}/" + (f"{link[1]}/{target.pk if target else 0}/" if link[1] else "")

        links = re.compile(rf"(?<!\w)/campaigns/{old}/(?:({'|'.join(_LINKED)})/([0-9]{{1,18}})/)?")
        for page in self.made[Page].values():
            page.body = links.sub(moved, page.body)
        Page.objects.bulk_update(self.made[Page].values(), ["body"], batch_size=100)

    def _follow_fight(self, fight: Fight, row: Row) -> None:
        earlier = [id for id in self.made[LogEntry] if id <= row.get("log_start", 0)]
        fight.log_start = self._id(LogEntry, earlier[-1]) if earlier else 0
        fight.ahead = [self._id(Revision, id) for id in row.get("ahead", [])]
        fight.save(update_fields=["log_start", "ahead"])
