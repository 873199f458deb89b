from tests.characters.party import section
from tests.forms import OpenForm, words
from tests.things import add_thing, thing


def test_the_ledger_doesnt_tell_what_is_on_anothers_closed_sheet(gm, player, friend, brannoch):
    OpenForm(gm, gm.url("settings")).save(open_sheets="")
    add_thing(gm, brannoch, "Stolen seal")
    section(player, brannoch, "belongings").save({"profile.purse": 7341})
    add_thing(player, brannoch, "Rope")
    thing(player, brannoch, "Rope").save(give="party")

    def told(visitor):
        pages = words(visitor.visit("treasury")), visitor.visit("ledger-csv").getvalue().decode()
        return [[text in page for text in ("Stolen seal", "7341", "puts Rope in the stash")] for page in pages]

    assert told(gm) == told(player) == [[True, True, True]] * 2
    assert told(friend) == [[False, False, True]] * 2
