"""Talk, whispers and loose dice, all in the campaign's log."""

import re
from random import SystemRandom

from msgspec.structs import replace

from campaigns import log
from campaigns.journal import roll_tables
from campaigns.log import speaking_as, whispers
from campaigns.log.speakers import Present
from campaigns.models import Member
from campaigns.web.throttle import RateLimit
from rules.common import inline_rolls
from rules.common.wording import figure
from rules.engine import notation
from rules.engine.errors import Malformed
from rules.engine.events import Event, Line, Speech

MAX_LENGTH = 1000
MAX_LINES = 30
MESSAGES = RateLimit("messages", 60)
_ROLL, _TABLE, _WHISPER = ("/r", "/roll"), ("/t", "/table"), ("/w", "/whisper")
_PRIVATE_ROLL, _AS, _ME = ("/gmroll", "/gmr", "/gr"), "/as", "/me"
_COMMANDS = (*_ROLL, *_TABLE, *_WHISPER, *_PRIVATE_ROLL, _AS, _ME)
_COMMAND = re.compile(r"(/(?:roll|r)(?=[0-9]|d[0-9%])|/\S*|)\s*(.*)", re.IGNORECASE | re.DOTALL)
_SECRETLY = re.compile(r"\s(?:secretly|privately)(?=\s|$)", re.IGNORECASE)


def say(member: Member, text: str, picked: str = "") -> None:
    """`picked` names whom the member speaks as, unless the text has /as."""
    MESSAGES.spend(member.pk)
    command, rest = _split_command(_tidied(text))
    speaker, recipient, is_whisper = None, None, False
    while (command == _AS and not speaker) or (command in _WHISPER and not is_whisper):
        if command == _AS:
            speaker, rest = speaking_as.split_speaker(member, rest)
        else:
            (recipient, rest), is_whisper = whispers.split_recipient(member, rest), True
        command, rest = _split_command(rest)
    if command in _TABLE and not is_whisper:
        roll_tables.roll(member, roll_tables.parse_command(member, _one_line(rest)))
        return
    if picked and not speaker:
        speaker = speaking_as.named(member, picked)
    if command == _ME and not speaker:
        speaker = speaking_as.only_character(member)
    if is_whisper or command in _PRIVATE_ROLL or (command in _ROLL and _SECRETLY.search(f" {rest}")):
        speech = replace(_speech(member, speaker), to=recipient.name if recipient else "the GM")
        line = _line(member, speech, command, rest)
        log.record(member.campaign, [Event(line, None)], "chat", sender=member, recipient=recipient)
    else:
        line = _line(member, _speech(member, speaker), command, rest)
        log.record(member.campaign, [Event(line, line)], "chat")


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _tidied(text: str) -> str:
    lines = [_one_line(line) for line in text.strip().splitlines()]
    if len(text := "\n".join(lines)) > MAX_LENGTH:
        raise Malformed(f"A message can be up to {MAX_LENGTH} characters long, and that is {len(text)}.")
    if len(lines) > MAX_LINES:
        raise Malformed(f"A message can have up to {MAX_LINES} lines, and that has {len(lines)}.")
    return text


def _split_command(text: str) -> tuple[str, str]:
    """The command, if there is one, and the rest."""
    found = _COMMAND.match(text)
    assert found
    return found[1].lower(), found[2]


def _speech(member: Member, speaker: Present | None) -> Speech:
    if speaker is None:
        return Speech(member.name, is_gm=member.is_gm)
    name, emblem, side, portrait = speaker.name, speaker.emblem, speaker.side, speaker.portrait
    return Speech(name, by=member.name, is_gm=member.is_gm, emblem=emblem, side=side, portrait=portrait)


def _line(member: Member, speech: Speech, command: str, rest: str) -> Line:
    tone = "whisper" if speech.to else "talk"
    by = f" ({speech.by})" if speech.by not in ("", speech.name) else ""
    who = speech.name + by + (f", to {speech.to}" if speech.to else "")
    if command in _ROLL + _PRIVATE_ROLL:
        formula, label = notation.read_labelled(_one_line(_SECRETLY.sub("", f" {rest}")))
        total, working = formula.roll(SystemRandom())
        purpose = f" ({label})" if label else ""
        said = f"rolls {figure(total)}{purpose}: {formula.in_words}."
        return Line(f"{who} {said}", tone=tone, working=working, speech=replace(speech, words=said, kind="roll"))
    if command in _TABLE:
        return roll_tables.parse_command(member, _one_line(rest)).line(f"{member.name}, to {speech.to}", tone)
    _check_words(command, rest)
    said, working = inline_rolls.roll(rest, SystemRandom())
    # Without its star, "/me rolls 20" would read in a download just as a roll does.
    text = f"* {who} {said}" if command == _ME else f"{who}: {said}"
    speech = replace(speech, words=said, kind="action" if command == _ME else "talk")
    return Line(text, tone=tone, working=working, speech=speech)


def _check_words(command: str, words: str) -> None:
    if command and command not in _COMMANDS:
        raise Malformed(
            f"There is no {command[:20]} command. There are /roll 2d6+3, /gmroll d20, /table NAME, "
            "/w NAME message, /as NAME message and /me does something."
        )
    # A whisper on a later line would be said aloud.
    for misplaced in (command != _ME and command, *(_split_command(line)[0] for line in words.split("\n"))):
        if misplaced in _COMMANDS:
            raise Malformed(f"{misplaced} can only begin a message. Send that part by itself.")
    if not words:
        raise Malformed("Type a message first.")
