"""Tonight's list in the GM's bar, on the pages that don't have it beside them."""

from campaigns.dock.tabs import Tab, add_tab

add_tab(Tab("tonight", "Tonight", "moon", 35, route="tonight", screen="tonight", is_for=lambda member: member.is_gm))
