"""Static files under an address that changes when they do, so that a browser can keep them for good."""

import shutil
from hashlib import blake2s
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

from servestatic import ServeStaticASGI
from servestatic.compress import Compressor


def _files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file())


def fingerprint(folder: Path) -> str:
    digest = blake2s(digest_size=5)
    for path in _files(folder):
        digest.update(path.relative_to(folder).as_posix().encode() + path.read_bytes())
    return digest.hexdigest()


def _compressed(source: Path, copy: Path) -> Path:
    """A file's compressed copy, made once in the data folder, since the package's own may be read-only."""
    if not copy.is_dir():
        copy.parent.mkdir(exist_ok=True)
        draft = Path(
            shutil.copytree(source, mkdtemp(dir=copy.parent), copy_function=shutil.copyfile, dirs_exist_ok=True)
        )
        compressor = Compressor(use_brotli=False, use_zstd=False, quiet=True)
        for path in _files(draft):
            if compressor.should_compress(path.name):
                compressor.compress(str(path))
        try:
            draft.rename(copy)
        except OSError:
            # Another worker was quicker.
            shutil.rmtree(draft)
    return copy


def with_assets(application: Any, source: Path, cache: Path, url: str) -> Any:
    """Wrap an application so that it serves the static files.

    The files are also served at plain /static/, uncached, which is where they are while debugging.
    """
    served = ServeStaticASGI(application, source, "/static/", max_age=0, immutable_file_test=f"^{url}(?<!^/static/)")
    if url != "/static/":
        served.add_files(_compressed(source, cache / Path(url).name), url)
    return served
