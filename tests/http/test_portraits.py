"""Portraits: pictures only, bounded, and as secret as their owner's sheet."""

from io import BytesIO

import pytest
from PIL import Image

import fatelog
from fatelog.adapters.formats import pictures
from fatelog.engine.api import backups, portraits
from support.server import problem

RED, BLUE = (200, 0, 0), (0, 0, 200)
ORIENTATION, DESCRIPTION = 0x0112, 0x010E


def saved(image, format="PNG", **options):
    image.save(file := BytesIO(), format, **options)
    return file.getvalue()


def plain(colour=RED):
    return saved(Image.new("RGB", (40, 40), colour))


def colour_at(picture, place=(2, 2)):
    return pytest.approx(Image.open(BytesIO(picture)).convert("RGB").getpixel(place), abs=12)


def upload(client, character, file):
    return client.post("/portrait", params={"character": character}, content=file)


def fetch(client, character):
    return client.get("/portrait", params={"character": character})


@pytest.mark.parametrize(
    ("format", "mode"),
    [("PNG", "RGBA"), ("PNG", "P"), ("JPEG", "RGB"), ("JPEG", "CMYK"), ("WEBP", "RGB"), ("GIF", "P")],
)
def test_each_usual_kind_of_picture_becomes_a_small_square(format, mode):
    portrait = pictures.portrait_of(saved(Image.new("RGB", (900, 600), (204, 0, 0)).convert(mode), format))
    assert Image.open(BytesIO(portrait)).size == (384, 384)
    assert colour_at(portrait) == (204, 0, 0)


def test_sixteen_bit_greys_keep_their_shade():
    assert colour_at(pictures.portrait_of(saved(Image.new("I;16", (40, 40), 0x8000)))) == (128, 128, 128)


def test_a_photograph_is_turned_upright_and_loses_its_metadata():
    photo, exif = Image.new("RGB", (64, 64), RED), Image.Exif()
    photo.paste(BLUE, (0, 0, 32, 64))
    exif.update({ORIENTATION: 6, DESCRIPTION: "12 Elm Street"})
    portrait = pictures.portrait_of(saved(photo, "JPEG", exif=exif))
    assert (colour_at(portrait, (60, 4)), colour_at(portrait, (4, 60))) == (BLUE, RED)
    assert b"Elm" not in portrait


@pytest.mark.parametrize(
    "file",
    [
        b'<svg xmlns="http://www.w3.org/2000/svg"/>',
        b"",
        plain()[:60],
        saved(Image.new("RGB", (9, 9)), "TIFF"),
    ],
    ids=["svg", "empty", "cut short", "tiff"],
)
def test_anything_else_is_refused_and_the_old_portrait_stays(gm, file):
    upload(gm, "Mira", plain())
    assert problem(upload(gm, "Mira", file))[1] == "not_a_picture"
    assert colour_at(fetch(gm, "Mira").content) == RED


def test_a_small_file_of_too_many_pixels_is_refused(gm):
    assert problem(upload(gm, "Mira", saved(Image.new("1", (8000, 8000))))) == (413, "too_large")


def test_a_player_changes_only_their_own_and_what_is_removed_leaves_the_store(server, campaign, store):
    def rows():
        return [
            each for each in store._runtime.database.dump(campaign.id) if "portrait" in each.originator_id
        ]

    campaign.send("pc Other")
    with server.seat(campaign, "Pia", ["Mira"]) as pia:
        assert problem(upload(pia, "Other", plain()))[1] == "not_yours"
        for colour in (RED, BLUE):
            assert upload(pia, "Mira", plain(colour)).status_code == 204
        shown = fetch(pia, "Mira")
        assert (shown.headers["content-type"], colour_at(shown.content), len(rows())) == (
            "image/webp",
            BLUE,
            2,
        )
        pia.delete("/portrait", params={"character": "Mira"})
        assert (pia.read("/portraits"), rows()) == ({}, [])


def test_a_hidden_sheets_portrait_is_as_if_it_had_none_until_the_reveal(server, campaign, gm):
    campaign.send("npc Shade hidden")
    with server.seat(campaign, "Pia") as pia:
        without = fetch(pia, "Shade").json()
        upload(gm, "Shade", plain())
        assert (pia.read("/portraits"), fetch(pia, "Shade").json()) == ({}, without)
        campaign.send("reveal Shade")
        assert colour_at(fetch(pia, "Shade").content) == RED
        campaign.send("undo")
        assert pia.read("/portraits") == {}


def test_a_backup_keeps_portraits_and_an_archive_has_none(tmp_path):
    with fatelog.open(tmp_path / "store.sqlite") as store:
        campaign = store.start("game", "pool")
        campaign.send("pc Bran")
        archive = list(campaign.export())
        portraits.set_portrait(campaign, "Bran", picture := pictures.portrait_of(plain()))
        assert list(campaign.export()) == archive
        campaign.verify()
        backup = backups.back_up(store, tmp_path / "backup.sqlite")
        portraits.set_portrait(campaign, "Bran", None)
        backups.restore_into(store, backup, "game")
        assert portraits.portrait(store.load("game"), "Bran") == picture
