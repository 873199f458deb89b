"""Making characters and doing things to them, through the pages."""

import re

from campaigns.acts.commands import commanding
from characters import editing
from characters.models import Character
from play.fights.lookup import open_fight
from tests.forms import OpenForm, words


def take(visitor, slug):
    assert visitor.command("new-character", ready=slug).status_code == 200
    return Character.objects.last()


def fresh(character):
    return Character.objects.get(pk=character.pk)


def section(visitor, character, key, row=""):
    return OpenForm(visitor, visitor.url("edit-section", character.pk, key) + (row and f"?row={row}"))


def keeping(visitor, character):
    return OpenForm(visitor, visitor.url("keeping", character.pk))


def order(gm, key):
    return OpenForm(gm, gm.url("party-procedure", key))


def roll(visitor, character, key):
    return OpenForm(visitor, visitor.url("character-procedure", character.pk, key))


def harm(gm, *characters, **figures):
    order(gm, "harm").save(whom=[character.piece for character in characters], direct="on", **figures)


def put(gm, character, **changes):
    """The GM's edit of any part of a sheet, with `__` for the dots of its path."""
    paths = {"sheet." + name.replace("__", "."): value for name, value in changes.items()}
    with commanding(character.campaign_id) as campaign:
        campaign.act.by = gm.member
        editing.apply(campaign.characters.get(pk=character.pk), paths, gm.member)


def outlook(form, **changes):
    return words(form.visitor.get(f"{form.url}outlook/", form.values | changes))


def kill(gm, character):
    section(gm, character, "vitals").save({"sheet.vitals.life": "dead"})


def owed(visitor):
    """Where to send each roll that waits for this visitor, and its token."""
    pattern = r'data-prompt="([^"]+)" hx-post="([^"]+/procedures/[^"]+)"'
    return [(url, token) for token, url in re.findall(pattern, visitor.visit("campaign").text)]


def answer(visitor):
    ((url, token),) = owed(visitor)
    return visitor.post(url, {"token": token}, headers={"HX-Request": "true"})


def fighter(fight, character):
    return open_fight(fight.campaign, fight.pk).live.board.fighters[character.piece]
