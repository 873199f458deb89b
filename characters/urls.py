"""Routes for characters, the catalogue and the Rules page."""

from django.urls import path

from characters.views import abilities, belongings, catalogue, creation, loot, ownership, rules_page, sheets, starters

urlpatterns = [
    path("characters/new/", creation.new, name="new-character"),
    path("characters/own/", sheets.own_sheet, name="own-sheet"),
    path("characters/<int:id>/", sheets.sheet, name="character"),
    path("characters/<int:id>/make/<slug:key>/", creation.make, name="make-character"),
    path("characters/<int:id>/edit/<slug:key>/", sheets.edit, name="edit-section"),
    path("characters/<int:id>/edit/<slug:key>/balance/", sheets.balance, name="section-balance"),
    path("characters/<int:id>/abilities/", abilities.of_character, name="character-abilities"),
    path("characters/<int:id>/history/", sheets.history, name="character-history"),
    path("characters/<int:id>/things/", belongings.belongings, name="belongings"),
    path("characters/<int:id>/things/add/", belongings.add, name="add-thing"),
    path("characters/<int:id>/things/<slug:key>/", belongings.thing, name="thing"),
    path("characters/<int:id>/things/<slug:key>/edit/", belongings.describe, name="describe-thing"),
    path("characters/<int:id>/keeping/", ownership.control, name="keeping"),
    path("characters/<int:id>/claim/", ownership.claim, name="claim-character"),
    path("characters/<int:id>/retire/", ownership.retire, name="retire"),
    path("characters/<int:id>/hand-on/", ownership.hand_on, name="hand-on"),
    path("loot/new/", loot.lay_out, name="lay-out-loot"),
    path("loot/<slug:key>/", loot.change, name="change-loot"),
    path("loot/<slug:key>/add/", loot.add, name="add-loot"),
    path("loot/<slug:key>/show/", loot.show, name="show-loot"),
    path("loot/<slug:key>/leave/", loot.leave, name="leave-loot"),
    path("loot/<slug:key>/split/", loot.split, name="split-loot"),
    path("loot/<slug:key>/stash/", loot.stash_the_rest, name="stash-loot"),
    path("loot/<slug:key>/things/<slug:thing_key>/", loot.thing, name="loot-thing"),
    path("rules/", rules_page.reference, name="reference"),
    path("starters/", starters.offer, name="starters"),
    path("catalogue/", catalogue.browse, name="catalogue"),
    path("catalogue/<slug:kind>/", catalogue.edit, name="new-entry"),
    path("catalogue/<slug:kind>/<slug:slug>/", catalogue.edit, name="edit-entry"),
    path("catalogue/<slug:kind>/<slug:slug>/abilities/", abilities.of_entry, name="entry-abilities"),
    path("catalogue/<slug:kind>/<slug:slug>/reveal/", catalogue.reveal, name="reveal-entry"),
    path("catalogue/<slug:kind>/<slug:slug>/delete/", catalogue.delete, name="delete-entry"),
]
