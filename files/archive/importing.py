"""Making a new campaign from an archive. It is read and stored in batches, and appears whole or not at all."""

import re
from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache
from io import BytesIO
from typing import IO, Any

import msgspec
from django.db import DataError, IntegrityError
from django.utils import timezone

from campaigns import bulk, pictures
from campaigns.accounts.signing_in import seat_account
from campaigns.markdown.indexing import index_of
from campaigns.models import Account, Act, Campaign, Invitation, LogEntry, Member, Page, Picture, Role, RollTable
from campaigns.pictures import picture_files
from characters.models import Character
from evenings.scenes.models import Scene
from files.archive import older, unfinished, validation
from files.archive.contents import ARCHIVED_MODELS, ArchivedModel, picture_path
from files.archive.id_map import IdMap
from files.archive.zip_reader import Archive, Row, damaged
from files.models import UnfinishedImport
from files.upgrading import RowUpgrader, upgrade_archived
from play.models import Fight, Procedure, Revision
from rules.common.file_checks import MB
from rules.common.wording import with_article
from rules.engine.maps import BattleMap
from rules.registry import SYSTEMS

MAX_BYTES = 1024 * MB
_LINKED = {"journal": Page, "journal/tables": RollTable, "characters": Character}
Report = Callable[[str, int, int], None]


def import_campaign(file: IO[bytes], account: Account, report: Report = lambda doing, done, total: None) -> Member:
    """Import an archive, and return the account's membership as its GM. Everyone else gets a seat."""
    importer = _Importer(Archive(file), report)
    unfinished.sweep()
    try:
        return importer.run(account)
    except BaseException as error:
        for name in importer.files:
            picture_files.delete(name)
        unfinished.remove(importer.campaign_id)
        if isinstance(error, IntegrityError | DataError):
            raise damaged("its rows don't fit together.") from error
        raise


class _Importer:
    """Stores the rows under new ids, and has whatever named an old id name the new one.

    On SQLite a transaction holds up every other table, so each stores one batch, and all else is done between them.
    """

    def __init__(self, archive: Archive, report: Report) -> None:
        self.archive, self.report, self.system = archive, report, SYSTEMS[archive.manifest["system"]]
        self.validator = validation.RowValidator(self.system, lru_cache(maxsize=4)(self._map_of))
        self.ids: dict[Any, IdMap] = defaultdict(IdMap)
        self.campaign_id = self.old_campaign_id = 0
        self.files: list[str] = []
        self.fights: dict[int, Row] = {}
        """What each names among the rows that come after it."""

    def run(self, account: Account) -> Member:
        edits = older.Edits()
        for table in ARCHIVED_MODELS:
            for rows in self.archive.batches(table):
                edits.note(table.label, rows)
                self._take(table, rows)
            if not self.campaign_id:
                raise damaged("it holds no campaign.")
        if Act not in self.ids:
            for table, convert in ((older.EDITS_AS_ACTS, edits.act_of), (older.EDITS_AS_CHANGES, edits.change_of)):
                for rows in self.archive.batches(table, convert):
                    self._take(table, rows)
        self.report("Setting the table", 0, 0)
        self.validator.finish()
        self._follow_fights()
        self._follow_links()
        with validation.as_damage("its belongings"):
            self.upgrader.finish(Campaign.objects.get(pk=self.campaign_id))
        return self._hand_over(Member.objects.get(pk=self._id(Member, self.archive.manifest.get("gm"))), account)

    def _take(self, table: ArchivedModel, rows: dict[int, Row]) -> None:
        self.report("Reading it", min(self.archive.bytes_read, self.archive.table_bytes), self.archive.table_bytes)
        self._prepare(table.model, rows)
        self._store(table, rows)

    def _id(self, model: Any, old: Any) -> int:
        if not isinstance(old, int) or (new := self.ids[model].get(old)) is None:
            raise damaged(f"it names {with_article(str(model._meta.verbose_name))} that it doesn't hold.")
        return new

    def _map_of(self, fight: int) -> BattleMap:
        stored = Fight.objects.values_list("stored_map", flat=True).get(pk=self._id(Fight, fight))
        return msgspec.json.decode(stored, type=BattleMap)

    def _prepare(self, model: Any, rows: dict[int, Row]) -> None:
        if model is Campaign:
            self.old_campaign_id = min(rows)
            self.upgrader = RowUpgrader(self.system, rows[self.old_campaign_id].get("stored_versions", {}))
        upgrade_archived(self.upgrader, model, rows.values())
        self.validator.check(model, rows)
        for place, (id, row) in enumerate(rows.items()):
            if model is Page:
                row |= index_of(row.get("title", ""), row.get("body", ""))._asdict()
            elif model is Picture and (content := self.archive.content(picture_path(id), pictures.MAX_BYTES)):
                self.report("Redrawing its pictures", place, len(rows))
                webp = pictures.reencoded(BytesIO(content), pictures.MAX_SIDE)
                row["file"] = picture_files.write(webp)
                self.files.append(row["file"])
                unfinished.touch(self.campaign_id)
            elif model is Fight:
                self.fights[id] = {name: row.pop(name) for name in ("head_id", "ahead", "log_start") if name in row}
            elif model is LogEntry and (
                found := re.fullmatch(r"(fight|procedure):([0-9]{1,18})", row.get("topic", ""))
            ):
                row["topic"] = f"{found[1]}:{self._id(Fight if found[1] == 'fight' else Procedure, int(found[2]))}"
                row["mark"] = row.get("mark", 0) and self._id(Revision, row["mark"])

    def _store(self, table: ArchivedModel, rows: dict[int, Row]) -> None:
        model, links = table.model, [column for column in table.columns if column.is_relation]
        # These are set afterwards: links to rows of the same batch, and dates that Django would overwrite.
        own_links = [link for link in links if link.related_model is model]
        dates = [column for column in table.columns if getattr(column, "auto_now_add", False)]
        made = {}
        for id, row in rows.items():
            if any((row.get(link.attname) or -1) >= id for link in own_links):
                raise damaged(f"{with_article(str(model._meta.verbose_name))} names one that comes after it.")
            linked = {
                link.attname: None if link in own_links else self._id(link.related_model, row[link.attname])
                for link in links
                if row.get(link.attname) is not None
            }
            made[id] = model(**row | linked)
        with unfinished.unwatched_transaction():
            if model is Member:
                for member in made.values():
                    member.account = seat_account(member.name)
            model.objects.bulk_create(made.values())
            for id, new in made.items():
                self.ids[model].add(id, new.pk)
            for column in own_links + dates:
                given = [(old, made[id].pk) for id, row in rows.items() if (old := row.get(column.attname)) is not None]
                values = [(self._id(model, old), pk) for old, pk in given] if column.is_relation else given
                bulk.update(model, column.name, values)
            for row in rows.values():
                if "file" in row:
                    picture_files.keep(row["file"])
            campaign_id = self._id(Campaign, self.old_campaign_id)
            if model is Campaign:
                UnfinishedImport.objects.create(campaign_id=campaign_id, touched=timezone.now())
            unfinished.touch(campaign_id)
        self.campaign_id = campaign_id

    def _follow_fights(self) -> None:
        for id, row in self.fights.items():
            named = {
                "head_id": self._id(Revision, row["head_id"]),
                "ahead": [self._id(Revision, revision) for revision in row["ahead"]],
                "log_start": self.ids[LogEntry].at_or_before(row.get("log_start", 0)) or 0,
            }
            with unfinished.unwatched_transaction():
                Fight.objects.filter(pk=self._id(Fight, id)).update(**named)

    def _follow_links(self) -> None:
        """Rewrite the ids in the pictures of pages and scenes, and in their links within the campaign."""

        def moved(link: re.Match[str]) -> str:
            target = f"{link[1]}/{self.ids[_LINKED[link[1]]].get(int(link[2])) or 0}/" if link[1] else ""
            return f"/campaigns/{self.campaign_id}/{target}"

        old = f"/campaigns/{self.old_campaign_id}/"
        links = re.compile(rf"(?<!\w){old}(?:({'|'.join(_LINKED)})/([0-9]{{1,18}})/)?")
        for model, column in ((Page, "body"), (Scene, "words"), (Scene, "notes")):
            rows = model.objects.filter(campaign=self.campaign_id, **{f"{column}__contains": old}).order_by("pk")
            last = 0
            while batch := list(rows.filter(pk__gt=last).values_list(column, "pk")[:20]):
                texts, last = [(links.sub(moved, text), pk) for text, pk in batch], batch[-1][1]
                with unfinished.unwatched_transaction():
                    bulk.update(model, column, texts)

    def _hand_over(self, gm: Member, account: Account) -> Member:
        """The one transaction that makes the campaign visible."""
        seat, gm.account, gm.role, gm.removed = gm.account, account, Role.GM, None
        validation.validate_campaign(gm)
        with unfinished.unwatched_transaction():
            unfinished.touch(self.campaign_id)
            gm.save()
            seat.delete()
            Invitation.objects.create(campaign_id=self.campaign_id)
            UnfinishedImport.objects.filter(campaign=self.campaign_id).delete()
        return Member.objects.get(pk=gm.pk)
