"""Reading things out of lines of text, as people write them: "2 torches", "Torch ×2", "Rope (50 ft)"."""

import re
from collections.abc import Callable, Iterable

from msgspec.structs import replace

from characters.belongings.stacks import restacked
from rules.common.entries import MAX_NAME, MAX_NOTE, Carriable
from rules.common.things import Thing, Things
from rules.common.wording import capitalized

Lookup = Callable[[str], Carriable | None]

_WORDS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"]
_NUMBER = r"[1-9][0-9]{0,3}"
_MARKED_COUNTS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?P<count>{_NUMBER}) ?(?:× ?|[x*] )(?P<name>\D.*)",
        rf"[x×](?P<count>{_NUMBER}) (?P<name>.+)",
        rf"(?P<name>.*[^\d ,]),?(?: ?×| [x*]) ?(?P<count>{_NUMBER})",
        rf"(?P<name>.*\S) ?[(\[][x×]? ?(?P<count>{_NUMBER})[x×]?[)\]]",
        rf"(?P<name>.*\S): ?(?P<count>{_NUMBER})",
    )
]
_LEADING_COUNT = re.compile(rf"(?P<count>{_NUMBER}|{'|'.join(_WORDS)}) (?P<name>\D.*)", re.IGNORECASE)
# "50 ft of rope" is one thing, and so is "3 days' rations".
_MEASURE = re.compile(
    r"(ft|feet|foot|inch|inches|yds?|yards?|m|metres?|meters?|miles?|leagues?|lbs?|pounds?|oz|kg|pints?|gallons?"
    r"|litres?|liters?|hours?|days?|weeks?|months?|years?|[gsc]p|g|gold|silver|copper)(?!\w)(?! coins| pieces)",
    re.IGNORECASE,
)
_BULLET = re.compile(r"[-*•–] +(?=\S)")
_REMARK = re.compile(r"(.*?\S) ?\(.+\)|(.*?\S)(?:,|:| [-–—]) .+")
"""As in "Sword (my father's)", which keeps that name and is a sword."""
_ARTICLE = re.compile(r"\Aan? ", re.IGNORECASE)


def _count_and_name(text: str, lookup: Lookup) -> tuple[int, str]:
    for pattern in _MARKED_COUNTS:
        if found := pattern.fullmatch(text):
            return int(found["count"]), found["name"]
    if found := _LEADING_COUNT.fullmatch(text):
        written, name = found["count"].lower(), found["name"]
        count = _WORDS.index(written) + 1 if written in _WORDS else int(written)
        is_plural = bool(re.search(r"[^s\W]s\b", name))
        if lookup(name) or (not _MEASURE.match(name) and (is_plural or written == "1") and not re.search(r"\d", name)):
            return count, name
    return 1, text


def read_line(line: str, lookup: Lookup = lambda name: None) -> list[Thing]:
    """One thing, unless the line is too long for a name and a note.

    >>> [read_line(line)[0].label for line in ("2 torches", "Torch x 2", "- Nail (12)", "50 ft of rope")]
    ['Torches ×2', 'Torch ×2', 'Nail ×12', '50 ft of rope']
    """
    text = " ".join(line.split())
    if bullet := _BULLET.match(text):
        text = text[bullet.end() :]
    if len(text) > MAX_NAME:
        name, starts = f"{text[:40]}…", range(0, len(text), MAX_NOTE)
        if len(starts) == 1:
            return [Thing(name, note=text)]
        return [Thing(f"{name} ({part})", note=text[start : start + MAX_NOTE]) for part, start in enumerate(starts, 1)]
    if entry := lookup(text) or lookup(_ARTICLE.sub("", text)):
        return [Thing.of(entry)]
    count, name = _count_and_name(text, lookup)
    if entry := lookup(name):
        return [Thing.of(entry, count)]
    if (found := _REMARK.fullmatch(name)) and (entry := lookup(found[1] or found[2])):
        return [replace(Thing.of(entry, count), name=name)]
    return [Thing(name if name == text else capitalized(name), count)]


def with_lines(things: Things, lines: Iterable[tuple[str, int]], lookup: Lookup) -> Things:
    """The things, and each line as many times as it says."""
    read = [(thing, times) for line, times in lines if line.strip() for thing in read_line(line, lookup)]
    return restacked([*things.values(), *[thing.counted(thing.count * times) for thing, times in read]])
