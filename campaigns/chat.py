"""Talk, whispers and loose dice, all in the campaign's log."""

from random import SystemRandom

from campaigns import log, roll_tables
from campaigns.models import Member
from campaigns.throttle import Allowance
from rules.engine import notation
from rules.engine.errors import Malformed
from rules.engine.events import Event, Line

MAX_LENGTH = 1000
MESSAGES = Allowance("messages", 60)
_TABLE = ("/t", "/table")


def _recipient(member: Member, text: str) -> tuple[Member | None, str]:
    """Who is named at the start of the text, and the rest of it. None is the GMs."""
    others = sorted(member.campaign.members.current(), key=lambda other: -len(other.name))
    if f"{text} ".casefold().startswith("gm "):
        return None, text[2:].strip()
    for other in others:
        if f"{text} ".casefold().startswith(f"{other.name.casefold()} "):
            return other, text[len(other.name) :].strip()
    raise Malformed(
        f"Whisper to whom? After /w give one of: GM, {', '.join(other.name for other in others if other.name != 'GM')}."
    )


def _line(member: Member, speaker: str, text: str, tone: str) -> Line:
    command, _, formula = text.partition(" ")
    if command.lower() in ("/r", "/roll"):
        terms = notation.read(formula)
        total, rows = notation.roll(terms, SystemRandom())
        return Line(f"{speaker} rolls {total}: {notation.in_words(terms)}.", tone=tone, working=rows)
    if command.lower() in _TABLE:
        return roll_tables.asked_for(member, formula).line(speaker, tone)
    if text.startswith("/"):
        raise Malformed(f"There is no {command[:20]} command. There are /roll 2d6+3, /table NAME and /w NAME message.")
    if not text:
        raise Malformed("There is nothing to say.")
    return Line(f"{speaker}: {text}", tone=tone)


def say(member: Member, text: str) -> None:
    MESSAGES.spend(member.pk)
    if len(text := " ".join(text.split())) > MAX_LENGTH:
        raise Malformed(f"A message can be {MAX_LENGTH} characters long, and that is {len(text)}.")
    command, _, rest = text.partition(" ")
    if command.lower() in _TABLE:
        roll_tables.roll(member, roll_tables.asked_for(member, rest))
        return
    if command.lower() not in ("/w", "/whisper"):
        line = _line(member, member.name, text, "talk")
        log.record(member.campaign, [Event(line, line)], "chat")
        return
    recipient, rest = _recipient(member, rest)
    line = _line(member, f"{member.name}, to {recipient.name if recipient else 'the GM'}", rest, "whisper")
    log.record(member.campaign, [Event(line, None)], "chat", sender=member, recipient=recipient)
