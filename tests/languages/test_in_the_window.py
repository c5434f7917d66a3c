"""A language in the window: choosing it, editing it in play, in a shot, and as a guest."""

import json
import time

from PIL import Image, ImageChops

import glowsnake
from glowsnake_frontend.player.file_watcher import Edit, Watcher
from glowsnake_frontend.screens import places
from glowsnake_frontend.text.language import now, tr_content
from support.modding import cli, write_files, write_mod
from support.network import Party, until
from support.proofreading import Proofreader

COUNTER = """
from glowsnake import hookimpl

@hookimpl
def draw(game, canvas):
    canvas.hud(f"{len(game.snakes)} snakes out")
"""
GERMAN = 'msgid "{count} snakes out"\nmsgstr "{count} unterwegs"\n\nmsgid "Save"\nmsgstr "Hüten"\n'


def written(sitting, reader):
    reader.texts.clear()
    sitting.app.on_draw()
    return reader.texts


def test_settings_and_a_saved_edit_change_the_words_and_not_the_game(open_app, home, monkeypatch):
    mod = write_mod(home / "mods/counter", "", COUNTER)
    sitting = open_app(glowsnake.load(player=True), "classic")
    sitting.size, game = (1280, 720), sitting.game
    reader = Proofreader(monkeypatch, sitting.app.renderer)
    sitting.press("P")
    sitting.app.open(places.SETTINGS)
    sitting.go_to("Language")
    sitting.press("RIGHT", "ESCAPE")
    sitting.wait(1)
    assert glowsnake.read_config()["options"] == {"language": "de"}
    assert {"SPEICHERN", "DU", "KLASSISCH", "1 snakes out"} <= written(sitting, reader)

    watcher = Watcher(sitting.app.session.catalog)
    watcher.start()
    try:
        watcher.ready.wait()
        write_files(mod, {"locale/de.po": GERMAN})
        edits = until(watcher.edits)
        time.sleep(0.1)
        assert edits | watcher.edits() == {Edit.TRANSLATIONS}
    finally:
        watcher.stop()
    sitting.app.reload(edits)
    assert {"HÜTEN", "1 unterwegs"} <= written(sitting, reader)
    assert (sitting.game, game.altered, game.snakes[0].name) == (game, set(), "You")


def test_a_guest_reads_the_hosts_mod_in_their_own_language(open_app, home, tmp_path, monkeypatch):
    write_mod(tmp_path / "counter", "", COUNTER, {"locale/de.po": GERMAN})
    (home / "config.toml").write_text('[options]\nlanguage = "de"')
    sitting = open_app(glowsnake.load(player=True), "classic", straight_in=False)
    app, party, sitting.size = sitting.app, Party(glowsnake.load([tmp_path])), (1280, 720)
    reader = Proofreader(monkeypatch, app.renderer)
    try:
        app.open(places.JOIN)
        invitation, name = app.screen.form.rows
        invitation.value, name.value = party.hosting.invitation, "Apple"
        app.screen.form.buttons[0].run()
        party.until(lambda: app.update(0.01) or sitting.screen == "WaitingScreen")
        party.start()
        party.until(lambda: app.update(0.01) or sitting.screen == "VisitedGame")
        sitting.wait(0.1)
        assert {"2 unterwegs", "APPLE"} <= written(sitting, reader)
    finally:
        app.screen.on_quit()
        party.close()
    app.show_title()
    app.update(0.01)
    assert now(tr_content("2 snakes out")) == "2 snakes out"


def test_a_shot_is_in_the_chosen_language_and_json_is_not(hidden_window, home, tmp_path):
    def outputs(language):
        (home / "config.toml").write_text(f'[options]\nlanguage = "{language}"')
        shot = cli("shot", tmp_path / "shot.png", "--size", "320x240", "--seed", "1")
        assert (shot.exit_code, shot.stderr) == (0, "")
        played = cli("sim", "--json", "--seed", "1", "--max-moves", "20")
        return Image.open(tmp_path / "shot.png").convert("RGB"), played.stdout

    (english, plain), (french, same) = outputs("en"), outputs("fr")
    assert ImageChops.difference(english, french).getbbox()
    assert json.loads(same)["games"] == json.loads(plain)["games"]
