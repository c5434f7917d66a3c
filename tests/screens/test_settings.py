"""Settings and Mods: what they change, and what they write to the config."""

import tomllib

import pytest

from glowsnake_frontend.screens import places
from support.modding import write_mod

COMMENTED = "# mine\n[options]\nvolume = 0.8  # not too loud\n"


@pytest.fixture(autouse=True)
def config(home):
    path = home / "config.toml"
    path.write_text(COMMENTED)

    def read():
        assert "# mine\n" in path.read_text()
        assert "# not too loud\n" in path.read_text()
        return tomllib.loads(path.read_text())

    return read


def test_each_setting_is_written_and_takes_effect(launch, config, home):
    write_mod(home / "mods/pink", '[theme.pink]\naccent = "#ff00aa"')
    sitting = launch()
    usual = sitting.app.screen.match.scene.snakes[1].color
    sitting.pick("Settings")
    sitting.wait(1)
    (left, width), y = sitting.row("Volume").track, sitting.row("Volume").box[1] + 5
    sitting.drag((left, y), (left + width / 4, y))
    for label in "Glow", "Theme", "Reduced motion", "Reduced flashing", "Colour-blind palette":
        sitting.go_to(label)
        sitting.pick(label)
    switched = dict.fromkeys(["reduced_motion", "reduced_flashing", "color_blind"], True)
    options = {"volume": 0.25, "glow": "off", **switched}
    assert config() == {"theme": "pink:pink", "options": options}
    scene = sitting.app.screen.match.scene
    assert (sitting.app.speaker.volume, scene.theme.accent) == (0.25, "#ff00aa")
    assert scene.snakes[1].color != usual
    sitting.press("ESCAPE")
    sitting.wait(2)
    assert (sitting.app.screen.still, sitting.now_ms) == (True, 0)


def test_a_theme_chosen_in_a_pause_leaves_the_game_ranked(launch, home):
    write_mod(home / "mods/pink", '[theme.pink]\naccent = "#ff00aa"')
    sitting = launch()
    sitting.press("ENTER", "P")
    sitting.app.open(places.SETTINGS)
    sitting.pick("Theme")
    sitting.press("ESCAPE", "R")
    sitting.wait(2)
    assert (sitting.app.screen.match.scene.theme.accent, sitting.game.altered) == ("#ff00aa", set())


def test_rebound_keys_steer_in_place_of_the_usual_ones(launch, config):
    sitting = launch()
    sitting.app.open(places.KEYS)
    sitting.pick("Keys of player 2")
    sitting.press("Z", "Q", "S", "D")
    assert config()["options"]["keys"] == {"wasd": ["z", "q", "s", "d"]}
    sitting = launch()
    sitting.press("ENTER")
    for key, looking in ("W", "right"), ("Z", "up"):
        sitting.press(key)
        assert sitting.game.scene().snakes[0].looking == looking


def test_a_mod_is_found_switched_on_and_set(launch, config):
    sitting = launch()
    sitting.open("Mods")
    sitting.pick("Find")
    sitting.type("FOG")
    sitting.press("DOWN", "ENTER", "DOWN")
    field = sitting.app.screen.form.row
    for text, words in ("far", "must be a number"), ("-1", "at least"), ("3", ""):
        sitting.press("CTRL+BACKSPACE")
        sitting.type(text)
        assert words in field.error
    sitting.press("ESCAPE", "ENTER")
    assert (config()["mods"], config()["settings"]) == ({"fog": True}, {"fog": {"radius": 3}})
    sitting.press("ESCAPE", "ESCAPE")
    sitting.pick("Play")
    assert sitting.game.scene().darkness > 0
    assert sitting.game.catalog.mods["fog"].values == {"radius": 3}


def test_a_food_goes_off_and_comes_back(launch, config):
    sitting = launch()
    sitting.open("Mods")
    sitting.press("RIGHT")
    sitting.go_to("Pear")
    sitting.press("ENTER")
    assert config()["patch"] == {"food": {"fruit:pear": {"enabled": False}}}
    assert "fruit:pear" not in sitting.app.session.catalog.content("food")
    sitting.press("ENTER")
    assert "enabled" not in str(config())
    assert "fruit:pear" in sitting.app.session.catalog.content("food")


def test_a_broken_mod_comes_first_with_its_error(launch, home, monkeypatch):
    write_mod(home / "mods/zed", "[food.x]\neffects = { scor = 1 }")
    opened = []
    monkeypatch.setattr("click.launch", opened.append)
    sitting = launch()
    sitting.open("Mods")
    mod, error = sitting.app.screen.form.rows[3:5]
    assert (mod.label, mod.note) == ("zed", "Broken")
    assert error.label.startswith("zed/mod.toml:2: ")
    assert 'Did you mean "score"?' in error.label
    sitting.pick("Open folder")
    assert opened == [str(home / "mods")]


def test_a_switch_that_would_leave_no_game_to_start_is_undone(launch, open_app, config):
    sitting = open_app(launch().app.session.catalog, "classic", straight_in=False)
    sitting.open("Mods")
    sitting.press("LEFT")
    sitting.go_to("Classic")
    sitting.press("ENTER")
    assert "classic" in sitting.notices
    assert (sitting.row("Classic").value, config().get("mods", {})) == (True, {})


@pytest.mark.parametrize("label", ["Settings", "Mods", "Scores", "Load", "Replays"])
def test_a_menu_answers_with_a_sound_comes_to_rest_and_leads_back(launch, label):
    sitting = launch()
    sitting.open(label)
    assert sitting.heard()
    assert not sitting.app.screen.still
    sitting.wait(2)
    assert sitting.app.screen.still
    sitting.press("ESCAPE")
    opener = sitting.app.screen
    assert (opener.button_group.focus if label == "Settings" else opener.form.row).label == label


def test_mods_are_grouped_and_the_one_in_focus_is_described(launch, home):
    write_mod(home / "mods/sly", "[mod]\nenabled = false", files={"plugin.py": ""})
    sitting = launch()
    sitting.open("Mods")
    screen = sitting.app.screen
    labels = [row.label for row in screen.form.rows]
    order = ["Your mods", "sly", "Modes", "Campaign", "Foods and tiles", "Golden apple", "Rules"]
    assert sorted(order, key=labels.index) == order
    assert (sitting.row("Campaign").note, sitting.row("sly").note) == ("", "Runs code")
    assert sitting.row("Crates").icon == "package"
    row = sitting.go_to("Campaign")
    sitting.wait(0.1)
    assert screen.detailed is row
    assert ("link", "Needs Crates, Keys") in screen.about[row][1]
