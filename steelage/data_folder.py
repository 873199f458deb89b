"""The one folder that holds everything a server stores."""

import os
import secrets
from pathlib import Path

from platformdirs import user_data_path


def data_folder() -> Path:
    folder = Path(os.environ.get("STEELAGE_DATA") or user_data_path("steelage", appauthor=False)).expanduser().resolve()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def secret_key(folder: Path) -> str:
    file = folder / "secret-key"
    if not (file.exists() and file.read_text().strip()):
        file.touch(mode=0o600)
        file.write_text(secrets.token_urlsafe(50))
    return file.read_text().strip()
