"""A player's folder and a tournament as 2.0.0 wrote them. The files are never written again."""

import json
import shutil
from pathlib import Path

import pytest

import glowsnake
from glowsnake import Direction, tools
from glowsnake.testing.pages import HarnessWindow
from glowsnake_frontend.cli.tournament.roster import read_roster
from glowsnake_frontend.cli.tournament.run_folder import run_folder
from glowsnake_frontend.editor.levels.work import Work
from glowsnake_frontend.platform.desktop import Placement
from glowsnake_frontend.player import choices
from glowsnake_frontend.player.games import game_files, kept_game
from glowsnake_frontend.player.profile import Profile
from glowsnake_frontend.player.records.scores import Scores
from glowsnake_frontend.player.session import Session

DATA = Path(__file__).parent / "data/2.0.0"
WON = "05077cacb23f9cf8311faadb083e634bdecdeabacf35a44a4c7f0d2b42481b14"


@pytest.fixture(autouse=True)
def stored(home):
    shutil.copytree(DATA / "home", home, dirs_exist_ok=True)


@pytest.fixture
def catalog(stored):
    catalog = glowsnake.load(player=True)
    assert catalog.problems == ()
    return catalog


def go_right(game, moves):
    for _ in range(moves):
        game.turn(game.snakes[0], Direction.RIGHT)
        game.advance(60_000)


def assert_has_the_gem(game):
    (snake,) = game.snakes
    assert (snake.name, snake.head, snake.score, game.winners) == ("Zoë", (7, 1), 55, (snake,))
    assert (game.scene().headline, game.problems) == ("The gem is yours", ())


def test_a_save_keeps_its_hurt_creature_and_its_moves_to_undo_and_redo(catalog, home):
    game = catalog.open(home / "saves/undone.msgpack")
    assert game.digest() == "4034d3959e2fd4edc91fa8ce922e35cb3d758b1e0dd1f64c5541df88294207fd"
    assert (game.calculate("health('sentry')"), game.undoable, game.redoable) == (2, 3, 1)
    game.redo()
    assert (game.snakes[0].head, game.emit("creatures_of", name="vault:sentry")) == (
        (3, 2),
        [(5, 1)],
    )
    game.undo(4)  # the first was a click, which hurt the creature
    assert (game.snakes[0].head, game.calculate("health('sentry')")) == ((1, 1), 3)
    assert game.problems == ()


def test_the_kept_game_goes_on_from_the_middle_of_a_dialogue(catalog, home):
    game = catalog.open(home / "continue.json")
    assert (game.choice.title, game.choice.text) == ("Keeper", "Take the gem, Zoë.")
    game.choose(0)
    go_right(game, 3)
    assert_has_the_gem(game)
    kept_game.keep(catalog, catalog.new_game())
    assert (home / "saves/vault-2026-12-31-172620_UTC+0000_5pts_0s.json").is_file()


def test_a_replay_of_a_click_undos_and_a_dialogue_ends_as_its_save_does(catalog, home):
    (entry,) = game_files.replays(catalog)
    replay = catalog.open(entry.path)
    replay.seek(replay.length_ms)
    assert (replay.mismatch, replay.problems) == (None, ())
    for game in replay.game, catalog.open(home / "saves/won.toml"):
        assert_has_the_gem(game)
        assert game.digest() == WON


def test_settings_choices_trust_sets_and_scores_hold(catalog):
    assert (catalog.options.volume, catalog.mods["hazards"].state) == (0.25, "off")
    assert catalog.mods["tip"].trust == "trusted"
    assert "Quiet night" in [each.name for each in tools.named_sets()]
    plan = choices.recall(catalog, choices.Plan())
    assert plan == choices.Plan("vault:vault", ["human"], {"lives": 2}, ["Zoë"])
    assert choices.recall_window() == Placement((900, 640), (-1200, 80))
    assert choices.recall_known() == {"fruit:apple"}
    scores = Scores(pytest.fail)
    (ranking,) = scores.rankings()
    assert [(each.name, each.score) for each in scores.best(ranking)] == [("Zoë", 6)]


def test_a_best_run_can_be_raced(catalog):
    window = HarnessWindow(catalog, "races", Profile().read())
    (_, run) = window.open("runs").blocks
    assert run.aside == "6"
    window.press(run.label)
    (start,) = window.requests
    assert (start.ruleset, start.seed, window.notices) == ("classic:classic", 5, [])


def test_a_level_plays_with_its_creatures_and_opens_with_its_draft(catalog):
    game = catalog.new_game("guard_room", seed=1, strict=True)
    assert game.snakes[0].body == [(4, 8), (4, 7), (4, 6), (3, 6), (2, 6)]
    assert game.emit("creatures_of", name="pieces:guard") == [(9, 3)]
    assert game.emit("creatures_of", name="pieces:rabbit") == [(12, 12)]
    tiles = {(1, 1): "walls:wall", (20, 8): "pieces:finish"}
    assert {each.cell: each.id for each in game.tiles} == tiles
    work = Work.open(Session(catalog, lambda each: each.new_game()), "guard_room")
    assert work.drawing.ground.keys() == {*tiles, (2, 1)}
    assert (work.unsaved, len(work.drawing.figures)) == (True, 2)


def test_a_workshops_draft_is_saved_with_its_drawing(catalog, home):
    window = HarnessWindow(catalog, "workshop", {})
    window.open("workshop")
    window.press("Fig")
    window.press("Save")
    (draft,) = DATA.glob("home/workshop/*/mods/new mod")
    for name in "mod.toml", "icon.png":
        assert (home / "mods/fig" / name).read_bytes() == (draft / name).read_bytes()


def test_a_tournament_goes_on_from_its_progress(catalog, tmp_path):
    roster = read_roster(DATA / "tournament/class.toml", catalog)
    with run_folder(tmp_path / "games", roster, catalog, resume=True) as run:
        progress = run.path / "progress.jsonl"
    # The first line has a hash of the mods in use, and other mods are meant to start a new run.
    heading, game = (DATA / "tournament/progress.jsonl").read_bytes().splitlines()
    todays = progress.read_bytes()
    hashes = (json.loads(each)["tournament"].encode() for each in (heading, todays))
    progress.write_bytes(heading.replace(*hashes) + b"\n" + game)
    with run_folder(tmp_path / "games", roster, catalog, resume=True) as run:
        (result,) = run.results
    first, _ = json.loads((DATA / "tournament/standings.json").read_bytes())["games"]
    assert first.items() <= result.model_dump(mode="json").items()
    assert set(result.players) == {"Zoë", "Greedy"}
