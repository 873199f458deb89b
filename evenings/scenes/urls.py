"""Routes for scenes and tonight's list."""

from django.urls import path

from evenings.scenes.views import cues, people, scenes, yielded

in_campaign = [
    path("scenes/", scenes.scenes, name="scenes"),
    path("scenes/new/", scenes.new, name="new-scene"),
    path("scenes/from-page/<int:id>/", scenes.from_page, name="scene-from-page"),
    path("scenes/from-place/", people.from_place, name="scene-from-place"),
    path("scenes/people/<slug:key>/", people.edit, name="edit-scene-person"),
    path("scenes/people/<slug:key>/delete/", people.delete, name="delete-scene-person"),
    path("scenes/people/<slug:key>/presence/", people.presence, name="presence"),
    path("scenes/people/<slug:key>/contact/", people.contact, name="make-contact"),
    path("scenes/people/<slug:key>/foe/", people.foe, name="make-foe"),
    path("scenes/cues/<slug:key>/", cues.change, name="change-cue"),
    path("scenes/<slug:key>/", scenes.scene, name="scene"),
    path("scenes/<slug:key>/edit/", scenes.edit, name="edit-scene"),
    path("scenes/<slug:key>/delete/", scenes.delete, name="delete-scene"),
    path("scenes/<slug:key>/people/", people.new, name="new-scene-person"),
    path("scenes/<slug:key>/handouts/", cues.add_handout, name="add-handout"),
    path("scenes/<slug:key>/leads/", cues.add, name="add-lead"),
    path("fights/<int:id>/talk/", yielded.talk, name="talk-to-yielded"),
    path("tonight/", cues.tonight, name="tonight"),
    path("tonight/add/", cues.add, name="add-to-tonight"),
    path("tonight/clear/", cues.clear_shown, name="clear-tonight"),
]
