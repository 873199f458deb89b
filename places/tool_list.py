"""Which of the GM's tools are offered in a place."""

from collections.abc import Iterator

from django.urls import reverse

from places.visit import Visit
from play.procedures.party_orders import party_orders
from play.tools import Tool, big_screen, view_as


def _for_the_party(visit: Visit) -> Iterator[Tool]:
    pk = visit.campaign.pk
    yield Tool("Ask for a check", reverse("ask-check", args=[pk]))
    yield Tool("Give a timed condition", reverse("give-condition", args=[pk, "place"]), "It ends by itself.")
    yield Tool("Pass time", reverse("pass-time", args=[pk]))
    for order in party_orders(visit.campaign):
        yield Tool(order.for_party, reverse("party-procedure", args=[pk, order.key]), order.help)
    if any(explorer.follows for explorer in visit.state.party.values()):
        yield Tool("Nobody follows", reverse("follow", args=[pk]), "Everyone walks alone.", {"everyone": "1"})


def _for_the_place(visit: Visit) -> Iterator[Tool]:
    pk, both = visit.campaign.pk, [visit.campaign.pk, visit.encounter_id]
    yield Tool("Light and sight", reverse("light-and-sight", args=both))
    yield Tool("Forecast the delve", reverse("delve", args=both, query={"now": "1"}), "The odds from here.")
    yield Tool("Open in the builder", reverse("builder", args=both), is_link=True)
    yield Tool("Go to another place", reverse("encounters", args=[pk]), is_link=True)
    yield Tool("Leave this place", reverse("leave-place", args=[pk]), posts={})
    confirm = (
        f"Put “{visit.name}” back as you made it? Its foes, doors and traps return, and the party forgets the way. "
        "Undo takes this back."
    )
    yield Tool("Reset this place", reverse("reset-place", args=[pk]), posts={}, confirm=confirm)


def _for_the_table(visit: Visit) -> Iterator[Tool]:
    campaign = visit.campaign
    yield big_screen(campaign)
    yield Tool("End the evening", reverse("end-evening", args=[campaign.pk]), posts={})


def groups(visit: Visit) -> dict[str, Iterator[Tool]]:
    return {
        "The place": _for_the_place(visit),
        "The party": _for_the_party(visit),
        "The table": _for_the_table(visit),
        "The players": view_as(visit.campaign, reverse("stage", args=[visit.campaign.pk])),
    }
