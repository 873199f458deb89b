"""A fight's log as Markdown."""

from collections.abc import Iterable, Iterator

from django.db.models import Max, Q, QuerySet

from campaigns import log
from campaigns.markdown.escaping import literal
from campaigns.models import LogEntry
from campaigns.roll_wording import change_text, roll_text
from play.models import Fight
from rules.engine.events import Line


def entries_of(fight: Fight, gm: bool) -> QuerySet[LogEntry]:
    """A fight's own lines after its heading, with what was said in character while it lasted."""
    entries = log.for_audience(fight.campaign, gm).filter(undone=False)
    own = entries.filter(topic=fight.topic)
    spoken = Q(topic="chat", for_gm__speech__has_key="by")
    if not fight.is_open:
        spoken &= Q(pk__lt=own.aggregate(last=Max("pk"))["last"] or 0)
    heading = own.first()
    return entries.filter(Q(topic=fight.topic) | spoken, pk__gt=heading.pk) if heading else own


def as_markdown(title: str, lines: Iterable[Line]) -> Iterator[str]:
    yield f"# {literal(title)}\n"
    for line in lines:
        if line.tone == "heading":
            yield f"\n## {literal(line.text)}\n\n"
            continue
        prefix = "**GM:** " if line.overruled else ""
        rules = [line.rule, *(f"house rule: {literal(one.name)}" for one in line.cites)]
        rule = f" ({'; '.join(filter(None, rules))})" if any(rules) else ""
        yield f"- {prefix}{literal(line.text)}{rule}\n"
        details = [*map(roll_text, line.working), *map(change_text, line.changes)]
        yield from (f"  - {literal(detail)}\n" for detail in details)
