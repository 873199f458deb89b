"""Abilities in words.

`names` is whatever the system can't name: the GM's own conditions and foes by id, and what `check_names` gives.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from msgspec.structs import replace

from rules.common.abilities.kinds import Kind
from rules.common.abilities.model import Ability, Duration, Effect, Save
from rules.common.abilities.system_abilities import SystemAbilities
from rules.common.fields import titled
from rules.common.wording import article_for, capitalized, counted, figure, in_a_list, signed, with_article

Names = Mapping[str, str]
Rules = SystemAbilities[Any, Any]

WHENS = {
    "always": "Always",
    "use": "When used",
    "action": "As an action",
    "reaction": "As a reaction",
    "hit": "On a hit",
    "wounding_hit": "On a hit that wounds",
    "being_hit": "On being hit",
    "round": "Each round",
    "below": "On being hurt badly",
    "falling": "On falling",
    "ally_falling": "When an ally falls",
}
PROMPTS = {"attacked": "being attacked", "being_hit": "being hit", "ally_being_hit": "an ally being hit"}
SHOWINGS = {"double": "a double", "highest": "their highest", "lowest": "their lowest"}
RENEWALS = {
    "round": "a round",
    "fight": "a fight",
    "rest": "between rests",
    "long_rest": "between nights' rests",
    "day": "a day",
}
_OTHER_PARTIES = {"being_hit": "the attacker", "reaction": "the attacker", "ally_falling": "that ally"}
_PHRASES = {
    "harm": ("takes {amount} {about} damage", "deals {amount} {about} damage to {whom}"),
    "heal": ("regains {amount} health", "restores {amount} health to {whom}"),
    "condition": ("becomes {about}", "makes {whom} {about}"),
    "own condition": ("gains the condition {about}", "gives {whom} the condition {about}"),
    "cure": ("stops being {about}", "stops {whom} being {about}"),
    "own cure": ("is rid of {about}", "rids {whom} of {about}"),
    "modifier": ("gets {signed} to {about}", "gives {whom} {signed} to {about}"),
    "reroll": ("rerolls a failure on {about}", "lets {whom} reroll a failure on {about}"),
    "push": ("is pushed back {squares}", "pushes {whom} back {squares}"),
    "extra_action": ("takes an extra action", "gives {whom} an extra action"),
    "summon": ("summons {creatures}", "summons {creatures} beside {whom}"),
    "form": ("turns into {creatures}", "turns {whom} into {creatures}"),
    "remind": ("reminds the GM{words}", "reminds the GM about {whom}{words}"),
}
"""When it falls on the user, and when on others."""
_ANY_KIND = ("gets {title} {brackets}", "gives {whom} {title} {brackets}")


def check_names(skills: Names, difficulties: Names) -> dict[str, str]:
    """The part of `names` for rolls to resist."""
    parts = ("skill", skills), ("difficulty", difficulties)
    return {f"{part}:{key}": name.partition(" (")[0] for part, names in parts for key, name in names.items()}


def sentence(ability: Ability, rules: Rules, names: Names | None = None, *, gm: bool = True) -> str:
    """Without its name. Only a GM is given the words of a reminder.

    >>> sentence(Ability(when="being_hit", on="target", effects=(Effect("harm", dice="1d4"),)), SystemAbilities())
    'On being hit, deals 1d4 damage to the attacker.'
    """
    names = names or {}
    opening = ", ".join(_circumstances(ability, rules, names))
    deeds = in_a_list(list(_deeds(ability, rules, names, gm)), ", and ") or "does nothing"
    clauses = [", ".join(filter(None, [opening, deeds])), _resisting(ability, names), _how_often(ability)]
    words = capitalized("; ".join(filter(None, clauses)))
    return words if words.endswith((".”", "!”", "?”")) else f"{words}."


def summary(abilities: Iterable[Ability]) -> str:
    """A short line that needs no system: each one's name, or else what it does. It gives no secret away.

    >>> summary([Ability("Thorns"), Ability(when="hit", effects=(Effect("harm", "fire", 1, "1d6"),))])
    'Thorns; on a hit: 1d6+1 fire damage'
    """
    return capitalized("; ".join(one.name or _in_brief(one) for one in abilities))


def amount_in_words(effect: Effect) -> str:
    """
    >>> amount_in_words(Effect("harm", amount=-1, dice="2d6")), amount_in_words(Effect("heal", amount=3))
    ('2d6−1', '3')
    """
    if not effect.dice:
        return figure(effect.amount)
    return effect.dice + signed(effect.amount) if effect.amount else effect.dice


def read_amount(text: str) -> tuple[str, int]:
    """The dice, and the number that is added to them. What is neither is left as dice, for their reader to refuse.

    >>> [read_amount(text) for text in ("2d6 − 1", "+3", "", "d4+d6")]
    [('2d6', -1), ('', 3), ('', 0), ('d4+d6', 0)]
    """
    text = text.replace("−", "-").replace("–", "-")
    if parts := re.fullmatch(r"([-+]?) *([0-9]*)", text):
        return "", int(parts[1] + (parts[2] or "0"))
    if parts := re.fullmatch(r"([0-9]*[dD][0-9]+) *([-+]) *([0-9]+)", text):
        return parts[1], int(parts[2] + parts[3])
    return text, 0


def duration_in_words(lasts: Duration, names: Names | None = None) -> str:
    """
    >>> duration_in_words(Duration("rounds", 3)), duration_in_words(Duration("minutes", 120))
    ('for 3 rounds', 'for 2 hours')
    """
    match lasts.ends:
        case "rounds":
            return "for this round" if lasts.count == 1 else f"for {lasts.count or '…'} rounds"
        case "minutes" if lasts.count:
            units = (24 * 60, "day"), (60, "hour"), (1, "minute")
            return next(f"for {counted(lasts.count // size, unit)}" for size, unit in units if not lasts.count % size)
        case "roll":
            return f"until shaken off with {_roll(lasts.save, names or {}) if lasts.save else 'a roll'}"
    return {"fight": "until the fight ends", "rest": "until a rest", "never": "until it is ended"}.get(lasts.ends, "")


def may_be_about_nothing(kind: Kind) -> bool:
    """Harm needs no type, and a reroll can be of any roll."""
    return kind.about in ("", "harm_type", "roll") or (not isinstance(kind.about, str) and "" in kind.about)


def names_for_about(kind: Kind, rules: Rules) -> Names:
    """The system's part of what an effect of this kind can be about."""
    if not isinstance(kind.about, str):
        return kind.about
    lists = {"harm_type": rules.harm_types, "condition": rules.conditions, "modifier": rules.modifiers}
    return (lists | {"roll": rules.rolls}).get(kind.about, {})


def _circumstances(ability: Ability, rules: Rules, names: Names) -> Iterator[str]:
    if ability.when == "reaction":
        yield f"as a reaction to {PROMPTS[ability.reacts_to]}"
    elif ability.when == "below":
        yield f"on dropping to {'half' if ability.share == 50 else f'{ability.share}%'} health or less"
    elif ability.when != "always":
        yield WHENS[ability.when].lower()
    if ability.dice_show:
        yield f"{'when' if ability.when == 'always' else 'if'} the dice show {SHOWINGS[ability.dice_show]}"
    if ability.when_down:
        yield "even while down"

    def named(condition: str) -> str:
        return rules.conditions.get(condition) or names.get(condition) or _readable(condition)

    if ability.only_while:
        yield f"while {named(ability.only_while)}"
    stops = [named(ability.unless)] if ability.unless else []
    stops += [f"just hurt by {ability.stopped_by} damage"] if ability.stopped_by else []
    if stops:
        yield f"unless {' or '.join(stops)}"


def _whom(ability: Ability) -> str:
    within = f"within {ability.range} feet" if ability.range else "within reach"
    match ability.on:
        case "target" if ability.when == "action":
            return f"someone {within}"
        case "target":
            other = _OTHER_PARTIES.get(ability.when, "the target")
            return f"{other} (if {within})" if ability.range else other
        case "allies" | "enemies":
            return f"{ability.on} {within}"
        case "area" if ability.shape != "burst":
            return f"everyone in {article_for(ability.size)} {ability.size}-foot {ability.shape}"
        case "area" if ability.range:
            return f"everyone within {ability.size} feet of a spot up to {ability.range} feet away"
        case "area":
            return f"everyone else within {ability.size} feet"
    return ""


def _deeds(ability: Ability, rules: Rules, names: Names, gm: bool) -> Iterator[str]:
    whom, last_verb = _whom(ability), ""
    for effect in sorted(ability.effects, key=lambda one: one.on_self):
        kind = rules.kinds.get(effect.does)
        if kind and kind.stays and effect.lasts.ends == "now" and ability.when not in ("always", "use"):
            effect = replace(effect, lasts=Duration("rounds", 1))
        deed = _deed(effect, "" if effect.on_self else whom, rules, names, gm)
        # "Gets +1 to Clash, and +1 to Press" needs its verb only once.
        yield deed.removeprefix(last_verb)
        verb = next((one for one in ("gets ", "has ", f"gives {whom} ") if deed.startswith(one)), "")
        last_verb, whom = "gives them " if verb.startswith("gives") else verb, whom and "them"


def _deed(effect: Effect, whom: str, rules: Rules, names: Names, gm: bool) -> str:
    kind = rules.kinds.get(effect.does) or Kind(titled(effect.does))
    known = names_for_about(kind, rules)
    about = known.get(effect.about) or names.get(effect.about) or _readable(effect.about)
    amount = amount_in_words(effect)
    is_own_condition = effect.does in ("condition", "cure") and effect.about not in known
    phrases = kind.phrases or _PHRASES.get(f"own {effect.does}" if is_own_condition else effect.does, _ANY_KIND)
    if effect.does == "harm":
        about = about.lower()
    details = ", ".join(filter(None, [about, amount if kind.amount else ""]))
    words = phrases[bool(whom)].format(
        s="" if amount_in_words(effect) == "1" else "s",
        whom=whom,
        title=kind.title,
        amount=amount,
        signed=amount if effect.dice else signed(effect.amount),
        about=about or ("any roll" if kind.about == "roll" else "" if may_be_about_nothing(kind) else "…"),
        brackets=details and f"({details})",
        squares=counted(effect.amount, "square"),
        creatures=_creatures(effect, names),
        words=f": “{effect.words}”" if gm and effect.words else "",
    )
    if kind.recurs and effect.lasts.ends != "now":
        words += " each round"
    elif effect.does == "condition" and kind.amount and effect.amount and not is_own_condition:
        unit = kind.amount.lower().partition(",")[0]
        words += f" (tier {effect.amount})" if unit == "tier" else f" ({effect.amount} {unit})"
    return " ".join(f"{words} {duration_in_words(effect.lasts, names)}".split())


def _creatures(effect: Effect, names: Names) -> str:
    name = names.get(effect.about)
    if effect.does == "summon" and (effect.dice or effect.amount > 1):
        return f"{amount_in_words(effect)} × {name}" if name else f"{amount_in_words(effect)} creatures"
    return with_article(name or "creature")


def _roll(save: Save, names: Names) -> str:
    skill = names.get(f"skill:{save.skill}") or titled(save.skill)
    return f"{skill} ({names.get(f'difficulty:{save.difficulty}') or f'difficulty {figure(save.difficulty)}'})"


def _resisting(ability: Ability, names: Names) -> str:
    if not ability.save:
        return ""
    if not ability.halves:
        return f"a roll of {_roll(ability.save, names)} resists it"
    has_more = any(one.does != "harm" and not one.on_self for one in ability.effects)
    return f"a roll of {_roll(ability.save, names)} halves the damage{' and resists the rest' if has_more else ''}"


def _how_often(ability: Ability) -> str:
    times = {1: "once", 2: "twice"}.get(ability.uses, f"{ability.uses} times")
    limits = [f"{times} {RENEWALS[ability.renews]}"] if ability.uses else []
    if ability.every > 1:
        limits.append(f"at most once every {ability.every} rounds")
    return ", and ".join(limits)


def _readable(key: str) -> str:
    """Without the random ending of an id that a GM's entry has."""
    return re.sub(r"-[0-9a-f]{6}$", "", key).replace("_", " ").replace("-", " ")


def _in_brief(ability: Ability) -> str:
    effects = ", ".join(map(_effect_in_brief, ability.effects))
    return effects if ability.when in ("always", "use") else f"{WHENS[ability.when].lower()}: {effects}"


def _effect_in_brief(effect: Effect) -> str:
    about, amount = _readable(effect.about), amount_in_words(effect) if effect.amount or effect.dice else ""
    briefs = {
        "harm": f"{amount} {about} damage",
        "heal": f"heals {amount}",
        "condition": about,
        "cure": f"ends {about}",
        "modifier": f"{about} {signed(effect.amount)}",
        "summon": "a summons",
        "form": "a change of form",
        "remind": "as the GM rules",
        "light": f"{amount} ft of light",
        "finds": f"finds what is hidden within {amount} ft",
        "opens": f"opens a fastened door within {amount} ft",
        "disarms": f"disarms known traps within {amount} ft",
        "senses": f"senses creatures within {amount} ft",
    }
    lasts = duration_in_words(effect.lasts) if effect.lasts.ends not in ("roll", "never") else ""
    return " ".join(f"{briefs.get(effect.does, f'{_readable(effect.does)} {about} {amount}')} {lasts}".split())
