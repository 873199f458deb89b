"""Routes for accounts, campaigns, members, acts, the stage, the log and the journal."""

from django.urls import path

from campaigns.accounts import device_views
from campaigns.accounts import views as accounts
from campaigns.acts import views as acts
from campaigns.deleting import views as deleting
from campaigns.journal import roll_table_views
from campaigns.journal import views as journal
from campaigns.log import chat_views
from campaigns.log import views as log
from campaigns.members import join_views
from campaigns.members import views as members
from campaigns.stage import views as stage
from campaigns.views import campaign, server

urlpatterns = [
    path("", server.front, name="front"),
    path("server/", server.server, name="server"),
    path("campaigns/new/", server.new_campaign, name="new-campaign"),
    path("sign-in/", accounts.SignIn.as_view(), name="sign-in"),
    path("sign-in/<slug:token>/", accounts.open_link, name="link"),
    path("sign-out/", accounts.sign_out, name="sign-out"),
    path("welcome/<slug:token>/", accounts.new_account, name="new-account"),
    path("password/", accounts.password, name="password"),
    path("devices/", device_views.own_devices, name="devices"),
    path("devices/seen/", device_views.dismiss_notice, name="dismiss-notice"),
    path("join/<slug:token>/", join_views.join, name="join"),
    path("join/<slug:token>/seat/", join_views.claim_seat, name="claim-seat"),
    path("waiting/", join_views.await_seat, name="await-seat"),
    path("screen/<slug:token>/pictures/<slug:key>/", stage.big_screen_picture, name="stage-picture"),
]

in_campaign = [
    path("", campaign.home, name="campaign"),
    path("stage/", stage.stage, name="stage"),
    path("stage/scene/", stage.stage, name="stage-scene"),
    path("stage/show/", stage.show, name="show-on-stage"),
    path("stage/back/", stage.take_off, name="take-off-stage"),
    path("log/", log.whole_log, name="log"),
    path("acts/", acts.every_act, name="acts"),
    path("acts/<slug:key>/take-back/", acts.take_back, name="take-back"),
    path("deleted/", deleting.deleted, name="deleted"),
    path("deleted/<slug:kind>/<slug:key>/", deleting.restore_or_erase, name="restore-or-erase"),
    path("chat/", chat_views.say, name="chat"),
    path("chat/speakers/", chat_views.speakers, name="speakers"),
    path("chat/portraits/<slug:key>/", chat_views.portrait, name="speaker-portrait"),
    path("journal/", journal.journal, name="journal"),
    path("journal/new/", journal.write, name="new-page"),
    path("journal/<int:id>/", journal.read, name="journal-page"),
    path("journal/<int:id>/edit/", journal.write, name="edit-page"),
    path("journal/<int:id>/delete/", journal.delete, name="delete-page"),
    path("journal/<int:id>/show/", journal.show, name="show-page"),
    path("journal/tables/", roll_table_views.browse, name="roll-tables"),
    path("journal/tables/new/", roll_table_views.write, name="new-table"),
    path("journal/tables/preview/", roll_table_views.preview, name="preview-table"),
    path("journal/tables/<int:id>/", roll_table_views.read, name="roll-table"),
    path("journal/tables/<int:id>/edit/", roll_table_views.write, name="edit-table"),
    path("journal/tables/<int:id>/delete/", roll_table_views.delete, name="delete-table"),
    path("journal/tables/<int:id>/roll/", roll_table_views.roll, name="roll-on-table"),
    path("pictures/<slug:key>/", journal.picture, name="picture"),
    path("settings/", campaign.settings, name="settings"),
    path("people/", members.people, name="people"),
    path("people/seats/", members.seats, name="seats"),
    path("people/<int:id>/role/", members.change_role, name="change-role"),
    path("people/<int:id>/remove/", members.remove, name="remove-member"),
    path("people/<int:id>/link/", members.seat_link, name="seat-link"),
    path("people/<int:id>/devices/", device_views.members_devices, name="members-devices"),
    path("invitations/", members.invite, name="invite"),
    path("invitations/<int:id>/revoke/", members.revoke, name="revoke"),
    path("claims/<int:id>/", members.answer_claim, name="answer-claim"),
]
