"""A seat that is a bot's address.

The core never learns of an address. It gets the default AI, under the bot's name, and `Bots` steers
that seat from outside. So no save, replay, mod or guest has an address to give.
"""

import re
from collections.abc import Sequence
from itertools import zip_longest
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from glowsnake import Game, GlowsnakeError, printable
from glowsnake_frontend.text.language import tr

if TYPE_CHECKING:
    from glowsnake_frontend.bots.seats import Bots

_LONGEST = 2000
_HOST = re.compile(r"(localhost|[\d.]{7,15}):\d+")
"""A bot's address with no `http://`."""
_NAME = re.compile(r"\S+:\d+(/\S*)?( \d)?")


def is_address(seat: str) -> bool:
    return "://" in seat


def full_address(typed: str) -> str:
    return typed.strip() if is_address(typed) else f"http://{typed.strip()}"


def seat_of(typed: str) -> str:
    """An AI's name as it was typed, or a bot's whole address."""
    return full_address(typed) if _HOST.fullmatch(typed.strip()) else typed.strip()


def name_of(address: str) -> str:
    """A bot's display name: host, port and path.

    Passwords and queries are left out, since names are shared.
    """
    try:
        parts = urlsplit(address)
        host, port = parts.hostname, parts.port or {"http": 80, "https": 443}[parts.scheme]
        plain = address.isprintable() and " " not in address and len(address) <= _LONGEST
        if host and plain and parts.scheme in ("http", "https"):
            return f"{f'[{host}]' if ':' in host else host}:{port}{parts.path.rstrip('/')}"[:100]
    except (ValueError, KeyError):
        pass
    raise GlowsnakeError(
        f'"{printable(address[:60])}" is not a bot\'s address. Give one like http://127.0.0.1:8000.'
    )


def without_addresses(seats: Sequence[str] | None) -> list[str] | None:
    return None if seats is None else ["" if is_address(seat) else seat for seat in seats]


def named(seats: Sequence[str] | None, names: Sequence[str] = ()) -> list[str]:
    """The names for `new_game`, with each bot's filled in."""
    found, bots = [], []
    for seat, name in zip_longest(seats or (), names, fillvalue=""):
        if is_address(seat):
            name = name_of(seat)
            bots.append(name)
            if bots.count(name) > 1:
                name += f" {bots.count(name)}"
        found.append(name)
    return found


def addresses_in(game: Game, seats: Sequence[str] | None) -> dict[int, str]:
    """The bots' addresses among the `seats` that this game was started with, by seat."""
    return {
        snake.seat: seat
        for snake, seat, name in zip(game.snakes, seats or (), named(seats), strict=False)
        if is_address(seat) and snake.name == name and not snake.human
    }


def with_addresses(game: Game, seats: Sequence[str] | None) -> tuple[str, ...]:
    """The game's seats, with each bot's address in place of the AI that the core was given."""
    addresses = addresses_in(game, seats)
    return tuple(addresses.get(number, seat) for number, seat in enumerate(game.rules.seats))


def bots_of(game: Game, seats: Sequence[str] | None) -> "Bots | None":
    """Connect to the game's bots, if it has any."""
    if not (addresses := addresses_in(game, seats)):
        return None
    from glowsnake_frontend.bots.seats import Bots  # slow to import

    return Bots(game, addresses)


def stand_in_notices(game: Game) -> list[str]:
    """Notices that AIs replace the bots of a loaded game, since files store no addresses."""
    return [
        tr(
            "A save keeps no address, so an AI plays for the bot {name}.",
            name=printable(snake.name),
        )
        for snake in game.snakes
        if snake.alive and not snake.human and _NAME.fullmatch(snake.name)
    ]
