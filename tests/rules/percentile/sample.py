from rules.common.documents import changed, plain, typed

SECRETS = {"changes", "modifiers", "Damage", "Wounds lost"}


def any_edit(random):
    return dict([random.choice([
        ("vitals.wounds", random.randint(0, 9)),
        ("vitals.life", random.choice(["conscious", "unconscious", "dead"])),
        ("vitals.advantage", random.randint(0, 6)),
        ("vitals.stunned", random.randint(0, 2)),
        ("vitals.prone", random.random() < 0.5),
        ("vitals.injuries", [{"name": "Ruin", "location": random.choice(["right_arm", "head"]), "harm": "useless"}]),
        ("characteristics.toughness", random.randint(0, 60)),
        ("gear.weapons", []),
    ])])  # fmt: skip


def change_secret(foe):
    plate = {"id": "x", "name": "Secret plate", "points": 9}
    secrets = {"gear.armour": [plate], "advances.melee": 77, "advances.ranged": 77, "advances.dodge": 3}
    foe.sheet = typed(changed(plain(foe.sheet), secrets), type(foe.sheet))
    foe.advantage += 1
    foe.difficulty += 10
