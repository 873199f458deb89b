"""A board's prompts as one member's forms."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import msgspec
from django.utils.html import format_html_join
from django.utils.safestring import SafeString
from msgspec.structs import asdict

from campaigns.models import Member
from play.controllers import Controllers
from rules.common.consequences import HasStakes
from rules.engine.bag import Bag
from rules.engine.live import Live
from rules.engine.menu import Blank, Choice, Fragment, Menu, Option
from rules.engine.prompts import Prompt
from rules.engine.steps import Question


def _blanks(blanks: Sequence[Blank], name: str, suggested: Fragment) -> list[dict[str, Any]]:
    empty = {"text": "", "number": 0, "ticks": ()}
    return [
        asdict(blank) | {"name": f"{name}+{blank.key}", "value": suggested.get(blank.key, empty[blank.kind])}
        for blank in blanks
    ]


@dataclass
class MenuOption:
    option: Option
    id: str
    checked: bool
    then: "Picker | None"
    blanks: list[dict[str, Any]]

    @property
    def path(self) -> str:
        return " ".join(f"{x},{y}" for x, y in self.option.path)


@dataclass
class Picker:
    name: str
    label: str
    offers: list[MenuOption]
    barred: list[Option]

    @classmethod
    def of(cls, choice: Choice, name: str, suggested: Fragment) -> "Picker":
        default, offers = choice.default(suggested), []
        for option in choice.offered:
            id = f"{name}/{option.key}"
            then = cls.of(option.then, id, suggested) if option.then else None
            offers.append(MenuOption(option, id, option is default, then, _blanks(option.blanks, id, suggested)))
        return cls(name, choice.label, offers, [option for option in choice.options if option.objection])

    @property
    def is_squares(self) -> bool:
        return bool(self.offers[0].option.path)

    @property
    def squares(self) -> SafeString:
        """The squares as a list's options. There can be hundreds, which a template would be slow to go through."""
        rows = ((one.option.key, one.path, " selected" if one.checked else "", one.option.label) for one in self.offers)
        return format_html_join("", '<option value="{}" data-path="{}"{}>{}</option>', rows)

    @property
    def suggested_first(self) -> list[MenuOption]:
        return sorted(self.offers, key=lambda offer: not offer.checked)


@dataclass
class PromptPart:
    """One prompt of a form."""

    token: str
    owner: str
    name: str
    menu: Menu | None = None
    pickers: list[Picker] = field(default_factory=list)
    buttons: Picker | None = None
    blanks: list[dict[str, Any]] = field(default_factory=list)
    rolls: list[dict[str, Any]] = field(default_factory=list)
    types_dice: bool = False
    question: Question[Any, Any] | None = None


@dataclass
class PromptForm:
    parts: list[PromptPart]
    is_own: bool

    @property
    def token(self) -> str:
        return self.parts[0].token

    @property
    def title(self) -> str:
        first = self.parts[0]
        return first.menu.title if first.menu else first.rolls[0]["roll"].title

    @property
    def has_boxes(self) -> bool:
        """Whether dice can be typed into it."""
        return not self.is_own or any(part.types_dice for part in self.parts)

    @property
    def is_draw(self) -> bool:
        """Whether it is for tokens, and not dice."""
        return any(isinstance(item["roll"].source, Bag) for item in self.parts[0].rolls)

    @property
    def is_batch(self) -> bool:
        return len(self.parts) > 1


def _name(live: Live[Any], id: str) -> str:
    piece = live.board.pieces.get(id)
    return piece.name if piece else ""


def _part(live: Live[Any], prompt: Prompt, controllers: Controllers) -> PromptPart:
    part = PromptPart(
        prompt.token,
        prompt.owner,
        "" if prompt.question and not prompt.question.is_personal else _name(live, prompt.owner),
        types_dice=controllers.types_dice(prompt.owner),
        question=prompt.question,
    )
    if prompt.question is None:
        step = live.fight.agenda[-1]
        part.rolls = [
            {
                "roll": roll,
                "against": _name(live, roll.against),
                "boxes": roll.source.boxes(),
                "stakes": step.stakes_of(live.board, roll) if isinstance(step, HasStakes) else "",
            }
            for roll in prompt.rolls.values()
        ]
        return part
    menu = part.menu = prompt.question.menu(live.board)
    suggested = live.suggestion(prompt.question)
    part.pickers = [
        Picker.of(choice, f"{prompt.token}:{place}", suggested) for place, choice in enumerate(menu.choices)
    ]
    part.blanks = _blanks(menu.blanks, f"{prompt.token}:", suggested)
    part.buttons = Picker.of(menu.buttons, f"{prompt.token}:button", suggested) if menu.buttons else None
    return part


def forms_for(
    member: Member,
    live: Live[Any],
    controllers: Controllers,
    is_automatic: Callable[[Prompt], bool] = lambda prompt: False,
    parts: dict[str, PromptPart] | None = None,
) -> list[PromptForm]:
    """All of a member's own prompts in one form, then for a GM a form in each other player's place.

    `parts` keeps what has been laid out, by token, for the next member.
    """
    parts = {} if parts is None else parts
    asked = [
        prompt
        for prompt in live.prompts
        if (member.is_gm or controllers.is_own(member, prompt.owner)) and not is_automatic(prompt)
    ]
    parts |= {prompt.token: _part(live, prompt, controllers) for prompt in asked if prompt.token not in parts}
    own = [parts[prompt.token] for prompt in asked if controllers.is_own(member, prompt.owner)]
    others = [parts[prompt.token] for prompt in asked if not controllers.is_own(member, prompt.owner)]
    stand_ins = [PromptForm([part], is_own=False) for part in others]
    return [PromptForm(own, is_own=True), *stand_ins] if own else stand_ins


def sealed_answers_for(
    member: Member, live: Live[Any], controllers: Controllers, is_piloted: Callable[[str], bool]
) -> list[dict[str, Any]]:
    """The answers that are in from this member's own side. The other side's stay sealed, from the GM too."""
    shown = []
    for sealed in live.sealed:
        owner = sealed.question.owner
        is_own = controllers.is_own(member, owner) and not is_piloted(owner)
        if is_own or (member.can_play and not member.is_gm and owner in controllers.characters):
            text = sealed.question.menu(live.board).describe(msgspec.to_builtins(sealed.answer))
            text = "(sealed from you as GM)" if member.watched_by else text
            shown.append({"token": sealed.token, "name": _name(live, owner), "text": text, "is_own": is_own})
    return shown


def names_awaited(live: Live[Any], controllers: Controllers) -> list[str]:
    """Who the table is waiting for. Foes go under "the GM", since which of them has a choice is a secret."""
    names = [
        _name(live, prompt.owner) if controllers.controller_id(prompt.owner) else "the GM" for prompt in live.prompts
    ]
    return list(dict.fromkeys(names))
