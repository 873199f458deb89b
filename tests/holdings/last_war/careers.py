from rules.registry import SYSTEMS
from tests.characters.party import fresh
from tests.forms import OpenForm

STARTERS = SYSTEMS["last-war"].starters


def purse(character):
    return fresh(character).profile.purse


def career(character):
    return fresh(character).sheet.career


def switch_on(gm, switch):
    OpenForm(gm, gm.url("settings")).save(switches=[switch])
