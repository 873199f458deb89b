from rules.common.entries import Entry
from rules.common.fields import Section, fields_of
from rules.last_war.sheet import Sheet, Vitals


def sections(sheet: Sheet) -> list[Section]:
    return [Section("vitals", "Condition", fields_of(Vitals, "vitals."))]


def suits(sheet: Sheet, entry: Entry) -> bool:
    return True


def balance(sheet: Sheet, section: str) -> str:
    return ""
