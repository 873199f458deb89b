"""The buttons on the GM's list of what has been deleted."""

from campaigns.deleting.kinds import KINDS


def restore(gm, row, **data):
    (kind,) = [kind for kind in KINDS.values() if isinstance(row, kind.model)]
    return gm.command("restore-or-erase", kind.name, getattr(row, kind.key_column), **data)


def erase(gm, row):
    return restore(gm, row, erase="1")
