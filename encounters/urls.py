from django.urls import URLPattern, URLResolver, include, path

from encounters.views import big_screen, builder, encounters, forecasts, maps, odds, overruling, table

of_encounter = [
    path("", builder.builder, name="builder"),
    path("start/", encounters.start, name="start-fight"),
    path("duplicate/", encounters.duplicate, name="duplicate-encounter"),
    path("delete/", encounters.delete, name="delete-encounter"),
    path("export/", encounters.export, name="export-encounter"),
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
    path("entrants/", builder.figures, name="new-entrant"),
    path("entrants/<slug:key>/", builder.role, name="entrant"),
    path("entrants/<slug:key>/figures/", builder.figures, name="entrant-figures"),
    path("entrants/<slug:key>/copy/", builder.copy, name="copy-entrant"),
    path("entrants/<slug:key>/remove/", builder.remove, name="remove-entrant"),
    path("forecast/", forecasts.forecast, name="forecast"),
    path("forecast/compare/", forecasts.compare, name="compare"),
    path("forecast/tune/", forecasts.tune, name="tune"),
    path("forecast/<int:number>/", forecasts.watch, name="watch"),
]

of_fight = [
    path("", table.table, name="table"),
    path("answer/", table.answer, name="answer"),
    path("take-back/", table.take_back, name="unseal"),
    path("improvise/", table.improvise, name="improvise"),
    path("habits/<slug:piece>/", table.habit, name="habit"),
    path("join/<int:character>/", table.join, name="join-fight"),
    path("ping/", table.ping, name="ping"),
    path("fog/", maps.paint_fog, name="paint-fog"),
    path("map.webp", maps.for_players, name="fight-picture"),
    path("log.md", table.transcript, name="transcript"),
    path("odds/", forecasts.from_here, name="odds-from-here"),
    path("tools/", overruling.tools, name="tools"),
    path("rulings/<slug:key>/", overruling.ruling, name="ruling"),
    path("set-roll/", overruling.set_roll, name="set-roll"),
    path("skip/", overruling.skip, name="skip"),
    path("bring-in/", overruling.bring_in, name="bring-in"),
    path("undo/", overruling.undo, name="undo"),
    path("reopen/", overruling.reopen, name="reopen"),
    path("own-dice/", overruling.own_dice, name="own-dice"),
    path("redo/", overruling.redo, name="redo"),
    path("go-on/", overruling.go_on, name="go-on"),
    path("autopilot/foes/", overruling.pilot_foes, name="pilot-foes"),
    path("autopilot/", overruling.pilot, name="autopilot"),
]

in_campaign: list[URLPattern | URLResolver] = [
    path("encounters/", encounters.encounters, name="encounters"),
    path("encounters/quick/", encounters.quick_fight, name="quick-fight"),
    path("encounters/<int:id>/", include(of_encounter)),
    path("fights/<int:id>/", include(of_fight)),
    path("log/<slug:key>/rewind/", overruling.rewind, name="rewind"),
    path("maps/<slug:key>.webp", maps.whole, name="map-picture"),
    path("rules/odds/", odds.odds, name="odds"),
    path("big-screen/", big_screen.link, name="big-screen-link"),
]
urlpatterns = [
    path("screen/<slug:token>/", big_screen.big_screen, name="big-screen"),
    path("screen/<slug:token>/map.webp", maps.for_big_screen, name="big-screen-picture"),
]
