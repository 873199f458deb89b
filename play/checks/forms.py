"""The form that asks for a check. A player's has only their own characters, and no secrets."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.html import format_html
from msgspec.structs import replace

from campaigns.models import Member
from campaigns.web.field_forms import FieldsForm
from characters import bestiary, roster
from characters.setups import party_state
from play.checks import last_dealt_with, rivals
from play.checks.fields import difficulty_field
from play.controllers import Controllers
from play.fights.resolver import FightResolver
from rules.common.checking.asking import MAX_REASON, AskedCheck, group_chance, needed_of
from rules.common.fields import Field
from rules.common.setup import Entrant
from rules.common.wording import in_a_list
from rules.engine.errors import Refused
from rules.engine.odds import percent

MAX_ASKED = 20


@dataclass
class Person:
    name: str
    player: str
    """Whose phone a roll would reach. Empty if nobody is asked to tap."""

    @property
    def with_player(self) -> str:
        return self.name if self.player in ("", self.name) else f"{self.name} ({self.player})"


def _preset(fields: Sequence[Field], start: QueryDict) -> dict[str, Any]:
    return {one.path: (start.getlist if one.many else start.get)(f"option-{one.path}") for one in fields}


def query_for(check: AskedCheck) -> dict[str, Any]:
    """Opens the form as a player filled it in."""
    query: dict[str, Any] = {f"option-{name}": value for name, value in check.options.items()}
    query |= {"who": check.whom[0], "reason": check.reason, "skill": check.skill}
    if not check.rival_skill:
        return query | {"difficulty": check.difficulty}
    return query | {"rival": check.rival or rivals.RATING, "rival_skill": check.rival_skill, "rating": check.difficulty}


class CheckForm(forms.Form):
    reason = forms.CharField(
        label="Why",
        max_length=MAX_REASON,
        required=False,
        widget=forms.TextInput({"placeholder": "To slip past the guard"}),
    )
    whom = forms.MultipleChoiceField(
        label="Who", widget=forms.CheckboxSelectMultiple, error_messages={"required": "Tick everyone who should roll."}
    )

    def __init__(self, member: Member, fight: FightResolver | None, data: Any, start: QueryDict) -> None:
        """`start` is the query of the button that opened it."""
        super().__init__(data, initial=start.dict(), auto_id="check-%s")
        self.member, self.campaign, self.fight = member, member.campaign, fight
        self.party = {one.piece: one for one in roster.living(self.campaign)}
        self.board = fight.live.board if fight else party_state(self.campaign, list(self.party.values())).board
        self.people, self.chances = self._people(), dict[str, float]()
        self.present = rivals.present(self.campaign) if member.is_gm else {}
        self.bystanders = rivals.people(self.campaign) if member.is_gm else {}
        self._add_fields(start)
        if member.is_gm and self.data.get("everyone"):
            self.data = data = data.copy()
            data.setlist("whom", [one.id for one in self.board.up_on("party") if one.id in self.party])
        self.initial["whom"] = [who] if (who := start.get("who") or self._usual_person()) in self.people else []
        system = self.campaign.system
        sources = system.picks(self.board)
        plain, opposed = system.checks.own_options(False), system.checks.own_options(True)
        self.plain_options = FieldsForm(plain, _preset(plain, start), sources, data, prefix="plain")
        self.opposed_options = FieldsForm(opposed, _preset(opposed, start), sources, data, prefix="opposed")
        self.is_unfolded = any(name.startswith("option-") for name in start)

    def _people(self) -> dict[str, Person]:
        controllers = Controllers(self.party.values())
        names = dict(self.campaign.members.values_list("pk", "name"))
        people = {}
        for id, one in self.board.fighters.items():
            character = self.party.get(id)
            if character and character.is_editable_by(self.member):
                is_asked = controllers.rolls_by_hand(id) and not (self.fight and self.fight.is_piloted(id))
                people[id] = Person(one.name, names.get(character.controller_id or 0, "") if is_asked else "")
            elif self.member.is_gm and one.is_up:
                people[id] = Person(one.name_for_gm, "")
        return people

    def _usual_person(self) -> str:
        if self.fight:
            return last_dealt_with.in_fight(self.campaign, self.fight.live)
        if not self.member.is_gm and len(self.people) == 1:
            return next(iter(self.people))
        return last_dealt_with.last_dealt_with(self.campaign)

    def _add_fields(self, start: QueryDict) -> None:
        system, fields, is_gm = self.campaign.system, self.fields, self.member.is_gm
        checks = system.checks
        skills = list(checks.skills_on(self.board).items())
        fields["whom"].choices = [(id, self._label(one)) for id, one in self.people.items()]  # type: ignore[attr-defined]
        fields["skill"] = forms.ChoiceField(choices=skills, initial=checks.usual_skills["find"])
        foes = self._bestiary(start)
        fields["rival"] = forms.ChoiceField(label="Against", choices=self._rivals(foes), required=False)
        if self.bystanders:
            figures: list[tuple[str, Any]] = [("", "Just a rating"), (self.bestiary_title, foes)]
            fields["figures"] = forms.ChoiceField(label="Their figures", choices=figures, required=False)
        fields["difficulty"] = difficulty_field(system)
        fields["rival_skill"] = forms.ChoiceField(
            label="Their skill", choices=skills, initial=checks.usual_skills["notice"]
        )
        fields["rating"] = forms.ChoiceField(choices=list(checks.ratings.items()), initial=str(checks.usual_rating))
        if is_gm:
            fields["everyone"] = forms.BooleanField(label="The whole party", required=False)
            fields["group"] = forms.BooleanField(label="For the group: one result for all", required=False)
            fields["secret"] = forms.BooleanField(label="In secret: only you learn of it", required=False)

    def _label(self, one: Person) -> str:
        if not self.member.is_gm:
            return one.name
        return format_html("{} <small>{}</small>", one.name, f"{one.player}’s phone" if one.player else "rolled here")

    def _bestiary(self, start: QueryDict) -> list[tuple[str, str]]:
        given = self.data if self.is_bound else start
        picked = [str(given.get(name, "")).removeprefix(rivals.BESTIARY) for name in ("rival", "figures")]
        found = bestiary.search(self.campaign, start.get("q", ""), keeping=picked) if self.member.is_gm else []
        self.has_more_foes = len(found) >= bestiary.SHOWN
        words = start.get("q", "")[:100] if self.member.is_gm else ""
        self.bestiary_title = f"No foe matches “{words}”" if words and not found else "Bestiary"
        return list({rivals.BESTIARY + one.foe.id: one.foe.name for one in found}.items())

    def _rivals(self, foes: list[tuple[str, str]]) -> list[tuple[str, Any]]:
        party = [(id, one.name) for id, one in self.board.fighters.items() if id in self.party]
        here = [(id, one.name + (" (unseen)" if one.hidden else "")) for id, one in self.present.items()]
        here += self.bystanders.items()
        groups = [group for group in (("Here", here), ("The party", party)) if group[1]]
        if self.member.is_gm:
            groups.append((self.bestiary_title, foes))
        return [("", "A difficulty"), (rivals.RATING, "A rival with just a rating"), *groups]

    def clean_reason(self) -> str:
        return " ".join(self.cleaned_data["reason"].split())

    def clean(self) -> dict[str, Any] | None:
        data = self.cleaned_data
        if self.errors:
            return data
        if len(data["whom"]) > MAX_ASKED:
            raise forms.ValidationError(f"You can ask at most {MAX_ASKED} characters for a check at once.")
        if data.get("group") and len(set(data["whom"])) < 2:
            raise forms.ValidationError("Tick at least two for a group.")
        if not self.options.is_valid():
            faults = [f"{self.options[name].label}: {errors[0]}" for name, errors in self.options.errors.items()]
            raise forms.ValidationError(faults)
        for who in self.check.whom:
            try:
                self.chances[who] = self.check.chance_of(self.board, who)
            except Refused as refusal:
                if str(refusal) not in self.non_field_errors():
                    self.add_error(None, str(refusal))
        return data

    @property
    def options(self) -> FieldsForm:
        return self.opposed_options if self.data.get("rival") else self.plain_options

    @cached_property
    def _rival(self) -> Entrant | None:
        """Unless it is a character or a bare rating."""
        value = self.cleaned_data["rival"]
        if name := self.bystanders.get(value):
            figures = self.cleaned_data["figures"]
            return replace(rivals.from_bestiary(self.campaign, figures), alias=name) if figures else None
        return (
            rivals.from_bestiary(self.campaign, value) if value.startswith(rivals.BESTIARY) else self.present.get(value)
        )

    @cached_property
    def check(self) -> AskedCheck:
        data, described = self.cleaned_data, self.options.described
        options = {
            path: one for path, one in self.options.values().items() if one not in (None, described[path].default)
        }
        check = AskedCheck(tuple(dict.fromkeys(data["whom"])), data["skill"], int(data["difficulty"]), data["reason"])
        check = replace(check, is_group=data.get("group", False), options=options)
        if not data["rival"]:
            return check
        check = replace(check, rival_skill=data["rival_skill"], difficulty=int(data["rating"]))
        if not (rival := self._rival):
            if name := self.bystanders.get(data["rival"]):
                return replace(check, rival_name=name)
            return replace(check, rival="" if data["rival"] == rivals.RATING else data["rival"])
        if rival.id in self.board.fighters:
            return replace(check, rival=rival.id)
        outsider = Entrant(rival.id, rival.name_for_players, rival.side, rival.sheet, shows=rival.shows)
        return replace(check, rival=rival.id, outsider=outsider)

    @property
    def _has_hidden_side(self) -> bool:
        return bool(self._rival and self._rival.hidden) or any(map(self.board.hides, self.check.whom))

    @property
    def is_secret(self) -> bool:
        """Even a prompt would give away someone hidden."""
        return self.cleaned_data.get("secret", False) or self._has_hidden_side

    def title(self, check: AskedCheck) -> str:
        names = "The group" if check.is_group else in_a_list([one.name for one in self.board.named(check.whom)])
        skill = self.campaign.system.checks.skills_on(self.board)[check.skill]
        return f"“{check.reason}”: {names}, {skill}" if check.reason else f"{names}: {skill}"

    @property
    def outlook(self) -> list[str]:
        """The odds, or else what is wrong."""
        if self.errors:
            named = {name: f"{self[name].label}: " for name in self.fields if name != "whom"}
            return [named.get(name, "") + str(error) for name, errors in self.errors.items() for error in errors]
        lines = [", ".join(f"{self.people[who].name} {percent(share)}" for who, share in self.chances.items())]
        if len(self.chances) == 1:
            (who,) = self.chances
            lines = [f"{self.people[who].name}: {self.check.odds_of(self.board, who)}"]
        if self.check.is_group:
            count, share = len(self.chances), percent(group_chance(list(self.chances.values())))
            lines.append(f"The group {share}: {needed_of(count)} of {count} must succeed (a ruling).")
        if self._has_hidden_side:
            lines.append("The party can’t see someone in it, so it is made in secret.")
        elif not (self.is_secret or self.check.shows_odds(self.board, self.check.whom[0])):
            lines.append("Players aren’t told the odds against a foe.")
        return lines

    @property
    def button(self) -> str:
        """It names everyone whom the check will reach."""
        ticked = [self.people[id] for id in self["whom"].value() or () if id in self.people]
        verb = self.campaign.system.roll_name.capitalize()
        if not self.member.is_gm:
            return verb
        if not ticked:
            return "Ask"
        if self.is_secret if self.is_valid() else self["secret"].value():
            return f"{verb} in secret for {in_a_list([one.name for one in ticked])}"
        rival = self.people.get(self["rival"].value())
        ticked += [rival] if rival and rival.player and rival not in ticked else []
        names = in_a_list([one.with_player for one in ticked])
        return f"Ask {names}" if any(one.player for one in ticked) else f"{verb} for {names}"
