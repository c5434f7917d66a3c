"""Who has a seat at the host's table: the host's own lineup, and then the guests."""

import itertools
import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Literal

from glowsnake import Game, GlowsnakeError, SceneSnake
from glowsnake.blocks import Look
from glowsnake_frontend.game_setup.looks import admitted, by_seat, dressed_scene
from glowsnake_frontend.game_setup.seats import MOST_SEATS
from glowsnake_frontend.game_setup.twist_rules import twists_in
from glowsnake_frontend.net import protocol
from glowsnake_frontend.net.host.broadcast import Feed
from glowsnake_frontend.net.host.lineup import Lineup
from glowsnake_frontend.net.link import Link
from glowsnake_frontend.net.protocol import Hello, Place

_DESCRIPTION_LETTERS = 2000
_TITLE_LETTERS = 400


@dataclass(eq=False)
class Member:
    """A guest, as the host knows them."""

    name: str
    asked_name: str
    headless: bool
    look: Look = field(default_factory=Look)
    token: bytes = field(default_factory=lambda: secrets.token_bytes(16))
    link: Link | None = None
    """The connection. None while the guest is disconnected and the game keeps their seat."""
    feed: Feed | None = None
    seat: int | None = None
    """Their seat in the game under way. None in the lobby, and for a guest who came late."""
    turns: int = 0
    places_sent: tuple[Place, ...] | None = None
    loaded: int = 0
    """How much of the game's first scene and assets they have received, in percent."""
    has_result: bool = False

    def connect(self, link: Link, hello: Hello) -> None:
        """Start afresh on a new connection, which has been sent nothing."""
        if self.link:
            self.link.close()
        self.link = link
        self.feed = Feed(link)
        self.headless = hello.headless
        self.places_sent = None
        self.turns = self.loaded = 0
        self.has_result = False


def _own_kind(snake: SceneSnake) -> Literal["local", "ai"]:
    return "local" if snake.human else "ai"


class Roster:
    """The host's and the guests' seats.

    It keeps the next game ready, with a seat for each guest.
    """

    def __init__(self, lineup: Lineup, most_guests: int | None) -> None:
        self.guests: list[Member] = []
        self.start_game: Callable[[Callable[[dict[str, Any]], Game]], Game] = lambda start: start(
            {}
        )
        """Starts each game: it calls its argument with the mods' profiles."""
        self._most_guests = MOST_SEATS if most_guests is None else most_guests
        self._own_looks: Sequence[Look] = ()
        self.arrange(lineup)

    @property
    def own_seats(self) -> int:
        """How many seats come before the guests'."""
        return len(self.lineup.seats)

    def arrange(self, lineup: Lineup) -> None:
        """Set up the next game. If that raises `GlowsnakeError`, the old one stays."""
        names = [member.name for member in self.guests]
        self.next_game = self.start_game(partial(lineup.new_game, names))
        self.lineup = lineup
        self._list_places()

    def seat_all(self) -> list[tuple[Member, GlowsnakeError]]:
        """Set up the next game. Returns the latest arrivals, if the board has no room for them."""
        left_out = []
        while True:
            try:
                self.arrange(self.lineup)
            except GlowsnakeError as error:
                if not self.guests:
                    raise
                left_out.append((self.guests.pop(), error))
            else:
                return left_out

    def wear(self, looks: Sequence[Look]) -> None:
        """Set the looks of the host's own players."""
        self._own_looks = looks
        self._list_places()

    def looks_in(self, game: Game) -> dict[int, Look]:
        """Everybody's look by seat, in the game that has started."""
        guests = {member.seat: member.look for member in self.guests if member.seat is not None}
        return by_seat(game, self._own_looks, self.own_seats) | guests

    def returning(self, hello: Hello) -> Member | None:
        """The member who sent this hello, if they have been connected before."""
        for member in self.guests:
            if secrets.compare_digest(member.token, hello.token):
                return member
        # A guest who restarted the program has no token, so match them by name.
        asked = protocol.plain_name(hello.name)
        return next((m for m in self.guests if m.link is None and m.asked_name == asked), None)

    def add(self, hello: Hello) -> Member | None:
        """Add a guest. Returns None if the game is full."""
        if len(self.guests) >= min(self._most_guests, MOST_SEATS - self.own_seats):
            return None
        asked = protocol.plain_name(hello.name)
        look = admitted(Look(hello.skin, hello.color), self.lineup.catalog)
        member = Member(self._free_name(asked), asked, hello.headless, look)
        self.guests.append(member)
        return member

    def lobby_message(self, member: Member) -> bytes:
        rules, fill = self.next_game.rules, self.next_game.fill
        names = [fill(rules.name), *(mod.name for mod in twists_in(self.next_game))]
        return protocol.pack(
            "lobby",
            title=" + ".join(names)[:_TITLE_LETTERS],
            description=fill(rules.description)[:_DESCRIPTION_LETTERS],
            places=[place.model_dump() for place in self.places],
            seat=self.own_seats + self.guests.index(member),
        )

    def _free_name(self, asked: str) -> str:
        taken = {*self.lineup.names, *(member.name for member in self.guests)}
        if asked and asked not in taken:
            return asked
        numbered = (f"{asked or 'Guest'} {n}" for n in itertools.count(2 if asked else 1))
        return next(name for name in numbered if name not in taken)

    def _list_places(self) -> None:
        game, own = self.next_game, self.own_seats
        guests = {seat: member.look for seat, member in enumerate(self.guests, own)}
        self.places = tuple(
            Place(
                name=snake.name,
                color=snake.color,
                kind="guest" if snake.seat >= own else _own_kind(snake),
            )
            for snake in dressed_scene(game, by_seat(game, self._own_looks, own) | guests).snakes
            if snake.ranked
        )
