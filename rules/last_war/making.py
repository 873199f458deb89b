from msgspec import Struct

from rules.last_war.sheet import Sheet


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    pass


def tidied(sheet: Sheet) -> Sheet:
    return sheet


def newcomer(sheet: Sheet, options: Options) -> Sheet:
    return sheet
