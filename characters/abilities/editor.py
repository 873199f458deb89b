"""The editor's dialog. One address lists a holder's abilities, and with `?edit=` has the form for one.

A stored ability is named by its fingerprint, so that one which has changed meanwhile is never written over.
"""

import json
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.text import slugify
from msgspec.structs import replace

from campaigns.models import Campaign, Member
from campaigns.web.concurrent_edits import fingerprint
from campaigns.web.pages import fragment, sent
from characters.abilities import names
from characters.abilities.effect_forms import Vocabulary
from characters.abilities.forms import AbilityForm
from characters.abilities.holders import AbilityHolder
from characters.abilities.listing import listed
from characters.house_rules import skills_of
from rules.common.abilities.flaws import Setting
from rules.common.abilities.model import MOST_ABILITIES, MOST_EFFECTS, Ability, Effect, When
from rules.common.abilities.ready import ready_abilities
from rules.common.abilities.sentences import check_names, sentence
from rules.common.documents import plain
from rules.engine.errors import Illegal, Stale

NEW = "new"


def key_of(ability: Ability) -> str:
    return fingerprint(repr(ability))


def vocabulary_of(campaign: Campaign) -> Vocabulary:
    system = campaign.system
    return Vocabulary(
        system.abilities,
        names.own_conditions(campaign),
        names.foes(campaign),
        skills_of(campaign),
        system.checks.difficulties,
        system.checks.usual_difficulty,
    )


class Editor:
    """For a view that has checked that the member is a GM."""

    def __init__(self, request: HttpRequest, gm: Member, holder: AbilityHolder) -> None:
        self.request, self.gm, self.campaign, self.holder = request, gm, gm.campaign, holder
        back = request.GET.get("back", "")
        is_ours = back.startswith(reverse("campaign", args=[gm.campaign_id])) and ".." not in back
        self.back = back if is_ours else ""

    def reply(self) -> HttpResponse:
        if self.request.method == "POST" and "remove" in self.request.POST:
            if (place := self._place_of(self.request.POST["remove"])) is None:
                raise Stale("That ability has just been changed or removed.")
            return self._save(self._with(place, []))
        return self._edit(key) if (key := self.request.GET.get("edit")) else self._list(self.holder.abilities)

    def _url(self, **query: str) -> str:
        kept = urlencode({name: value for name, value in (query | {"back": self.back}).items() if value})
        return f"{self.request.path}?{kept}" if kept else self.request.path

    def _place_of(self, key: str) -> int | None:
        return next((place for place, one in enumerate(self.holder.abilities) if key_of(one) == key), None)

    def _ready(self) -> dict[str, Ability]:
        offered = ready_abilities(self.campaign.system)
        return {slugify(one.name): one for one in offered if one.when != "use" or self.holder.can_be_used}

    def _render(self, template: str, **context: Any) -> HttpResponse:
        context |= {"holder": self.holder, "list_url": self._url(), "back": self.back}
        return fragment(self.request, self.gm, f"characters/abilities/{template}.html", **context)

    def _list(self, abilities: tuple[Ability, ...]) -> HttpResponse:
        ready = self._ready()
        own = zip(listed(self.campaign, abilities, gm=True), map(key_of, abilities), strict=True)
        offered = zip(listed(self.campaign, list(ready.values()), gm=True), ready, strict=True)
        response = self._render(
            "list",
            rows=[(row, key, self._url(edit=key)) for row, key in own],
            ready=[(row, self._url(edit=NEW, like=key)) for row, key in offered],
            new_url=self._url(edit=NEW),
            is_full=len(abilities) >= MOST_ABILITIES,
        )
        response.status_code = 200
        return response

    def _with(self, place: int | None, put: list[Ability]) -> tuple[Ability, ...]:
        """The holder's abilities with these in place of one of them, or else at the end."""
        held = self.holder.abilities
        abilities = (*held, *put) if place is None else (*held[:place], *put, *held[place + 1 :])
        if len(abilities) > MOST_ABILITIES:
            raise Illegal(f"{self.holder.name} can have at most {MOST_ABILITIES} abilities. Remove one first.")
        return abilities

    def _save(self, abilities: tuple[Ability, ...]) -> HttpResponse:
        if abilities != self.holder.abilities:
            self.holder.save(plain(abilities))
        return self._list(abilities)

    def _form(self, data: QueryDict | None, place: int | None, words: Vocabulary) -> AbilityForm:
        holder = self.holder
        if place is not None:
            ability = holder.abilities[place]
        else:
            when: When = "hit" if holder.is_weapon else "use" if holder.can_be_used else "action"
            blank = Ability(when=when, on="target", effects=(Effect("harm"),))
            ability = self._ready().get(self.request.GET.get("like", ""), blank)
            if ability.when == "use":
                ability = replace(ability, name="")
        others = [one for at, one in enumerate(holder.abilities) if at != place]
        default_name = holder.name if holder.lends_name else ""
        setting = Setting(words.rules, words.own_conditions, words.foes, others, default_name, holder.can_be_used)
        return AbilityForm(data, ability, words, setting)

    def _edit(self, key: str) -> HttpResponse:
        request, place, words = self.request, self._place_of(key), vocabulary_of(self.campaign)
        is_preview, is_lost = request.method != "POST" and "preview" in request.GET, place is None and key != NEW
        if is_lost and request.method != "POST" and not is_preview:
            return self._list(self.holder.abilities)
        form = self._form(request.GET if is_preview else sent(request), place, words)
        if form.is_valid():
            for objection in self.holder.objections(plain(self._with(place, [form.ability]))):
                form.add_error(None, objection)
        known = {**words.foes, **words.own_conditions, **check_names(words.skills, words.difficulties)}
        reading = {"sentence": sentence(form.ability, words.rules, known), "labels": json.dumps(form.shown_labels())}
        if is_preview:
            return self._render("reading", **reading, fault=next(form.faults(), ""))
        if is_lost:
            form.add_error(
                None, "Someone else has just changed or removed this ability. Save again to add yours as new."
            )
            key = NEW
        elif form.is_valid():
            return self._save(self._with(place, [form.ability]))
        url = self._url(edit=key, like=request.GET.get("like", ""))
        fault = next(form.faults(), "")
        return self._render("form", **reading, fault=fault, form=form, url=url, is_new=key == NEW, most=MOST_EFFECTS)
