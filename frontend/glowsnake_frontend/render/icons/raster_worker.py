"""The process that draws untrusted pictures and fonts. `raster_pool.py` starts and limits it.

It says its process id, and then answers each picture with `DRAWN` and pixels, or `FAILED` and why.
"""

import ctypes
import faulthandler
import os
import signal
import sys
from typing import IO

from glowsnake_frontend.render.icons.letters import draw_letters
from glowsnake_frontend.render.icons.raster import (
    FONT,
    LARGE,
    WORDS,
    rasterise,
    rasterise_frames,
    rasterise_large,
)

DRAWN, FAILED = b"+", b"-"
LAST_RESORT_S = 20
"""By the clock. The worker ends itself after this long on one picture, watched or not."""
_PR_SET_PDEATHSIG = 1


def send(pipe: IO[bytes], data: bytes) -> None:
    pipe.write(len(data).to_bytes(4) + data)
    pipe.flush()


def receive(pipe: IO[bytes]) -> bytes | None:
    """The next message, or None if the other side has gone."""
    head = pipe.read(4)
    data = pipe.read(int.from_bytes(head))
    return data if len(head) == 4 and len(data) == int.from_bytes(head) else None


def _draw(job: bytes) -> bytes:
    if job.startswith(FONT):
        return draw_letters(job.removeprefix(FONT))
    if job.startswith(WORDS):
        from glowsnake_frontend.render.icons.font_jobs import answer  # pictures need no HarfBuzz

        return answer(job.removeprefix(WORDS))
    if job.startswith(LARGE):
        return rasterise_large(job.removeprefix(LARGE))
    return rasterise_frames(job)


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the game, which then ends this
    # The rasteriser holds the interpreter's lock, so no thread could notice a killed game.
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    rasterise(b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"/>')  # does the imports
    send(sys.stdout.buffer, str(os.getpid()).encode())
    while (picture := receive(sys.stdin.buffer)) is not None:
        faulthandler.dump_traceback_later(LAST_RESORT_S, exit=True)
        try:
            answer = DRAWN + _draw(picture)
        except Exception as error:
            answer = FAILED + str(error).encode(errors="replace")
        faulthandler.cancel_dump_traceback_later()
        send(sys.stdout.buffer, answer)
