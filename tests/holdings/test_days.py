import pytest

from tests.acts import last_act, take_back, take_back_with_dependents
from tests.characters.party import fresh, harm, order
from tests.forms import words


@pytest.fixture
def busy(home):
    home.fund(30)
    home.add("asset", "Mill", income=10)
    home.add("threat", "Host")
    return home.build("Guards", days=3, cost=20, adds="staff", upkeep=4)


def test_the_preview_is_what_is_applied_and_undone(home, gm, brannoch, busy):
    harm(gm, brannoch, damage=5)
    all_records, sheet, lines = home.all_records, fresh(brannoch).document, home.campaign.chronicle.count()
    preview = words(gm.get(gm.url("preview-days"), {"days": 14}))
    assert (home.all_records, home.campaign.day, fresh(brannoch).document) == (all_records, 1, sheet)
    home.advance(14)
    act = last_act(gm)
    happened = [line.text for line in act.chronicle.all()] + [entry.reason for entry in act.ledger.all()]
    assert len(happened) == 8
    assert all(preview.count(text) == happened.count(text) for text in happened)
    assert (home.campaign.day, home.purse, fresh(brannoch).sheet.health) == (15, 22, 12)
    assert all(part in preview for part in ("By day 15", "will hold 22", "7 → 12"))
    home.undo()
    assert (home.all_records, home.purse, fresh(brannoch).document) == (all_records, 10, sheet)
    assert (home.campaign.day, home.campaign.chronicle.standing().count()) == (1, lines)


def test_undoing_is_refused_once_what_was_built_has_changed(home, busy):
    home.advance(7)
    home.edit(f"{busy}-built", count=5)
    assert "would go too: Guards: " in words(home.undo())
    assert (home.campaign.day, home.purse) == (8, 16)


def test_undoing_is_refused_once_the_income_is_spent(home, busy):
    home.advance(7)
    home.move("party", "world", 16)
    assert "A later change depends on it" in words(home.undo())
    assert (home.campaign.day, home.purse, home.all_records[busy].status) == (8, 0, "finished")


def test_undoing_keeps_other_edits(home, busy):
    home.advance(2)
    home.edit(busy, name="Wardens")
    home.undo()
    assert (home.all_records[busy].name, home.all_records[busy].worked) == ("Wardens", 0)


def test_a_weeks_income_goes_back_only_with_its_days(home, gm):
    home.add("asset", "Mill", income=10)
    home.advance(7)
    take_back(gm, home.campaign.ledger.last().act)
    assert (home.campaign.day, home.purse) == (1, 0)


def test_what_was_begun_in_the_days_goes_with_them_and_corrections_stay(home, gm):
    home.fund(5)
    home.advance(5)
    days = last_act(gm)
    wall = home.build("Wall", days=3, cost=5)
    assert "would go too: Work begins on Wall Day 6" in words(home.undo())
    take_back_with_dependents(gm, days)
    assert (home.campaign.day, home.purse, home.all_records[wall].status) == (1, 5, "proposed")
    assert {line.day for line in home.campaign.chronicle.standing()} == {1}


def test_a_nights_rest_is_a_day_of_work(home, gm, brannoch, busy):
    order(gm, "rest").save(kind="night")
    assert (home.campaign.day, home.all_records[busy].worked) == (2, 1)
    home.undo()
    assert (home.campaign.day, home.all_records[busy].worked) == (1, 0)


@pytest.mark.parametrize("days", ["0", "366", "soon", ""])
def test_days_must_be_a_number_up_to_a_year(home, gm, days):
    assert gm.command("advance", days=days).status_code == 422
    assert "By day" not in gm.get(gm.url("preview-days"), {"days": days}).text
