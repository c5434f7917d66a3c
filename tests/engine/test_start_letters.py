"""A snake starts exactly on its letter."""

import random

import pytest

import glowsnake
from glowsnake import Direction, GlowsnakeError
from glowsnake.tools import check
from support.modding import write_mod

LETTERS = "ABCDEFGH"
DRAWN = {
    "cell": ["#######.........", "#.....#.........", "#..A..#.........", "#######........."],
    "corridor": ["########", "#.A..B.#", "########", "........"],
    "among_food": ["#######", "#*A####", "#######", "......."],
    "on_the_edge": ["......", "A.....", "......", "......"],
}


def random_rows(chance):
    width, height, walls = chance.randint(4, 14), chance.randint(3, 9), chance.random() * 0.7
    cells = chance.choices("#*.", [walls, 0.1, 1 - walls], k=width * height)
    letters = LETTERS[: chance.randint(1, 8)]
    for letter, index in zip(letters, chance.sample(range(len(cells)), len(letters)), strict=True):
        cells[index] = letter
    return ["".join(cells[y * width : (y + 1) * width]) for y in range(height)]


LEVELS = DRAWN | {f"random_{seed}": random_rows(random.Random(seed)) for seed in range(80)}


def level(name, rows):
    board = "\n".join(" ".join(row) for row in rows)
    return f'[level.{name}]\nlegend = {{ "*" = "apple" }}\nboard = """\n{board}\n"""\n'


@pytest.fixture(scope="module")
def catalog(tmp_path_factory):
    toml = "".join(level(name, rows) for name, rows in LEVELS.items())
    return glowsnake.load([write_mod(tmp_path_factory.mktemp("mods") / "m", toml)])


def letters_of(name):
    rows = LEVELS[name]
    found = {g: (x, y) for y, row in enumerate(rows) for x, g in enumerate(row) if g in LETTERS}
    return [found[letter] for letter in sorted(found)]


def start(catalog, name, **rules):
    seats = ["human"] * len(letters_of(name))
    return catalog.new_game("", rules={"level": name, **rules}, seats=seats, seed=1)


@pytest.mark.parametrize("length", [1, 3, 12])
def test_on_any_level_each_snake_is_on_its_letter_and_on_nothing_else(catalog, length):
    for name in LEVELS:
        game = start(catalog, name, length=length)
        assert [snake.head for snake in game.snakes] == letters_of(name), name
        cells = [cell for snake in game.snakes for cell in snake.body]
        assert len(set(cells)) == len(cells), name
        assert not any(map(game.items_at, cells)), name
        assert {snake.length + snake.growth for snake in game.snakes} == {length}, name


def test_a_later_round_starts_there_too(catalog):
    game = start(catalog, "on_the_edge")
    game.start_round("cell")
    assert (game.round, game.snakes[0].head) == (2, (3, 2))


def test_a_seat_without_a_letter_leaves_a_later_letter_free(tmp_path):
    toml = level("second", ["..........", "...B......", "..........", ".........."])
    catalog = glowsnake.load([write_mod(tmp_path / "m", toml)])
    game = catalog.new_game("", rules={"level": "second"}, seats=["human"] * 2)
    assert game.snakes[1].head == (3, 1)
    assert (3, 1) not in game.snakes[0].body


def test_with_no_free_cell_ahead_it_still_does_not_face_a_wall(catalog):
    assert start(catalog, "among_food").snakes[0].heading is Direction.LEFT
    game = start(catalog, "corridor")
    assert [game.items_at(snake.heading.beyond(snake.head)) for snake in game.snakes] == [[], []]


def test_a_letter_under_the_wall_modes_ring_is_refused(catalog):
    words = r'starts A in row 2, column 1, where the wall mode "walls:surround" puts'
    with pytest.raises(GlowsnakeError, match=words):
        start(catalog, "on_the_edge", walls="surround")


def test_mods_check_finds_that(tmp_path):
    toml = level("edge", DRAWN["on_the_edge"]) + '[ruleset.r]\nlevel = "edge"\nwalls = "surround"'
    errors = check([write_mod(tmp_path / "m", toml)]).errors
    assert errors
    assert all("starts A in row 2, column 1" in error.message for error in errors)


def drawn_level(tmp_path, rows):
    return glowsnake.load([write_mod(tmp_path / "shapes", level("shapes", rows))])


def test_arrows_give_a_snake_its_shape_and_heading(tmp_path):
    rows = ["v......", ">>v..B.", "#A<....", "<...C<<", "......."]
    rules = {"level": "shapes", "seats": ["human"] * 3, "length": 2}
    game = drawn_level(tmp_path, rows).new_game(rules=rules, seed=1)
    for _ in range(2):
        a, b, c = game.snakes
        assert a.body == [(1, 2), (2, 2), (2, 1), (1, 1), (0, 1), (0, 0)]
        assert c.body == [(4, 3), (5, 3), (6, 3), (0, 3)]
        assert (a.heading, c.heading, a.growth) == (Direction.LEFT, Direction.LEFT, 0)
        assert (b.head, b.length + b.growth) == ((5, 1), 2)
        game.start_round()


def test_a_body_may_lie_through_a_portal_and_an_empty_seat_leaves_none(tmp_path):
    toml = level("shapes", [">1..1>A.", "........", ">>B....."]).replace(
        '"*" = "apple"', '1 = "portal"'
    )
    catalog = glowsnake.load([write_mod(tmp_path / "shapes", toml)])
    game = catalog.new_game(rules={"level": "shapes", "seats": ["human"]}, seed=1)
    assert game.snakes[0].body == [(6, 0), (5, 0), (0, 0)]
    assert not {(0, 2), (1, 2), (2, 2)} & {cell for s in game.snakes for cell in s.body}


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        (["....", "<A..", "....", "...."], "row 2, column 1 does not lead to a head"),
        (["....", ">A<.", "....", "...."], "row 2, column 3 points at the same cell as another"),
        ([">v..", "^<..", "..A.", "...."], "row 1, column 1 does not lead to a head"),
    ],
)
def test_a_stray_arrow_is_named(tmp_path, rows, words):
    [problem] = drawn_level(tmp_path, rows).problems
    assert words in problem.message
