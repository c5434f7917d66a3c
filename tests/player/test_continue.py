"""No game that was kept is overwritten, and none under way is dropped unasked."""

import random
import shutil
from datetime import datetime
from pathlib import Path

import pytest

import glowsnake
from glowsnake_frontend.player.file_watcher import Edit
from glowsnake_frontend.player.games import file_names, game_files, kept_game
from support.keeping import DIARY, MEADOW, close, copy_folder, let_run, offered
from support.modding import cli, write_files, write_mod

DATA = Path(__file__).parents[1] / "promises/data/1"


@pytest.fixture
def catalog(home):
    write_mod(home / "mods/meadow", MEADOW)
    write_mod(home / "mods/diary", python=DIARY)
    return glowsnake.load(player=True)


@pytest.fixture
def window(open_app, catalog):
    """A window in which a game, new or continued, has been played for a while."""

    def window(way, seconds=2, **flags):
        mods = glowsnake.load(player=True, **flags) if any(flags.values()) else catalog
        sitting = open_app(mods, None, straight_in=False)
        sitting.press(*(["ENTER"] if way == "Play" else ["RIGHT", "ENTER", "R"]))
        let_run(sitting, seconds)
        assert sitting.screen == "PlayScreen"
        return sitting

    return window


def digests(catalog):
    return [catalog.open(path).digest() for path in offered(catalog)]


def test_a_window_replaces_its_own_file_and_deletes_it_at_the_end(window, catalog):
    close(window("Play"))
    close(sitting := window("Continue"))
    assert digests(catalog) == [sitting.game.digest()]
    sitting = window("Continue")
    sitting.game.end()
    let_run(sitting, 2)
    assert offered(catalog) == []


@pytest.mark.parametrize("ends", [False, True])
@pytest.mark.parametrize("loss", ["safe", "off", "off in play"])
def test_a_file_that_was_opened_with_less_is_still_offered(window, catalog, home, loss, ends):
    close(window("Play"))
    whole = game_files.kept(catalog).read_bytes()
    sitting = window("Continue", safe=loss == "safe", disable=["diary"] * (loss == "off"))
    if loss == "off in play":
        (home / "config.toml").write_text("mods.diary = false")
        sitting.app.reload([Edit.CONFIG])
    if ends:
        sitting.game.end()
        let_run(sitting, 2)
    close(sitting)
    files = [path.read_bytes() for path in offered(catalog)]
    assert (files[-1], len(files)) == (whole, 1 if ends else 2)


@pytest.mark.parametrize("ends", [False, True])
def test_a_window_leaves_the_game_of_another_alone(window, catalog, ends):
    close(window("Play"))
    first = window("Continue")
    close(second := window("Play", 2.5))
    if ends:
        first.game.end()
        let_run(first, 2)
    close(first)
    assert second.game.digest() in digests(catalog)
    assert digests(catalog)[0] == (second if ends else first).game.digest()


@pytest.mark.parametrize("saved_before", [False, True])
def test_a_file_is_not_replaced_by_one_that_lacks_a_mods_store(catalog, saved_before):
    game = catalog.new_game(seed=1)
    store = game._world.mod("diary").store
    store["treasure"] = 7
    own = kept_game.keep(catalog, game)
    whole = own.path.read_bytes()
    store["pen"] = object()
    if saved_before:
        game.snapshot()  # as F5 does
    kept_game.keep(catalog, game, own)
    assert whole in [path.read_bytes() for path in offered(catalog)]


def test_a_game_that_was_kept_in_a_format_that_is_off_is_offered_again(window, catalog):
    close(first := window("Play"))
    close(second := window("Play", 2.5, disable=["json"]))
    assert set(digests(catalog)) == {first.game.digest(), second.game.digest()}


def test_sim_does_not_replace_a_file_that_it_opened_with_less(catalog, home):
    catalog.save(catalog.new_game(), path := home / "mine.json")
    before = path.read_bytes()
    done = cli("sim", path, "--safe", "--max-moves", "3", "--save", path)
    assert (done.exit_code, path.read_bytes()) == (1, before)
    assert cli("sim", path, "--max-moves", "3", "--save", path).exit_code == 0
    assert path.read_bytes() != before


@pytest.mark.parametrize("answer", ["Cancel", "Restart", "Keep and restart"])
def test_restart_asks_when_play_would_be_lost(window, catalog, answer):
    sitting = window("Play")
    game = sitting.game
    sitting.press("P", "DOWN", "ENTER")
    sitting.pick(answer)
    assert (sitting.game is game) == (answer == "Cancel")
    assert digests(catalog) == [game.digest()] * (answer == "Keep and restart")


@pytest.mark.parametrize(("seconds", "keys"), [(0.25, []), (2, ["F5"])])
def test_restart_does_not_ask_of_a_game_that_is_new_or_saved(window, seconds, keys):
    sitting = window("Play", seconds)
    sitting.press(*keys, "P", "DOWN", "ENTER")
    assert (sitting.screen, sitting.now_ms) == ("PlayScreen", 0)


def test_loading_keeps_the_game_that_is_left_unless_it_goes_back_in_that_game(window, catalog):
    sitting = window("Play")
    sitting.press("F5")
    let_run(sitting, 1)
    sitting.press("F9", "R")
    assert game_files.kept(catalog) is None
    let_run(sitting, 2)
    left = sitting.game.digest()
    game_files.save(catalog, catalog.new_game("classic"))
    sitting.press("F9")
    assert (digests(catalog)[0], "under Continue" in sitting.notices) == (left, True)


def test_a_save_that_is_only_opened_fills_an_empty_continue_and_no_other(window, catalog):
    sitting = window("Play")
    sitting.press("F5", "F9")
    close(sitting)
    assert catalog.open(game_files.kept(catalog)).digest() == sitting.game.digest()
    close(window("Continue"))
    before = digests(catalog)
    sitting = window("Play", 0)
    sitting.press("F9")
    close(sitting)
    assert (sitting.screen, digests(catalog)) == ("PauseScreen", before)


def test_files_keep_their_order_in_a_copied_folder(catalog, home, tmp_path, monkeypatch):
    old = [f"neon-2025-03-{day:02}-120000_0pts_7s.json" for day in range(1, 21)]
    write_files(home / "replays", dict.fromkeys(old, ""))
    write_files(home / "saves", dict.fromkeys(["mine.json", old[0].replace("7s", "7s best")], ""))
    kept_game.keep(catalog, catalog.new_game(seed=1))
    monkeypatch.setattr(file_names, "now", lambda: datetime.fromisoformat("2031-01-01T12:00Z"))
    newest = game_files.save(catalog, catalog.new_game(seed=2)).name

    copy = copy_folder(home, tmp_path / "copy", random.Random(1))
    monkeypatch.setenv("GLOWSNAKE_HOME", str(copy))
    kept_game.keep(catalog, catalog.new_game(seed=3))
    first, shelved, best, mine = (entry.path for entry in game_files.saves(catalog))
    assert (first.name, catalog.open(shelved).seed) == (newest, 1)
    assert (best.stem[-4:], mine.stem) == ("best", "mine")
    game_files.keep_replay(catalog, catalog.new_game())
    assert [entry.path.name for entry in game_files.replays(catalog)][1:] == old[:0:-1]


def test_a_change_of_time_zone_or_ruleset_does_not_reorder_saves(catalog, monkeypatch):
    paths = []
    for ruleset, time in ("neon", "14:00+02"), ("neon", "08:00-05"), ("classic", "08:00-05"):
        moment = datetime.fromisoformat(f"2031-01-01T{time}")
        monkeypatch.setattr(file_names, "now", lambda moment=moment: moment)
        paths.append(game_files.save(catalog, catalog.new_game(ruleset)))
    assert offered(catalog) == paths[::-1]


def test_the_note_of_a_kept_game_holds(catalog, home):
    shutil.copy(DATA / "save.json", home / "continue.json")
    shutil.copy(DATA / "kept.json", home)
    kept_game.keep(catalog, catalog.new_game())
    (entry,) = game_files.saves(catalog)
    assert entry.written == datetime.fromisoformat("2026-12-25T09:26:25+01")
    assert entry.path.read_bytes() == (DATA / "save.json").read_bytes()
