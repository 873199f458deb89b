from collections.abc import Set

from django.db.models import Q

from campaigns import log
from campaigns.live.screens import Panel, Regions, on_screens
from campaigns.models import Campaign, Member
from characters import prompts
from encounters import drawing
from encounters.fights import find_fight
from encounters.sitting import Sitting


@on_screens("home", "seats", "sheet", "journal")
class OpenFights(Panel):
    def shared(self, gm: bool) -> Regions:
        return {
            "fights": self.render(
                "encounters/resume.html", fights=self.campaign.fights.filter(is_open=True).only("name", "campaign")
            )
        }


@on_screens("table")
class LiveTable(Panel):
    def __init__(self, campaign: Campaign, key: int, here: Set[int]) -> None:
        super().__init__(campaign, key, here)
        self.sitting = Sitting(find_fight(campaign, key))
        self.tail = log.Tail(
            campaign,
            Q(pk__gt=self.sitting.fight.log_start)
            & (Q(topic=self.sitting.fight.topic) | ~Q(topic__startswith="fight")),
        )

    def shared(self, gm: bool) -> Regions:
        fight, live, runners = self.sitting.fight, self.sitting.live, self.sitting.runners
        scene = self.sitting.system.scene(live.board, gm)
        # Players learn whose turn it is among the foes, but not which of several have a choice to make.
        is_turn = len(live.prompts) == 1 and not (live.prompts[0].question and live.prompts[0].question.sealed)
        awaited = {prompt.owner for prompt in live.prompts if gm or is_turn or prompt.owner in runners.characters}
        present = {piece for piece in runners.characters if runners.runner_id(piece) in self.here}
        portraits = {piece: character.portrait_url for piece, character in runners.characters.items()}
        lines = [log.line_of(entry, gm) for entry in self.tail.shared(gm)[-3:]]
        return {
            "phases": self.render("encounters/phases.html", scene=scene, fight=fight),
            "order": self.render(
                "encounters/order.html", scene=scene, awaited=awaited, present=present, portraits=portraits
            ),
            "layer-ground": drawing.ground(fight.map, scene.open_doors),
            "layer-pieces": self.render(
                "encounters/pieces.svg",
                tokens=drawing.tokens(scene.cards, awaited),
                arrows=drawing.arrows(scene),
                portraits=portraits,
            ),
            "latest": self.render("encounters/latest.html", lines=lines),
        }

    def private(self, member: Member) -> Regions:
        fight, live, runners = self.sitting.fight, self.sitting.live, self.sitting.runners
        context = {
            "fight": fight,
            "forms": prompts.forms_for(member, live, runners),
            "awaited": prompts.awaited(live, runners),
        }
        return {
            "prompt": self.render("encounters/prompt.html", outcome=live.board.outcome, **context),
            "log": self.tail.html_for(member),
        }
