from rules.common.documents import changed, plain, typed

SECRETS = {"changes", "modifiers", "Damage"}


def any_edit(random):
    return dict([random.choice([
        ("vitals.health", random.randint(0, 9)),
        ("vitals.life", random.choice(["up", "fighting_on", "unconscious", "stable", "dead"])),
        ("vitals.impaired", random.randint(0, 3)),
        ("vitals.exhausted", random.randint(0, 1)),
        ("vitals.prone", True),
        ("tiers.endurance", random.randint(1, 6)),
        ("gear.weapon", None),
        ("gear.shield", None),
        ("spells", []),
    ])])  # fmt: skip


def change_secret(foe):
    secrets = {"gear.armor": {"id": "x", "name": "Secret plate", "mundane": 9}, "tiers.strength": 9, "magan": 77}
    foe.sheet = typed(changed(plain(foe.sheet), secrets), type(foe.sheet))
    foe.wear += 1
    if not foe.now.shown:
        foe.now.speed = "slow"
