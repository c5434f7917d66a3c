"""A theme's title, logo, font, floor and skin, and mods that switch plugins off."""

import io

import fontpkg_chakra_petch
import pytest
from PIL import Image

import glowsnake
from glowsnake import limits
from support.modding import errors, write_mod
from support.sitting import targets

FONT = (fontpkg_chakra_petch.ROOT / "files/ChakraPetch-Light.ttf").read_bytes()
THEME = '[theme.mine]\nextends = "glow"\ndefault = true\nglow = 0\n'


def png(color):
    Image.new("RGB", (40, 10), color).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def share_of(color, picture):
    return sum(n for n, each in picture.getcolors(2**24) if each == color) / (
        picture.width * picture.height
    )


def whole_window(sitting):
    from glowsnake_frontend.render.gl.gpu import Target

    renderer, screen, target = sitting.app.renderer, sitting.app.screen, Target()
    frame = renderer.begin(screen.match.animation, sitting.size, hud=False)
    screen.draw(frame)
    renderer.draw(frame, target)
    return Image.frombytes("RGB", sitting.size, target.read())


def test_a_conversion_shows_from_the_first_screen(launch, home, hidden_window, monkeypatch):
    captions = []
    monkeypatch.setattr(hidden_window, "set_caption", captions.append)
    keys = """
title = "Mine"
logo = "logo.png"
floor_picture = "floor.png"
font = "Fredoka"
skin = "plain"
hides = ["host", "join", "twists", "editor"]
[skin.plain]
shape = "blocks"
"""
    write_mod(
        home / "mods/a", THEME + keys, files={"logo.png": png("red"), "floor.png": png("blue")}
    )
    sitting = launch()
    sitting.app.renderer.icons.waits = True
    sitting.wait(2)
    labels = set(targets(sitting.app.screen))
    for way in "New game", "Make", "More":
        sitting.pick(way)
        sitting.wait(0.4)
        on_a_card = getattr(sitting.app.screen, "cards", None) and sitting.app.screen.cards[0].chips
        labels |= set(targets(sitting.app.screen)) - set(on_a_card or ())
        sitting.press("ESCAPE")
    sitting.wait(2)
    assert {"Play", "New game", "Mods", "Settings", "Quit"} <= labels
    assert not labels & {"Host", "Join", "Twists", "Editor"}
    assert captions == ["Mine"]
    assert share_of((255, 0, 0), whole_window(sitting)) > 0.05

    sitting.pick("Play")
    sitting.wait(4)
    assert share_of((0, 0, 255), sitting.picture()) > 0.3
    assert {snake.skin.shape for snake in sitting.app.screen.match.scene.snakes} == {"blocks"}
    assert "cannot be drawn" not in sitting.notices


@pytest.mark.parametrize(
    ("font", "is_used"), [(FONT, True), (FONT[:200], False)], ids=["ok", "cut"]
)
def test_a_font_is_used_if_it_can_be_drawn_but_never_for_a_question(launch, home, font, is_used):
    write_mod(home / "mods/a", THEME + 'font = "my.ttf"', files={"my.ttf": font})
    sitting = launch()
    renderer, animation = sitting.app.renderer, sitting.app.screen.match.animation
    themed, own = (
        renderer.begin(animation, (800, 600), own_font=own).front.fonts for own in (False, True)
    )
    lines = [fonts.line("Run it Ж", 20, False, 0, None) for fonts in (themed, own)]
    assert (lines[0] != lines[1]) == is_used
    assert lines[0].width == pytest.approx(lines[1].width, rel=0.15)
    assert ('"my.ttf" of the mod "a" cannot be drawn: it is damaged' in sitting.notices) != is_used


@pytest.mark.parametrize(
    ("line", "file", "words"),
    [
        ('font = "my.ttf"', b"wOF2", "is not a TrueType or OpenType font"),
        ('font = "my.ttf"', FONT + bytes(limits.FONT_BYTES), "over the limit of 4 MB for a font"),
        ('font = "Fredoca"', b"", 'Did you mean "Fredoka"?'),
        ('hides = ["quit"]', b"", "hides"),
    ],
    ids=["woff", "large", "name", "quit"],
)
def test_a_bad_key_is_named_with_its_line(tmp_path, line, file, words):
    (problem,) = errors(
        glowsnake.load(write_mod(tmp_path / "a", THEME + line, files={"my.ttf": file}))
    )
    assert (problem.line, words in problem.message) == (5, True), problem


def test_a_mod_in_use_disables_plugins_that_nobody_asks_for(tmp_path):
    toml = '[mod]\ndisables = ["party", "cyber", "classic", "clasic"]\nrequires = "cyber"\n'
    catalog = glowsnake.load(write_mod(tmp_path / "a", toml), enable="classic")
    states = [catalog.mods[each].state for each in ("party", "cyber", "classic")]
    assert (states, catalog.mods["party"].reason) == (["off", "on", "on"], 'is switched off by "a"')
    assert ['Did you mean "classic"?' in each.message for each in catalog.problems] == [True]
    broken = glowsnake.load(write_mod(tmp_path / "b", toml + "[food.a]\nwieght = 1"))
    assert broken.mods["party"].state == "on"
