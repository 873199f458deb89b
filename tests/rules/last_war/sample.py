from msgspec.structs import replace

from rules.common.abilities.model import Ability, ActiveEffect, Effect
from rules.common.documents import changed, plain, typed
from rules.last_war.sheet.conditions import CONDITION_NAMES

SECRETS = {"changes", "modifiers"}


def any_edit(random):
    return dict([random.choice([
        ("vitals.resolve", random.randint(0, 9)),
        ("vitals.stamina", 0),
        ("vitals.mana", random.randint(0, 3)),
        ("vitals.hope", random.random() < 0.5),
        ("vitals.dead", random.random() < 0.5),
        ("vitals.fatigue", random.randint(0, 8)),
        ("vitals.corruption", random.randint(0, 3)),
        ("vitals.conditions", [{"name": random.choice(CONDITION_NAMES), "turns": 2, "damage": random.randint(0, 2)}]),
        ("affinities.spirit", 4),
        ("gear.weapon", None),
        ("things", {}),
        ("learning.spells", []),
    ])])  # fmt: skip


def change_secret(foe):
    plate = {"id": "x", "name": "Secret plate", "support": 12}
    secrets = {"gear.armor": plate, "skills.evade": 4, "skills.ward": 12, "skills.block": 4}
    sheet = typed(changed(plain(foe.sheet), secrets), type(foe.sheet))
    foe.sheet = replace(sheet, abilities=(Ability("Kindling", effects=(Effect("weak", "fire"),)),))
    foe.active += (ActiveEffect("Secret ward", effects=(Effect("buffer", amount=5),)),)
    foe.stamina, foe.mana, foe.piety = foe.stamina + 2, foe.mana + 3, 2
