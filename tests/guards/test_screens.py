"""Every screen's socket, as everyone, on the real server."""

from string import Template

from websockets.exceptions import ConnectionClosed

from campaigns.live import screens
from campaigns.live.socket import NOT_ADMITTED
from tests.campaigns.test_sockets import PATIENCE
from tests.guards.expectations import GM, MEMBERS, SCREENS
from tests.guards.world import HUSH
from tests.pushes import next_push


def first_push(socket):
    """Whoever isn't admitted must be sent nothing first."""
    with socket:
        try:
            return next_push(socket, PATIENCE)
        except ConnectionClosed as closed:
            assert closed.rcvd.code == NOT_ADMITTED  # noqa: PT017
            return ""


def test_every_screen_has_an_expectation():
    assert {*screens._PANELS, "page"} - {screens.EVERY} == {screen.partition(":")[0] for screen in SCREENS}


def test_each_screen_admits_its_own_people_alone(watch, ours, theirs, people):
    def admitted(screen, names=people):
        pushes = {name: first_push(watch(people[name], screen)) for name in names}
        assert [name for name, push in pushes.items() if theirs.word in push] == [], screen
        if "token=" not in screen:
            assert {name for name, push in pushes.items() if ours.secrets_in(push)} <= GM, screen
        return {name for name, push in pushes.items() if push}

    found = {screen: admitted(Template(screen).substitute(ours.ids)) for screen in SCREENS}
    assert found == SCREENS

    foreign = [Template(screen).substitute(theirs.ids) for screen in SCREENS if "$" in screen]
    assert [screen for screen in foreign if admitted(screen, GM) and not screen.startswith("rolls:")] == []

    # The last `&` takes the slash that ends a socket's path.
    table = f"table:{ours.ids['fight']}"
    assert admitted(f"{table}/?as={ours.ids['member']}&") == GM
    assert admitted(f"{table}/?as={ours.gm.member.pk}&", MEMBERS - GM) == set()
    assert admitted(f"{table}/?as={theirs.ids['member']}&", GM) == set()
    assert admitted(f"big-screen/?token={ours.ids['screen_token']}&") == set(people)
    assert admitted(f"big-screen/?token={theirs.ids['screen_token']}&") == set()

    # The big screen's link gives the big screen, whichever screen it asks for.
    push = first_push(watch(people["stranger"], f"people/?token={ours.ids['screen_token']}&"))
    assert ('id="stage"' in push, 'id="members"' in push, HUSH in push) == (True, False, False)
