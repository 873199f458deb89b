from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from PIL import ExifTags, Image, ImageCms, ImageOps

from campaigns import pictures, pixels
from campaigns.models import Page, Picture
from files.maps import uvtt
from rules.engine.errors import Malformed
from tests.acts import offer, take_back_with_dependents
from tests.characters.party import fresh, section, take
from tests.forms import OpenForm, words


def drawn(size=(40, 20), format="PNG", mode="RGB", **options):
    Image.new(mode, size).save(written := BytesIO(), format, **options)
    return written.getvalue()


def upload(visitor, content, **fields):
    form = OpenForm(visitor, visitor.url("new-page"))
    return form.send({"title": "Map", "picture": SimpleUploadedFile("map.png", content), **fields})


def fetch(visitor):
    return visitor.get(Picture.objects.get().get_absolute_url())


def served(visitor):
    return Image.open(BytesIO(fetch(visitor).content))


@pytest.mark.parametrize(("format", "mode"), [("PNG", "LA"), ("JPEG", "CMYK"), ("GIF", "P"), ("WEBP", "RGBA")])
def test_a_picture_is_written_again_as_nothing_but_pixels(gm, format, mode):
    upload(gm, drawn(format=format, mode=mode) + b"stowaway")
    assert (fetch(gm)["Content-Type"], served(gm).format, served(gm).size) == ("image/webp", "WEBP", (40, 20))
    assert b"stowaway" not in fetch(gm).content
    assert (
        f'<img src="{Picture.objects.get().get_absolute_url()}"' in gm.get(Page.objects.get().get_absolute_url()).text
    )


def test_a_picture_is_decoded_once_and_outside_the_lock(gm, monkeypatch):
    depths, redrawn = [], pictures.reencoded
    monkeypatch.setattr(
        pictures, "reencoded", lambda *args: depths.append(len(connection.atomic_blocks)) or redrawn(*args)
    )
    upload(gm, drawn())
    assert depths == [len(connection.atomic_blocks)]
    assert served(gm).size == (40, 20)


def test_a_photograph_is_turned_upright_shrunk_and_stripped(gm):
    exif = Image.Exif()
    exif.update({ExifTags.Base.Orientation: 6, ExifTags.Base.Artist: "Mara"})
    upload(gm, drawn((3200, 400), "JPEG", exif=exif))
    assert served(gm).size == (200, 1600)
    assert not served(gm).getexif()


@pytest.mark.parametrize(
    "content",
    [b"just words", b'<svg xmlns="http://www.w3.org/2000/svg"/>', drawn((400, 400))[:100], drawn(format="BMP")],
    ids=["text", "svg", "cut short", "bmp"],
)
def test_a_bad_file_is_explained_and_the_text_is_kept(gm, content):
    shown = words(upload(gm, content, body="My long draft"))
    assert "isn't a PNG" in shown
    assert "My long draft" in shown
    assert not Page.objects.exists()


@pytest.mark.parametrize(("limit", "fault"), [("MAX_BYTES", "The limit is"), ("MAX_PIXELS", "million pixels")])
def test_too_large_a_picture_is_refused(gm, monkeypatch, limit, fault):
    monkeypatch.setattr(pictures, limit, 50)
    assert fault in words(upload(gm, drawn()))


def test_a_form_that_comes_back_says_that_its_picture_is_gone(gm):
    assert "Choose it again" in words(upload(gm, drawn(), title=""))


def test_a_picture_is_as_secret_as_its_page(gm, player, friend, other_gm):
    upload(gm, drawn(), audience="named", readers=[player.member.pk])
    assert [fetch(visitor).status_code for visitor in (gm, player, friend, other_gm)] == [200, 200, 404, 404]
    gm.command("delete-page", Page.objects.get().pk)
    assert fetch(player).status_code == 404


def test_a_portrait_is_square_is_for_the_whole_table_and_can_be_removed(player, friend):
    wick = take(player, "wick")
    section(player, wick, "identity").save(portrait=SimpleUploadedFile("me.png", drawn((400, 900))))
    assert served(friend).size == (320, 320)
    assert f'src="{fresh(wick).portrait_url}"' in friend.visit("campaign").text
    section(player, wick, "identity").save(no_portrait="on")
    assert fresh(wick).portrait_url == ""


@pytest.fixture
def committed(django_capture_on_commit_callbacks):
    return lambda: django_capture_on_commit_callbacks(execute=True)


def new_portrait(form):
    form.save(portrait=SimpleUploadedFile("me.png", drawn()))
    return Picture.objects.order_by("pk").last()


def on_disk(*shown):
    return [picture.file.storage.exists(picture.file.name) for picture in shown]


def test_every_portrait_is_kept_for_the_history_until_its_room_is_needed(player, committed, monkeypatch):
    wick = take(player, "wick")
    monkeypatch.setattr(pictures, "MAX_PICTURES", 3)
    with committed():
        first, second, third, fourth = (new_portrait(section(player, wick, "identity")) for _ in range(4))
    assert on_disk(first, second, third, fourth) == [False, True, True, True]
    _, later, earlier = player.member.campaign.acts.order_by("-pk")[:3]
    assert "That picture is no longer kept" in offer(player, earlier)
    take_back_with_dependents(player, later)
    assert fresh(wick).portrait_url == second.get_absolute_url()
    assert player.get(fresh(wick).portrait_url).status_code == 200


def test_a_half_made_character_takes_its_portrait_with_it(player, committed):
    hero = take(player, "")
    form = OpenForm(player, hero.get_absolute_url())
    form.values["profile.name"] = "Hale"
    portrait = new_portrait(form)
    with committed():
        player.command("retire", hero.pk)
    assert (on_disk(portrait), Picture.objects.count()) == ([False], 0)


@pytest.mark.parametrize("is_moved", [False, True])
def test_a_picture_that_is_cut_is_hidden_until_it_is_pasted(gm, player, committed, is_moved):
    upload(gm, drawn(), audience="shared")
    page = Page.objects.get()
    with committed():
        OpenForm(gm, gm.url("edit-page", page.pk)).save(body="Only words")
    assert [fetch(visitor).status_code for visitor in (gm, player)] == [200, 404]
    OpenForm(gm, gm.url("new-page") if is_moved else gm.url("edit-page", page.pk)).save(title="Again", body=page.body)
    assert fetch(player).status_code == 200


def test_a_picture_that_no_page_shows_gives_way_only_at_the_limit(gm, committed, monkeypatch):
    monkeypatch.setattr(pictures, "MAX_PICTURES", 2)
    for _ in range(2):
        upload(gm, drawn())
    shown, cut = Picture.objects.order_by("pk")
    OpenForm(gm, gm.url("edit-page", cut.page_id)).save(body="Only words")
    with committed():
        upload(gm, drawn())
    assert on_disk(shown, cut) == [True, False]
    assert "limit of 2 pictures" in upload(gm, drawn()).text


def saved(image, format="PNG", **options):
    image.save(written := BytesIO(), format, **options)
    return written.getvalue()


def redrawn(content, side=1600):
    return Image.open(BytesIO(pictures.reencoded(BytesIO(content), side))).convert("RGBA")


def about(*colour):
    return pytest.approx(colour, abs=6)


@pytest.mark.parametrize("side", [1600, 64])
def test_sixteen_bit_grey_keeps_its_shades(side):
    gradient = Image.linear_gradient("L").convert("I").point(lambda shade: shade * 257).convert("I;16")
    kept = redrawn(saved(gradient), side)
    shades = [kept.getpixel((5, kept.height * quarter // 4))[0] for quarter in (1, 2, 3)]
    assert shades == about(64, 128, 192)


@pytest.mark.parametrize(("mode", "clear"), [("I;16", 40_000), ("P", 3), ("L", 9), ("RGB", (1, 2, 3))])
def test_a_colour_that_stands_for_nothing_stays_clear(mode, clear):
    image = Image.new(mode, (40, 20))
    if mode == "P":
        image.putpalette(range(12))
    for across in range(20):
        for down in range(20):
            image.putpixel((across, down), clear)
    kept = redrawn(saved(image, transparency=clear), 20)
    assert [kept.getpixel((across, 5))[3] for across in (2, 17)] == [0, 255]


SRGB = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
RED_FOR_BLUE = SRGB.replace(b"rXYZ", b"?XYZ").replace(b"bXYZ", b"rXYZ").replace(b"?XYZ", b"bXYZ")


@pytest.mark.parametrize(
    ("format", "mode", "alpha"), [("JPEG", "RGB", 255), ("PNG", "RGBA", 128), ("PNG", "P", 255), ("WEBP", "RGB", 255)]
)
def test_colours_are_those_that_the_profile_means(format, mode, alpha):
    red = Image.new("RGBA", (40, 20), (255, 0, 0, alpha)).convert(mode)
    assert redrawn(saved(red, format, icc_profile=RED_FOR_BLUE)).getpixel((9, 9)) == about(0, 0, 255, alpha)


@pytest.mark.parametrize("profile", [b"nonsense", SRGB], ids=["damaged", "for other colours"])
def test_a_profile_that_does_not_fit_is_ignored(profile):
    grey = saved(Image.new("L", (40, 20), 90), "JPEG", icc_profile=profile)
    assert redrawn(grey).getpixel((9, 9)) == about(90, 90, 90, 255)


@pytest.mark.parametrize("orientation", range(1, 9))
def test_shrinking_strip_by_strip_gives_the_picture_upright_and_seamless(monkeypatch, orientation):
    monkeypatch.setattr(pixels, "_STRIP", 5000)
    down = Image.linear_gradient("L")
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    content = saved(Image.merge("RGB", (down, down.rotate(90), down)).resize((331, 203)), exif=exif)
    kept = pixels.shrunk(Image.open(BytesIO(content)), 0.3).convert("RGB")
    whole = ImageOps.exif_transpose(Image.open(BytesIO(content)))
    assert kept.size == tuple(round(side * 0.3) for side in whole.size)
    assert list(kept.tobytes()) == pytest.approx(list(whole.resize(kept.size).tobytes()), abs=3)


@pytest.mark.filterwarnings("error")
def test_a_map_of_60_by_40_squares_as_dungeondraft_exports_it_is_read():
    brought = uvtt.read(drawn((60 * 256, 40 * 256), mode="1"), "town.png")
    assert (brought.map.width, brought.map.height) == (60, 40)


def test_too_long_a_picture_is_refused_with_the_remedy():
    with pytest.raises(Malformed, match=r"65,535 pixels long\. Export it smaller"):
        redrawn(drawn((1, 70_000)))
