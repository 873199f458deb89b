"""Build the first adventure's file. Its pictures are drawn in Chromium, which the browser tests need too."""

import argparse
import os

import django

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--keep-pictures", action="store_true", help="use those that the file has already")
options = parser.parse_args()
os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tests.settings")
django.setup()

from adventures import building, drawing  # noqa: E402 (they need Django set up)
from files.adventures import format  # noqa: E402
from rules.common import file_checks  # noqa: E402

if options.keep_pictures:
    old = format.read(building.FILE.read_bytes())
    pictures = old.pictures | {building.MAP: old.places[0].picture}
else:
    pictures = drawing.drawn(building.drawings())
file = file_checks.written(building.build(pictures))
format.read(file)
building.FILE.write_bytes(file)
building.COVER.write_bytes(pictures["saltby"])
print(f"{building.FILE.name}: {len(file) // 1024} KB")
