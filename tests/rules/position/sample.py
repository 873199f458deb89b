from rules.common.documents import changed, plain, typed

SECRETS = {"changes", "modifiers"}


def any_edit(random):
    return dict([random.choice([
        ("vitals.wounds", random.randint(0, 4)),
        ("vitals.fatigue", random.randint(0, 15)),
        ("vitals.armor", random.choice(["intact", "damaged", "broken"])),
        ("vitals.shield_used", random.random() < 0.5),
        ("vitals.dead", random.random() < 0.3),
        ("prowess.rank", random.choice(["untrained", "master"])),
        ("nature.wound_capacity", random.randint(1, 5)),
        ("gear.shield", None),
        ("skills", []),
        ("bag", {"id": "small", "name": "Small", "rows": [{"value": 2, "count": 5}]}),
    ])])  # fmt: skip


def change_secret(foe):
    rows = [row | {"value": 9} for row in plain(foe.sheet.bag.rows)]
    secrets = {"bag.rows": rows, "nature.attack_power": 9, "nature.fatigue_capacity": 20, "reserve": 7}
    foe.sheet = typed(changed(plain(foe.sheet), secrets), type(foe.sheet))
    foe.fatigue += 1
    foe.armor = "broken"
