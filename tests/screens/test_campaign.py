"""A campaign's map, and the end of a mission."""

import pytest

import glowsnake
from glowsnake_frontend.player.file_watcher import Edit
from support.modding import write_mod

# Left alone, the snake reaches the goal of `stroll`, and hits the edge in `cliff`.
WALK = """
[mod]
name = "A walk"
enabled = false

[campaign.walk]
chapters = [{ name = "Near", missions = ["stroll"] }, { missions = ["cliff"] }]

[ruleset.stroll]
size = [12, 12]
interval_ms = 50
spawn.main = { count = 0 }
goal = { text = "Move", count = "snake.moves", target = 3, stars = [{ text = "No", if = "false" }] }

[ruleset.cliff]
extends = "stroll"
goal = { text = "Go up", count = "6 - snake.y", target = 2, stars = [] }
"""


@pytest.fixture
def walk(home):
    return write_mod(home / "mods/a_walk", WALK)


def open_card(sitting, name):
    sitting.pick("New game")
    sitting.card(name)
    sitting.press("ENTER")


def play_out(sitting, *keys):
    sitting.press(*keys)
    while sitting.screen == "PlayScreen":
        sitting.tick(0.1)
    sitting.wait(0.7)
    return sitting.app.screen.title, [each.label for each in sitting.app.screen.form.buttons]


def test_the_shipped_campaign_is_playing_after_its_opening_and_changes_no_choice(launch, home):
    sitting = launch()
    sitting.press("DOWN", "DOWN", "ENTER", "ENTER")
    assert sitting.app.screen.title == "The Garden"
    sitting.press("ENTER")
    assert (sitting.screen, sitting.game.rules.name) == ("PlayScreen", "First light")
    sitting.press("P", "DOWN", "DOWN", "ENTER")
    assert sitting.screen == "TrailPageScreen"
    sitting.press("ESCAPE", "Q", "ENTER")
    assert (sitting.game.rules.name, (home / "config.toml").exists()) == ("Neon", False)


def test_a_mods_campaign_is_won_mission_by_mission_and_kept(launch, walk):
    sitting = launch()
    sitting.pick("New game")
    names = [name for way in sitting.app.screen.ways_on for name in way.contents]
    assert not {"Stroll", "First light", "Campaign"} & set(names)
    sitting.card("A walk")
    sitting.press("ENTER", "DOWN", "ENTER")
    assert (sitting.screen, sitting.app.screen.trail.focus) == ("TrailPageScreen", 0)  # 2 is locked
    sitting.pick("Play")
    title, buttons = play_out(sitting)
    stars = [star.new for star in sitting.app.screen.page.blocks[0].items]
    assert (title, buttons[0], stars) == ("Mission clear!", "Next mission", [True, False])
    assert sitting.app.screen.form.rows[-1].note == "1 / 2"  # the star that is left
    title, buttons = play_out(sitting, "ENTER")
    assert (title, buttons) == ("Mission failed", ["Retry", "Map", "Watch replay", "Start screen"])
    assert sitting.app.screen.message == "Hit the edge  ·  You reached 0 of 2"
    assert play_out(sitting, "ENTER", "UP")[0] == "Campaign complete!"
    sitting.press("ENTER")
    assert sitting.app.screen.page.corner.text == "2 / 3"
    sitting.press("ESCAPE")
    assert sitting.screen == "TitleScreen"
    sitting = launch()
    sitting.pick("New game")
    card = sitting.card("A walk")
    sitting.wait(1)
    assert (card.remark, card.game.rules.name) == ("Campaign: 2 of 3 stars", "Stroll")
    sitting.press("ENTER")
    sitting.pick("Cliff")
    assert (sitting.screen, sitting.game.rules.name) == ("PlayScreen", "Cliff")


def test_a_campaigns_code_runs_only_once_the_player_agrees(launch, walk, home):
    mark = home / "ran"
    (home / "mods/a_walk/plugin.py").write_text(f"open({str(mark)!r}, 'w').close()")
    sitting = launch()
    sitting.pick("New game")
    sitting.card("A walk")
    sitting.wait(1)
    assert not mark.exists()
    sitting.press("ENTER")
    assert (sitting.screen, mark.exists()) == ("TrustScreen", False)
    sitting.press("RIGHT", "ENTER", "ENTER")
    assert (sitting.game.rules.name, mark.exists()) == ("Stroll", True)


def test_a_broken_campaign_says_why(launch, home):
    write_mod(home / "mods/a_walk", WALK.replace('["cliff"]', '["clif"]'))
    sitting = launch()
    open_card(sitting, "A walk")
    assert 'Did you mean "cliff"' in sitting.app.screen.page.blocks[0].text


def test_a_mode_with_levels_of_its_own_is_offered_no_others(launch):
    from glowsnake_frontend.player.choices import Plan
    from glowsnake_frontend.screens.start.new_game import NewGameScreen

    def levels(plan):
        sitting.app.show(NewGameScreen(sitting.app, plan))
        return {str(level).partition(":")[0] for level, _ in sitting.row("Level").choices[1:]}

    sitting = launch()
    assert levels(Plan("campaign:campaign", mod="campaign")) == {"campaign"}
    assert levels(Plan("classic:classic", mod="journey")) == {"levels", "neon"}


@pytest.mark.parametrize("playing", [False, True])
def test_neither_a_map_nor_restart_runs_a_mod_that_was_just_switched_off(launch, home, playing):
    mark = home / "ran"
    write_mod(home / "mods/a_walk", WALK, f"open({str(mark)!r}, 'w').close()")
    (config := home / "config.toml").write_text("[mods]\na_walk = true")
    sitting = launch()
    open_card(sitting, "Walk")
    if playing:
        sitting.pick("Play")
    mark.unlink()
    config.write_text("[mods]\na_walk = false")
    sitting.app.reload([Edit.MODS])
    sitting.wait(0.5)
    if playing:
        sitting.app.restart()
        assert (sitting.screen, mark.exists()) == ("ConfirmScreen", False)
        sitting.pick("Run it")
        assert (sitting.game.rules.name, mark.exists()) == ("Stroll", True)
    else:
        assert not mark.exists()
        assert sitting.app.screen.page.blocks[-1].text == "Its code is switched off"


@pytest.mark.parametrize("config", ["", "mods.tumble = true"])
def test_the_start_screens_button_stays_the_shipped_campaigns(launch, home, config):
    (home / "config.toml").write_text(config)
    write_mod(home / "mods/a_walk", WALK.replace("enabled = false", ""))
    sitting = launch()
    sitting.pick("Campaign")
    sitting.press("ENTER")
    assert sitting.app.screen.title == "The Garden"


FLAG = """
[campaign.flag]
chapters = [{ missions = ["first", "second"] }]

[ruleset.first]
extends = "neon"
seats = ["human"]
spawn.main.count = 0

[ruleset.second]
extends = "first"

[trigger.arrive]
on = "snake_moved"
effects.end = "win"
"""


def test_a_mission_with_no_goal_has_a_star_a_way_on_a_ghost_and_no_medals(launch, home):
    write_mod(home / "mods/flag", FLAG)
    sitting = launch()
    open_card(sitting, "Flag")
    sitting.pick("Play")
    title, buttons = play_out(sitting)
    assert (title, buttons[0]) == ("Mission clear!", "Next mission")
    assert "Next: Win bronze" not in [row.label for row in sitting.app.screen.form.rows]
    assert len(list(home.glob("best-runs/first-*"))) == 1


def test_a_game_that_was_saved_without_campaigns_goes_on_with_them(launch, home):
    without = glowsnake.load(disable=["campaigns"])
    without.save(without.new_game("classic", seed=1).snapshot(), path := home / "old.json")
    sitting = launch()
    sitting.app.load(path)
    play_out(sitting, "R")
    assert (sitting.screen, "campaigns" in sitting.notices) == ("GameOverScreen", False)


def test_a_mission_keeps_the_medals_that_it_sets_itself(launch, home):
    own = "at_start.score = 5\nmedals = { bronze = 1, silver = 2, gold = 9 }\n[ruleset.second]"
    write_mod(home / "mods/flag", FLAG.replace("[ruleset.second]", own))
    sitting = launch()
    open_card(sitting, "Flag")
    sitting.pick("Play")
    play_out(sitting)
    assert "Next: Win gold" in [row.label for row in sitting.app.screen.form.rows]
