import asyncio
import json

import pytest
from aiohttp.test_utils import TestClient, TestServer

from glowsnake_frontend.bots.position import Request, game_of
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
