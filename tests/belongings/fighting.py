"""An evening's fights. Only the fallen's loot comes into being, and nothing is gained while they last."""

from campaigns.acts.commands import commanding
from play.fights.lookup import open_fight
from rules.common.refereeing.sheet_edits import EditSheet
from tests.belongings.evening import difference, total
from tests.play.test_loot import FELLED, KNIGHTS
from tests.rules.playing import any_picks


def is_fighting(evening):
    return bool(evening.fight and evening.fight.is_open)


def start_a_fight(evening):
    gm = evening.gm
    gm.command("encounters")
    encounter = evening.campaign.encounters.order_by("pk").last()
    gm.command("add-foes", encounter.pk, KNIGHTS[evening.system.id][0], count=1)
    evening.expect(gm.command("start-fight", encounter.pk), {})


def _move(evening, route, *ids, **values):
    """What it does to the fighters belongs to the fight's first act, and the loot to the act that ends it."""
    fight, before = evening.fight, evening.held
    response = evening.gm.command(route, fight.pk, *ids, **values)
    evening.expect(response, fight=fight)
    # A fighter can pick up what they dropped.
    so_far = total(evening.moved[fight.act_id], difference(evening.held, before) if not is_fighting(evening) else {})
    gains = [owner for (owner, _), count in so_far.items() if count > 0]
    assert not {"party", *evening.players}.intersection(gains)


def play_on(evening):
    for _ in range(4):
        if is_fighting(evening):
            live = open_fight(evening.campaign, evening.fight.pk).live
            prompt, picks = live.prompts[0], {}
            for place, choice in enumerate(prompt.question.menu(live.board).choices if prompt.question else ()):
                picks |= any_picks(choice, f"{prompt.token}:{place}", evening.random)
            _move(evening, "answer", token=prompt.token, **picks)


def undo(evening):
    if fight := evening.fight:
        _move(evening, "undo", stamp=fight.stamp)


def redo(evening):
    _move(evening, "redo", stamp=evening.fight.stamp)


def win(evening):
    with commanding(evening.campaign.pk) as campaign:
        gm = campaign.act.by = campaign.members.get(pk=evening.gm.member.pk)
        resolver = open_fight(campaign, evening.fight.pk)
        for piece in sorted(resolver.live.board.pieces.keys() - evening.players.keys()):
            resolver.interject(EditSheet(piece, FELLED[evening.system.id]))
        resolver.commit(gm)
    evening.expect(evening.gm.visit("acts"), fight=evening.fight)
    if is_fighting(evening):
        _move(evening, "ruling", "end", winner="party")
