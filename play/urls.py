"""Routes for fights and procedures."""

from django.urls import URLPattern, URLResolver, include, path

from play.views import autopilot, big_screen, checks, gm_tools, loot, maps, marks, procedures, prompt_parts, table, undo

of_fight = [
    path("", table.table, name="table"),
    path("answer/", table.answer, name="answer"),
    path("prompt-parts/", prompt_parts.prompt_parts, name="prompt-parts"),
    path("take-back/", table.take_back, name="unseal"),
    path("improvise/", table.improvise, name="improvise"),
    path("habits/<slug:piece>/", table.set_standing_answer, name="habit"),
    path("join/<int:character>/", table.join, name="join-fight"),
    path("marks/", marks.mark_fight, name="mark-fight"),
    path("fog/", maps.paint_fog, name="paint-fog"),
    path("map.webp", maps.for_players, name="fight-picture"),
    path("log.md", table.transcript, name="transcript"),
    path("tools/", gm_tools.tools, name="tools"),
    path("rulings/<slug:key>/", gm_tools.ruling, name="ruling"),
    path("set-roll/", gm_tools.set_roll, name="set-roll"),
    path("skip/", gm_tools.skip, name="skip"),
    path("bring-in/", gm_tools.bring_in, name="bring-in"),
    path("undo/", undo.undo, name="undo"),
    path("close/", undo.close, name="close-fight"),
    path("reopen/", undo.reopen, name="reopen"),
    path("loot/", loot.search_the_fallen, name="search-fallen"),
    path("loot/yielded/", loot.take_from_the_yielded, name="take-from-yielded"),
    path("own-dice/", autopilot.set_gm_dice, name="own-dice"),
    path("redo/", undo.redo, name="redo"),
    path("go-on/", undo.resume, name="go-on"),
    path("autopilot/foes/", autopilot.set_foes_autopilot, name="pilot-foes"),
    path("autopilot/", autopilot.set_autopilot, name="autopilot"),
]

in_campaign: list[URLPattern | URLResolver] = [
    path("fights/<int:id>/", include(of_fight)),
    path("log/<slug:key>/rewind/", undo.rewind, name="rewind"),
    path("maps/<slug:key>.webp", maps.for_gm, name="map-picture"),
    path("big-screen/", big_screen.link, name="big-screen-link"),
    path("characters/<int:id>/make/<slug:key>/roll/", procedures.roll_section, name="roll-section"),
    path("characters/<int:id>/do/<slug:key>/", procedures.procedure, name="character-procedure"),
    path("characters/<int:id>/do/<slug:key>/outlook/", procedures.outlook, name="character-outlook"),
    path("party/do/<slug:key>/", procedures.procedure, name="party-procedure"),
    path("party/do/<slug:key>/outlook/", procedures.outlook, name="party-outlook"),
    path("checks/", checks.ask, name="ask-check"),
    path("checks/outlook/", checks.outlook, name="check-outlook"),
    path("checks/<int:id>/withdraw/", checks.withdraw, name="withdraw-check"),
    path("party/time/", procedures.pass_time, name="pass-time"),
    path("procedures/<int:id>/answer/", procedures.answer, name="answer-procedure"),
    path("procedures/<int:id>/cancel/", procedures.cancel, name="cancel-procedure"),
    path("procedures/<int:id>/close/", procedures.close, name="close-procedure"),
]
urlpatterns = [
    path("screen/<slug:token>/", big_screen.big_screen, name="big-screen"),
    path("screen/<slug:token>/map.webp", maps.for_big_screen, name="big-screen-picture"),
]
