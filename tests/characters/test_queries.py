import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.campaigns.visitors import joined
from tests.characters.party import keeping, order, take


def queries(visitor, *route):
    with CaptureQueriesContext(connection) as captured:
        assert visitor.visit(*route).status_code == 200
    return len(captured)


@pytest.mark.parametrize("who", ["gm", "player"])
def test_queries_do_not_grow_with_the_party(request, who, gm, player, invitation, brannoch):
    visitor = request.getfixturevalue(who)

    def counts():
        order(gm, "check").save()
        return queries(visitor, "campaign"), queries(visitor, "character", brannoch.pk)

    alone = counts()
    for slug in ("ysolde", "maren", "torvald", "wick", "odile"):
        newcomer = joined(invitation, slug)
        keeping(newcomer, take(newcomer, slug)).save(lent_to=player.member.pk)
    assert counts() == alone
