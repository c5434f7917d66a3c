"""The effects of the `stories` plugin, written as a mod of data alone would."""

import random

import pytest

import glowsnake
from glowsnake import Direction, GlowsnakeError, Replay
from glowsnake.testing import Harness
from support.modding import errors, write_mod
from support.network import Party

ROOMS = '''
[level.hall]
remembers = true
legend = { d = "down", "*" = "apple" }
board = """
......
.A*.d.
......
"""
[level.cellar]
legend = { u = "up" }
at_start.add.game.visits = 1
board = """
..A...
.u....
......
"""
[tile.down]
effects.level = { name = "cellar", at = "up", keep = ["length", "statuses"] }
[tile.up]
effects.level = { name = "hall", at = "down" }
'''
SHOP = """
[tile.it.effects.offer]
options = [
  { name = "Dear", if = "profile.coins >= 5", effects = { score = 50, add.profile.coins = -5 } },
  { name = "Cheap", effects = { score = 1, remove = true } },
]
"""


@pytest.fixture
def harness(tmp_path):
    return lambda toml: Harness(write_mod(tmp_path / "m", toml))


@pytest.fixture
def touched(harness):
    """A game in which A has just entered a tile with these effects."""

    def touch(effects, more="", board="> A i . . . .", **keys):
        toml = effects if effects.startswith("\n") else f"[tile.it]\neffects = {effects}\n"
        return harness(toml + more).game(board, legend={"i": "it"}, moves={"A": "R"}, **keys)

    return touch


def copies(game):
    """The game as a save, a fork, a replay and a hot reload give it."""
    replay = Replay(game.catalog, game.replay())
    replay.advance(game.now_ms + 1)
    assert replay.game.digest() == game.digest()
    return [game.catalog.restore(game.snapshot()), game.fork(), game.catalog.carry_over(game), game]


def test_lines_stop_the_clock_and_then_runs_after_the_last(touched):
    game = touched(
        "{ say = { speaker = 'Owl', text = ['One', '{snake.length}'], then.score = 5 } }"
    )
    for each in copies(game):
        each.advance(5000)
        shown = each.scene().choice
        assert (shown.title, shown.text, shown.lines_left, each.moves) == ("Owl", "One", 1, 1)
        each.choose(0)
        assert (each.choice.text, each.snakes[0].score) == ("2", 0)
        each.choose(0)
        assert (each.choice, each.snakes[0].score) == (None, 5)


def test_skipping_runs_the_effects_and_stops_at_an_offer(touched):
    inner = "{ score = 5, say = ['c', 'd'], offer = ['Yes'] }"
    game = touched(f"{{ say = {{ text = ['a', 'b'], then = {inner} }}, end = 'win' }}")
    game.choose(1)
    assert (game.choice.title, game.snakes[0].score, game.over) == ("Choose", 5, False)
    game.choose(0)
    assert game.winners == game.snakes


def test_a_level_waits_for_the_line_before_it_and_not_for_the_one_after(touched):
    game = touched("[{ say = 'Bye', level = 'cellar' }, { say = 'Hi' }]", ROOMS)
    assert game.round == 1
    game.choose(0)
    assert (game.level.id, game.choice.text, game.counter("m:visits")) == ("m:cellar", "Hi", 1)


def test_an_option_whose_if_fails_cannot_be_taken(touched):
    for game in copies(touched(SHOP, profile={"coins": 4})):
        assert [option.locked for option in game.scene().choice.options] == [True, False]
        with pytest.raises(GlowsnakeError, match="cannot be taken"):
            game.choose(0)
        game.choose()
        assert (game.snakes[0].score, game.tiles) == (1, [])


@pytest.mark.parametrize("ai", [None, "greedy"])
def test_two_snakes_cannot_spend_the_same_coins(harness, ai):
    game = harness(SHOP).game(
        "> A i .\n> B i .", legend={"i": "it"}, profile={"coins": 7}, start={"B": {"ai": ai}}
    )
    game.steer(game.snakes[1], Direction.RIGHT)
    game.step()
    while game.choice:
        game.choose()
    assert sorted(snake.score for snake in game.snakes) == [1, 50]
    assert game.profiles == {"m": {"coins": 2}}


def test_a_guest_cannot_take_a_locked_card_but_can_read_and_buy(tmp_path):
    toml = SHOP.replace("tile.it.effects.offer", "ruleset.r.at_start.offer")
    catalog = glowsnake.load([write_mod(tmp_path / "m", toml + "[ruleset.r]\nwalls = 'wrap'")])
    party = Party(catalog, "r", rules={})
    try:
        guest = party.call("Far")
        game = party.start(guest)
        game.choose(1)
        shown = party.until(lambda: (c := guest.view.latest.choice) and c.seat == 1 and c)
        assert shown.options[0].locked
        guest.choose(shown, 0)
        guest.choose(shown, 1)
        party.until(lambda: not game.choice)
        game.say("Hello", game.snakes[1])
        guest.choose(party.until(lambda: (c := guest.view.latest.choice) and c.text and c), 0)
        party.until(lambda: not game.choice)
        assert [snake.score for snake in game.snakes] == [1, 1]
    finally:
        party.close()


def test_an_offer_with_nothing_to_take_is_passed_over(touched):
    game = touched("{ offer = [{ name = 'X', if = 'snake.score > 9' }], end = 'lose' }")
    assert (game.choice, game.over, game.winners) == (None, True, ())
    assert "Nothing here can be taken." in [event.text for event in game.scene().events]


def test_pick_deals_only_what_can_be_taken(touched):
    options = ", ".join(f"{{ name = '{n}', if = '{n % 2}' }}" for n in range(12))
    names = [
        o.name
        for o in touched(f"{{ offer = {{ pick = 3, options = [{options}] }} }}").choice.options
    ]
    assert (len(set(names)), {int(name) % 2 for name in names}) == (3, {1})


def test_a_room_remembers_and_a_snake_comes_out_of_the_door_with_what_it_keeps(harness):
    made = harness(ROOMS)
    game = made.game(rules={"level": "hall", "length": 2, "spawn": {"main": False}})
    snake = game.snakes[0]
    game.give(snake, "shield", 9000)
    game.place("wall", (0, 0))
    made.play(game, A="RRR")
    assert (snake.head, snake.heading, snake.length + snake.growth) == ((2, 1), "right", 3)
    assert snake.invulnerable
    for each in copies(game):
        each.apply({"level": {"name": "m:hall", "at": "m:down"}})
        assert (each.snakes[0].head, each.snakes[0].heading) == ((3, 1), "left")
        assert not [food for food in each.foods if not food.spawner]
        assert [tile.cell for tile in each.find("wall")] == [(0, 0)]
        assert not each.snakes[0].invulnerable


@pytest.mark.parametrize(
    ("end", "winners", "headline"),
    [
        ("true", [1], None),
        ("'win'", [0], None),
        ("'lose'", [1], None),
        ("'At {snake.x}'", [1], "At 2"),
    ],
)
def test_the_end(touched, end, winners, headline):
    game = touched(f"{{ end = {end} }}", board="> A i .\n> B . .", start={"B": {"score": 5}})
    assert ([snake.seat for snake in game.winners], game.scene().headline) == (winners, headline)


def test_a_timed_darkness_gives_way_to_the_lasting_one_and_a_new_level_lifts_both(touched):
    game = touched("[{ darken = 0.5 }, { darken = { amount = 1, radius = 2, seconds = 0.5 } }]")
    assert (game.scene().darkness, game.scene().lights[0].radius) == (1, 2)
    game.give(game.snakes[0], "frozen")
    game.advance(500)
    assert game.scene().darkness == 0.5
    game.start_round()
    assert game.scene().darkness == 0


def test_a_seat_that_was_left_is_taken_afresh(harness):
    toml = """
        [trigger.visit]
        every_s = 0.2
        effects.join.effects = [
          { add.n = 1, after = { seconds = 0.3, effects.leave = true } },
          { after = { seconds = 0.5, effects.score = 1000 } },
        ]
    """
    game = harness(toml).game(rules={"size": [30, 30], "walls": "wrap"})
    game.give(game.snakes[0], "frozen")
    game.advance(3150)
    assert [(snake.left, game.counter("m:n", snake)) for snake in game.snakes[1:]] == [
        (False, 1),
        (True, 1),
    ]
    assert max(snake.score for snake in game.snakes) < 1000
    for each in copies(game):
        each.start_round()
        assert [(s.ranked, bool(s.body)) for s in each.scene().snakes][2] == (False, False)


def test_join_does_nothing_with_all_seats_taken_and_a_person_who_leaves_is_out(touched):
    game = touched(
        str([{"join": 1}] * 9).replace("'join': 1", "join = true"), board="> A i" + " ." * 40
    )
    assert (len(game.snakes), game.problems) == (8, ())
    game = touched("{ leave = true }")
    assert (game.ended, game.snakes[0].deaths, game.snakes[0].left) == ("all_out", 0, False)


ENDLESS = {
    "50 levels": ROOMS.replace("at_start.add.game.visits = 1", "at_start.level = 'cellar'")
    + "[ruleset.r]\nlevel = 'cellar'",
    "500 lines": "[ruleset.r]\nat_start.fire = 't'\n"
    "[trigger.t]\nevery_s = 99\neffects.say = { text = 'Again', then.fire = 't' }",
    "500 lines of dialogue and offers": "[ruleset.r]\nat_start.offer = ['Go']\n"
    "[trigger.t]\non = 'choice_made'\neffects.offer = ['Again']",
    "15 digits": "[ruleset.r]\n[trigger.t]\nevery_s = 0.001\n"
    "effects.add.profile.n = 'profile.n + 1'",
}


@pytest.mark.parametrize("seat", ["human", "greedy"])
@pytest.mark.parametrize("limit", ENDLESS)
def test_what_has_no_end_is_named_and_the_game_goes_on(tmp_path, limit, seat):
    catalog = glowsnake.load([write_mod(tmp_path / "m", ENDLESS[limit])])
    game = catalog.new_game("r", seed=1, rules={"seats": [seat]})
    game.step()
    (problem,) = game.problems
    assert limit in problem.message or "too large" in problem.message
    assert (problem.mod, problem.line > 0, game.moves) == ("m", True, 1)


@pytest.mark.parametrize(
    ("effect", "words"),
    [
        ("offer = { options = [] }", "at least 1 entry"),
        (f"offer = {list('abcdefghi')}", "pick = 3"),
        (f"say = '{'x' * 241}'", "at most 240 characters"),
        ("level = 'nowhere'", "no level"),
    ],
)
def test_a_mistake_is_found_as_the_mod_loads(tmp_path, effect, words):
    (problem,) = errors(glowsnake.load([write_mod(tmp_path / "m", f"[food.f]\neffects.{effect}")]))
    assert (words in problem.message, problem.line) == (True, 2)


MIX = """
[ruleset.mix]
level = "hall"
walls = "wrap"
lives = 99
max_lives = 99
seats = ["human", "greedy"]
[trigger.t]
every_s = 0.3
effects.one_of = [
  { say = { text = ["{random(1, 9)}", "b"], then.level = "cellar" } },
  { offer = [
    { name = "A", if = "chance(0.5)", effects.join = true },
    { name = "B", if = "snake.score < 50", effects.level = "hall" },
  ] },
  { when = { if = "not snake.human", then.leave = true } },
  { darken = { seconds = 1 }, add.profile.n = "random(1, 6)" },
  { join.follows = true },
]
"""


@pytest.mark.parametrize("seed", range(3))
def test_a_mix_of_all_resumes_and_replays_exactly(tmp_path, seed):
    roomy = ROOMS.replace('......\n"', "......\n" * 9 + '"')
    catalog, chance = glowsnake.load([write_mod(tmp_path / "m", MIX + roomy)]), random.Random(seed)
    game = catalog.new_game("mix", seed=seed, strict=True)
    for _ in range(40):
        restored, skips = catalog.restore(game.snapshot(), strict=True), chance.random() < 0.5
        game.scene()
        for each in game, restored:
            if each.choice:
                each.choose(int(skips) if each.choice.text else None)
            each.advance(170)
        assert restored.digest() == game.digest()
    assert game.round > 2
    copies(game)


def test_its_hooks_are_heard_only_once_it_is_used_and_an_observer_goes_on_hearing(tmp_path):
    toml = """
        [achievement.later]
        on = "snake_moved"
        if = "snake.moves == 3"
        [trigger.dusk]
        on = "snake_moved"
        effects.darken = 0.5
    """
    game = glowsnake.load([write_mod(tmp_path / "m", toml)]).new_game("classic", seed=1)
    observer = glowsnake.Observer(game)
    game.scene()
    assert "stories" not in game._world.mods
    for _ in range(3):
        game.step()
    assert observer.profiles["[achievement]"]["won"] == ["m:later"]
    assert {each.scene().darkness for each in copies(game)} == {0.5}


def test_last_words_are_read_before_the_game_ends(touched):
    for each in copies(touched("{ say = ['Oh', 'no'], die = true }")):
        each.choose(0)
        assert (each.choice.text, each.over) == ("no", False)
        each.choose(0)
        assert each.ended == "all_out"


def test_a_goal_that_is_reached_waits_for_them_too_but_giving_up_does_not(touched):
    more = "[ruleset.quest]\ngoal = { text = 'Score', count = 'snake.score', target = 1 }"
    game = touched("{ say = 'Well done', score = 1 }", more, ruleset="quest")
    for each in copies(game):
        assert (each.choice.text, each.over) == ("Well done", False)
        each.choose(0)
        assert (each.ended, each.winners[0].seat) == ("goal_reached", 0)
    game = touched("{ say = 'Stay' }")
    game.end()
    assert game.over
