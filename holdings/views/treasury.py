"""Moving money and items."""

from django.http import HttpRequest, HttpResponse

from campaigns.members.access import BOTH, for_players
from campaigns.models import Member
from campaigns.web.pages import sent
from campaigns.web.replies import done
from characters import roster
from holdings import records, spending, trade, treasury
from holdings.forms import TransferForm
from holdings.views.actions import form_dialog
from rules.common.holdings.records import Spending


@for_players(BOTH)
def transfer(request: HttpRequest, member: Member) -> HttpResponse:
    form, all_records = (
        TransferForm(member, roster.living(member.campaign), sent(request)),
        records.load_records(member.campaign),
    )
    if not form.is_valid():
        advice = (
            "" if spending.may_spend(member, all_records) else "Taking from the treasury waits for the GM's approval."
        )
        return form_dialog(request, member, form, "Move money or items", "Move it", advice)
    moved = form.transfer()
    if moved.source == treasury.PARTY:
        asked = Spending(
            id=records.new_id(),
            name=moved.reason,
            by=member.name,
            to=moved.destination,
            coins=moved.coins,
            item=moved.item,
            quantity=moved.quantity,
        )
        spending.spend_or_ask(member, all_records, asked)
    else:
        treasury.move(member.campaign, moved, member)
        trade.begin_windfall(member, moved.destination)
    return done(request)
