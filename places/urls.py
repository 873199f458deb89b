"""Routes for the place that is on the stage."""

from django.urls import URLPattern, URLResolver, include, path

from places.views import delves, exploring, features, fights, gm_tools, marks, pictures, prisoners, sneaking, stage

of_place = [
    path("map.webp", pictures.for_players, name="place-picture"),
    path("walk/", exploring.walk, name="walk"),
    path("tap/", exploring.tap, name="place-tap"),
    path("step/", exploring.step, name="place-step"),
    path("card/", exploring.card, name="place-card"),
    path("door/", exploring.use_door, name="use-door"),
    path("door/lock/", features.work_lock, name="work-lock"),
    path("door/ruling/", features.rule_on_door, name="rule-on-door"),
    path("search/", features.search, name="search"),
    path("feature/", features.use_feature, name="use-feature"),
    path("feature/ruling/", features.rule_on_feature, name="rule-on-feature"),
    path("feature/pictures/<slug:key>/", features.picture, name="feature-picture"),
    path("follow/", exploring.follow, name="follow"),
    path("light/", exploring.light, name="carry-light"),
    path("marks/", marks.mark_place, name="mark-place"),
    path("sneak/", sneaking.sneak, name="sneak"),
    path("procedures/", stage.procedures, name="place-procedures"),
    path("exit/", stage.take_exit, name="take-exit"),
    path("leave/", stage.leave, name="leave-place"),
    path("fight/", fights.fight, name="place-fight"),
    path("wave-off/", fights.wave_off, name="wave-off"),
    path("prisoner/", prisoners.deal_with, name="prisoner"),
    path("prisoner/ruling/", prisoners.rule_on, name="rule-on-prisoner"),
    path("tools/", gm_tools.tools, name="place-tools"),
    path("hold/", gm_tools.hold, name="hold-still"),
    path("undo/", gm_tools.undo, name="undo-in-place"),
    path("reset/", gm_tools.reset, name="reset-place"),
    path("fog/", gm_tools.paint_fog, name="place-fog"),
    path("dark/", gm_tools.see_in_dark, name="see-in-dark"),
    path("hide/", gm_tools.hide, name="hide-in-place"),
]

in_campaign: list[URLPattern | URLResolver] = [
    path("place/", include(of_place)),
    path("fights/<int:id>/summary/", fights.after_fight, name="after-fight"),
    path("encounters/<int:id>/delve/", delves.delve, name="delve"),
    path("encounters/<int:id>/delve/order/", delves.arrange, name="arrange-delve"),
    path("encounters/<int:id>/delve/figures/", delves.figures, name="delve-figures"),
    path("encounters/<int:id>/go/", stage.go_there, name="go-there"),
]
urlpatterns = [path("screen/<slug:token>/place.webp", pictures.for_big_screen, name="big-screen-place-picture")]
