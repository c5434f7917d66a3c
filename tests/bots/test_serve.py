import asyncio
import json
import threading
import time

import pytest
from aiohttp.test_utils import TestClient, TestServer

from glowsnake import Direction, Game
from glowsnake_frontend.bots import position, server
from glowsnake_frontend.bots.incoming import Request
from glowsnake_frontend.bots.position import game_of
from glowsnake_frontend.bots.request import request
from glowsnake_frontend.bots.server import application
from support.modding import cli


def points(*cells):
    return [{"x": x, "y": y} for x, y in cells]


def bare(*body, **board):
    you = {"body": points(*body)}
    return {"board": {"width": 7, "height": 7, "snakes": [you], **board}, "you": you}


def answers(catalog, *bodies, ai="survivor"):
    async def ask(client, body):
        response = await client.post(
            "/move", data=body if type(body) is bytes else json.dumps(body)
        )
        return response.status, await response.json()

    async def ask_all():
        async with TestClient(TestServer(application(catalog, ai))) as client:
            assert (await (await client.get("/")).json())["apiversion"] == "1"
            return await asyncio.gather(*(ask(client, body) for body in bodies))

    return asyncio.run(ask_all())


def test_every_ai_answers_several_games_with_no_start(catalog):
    corners = bare((0, 0), (1, 0), (2, 0)), bare((6, 6), (6, 5), (6, 4), (6, 4))
    for ai in catalog.content("ai"):
        assert answers(catalog, *corners, ai=ai) == [(200, {"move": "up"}), (200, {"move": "left"})]


def test_a_malformed_request_gets_a_400(catalog):
    bodies = [b"", b"\xff", b"[" * 5000, [], {"board": {}}, bare(), bare((7, 0)), bare(("1", 0))]
    bodies += [bare((0, 0), width=10**9), bare((0, 0), food=points((-1, 0)))]
    assert {status for status, _ in answers(catalog, *bodies)} == {400}


def test_lethal_hazards_and_rivals_beyond_eight_are_in_the_way(catalog):
    walled = bare((3, 3), (3, 2), hazards=points((2, 3), (3, 4)), food=points((0, 3)))
    walled["game"] = {"ruleset": {"name": "solo", "settings": {"hazardDamagePerTurn": 100}}}
    assert answers(catalog, walled) == [(200, {"move": "right"})]
    crowd = [{"body": points((x, y), (x, y + 1))} for x in range(7) for y in (0, 5)]
    game = game_of(catalog, Request.model_validate(bare((3, 3), snakes=crowd)))
    assert sum(snake.length for snake in game.snakes) == 29


@pytest.mark.parametrize("ai", ["greedy", "survivor", "tactician"])
@pytest.mark.parametrize(("depth", "move"), [(2, "right"), (3, "up")])
def test_a_stack_of_hazards_costs_its_whole_damage(catalog, ai, depth, move):
    """The way up leads through a cheap hazard to a dead end, and the other one to a meal."""
    hazards = points((0, 6), *[(1, 5)] * depth, (1, 6), (1, 6), (1, 6))
    asked = bare((0, 5), (0, 4), (0, 3), hazards=hazards, food=points((2, 5)))
    asked["you"]["health"] = 40
    asked["board"]["snakes"].append({"body": points((6, 0), (5, 0), (4, 0))})
    asked["game"] = {"timeout": 60}
    game = game_of(catalog, Request.model_validate(asked))
    snake = game.snakes[0]
    assert game.view(snake).option(Direction.RIGHT).deadly == (move == "up")
    if move == "up":
        assert answers(catalog, asked, ai=ai) == [(200, {"move": "up"})]
    game.steer(snake, Direction.RIGHT)
    game.step()
    assert (snake.health, snake.alive) == (max(39 - 14 * depth, 0), move == "right")


def test_hazards_off_the_board_are_ignored(catalog):
    asked = bare((0, 0), (1, 0), hazards=points((1, 16), (1, 16), (-1, 0), (3, 3)))
    assert [tile.cell for tile in game_of(catalog, Request.model_validate(asked)).tiles] == [(3, 3)]
    assert answers(catalog, asked) == [(200, {"move": "up"})]


def test_a_stack_is_told_to_a_bot_as_it_was_told_to_us(catalog):
    hazards = points((1, 1), (1, 1), (1, 1), (4, 2))
    game = game_of(catalog, Request.model_validate(bare((0, 1), (0, 0), hazards=hazards)))
    game.snakes[0].health = 5
    assert request(game, "id", game.snakes[0], {})["board"]["hazards"] == hazards


def test_a_full_board_gives_the_ai_only_the_nearest_foods(catalog):
    food = points(*((x, y) for x in range(128) for y in range(1, 128)))
    asked = Request.model_validate(bare((0, 0), (1, 0), width=128, height=128, food=food))
    cells = {food.cell for food in game_of(catalog, asked).foods}
    assert len(cells) == position.MOST_ITEMS
    assert max(x + 127 - y for x, y in cells) == 45


def test_an_ai_that_is_late_gets_a_safe_move_sent_for_it(catalog, monkeypatch):
    answered = threading.Event()
    monkeypatch.setattr(server, "game_of", lambda *_: answered.wait(30))
    asked = bare((0, 3), (0, 2), (0, 1), hazards=points((0, 4))) | {"game": {"timeout": 20}}

    async def ask():
        try:
            arrived = time.monotonic()
            return await server.move_for(catalog, "survivor", Request(**asked), arrived)
        finally:
            answered.set()

    assert asyncio.run(ask()) == "right"


@pytest.mark.parametrize(("timeout", "seconds"), [(500, 0.35), (100, 0.05), (60_000, 2)])
def test_an_ai_is_given_the_time_of_the_request(catalog, monkeypatch, timeout, seconds):
    deadlines = []
    monkeypatch.setattr(Game, "ask_ai", lambda *_, deadline: deadlines.append(deadline))
    asked, arrived = Request(**bare((0, 0)), game={"timeout": timeout}), time.monotonic() + 60
    asyncio.run(server.move_for(catalog, "tactician", asked, arrived))
    assert deadlines == [pytest.approx(arrived + seconds, abs=1e-6)]


@pytest.mark.parametrize("name", ["", "_royale", "_constrictor", "_wrapped"])
def test_a_position_survives_the_round_trip(catalog, name):
    game = catalog.new_game(f"battlesnake{name}", seed=5, seats=["survivor"] * 2)
    for _ in range(30):
        game.step()
        if not game.over:
            told = request(game, "id", game.snakes[0], {})
            rebuilt = game_of(catalog, Request.model_validate(told))
            assert (rebuilt.rules.id, rebuilt.position_hash()) == (
                game.rules.id,
                game.position_hash(),
            )


def test_an_unknown_ai_is_refused():
    result = cli("serve", "survivr")
    assert (result.exit_code, "survivor" in result.stderr) == (1, True)
