"""Routes for stat blocks. `where` names a site."""

from django.urls import path

from play.views import stat_blocks

urlpatterns = [
    path("conditions/", stat_blocks.give_condition, name="give-condition"),
    path("of/<slug:piece>/", stat_blocks.show, name="stat-block"),
    path("of/<slug:piece>/edit/", stat_blocks.edit, name="edit-foe"),
    path("of/<slug:piece>/end-condition/", stat_blocks.end_condition, name="end-condition"),
]
