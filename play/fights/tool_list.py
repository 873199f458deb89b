"""Which of the GM's tools are offered in a fight: all that apply, or those that concern one fighter."""

from collections.abc import Iterator

from django.urls import reverse

from play.fights.kept_overrulings import kept_rules
from play.fights.resolver import FightResolver
from play.tools import Tool, big_screen, view_as
from rules.common.orders import Order
from rules.common.refereeing.harm import HarmStep, HealStep


class ToolList:
    def __init__(self, resolver: FightResolver, who: str = "") -> None:
        self.campaign, self.fight, system, board = (
            resolver.campaign,
            resolver.fight,
            resolver.system,
            resolver.live.board,
        )
        self.subject = board.fighters.get(who)
        self.query = {"who": who} if self.subject else {}
        sources, rulings = system.picks(board), system.checks.without_checks(system.rulings)
        if self.subject:
            self.orders = [order for order in rulings if order.concerns(self.subject, sources)]
        else:
            self.orders = [order for order in rulings if order.applies(board.fighters.values(), sources)]

    def _url(self, route: str, *args: str, **query: str) -> str:
        return reverse(route, args=[self.campaign.pk, self.fight.pk, *args], query=self.query | query)

    def _ruling(self, order: Order) -> Tool:
        return Tool(order.title, self._url("ruling", order.key), order.help)

    def _check(self) -> Tool:
        query = {"who": "", "fight": str(self.fight.pk)} | self.query
        return Tool("Ask for a check", reverse("ask-check", args=[self.campaign.pk], query=query))

    def on_token(self) -> list[Tool]:
        """The common acts, for the subject's stat block."""
        if not self.subject:
            return []
        common = [one for one in self.orders if one.on_token or issubclass(one.step, (HarmStep, HealStep))]
        check = [self._check()] if self.subject.is_up else []
        acts = [self._ruling(order)._replace(title=order.on_token or order.title) for order in common]
        return [*acts, *check, Tool("More…", self._url("tools"))]

    def _for_people(self) -> Iterator[Tool]:
        yield self._check()
        yield from (self._ruling(order) for order in self.orders if order.subject)
        url = reverse("give-condition", args=[self.campaign.pk, f"fight-{self.fight.pk}"], query=self.query)
        yield Tool("Give a timed condition", url, "It ends by itself.")
        yield Tool(
            f"Set a {self.campaign.system.roll_name}", self._url("set-roll"), "Say how their next one comes out."
        )

    def _for_the_fight(self) -> Iterator[Tool]:
        yield Tool("Bring someone in", self._url("bring-in"), "Add a foe, or a character who was left out.")
        yield from (self._ruling(order) for order in self.orders if not order.subject)
        confirm = "Skip the whole step that the table is waiting on, for everyone in it?"
        yield Tool("Skip the whole step", self._url("skip"), posts={"stamp": self.fight.stamp}, confirm=confirm)

    def _house_rules(self) -> Iterator[Tool]:
        offered = {order.key for order in self.orders}
        for rule in kept_rules(self.campaign):
            if rule.overruling and rule.overruling.tool in offered:
                yield Tool(rule.name, self._url("ruling", rule.overruling.tool, rule=rule.id), rule.text)

    def _for_the_table(self) -> Iterator[Tool]:
        system = self.campaign.system
        yield Tool("Autopilot", self._url("autopilot"), "Choose who plays by themselves.")
        if self.fight.gm_types_dice:
            yield Tool(f"Let foes {system.roll_name} themselves", self._url("own-dice"), posts={})
        else:
            yield Tool(f"Type the foes’ {system.dice_name}", self._url("own-dice"), posts={"on": "1"})
        yield Tool("The odds from here", self._url("odds-from-here"), "A forecast of the rest of this fight.")
        yield big_screen(self.campaign)

    def groups(self) -> dict[str, Iterator[Tool]]:
        if self.subject:
            return {"House rules": self._house_rules(), "Overrule": self._for_people()}
        return {
            "House rules": self._house_rules(),
            "The fight": self._for_the_fight(),
            "The table": self._for_the_table(),
            "Combatants": self._for_people(),
            "The players": view_as(self.campaign, self.fight.get_absolute_url()),
        }
