"""Keeping pictures' files in step with their rows, even if the server is killed between the two.

A file is noted as unsettled until its row's transaction commits. `sweep` looks only at noted files: deleting whatever
no row names would empty the uploads of a server that was started once on the wrong database.
"""

from functools import partial
from pathlib import Path

from django.conf import settings
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import transaction

from campaigns.models import Picture
from campaigns.models.campaign import new_token


def _note_of(name: str) -> Path:
    return Path(settings.DATA, "unsettled", Path(name).name)


def _note(name: str) -> None:
    _note_of(name).parent.mkdir(exist_ok=True)
    _note_of(name).touch()


def write(webp: bytes) -> str:
    """Write a file, and return the name for a row's `file`. Call `keep` in the transaction that stores that row."""
    _note(name := f"pictures/{new_token()}.webp")
    try:
        return default_storage.save(name, ContentFile(webp))
    except OSError:
        # On a full disk, half a picture would take the room that the next move needs.
        delete(name)
        raise


def keep(name: str) -> None:
    transaction.on_commit(partial(_note_of(name).unlink, missing_ok=True), robust=True)


def delete(name: str) -> None:
    default_storage.delete(name)
    _note_of(name).unlink(missing_ok=True)


def discard(picture: Picture) -> None:
    """Delete a row now, and its file once that is committed."""
    if name := picture.file.name:
        _note(name)
        transaction.on_commit(partial(delete, name), robust=True)
    picture.delete()


def sweep() -> None:
    """Clear up after a killed server. Call it only while nothing is serving from this data folder."""
    for note in settings.DATA.glob("unsettled/*"):
        if Picture.objects.filter(file=(name := f"pictures/{note.name}")).exists():
            note.unlink()
        else:
            delete(name)
