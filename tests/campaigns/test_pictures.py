from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from PIL import ExifTags, Image

from campaigns import pictures
from campaigns.models import Page, Picture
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
    depths, redrawn = [], pictures.redrawn
    monkeypatch.setattr(
        pictures, "redrawn", lambda *args: depths.append(len(connection.atomic_blocks)) or redrawn(*args)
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
    assert "isn't a whole PNG" in shown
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
