"""Ghosts: who is raced, what shows, what is kept, and that the game never notices."""

import json

import pytest

import glowsnake
from glowsnake.internal import call_addition
from glowsnake.testing.pages import HarnessWindow

WAYS = {way.letter: way for way in glowsnake.Direction}
MOD = """
[ruleset.sprint]
size = [12, 9]
seats = ["human"]
time_limit_s = 6
interval_ms = 100
lives = 9
spawn.main = { count = 4, foods = { apple = 1 } }

[ruleset.errand]
extends = "sprint"
level = "yard"
goal = { text = "Eat three", count = "snake.meals", target = 3 }

[ruleset.riddle]
turn_based = true
seats = ["human"]
level = "nook"
goal = { text = "Eat it", count = "snake.meals", target = 1 }

[level.nook]
legend = { "*" = "apple" }
board = '''
. . . . . .
> A . . . *
. . . . . .
'''

[ruleset.tale]
extends = "riddle"
turn_based = false
interval_ms = 100
goal = { text = "Eat two", count = "snake.meals", target = 2 }

[trigger.next_room]
on = "food_eaten"
ruleset = "tale"
if = "snake.meals == 1"
effects = { say = "Onward.", level = "hall" }

[level.hall]
legend = { "*" = "apple" }
board = '''
> A . . . . . . *
. . . . . . . . .
'''

[level.yard]
board = '''
. . . . . . . . . .
. . . . . . . . . .
. . . . . . . . . .
. . . . . . . . . .
. . . . . . . . . .
. . . . . . . . . .
'''
"""


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("GLOWSNAKE_HOME", str(tmp_path))
    return tmp_path


def catalog_with(folder, toml):
    (folder / "track").mkdir()
    (folder / "track/mod.toml").write_text(toml)
    return glowsnake.load(mods=[folder / "track"])


@pytest.fixture(scope="module")
def catalog(tmp_path_factory):
    return catalog_with(tmp_path_factory.mktemp("mods"), MOD)


@pytest.fixture(scope="module")
def shipped():
    return glowsnake.load()


def run(window, game, *, idle_ms=0, start=None):
    """An AI plays as the person, after dawdling. Returns each frame's marks and ghost's entry."""
    frames = []
    window.follow(game, start=start)
    while not game.over:
        if game.now_ms == idle_ms:
            game.autopilot()
        game.advance(50)
        scene = window.scene(game)
        gap = [entry.text for entry in scene.snakes[0].hud if entry.icon and "ghost" in entry.icon]
        frames.append((scene.marks, "".join(gap), scene))
        window.follow(game)
    return frames[:-1]  # the last is of the game that is over


def kept(window):
    return list(window.profiles.get("[races]", {}).get("runs", {}).values())


def heads(frames):
    return {s.now_ms: m.at for marks, _, s in frames for m in marks if "ghost" in m.icon}


def test_the_best_run_of_a_seed_is_raced_and_the_game_never_notices(catalog):
    window = HarnessWindow(catalog, None, {})
    first = run(window, best := catalog.new_game("sprint", seed=5))
    assert not any(marks or gap for marks, gap, _ in first)

    second = run(window, raced := catalog.new_game("sprint", seed=5), idle_ms=3000)
    path = {scene.now_ms: scene.snakes[0] for _, _, scene in first}
    assert len(heads(second)) > 60
    assert all(at == path[ms].body[0] for ms, at in heads(second).items())
    for marks, gap, scene in second:
        lead = scene.snakes[0].score - path[scene.now_ms].score
        assert gap == (f"{lead:+}".replace("-", "\N{MINUS SIGN}") if lead else "±0")
        assert not {mark.at for mark in marks} & set(scene.snakes[0].body)
    assert raced.snakes[0].score < best.snakes[0].score
    assert [each["score"] for each in kept(window)] == [best.snakes[0].score]

    run(HarnessWindow(catalog, None, {}), alone := catalog.new_game("sprint", seed=5), idle_ms=3000)
    assert (raced.digest(), raced.replay()) == (alone.digest(), alone.replay())
    assert not heads(run(window, catalog.new_game("sprint", seed=6), idle_ms=3000))


def test_a_mission_keeps_its_quickest_win_with_any_seed(catalog):
    window = HarnessWindow(catalog, None, {})
    run(window, slow := catalog.new_game("errand", seed=1), idle_ms=2000)
    frames = run(window, quick := catalog.new_game("errand", seed=2))
    assert heads(frames)
    assert frames[-1][1].startswith("+")
    assert f"You beat the ghost by {(slow.now_ms - quick.now_ms) / 1000:.1f}s" in window.notices
    run(window, lost := catalog.new_game("errand", seed=3), idle_ms=9000)
    assert not lost.winners
    assert [each["ms"] for each in kept(window)] == [quick.now_ms]


def steered(window, game, keys):
    """A letter is a move, and Z an undo. Returns the ghost's head after each."""
    seen = []
    window.follow(game)
    for _ in range(100):  # frames, in which the ghost's replay is played through
        window.scene(game)
    for key in keys:
        game.undo() if key == "Z" else game.turn(game.snakes[0], WAYS[key])
        game.advance(1000)
        scene = window.scene(game)
        seen.append(next((mark.at for mark in scene.marks if "ghost" in mark.icon), None))
        window.follow(game)
    return seen


def test_in_a_turn_based_game_it_moves_with_the_player_and_leaves_out_what_was_undone(catalog):
    window = HarnessWindow(catalog, None, {})
    steered(window, catalog.new_game("riddle", seed=1), "DRZZURRRRD")
    seen = steered(window, catalog.new_game("riddle", seed=2), "DRRZZZRRRR")
    assert seen[1:4] == [(2, 0), (3, 0), (2, 0)]
    assert "You beat the ghost by 2 moves" in window.notices
    assert [each["moves"] for each in kept(window)] == [4]


def test_it_waits_through_a_dialogue_and_is_hidden_on_another_level(catalog):
    def told(detour):
        game, frames = catalog.new_game("tale", seed=1), []
        window.follow(game)
        for way in detour:
            game.turn(game.snakes[0], WAYS[way])
        while not game.over:
            if game.choice:
                game.advance(5000)
                game.choose(0)
            game.advance(50)
            if game.now_ms == 350:
                game.autopilot()
            scene = window.scene(game)
            frames.append((game.level.id, bool(scene.marks), scene.snakes[0].hud[-1].text))
            window.follow(game)
        return frames

    window = HarnessWindow(catalog, None, {})
    told("")
    frames = told("URD")
    assert ("track:nook", False, "\N{MINUS SIGN}1") in frames
    assert ("track:hall", True, "\N{MINUS SIGN}0.2s") in frames
    assert window.notices[-1] == "The ghost won by 0.2s"


def test_a_run_on_a_board_that_has_been_redrawn_gives_way(catalog, tmp_path):
    window = HarnessWindow(catalog, None, {})
    run(window, catalog.new_game("errand", seed=2))
    redrawn = catalog_with(tmp_path, MOD.replace(". . . . . . . . . .", ". . . . . . . . . . ."))
    window = HarnessWindow(redrawn, None, window.profiles)
    assert not heads(run(window, slow := redrawn.new_game("errand", seed=1), idle_ms=2000))
    assert [each["ms"] for each in kept(window)] == [slow.now_ms]


def test_ghosts_can_be_switched_off_and_a_run_is_raced_from_the_page(catalog):
    window = HarnessWindow(catalog, None, {})
    run(window, catalog.new_game("sprint", seed=5))
    window.open("races:runs")
    window.press("Show ghosts")
    assert not heads(run(window, catalog.new_game("sprint", seed=5), idle_ms=3000))
    window.press("Sprint  ·  #5")
    (start,) = window.requests
    game = catalog.new_game(start.ruleset, seed=start.seed, rules=start.rules)
    assert heads(run(window, game, idle_ms=3000, start=start))


def test_only_the_last_twenty_seeds_are_kept_and_they_push_no_mission_out(catalog, home):
    window = HarnessWindow(catalog, None, {"[races]": {"runs": {"junk": {"file": "../x.json"}}}})
    run(window, catalog.new_game("errand", seed=2))
    for seed in range(23):
        window.follow(game := catalog.new_game("sprint", seed=seed))
        game.autopilot()
        game.advance(6000)
        window.follow(game)
    assert {each["detail"] for each in kept(window)} == {"", *(f"#{n}" for n in range(3, 23))}
    assert {each.name for each in (home / "best-runs").iterdir()} == {
        each["file"] for each in kept(window)
    }


def recorded(catalog, path, ruleset, **options):
    game = catalog.new_game(ruleset, seed=4, **{"seats": ["human"], **options})
    game.autopilot()
    game.advance(4000)
    catalog.save(game.replay(), path)
    return game


def race(catalog, path):
    return call_addition(catalog, "flag", "races:race", [str(path)])


def test_a_friends_game_is_set_up_whatever_twists_either_has_on(shipped, home):
    theirs = recorded(glowsnake.load(enable=["mines"]), home / "friend.json", "classic")
    for mine, shipped_only in (shipped, False), (glowsnake.load(enable=["masonry"]), True):
        start = race(mine, home / "friend.json")
        assert start.shipped_only == shipped_only
    game = shipped.new_game(start.ruleset, seed=start.seed, rules=start.rules, seats=start.seats)
    assert heads(
        run(
            HarnessWindow(shipped, None, {}),
            game.catalog.restore(game.snapshot()),
            idle_ms=-1,
            start=start,
        )
    )
    game.autopilot()
    game.advance(4000)
    assert (game.snakes[0].body, game.scene().foods) == (
        theirs.snakes[0].body,
        theirs.scene().foods,
    )


def test_a_mod_that_has_come_since_is_named_and_not_those_that_were_there(home, tmp_path):
    for name in "pea", "kiwi":
        (tmp_path / name).mkdir()
        (tmp_path / name / "mod.toml").write_text(f"[food.{name}]")
    recorded(glowsnake.load([tmp_path / "pea"]), path := home / "mine.json", "neon")
    with pytest.raises(glowsnake.GlowsnakeError, match=r"without these changes of yours: kiwi$"):
        race(glowsnake.load([tmp_path / "pea", tmp_path / "kiwi"]), path)


def test_a_replay_that_cannot_be_raced_says_why(catalog, shipped, home):
    def refusal():
        with pytest.raises(glowsnake.GlowsnakeError) as caught:
            race(shipped, path)
        return str(caught.value)

    recorded(catalog, path := home / "friend.json", "sprint")
    assert refusal().endswith("install or switch on: track")
    recorded(shipped, path, "classic", seats=["human", "human"])
    assert "Only a game of one person" in refusal()
    game = recorded(shipped, path, "classic")
    path.write_text(json.dumps({**game.replay(), "commands": []}))
    assert "does not match its recording" in refusal()
    shipped.save(game, path)
    assert "is a save, not a replay" in refusal()
    shipped.save(shipped.restore(game.snapshot()).replay(), path)
    assert "in the middle of a game" in refusal()
