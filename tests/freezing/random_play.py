"""Seeded play that tries everything: any answer, typed dice, the GM's rulings, and procedures between fights."""

from contextlib import suppress
from random import Random

from msgspec.structs import replace

from rules.common.documents import changed, plain, typed
from rules.common.holdings.records import Quest
from rules.common.holdings.trade import Deal, HarvestSource, Surroundings
from rules.common.passing_time import PassTime
from rules.common.refereeing import rulings
from rules.common.refereeing.arrivals import Arrive, Resume
from rules.common.refereeing.sheet_edits import EditSheet
from rules.common.setup import ON_CALL
from rules.common.stunts.steps import Improvise
from rules.engine.errors import Refused
from rules.engine.live import Live
from rules.engine.maps import BattleMap, square_name
from tests.rules.playing import answer_at_random, follow_suggestion

_USUAL_RULINGS = [rulings.MOVE, rulings.END, *rulings.STAGING]
"""Any system can store these, even one that doesn't offer them."""


def _any_value(field, system, sources, random):
    if field.kind == "rows":
        return [_any_values(field.columns, system, sources, random)]
    if field.kind == "entry":
        choices = [plain(entry) for entry in system.starter_entries() if entry.kind == field.source]
    elif field.kind == "choice":
        choices = [value for value, _ in field.choices or sources.get(field.source, ())]
    elif field.kind == "number":
        low = max(field.low or 0, 0)
        choices = range(low, min(field.high or 99, low + 9) + 1)
    elif field.kind == "flag":
        choices = [True, False]
    else:
        choices = [square_name((random.randrange(8), random.randrange(8)))]
    if field.many:
        return random.sample(choices, min(len(choices), random.randint(1, 2)))
    return random.choice(choices) if choices else None


def _any_values(fields, system, sources, random):
    filled = [field for field in fields if field.default is None or field.source or random.random() < 0.4]
    return changed({}, {field.path: _any_value(field, system, sources, random) for field in filled})


def any_order(system, orders, board, random):
    order, who = random.choice(orders), random.choice(list(board.pieces))
    values = _any_values(order.fields, system, system.picks(board, who), random)
    return typed(values | ({"who": who} if "who" in values else {}), order.step)


def _interject(live, step):
    live.interject(step)
    try:
        live.step()
    except Refused:
        live.skip()


def _answer(live, random):
    prompt = random.choice(live.prompts)
    if prompt.rolls and random.random() < 0.5:
        live.roll(prompt.token, [roll.source.draw(random) for roll in prompt.rolls.values()])
    elif random.random() < 0.5:
        answer_at_random(live, prompt, random)
    else:
        follow_suggestion(live, prompt)


def _advance(live):
    try:
        live.advance()
    except Refused:
        live.skip()
        _advance(live)


def _any_interruption(sample, live, newcomer, random):
    system, who, luck = sample.rules, random.choice(list(live.board.pieces)), random.random()
    if luck < 0.15:
        return EditSheet(who, sample.any_edit(random))
    if luck < 0.22:
        return Improvise(live.prompts[0].owner, "A leap from the table")
    if luck < 0.25:
        return Arrive(newcomer)
    if luck < 0.3:
        return any_order(system, _USUAL_RULINGS, live.board, random)
    return any_order(system, system.rulings, live.board, random)


def play_a_fight(sample, seed):
    random, system = Random(seed), sample.rules
    setup = sample.setup(random)
    last = setup.entrants[-1]
    waves = replace(last, id="late", wave=2, hidden=True), replace(last, id="called", wave=ON_CALL, alias="A shape")
    setup = replace(setup, entrants=(*setup.entrants, *waves), mapless=setup.mapless or seed % 5 == 4)
    live = system.play(setup, random, lambda owner: True)
    for _ in range(150):
        _advance(live)
        if live.is_over or not live.prompts:
            break
        with suppress(Refused):
            if live.board.pieces and random.random() < 0.2:
                _interject(live, _any_interruption(sample, live, replace(last, id="newcomer"), random))
            else:
                _answer(live, random)
    if live.is_over:
        _interject(live, Resume())


def _surroundings(system, random):
    wares = [entry for entry in system.starter_entries() if entry.kind in system.economy.goods]
    return Surroundings(
        {"fair": "The fair"},
        {"seam": HarvestSource("A seam", "Iron", 1, 1, 9, 1), "boar": HarvestSource("A boar", "Hide", 1, 1, None)},
        {entry.id: (entry.kind, plain(entry)) for entry in random.sample(wares, min(len(wares), 8))},
    )


def _unordered_steps(system, board):
    """Those that the holdings, the clock and the making of a character begin."""
    economy, whom = system.economy, tuple(board.pieces)
    steps = [section.roll(whom[0]) for section in system.sections(system.sheet({})) if section.roll]
    steps += [economy.days_at_home(whom, 2), economy.time_passing(whom, 90), economy.work(whom[0], economy.usual_mark)]
    steps += [economy.quest_done(whom, Quest(id="errand", name="An errand")), economy.windfall(board, whom[0])]
    for thing in system.gear.everything(board.pieces[whom[0]].sheet)[:1]:
        steps.append(economy.haggle(whom[0], Deal(thing.key, 1, None, "A pedlar")))
    return [step for step in (*steps, PassTime(whom, 90)) if step]


def play_between_fights(sample, seed):
    random, system = Random(seed), sample.rules
    setup = sample.setup(random)
    party = tuple(replace(one, purse=5000) for one in setup.entrants if one.side == "party")
    setup = replace(setup, map=BattleMap(40, 40), entrants=party)
    live = Live(system.codec, setup.map, system.interlude(setup, []), random, lambda owner: True)
    live.board.surroundings = _surroundings(system, random)
    for _ in range(40):
        with suppress(Refused):
            if random.random() < 0.1:
                live.interject(random.choice(_unordered_steps(system, live.board)))
            else:
                live.interject(any_order(system, system.procedures, live.board, random))
        for _ in range(30):
            _advance(live)
            if live.prompts:
                with suppress(Refused):
                    _answer(live, random)
        live.fight.agenda, live.fight.gathered = [], {}
