"""Offers an AI as a bot. It keeps nothing between requests, so any number of games can ask."""

import asyncio
import logging
import socket
from importlib.metadata import version

from aiohttp import web
from aiohttp.http import HttpProcessingError
from pydantic import ValidationError

from glowsnake import Catalog, Direction, GlowsnakeError, printable
from glowsnake_frontend.bots.position import Request, game_of

REQUEST_BYTES = 1024 * 1024


def move_for(catalog: Catalog, ai: str, asked: Request) -> Direction:
    game = game_of(catalog, asked)
    return game.ask_ai(game.snakes[0], ai)


def application(catalog: Catalog, ai: str) -> web.Application:
    theme = catalog.get("theme")
    about = {"apiversion": "1", "author": "glowsnake", "version": version("glowsnake")}
    about |= {"color": theme.seats[0] if theme else "#888888", "head": "default", "tail": "default"}

    async def describe(request: web.Request) -> web.Response:
        return web.json_response(about)

    async def answer(request: web.Request) -> web.Response:
        try:
            asked = Request.model_validate_json(await request.read())
            if request.path != "/move":
                return web.json_response({})
            # In a thread, so that one slow move does not hold up the other games.
            return web.json_response(
                {"move": await asyncio.to_thread(move_for, catalog, ai, asked)}
            )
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
    web.run_app(application(catalog, ai), sock=listener, print=None, access_log=None)


def is_our_fault(record: logging.LogRecord) -> bool:
    theirs = (HttpProcessingError, web.RequestPayloadError, ConnectionError)
    return not (record.exc_info and isinstance(record.exc_info[1], theirs))
