"""Working folders inside the private data folder. What a killed command leaves there, the next command removes."""

import errno
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from steelage.data_folder import data_folder

_OUTSIDE = "outside"
"""A file that names a half-made copy on another disk."""


def _lock_file(folder: Path) -> Path:
    return folder.with_suffix(".lock")


def _remove(folder: Path) -> None:
    with suppress(OSError):
        Path(os.fsdecode((folder / _OUTSIDE).read_bytes())).unlink()
    shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def folder() -> Iterator[Path]:
    """It is locked while in use, and the system lets go of the lock however the process ends."""
    (parent := data_folder() / "scratch").mkdir(mode=0o700, exist_ok=True)
    made = parent / secrets.token_hex(8)
    lock = FileLock(_lock_file(made))
    lock.acquire()
    try:
        made.mkdir()
        yield made
    finally:
        _remove(made)
        lock.release()
        _lock_file(made).unlink(missing_ok=True)


def sweep() -> None:
    for left in data_folder().glob("scratch/*/"):
        with suppress(Timeout):
            with FileLock(_lock_file(left), timeout=0):
                _remove(left)
            _lock_file(left).unlink(missing_ok=True)


def _flush(file: Path) -> None:
    with file.open("r+b") as opened:
        os.fsync(opened.fileno())


def put_in_place(made: Path, file: Path) -> None:
    """Move a file out of a working folder, readable by its owner alone. What was there stays until it is whole."""
    made.chmod(0o600)
    _flush(made)
    try:
        made.replace(file)
    except OSError as error:
        if error.errno != errno.EXDEV:
            raise
        partial = file.absolute().with_name(f"{file.name}.{made.parent.name}.part")
        (made.parent / _OUTSIDE).write_bytes(os.fsencode(partial))
        partial.touch(mode=0o600, exist_ok=False)
        shutil.copyfile(made, partial)
        _flush(partial)
        partial.replace(file)
