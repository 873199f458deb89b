import os
import sys

import django

if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from tests.stored_shapes.snapshots import snapshots

    every = snapshots()
    if objections := [objection for snapshot in every if (objection := snapshot.objection())]:
        sys.exit("\n\n".join(objections))
    for snapshot in every:
        snapshot.refresh()
