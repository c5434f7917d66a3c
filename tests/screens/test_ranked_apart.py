"""The screens say what has changed a game, and still show the usual best."""

import glowsnake
from glowsnake_frontend.player.records.rankings import ranking_of
from glowsnake_frontend.player.records.scores import Scores


def test_the_usual_best_stays_in_sight(launch, home, sprint):
    Scores(print).add(ranking_of(glowsnake.load(player=True).new_game()), "old", "Al", 42)
    (home / "config.toml").write_text("mods.combo = true")
    sitting = launch()
    sitting.wait(0.1)
    assert (sitting.app.screen.best, sitting.app.screen.usual_best) == ([], 42)
    sitting.press("ENTER")
    while sitting.screen == "PlayScreen":
        sitting.tick(0.1)
    assert sitting.row("Usual best").note == "42"
    assert "Ranked apart, with: Combo" in [row.label for row in sitting.app.screen.form.rows]
