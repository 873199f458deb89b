from django.urls import path

from campaigns.views import accounts, campaign, joining, journal, log, people, roll_tables, server

urlpatterns = [
    path("", server.front, name="front"),
    path("server/", server.server, name="server"),
    path("campaigns/new/", server.new_campaign, name="new-campaign"),
    path("sign-in/", accounts.SignIn.as_view(), name="sign-in"),
    path("sign-in/<slug:token>/", accounts.open_link, name="link"),
    path("sign-out/", accounts.sign_out, name="sign-out"),
    path("welcome/<slug:token>/", accounts.new_account, name="new-account"),
    path("password/", accounts.password, name="password"),
    path("join/<slug:token>/", joining.join, name="join"),
    path("join/<slug:token>/seat/", joining.claim_seat, name="claim-seat"),
    path("waiting/", joining.await_seat, name="await-seat"),
]

in_campaign = [
    path("", campaign.home, name="campaign"),
    path("log/", log.whole_log, name="log"),
    path("chat/", campaign.say, name="chat"),
    path("journal/", journal.journal, name="journal"),
    path("journal/new/", journal.write, name="new-page"),
    path("journal/<int:id>/", journal.read, name="journal-page"),
    path("journal/<int:id>/edit/", journal.write, name="edit-page"),
    path("journal/<int:id>/delete/", journal.delete, name="delete-page"),
    path("journal/<int:id>/show/", journal.show, name="show-page"),
    path("journal/tables/", roll_tables.browse, name="roll-tables"),
    path("journal/tables/new/", roll_tables.write, name="new-table"),
    path("journal/tables/preview/", roll_tables.preview, name="preview-table"),
    path("journal/tables/<int:id>/", roll_tables.read, name="roll-table"),
    path("journal/tables/<int:id>/edit/", roll_tables.write, name="edit-table"),
    path("journal/tables/<int:id>/delete/", roll_tables.delete, name="delete-table"),
    path("journal/tables/<int:id>/roll/", roll_tables.roll, name="roll-on-table"),
    path("pictures/<slug:key>/", journal.picture, name="picture"),
    path("rules/", campaign.reference, name="reference"),
    path("settings/", campaign.settings, name="settings"),
    path("people/", people.people, name="people"),
    path("people/seats/", people.seats, name="seats"),
    path("people/<int:id>/role/", people.change_role, name="change-role"),
    path("people/<int:id>/remove/", people.remove, name="remove-member"),
    path("people/<int:id>/link/", people.seat_link, name="seat-link"),
    path("invitations/", people.invite, name="invite"),
    path("invitations/<int:id>/revoke/", people.revoke, name="revoke"),
    path("claims/<int:id>/", people.answer_claim, name="answer-claim"),
]
