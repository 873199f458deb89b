from rules.common.documents import changed, plain, typed

SECRETS = {"changes", "modifiers", "Resilience", "Must not roll above"}


def any_edit(random):
    return dict([random.choice([
        ("vitals.health", random.randint(0, 9)),
        ("vitals.life", random.choice(["alive", "bleeding", "stable", "dead"])),
        ("vitals.fatigue", random.randint(0, 6)),
        ("vitals.conditions", random.sample(["prone", "blind", "restrained", "dazed", "slowed", "chilled"], 2)),
        ("attributes.toughness", random.randint(2, 12)),
        ("gear.bow", None),
        ("workings", []),
        ("perks", []),
    ])])  # fmt: skip


def change_secret(foe):
    secrets = {"gear.armour": {"id": "x", "name": "Secret plate", "armor": 9}, "attributes.charm": 2}
    foe.sheet = typed(changed(plain(foe.sheet), secrets), type(foe.sheet))
    foe.strain += 1
    foe.lingering_fatigue += 1
    foe.leader = not foe.leader
