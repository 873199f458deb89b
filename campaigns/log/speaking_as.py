"""Whom a member speaks as, given a name that they typed or picked."""

import re

from campaigns.log.leading_names import possible_splits, quoted_name
from campaigns.log.speakers import Present, present_for
from campaigns.members.member_names import is_readable, look_alike, passes_for_the_gm
from campaigns.models import Member
from rules.common.folding import fold
from rules.engine.errors import Illegal, Malformed

MAX_NAME = 80
UNSEEN = Present("An unseen voice")
# A command ends a name too, or "/as Old Tom /w Pip psst" would be said aloud by "Old".
_MARKED_NAME = re.compile(r"([^\s:/]+(?: [^\s:/]+){0,4})(?::(?=\s)|(?= /\w))\s*(.*)", re.DOTALL)


def named(member: Member, name: str) -> Present:
    return _find(member, name, present_for(member))


def only_character(member: Member) -> Present | None:
    own = [] if member.is_gm else present_for(member)
    return _find(member, own[0].name, own) if len(own) == 1 else None


def split_speaker(member: Member, text: str) -> tuple[Present, str]:
    """Who is named at the start of the text, and the rest of it."""
    present = present_for(member)
    name, words = quoted_name(text) or _split(text, present)
    return _find(member, name, present), words


def _split(text: str, present: list[Present]) -> tuple[str, str]:
    splits, marked = possible_splits(text) or [("", "")], _MARKED_NAME.match(text)
    known = next((split for split in splits if _matches(split[0], present)), None)
    # "Goblin King: Kneel" isn't said by the goblin, but "Goblin I say: kneel" is.
    if marked and not (known and (len(known[0]) >= len(marked[1]) or not marked[1].split()[-1][0].isupper())):
        return marked[1], marked[2]
    return known or splits[-1]


def _words(name: str) -> set[str]:
    return set(re.findall(r"[^\W_]+", fold(name)))


def _is_part(typed: str, name: str) -> bool:
    """Vexa is part of Vexa the Red, but "Vexa the" is how a message begins."""
    capitalised = _words(" ".join(word for word in name.split() if not word.islower()))
    words = [_words(word) for word in typed.split()]
    return bool(words) and all(words) and _words(typed) <= _words(name) and words[-1] <= capitalised


def _matches(typed: str, present: list[Present]) -> list[Present]:
    """Those with this very name, or else those of whose name it is part. The party's own word for someone is first."""
    names = [(one.name, one) for one in sorted(present, key=lambda one: one.is_hidden)]
    names += [(one.true_name, one) for one in present if one.true_name]
    exact = [one for name, one in names if fold(name) == fold(typed)]
    return exact or [one for name, one in names if _is_part(typed, name)]


def _find(member: Member, name: str, present: list[Present]) -> Present:
    name = " ".join(name.split())
    matches = _matches(name, present)
    if not member.is_gm:
        return _own(member, matches, present)
    if not is_readable(name) or len(name) > MAX_NAME:
        raise Malformed(f"Speak as whom? Give a name of up to {MAX_NAME} characters, as in /as Old Tom: Good evening.")
    # A title added to a true name gives it away all the same.
    matches = matches or [one for one in present if (secret := _words(one.true_name)) and secret <= _words(name)]
    if not matches:
        return Present(name)
    first = matches[0]
    if first.is_hidden:
        return UNSEEN
    is_one_of_several = fold(first.name) != fold(name) and _is_part(name, first.name) and len(set(matches)) > 1
    return Present(name, side=first.side) if is_one_of_several else first


def _own(member: Member, matches: list[Present], own: list[Present]) -> Present:
    if not own:
        raise Illegal("You have no character to speak as.")
    if len({one.name for one in matches}) != 1:
        raise Illegal(f"You can speak only as your own characters: {', '.join(one.name for one in own)}.")
    name = matches[0].name
    others = member.campaign.members.current().exclude(pk=member.pk)
    if not is_readable(name) or passes_for_the_gm(name) or any(look_alike(name, other.name) for other in others):
        raise Illegal(f"In chat, {name} would pass for someone else at the table. Change the name on the sheet first.")
    return matches[0]
