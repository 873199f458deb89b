"""Bringing a map into an encounter, and an encounter into a campaign."""

from io import BytesIO

from django import forms
from django.http import HttpRequest, HttpResponse
from msgspec.structs import replace

from campaigns import pictures
from campaigns.acts.commands import commanding
from campaigns.members.access import BOTH, for_gms
from campaigns.models import Member
from campaigns.web.pages import fragment
from campaigns.web.replies import done
from campaigns.web.throttle import TRANSFERS
from campaigns.web.uploads import UploadField, UploadProgress, file_in
from encounters import drafts, exports, map_editing
from encounters.drafts import delete_unused_pictures
from encounters.views.builder import grid_dialog
from encounters.views.encounters import find_encounter
from files.maps import door_fitting, encounter_files, picture_size, uvtt
from files.maps.attachments import Attachments
from play.maps import map_pictures
from rules.engine.errors import Illegal
from rules.engine.maps import square_name


class MapUploadForm(forms.Form):
    file = UploadField(
        picture_size.MAX_BYTES,
        "a map",
        ",".join(uvtt.SUFFIXES + uvtt.PICTURE_SUFFIXES),
        label="A picture or a Universal VTT file",
        help_text="PNG, JPEG or WebP; .dd2vtt, .uvtt or .df2vtt. Up to 100 MB.",
    )
    keep = forms.BooleanField(
        label="Keep this map’s size, walls and fog, and only put the picture under it", required=False
    )


class EncounterUploadForm(forms.Form):
    file = UploadField(exports.MAX_BYTES, "an encounter", ".json", label="An exported encounter")


def _file_of(member: Member, form: forms.Form) -> tuple[bytes, str]:
    TRANSFERS.spend(member.account_id)
    file = file_in(form)
    return file.read(), file.name


def _redrawn(progress: UploadProgress, picture: bytes) -> bytes:
    def tell(share: float) -> None:
        progress("Redrawing the picture", 40 + round(share * 30), 100)

    tell(0)
    return picture and pictures.reencoded(
        BytesIO(picture), map_pictures.SIDE, most_pixels=picture_size.MAX_PIXELS, progress=tell
    )


@for_gms(BOTH, locks=False)
def import_map(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    find_encounter(member, id)
    if request.method != "POST":
        return fragment(request, member, "files/maps/import_map.html", form=MapUploadForm())
    progress = UploadProgress(request)
    progress("Reading the map", 5, 100)
    brought = uvtt.read(*_file_of(member, form := MapUploadForm(request.POST, request.FILES)))
    if (keep := form.cleaned_data["keep"]) and not brought.picture:
        raise Illegal("That map has no picture to put under this one.")
    progress("Trying the doors", 25, 100)
    ready = None if keep else map_editing.with_starting_areas(brought.map)
    stuck = [] if keep else door_fitting.impassable(brought.map)
    webp = _redrawn(progress, brought.picture)
    progress("Saving it", 95, 100)
    with commanding(member.campaign_id) as campaign:
        member.campaign, campaign.act.by = campaign, member
        plan, backdrop = (encounter := find_encounter(member, id)).plan, brought.backdrop
        if ready:
            plan = map_editing.moved_to(plan, ready)
            is_dark = plan.lighting.is_dark or brought.lighting.is_dark
            plan = replace(plan, lighting=replace(brought.lighting, is_dark=is_dark))
        else:
            backdrop = replace(backdrop, columns=plan.map.width, rows=plan.map.height)
        if webp:
            plan = replace(plan, backdrop=replace(backdrop, picture=pictures.store(campaign, webp, is_map=True).key))
        drafts.save(encounter, plan)
        delete_unused_pictures(campaign)
    if stuck:
        return fragment(request, member, "files/maps/stuck_doors.html", squares=[square_name(at) for at in stuck])
    return grid_dialog(request, member, encounter) if brought.is_guess else done(request)


@for_gms(BOTH, locks=False)
def import_encounter(request: HttpRequest, member: Member) -> HttpResponse:
    if request.method != "POST":
        return fragment(request, member, "files/maps/import_encounter.html", form=EncounterUploadForm())
    file, name = _file_of(member, EncounterUploadForm(request.POST, request.FILES))
    held = encounter_files.read(file, member.campaign.system_id)
    plans = [encounter_files.plan_of(place) for place in held.places]
    attachments = Attachments(member.campaign, held, UploadProgress(request))
    with commanding(member.campaign_id) as campaign:
        member.campaign = campaign
        name = name.removesuffix(".json") or "An encounter"
        encounter, *_ = encounter_files.create_all(member, held.places, attachments.store(member, plans), name)
    return done(request, encounter.get_absolute_url())
