def any_edit(random):
    return {"vitals.resolve": random.randint(1, 8)}


def change_secret(foe):
    foe.mana += 1
