"""Sending, receiving and ordering mods in the window."""

import random
import threading

import pytest

import glowsnake
from glowsnake import tools
from support.mod_screens import clipboard, finish, focused_button, press_under, until, words  # noqa: F401
from support.modding import write_mod, write_zip

pytestmark = pytest.mark.usefixtures("clipboard")
CHILI = '[food.chili]\ndescription = "Hot."\nicon = "flame"\nweight = 0.001\neffects.score = 7'
LEVEL = '[level.cave]\nboard = """\n. . . . . .\n. A . . # .\n. . . . . .\n"""'
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"/>'


@pytest.fixture
def paste(request, tmp_path):
    def paste(sitting, name, toml):
        code = tools.share_code(write_mod(tmp_path / name, toml)).text
        request.getfixturevalue("clipboard").append(f"look at this!\n{code} :)")
        sitting.press("CTRL+V")
        return finish(sitting)

    return paste


def agree(sitting):
    """Press the last button."""
    sitting.app.screen.form.buttons[-1].run()
    return finish(sitting)


def drop(sitting, path):
    sitting.app.on_file_drop(0, 0, [str(path)])
    return finish(sitting)


def open_mods(launch, button=None):
    from glowsnake_frontend.screens import places

    sitting = launch()
    sitting.app.open(places.MODS)
    if button:
        sitting.pick(button)
    return sitting


def browse(sitting):
    screen = sitting.app.screen
    sitting.wait(0.1)
    until(sitting, lambda: not (screen._reading or screen._search or screen._picture))


def test_a_pasted_food_is_shown_installed_and_on_the_board(whole_game, launch, paste, versions):
    sitting = launch()
    assert paste(sitting, "chili", CHILI) == "Install"
    assert ("Chili Food" in words(sitting), versions()) == (True, {})
    sitting.press("ENTER")
    assert (finish(sitting), focused_button(sitting)) == ("Installed", "Play it")
    sitting.press("ENTER")
    assert sitting.screen == "PlayScreen"
    assert sum(food.id == "chili:chili" for food in sitting.game.foods) >= 6
    assert sitting.game.rules.description == "Chili"

    sitting.press("P")
    paste(sitting, "cave", LEVEL)
    agree(sitting)
    sitting.press("ENTER")
    assert sitting.game.level.id == "cave:cave"


def test_a_gamepad_alone_pastes_installs_and_removes(launch, paste, versions):
    def press(*buttons):
        for button in buttons:
            sitting.app.controls.on_pad(0, button, down=True)
            sitting.app.controls.on_pad(0, button, down=False)
        return finish(sitting)

    sitting = launch()
    paste(sitting, "chili", CHILI)
    assert press("escape", "down", "down", "down", "down", "down", "enter") == "Install"
    assert (press("enter", "enter"), versions()) == ("Installed", {"chili": "0"})
    sitting = open_mods(launch)
    assert press("down", "down", "down", "left", "enter") == "Remove"
    assert (press("enter"), versions()) == ("Removed", {})


def test_a_code_is_taken_in_a_field_but_a_name_like_one_is_typed(launch, paste, request):
    sitting = open_mods(launch)
    field = sitting.go_to("Find")
    request.getfixturevalue("clipboard").append("Glow 2 - caves")
    sitting.press("CTRL+V")
    assert field.value == "Glow 2 - caves"
    assert paste(sitting, "chili", CHILI) == "Install"
    sitting.press("ESCAPE")
    assert (sitting.screen, field.value) == ("ModsScreen", "Glow 2 - caves")


def test_lines_that_are_pasted_into_a_field_stay_apart(launch, request):
    sitting = open_mods(launch)
    field = sitting.go_to("Find")
    request.getfixturevalue("clipboard").append("a\r\n\nb\tc\n")
    sitting.press("CTRL+V")
    assert field.value == "a b c"


def test_a_copied_code_names_what_it_needs_to_both_sides(launch, home, request, versions):
    texts = request.getfixturevalue("clipboard")
    write_mod(home / "mods/swamp", "[tile.mud]")
    write_mod(home / "mods/bog", LEVEL.replace("#", "~") + '\nlegend = { "~" = "swamp:mud" }')
    sitting = open_mods(launch)
    assert press_under(sitting, "bog", "Copy") == "Copied"
    assert 'also needs the mod "swamp"' in words(sitting)
    assert texts[-1] == tools.share_code("bog").text

    assert "swamp:mud" in tools.plan_install(texts[-1]).preview().content("tile")

    tools.carry_out(tools.plan_removal("bog", "swamp"))
    for text, title, told in [
        (texts[-1], "A mod is missing", 'needs the mod "swamp"'),
        (texts[-1][:-9], "That did not work", "cut short"),
        ("hello", "No code is copied", "glow1-"),
    ]:
        texts.append(text)
        sitting.app.show_title()
        sitting.pick("Paste a code")
        assert (finish(sitting), told in words(sitting), versions()) == (title, True, {})


def test_a_drop_asks_before_a_downgrade_and_can_be_undone(launch, home, tmp_path, versions):
    write_mod(home / "mods/jam", 'mod.requires = ["plum>=2"]')
    sitting = launch()
    assert drop(sitting, write_mod(tmp_path / "2/plum", 'mod.version = "2.0"')) == "Installed"
    drop(sitting, write_mod(tmp_path / "1/plum", 'mod.version = "1.0"'))
    for told in "is older", '"jam" will stop working', "From version 2.0 to 1.0":
        assert told in words(sitting)
    assert (focused_button(sitting), versions()["plum"]) == ("Cancel", "2.0")
    assert (agree(sitting), versions()["plum"]) == ("Installed", "1.0")
    assert focused_button(sitting) == "Back"
    agree(sitting)
    assert versions()["plum"] == "2.0"
    sitting.press("ESCAPE")
    assert sitting.screen == "TitleScreen"


def test_a_removed_mod_comes_back_with_its_settings_or_is_deleted(launch, home, versions):
    write_mod(home / "mods/plum", "settings.size.default = 1")
    glowsnake.edit_config({("settings", "plum", "size"): 5})
    sitting = open_mods(launch)

    def change(button):
        press_under(sitting, "plum", button)
        agree(sitting)
        sitting.press("ESCAPE")
        sitting.wait(0.1)

    change("Remove")
    assert versions() == {}
    change("Bring back")
    assert sitting.app.session.catalog.mods["plum"].values == {"size": 5}
    change("Remove")
    press_under(sitting, "plum", "Delete")
    assert tools.earlier_copies() == {"plum": "0"}
    sitting.pick("Delete")
    assert (tools.earlier_copies(), "plum" in words(sitting)) == ({}, False)


def test_a_removal_that_breaks_another_mod_takes_hold_and_so_do_later_changes(launch, paste, home):
    write_mod(home / "mods/plum")
    write_mod(home / "mods/jam", 'mod.requires = ["plum"]')
    sitting = open_mods(launch)
    press_under(sitting, "plum", "Remove")
    agree(sitting)
    sitting.press("ESCAPE")
    paste(sitting, "chili", CHILI)
    agree(sitting)
    states = {mod.id: mod.state for mod in sitting.app.session.catalog.mods.values()}
    assert ("plum" in states, states["jam"], states["chili"]) == (False, "broken", "on")
    assert "plum" not in sitting.notices


def test_an_install_leaves_the_error_of_a_half_edited_mod_on_screen(launch, paste, home):
    write_mod(home / "mods/plum", "[food.plum]")
    sitting = launch()
    write_mod(home / "mods/plum", "[food.plum]\nwieght = 1")
    paste(sitting, "chili", CHILI)
    agree(sitting)
    assert sitting.app.session.catalog.mods["chili"].state == "on"
    assert "wieght" in sitting.notices


def test_the_mod_whose_mode_the_window_was_opened_on_can_be_removed(whole_game, open_app, home):
    from glowsnake_frontend.screens import places

    write_mod(home / "mods/jam", "[ruleset.jam]")
    sitting = open_app(glowsnake.load(player=True), "jam", straight_in=False)
    sitting.app.open(places.MODS)
    press_under(sitting, "jam", "Remove")
    agree(sitting)
    session = sitting.app.session
    assert ("jam" in session.catalog.mods, session.new_game().rules.name) == (False, "Neon")


def test_a_pasted_campaign_is_played_from_its_map(whole_game, launch, paste):
    sitting = launch()
    paste(sitting, "trip", 'campaign.trip.chapters = [{ missions = ["a"] }]\n[ruleset.a]')
    agree(sitting)
    assert focused_button(sitting) == "Play it"
    sitting.press("ENTER")
    assert sitting.screen == "TrailPageScreen"


def test_a_set_is_saved_switched_exported_and_dropped(launch, home, versions):
    write_mod(home / "mods/plum", "[food.plum]")
    sitting = open_mods(launch, "Sets")
    sitting.press("ENTER")
    assert sitting.row("Set 1").note == "In use"
    sitting.pick("Export")
    assert finish(sitting) == "Exported"
    sitting.press("ESCAPE")
    sitting.pick("The game as it comes")
    finish(sitting)
    assert "Switched off: plum" in words(sitting)
    agree(sitting)
    assert sitting.app.session.catalog.mods["plum"].state == "off"
    agree(sitting)
    assert sitting.app.session.catalog.mods["plum"].state == "on"

    tools.carry_out(tools.plan_removal("plum"))
    drop(sitting, home / "exports/set_1.zip")
    assert (sitting.screen, versions()) == ("ChangeScreen", {})
    agree(sitting)
    assert versions() == {"plum": "0"}
    agree(sitting)
    assert versions() == {}


def test_a_source_is_added_searched_installed_from_and_removed(launch, publish, serve, versions):
    toml = "mod.name = '{number} <b>'\nmod.icon = 'a.svg'"
    server = serve(publish("plum 1.0", toml=toml, files={"a.svg": SVG}))
    publish("jam 1.0 plum")
    sitting = open_mods(launch, "Get mods")
    sitting.pick("Add a source")
    sitting.type("example.invalid")
    sitting.press("ENTER")
    assert "https://" in sitting.row("Add this source").error
    sitting.press("UP", "CTRL+A")
    sitting.type(server.url.upper())
    sitting.press("ENTER")
    assert (glowsnake.read_config()["options"], server.asked) == ({"mod_sources": [server.url]}, [])
    sitting.press("ESCAPE")
    browse(sitting)
    sitting.wait(0.1)
    until(sitting, lambda: sitting.row("{number} <b>").icon != "puzzle")
    assert b"<svg" in sitting.app.fetched_pictures[sitting.row("{number} <b>").icon]
    sitting.go_to("Find")
    sitting.type("jam")
    browse(sitting)
    assert words(sitting) == "Find jam Version 1.0"
    sitting.pick("jam")
    finish(sitting)
    agree(sitting)
    assert versions() == {"jam": "1.0", "plum": "1.0"}

    publish("jam 2.0 plum")
    sitting.press("ESCAPE", "ESCAPE")
    sitting.wait(0.1)
    for button, version in ("Update", "2.0"), ("Roll back", "1.0"):
        press_under(sitting, "jam", button)
        assert f"to {version}" in words(sitting)
        agree(sitting)
        assert versions()["jam"] == version
        sitting.press("ESCAPE")
        sitting.wait(0.1)
    for label in "Get mods", "Sources", server.url, "Remove":
        sitting.pick(label)
    assert "mod_sources" not in str(glowsnake.read_config())


def test_a_silent_source_can_be_cancelled_and_a_broken_one_is_named(
    launch, publish, serve, use, versions
):
    server, answer = serve(publish("plum 1.0")), threading.Event()
    use(server.url)
    server.answer = lambda _: answer.wait(20)
    sitting = open_mods(launch, "Get mods")
    sitting.pick("Cancel")
    server.answer = lambda request: request.send_error(500)
    sitting.pick("Try it again")
    browse(sitting)
    assert "status 500" in words(sitting)
    server.answer = None
    sitting.pick("Try it again")
    browse(sitting)
    server.answer = lambda _: answer.wait(20)
    sitting.pick("plum")
    until(sitting, lambda: server.asked[-1].endswith(".zip"))
    sitting.press("ESCAPE")
    assert (finish(sitting), versions()) == ("Get mods", {})
    answer.set()


def test_a_source_s_code_is_asked_about_before_it_runs(launch, publish, use, tmp_path):
    mark = tmp_path / "ran"
    use(publish("sly 1.0", files={"plugin.py": f"open({str(mark)!r}, 'w').close()"}))
    sitting = open_mods(launch, "Get mods")
    browse(sitting)
    for answer in "Not now", "Run it":
        sitting.pick("sly")
        finish(sitting)
        sitting.press("ENTER")
        assert (sitting.screen, mark.exists()) == ("TrustScreen", False)
        sitting.pick(answer)
    assert (finish(sitting), mark.exists()) == ("Installed", True)


def test_a_shader_is_not_said_to_reach_the_player_s_files(launch, home):
    toml = 'mod.enabled = false\nshader.dim.file = "dim.frag"'
    write_mod(home / "mods/dim", toml, files={"dim.frag": "void main() {}"})
    sitting = open_mods(launch)
    row = sitting.row("dim")
    assert row.note == "Has a shader"
    assert "anything that you can" not in str(sitting.app.screen.about[row])


def test_only_old_copies_that_a_source_sent_are_pruned(home, publish, use, tmp_path):
    tools.carry_out(tools.plan_install(write_zip(tmp_path / "plum.zip", {"mod.toml": "# by hand"})))
    use(publish(*(f"plum {number}" for number in range(1, 8))))
    for number in range(1, 8):
        tools.carry_out(tools.plan_install(f"plum=={number}"))
        if number < 3:
            (home / "mods/plum" / ("notes.txt" if number == 1 else ".notes")).write_text("mine")
    kept = sorted(path.name for path in (home / "replaced").iterdir())
    assert kept == ["plum", "plum-2", "plum-3", "plum-5", "plum-6", "plum-7"]


def test_a_mod_that_is_too_large_for_a_code_is_exported(launch, home):
    noise = random.Random(1).randbytes(70_000)
    write_mod(home / "mods/plum", "[food.plum]")
    write_mod(home / "mods/big", 'food.y.extends = "plum:plum"', files={"noise.dat": noise})
    sitting = open_mods(launch)
    assert (press_under(sitting, "big", "Copy"), "too large" in words(sitting)) == (
        "Exported",
        True,
    )
    assert 'Your friend also needs the mod "plum".' in words(sitting)
    assert tools.plan_install(home / "exports/big.zip").arrivals[0].is_unchanged


def test_exporting_runs_no_folder_that_only_has_the_mods_name(launch, home, tmp_path, monkeypatch):
    from glowsnake_frontend.screens.mods.sending import export_mod

    mark = tmp_path / "ran"
    write_zip(home / "mods/plum.zip", {"plum/mod.toml": CHILI})
    write_mod(tmp_path / "downloads/plum", "", f"open({str(mark)!r}, 'w').close()")
    monkeypatch.chdir(tmp_path / "downloads")
    sitting = open_mods(launch)
    export_mod(sitting.app, sitting.app.session.catalog.mods["plum"])
    assert (finish(sitting), mark.exists()) == ("Exported", False)
    assert tools.plan_install(home / "exports/plum.zip").arrivals[0].contents


def test_a_note_in_the_window_names_no_command(launch, home, publish, use):
    use(publish("plum 2"))
    write_mod(home / "mods/plum")
    sitting = open_mods(launch, "Get mods")
    browse(sitting)
    sitting.pick("Update all")
    finish(sitting)
    assert words(sitting).endswith("but yours did not come from there.")
