"""Whom a whisper is for."""

from campaigns.log.leading_names import possible_splits
from campaigns.models import Member
from rules.common.folding import fold
from rules.engine.errors import Malformed


def split_recipient(sender: Member, text: str) -> tuple[Member | None, str]:
    """Who is named at the start of the text, and the rest of it. None is the GMs."""
    members = list(sender.campaign.members.current())
    for name, message in possible_splits(text):
        if fold(name) == "gm":
            return None, message
        # Where José and Jose both play, the spelling decides.
        spelt = [member for member in members if member.name.casefold() == name.casefold()]
        if alike := spelt or [member for member in members if fold(member.name) == fold(name)]:
            return _only(alike), message
    # Part of a name is never enough: a whisper that went to the wrong person can't be taken back.
    names = ", ".join(member.name for member in members if member.name != "GM")
    raise Malformed(f"Whisper to whom? After /w give one of: GM, {names}.")


def _only(members: list[Member]) -> Member:
    if len(members) > 1:
        raise Malformed(f"Whisper to which of them? {', '.join(member.name for member in members)}.")
    return members[0]
