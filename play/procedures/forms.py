"""The form that begins a procedure."""

from collections.abc import Sequence
from typing import Any

from django import forms
from msgspec.structs import replace

from campaigns.models import Member
from characters import sheet_locks
from characters.models import Character
from characters.pending_checks import refuse_while_pending
from characters.setups import party_state
from play.models import Procedure
from play.order_forms import OrderForm
from play.procedures import procedures
from play.procedures.vicinity import vicinity_of
from rules.common.documents import typed
from rules.common.entries import Entry
from rules.common.fields import Field, fields_of
from rules.common.orders import HasDeeds, HasOdds, HasReach, HasTarget, Order
from rules.common.setup import Document
from rules.engine.errors import Illegal, Malformed, Refused
from rules.engine.steps import Step


def _none_of(label: str) -> str:
    """Words for having nothing to choose in a field, whose label may not be a noun."""
    if label.split()[0] in ("to", "from", "for", "on", "with", "who", "whom"):
        return "nobody"
    return "nothing" if label == "what" else f"no {label}"


class ProcedureForm(OrderForm):
    """Begins a procedure: from a sheet, for that character; from the party's page, for whoever the GM ticks."""

    def __init__(
        self,
        member: Member,
        order: Order,
        party: list[Character],
        actor: Character | None,
        data: Any,
        initial: Document,
    ) -> None:
        self.member, self.party, self.actor, self.outlooks = member, party, actor, list[str]()
        self.vicinity = vicinity_of(member.campaign, actor.piece) if actor and order.reaches_residents else None
        self.bystanders = self.vicinity.bystanders() if self.vicinity else {}
        self.board = party_state(member.campaign, party, others=self.bystanders.values()).board
        self.subject = next((field.path for field in fields_of(order.step) if field.path in ("who", "whom")), "")
        self.held = sheet_locks.by_piece(member.campaign)
        busy = self.held if order.in_peace_only else {}
        present = [character.piece for character in party if not (character.is_away or character.piece in busy)]
        if initial.get(self.subject) in present:
            present = [initial[self.subject]]
        elif order.singles_out:
            present = []
        sources = member.campaign.system.picks(self.board, actor.piece if actor else "")
        system, sheet = member.campaign.system, actor.sheet if actor else None

        def offers(entry: Entry) -> bool:
            return (member.is_gm or not entry.is_secret) and (sheet is None or system.suits(sheet, entry))

        super().__init__(member.campaign, order, sources, data, initial | {self.subject: present}, offers)
        for name, field in list(self.fields.items()):
            # A heading with nothing to tick.
            if isinstance(field, forms.MultipleChoiceField) and not (field.required or field.choices):
                del self.fields[name]
        if order.is_roll and not (actor or order.button):
            self.initial[self.subject] = [piece for piece in present if self._can_try(piece)]
            self.fields["secret"] = forms.BooleanField(
                label="In secret: the server rolls, and only the GM sees it", required=False
            )

    def _can_try(self, piece: str) -> bool:
        """Whether they could make the roll with its defaults. The fallen can't, and so start unticked."""
        try:
            step = typed({self.subject: piece}, self.order.step)
            return isinstance(step, HasOdds) and bool(step.outlook(self.board))
        except Refused as refusal:
            return isinstance(refusal, Malformed)

    def asked(self) -> Sequence[Field]:
        fields = [field for field in super().asked() if not (self.actor and field.path == self.subject)]
        return [replace(field, many=True) if field.path == self.subject else field for field in fields]

    def _steps(self) -> list[tuple[list[Character], Step[Any]]]:
        """One step for all of them, or one each so that nobody's roll waits for another's."""
        ids = [self.actor.piece] if self.actor else self.cleaned_data.get(self.subject, [])
        chosen = [character for character in self.party if character.piece in ids]
        if self.subject == "who":
            return [([character], self.step(who=character.piece)) for character in chosen]
        if self.member.is_gm and "others" in self.order.step.__struct_fields__:
            return [(chosen, self.step(whom=ids, others=[one.piece for one in self.party if one not in chosen]))]
        return [(chosen, self.step(whom=ids) if self.subject else self.step())]

    @property
    def quoted(self) -> str:
        """The words on the button that was pressed."""
        return f"“{self.order.title if self.actor else self.order.for_party or self.order.title}”"

    @property
    def obstacle(self) -> str:
        """Why no way of filling the form in would do."""
        concerned = [self.actor] if self.actor else self.party
        if self.order.in_peace_only and all(character.piece in self.held for character in concerned):
            try:
                sheet_locks.refuse_in_a_fight(self.member.campaign, f"using {self.quoted}", concerned)
            except Refused as refusal:
                return str(refusal)
        if not self.party:
            return "Nobody living is in the party."
        for field in self.fields.values():
            if isinstance(field, forms.ChoiceField) and field.required and not field.choices:
                return f"There is {_none_of(str(field.label).lower())} for this just now."
        return ""

    def clean(self) -> dict[str, Any] | None:
        for chosen, step in [] if self.errors else self._steps():
            try:
                if self.order.in_peace_only:
                    self._refuse_the_busy(self._named(chosen), step)
                    if isinstance(step, HasTarget):
                        target = step.target_of(self.board)
                        self._refuse_the_busy([one for one in self.party if one.piece == target], step)
                if self.vicinity and isinstance(step, HasReach):
                    self.vicinity.refuse_out_of_reach(step.target_of(self.board), step.feet_reached(self.board))
                if self.vicinity and isinstance(step, HasDeeds):
                    self.vicinity.refuse_in_vain(step.deeds(self.board))
                if self.order.not_while_awaited:
                    self._refuse_the_awaited(chosen)
                if isinstance(step, HasOdds):
                    whose = "" if self.actor or self.order.button else f"{chosen[0].name}: "
                    self.outlooks += (whose + step.outlook(self.board)).splitlines()
            except Refused as refusal:
                self.add_error(None, str(refusal))
        return self.cleaned_data

    def _refuse_the_busy(self, characters: list[Character], step: Step[Any]) -> None:
        sheet_locks.refuse_in_a_fight(self.member.campaign, f"using {self.quoted}", characters)
        refuse_while_pending(self.member.campaign, characters, step)

    def _refuse_the_awaited(self, chosen: list[Character]) -> None:
        readable = [
            resolver for _, resolver in procedures.waiting(self.member.campaign) if resolver and not resolver.check
        ]
        owing = {prompt.owner for resolver in readable for prompt in resolver.live.prompts}
        for character in chosen:
            hold = self.held.get(character.piece)
            if character.piece in owing or (hold and hold.awaits(character.piece)):
                raise Illegal(f"Wait until {character.name}'s turn or roll is over.")

    def _named(self, chosen: list[Character]) -> list[Character]:
        """Those who do it, and any patient or target."""
        return [one for one in self.party if one in chosen or one.piece in self.cleaned_data.values()]

    def _present(self, chosen: list[Character]) -> list[Character]:
        """The characters on the board. Whoever is in a fight is left off unless named, so nothing else changes them."""
        named = [] if self.order.in_peace_only else self._named(chosen)
        return [one for one in self.party if one.piece not in self.held or one in named]

    def begin(self) -> list[Procedure]:
        begun = []
        for chosen, step in self._steps():
            present = self._present(chosen)
            title = self.order.title + (f": {', '.join(character.name for character in chosen)}" if chosen else "")
            tapped = self.actor.piece if self.actor else ""
            target = self.bystanders.get(step.target_of(self.board)) if isinstance(step, HasReach) else None
            sequel = (
                {"actor": tapped, "bystander": target.id, "vicinity": self.vicinity.key}
                if target and self.vicinity
                else None
            )
            secret = self.cleaned_data.get("secret", False)
            begun.append(
                procedures.begin(self.member, title, step, present, tapped, secret, sequel, [target] if target else [])
            )
        return begun
