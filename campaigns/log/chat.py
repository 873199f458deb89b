"""Talk, whispers and loose dice, all in the campaign's log."""

import re
from random import SystemRandom

from campaigns import log
from campaigns.journal import roll_tables
from campaigns.log import whispers
from campaigns.models import Member
from campaigns.web.throttle import RateLimit
from rules.common import inline_rolls
from rules.common.wording import figure
from rules.engine import notation
from rules.engine.errors import Malformed
from rules.engine.events import Event, Line

MAX_LENGTH = 1000
MESSAGES = RateLimit("messages", 60)
_ROLL, _TABLE, _WHISPER = ("/r", "/roll"), ("/t", "/table"), ("/w", "/whisper")
_PRIVATE_ROLL = ("/gmroll", "/gmr", "/gr")
_COMMAND = re.compile(r"(/(?:roll|r)(?=[0-9]|d[0-9%])|/\S*|) ?(.*)", re.IGNORECASE)
_SECRETLY = re.compile(r" (?:secretly|privately)(?= |$)", re.IGNORECASE)


def say(member: Member, text: str) -> None:
    MESSAGES.spend(member.pk)
    if len(text := " ".join(text.split())) > MAX_LENGTH:
        raise Malformed(f"A message can be {MAX_LENGTH} characters long, and that is {len(text)}.")
    command, rest = _split_command(text)
    if command in _TABLE:
        roll_tables.roll(member, roll_tables.parse_command(member, rest))
    elif command in _WHISPER:
        _whisper(member, *whispers.split_recipient(member, rest))
    elif command in _PRIVATE_ROLL or (command in _ROLL and _SECRETLY.search(rest)):
        _whisper(member, None, text)
    else:
        line = _line(member, member.name, text, "talk")
        log.record(member.campaign, [Event(line, line)], "chat")


def _split_command(text: str) -> tuple[str, str]:
    """The command, if there is one, and the rest."""
    found = _COMMAND.match(text)
    assert found
    return found[1].lower(), found[2]


def _whisper(member: Member, recipient: Member | None, text: str) -> None:
    line = _line(member, f"{member.name}, to {recipient.name if recipient else 'the GM'}", text, "whisper")
    log.record(member.campaign, [Event(line, None)], "chat", sender=member, recipient=recipient)


def _line(member: Member, speaker: str, text: str, tone: str) -> Line:
    command, rest = _split_command(text)
    if command in _ROLL + _PRIVATE_ROLL:
        formula, label = notation.read_labelled(_SECRETLY.sub("", rest))
        total, working = formula.roll(SystemRandom())
        purpose = f" ({label})" if label else ""
        return Line(f"{speaker} rolls {figure(total)}{purpose}: {formula.in_words}.", tone=tone, working=working)
    if command in _TABLE:
        return roll_tables.parse_command(member, rest).line(speaker, tone)
    if command:
        raise Malformed(
            f"There is no {command[:20]} command. There are /roll 2d6+3, /gmroll d20, /table NAME and /w NAME message."
        )
    if not text:
        raise Malformed("There is nothing to say.")
    said, working = inline_rolls.roll(text, SystemRandom())
    return Line(f"{speaker}: {said}", tone=tone, working=working)
