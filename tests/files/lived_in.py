"""A campaign with something in every table, and ways to move it about."""

from io import BytesIO
from random import Random
from types import SimpleNamespace
from zipfile import ZipFile

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from campaigns import pictures
from play.fights.lookup import open_fight
from steelage.demo import make_demo
from tests.campaigns.visitors import Visitor
from tests.rules.playing import any_picks


def png(side=40):
    Image.new("RGB", (side, side), "teal").save(file := BytesIO(), "PNG")
    return file.getvalue()


def answer_any(gm, fight, random):
    live = open_fight(gm.member.campaign, fight.pk).live
    prompt, picks = live.prompts[0], {}
    if prompt.question and random.random() < 0.3:
        for place, choice in enumerate(prompt.question.menu(live.board).choices):
            picks |= any_picks(choice, f"{prompt.token}:{place}", random)
    assert gm.command("answer", fight.pk, token=prompt.token, **picks).status_code == 204


def lived_in(system, seed=0, moves=6):
    member, players, fight = make_demo(system)
    gm, player, campaign, random = Visitor(member), Visitor(players[0]), member.campaign, Random(seed)
    page = campaign.pages.create(author=member, title="The <ford>", audience="named")
    picture = pictures.store(campaign, pictures.reencoded(BytesIO(png()), 40), page)
    page.body = f"Mind the ford. ![]({picture.get_absolute_url()})"
    page.save()
    page.readers.add(players[0])
    campaign.kept_stunts.create(name="Chandelier", document={"success": {"kind": "yield", "whom": "other"}})
    player.command("chat", text="/w GM For the GM's ears")
    player.command("ask-gm", question="Is the ferry running?")
    player.command("chat", text=f"/w {players[1].name} Between ourselves")
    for _ in range(moves):
        answer_any(gm, fight, random)
    assert gm.command("undo", fight.pk, stamp=campaign.fights.get().stamp).status_code == 204
    return SimpleNamespace(gm=gm, player=player, campaign=campaign, fight=fight)


def archive_of(gm):
    return b"".join(gm.visit("export-campaign").streaming_content)


def upload(visitor, url, content, name="brought", **data):
    return visitor.post(url, {"file": SimpleUploadedFile(name, content), **data}, headers={"HX-Request": "true"})


def parts_of(archive):
    with ZipFile(BytesIO(archive)) as opened:
        return {name: opened.read(name) for name in opened.namelist()}


def packed(parts):
    with ZipFile(file := BytesIO(), "w", 8) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()
