"""PostgreSQL hands back a JSON object's keys in an order of its own, so nothing that people see may depend on it."""

import re
from difflib import unified_diff

import pytest
from django.db.models import JSONField
from django.urls import reverse

from campaigns.models import Member
from tests.campaigns.visitors import Visitor
from tests.files.lived_in import upload
from tests.server import ROOT

ARCHIVES = sorted((ROOT / "tests/files/frozen").glob("archive-3-*.zip"))
CONTACTS = {"b7": {"name": "Zed"}, "a1": {"name": "Moth"}, "c3": {"name": "ansa"}}
LEFT_OUT = re.compile(r"odds|zip|xlsx|pictures|webp|/rules/|/(edit|do|make|rulings|procedures|new/\w+)/")
"""Forecasts, what isn't text, and forms, whose fields come from a system's lists."""
FRESH_EACH_TIME = re.compile(r'name="(csrfmiddlewaretoken|command)" value="[^"]+"|X-CSRFToken[^>]+|row=\w+')


def backwards(value):
    if isinstance(value, dict):
        return {key: backwards(value[key]) for key in reversed(value)}
    return [backwards(item) for item in value] if isinstance(value, list) else value


def shown(gm, url):
    response = gm.get(url)
    content = b"".join(response.streaming_content) if response.streaming else response.content
    return FRESH_EACH_TIME.sub("", content.decode(errors="replace"))


def one_page_of_each_kind(gm, starts):
    """Of those that links lead to."""
    home, waiting, kinds, pages = gm.member.campaign.get_absolute_url(), list(starts), set(), {}
    for url in waiting:
        if (kind := re.sub(r"\d+|\?.*|(?<=/catalogue/)\w+/.+", "", url)) in kinds or LEFT_OUT.search(url):
            continue
        kinds.add(kind)
        pages[url] = shown(gm, url)
        waiting += re.findall(rf'(?:href|hx-get)="({home}[^"#&]*)"', pages[url])
    return pages


@pytest.mark.parametrize("archive", ARCHIVES, ids=lambda file: file.stem)
@pytest.mark.sweep
def test_pages_and_exports_are_the_same_with_every_objects_keys_reversed(other_gm, archive, monkeypatch):
    upload(other_gm, reverse("import-campaign"), archive.read_bytes())
    gm = Visitor(Member.objects.filter(account=other_gm.member.account).last())
    campaign = gm.member.campaign
    hero = campaign.characters.first()
    if "contacts" in hero.document["sheet"]:
        hero.document["sheet"]["contacts"] = CONTACTS
        hero.save()
    pages = one_page_of_each_kind(gm, [hero.get_absolute_url(), campaign.get_absolute_url()])
    assert len(pages) > 25

    read = JSONField.from_db_value
    monkeypatch.setattr(JSONField, "from_db_value", lambda *arguments: backwards(read(*arguments)))
    differences = {
        url: list(unified_diff(text.splitlines(), again.splitlines(), n=0))[2:8]
        for url, text in pages.items()
        if (again := shown(gm, url)) != text
    }
    assert differences == {}
