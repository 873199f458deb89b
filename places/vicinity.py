"""The place on the stage, as far as one character's procedure reaches into it."""

from collections.abc import Sequence

from msgspec.structs import replace

from campaigns.models import Campaign
from characters.belongings import loot
from places import doorways, resident_effects
from places.features import attempts, shown
from places.map_regions import fate_of, is_shown
from places.obstacles import change_door, change_feature, obstacles_of
from places.seeing import sight_of_piece
from places.visit import Visit, current_visit
from places.walking import change_resident
from play.procedures import vicinity
from rules.common.battlefield import FEET
from rules.common.combat import Combatant
from rules.common.deeds import Deed
from rules.common.documents import Changes, changed
from rules.common.features import Prop
from rules.common.given_names import in_a_sentence
from rules.common.setup import Entrant
from rules.common.wording import counted
from rules.engine.errors import Illegal
from rules.engine.geometry import squares_apart
from rules.engine.maps import Square

_NOTHING_FOR = {"opens": "fastened door", "disarms": "known trap"}


class PlaceVicinity:
    def __init__(self, visit: Visit, piece: str) -> None:
        self.visit, self.piece, self.key = visit, piece, visit.key

    def bystanders(self) -> dict[str, Entrant]:
        sight = sight_of_piece(self.visit, self.piece)
        seen = [id for id, one in self.visit.residents.items() if is_shown(self.visit, one, sight)]
        return {id: one for id in seen if (one := self.bystander(id))}

    def bystander(self, id: str) -> Entrant | None:
        one = self.visit.residents.get(id) if fate_of(self.visit, id) != "dead" else None
        return replace(one, at=(0, 0), size=1, hidden=False) if one else None

    def _squares(self, id: str) -> Sequence[Square]:
        if explorer := self.visit.state.party.get(id):
            return [explorer.at]
        return one.squares if (one := self.visit.residents.get(id)) else []

    def _try_key(self, id: str) -> str:
        return attempts.try_key(self.piece, "work-on", id)

    def refuse_out_of_reach(self, target: str, feet: int | None) -> None:
        visit, (at,) = self.visit, self._squares(self.piece)
        if target == self.piece or not (squares := self._squares(target)):
            return
        name = visit.characters[target].name if target in visit.characters else visit.residents[target].name_for_players
        is_awake = target in visit.standing and not resident_effects.is_asleep(visit.campaign, visit.standing[target])
        if is_awake and (minutes := attempts.minutes_to_wait(visit, self._try_key(target))):
            raise Illegal(f"{name} is on guard now. Start a fight, or try again in {counted(minutes, 'minute')}.")
        if feet is not None and min(squares_apart(at, one) for one in squares) * FEET > max(feet, FEET):
            raise Illegal(f"{name} is beyond {max(feet, FEET)} feet.")
        if not any(visit.grid.sight[at, one] for one in squares):
            raise Illegal(f"A wall is between them and {name}.")

    def refuse_in_vain(self, deeds: Sequence[Deed]) -> None:
        where = self.visit.grid, obstacles_of(self.visit), self._squares(self.piece)[0]
        if deeds and not any(one.does not in _NOTHING_FOR or one.doors(*where) or one.traps(*where) for one in deeds):
            raise Illegal(f"No {_NOTHING_FOR[deeds[0].does]} is in sight within {deeds[0].squares * FEET} feet.")

    def write(self, bystander: Combatant, changes: Changes, is_over: bool) -> None:
        visit, campaign, id = self.visit, self.visit.campaign, bystander.id
        if not (one := visit.residents.get(id)):
            return
        if changes:
            sheet = changed(campaign.system.full_sheet(one.sheet), changes)
            change_resident(visit, id, sheet=resident_effects.stamped(sheet, campaign.clock))
        if is_over and bystander.has_fallen:
            self._fall(visit.residents[id], bystander)
        elif is_over and fate_of(visit, id) == "down":
            change_resident(visit, id, fate="yielded" if one.side == "foes" else "")
        elif is_over and one.side == "foes" and id in visit.standing:
            self._rouse(visit.residents[id])

    def _fall(self, one: Entrant, fighter: Combatant) -> None:
        visit, now = self.visit, self.visit.state.residents.get(one.id)
        pile, things = now.pile if now else "", visit.campaign.system.gear.everything(fighter.current_sheet())
        if one.side == "foes" and not pile and (things or one.purse):
            pile = loot.lay_out(visit.campaign, f"{one.name_for_players}'s things", one.purse, things).key
        change_resident(visit, one.id, fate="dead" if fighter.is_dead else "down", pile=pile, waiting=())

    def _rouse(self, foe: Entrant) -> None:
        """Unless it is left asleep, the GM is asked whether this comes to a fight."""
        visit = self.visit
        noticed = {id: piece for id, piece in visit.state.noticed.items() if id != foe.id}
        if resident_effects.is_asleep(visit.campaign, foe):
            visit.save(replace(visit.state, noticed=noticed))
        else:
            attempts.note_tries(visit, [self._try_key(foe.id)])
            waved_off = {id: True for id in visit.state.waved_off if id != foe.id}
            visit.save(replace(visit.state, noticed=noticed | {foe.id: self.piece}, waved_off=waved_off))

    def carry_out(self, deed: Deed) -> list[str]:
        visit, obstacles, (at,) = self.visit, obstacles_of(self.visit), self._squares(self.piece)
        if deed.does == "senses":
            return deed.sensed(at, [one.at for one in visit.standing.values() if one.side == "foes"])
        things = []
        for id in deed.doors(visit.grid, obstacles, at):
            if deed.does == "opens":
                doorways.set_open(visit, id, True)
            else:
                change_door(visit, id, is_found=True)
            things.append("a door" if deed.does == "opens" else "a secret door")
        for trap in deed.traps(visit.grid, obstacles, at):
            change_feature(visit, trap.id, is_found=True, is_spent=deed.does == "disarms")
            things.append(trap.in_a_sentence)
        for prop in visit.plan.features if deed.does == "finds" else ():
            if isinstance(prop, Prop) and shown.is_secret(visit, prop) and deed.reaches(visit.grid, at, prop.at):
                change_feature(visit, prop.id, is_found=True)
                things.append(in_a_sentence(prop.name) if prop.name else "something hidden")
        return things


def _around(campaign: Campaign, piece: str) -> PlaceVicinity | None:
    visit = current_visit(campaign)
    return PlaceVicinity(visit, piece) if visit and piece in visit.characters and not visit.open_fight else None


vicinity.FINDERS.append(_around)
