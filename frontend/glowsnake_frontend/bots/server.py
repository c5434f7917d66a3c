"""Offers an AI as a bot. It keeps nothing between requests, so any number of games can ask."""

import asyncio
import logging
import socket
import time
from importlib.metadata import version

from aiohttp import web
from aiohttp.http import HttpProcessingError
from pydantic import ValidationError

from glowsnake import Catalog, Direction, GlowsnakeError, printable
from glowsnake_frontend.bots.incoming import Request
from glowsnake_frontend.bots.position import game_of
from glowsnake_frontend.bots.reflex import reflex_move
from glowsnake_frontend.bots.request import USUAL_TIMEOUT_MS

REQUEST_BYTES = 1024 * 1024
SPARE_MS = 150
"""How much of a request's time is left for the network, unless that is over half of it."""
LONGEST_THOUGHT_S = 2.0
"""A longer search gains little, and would near the time after which a mod counts as stuck."""


async def move_for(catalog: Catalog, ai: str, asked: Request, arrived: float) -> Direction:
    """The AI's move, or a reflex if the AI is still thinking when the answer must leave."""
    timeout_s = (asked.game.timeout or USUAL_TIMEOUT_MS) / 1000
    spare_s = min(SPARE_MS / 1000, timeout_s / 2)
    deadline = arrived + min(timeout_s - spare_s, LONGEST_THOUGHT_S)

    def think() -> Direction:
        game = game_of(catalog, asked)
        return game.ask_ai(game.snakes[0], ai, deadline=deadline)

    reflex = reflex_move(asked)
    try:
        # In a thread, so that one slow move does not hold up the other games.
        patience_s = arrived + timeout_s - spare_s / 2 - time.monotonic()
        return await asyncio.wait_for(asyncio.to_thread(think), patience_s)
    except TimeoutError:
        return reflex


def application(catalog: Catalog, ai: str) -> web.Application:
    theme = catalog.get("theme")
    about = {"apiversion": "1", "author": "glowsnake", "version": version("glowsnake")}
    about |= {"color": theme.seats[0] if theme else "#888888", "head": "default", "tail": "default"}

    async def describe(request: web.Request) -> web.Response:
        return web.json_response(about)

    async def answer(request: web.Request) -> web.Response:
        arrived = time.monotonic()
        try:
            asked = Request.model_validate_json(await request.read())
            if request.path != "/move":
                return web.json_response({})
            return web.json_response({"move": await move_for(catalog, ai, asked, arrived)})
        except ValidationError as error:
            mistake = error.errors()[0]
            why = f"{'.'.join(map(str, mistake['loc'])) or 'the request'}: {mistake['msg']}"
        except (GlowsnakeError, web.RequestPayloadError) as error:
            why = str(error)
        return web.json_response({"error": printable(why)}, status=400)

    app = web.Application(client_max_size=REQUEST_BYTES)
    app.router.add_get("/", describe)
    for path in ("/start", "/move", "/end"):
        app.router.add_post(path, answer)
    return app


def serve(catalog: Catalog, ai: str, listener: socket.socket) -> None:
    """Until the process is interrupted."""
    loop = asyncio.SelectorEventLoop()  # Windows' usual one stops listening if an accept fails
    web.run_app(application(catalog, ai), sock=listener, print=None, access_log=None, loop=loop)


def is_our_fault(record: logging.LogRecord) -> bool:
    theirs = (HttpProcessingError, web.RequestPayloadError, ConnectionError)
    return not (record.exc_info and isinstance(record.exc_info[1], theirs))
