"""Who gets through each route and onto each screen. A new one needs a line here."""

from typing import NamedTuple

NOBODY = frozenset()
GM = NOBODY | {"GM"}
OWNER = GM | {"owner"}
PLAYERS = OWNER | {"another player"}
MEMBERS = PLAYERS | {"spectator"}
SIGNED_IN = MEMBERS | {"another GM", "removed"}
ANYONE = SIGNED_IN | {"stranger"}
FOUNDERS = GM | {"another GM"}
SERVERS_OWNER = GM


class Way(NamedTuple):
    route: str
    readers: frozenset
    writers: frozenset
    arguments: list[str]
    """`$name` is one of a `World`'s ids."""
    sends: str
    """One of a `World`'s forms, where the guard depends on what is sent."""
    refusal: int
    """For a member who may not: 404 where even its existence is a secret."""


def ways(routes, readers, writers, arguments="", sends="", refusal=403):
    return [Way(route, readers, writers, arguments.split(), sends, refusal) for route in routes.split()]


OUTSIDE = [
    *ways("health", ANYONE, NOBODY),
    *ways("sign-in await-seat", ANYONE, ANYONE),
    *ways("sign-out", NOBODY, ANYONE),
    *ways("front password devices", SIGNED_IN, SIGNED_IN),
    *ways("dismiss-notice", NOBODY, SIGNED_IN),
    *ways("progress", SIGNED_IN, NOBODY),
    *ways("new-campaign import-campaign start-adventure", FOUNDERS, FOUNDERS),
    *ways("demo", NOBODY, FOUNDERS),
    *ways("server connections", SERVERS_OWNER, SERVERS_OWNER),
    # Whoever holds the link.
    *ways("link", ANYONE, ANYONE, "$seat_token"),
    *ways("new-account", ANYONE, ANYONE, "$founder_token"),
    *ways("join", ANYONE, ANYONE, "$invitation_token"),
    *ways("claim-seat", NOBODY, ANYONE, "$invitation_token", "seat"),
    *ways("big-screen big-screen-picture big-screen-place-picture", ANYONE, NOBODY, "$screen_token"),
    # The scene that has it is not on the stage.
    *ways("stage-picture", NOBODY, NOBODY, "$screen_token $scene_picture", refusal=404),
]

_CAMPAIGN = [
    *ways("campaign log journal reference", MEMBERS, NOBODY),
    *ways("chat", NOBODY, MEMBERS),
    *ways("speakers", MEMBERS, NOBODY),
    *ways("speaker-portrait", MEMBERS, NOBODY, "$spoken_portrait"),
    *ways("inbox answered-questions", PLAYERS, NOBODY),
    *ways("ask-gm", NOBODY, PLAYERS),
    *ways("answer-question", NOBODY, GM, "withdrawn"),
    *ways("put-question-away", NOBODY, PLAYERS, "withdrawn"),
    *ways("end-evening", NOBODY, GM),
    *ways("recap-progress", GM, NOBODY, "$recap_page"),
    *ways("share-recap", NOBODY, GM, "$recap_page"),
    *ways("since", MEMBERS, NOBODY),
    *ways("dismiss-since", NOBODY, MEMBERS),
    *ways("new-page", PLAYERS, PLAYERS),
    *ways("journal-page", MEMBERS, NOBODY, "$shared_page"),
    *ways("journal-page", OWNER, NOBODY, "$secret_page", refusal=404),
    *ways("picture", OWNER, NOBODY, "$picture", refusal=404),
    *ways("edit-page", OWNER, OWNER, "$shared_page"),
    *ways("delete-page", NOBODY, OWNER, "$shared_page"),
    *ways("edit-page", OWNER, OWNER, "$secret_page", refusal=404),
    *ways("show-page", NOBODY, GM, "$secret_page"),
    *ways("roll-tables", MEMBERS, NOBODY),
    *ways("roll-table", MEMBERS, NOBODY, "$shared_table"),
    *ways("roll-table", GM, NOBODY, "$secret_table", refusal=404),
    *ways("roll-on-table", NOBODY, PLAYERS, "$shared_table"),
    *ways("roll-on-table", NOBODY, GM, "$secret_table", refusal=404),
    *ways("edit-table", GM, GM, "$shared_table"),
    *ways("delete-table", NOBODY, GM, "$shared_table"),
    *ways("preview-table", NOBODY, GM),
    *ways("settings new-table", GM, GM),
    *ways("restore-or-erase", NOBODY, GM, "deleted-scene $deleted_scene"),
    *ways("people seats deleted", GM, NOBODY),
    *ways("change-role members-devices", GM, GM, "$member"),
    *ways("remove-member seat-link", NOBODY, GM, "$member"),
    *ways("invite", NOBODY, GM),
    *ways("revoke", NOBODY, GM, "$invitation"),
    *ways("answer-claim", NOBODY, GM, "$claim"),
]
_CHARACTERS = [
    *ways("new-character", PLAYERS, PLAYERS),
    *ways("own-sheet", PLAYERS, NOBODY),
    *ways("character character-history", OWNER, NOBODY, "$character"),
    *ways("make-character", OWNER, OWNER, "$unmade identity"),
    *ways("roll-section", NOBODY, OWNER, "$unmade $rolled"),
    *ways("character-abilities", GM, GM, "$character"),
    *ways("edit-section", OWNER, OWNER, "$character identity"),
    *ways("section-balance", OWNER, NOBODY, "$character identity"),
    *ways("take-back", OWNER, OWNER, "$act"),
    *ways("acts", MEMBERS, NOBODY),
    *ways("keeping hand-on", OWNER, OWNER, "$character"),
    *ways("belongings", OWNER, NOBODY, "$character"),
    *ways("lay-out-loot", GM, GM),
    *ways("change-loot add-loot", GM, GM, "$loot"),
    *ways("show-loot leave-loot", NOBODY, GM, "$loot"),
    *ways("split-loot", PLAYERS, PLAYERS, "$loot"),
    *ways("stash-loot", NOBODY, PLAYERS, "$loot"),
    *ways("loot-thing", PLAYERS, PLAYERS, "$loot $thing"),
    *ways("add-thing", OWNER, OWNER, "$character"),
    *ways("thing describe-thing", OWNER, OWNER, "$character $thing"),
    *ways("retire", NOBODY, OWNER, "$character"),
    *ways("claim-character", NOBODY, PLAYERS, "$unclaimed"),
    *ways("character-procedure", OWNER, OWNER, "$character check"),
    *ways("character-outlook", OWNER, NOBODY, "$character check"),
    *ways("party-procedure", GM, GM, "check"),
    *ways("party-outlook", GM, NOBODY, "check"),
    *ways("pass-time", GM, GM),
    *ways("ask-check", PLAYERS, PLAYERS),
    *ways("check-outlook", PLAYERS, NOBODY),
    *ways("withdraw-check", NOBODY, PLAYERS, "$procedure"),
    *ways("answer-procedure", NOBODY, OWNER, "$procedure", "procedure"),
    *ways("cancel-procedure close-procedure", NOBODY, GM, "$procedure"),
    *ways("catalogue", MEMBERS, NOBODY),
    *ways("new-entry", GM, GM, "foe"),
    *ways("edit-entry entry-abilities", GM, GM, "foe $entry"),
    *ways("reveal-entry delete-entry", NOBODY, GM, "foe $entry"),
]
_ENCOUNTERS = [
    *ways("odds", MEMBERS, NOBODY),
    *ways("encounters quick-fight big-screen-link", GM, GM),
    *ways("builder export-encounter bestiary forecast compare tune", GM, NOBODY, "$encounter"),
    *ways("delve delve-figures", GM, NOBODY, "$encounter"),
    *ways("arrange-delve", NOBODY, GM, "$encounter"),
    *ways("watch", GM, NOBODY, "$encounter 0"),
    *ways("choose-map new-entrant fit-grid bring-map", GM, GM, "$encounter"),
    *ways("map-picture", GM, NOBODY, "$map"),
    *ways("picture", GM, NOBODY, "$map", refusal=404),
    *ways("start-fight duplicate-encounter delete-encounter rename-encounter undo-plan", NOBODY, GM, "$encounter"),
    *ways("number-foes choose-party place-token stroke", NOBODY, GM, "$encounter"),
    *ways("choose-export feature-at", GM, NOBODY, "$encounter"),
    *ways("new-feature light-and-sight", GM, GM, "$encounter"),
    *ways("edit-feature", GM, GM, "$place idol"),
    *ways("edit-door", GM, GM, "$place gate"),
    *ways("move-feature remove-feature", NOBODY, GM, "$place idol"),
    *ways("add-foes", NOBODY, GM, "$encounter $entry"),
    *ways("entrant entrant-abilities", GM, GM, "$encounter $entrant"),
    *ways("stat-block", GM, NOBODY, "plan-$encounter $entrant", refusal=404),
    *ways("edit-foe", GM, GM, "plan-$encounter $entrant"),
    *ways("copy-entrant remove-entrant", NOBODY, GM, "$encounter $entrant"),
]
_FIGHTS = [
    *ways("table transcript fight-picture", MEMBERS, NOBODY, "$fight"),
    *ways("stat-block", MEMBERS, NOBODY, "fight-$fight $piece"),
    *ways("give-condition", GM, GM, "fight-$fight"),
    *ways("end-condition", NOBODY, GM, "fight-$fight $piece"),
    *ways("prompt-parts", PLAYERS, NOBODY, "$fight"),
    *ways("mark-fight", NOBODY, PLAYERS, "$fight"),
    *ways("answer improvise", NOBODY, OWNER, "$fight", "prompt"),
    *ways("unseal", NOBODY, OWNER, "$fight", "sealed"),
    *ways("habit", NOBODY, OWNER, "$fight $piece"),
    *ways("join-fight", NOBODY, OWNER, "$fight $character"),
    *ways("tools odds-from-here undone-moves door-in-fight", GM, NOBODY, "$fight"),
    *ways("set-roll autopilot", GM, GM, "$fight"),
    *ways("bring-in", GM, GM, "$fight", "foe"),
    *ways("fighter-abilities", GM, GM, "$fight $piece"),
    *ways("ruling", GM, GM, "$fight harm"),
    *ways("search-fallen take-from-yielded talk-to-yielded", NOBODY, GM, "$fight"),
    *ways("skip undo redo reopen close-fight own-dice go-on pilot-foes paint-fog", NOBODY, GM, "$fight"),
    *ways("rewind", NOBODY, GM, "$line"),
    *ways("try-stunt", PLAYERS, PLAYERS),
    *ways("kept-stunts stunt-preview", GM, NOBODY),
    *ways("rename-stunt delete-stunt", NOBODY, GM, "$stunt"),
]
_HOLDINGS = [
    *ways("holdings stronghold settlements shops authority treasury chronicle", MEMBERS, NOBODY),
    *ways("settlement", MEMBERS, NOBODY, "$settlement"),
    *ways("new-record", PLAYERS, PLAYERS, "project"),
    *ways("new-record", GM, GM, "threat"),
    *ways("edit-record", GM, GM, "$project"),
    *ways("delete-record", NOBODY, GM, "$project"),
    *ways("act", NOBODY, GM, "$project start", refusal=409),
    *ways("transfer", PLAYERS, PLAYERS),
    *ways("shop", MEMBERS, NOBODY, "$shop"),
    *ways("stock-shop", GM, GM, "$shop"),
    *ways("edit-ware", GM, GM, "$shop $thing"),
    *ways("buy", PLAYERS, PLAYERS, "$shop $thing"),
    *ways("sell-thing", OWNER, OWNER, "$character $thing"),
    *ways("approve-request", NOBODY, GM, "$request"),
    *ways("decline-request", NOBODY, OWNER, "$request"),
    *ways("add-to-stash", GM, GM),
    *ways("stashed-thing", PLAYERS, PLAYERS, "$thing"),
    *ways("describe-stashed", GM, GM, "$thing"),
    *ways("advance", GM, GM),
    *ways("preview-days", GM, NOBODY),
    *ways("reckon", GM, GM, "$defence"),
]
_FILES = [
    *ways("files export-campaign export-adventure export-catalogue import-spreadsheet", GM, NOBODY),
    *ways("import-character", PLAYERS, PLAYERS),
    *ways("export-character", OWNER, NOBODY, "$character"),
    *ways("import-encounter import-adventure import-catalogue starters", GM, GM),
    *ways("catalogue-csv ledger-csv log-csv", MEMBERS, NOBODY),
    *ways("read-spreadsheet", NOBODY, GM),
    *ways("spreadsheet-template", GM, NOBODY, "foe"),
]
_PLACES = [
    *ways("go-there", NOBODY, GM, "$encounter"),
    *ways("stage place-picture place-card", MEMBERS, NOBODY),
    *ways("walk place-step carry-light follow sneak", NOBODY, OWNER, sends="walker"),
    *ways("place-tap mark-place use-door", NOBODY, PLAYERS),
    *ways("search", NOBODY, OWNER, sends="walker"),
    *ways("work-lock use-feature prisoner", NOBODY, PLAYERS),
    *ways("rule-on-door rule-on-feature", NOBODY, GM),
    *ways("feature-picture", MEMBERS, NOBODY, "$prop_picture"),
    *ways("place-procedures", PLAYERS, NOBODY),
    *ways("place-tools", GM, NOBODY),
    *ways("take-exit leave-place hold-still undo-in-place reset-place place-fog hide-in-place", NOBODY, GM),
    *ways("place-fight", GM, GM),
    *ways("wave-off rule-on-prisoner", NOBODY, GM),
    *ways("after-fight", MEMBERS, NOBODY, "$fight"),
    *ways("see-in-dark", NOBODY, GM),
]
_SCENES = [
    *ways("stage-scene", MEMBERS, NOBODY),
    *ways("show-on-stage take-off-stage clear-tonight scene-from-place", NOBODY, GM),
    *ways("scenes tonight", GM, NOBODY),
    *ways("new-scene add-to-tonight", GM, GM),
    *ways("scene-from-page", NOBODY, GM, "$shared_page"),
    *ways("scene", GM, NOBODY, "$scene"),
    *ways("edit-scene new-scene-person add-handout add-lead", GM, GM, "$scene"),
    *ways("delete-scene", NOBODY, GM, "$scene"),
    *ways("edit-scene-person make-contact make-foe", GM, GM, "$scene_person"),
    *ways("delete-scene-person presence", NOBODY, GM, "$scene_person"),
    *ways("change-cue", NOBODY, GM, "$cue"),
    *ways("picture", GM, NOBODY, "$scene_picture", refusal=404),
]
INSIDE = [*_SCENES, *_PLACES, *_CAMPAIGN, *_CHARACTERS, *_ENCOUNTERS, *_FIGHTS, *_HOLDINGS, *_FILES]

SCREENS = {
    **dict.fromkeys(["scene", "tonight"], MEMBERS),
    **dict.fromkeys(["scenes", "preparing:$scene_id"], GM),
    **dict.fromkeys(["page", "home", "chat", "party", "inbox", "table:$fight", "journal:$shared_page"], MEMBERS),
    **dict.fromkeys(["holdings", "holding", "holding:$settlement_id", "settlements", "authority"], MEMBERS),
    **dict.fromkeys(["place", "place:$place"], MEMBERS),
    **dict.fromkeys(["shops", "shop:$shop_id"], MEMBERS),
    **dict.fromkeys(["treasury", "chronicle", "rolls", "rolls:$shared_table"], MEMBERS),
    # So that a table which is withdrawn says so. None of its rows is sent.
    "rolls:$secret_table": MEMBERS,
    # It has only the notice of an open fight. The links to the seats are on the page.
    "seats": MEMBERS,
    **dict.fromkeys(["sheet:$character", "sheet:$unmade", "journal:$secret_page"], OWNER),
    **dict.fromkeys(["people", "builder:$encounter"], GM),
    # It is for whoever has its link, which is in what it is sent.
    "big-screen": NOBODY,
}
