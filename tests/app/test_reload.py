"""Edits to mods and the config, while a game runs."""

import gc
import shutil
import sys
import time

import pytest

import glowsnake
from glowsnake.files import places
from glowsnake_frontend.player.file_watcher import Edit, Watcher
from support.modding import write_files, write_mod
from support.system import make_link

MOD = """
[food.crumb]
weight = 0
icon = "crumb.svg"
color = "white"
effects = { score = 1 }

[shader.tint]
file = "tint.frag"

[theme.tinted]
shader = "tint"

[ruleset.feast]
size = [20, 9]
walls = "wrap"
theme = "tinted"
spawn.main = { count = 170, foods = { crumb = 1 } }
"""
PLUGIN = """
from glowsnake import hookimpl

@hookimpl
def step_ended(game):
    game.apply({"score": 1000}, game.snakes[0])
"""
SVG = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8">
<path d="M0 0h8v8H0" fill="%s"/></svg>"""
SHADER = """uniform sampler2D picture; in vec2 uv; out vec4 color;
void main() { color = vec4(texture(picture, uv).%s, 1); }"""


@pytest.fixture
def mod(home):
    files = {"crumb.svg": SVG % "red", "tint.frag": SHADER % "rgb"}
    return write_mod(home / "mods/feast", MOD, files=files)


@pytest.fixture
def sitting(open_app, mod):
    # A feast wins achievements, whose notices would mix with those of the reloads.
    sitting = open_app(glowsnake.load(player=True, disable=["achievements"]), "feast")
    sitting.wait(3)
    return sitting


def edit(sitting, folder, files):
    write_files(folder, files)
    sitting.app.reload({Edit.CONFIG if "config.toml" in files else Edit.MODS})


def gain(sitting):
    """What the next move scores."""
    before = sitting.game.snakes[0].score
    sitting.game.step()
    return sitting.game.snakes[0].score - before


def strongest_channel(sitting):
    mean = sitting.picture().resize((1, 1)).getpixel((0, 0))
    return "rgb"[mean.index(max(mean))]


def test_toml_and_python_take_hold_with_the_snake_where_it_was(sitting, mod):
    body = sitting.game.scene().snakes[0].body
    edit(sitting, mod, {"mod.toml": MOD.replace("score = 1", "score = 7"), "plugin.py": PLUGIN})
    assert sitting.game.scene().snakes[0].body == body
    assert (gain(sitting), sitting.game.altered) == (1007, {"reloaded"})
    sitting.heard()
    sitting.wait(0.3)
    assert "eat" in sitting.heard()


@pytest.mark.parametrize("keys", [(), ("P",)], ids=["waiting", "paused"])
def test_nothing_of_a_mod_stays_on_screen_once_it_is_switched_off(open_app, home, keys):
    sitting = open_app(glowsnake.load(player=True), "neon")
    sitting.starts_games = False
    sitting.press(*keys)
    sitting.wait(1)
    assert "portals:portal.svg" in sitting.app.renderer.icons._forms
    edit(sitting, home, {"config.toml": "[mods]\nportals = false"})
    sitting.wait(1)
    assert sitting.notices == "Mods reloaded"


def test_an_icon_a_shader_and_a_sound_take_hold_during_a_pause(sitting, mod):
    sitting.press("P")
    assert strongest_channel(sitting) == "r"
    edit(sitting, mod, {"crumb.svg": SVG % "lime"})
    assert strongest_channel(sitting) == "g"
    edit(sitting, mod, {"tint.frag": SHADER % "grb"})
    assert strongest_channel(sitting) == "r"
    edit(sitting, mod, {"tint.frag": SHADER % "nonsense"})
    assert strongest_channel(sitting) == "r"
    assert "tint.frag stays as it was" in sitting.notices

    sitting.heard()
    edit(sitting, mod, {"mod.toml": MOD + '[sound.tick]\ncue = "focus"\nnotes = [[99, 0.1]]'})
    sitting.press("DOWN")
    assert set(sitting.heard()) == {"tick"}


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"mod.toml": MOD.replace("score", "scor")}, "feast/mod.toml:5: "),
        ({"plugin.py": "def broken(:"}, "feast/plugin.py:1: "),
        ({"crumb.svg": "<svg"}, "is not a valid SVG"),
        ({"mod.toml": ""}, "feast"),
    ],
)
def test_a_broken_edit_shows_until_mended_and_the_last_good_version_plays(
    sitting, mod, files, words
):
    edit(sitting, mod, files)
    sitting.wait(8)
    assert words in sitting.notices
    assert sitting.app.notices.still
    assert not sitting.game.altered
    sitting.press("P", "DOWN", "ENTER")
    sitting.pick("Restart")
    assert gain(sitting) == 1

    edit(sitting, mod, {"mod.toml": MOD, "plugin.py": PLUGIN, "crumb.svg": SVG % "red"})
    assert sitting.notices == "Mods reloaded"
    assert gain(sitting) == 1001


def test_a_mod_that_arrives_broken_or_is_so_at_the_start_gets_a_notice(sitting, open_app, home):
    edit(sitting, home / "mods/late", {"mod.toml": "[food"})
    assert sitting.notices.startswith("late/mod.toml:1: ")
    assert open_app(glowsnake.load(player=True), "feast").notices == sitting.notices


def test_options_never_mark_the_game_but_the_rest_of_the_config_does(sitting, home):
    sitting.press("M")
    sitting.app.reload({Edit.CONFIG})
    saved = '# Hi\r\n[options]\r\nglow = "low"\r\n'.encode("utf-16")
    edit(sitting, home, {"config.toml": saved})
    assert (sitting.app.renderer.quality.name, sitting.app.speaker.muted) == ("LOW", False)
    edit(sitting, home, {"config.toml": '[options]\nglow = "dim"'})
    assert "config.toml:2" in sitting.notices
    edit(sitting, home, {"config.toml": saved})
    assert (sitting.notices, sitting.game.altered) == ("", set())

    edit(sitting, home, {"config.toml": "[patch.food.crumb]\neffects = { score = 5 }"})
    assert (gain(sitting), sitting.game.altered) == (5, {"reloaded"})


def test_the_overlay_follows_events_and_time_across_a_reload(sitting, mod):
    sitting.press("F3")
    sitting.wait(0.1)
    edit(sitting, mod, {"plugin.py": PLUGIN})
    sitting.wait(1.2)
    events = {event.hook: event.arguments for event in sitting.app.controls.debug.events}
    assert events["food_eaten"].startswith("snake=You  food=feast:crumb")
    assert dict(sitting.app.controls.debug.costs)["feast"] > 0
    sitting.press("F3")
    sitting.wait(0.5)
    assert not sitting.app.controls.debug.events


def test_two_hundred_reloads_leave_memory_and_handlers_flat(open_app, mod, tmp_path, monkeypatch):
    for name in "walls", "collisions", "effects", "respawn":  # reading every mod would be slow
        shutil.copytree(
            places.bundled() / "plugins/rules" / name, tmp_path / "plugins/rules" / name
        )
    monkeypatch.setattr(places, "bundled", lambda: tmp_path)
    sitting = open_app(glowsnake.load([mod]), "feast")
    sitting.press("F3")
    sitting.wait(2)

    def after(reloads):
        for number in range(reloads):
            icon, shader = SVG % f"#{number % 9}00", SHADER % ("rgb", "grb")[number % 50 == 1]
            edit(sitting, mod, {"plugin.py": PLUGIN, "crumb.svg": icon, "tint.frag": shader})
            sitting.app.update(0.01)
            if number % 50 < 2:
                sitting.app.on_draw()
        assert gain(sitting) in (1000, 1001)  # the handler runs once
        sitting.wait(4)  # the last seconds are kept for the result: let both counts hold as many
        for _ in range(3):  # a catalog's modules go only after the catalog
            gc.collect()
        catalogs = sum(type(each) is glowsnake.Catalog for each in gc.get_objects())
        return catalogs, len(sys.modules), sys.getallocatedblocks()

    *before, blocks = after(20)
    *later, blocks_later = after(200)
    assert all(now <= then for now, then in zip(later, before, strict=True))
    assert blocks_later < blocks * 1.02


@pytest.fixture
def watch():
    """Gives a function that waits for edits."""
    watchers = []

    def watch(*paths):
        watchers.append(watcher := Watcher(glowsnake.load(paths, player=True)))
        watcher.start()
        assert watcher.ready.wait(20)

        def edits(*in_use):
            deadline = time.monotonic() + 20
            while not (seen := watcher.edits(*in_use)):
                assert time.monotonic() < deadline
                time.sleep(0.01)
            time.sleep(0.15)
            return seen | watcher.edits(*in_use)

        edits.watcher = watcher
        return edits

    yield watch
    for watcher in watchers:
        watcher.stop()


def test_the_windows_own_change_is_passed_over_but_the_next_edit_is_not(watch, home):
    edits = watch()
    write_mod(home / "mods/plum", "[food.plum]")
    edits.watcher.pass_over_own_change()
    (home / "config.toml").write_text("")
    assert edits() == {Edit.CONFIG}
    (home / "mods/plum/mod.toml").write_text("[food.damson]")
    assert edits() == {Edit.MODS}


def test_the_watcher_sees_folders_come_and_go_in_a_home_that_did_not_exist(watch, home, tmp_path):
    home.rmdir()
    edits = watch()
    shutil.move(write_mod(tmp_path / "mods/Mod v1.2").parent, home)
    assert edits() == {Edit.MODS}
    shutil.move(home / "mods/Mod v1.2", tmp_path)
    assert edits() == {Edit.MODS}


def test_the_watcher_sees_what_mods_are_made_of_and_nothing_else(watch, home, tmp_path):
    mod = write_mod(tmp_path / "given", files={"art/a.svg": ""})
    edits = watch(mod)
    for name in "mod.toml", "plugin.py", "art/A.PNG", "art/a.svg", "a.wav", "a.frag":
        write_files(mod, {name: "# new"})
        assert edits() == {Edit.MODS}
    write_files(mod, dict.fromkeys(["log.txt", ".mod.toml.swp", "tests/test_a.toml"], ""))
    write_files(home, {"saves/a.toml": "", "Config.toml": ""})
    assert edits() == {Edit.CONFIG}


def test_the_watcher_tells_the_mods_in_use_from_the_others(watch, home, mod, tmp_path):
    sly = write_mod(home / "mods/sly", python="", trusted=False)
    linked = write_mod(tmp_path / "checkout")
    make_link(home / "mods/linked", linked)
    catalog, edits = glowsnake.load(player=True), watch()
    write_files(sly, {"plugin.py": "# new"})
    assert edits(catalog) == {Edit.UNUSED_MODS}
    for folder in mod, linked:
        write_files(folder, {"art/new.svg": ""})
        assert edits(catalog) == {Edit.MODS}


def test_a_mod_that_stays_left_out_leaves_the_game_alone(sitting, home):
    game = sitting.game
    sly = write_mod(home / "mods/sly", python="", trusted=False)
    sitting.app.reload({Edit.UNUSED_MODS})
    sitting.wait(0.1)
    sitting.pick("Not now")
    write_files(sly, {"plugin.py": "# new"})
    sitting.app.reload({Edit.UNUSED_MODS})
    assert (sitting.game, game.altered) == (game, set())
    assert "Mods reloaded" not in sitting.notices

    (sly / "plugin.py").unlink()  # so it needs no trust, and comes on
    sitting.app.reload({Edit.UNUSED_MODS})
    assert (sitting.game.catalog.mods["sly"].state, sitting.game.altered) == ("on", {"reloaded"})
    assert "Mods reloaded" in sitting.notices


def test_the_watcher_sees_a_new_mod_beside_the_bundled_ones(watch, tmp_path, monkeypatch):
    (tmp_path / "game/mods").mkdir(parents=True)
    monkeypatch.setattr("glowsnake.files.places.bundled", lambda: tmp_path / "game")
    edits = watch()
    write_mod(tmp_path / "game/mods/golden")
    assert edits() == {Edit.MODS}


def test_the_watcher_sees_behind_links(watch, home, tmp_path):
    config, mod = tmp_path / "dotfiles.toml", write_mod(tmp_path / "checkout")
    config.write_text("")
    make_link(home / "config.toml", config)
    (home / "mods").mkdir()
    edits = watch()
    for text in "# one", "# two":
        glowsnake.write_atomically(config, text.encode())
        assert edits() == {Edit.CONFIG}
    make_link(home / "mods/linked", mod)
    assert edits() == {Edit.MODS}
    write_files(mod, {"art/a.svg": ""})
    assert edits() == {Edit.MODS}
    (home / "mods/linked").unlink()
    assert edits() == {Edit.MODS}
