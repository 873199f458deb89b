"""Reading an archive's ZIP file, which may be damaged or hostile."""

import zlib
from base64 import b64decode
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from django.core.exceptions import ValidationError
from django.db import models

from files.archive import number_limits
from files.archive.contents import FORMAT, MANIFEST, ArchivedModel
from rules.common import file_checks
from rules.common.file_checks import MB
from rules.common.wording import with_article
from rules.engine.errors import Malformed
from rules.registry import SYSTEMS

MAX_UNPACKED, MAX_TABLES, MAX_ROW, MAX_FILES, MAX_ROWS = 2048 * MB, 512 * MB, 32 * MB, 5000, 500_000
BATCH_ROWS, BATCH_BYTES = 400, MB
"""What one transaction of an import stores."""
Row = dict[str, Any]


def damaged(why: str) -> Malformed:
    return Malformed(f"That archive is damaged: {why}")


@contextmanager
def _zip_errors_as_damage() -> Iterator[None]:
    try:
        yield
    except (BadZipFile, zlib.error, EOFError, NotImplementedError, OSError, UnicodeError, ValueError) as error:
        raise Malformed("That archive is cut off or damaged. Export or download it again.") from error


class Archive:
    def __init__(self, file: IO[bytes]) -> None:
        start = file.read(16)
        if not start.startswith(b"PK\x03\x04"):
            raise Malformed(f"That is {file_checks.kind_of(start) or 'some other file'}, not a campaign's archive.")
        with _zip_errors_as_damage():
            self._zip = ZipFile(file)
        # Safari unpacks what it downloads, and packing that again puts it all inside a folder.
        manifests = [name for name in self._zip.namelist() if name.rpartition("/")[2] == MANIFEST]
        self._folder = min(manifests, key=len, default="").removesuffix(MANIFEST)
        self._check_sizes()
        self._rows_read = self.bytes_read = 0
        tables = [part for part in self._zip.infolist() if part.filename.startswith(f"{self._folder}tables/")]
        self.table_bytes = sum(part.file_size for part in tables)
        if not manifests:
            raise Malformed("That ZIP file isn't a campaign's archive: it has no manifest.")
        self.manifest = file_checks.json_in(self.content(MANIFEST, MB), MB, "a campaign's manifest")
        file_checks.check_stamp(self.manifest, "campaign", FORMAT)
        if str(self.manifest.get("system")) not in SYSTEMS:
            raise Malformed(f"That campaign plays “{str(self.manifest.get('system'))[:30]}”, which isn't here.")

    def _check_sizes(self) -> None:
        """Refuse a ZIP whose stated sizes are too large. No more than it states is ever unpacked."""
        parts = self._zip.infolist()
        if len(parts) > MAX_FILES:
            raise Malformed(f"That archive holds more than {MAX_FILES} files.")
        if any(part.flag_bits & 1 or part.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for part in parts):
            raise Malformed("That archive is encrypted, or wasn't packed by Steel Age.")
        for what, start, most in (
            ("That archive", "", MAX_UNPACKED),
            ("Its tables", f"{self._folder}tables/", MAX_TABLES),
        ):
            if sum(part.file_size for part in parts if part.filename.startswith(start)) > most:
                raise Malformed(f"{what} would unpack to more than {most // MB} MB.")

    def content(self, path: str, most: int) -> bytes:
        """A file's bytes, or nothing if there is no such file."""
        if (path := self._folder + path) not in self._zip.NameToInfo:
            return b""
        file_checks.check_size(self._zip.getinfo(path).file_size or 1, most, f"its {path}")
        with _zip_errors_as_damage():
            return self._zip.read(path)

    def _lines(self, path: str) -> Iterator[bytes]:
        if (path := self._folder + path) in self._zip.NameToInfo:
            with _zip_errors_as_damage(), self._zip.open(path) as lines:
                yield from iter(lambda: lines.readline(MAX_ROW + 1), b"")

    def batches(self, table: ArchivedModel, convert: Callable[[Row], Row] | None = None) -> Iterator[dict[int, Row]]:
        """A model's rows, by their old ids, which rise. A column newer than the archive is left to its default."""
        columns = {column.attname: column for column in table.columns}
        batch: dict[int, Row] = {}
        last, began = -1, self.bytes_read
        for line in self._lines(table.path):
            self._rows_read += 1
            self.bytes_read += len(line)
            if self._rows_read > MAX_ROWS:
                raise Malformed(f"That archive holds more than {MAX_ROWS:,} rows.")
            file_checks.check_size(len(line), MAX_ROW, "a row of an archive")
            # No editor has saved it, so it is UTF-8.
            row = file_checks.parsed(line, "a row of an archive")
            id = row.get("id") if isinstance(row, dict) else None
            if isinstance(id, int):
                row = (
                    convert(row) if convert else {name: row[name] for name in row if name not in ("id", *table.dropped)}
                )
            if not (isinstance(id, int) and last < id <= number_limits.MAX_ID) or row.keys() - columns.keys():
                raise damaged(f"{table.path} has a row that Steel Age didn't write.")
            batch[last := id] = {name: _value(columns[name], value) for name, value in row.items()}
            if len(batch) >= BATCH_ROWS or self.bytes_read - began >= BATCH_BYTES:
                yield batch
                batch, began = {}, self.bytes_read
        if batch:
            yield batch


def _value(column: "models.Field[Any, Any]", value: Any) -> Any:
    try:
        if value is None and column.null:
            return None
        if isinstance(column, models.BinaryField):
            return b64decode(value, validate=True)
        if value is None or (isinstance(value, dict | list) and not isinstance(column, models.JSONField)):
            raise TypeError
        if column.is_relation:
            return int(value)
        number_limits.check_column(column, value)
        column.run_validators(value := column.to_python(value))
        if column.choices and value not in dict(column.flatchoices):
            raise ValueError
    except Malformed as error:
        raise damaged(str(error)) from error
    except (TypeError, ValueError, OverflowError, ValidationError) as error:
        raise damaged(
            f"{with_article(str(column.model._meta.verbose_name))} has an impossible {column.verbose_name}."
        ) from error
    return value
