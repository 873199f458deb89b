"""The tabs of the bar. Any app may add one."""

from collections.abc import Callable
from dataclasses import dataclass

from campaigns.models import Member


@dataclass(frozen=True)
class Tab:
    """Its count is the region `badge-KEY`, which a panel on every screen may fill."""

    key: str
    title: str
    icon: str
    order: int
    template: str = ""
    """What its pane holds, if that comes with the page."""
    route: str = ""
    """Or where that is fetched from when it opens. The route takes the campaign's id."""
    is_link: bool = False
    """It leads to the route's page, and has no pane."""
    screen: str = ""
    """Pushed only while the pane is open. A fetched pane may give the screen a key, in `data-screen`."""
    built_into: tuple[str, ...] = ()
    """The screens that show this themselves, in an element with `data-pane="KEY"`."""
    is_for: Callable[[Member], bool] = lambda member: True


_TABS: dict[str, Tab] = {}


def add_tab(tab: Tab) -> None:
    _TABS[tab.key] = tab


def tabs_for(member: Member) -> list[Tab]:
    return sorted((tab for tab in _TABS.values() if tab.is_for(member)), key=lambda tab: tab.order)


def is_a_tabs_screen(name: str) -> bool:
    return any(tab.screen == name.partition(":")[0] for tab in _TABS.values() if tab.screen)
