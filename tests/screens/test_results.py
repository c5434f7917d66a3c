"""From the end of a game to the scoreboard, and leaving a game to go on with it later."""

import pytest

from glowsnake_frontend.player.games import game_files
from glowsnake_frontend.player.records.rankings import ranking_of
from glowsnake_frontend.player.records.scores import Scores
from support.sitting import targets

pytestmark = pytest.mark.usefixtures("sprint")


def finish(sitting):
    sitting.press("ENTER")
    sitting.wait(6)
    assert sitting.screen == "GameOverScreen"


def top_five(sitting):
    return [(entry.name, entry.score) for entry in sitting.app.screen.best]


@pytest.mark.parametrize(
    "name", ["');DROP TABLE scores;--", '<b>"Al"</b> {0} %s\\', "👩‍👩‍👧 蛇 Зоя ثعبان"]
)
def test_a_name_is_stored_whole_and_is_the_players_nickname_next_time(launch, name):
    sitting = launch()
    finish(sitting)
    sitting.type(name)
    sitting.press("ENTER")
    sitting.pick("Scoreboard")
    sitting.wait(0.5)
    assert sitting.row(name).note == "Just now"
    sitting = launch()
    sitting.wait(0.5)
    assert top_five(sitting) == [(name, 5)]
    sitting.press("ENTER")
    assert sitting.game.snakes[0].name == name


def test_a_score_is_stored_with_no_name_typed_and_once_only(launch):
    sitting = launch()
    finish(sitting)
    assert top_five(launch()) == [("You", 5)]
    result = sitting.app.screen
    sitting.pick("Watch replay")
    sitting.wait(3)
    assert sitting.app.screen.replay.finished
    assert sitting.game.digest() == result.match.game.digest()
    sitting.press("ESCAPE")
    assert sitting.app.screen is result
    game_files.save(sitting.game.catalog, sitting.game)
    sitting.press("F9", "ESCAPE")
    assert top_five(sitting) == [("You", 5)]


def test_m_is_a_letter_in_a_name_and_does_not_mute(launch):
    sitting = launch()
    finish(sitting)
    sitting.press("M", "R")
    assert (sitting.screen, sitting.app.session.options.muted) == ("GameOverScreen", False)


def test_an_edited_game_is_not_ranked_and_says_so(launch, home):
    sitting = launch()
    sitting.press("ENTER", "E", "ENTER", "ESCAPE", "R")
    sitting.wait(6)
    assert "edited" in sitting.app.screen.message
    assert not (home / "scores.db").exists()


def test_the_scoreboard_is_cleared_only_after_a_confirmation(launch):
    sitting = launch()
    finish(sitting)
    sitting.press("ESCAPE")
    sitting.open("Scores")
    sitting.pick("Clear")
    sitting.press("ENTER")
    assert sitting.row("You").score == 5
    sitting.pick("Clear")
    sitting.pick("Clear")
    sitting.press("ESCAPE", "ESCAPE")
    assert top_five(sitting) == []


def test_a_game_that_was_left_can_be_continued_until_it_is_over(launch):
    sitting = launch()
    assert "Continue" not in targets(sitting.app.screen)
    sitting.press("ENTER")
    sitting.wait(1.9)
    left = sitting.game.digest()
    sitting.press("ESCAPE", "Q")

    sitting = launch()
    sitting.pick("Continue")
    assert (sitting.screen, sitting.game.digest()) == ("PauseScreen", left)
    finish(sitting)
    sitting.press("ESCAPE")
    assert top_five(sitting) == [("You", 5)]
    assert "Continue" not in targets(sitting.app.screen)


def test_a_folder_that_cannot_be_written_gives_notices_and_the_game_goes_on(
    launch, home, monkeypatch
):
    sitting = launch()
    # No permission stops the root user, but nobody can write below a file.
    (home / "file").touch()
    monkeypatch.setenv("GLOWSNAKE_HOME", str(home / "file/home"))
    sitting.pick("Settings")
    sitting.press("LEFT", "ESCAPE")
    assert "config.toml cannot be written" in sitting.notices
    assert sitting.app.speaker.volume == 0.75
    sitting.pick("New game")
    sitting.press("ENTER")
    assert "choices.json cannot be written" in sitting.notices
    sitting.wait(1.9)
    sitting.press("ESCAPE", "Q")
    assert "continue.json cannot be written" in sitting.notices
    finish(sitting)
    assert "scores.db cannot be used" in sitting.notices
    sitting.press("R")
    assert sitting.screen == "PlayScreen"


@pytest.mark.parametrize(
    ("best", "gold", "offered"),
    [(6, 50, ("Next: Beat your best", "5 / 6")), (0, 8, ("Next: Win gold", "5 / 8"))],
)
def test_the_result_offers_the_one_thing_that_is_nearest(launch, sprint, best, gold, offered):
    with (sprint / "mod.toml").open("a") as file:
        file.write(f"medals = {{ bronze = 1, silver = 2, gold = {gold} }}")
    sitting = launch()
    if best:
        Scores(print).add(ranking_of(sitting.app.session.new_game()), "old", "Al", best)
    finish(sitting)
    rows = sitting.app.screen.form.rows
    assert [(row.label, row.note) for row in rows if row.label.startswith("Next")] == [offered]


def test_a_result_with_twenty_rows_stays_in_the_window(launch, sprint):
    with (sprint / "mod.toml").open("a") as file:
        file.write(f"[page.long]\nmenu = 'result'\nblocks = {[str(n) for n in range(20)]}")
    sitting = launch()
    finish(sitting)
    sitting.wait(0.5)
    boxes = targets(sitting.app.screen)
    assert {"Play again", "Your name"} <= boxes.keys()
    assert all(0 <= top <= sitting.size[1] - height for _, top, _, height in boxes.values())
