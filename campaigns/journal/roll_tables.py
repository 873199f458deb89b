"""Rolling on one of the campaign's tables."""

import re
from contextlib import suppress
from itertools import chain, count
from random import SystemRandom
from typing import NamedTuple

from campaigns import log
from campaigns.models import Member, RollTable
from rules.common import inline_rolls
from rules.common.comments import without_comments
from rules.common.folding import fold
from rules.common.roll_tables import pasting
from rules.common.wording import figure
from rules.engine.errors import Illegal, Malformed
from rules.engine.events import Event, Line, Working

MAX_TABLES = 500
_EXTRA = re.compile(
    r"(?:(?P<modifier>[-+−–] ?[0-9]{1,9})|= ?(?P<typed>[^\s+]+?)| (?P<how>openly|secretly|privately))$", re.IGNORECASE
)
_SECRETLY = re.compile(r" (secretly|privately)$", re.IGNORECASE)


class TableRoll(NamedTuple):
    table: RollTable
    is_open: bool
    modifier: int = 0
    typed: str = ""
    label: str = ""

    def line(self, speaker: str, tone: str) -> Line:
        table = self.table.table
        total, working = table.roll(SystemRandom(), self.modifier, self.typed)
        place = table.place_of(total)
        said = f"{speaker} rolls {figure(total)} on {self.table.name}"
        if self.label:
            said += f" ({self.label})"
        if place is None:
            return Line(f"{said}, and no row covers that.", tone=tone, working=working)
        row = table.rows[place]
        counted = "" if row.covers(total) else f", which counts as {row.label}"
        text, inline = without_comments(row.text).strip(), list[Working]()
        # A result whose dice can't be read is still a result. The GM was warned on pasting it.
        with suppress(Malformed):
            text, inline = inline_rolls.roll(text, SystemRandom())
        return Line(f"{said}{counted}: {text}", tone=tone, working=working + inline)


def roll(member: Member, throw: TableRoll) -> None:
    """Roll on a table and log it. A roll that isn't open is a whisper to the GMs."""
    if throw.is_open:
        line = throw.line(member.name, "talk")
        log.record(member.campaign, [Event(line, line)], "chat")
    else:
        line = throw.line(f"{member.name}, for the GM alone,", "whisper")
        log.record(member.campaign, [Event(line, None)], "chat", sender=member)


def names_for(member: Member) -> dict[int, str]:
    return dict(RollTable.objects.readable_by(member).filter(is_deleted=False).values_list("pk", "name"))


def names_beside(table: RollTable) -> set[str]:
    """The other tables' names, folded as chat compares them."""
    others = table.campaign.roll_tables.filter(is_deleted=False).exclude(pk=table.pk)
    return set(map(fold, others.values_list("name", flat=True)))


def unused_name(table: RollTable) -> str:
    """A table's name, with a number if another table took it while this one was deleted."""
    taken = names_beside(table)
    names = chain([table.name], (f"{table.name[:74]} ({number})" for number in count(2)))
    return next(name for name in names if fold(name) not in taken)


def is_read_better_now(stored: RollTable) -> bool:
    """Whether a table's paste would be read differently today.

    A table in use keeps the reading that it was saved with, so its GM is told of a better one.
    """
    try:
        table = pasting.read(stored.paste, stored.dice, stored.is_list).table
    except Malformed:
        return False
    return (table.formula, table.rows) != (stored.table.formula, stored.table.rows)


def parse_command(member: Member, text: str) -> TableRoll:
    """The roll that chat asks for, as in "weather +2 =14 secretly # at dawn". A name may itself end like that."""
    if not member.can_play:
        raise Illegal("Spectators can only watch.")
    names, extras = names_for(member), dict[str, str]()
    known, label = set(map(fold, names.values())), ""
    before, mark, after = _SECRETLY.sub("", text).rpartition(" #")
    # The # of "Loot #2" is the name's own.
    if mark and not any(f"#{fold(after).partition(' ')[0]}" in name.split() for name in known):
        text, label = before + text[len(before + mark + after) :], after.strip()
    while fold(text) not in known and (found := _EXTRA.search(text)):
        kind = str(found.lastgroup)
        if kind in extras:
            raise Malformed("Give one modifier and one typed roll at most, as in /table weather +2 =14.")
        extras[kind], text = found[kind].lower(), text[: found.start()].rstrip()
    table = RollTable.objects.get(pk=_named(names, text))
    modifier = int(re.sub("[−–]", "-", extras.get("modifier", "0")).replace(" ", ""))
    is_open = extras["how"] == "openly" if "how" in extras else table.is_shared
    return TableRoll(table, is_open, modifier, extras.get("typed", ""), label)


def _holds(name: str, words: str) -> bool:
    folded = fold(name)
    return all(word in folded for word in words.split())


def _named(names: dict[int, str], text: str) -> int:
    wanted = fold(text).strip("\"“”„«»'[] ")
    spelt = [id for id, name in names.items() if name.casefold() == text.casefold()]
    alike = [id for id, name in names.items() if fold(name) in (fold(text), wanted)]
    like = spelt[:1] or alike or [id for id, name in names.items() if _holds(name, wanted)]
    if len(like) == 1 and wanted:
        return like[0]
    if not names:
        raise Malformed("There are no tables to roll on. The GM adds and shares them in the Journal.")
    listed = [names[id] for id in like or names]
    missing = "" if like else f"No table is called “{text[:40]}”. "
    raise Malformed(f"{missing}Which table? {', '.join(listed[:8])}{' and more' if len(listed) > 8 else ''}.")
