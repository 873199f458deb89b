"""Ways of playing a live fight in a test."""

from random import Random

from rules.common.documents import plain
from rules.common.things import Thing, stacked

MOST_COMMANDS = 5000


def things_of(system, *ids):
    """A sheet's `things`, with one of each starter entry for each time that it is named."""
    return plain(stacked(Thing.of(system.starters[id]) for id in ids))


def key_of(system, id):
    return Thing.of(system.starters[id]).key


class Staged:
    """A fight on the live table, with every die typed in. Each system's tests add their own words for playing it."""

    def __init__(self, system, setup):
        self.live = system.play(setup, Random(0), lambda owner: True)

    def __getitem__(self, id):
        return self.board.fighters[id]

    @property
    def board(self):
        return self.live.board

    @property
    def prompt(self):
        return self.live.prompts[0]


def follow_suggestion(live, prompt):
    if prompt.question:
        live.pick(prompt.token, {})
    else:
        live.roll(prompt.token)


def any_picks(choice, name, random):
    option = random.choice(choice.offered)
    return {name: option.key} | (any_picks(option.then, f"{name}/{option.key}", random) if option.then else {})


def answer_at_random(live, prompt, random):
    """Anything that the menu offers."""
    if not prompt.question:
        live.roll(prompt.token)
        return
    menu = prompt.question.menu(live.board)
    named = {str(place): choice for place, choice in enumerate(menu.choices)} | (
        {"button": menu.buttons} if menu.buttons else {}
    )
    live.pick(
        prompt.token,
        {key: value for name, choice in named.items() for key, value in any_picks(choice, name, random).items()},
    )


def pauses(live):
    """Yields the fight at each pause, until it is over."""
    for _ in range(MOST_COMMANDS):
        live.advance()
        if live.is_over:
            return
        assert live.prompts, "the fight is stuck"
        yield live
    raise AssertionError("the fight didn't finish")


def play_out(live):
    for _ in pauses(live):
        follow_suggestion(live, live.prompts[0])
    return live
