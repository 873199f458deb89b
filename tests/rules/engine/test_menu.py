import pytest

from rules.engine.errors import Illegal, Malformed
from rules.engine.menu import Blank, Choice, Menu, Option, yes_or_no

WHERE = Choice("Where", [Option("Here", {"to": (1, 2)}), Option("There", {"to": (3, 4)})])
OPTIONS = [
    Option("Fly", {"do": "fly"}, objection="No wings."),
    Option("Wait", {"do": "wait"}),
    Option("Move", {"do": "move"}, then=WHERE),
]
MENU = Menu("Turn", "", [Choice("Action", OPTIONS)])
SUGGESTED = {"do": "move", "to": (3, 4), "path": [(2, 3), (3, 4)]}


@pytest.mark.parametrize("picked", [{}, {"0": "move"}, {"0": "move", "0/move": "3:4"}])
def test_agreeing_with_the_suggestion_keeps_all_of_it(picked):
    assert MENU.read(picked, SUGGESTED) == SUGGESTED


def test_another_pick_keeps_none_of_the_suggestion():
    assert MENU.read({"0/move": "1:2"}, SUGGESTED) == {"do": "move", "to": (1, 2)}


def test_picks_under_another_option_are_ignored():
    assert MENU.read({"0": "wait", "0/move": "1:2"}, SUGGESTED) == {"do": "wait"}


def test_the_default_is_never_a_barred_option():
    assert MENU.read({}, {"do": "fly"}) == {"do": "wait"}


def test_a_barred_option_is_refused_with_its_reason():
    with pytest.raises(Illegal, match="No wings"):
        MENU.read({"0": "fly"}, SUGGESTED)


def test_an_unknown_option_is_malformed():
    with pytest.raises(Malformed):
        MENU.read({"0/move": "9:9"}, SUGGESTED)


def test_a_button_overrides_the_suggestion():
    menu = yes_or_no("Well?", "", "Yes", "No")
    assert menu.read({"button": menu.buttons.options[1].key}, {"yes": True}) == {"yes": False}


STAKES = Menu(
    "Stakes",
    "",
    blanks=[
        Blank("terms", "Terms", high=10),
        Blank("mark", "Mark", "number", -2, 9),
        Blank("also", "Also", "ticks", ticks=[("draw", "Draw"), ("stow", "Stow")]),
    ],
)
FILLED = {"terms": "", "mark": 5, "also": ("draw",)}


def test_blanks_are_read_and_keep_the_suggestion_when_not_sent():
    assert STAKES.read({}, FILLED) == FILLED
    typed = {"+terms": " Go   home ", "+mark": "−2", "+also": "\nstow\nfly"}
    assert STAKES.read(typed, FILLED) == {"terms": "Go home", "mark": -2, "also": ("stow",)}
    assert STAKES.read({"+also": ""}, FILLED)["also"] == ()


@pytest.mark.parametrize(("typed", "message"), [({"+terms": "x" * 11}, "10 characters"), ({"+mark": "10"}, "-2 to 9")])
def test_a_blank_names_its_limit(typed, message):
    with pytest.raises(Malformed, match=message):
        STAKES.read(typed, FILLED)
