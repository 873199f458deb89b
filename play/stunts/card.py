"""What the GM's card shows beyond its menu: the offer as it stands, and the stunts that were kept."""

from typing import Any, NamedTuple

from campaigns.live.jinja import url
from campaigns.models import Campaign
from characters.belongings.names import CatalogueNames
from play.prompts.menus import Menus
from play.stunts.kept import all_kept, tried_again
from rules.common.stunts.card import StuntCard, with_things_found
from rules.common.stunts.guessing import words_in
from rules.common.stunts.stakes import Stunt
from rules.engine.menu import Fragment
from rules.engine.prompts import Prompt


class KeptOffer(NamedTuple):
    name: str
    summary: str
    fields: dict[str, str]
    """What one click posts."""


def with_catalogue(campaign: Campaign, answer: Fragment) -> Fragment:
    return with_things_found(answer, CatalogueNames(campaign).things_in)


def preview_of(stunt: Stunt) -> str:
    return stunt.objection or stunt.sentence()


def card_context(campaign: Campaign, menus: Menus, prompt: Prompt, card: StuntCard) -> dict[str, Any]:
    """The kept stunts are those that can be tried here, the likest to the description first."""
    board, offers = menus.live.board, []
    said = {word for word in words_in(card.text) if len(word) > 3}
    for kept in sorted(all_kept(campaign), key=lambda kept: -len(said.intersection(words_in(kept.name)))):
        stunt = tried_again(kept, board, board.fighters[card.who], card.text)
        if not stunt.objection:
            fields = {f"{prompt.token}:{name}": value for name, value in card.picks(stunt.terms).items()}
            offers.append(KeptOffer(kept.name, f"{stunt.check_in_words}. {stunt.sentence()}", fields))
    return {
        "kept": offers,
        "kept_url": url("kept-stunts", campaign.pk),
        "preview": preview_of(card.stunt(board, menus.suggested(prompt))),
        "preview_url": url("stunt-preview", campaign.pk),
    }
