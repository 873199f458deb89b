"""Everything that a server stores, as one ZIP file. It is safe to take while the server runs."""

import json
import shutil
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from django.conf import settings
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from rules.common import file_checks
from rules.engine.errors import Malformed, Refused
from rules.engine.upgrading import versions_in
from rules.registry import SYSTEMS
from steelage import dumps, pg_dumps, scratch

FORMAT = 1
KEPT = 5
"""Of the backups that are taken by themselves."""
_MANIFEST, _DATABASE, _KEY, _UPLOADS = "manifest.json", "steelage.sqlite3", "secret-key", "uploads"


def back_up(file: Path) -> None:
    if not (database := dumps.database()).exists():
        raise Refused(f"There is nothing to back up in {settings.DATA}. Name another folder with --data.")
    if file.resolve() in (Path(connection.settings_dict["NAME"]).resolve(), (settings.DATA / _KEY).resolve()):
        raise Refused(f"{file} is part of what is being backed up. Name a new file, such as backup.zip.")
    with scratch.folder() as folder:
        copy, packed = folder / _DATABASE, folder / "backup.zip"
        database.dump(copy)
        with ZipFile(packed, "w", ZIP_DEFLATED, strict_timestamps=False) as backup:
            backup.writestr(_MANIFEST, file_checks.written({"steelage": "backup", "version": FORMAT}))
            backup.write(copy, _DATABASE)
            copy.unlink()
            uploads = Path(settings.MEDIA_ROOT)
            for upload in sorted(path for path in uploads.rglob("*") if path.is_file()):
                # The server may delete a picture meanwhile.
                with suppress(FileNotFoundError):
                    backup.write(upload, f"{_UPLOADS}/{upload.relative_to(uploads).as_posix()}", ZIP_STORED)
            backup.write(settings.DATA / _KEY, _KEY)
        scratch.put_in_place(packed, file)


def keep_a_copy(why: str) -> Path:
    folder = settings.DATA / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    back_up(file := folder / f"{datetime.now(UTC):%Y%m%d-%H%M%S}-before-{why}.zip")
    for old in sorted(folder.glob("*-before-*.zip"))[:-KEPT]:
        old.unlink()
    return Path(file)


def is_behind() -> bool:
    """Whether there is data that a migration is about to change."""
    executor = MigrationExecutor(connection)
    _refuse_newer(set(executor.loader.applied_migrations), "This data was last used")
    return bool(executor.loader.applied_migrations and executor.migration_plan(executor.loader.graph.leaf_nodes()))


def _refuse_newer(applied: set[tuple[str, str]], what: str) -> None:
    known = MigrationLoader(None).disk_migrations
    if any(migration not in known and migration[0] in settings.INSTALLED_APPS for migration in applied):
        raise Malformed(f"{what} by a newer Steel Age. Upgrade to open it.")


def _refuse_newer_shapes(copy: Path) -> None:
    with closing(sqlite3.connect(copy)) as database:
        database.row_factory = sqlite3.Row
        # The oldest backups have no such column.
        for campaign in map(dict, database.execute("SELECT * FROM campaigns_campaign")):
            if campaign["system_id"] in SYSTEMS:
                stored = versions_in(json.loads(campaign.get("stored_versions", "{}")))
                SYSTEMS[campaign["system_id"]].upgrader.refuse_newer(stored)


@contextmanager
def _unpacked(file: Path) -> Iterator[tuple[Path, bytes]]:
    """A folder with a backup's database and uploads, and its secret key, once it is known to be sound."""
    with file.open("rb") as opened:
        if not (start := opened.read(16)).startswith(b"PK\x03\x04"):
            raise Malformed(f"{file} is {file_checks.kind_of(start) or 'some other file'}, not a backup.")
    with scratch.folder() as folder:
        try:
            with ZipFile(file) as backup:
                manifest = backup.open(_MANIFEST).read(file_checks.MB + 1)
                file_checks.check_stamp(file_checks.json_in(manifest, file_checks.MB, "a backup"), "backup", FORMAT)
                if sum(part.file_size for part in backup.infolist()) * 2 > shutil.disk_usage(folder).free:
                    raise Refused(f"There isn't room in {settings.DATA} to unpack that backup.")
                key, names = backup.read(_KEY), backup.namelist()
                backup.extractall(folder, [name for name in names if name.startswith(f"{_UPLOADS}/")])
                if pg_dumps.PART in names:
                    pg_dumps.to_sqlite(Path(backup.extract(pg_dumps.PART, folder)), folder / _DATABASE)
                else:
                    backup.extract(_DATABASE, folder)
            _refuse_newer(dumps.migrations_in(folder / _DATABASE), "That backup was taken")
            _refuse_newer_shapes(folder / _DATABASE)
        except KeyError as error:
            raise Malformed(f"{file} is a ZIP file, but not a backup.") from error
        except (BadZipFile, zlib.error, EOFError, RuntimeError, NotImplementedError, sqlite3.DatabaseError) as error:
            raise Malformed(f"{file} is cut off or damaged. Nothing was changed.") from error
        yield folder, key


def restore(file: Path, overwrite: bool) -> Path | None:
    """Restore a backup, and return the one that was taken of what it replaced, if there was anything."""
    database = dumps.database()
    try:
        is_in_use = database.holds_anything()
    except sqlite3.DatabaseError:
        is_in_use, is_ruined = True, True
    else:
        is_ruined = False
    if is_in_use and not overwrite:
        raise Refused(
            f"{settings.DATA} already holds data. Add --overwrite to replace it, or name another with --data."
        )
    with _unpacked(file) as (folder, key):
        kept = keep_a_copy("restore") if is_in_use and not is_ruined else None
        if is_ruined and isinstance(database, dumps.Sqlite):
            for path in database.file.parent.glob(f"{database.file.name}*"):
                path.replace(path.with_name(f"ruined-{path.name}"))
        # The pictures go first and nothing is deleted, so that being stopped half way loses nothing.
        if (folder / _UPLOADS).is_dir():
            shutil.copytree(folder / _UPLOADS, settings.MEDIA_ROOT, dirs_exist_ok=True)
        database.load(folder / _DATABASE)
        (folder / _KEY).write_bytes(key)
        scratch.put_in_place(folder / _KEY, settings.DATA / _KEY)
    return kept
