"""Ghost races in the window. Their plugin tests the rest."""

import json

import glowsnake
from support.modding import cli


def friends_replay(path):
    catalog = glowsnake.load()
    game = catalog.new_game("classic", seed=4, seats=["human"])
    game.autopilot()
    game.advance(9000)
    catalog.save(game.replay(), path)
    return game


def has_ghost(sitting):
    return any("ghost" in (mark.icon or "") for mark in sitting.app.screen.match.scene.marks)


def test_a_dropped_replay_is_raced_and_its_ghost_can_be_hidden(launch, home):
    theirs = friends_replay(path := home / "Friend.JSON")
    sitting = launch()
    sitting.app.on_file_drop(0, 0, [str(path)])
    assert sitting.screen == "ReplayScreen"
    sitting.press("TAB")
    assert (sitting.screen, sitting.game.seed) == ("PlayScreen", 4)
    sitting.wait(0.1)
    assert [each.text for each in sitting.app.screen.match.scene.hud] == [
        f"Ghost to beat: {theirs.snakes[0].score}"
    ]
    sitting.app.restart()
    sitting.start()
    sitting.wait(1)
    assert has_ghost(sitting)
    sitting.press("ESCAPE", "DOWN", "DOWN", "ENTER", "ESCAPE")
    sitting.wait(0.1)
    assert (sitting.screen, has_ghost(sitting)) == ("PlayScreen", False)
    assert json.loads((home / "profile.json").read_text())["mods"]["[races]"] == {"off": True}


def test_a_replay_that_does_not_match_is_not_raced(launch, home):
    game = friends_replay(path := home / "friend.json")
    path.write_text(json.dumps({**game.replay(), "commands": []}))
    sitting = launch()
    sitting.app.load(path)
    sitting.press("TAB")
    sitting.wait(0.1)
    assert sitting.screen == "ReplayScreen"
    assert "does not match its recording" in sitting.notices
    done = cli("play", "--race", path)
    assert done.exit_code
    assert "does not match its recording" in done.output
