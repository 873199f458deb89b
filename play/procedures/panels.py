"""What procedures put on the live pages."""

import logging
from collections.abc import Set

from django.urls import reverse
from django.utils.safestring import SafeString

from campaigns.live.fragments import joined
from campaigns.live.jinja import url
from campaigns.live.screens import EVERY, Panel, Regions, on_screens
from campaigns.models import Campaign, Member
from play.checks.forms import query_for
from play.models import Procedure
from play.procedures import procedures
from play.procedures.resolver import ProcedureResolver
from play.prompts.forms import PromptForms
from rules.common.checking.asking import AskedCheck
from rules.common.checking.offering import OfferedCheck
from rules.common.stunts.steps import is_being_agreed, is_under_way

logger = logging.getLogger(__name__)


@on_screens(EVERY)
class WaitingRollsPanel(Panel):
    """Shows a player the rolls that they owe between fights, on whatever page they have open."""

    def __init__(self, campaign: Campaign, key: int, here: Set[int]) -> None:
        super().__init__(campaign, key, here)
        self.waiting = procedures.waiting(campaign)

    def private(self, member: Member) -> Regions:
        return {"tray": joined([self._section(one, member) for one in self.waiting])}

    def _section(self, waiting: procedures.WaitingProcedure, member: Member) -> SafeString:
        procedure, resolver = waiting
        if resolver and not resolver.fault:
            try:
                return self._asked(procedure, resolver, member)
            except Exception:
                logger.exception("The prompts of procedure %s could not be laid out", procedure.pk)
        if not member.is_gm:
            return SafeString()
        return self.render("play/stuck_roll.html", procedure=procedure, is_readable=bool(resolver))

    def _asked(self, procedure: Procedure, resolver: ProcedureResolver, member: Member) -> SafeString:
        offer = resolver.check if isinstance(resolver.check, OfferedCheck) else None
        if offer and procedure.by_id == member.pk and not member.is_gm:
            return self.render("play/checks/offered.html", procedure=procedure)
        action = url("answer-procedure", self.campaign.pk, procedure.pk)
        forms = PromptForms(resolver.campaign, resolver.menus, resolver.controllers, action, opens_dialog=True)
        own, others = forms.split(member, resolver.live.prompts)
        if not (own or others):
            if isinstance(check := resolver.check, AskedCheck) and not member.is_gm:
                is_in = any(resolver.controllers.is_own(member, who) for who in check.whom)
                return (
                    self.render("play/checks/rolled.html", procedure=procedure, reason=check.reason)
                    if is_in
                    else SafeString()
                )
            is_awaiting = is_being_agreed(resolver.live.fight) and procedure.by_id == member.pk
            return self.render("play/stunts/awaiting.html", procedure=procedure) if is_awaiting else SafeString()
        forms.outlook = resolver.outlook()
        shown = joined([forms.own(member, own) if own else "", *map(forms.stand_in, others)])
        take_back = procedure.act.take_back_url if member.is_gm and procedure.has_changed and procedure.act else ""
        context = {"forms": shown, "is_own": bool(own), "is_gm": member.is_gm, "take_back": take_back}
        context["is_stunt"] = is_under_way(resolver.live.fight)
        if offer:
            query = query_for(offer.check) | {"replacing": procedure.pk}
            context["change"] = reverse("ask-check", args=[self.campaign.pk], query=query)
        return self.render("play/prompts/tray.jinja", procedure=procedure.pk, **context)
