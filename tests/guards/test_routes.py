"""Every route, as everyone, against things that exist."""

from contextlib import contextmanager
from copy import deepcopy
from string import Template

from django.db import transaction
from django.urls import URLResolver, get_resolver, reverse

from steelage.middleware import POLICY
from tests.campaigns.visitors import Visitor
from tests.guards.expectations import INSIDE, MEMBERS, OUTSIDE
from tests.guards.world import everything_stored

SIGN_IN = "sent to sign in"
THROUGH = {200, 204, 302, 400, 409, 422}
"""The view has run, though it may find fault with an empty form."""


def routes(patterns, prefix=""):
    for pattern in patterns:
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, prefix + str(pattern.pattern))
        else:
            yield pattern.name, "<int:campaign>" in prefix + str(pattern.pattern)


def url_of(way, world, **swapped):
    arguments = [Template(argument).substitute(world.ids | swapped) for argument in way.arguments]
    return reverse(way.route, args=[world.campaign.pk] * (way in INSIDE) + arguments)


def ask(visitor, method, url, data=None):
    response = getattr(visitor, method)(url, data, headers={"HX-Request": "true"})
    assert response["Content-Security-Policy"] == POLICY, url
    assert (response["X-Content-Type-Options"], response["Referrer-Policy"]) == ("nosniff", "same-origin"), url
    assert "private" in response["Cache-Control"] or "no-store" in response["Cache-Control"], url
    return response


def outcome(response):
    return SIGN_IN if response.get("Location", "").startswith(f"{reverse('sign-in')}?next=") else response.status_code


@contextmanager
def undone(visitor):
    cookies = deepcopy(visitor.cookies)
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
    visitor.cookies = cookies


def refusals(way, name, allowed):
    if way in INSIDE and name not in MEMBERS:
        return {SIGN_IN if name == "stranger" else 404}
    return {SIGN_IN if name == "stranger" else 403, way.refusal} | (set() if allowed else {405})


def test_every_route_has_an_expectation():
    expected = {(way.route, True) for way in INSIDE} | {(way.route, False) for way in OUTSIDE}
    found = list(routes(get_resolver().url_patterns))
    assert set(found) == expected
    assert len(found) == len(expected), "two routes share a name"


def test_each_route_turns_away_all_but_its_own_people_and_then_changes_nothing(ours, people):
    before, wrong = everything_stored(), []
    for way in [*OUTSIDE, *INSIDE]:
        url = url_of(way, ours)
        for method, allowed, data in (("get", way.readers, None), ("post", way.writers, ours.sent.get(way.sends))):
            for name in [name for name in people if name not in allowed]:
                response = ask(people[name], method, url, data)
                if outcome(response) not in refusals(way, name, allowed):
                    wrong.append(f"{name} may not {method} {way.route}, and got {outcome(response)}")
                elif name not in MEMBERS and ours.word in response.text:
                    wrong.append(f"{name} learns something from {way.route}")
    assert wrong == []
    assert everything_stored() == before


def test_each_route_lets_in_the_least_of_its_own_people_and_reading_changes_nothing(ours, people):
    """Which also shows that the others were turned away from something real."""
    before, wrong = everything_stored(), []
    for way in [*OUTSIDE, *INSIDE]:
        url, found = url_of(way, ours), {}
        if name := next((name for name in people if name in way.readers), None):
            found[f"{name} may get"] = outcome(response := ask(people[name], "get", url))
            if name != "GM" and way in INSIDE:
                assert ours.secrets_in(response.content.decode("latin-1")) == [], way.route
        if name := next((name for name in people if name in way.writers), None):
            with undone(people[name]):
                found[f"{name} may post"] = outcome(ask(people[name], "post", url, ours.sent.get(way.sends)))
        wrong += [f"{who} {way.route}, and got {got}" for who, got in found.items() if got not in THROUGH]
    assert wrong == []
    assert everything_stored() == before


def test_another_campaigns_ids_find_nothing_under_ones_own(ours, theirs):
    before, wrong = everything_stored(), []
    # These have nothing to do for an id that they don't know.
    idle = {"revoke", "delete-entry", "remove-entrant", "habit"}
    for way in INSIDE:
        for id in [id for id in theirs.ids if f"${id}" in way.arguments and theirs.ids[id] != ours.ids[id]]:
            url = url_of(way, ours, **{id: theirs.ids[id]})
            for method in ["get"] * bool(way.readers) + ["post"] * bool(way.writers):
                if way.route in idle and id in ("entrant", "piece"):
                    with undone(ours.gm):
                        response = ask(ours.gm, method, url)
                else:
                    response = ask(ours.gm, method, url, theirs.sent.get(way.sends))
                is_refused = response.status_code in ((400, 404, 409) if id in ("entrant", "entry", "claim") else [404])
                if theirs.word in response.text or not (is_refused or way.route in idle):
                    wrong.append(f"{method} {way.route} with their {id} got {response.status_code}")
    assert wrong == []
    assert everything_stored() == before


def test_another_campaigns_ids_are_no_choice_in_a_form(ours, theirs):
    gm, before, member, character = ours.gm, everything_stored(), theirs.ids["member"], ours.ids["character"]
    replies = [
        gm.command("new-page", title="A page", audience="named", readers=member),
        gm.command("keeping", character, dice="tap", player=member),
        gm.command("keeping", character, dice="tap", lent_to=member),
        gm.command("hand-on", character, heir=theirs.ids["character"]),
        gm.command("transfer", source=theirs.ids["piece"], destination="party", coins=1, reason="Theft"),
        gm.command("answer", ours.ids["fight"], **theirs.sent["prompt"]),
        gm.command("bring-in", ours.ids["fight"], foe=theirs.ids["entry"], count=1),
        gm.get(gm.url("table", ours.ids["fight"]), {"as": member}),
        gm.get(gm.url("new-entry", "foe"), {"like": theirs.ids["entry"]}),
        gm.post(reverse("claim-seat", args=[ours.ids["invitation_token"]]), theirs.sent["seat"]),
    ]
    assert [reply.request for reply in replies if reply.status_code < 400 or theirs.word in reply.text] == []
    assert everything_stored() == before


def test_a_link_opens_nothing_with_any_other_token(ours):
    tokens = {id: ours.ids[id] for id in ours.tokens}
    for way in [way for way in OUTSIDE if way.arguments]:
        own = tokens[id := way.arguments[0].removeprefix("$")]
        for token in {*tokens.values(), own[:-1], own.swapcase()} - {own}:
            response = ask(Visitor(), "post" if way.writers else "get", url_of(way, ours, **{id: token}))
            assert response.status_code in (404, 410), way.route


def test_no_route_takes_a_post_from_another_sites_page(ours):
    gm = Visitor(ours.gm.member, enforce_csrf_checks=True)
    before = everything_stored()
    token, wrong = gm.visit("campaign").cookies["steelage_csrf"].value, []
    for way in [*OUTSIDE, *INSIDE]:
        for headers in ({}, {"X-CSRFToken": token, "Origin": "http://other.example"}):
            response = gm.post(url_of(way, ours), headers={"HX-Request": "true", **headers})
            if response.status_code != 403 or "its own page" not in response.text:
                wrong.append(way.route)
    assert wrong == []
    assert everything_stored() == before
    assert gm.post(gm.url("chat"), {"text": "From here"}, headers={"X-CSRFToken": token}).status_code == 204
