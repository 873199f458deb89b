from rules.last_war.downtime import money
from tests.freezing.states import FILES, opened, play_on, unpacked


def test_a_haggle_of_the_first_release_sells_its_listed_item_on_the_same_terms():
    (file,) = [file for file in FILES if file.name.startswith("states-3-last-war")]
    state = next(one for one in unpacked(file)["states"] if one["fight"]["agenda"][-1]["step"] == "haggle")
    waiting = opened(state)
    step = waiting.fight.agenda[-1]
    assert (step.deal.buyer, step.deal.black_market, step.deal.value, step.tact) == ("A cellar", True, 6, 10)
    before, after = waiting.board.fighters[step.who], play_on(state).board.fighters[step.who]
    assert (step.deal.thing in before.sheet.things, step.deal.thing in after.sheet.things) == (True, False)
    assert money.gold(after) - money.gold(before) in (75, 150, 225, 300)
