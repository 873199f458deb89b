"""The forms of a place's features, doors and lights, in the builder and in play."""

from math import dist
from typing import Any, ClassVar

from django import forms
from django.http import QueryDict
from msgspec.structs import asdict, replace

from campaigns import pictures
from characters.belongings.names import CatalogueNames
from characters.profile import MAX_PURSE
from encounters.features import doors, editing, exits
from encounters.features.editing import Placed
from encounters.features.fields import CheckField, RadiusField, words_field
from encounters.models import Encounter
from encounters.plans import Plan
from play.forms import PointForm
from rules.common.checks import Task
from rules.common.features import DoorSettings, Exit, Person, Pin, Prop, Trap
from rules.common.things import in_order
from rules.engine import notation
from rules.engine.errors import Malformed
from rules.engine.lights import Light
from rules.engine.maps import Wall, square_name

PICTURE_SIDE = 1200
MAX_STACKS = 100
"""In one container, as it is laid out."""
PICTURE = pictures.PictureField(PICTURE_SIDE, label="Picture")


class NewFeatureForm(PointForm):
    kind = forms.ChoiceField(choices=[(key, kind.title) for key, kind in editing.KINDS.items()])


class SightForm(forms.Form):
    is_dark = forms.BooleanField(
        label="Dark",
        required=False,
        help_text="People see only by the lights that they carry, and those that you place.",
    )
    own_sight = forms.BooleanField(
        label="Each player gets only their own character’s sight",
        required=False,
        help_text="Otherwise everyone gets what any of the party sees.",
    )

    def __init__(self, plan: Plan, data: QueryDict | None) -> None:
        super().__init__(data, initial={"is_dark": plan.lighting.is_dark, "own_sight": plan.own_sight})

    def applied_to(self, plan: Plan) -> Plan:
        lighting = replace(plan.lighting, is_dark=self.cleaned_data["is_dark"])
        return replace(plan, lighting=lighting, own_sight=self.cleaned_data["own_sight"])


class FoldedForm(forms.Form):
    """Shows its few main fields, and folds the rest away."""

    main: ClassVar[tuple[str, ...]] = ()
    checks: ClassVar[dict[Task, str]] = {}
    """Their labels, by task."""
    fold_title: ClassVar[str] = "More"

    def __init__(self, encounter: Encounter, initial: dict[str, Any], data: Any, files: Any = None) -> None:
        super().__init__(data, files, initial=initial, auto_id="feature-%s")
        self.encounter, self.campaign = encounter, encounter.campaign
        for task, label in self.checks.items():
            self.fields[task] = CheckField(self.campaign, task, label)

    def shown(self) -> list[forms.BoundField]:
        return [self[name] for name in self.main if name in self.fields]

    def folded(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in self.main]

    def has_folded_errors(self) -> bool:
        return any(field.errors for field in self.folded())


class DoorForm(FoldedForm):
    main, fold_title = ("fastening", "key", "barred_from", "is_secret"), "Checks"
    checks = {"pick": "To pick it", "force": "To force it", "find": "To find it"}

    fastening = forms.ChoiceField(
        label="It is",
        choices=[("", "Unlocked"), ("locked", "Locked"), ("barred", "Barred")],
        required=False,
        widget=forms.RadioSelect,
    )
    key = forms.CharField(
        max_length=60, required=False, help_text="Whoever carries a thing of this name can unlock it."
    )
    is_secret = forms.BooleanField(label="Secret: a wall to the players until it is found", required=False)

    def __init__(self, encounter: Encounter, plan: Plan, door: Wall, data: QueryDict | None) -> None:
        settings, self.sides = plan.doors.get(door.id, DoorSettings()), doors.sides_of(door)
        start = next((place.at for place in plan.places.values()), plan.party_at)
        if settings.fastening == "barred":
            side = next((name for name, at in self.sides.items() if settings.can_lift_bar(door, at)), "")
        else:
            side = max(self.sides, key=lambda name: dist(self.sides[name], start))
        super().__init__(encounter, asdict(settings) | {"barred_from": side}, data)
        choices = [*[(name, f"The {name} side") for name in self.sides], ("", "Neither side")]
        self.fields["barred_from"] = forms.ChoiceField(label="The bar lifts from", choices=choices, required=False)

    def settings(self) -> DoorSettings:
        asked = self.cleaned_data
        side = self.sides.get(asked["barred_from"]) if asked["fastening"] == "barred" else None
        return replace(DoorSettings(), **asked | {"barred_from": side})


class PlacedForm(FoldedForm):
    def __init__(self, encounter: Encounter, placed: Placed, data: QueryDict | None, files: Any = None) -> None:
        super().__init__(encounter, asdict(placed), data, files)
        self.placed = placed
        self.prepare()

    def prepare(self) -> None:
        """Fill in what depends on the campaign, or on the feature."""

    def changes(self) -> dict[str, Any]:
        return {name: value for name, value in self.cleaned_data.items() if name in self.placed.__struct_fields__}

    def updated(self) -> Placed:
        return replace(self.placed, **self.changes())


class LightForm(PlacedForm):
    main = ("radius",)
    radius = RadiusField(least=1, label="It reaches, in feet", help_text="A candle 10, a torch 20, a bonfire 60.")


class _FeatureForm(PlacedForm):
    name = forms.CharField(max_length=60, required=False)
    words = words_field("What players read")
    note = words_field("Your note", help_text="Players never see it.")


class TrapForm(_FeatureForm):
    main = ("name", "runs_itself", "avoid", "harm", "note")
    checks = {"avoid": "To avoid it", "find": "To find it", "disarm": "To disarm it"}

    runs_itself = forms.TypedChoiceField(
        label="When someone steps on it",
        choices=[(True, "It runs its check and harm"), (False, "It asks you")],
        coerce=lambda text: text == "True",
        widget=forms.RadioSelect,
    )
    harm = forms.CharField(max_length=40, required=False, help_text="Dice, such as 2d6, for whoever fails.")
    repeats = forms.BooleanField(label="It sets itself again", required=False)

    def prepare(self) -> None:
        self.fields["words"].label = "What players read when it goes off"

    def clean_harm(self) -> str:
        try:
            if harm := str(self.cleaned_data["harm"]):
                notation.read(harm)
        except Malformed as error:
            raise forms.ValidationError(str(error)) from error
        return harm


class _PicturedForm(_FeatureForm):
    upload = PICTURE
    drop_picture = forms.BooleanField(label="Remove the picture", required=False)

    def prepare(self) -> None:
        if not self.initial["picture"]:
            del self.fields["drop_picture"]

    def changes(self) -> dict[str, Any]:
        if webp := self.cleaned_data["upload"]:
            return super().changes() | {"picture": pictures.store(self.campaign, webp, is_map=True).key}
        return super().changes() | ({"picture": ""} if self.cleaned_data.get("drop_picture") else {})


class PropForm(_PicturedForm):
    main, fold_title = ("name", "words", "things", "coins"), "Picture, hiding and note"
    checks = {"find": "To find it, if hidden"}
    placed: Prop

    things = words_field(
        "Things in it",
        3,
        "One to a line, as in “3 torches”. Anything named in the catalogue gets its stats from there.",
        10_000,
    )
    coins = forms.IntegerField(min_value=0, max_value=MAX_PURSE, required=False)
    is_hidden = forms.BooleanField(label="Hidden until it is found", required=False)

    def prepare(self) -> None:
        super().prepare()
        self.order_fields(["upload", "drop_picture", "is_hidden", "find"])
        self.fields["coins"].label = f"Coin, in {self.campaign.currency}"
        self.initial["things"] = "\n".join(thing.label for thing in in_order(self.placed.things))

    def clean_things(self) -> Any:
        if len(lines := [line for line in self.cleaned_data["things"].splitlines() if line.strip()]) > MAX_STACKS:
            raise forms.ValidationError(f"That is {len(lines)} lines, and a container can have {MAX_STACKS}.")
        return CatalogueNames(self.campaign).relisted(in_order(self.placed.things), lines)

    def clean_coins(self) -> int:
        return int(self.cleaned_data["coins"] or 0)


class _PagedForm(_FeatureForm):
    def prepare(self) -> None:
        super().prepare()
        titles = {*self.campaign.pages.filter(is_deleted=False).values_list("title", flat=True), self.initial["page"]}
        choices = [("", "None"), *[(title, title) for title in sorted(titles, key=str.casefold) if title]]
        self.fields["page"] = forms.ChoiceField(label="Journal page", choices=choices, required=False)


class PersonForm(_PagedForm, _PicturedForm):
    main = ("name", "words", "upload", "drop_picture")

    def prepare(self) -> None:
        super().prepare()
        self.fields["upload"].label = "Portrait"


class PinForm(_PagedForm):
    main = ("name", "page", "note")
    words = None  # type: ignore[assignment]


class ExitForm(_FeatureForm):
    main = ("name", "destination", "way_back")
    placed: Exit

    way_back = forms.BooleanField(label="Make the way back too", required=False)

    def prepare(self) -> None:
        exit, choices = self.placed, list[Any]([("", "Out of this place")])
        known = exits.junctions(self.campaign)
        for key, (name, there) in known.items():
            ends = [(f"{key}:{one.id}", f"{name}: {one.title} ({square_name(one.at)})") for one in there if one != exit]
            choices += ends if key == self.encounter.key else [(f"{key}:", name), *ends]
        chosen = f"{exit.leads_to}:{exit.arrives_at}"
        if exit.leads_to and exit.leads_to not in known:
            choices.append((chosen, "A place that has been deleted"))
        self.fields["destination"] = forms.ChoiceField(label="It leads to", choices=choices, required=False)
        self.initial["destination"] = chosen if chosen in dict(choices) else f"{exit.leads_to}:"
        self.initial["way_back"] = not exit.leads_to

    def changes(self) -> dict[str, Any]:
        leads_to, _, arrives_at = self.cleaned_data["destination"].partition(":")
        return super().changes() | {"leads_to": leads_to, "arrives_at": arrives_at}


FORMS: dict[type, type[PlacedForm]] = {
    Light: LightForm,
    Trap: TrapForm,
    Prop: PropForm,
    Person: PersonForm,
    Pin: PinForm,
    Exit: ExitForm,
}
