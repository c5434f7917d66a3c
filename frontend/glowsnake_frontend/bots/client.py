"""Talks to bots from a thread of its own, so that whoever asks need never wait."""

import asyncio
import json
import threading
import time
from collections import defaultdict
from concurrent.futures import Future
from typing import TYPE_CHECKING, Any, NamedTuple
from urllib.parse import urlsplit

from glowsnake_frontend.bots.request import Json

if TYPE_CHECKING:
    from aiohttp import ClientSession

ANSWER_BYTES = 64 * 1024


class Answer(NamedTuple):
    seconds: float
    body: Any = None
    """The JSON body, or None if there is none."""
    trouble: str = ""
    """Why there is no answer, as the end of a sentence about the bot."""
    late: bool = False


class Client:
    """One seat's requests are sent in order, and different seats' at once."""

    def __init__(self, timeout_ms: int) -> None:
        self._timeout_ms = timeout_ms
        self._loop = asyncio.new_event_loop()
        self._closing = asyncio.Event()
        self._queues = defaultdict[int, asyncio.Lock](asyncio.Lock)
        self._session: asyncio.Future[ClientSession] = self._loop.create_future()
        self._thread = threading.Thread(target=self._run, name="bots", daemon=True)
        self._thread.start()

    def send(self, seat: int, address: str, path: str, body: Json | None) -> Future[Answer]:
        """POST a body, or with None, GET. The future never raises."""
        parts = urlsplit(address)
        url = parts._replace(path=f"{parts.path.rstrip('/')}/{path}").geturl()
        return asyncio.run_coroutine_threadsafe(self._send(seat, url, body), self._loop)

    def close(self) -> None:
        """Stop once every request has been answered or has timed out."""
        self._loop.call_soon_threadsafe(self._closing.set)

    def join(self) -> None:
        self._thread.join(5 * self._timeout_ms / 1000)

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._keep_open())

    async def _keep_open(self) -> None:
        import aiohttp  # slow to import

        async with aiohttp.ClientSession(
            timeout=aiohttp.ClientTimeout(total=self._timeout_ms / 1000),
            headers={"Accept-Encoding": "identity"},
            auto_decompress=False,  # so that the limit on an answer is a limit on memory
        ) as session:
            self._session.set_result(session)
            await self._closing.wait()
            for queue in list(self._queues.values()):
                async with queue:
                    pass

    async def _send(self, seat: int, url: str, body: Json | None) -> Answer:
        async with self._queues[seat]:
            session = await self._session
            started = time.perf_counter()
            answer = await _fetch(session, url, body, self._timeout_ms)
            return answer._replace(seconds=time.perf_counter() - started)


async def _fetch(session: "ClientSession", url: str, body: Json | None, timeout_ms: int) -> Answer:
    import aiohttp

    method, data = "GET" if body is None else "POST", bytearray()
    try:
        # A redirect would let a bot name an address.
        async with session.request(method, url, json=body, allow_redirects=False) as response:
            if response.status != 200:
                return Answer(0, trouble=f"answered with the status {response.status}")
            async for chunk in response.content.iter_any():
                data += chunk
                if len(data) > ANSWER_BYTES:
                    return Answer(0, trouble=f"answered with over {ANSWER_BYTES // 1024} KB")
    except TimeoutError:
        return Answer(0, trouble=f"took over {timeout_ms} ms", late=True)
    except (aiohttp.ClientConnectorError, ValueError):
        return Answer(0, trouble="cannot be reached")
    except (aiohttp.ClientError, aiohttp.http.HttpProcessingError, OSError):
        return Answer(0, trouble="broke off, or does not speak HTTP")
    try:
        return Answer(0, json.loads(data))
    except (ValueError, RecursionError):
        return Answer(0)
