"""Ordinary clicks never destroy a drawing, a game, a record or a name."""

import pytest

import glowsnake
from glowsnake_frontend.player.file_watcher import Edit
from glowsnake_frontend.player.games import game_files
from glowsnake_frontend.player.records.rankings import ranking_of
from support.boards import edit_empty_board
from support.modding import write_mod


def tiles(game):
    return {(tile.id, tile.cell) for tile in game.tiles}


@pytest.fixture
def drawn(launch):
    """A game's board, with two walls drawn."""
    sitting = launch()
    edit_empty_board(sitting)
    sitting.press("ENTER", "RIGHT", "ENTER")
    return sitting


def save(sitting, name=""):
    """Only a new level is asked for its name."""
    sitting.press("CTRL+S")
    if name:
        sitting.type(name)
        sitting.press("ENTER")
    sitting.app.reload([Edit.MODS])
    sitting.wait(0.1)


def test_restart_plays_the_drawn_board_again_and_leaving_it_asks(drawn):
    board = tiles(drawn.game)
    drawn.press("ESCAPE", "ENTER")
    drawn.wait(2.5)
    drawn.press("P", "DOWN", "ENTER")
    drawn.pick("Restart")
    assert (drawn.screen, drawn.now_ms, tiles(drawn.game), len(board)) == (
        "PlayScreen",
        0,
        board,
        2,
    )
    drawn.press("P", "Q")
    drawn.pick("Save as level")
    drawn.type("Mine")
    drawn.press("ENTER", "Q")
    assert drawn.screen == "TitleScreen"
    assert tiles(glowsnake.load(player=True).new_game("mine")) == board


def test_closing_the_window_after_playing_out_a_drawn_board_leaves_it_in_the_saves(drawn):
    board = tiles(drawn.game)
    drawn.game.end()
    drawn.wait(0.1)
    drawn.app.screen.on_quit()
    (entry,) = game_files.saves(drawn.game.catalog)
    game = drawn.game.catalog.open(entry.path)
    assert (tiles(game), game.over) == (board, False)


def test_saving_twice_deals_no_food_and_updates_one_level(drawn, home):
    save(drawn, "Twice")
    assert not drawn.game.foods
    path = home / "mods/level_twice/mod.toml"
    path.write_text("# my note\n" + path.read_text())
    drawn.press("RIGHT", "ENTER")
    save(drawn)
    assert [folder.name for folder in (home / "mods").iterdir()] == ["level_twice"]
    level = glowsnake.load(player=True).get("level", "twice")
    assert (level.name, len(list(level.picture.glyphs()))) == ("Twice", 3)
    assert path.read_text().startswith("# my note")


def test_foods_that_the_rules_dealt_are_not_part_of_a_level(launch):
    sitting = launch()
    sitting.press("ENTER", "E")
    save(sitting, "Dealt")
    assert len(sitting.game.foods) == 5
    catalog = glowsnake.load(player=True)
    assert not set(catalog.get("level", "dealt").legend.values()) & set(catalog.content("food"))


def test_a_level_is_reopened_and_given_a_size_starts_and_a_ruleset(drawn, launch):
    board = tiles(drawn.game)
    save(drawn, "Mine")
    sitting = launch()
    sitting.open("Editor")
    sitting.pick("Mine")
    assert tiles(sitting.app.screen.work.game()) == board
    sitting.press("B")
    for label, keys in ("Width", ["LEFT"] * 2), ("Height", ["RIGHT"]), ("Ruleset", ["RIGHT"]):
        sitting.go_to(label)
        sitting.press(*keys)
    sitting.press("ESCAPE", "T", *["DOWN"] * 7, "ENTER", "ENTER")
    start = sitting.app.screen.cursor
    save(sitting)
    game = glowsnake.load(player=True).new_game("mine")
    assert (game.size, tiles(game), game.snakes[0].head) == ((30, 21), board, start)
    assert game.rules.lineage[1] == "party:party"


@pytest.mark.parametrize("way_in", ["Open", "E"])
def test_a_levels_own_food_stays_though_a_spawner_counts_it(launch, home, way_in):
    level = """
        [level.larder]
        board = '''
            . . . . . . . .
            . 1 . . . . . .
            . . . . . . . .
            . . . . A . . .
            . . . . . . . .
        '''
        legend.1 = "fruit:apple"
        [ruleset.larder]
        extends = "neon:neon"
        level = "larder"
    """
    write_mod(home / "mods/level_larder", level)
    (home / "config.toml").write_text('ruleset = "larder"')
    sitting = launch()
    if way_in == "Open":
        sitting.open("Editor")
        sitting.pick("Larder")
        sitting.press("T", "ENTER", "ENTER")
    else:
        sitting.press("ENTER", "E")
    save(sitting)
    saved = glowsnake.load(player=True).get("level", "larder")
    foods = [cell for cell, glyph in saved.picture.glyphs() if glyph in saved.legend]
    assert (foods, list(saved.legend.values())) == ([(1, 1)], ["fruit:apple"])


def test_a_dealt_food_that_the_player_has_moved_is_part_of_the_level(launch):
    sitting = launch()
    sitting.press("ENTER", "E")
    game, food = sitting.game, sitting.game.foods[0]
    free = next((x, 0) for x in range(game.size[0]) if game.is_free((x, 0)))
    assert sitting.app.screen.edits.move(food, free)
    save(sitting, "Moved")
    level = glowsnake.load(player=True).get("level", "moved")
    assert level.legend[dict(level.picture.glyphs())[free]] == food.id


def test_a_saved_board_that_was_never_played_is_left_with_no_question(launch):
    sitting = launch()
    sitting.press("ENTER")
    sitting.wait(2)
    sitting.press("P", "Q")
    edit_empty_board(sitting)
    sitting.press("ENTER")
    save(sitting, "Done")
    sitting.press("ESCAPE", "Q")
    assert sitting.screen == "TitleScreen"


def test_typing_replaces_a_name_that_is_selected(drawn):
    drawn.press("CTRL+S")
    drawn.type("Old")
    drawn.press("CTRL+A")
    drawn.type("New")
    drawn.press("ENTER")
    assert glowsnake.load(player=True).get("level", "new").name == "New"


def test_escape_resumes_a_paused_game(launch):
    sitting = launch()
    sitting.press("ENTER", "ESCAPE", "ESCAPE")
    assert sitting.screen == "PlayScreen"


@pytest.mark.parametrize("answer", ["Keep both", "Discard this one", None])
def test_a_second_unfinished_game_never_costs_the_first(launch, answer):
    sitting, digests = launch(), []
    for seconds in 2, 2.5:
        sitting.press("ENTER")
        sitting.wait(seconds)
        digests.append(sitting.game.digest())
        sitting.press("P", "Q")
    if answer:
        sitting.pick(answer)
    else:
        sitting.app.show_title()  # which keeps the game unasked, as closing the window does
    catalog = sitting.game.catalog
    paths = [*(entry.path for entry in game_files.saves(catalog)), game_files.kept(catalog)]
    kept = [catalog.open(path).digest() for path in paths]
    assert kept == digests[: 1 if answer == "Discard this one" else 2]


def test_a_records_replay_outlasts_abandoned_games_and_opens_from_the_board(launch, sprint):
    sitting = launch()
    sitting.press("ENTER")
    sitting.wait(6)
    catalog, digest = sitting.game.catalog, sitting.game.digest()
    for _ in range(game_files.KEPT_REPLAYS + 1):
        game_files.keep_replay(catalog, catalog.new_game())
    sitting.press("ESCAPE")
    sitting.open("Scores")
    sitting.pick("You")
    sitting.wait(3)
    assert (sitting.screen, sitting.game.digest()) == ("ReplayScreen", digest)
    sitting.press("ESCAPE")
    sitting.pick("Clear")
    sitting.pick("Clear")
    assert not game_files.records(catalog)


def test_late_steering_is_not_typed_and_a_name_needs_enter(launch, sprint):
    sitting = launch()
    sitting.press("ENTER")
    while sitting.screen == "PlayScreen":
        sitting.tick(0.05)
    for letter in "wdwdwdr":
        sitting.press(letter.upper())
        sitting.type(letter)
        sitting.wait(0.2)
    assert sitting.row("Your name").value == ""
    sitting.wait(1)
    sitting.type("wd")
    assert sitting.row("Your name").value == "wd"
    sitting.press("ESCAPE")
    assert [entry.name for entry in sitting.app.screen.best] == ["You"]
    assert not launch().app.session.names


@pytest.mark.parametrize(
    ("ruleset", "config", "changes"),
    [
        ("classic", "[mods]\ncampaign = true", ""),
        ("campaign", "[mods]\ncampaign = true", ""),
        ("campaign", "[mods]\ncampaign = true\n[settings.crates]\npoints = 9", "Crates points 9"),
        ("classic", "[mods]\ncrates = true\n[settings.crates]\npoints = 9", ""),
        (
            "classic",
            "[mods]\ngolden_apple = true\nhazards = false\nmedals = false\nsounds = false",
            "",
        ),
        ("classic", "[mods]\nbinary = false\n[patch.food.apple]\nenabled = false", ""),
        ("classic", "[patch.ruleset.neon]\nlives = 9", ""),
        ("classic", "[patch.ruleset.classic]\nlives = 9", "changed Classic"),
        ("classic", "[patch.food.pellet.effects]\nscore = 99", "changed Pellet"),
        ("party", "[patch.food.apple]\nenabled = false", "changed Apple"),
        ("classic", "[mods]\ncombo = true", "Combo"),
        ("neon", "[mods]\ngolden_apple = true", "Golden apple"),
    ],
)
def test_only_what_affects_a_game_splits_its_scoreboard(home, ruleset, config, changes):
    (home / "config.toml").write_text(config)
    ranking = ranking_of(glowsnake.load(player=True).new_game(ruleset))
    assert (ranking.changes, bool(ranking.variant)) == (changes, bool(changes))


def test_a_bundled_mod_that_splits_no_league_really_changes_no_game():
    def played(catalog, ruleset):
        game = catalog.new_game(ruleset, seed=3)
        game.autopilot()
        game.advance(20_000)
        return [(snake.score, snake.body) for snake in game.snakes], tiles(game)

    plain = glowsnake.load()
    modes = [m.id for m in plain.mods.values() if m.origin == "bundled" and "ruleset" in m.parts]
    catalog = glowsnake.load(enable=modes)
    same = [each for each in ("classic", "neon") if not ranking_of(catalog.new_game(each)).variant]
    assert same
    assert all(played(catalog, each) == played(plain, each) for each in same)
