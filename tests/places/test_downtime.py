"""Resting and trading without leaving a place."""

import re

from campaigns.acts.commands import commanding
from characters.belongings.moving import move
from characters.ledger import WORLD
from rules.common.things import Thing
from tests.forms import OpenForm
from tests.places.delves import Delve

ROPE = Thing("Silk rope")


def test_the_party_rests_trades_and_walks_on(gm, player, friend):
    delve = Delve(gm, {player: ("brannoch", (2, 3)), friend: ("brannoch", (3, 3))})
    giver, clock = delve.heroes[player], delve.campaign.clock
    (rest,) = re.findall(r'hx-get="([^"]+/party/do/rest/)"', gm.visit("place-procedures").text)
    assert OpenForm(gm, rest).send(kind="night").status_code < 300
    assert delve.campaign.clock > clock

    with commanding(giver.campaign_id) as campaign:
        move(campaign, WORLD, giver.piece, things=[ROPE])
    assert player.url("own-sheet") in delve.page(player)
    assert player.command("thing", giver.pk, ROPE.key, give=delve.piece(friend), count=1).status_code < 300
    assert ROPE.key in delve.visit.characters[delve.piece(friend)].sheet.things

    delve.walk(player, (5, 5))
    delve.send(gm, "undo-in-place")
    assert delve.at(player) == (2, 3)
    assert delve.campaign.clock > clock
    assert ROPE.key in delve.visit.characters[delve.piece(friend)].sheet.things


def test_the_gms_tools_in_a_place_can_be_searched_and_offer_what_applies(gm, player, friend):
    delve = Delve(gm, {player: ("brannoch", (2, 3)), friend: ("brannoch", (3, 3))})

    def found(search):
        return re.findall(r">([^<]+)</(?:button|a)>", gm.get(f"{gm.url('place-tools')}?q={search}").text)

    assert found("RES") == ["Reset this place", "Rest"]
    assert found("nobody+follows") == []
    delve.send(gm, "follow", piece=delve.piece(friend), leader=delve.piece(player))
    assert found("nobody+follows") == ["Nobody follows"]
