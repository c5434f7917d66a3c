"""Pictures that move, from a mod's file to the screen."""

import io

import pytest
from PIL import Image

import glowsnake
from glowsnake import limits
from glowsnake_frontend.render.accessibility import Accessibility
from glowsnake_frontend.render.icons.raster import SIDE, frames_in, rasterise_frames, without_frames
from glowsnake_frontend.render.icons.reel import ICON_BYTES, Reel
from support.modding import errors, write_mod
from support.scenes import item, scene
from support.studio import ASSETS

RED, GREEN, BLUE = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255)
COLORS = [RED, GREEN, BLUE]


def film(kind, colors=COLORS, side=16, **options):
    first, *others = (Image.new("RGBA", (side, side), color) for color in colors)
    options = {"duration": [100, 300, 100], "lossless": True} | options
    first.save(file := io.BytesIO(), kind, save_all=True, append_images=others, **options)
    return file.getvalue()


def strip(upright=False):
    picture = Image.new("RGBA", (48, 16))
    for number, color in enumerate(COLORS):
        picture.paste(color, (16 * number, 0, 16 * number + 16, 16))
    turned = picture.transpose(Image.Transpose.TRANSPOSE) if upright else picture
    turned.save(file := io.BytesIO(), "PNG")
    return file.getvalue()


@pytest.fixture
def load(tmp_path):
    def load(name, data, more=""):
        toml = f'[food.a]\ncolor = "white"\nicon = "{name}"\n{more}'
        return glowsnake.load([write_mod(tmp_path / "m", toml, files={name: data})])

    return load


def picture_of(catalog):
    return catalog.asset(catalog.get("food", "a").icon[0])


def colors_at(picture, *seconds, **comforts):
    reel = Reel(rasterise_frames(picture))
    frames = (reel.frames[reel.due(now, Accessibility(**comforts))] for now in seconds)
    return [Image.frombytes("RGBA", (SIDE, SIDE), bytes(f)).getpixel((9, 9)) for f in frames]


@pytest.mark.parametrize("kind", ["gif", "webp", "png"])
def test_an_animation_keeps_its_timing_also_for_a_guest(load, kind):
    catalog = load(f"a.{kind}", film(kind))
    assert not catalog.problems
    sent = glowsnake.check_asset(picture_of(catalog), ".png")
    assert colors_at(sent, 0.05, 0.15, 0.35, 0.45, 0.55) == [RED, GREEN, GREEN, BLUE, RED]
    assert Image.open(io.BytesIO(sent)).convert("RGBA").getpixel((0, 0)) == RED
    assert len(rasterise_frames(without_frames(sent))) == ICON_BYTES


@pytest.mark.parametrize("upright", [False, True])
def test_a_strip_is_cut_along_its_longer_side(load, upright):
    catalog = load("a.png", strip(upright), "frames = 3\nfps = 2")
    assert not catalog.problems
    assert colors_at(picture_of(catalog), 0.4, 0.9, 1.4) == COLORS


def test_a_creature_a_skin_and_a_replay_have_strips_too(load):
    more = 'frames = 3\n[creature.c]\nicon = "a.png"\nframes = 3\n[skin.s]\nhat = "a.png#3@4"'
    catalog = load("a.png", strip(), more + '\n[food.b]\nextends = "a"\nicon = "apple"')
    assert not catalog.problems
    assert frames_in(catalog.asset(catalog.get("skin", "s").hat)) == 3
    replay = glowsnake.Replay(catalog, catalog.new_game().replay())
    assert frames_in(picture_of(replay.game.catalog)) == 3


def test_reduced_motion_stills_all_and_reduced_flashing_only_what_flashes(load):
    loud = picture_of(load("a.gif", film("gif")))
    assert colors_at(loud, 0.2, reduced_motion=True) == [RED]
    assert colors_at(loud, 0.2, reduced_flashing=True) == [RED]
    reds = [(level, 0, 0, 255) for level in (255, 245, 235)]
    soft = picture_of(load("a.gif", film("gif", reds)))
    assert colors_at(soft, 0.2, reduced_flashing=True) == [reds[1]]


@pytest.mark.parametrize(
    ("more", "words"),
    [
        ("frames = 5", "48×16, which does not divide into 5 equal frames"),
        ("frames = 9999", "the limit is from 1 to 200"),
        ('frames = "3"', "frames must be a whole number"),
        ("frames = 3\nfps = 900", "from 1 to 50 frames a second"),
        ("fps = 3", "fps needs frames"),
        ('[food.b]\nicon = "apple"\nframes = 2', "needs a picture file"),
    ],
)
def test_a_mistake_is_named(load, more, words):
    [problem] = errors(load("a.png", strip(), more))
    assert words in problem.message


def test_a_strip_with_no_frames_gets_a_warning(load):
    [problem] = load("a.png", strip()).problems
    assert (problem.warning, problem.line, "Add frames = 3" in problem.message) == (True, 3, True)
    assert not load("a.png", strip(), "frames = 1").problems


@pytest.mark.parametrize(
    ("limit", "most", "words"),
    [
        ("FRAMES", 2, "limit of 2 frames"),
        ("ANIMATION_PIXELS", 600, "limit of 600 pixels"),
        ("MOD_ANIMATION_PIXELS", 600, "the mod's animations over the limit"),
    ],
)
def test_past_a_limit_the_first_frame_is_kept_with_a_warning(load, monkeypatch, limit, most, words):
    monkeypatch.setattr(limits, limit, most)
    catalog = load("a.gif", film("gif"))
    [problem] = catalog.problems
    assert (problem.warning, words in problem.message) == (True, True)
    assert frames_in(picture_of(catalog)) == 0


def test_a_food_moves_on_the_screen(load, studio, monkeypatch):
    monkeypatch.setitem(ASSETS, "a.gif", picture_of(load("a.gif", film("gif"))))
    shown = scene(foods=(item((4, 4), icon="a.gif", color="#ffffff"),))
    pictures = [studio.first(shown), studio.then(shown, 0.2), studio.then(shown, 0.25)]
    assert [each.at(4, 4).index(max(each.at(4, 4))) for each in pictures] == [0, 1, 2]
