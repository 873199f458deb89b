"""What a Hero may do in place of an attack (PO-15): stakes, a draw, and the WorldKeeper's word on the result."""

from typing import Literal

from msgspec import Struct

from rules.engine.menu import Blank, Choice, Menu, Option
from rules.engine.steps import Question, Table
from rules.position.combat import tactics
from rules.position.combat.board import PairStep, PositionBoard
from rules.position.combat.damage import take_harm
from rules.position.combat.edges import spend_edge
from rules.position.combat.fighter import Fighter
from rules.position.combat.rolls import ability_draw, draw_against, meets, show_hand
from rules.position.combat.track import TITLES, on_track
from rules.position.combat.unanswered import DIFFICULTY
from rules.position.presentation.odds import odds_by_difficulty

Kind = Literal["flee", "hide", "cover", "protect", "ability"]
Result = Literal["escape", "unseen", "gain", "lose", "wound", "fatigue", "nothing"]
FEATS: dict[Kind, str] = {
    "flee": "Flee",
    "hide": "Hide",
    "cover": "Take cover",
    "protect": "Protect",
    "ability": "Use an Ability",
}
_TRIES = {
    "flee": "{who} tries to flee",
    "hide": "{who} tries to hide",
    "cover": "{who} goes for cover",
    "protect": "{who} moves to protect {ward}",
    "ability": "{who} tries another way",
}
_ANNOUNCED = {kind: text + ", with {ability}, at Difficulty {difficulty}. {stakes}" for kind, text in _TRIES.items()}
_RESULTS: dict[Result, str] = {
    "escape": "Escapes",
    "unseen": "The enemy can't respond",
    "gain": "Gains a step",
    "lose": "Loses a step",
    "wound": "1 Wound",
    "fatigue": "2 Fatigue",
    "nothing": "Nothing more",
}
_EARNED: dict[Kind, Result] = {"flee": "escape", "hide": "unseen"}


class Feat(Struct, frozen=True, forbid_unknown_fields=True):
    kind: Kind
    ability: str
    aim: str = ""
    ward: str = ""
    edge: str = ""


class Challenge(Struct, frozen=True):
    difficulty: int = tactics.USUAL_FEAT
    stakes: str = ""


class FeatResult(Struct, frozen=True):
    result: Result


class SetChallenge(Question[PositionBoard, Challenge], frozen=True):
    hero: str
    feat: Feat

    purpose = "challenge"
    is_personal = False
    answer_type = Challenge

    def menu(self, board: PositionBoard) -> Menu:
        hero, feat = board.fighters[self.hero], self.feat
        odds = odds_by_difficulty(hero, "check", ability_draw(board, hero, feat.ability, feat.edge))
        aim = f" “{feat.aim}”" if feat.aim else ""
        text = f"{hero.name}: {FEATS[feat.kind]}, with {feat.ability}.{aim} By Difficulty: {odds}."
        return Menu("Set the stakes", "PO-15", text=text, blanks=[DIFFICULTY, Blank("stakes", "What is at stake")])

    def suggest(self, board: PositionBoard) -> Challenge:
        return Challenge()


class ChooseFeatResult(Question[PositionBoard, FeatResult], frozen=True):
    hero: str
    kind: Kind
    passed: bool

    purpose = "verdict"
    is_personal = False
    answer_type = FeatResult

    def menu(self, board: PositionBoard) -> Menu:
        options = [Option(label, {"result": result}) for result, label in _RESULTS.items()]
        text = f"{board.fighters[self.hero].name} {'succeeds' if self.passed else 'fails'}. GM tools can do the rest."
        return Menu("What comes of it?", "PO-15", [Choice("Result", options)], text=text)

    def suggest(self, board: PositionBoard) -> FeatResult:
        return FeatResult(_EARNED.get(self.kind, "gain") if self.passed else "lose")


class AnnounceFeat(PairStep, frozen=True, tag="venture"):
    feat: Feat

    def between(self, board: PositionBoard, table: Table, hero: Fighter, enemy: Fighter) -> None:
        feat = self.feat
        (challenge,) = table.ask(SetChallenge(board.gm_question_owner(enemy), hero.id, feat))
        table.tell(
            "PO-15",
            _ANNOUNCED[feat.kind],
            who=hero,
            ward=board.fighters.get(feat.ward, "someone"),
            ability=feat.ability,
            difficulty=challenge.difficulty,
            stakes=" ".join(f"“{words}”" for words in (feat.aim, challenge.stakes) if words),
        )
        table.then(DrawForFeat(hero.id, enemy.id, feat, challenge.difficulty))


class DrawForFeat(PairStep, frozen=True, tag="dare"):
    feat: Feat
    difficulty: int

    def between(self, board: PositionBoard, table: Table, hero: Fighter, enemy: Fighter) -> None:
        ability = self.feat.ability
        roll = ability_draw(board, hero, ability, spend_edge(board, table, hero, self.feat.edge, ability))
        draw = draw_against(board, table, hero, "check", roll, self.difficulty)
        show_hand(board, hero, draw)
        passed = meets(draw.total, self.difficulty)
        tone, text = ("good", "{who} succeeds.") if passed else ("miss", "{who} fails.")
        table.tell("PO-15", text, draw, tone=tone, who=hero)
        board.last, board.phase = None, "consequence"
        table.then(ResolveFeat(hero.id, enemy.id, self.feat, passed))


class ResolveFeat(PairStep, frozen=True, tag="upshot"):
    feat: Feat
    passed: bool

    def between(self, board: PositionBoard, table: Table, hero: Fighter, enemy: Fighter) -> None:
        result = table.ask(ChooseFeatResult(board.gm_question_owner(enemy), hero.id, self.feat.kind, self.passed))[
            0
        ].result
        if result == "escape":
            hero.out = "fled"
            table.tell("PO-15", "{who} gets away.", tone="good", who=hero)
        elif result == "unseen":
            enemy.aware = False
            table.tell("PO-15", "{whom} loses sight of {who}, and can't respond.", who=hero, whom=enemy)
        elif result in ("gain", "lose"):
            moved = (board.up(self.feat.ward) if result == "gain" else None) or hero
            position = on_track(board.position_of(moved.id, enemy.id) + (1 if result == "gain" else -1))
            board.move(moved.id, enemy.id, position)
            table.tell("PO-15", "{who} is at {place}.", who=moved, place=TITLES[position])
        elif result != "nothing":
            wounds, fatigue = (1, 0) if result == "wound" else (0, 2)
            take_harm(table, hero, wounds, fatigue, "PO-15", "{who} faces {harm}.", harm=_RESULTS[result])
