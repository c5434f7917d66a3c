"""The panel of twists, and how teams and followers show in a result."""

import pytest

import glowsnake
from glowsnake_frontend.player.records.rankings import ranking_of
from glowsnake_frontend.render.layout import lay_out
from glowsnake_frontend.screens.result.standings import result_headline, standings
from support.modding import write_mod


def twists_in(game):
    return {mod.id for mod in game.catalog.mods.values() if mod.twist and mod.state == "on"}


def test_a_surprise_takes_four_presses_ranks_apart_and_holds_for_that_game(launch, home):
    sitting = launch()
    plain = ranking_of(sitting.app.session.new_game())
    sitting.pick("New game")
    sitting.press("T", "ENTER", "ENTER")
    mix = twists_in(sitting.game)
    assert (sitting.screen, len(mix) > 1) == ("PlayScreen", True)
    ruleset = sitting.game.rules.id
    switched_on = ranking_of(glowsnake.load(enable=list(mix)).new_game(ruleset))
    assert ranking_of(sitting.game) == switched_on != plain
    sitting.app.restart()
    assert twists_in(sitting.game) == mix
    sitting.app.show_title()
    assert twists_in(sitting.app.session.new_game()) == set()
    assert twists_in(launch().app.session.new_game()) == set()
    assert not (home / "config.toml").exists()


def test_a_strangers_twist_runs_only_once_the_player_agrees(launch, home):
    mark = home / "ran"
    manifest = '[mod]\nname = "Aside"\nenabled = false\ntwist = true'
    write_mod(home / "mods/aside", manifest, f"open({str(mark)!r}, 'w').close()", trusted=False)
    sitting = launch()
    sitting.open("Twists")
    for _ in range(50):
        sitting.press("R")
        assert "aside" not in sitting.app.screen.plan.twists
    sitting.pick("Clear")
    sitting.pick("Aside")
    sitting.press("ENTER")
    sitting.pick("Aside")
    assert not mark.exists()
    sitting.pick("Run it")
    sitting.pick("Fog")
    sitting.wait(0.3)
    assert twists_in(sitting.game) == {"aside", "fog"}
    sitting.pick("Play")
    assert (sitting.screen, twists_in(sitting.game)) == ("PlayScreen", {"aside", "fog"})


def test_a_follower_has_no_card_and_no_place():
    game = glowsnake.load(enable=["mirror"]).new_game("classic", seed=1)
    game.end()
    scene = game.scene()
    assert (len(scene.snakes), len(lay_out(scene, (800, 600)).cards)) == (2, 1)
    assert (len(standings(scene)), result_headline(scene)[0]) == (1, "Game over")


@pytest.mark.parametrize(
    ("teams", "scores", "headline"),
    [
        ("RBRB", [1, 2, 1, 2], "B wins"),
        ("", [1, 5, 2, 3], "Ben and Di win"),
        ("", [1, 5, 2, 5], "A draw"),
    ],
)
def test_those_who_win_together_have_not_drawn(teams, scores, headline):
    names = ["Al", "Ben", "Cy", "Di"]
    game = glowsnake.load().new_game("neon", seed=1, seats=["human"] * 4, names=names)
    for snake, score in zip(game.snakes, scores, strict=True):
        game.set_team(snake, teams[snake.seat] if teams else None)
        game.apply({"score": score}, snake)
    game.end(list(game.snakes[1::2]))
    assert result_headline(game.scene())[0] == headline
