"""Routes for encounters, the builder, forecasts and odds."""

from django.urls import URLPattern, URLResolver, include, path

from encounters.views import abilities, builder, encounters, features, forecasts, odds

of_encounter = [
    path("", builder.builder, name="builder"),
    path("start/", encounters.start, name="start-fight"),
    path("duplicate/", encounters.duplicate, name="duplicate-encounter"),
    path("delete/", encounters.delete, name="delete-encounter"),
    path("export/", encounters.export, name="export-encounter"),
    path("export/choose/", encounters.choose_export, name="choose-export"),
    path("name/", builder.rename, name="rename-encounter"),
    path("undo/", builder.undo, name="undo-plan"),
    path("bestiary/", builder.foes, name="bestiary"),
    path("bestiary/<slug:slug>/", builder.add, name="add-foes"),
    path("number/", builder.number, name="number-foes"),
    path("party/", builder.choose_party, name="choose-party"),
    path("place/", builder.place, name="place-token"),
    path("stroke/", builder.stroke, name="stroke"),
    path("map/", builder.choose_map, name="choose-map"),
    path("grid/", builder.fit_grid, name="fit-grid"),
    path("entrants/", builder.new_foe, name="new-entrant"),
    path("entrants/<slug:key>/", builder.role, name="entrant"),
    path("entrants/<slug:key>/abilities/", abilities.of_entrant, name="entrant-abilities"),
    path("entrants/<slug:key>/copy/", builder.copy, name="copy-entrant"),
    path("entrants/<slug:key>/remove/", builder.remove, name="remove-entrant"),
    path("sight/", features.sight, name="light-and-sight"),
    path("at/", features.at_point, name="feature-at"),
    path("doors/<slug:key>/", features.door, name="edit-door"),
    path("features/", features.new, name="new-feature"),
    path("features/<slug:key>/", features.edit, name="edit-feature"),
    path("features/<slug:key>/move/", features.move, name="move-feature"),
    path("features/<slug:key>/remove/", features.remove, name="remove-feature"),
    path("forecast/", forecasts.forecast, name="forecast"),
    path("forecast/compare/", forecasts.compare, name="compare"),
    path("forecast/tune/", forecasts.tune, name="tune"),
    path("forecast/<int:number>/", forecasts.watch, name="watch"),
]


in_campaign: list[URLPattern | URLResolver] = [
    path("encounters/", encounters.encounters, name="encounters"),
    path("encounters/quick/", encounters.quick_fight, name="quick-fight"),
    path("encounters/<int:id>/", include(of_encounter)),
    path("fights/<int:id>/odds/", forecasts.from_here, name="odds-from-here"),
    path("rules/odds/", odds.odds, name="odds"),
]
