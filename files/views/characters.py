"""One character as a file."""

from django import forms
from django.http import HttpRequest, HttpResponse

from campaigns.members.access import BOTH, READ, for_players
from campaigns.models import Member
from campaigns.web.pages import fragment
from campaigns.web.replies import done
from campaigns.web.uploads import UploadField, download, file_in
from characters import roster
from files import character_files


class CharacterUploadForm(forms.Form):
    file = UploadField(character_files.MAX_BYTES, "a character", ".json", label="An exported character")


@for_players(READ)
def download_character(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    character = roster.owned(member, id)
    return download(character_files.export(character, member.is_gm), "application/json", character.name, "json")


@for_players(BOTH)
def upload_character(request: HttpRequest, member: Member) -> HttpResponse:
    if request.method != "POST":
        return fragment(request, member, "files/import_character.html", form=CharacterUploadForm())
    file = file_in(CharacterUploadForm(request.POST, request.FILES))
    return done(request, character_files.import_character(member, file.read()).get_absolute_url())
