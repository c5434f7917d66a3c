"""The whole state of one game. The engine's functions work on it; mods see it through `Game`."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, ParamSpec, TypeVar

from glowsnake.content.kinds import Level
from glowsnake.content.ruleset import Ruleset
from glowsnake.engine.board import Board
from glowsnake.engine.chance import Chance
from glowsnake.engine.clock import Clock
from glowsnake.engine.guard import Guard
from glowsnake.engine.mod import Mod
from glowsnake.engine.snake import Snake
from glowsnake.grid import Cell, Direction

if TYPE_CHECKING:
    from glowsnake.engine.game import Game
    from glowsnake.loader.catalog import Catalog

P = ParamSpec("P")
Answer = TypeVar("Answer")
_PER_MOVE_HOOKS = ("snake_turns", "move_leads", "step_ended")
EventKind = Literal["eat", "score", "death", "burst", "text", "sound"]


class Death(NamedTuple):
    snake: Snake
    cause: str
    killer: Snake | None


class Event(NamedTuple):
    """Something for the scene to show. With no colour, it has its seat's."""

    serial: int
    at_ms: int
    kind: EventKind
    cells: tuple[Cell, ...]
    color: str | None
    text: str
    seat: int | None
    sound: str | None
    """A sound's id, or a cue."""


class World:
    game: Game

    def __init__(self, catalog: Catalog, rules: Ruleset, seed: int, *, strict: bool) -> None:
        self.catalog = catalog
        self.contents = catalog._contents
        self.hooks = catalog._hooks.callers
        self.strides = self.hooks.keys().isdisjoint(_PER_MOVE_HOOKS)
        """Whether a plain move needs to ask and tell the mods nothing but `snake_moved`."""
        self.guard = Guard(self, strict=strict)

        # What a snapshot holds.
        self.rules = rules
        self.overrides: dict[str, Any] = {}
        self.seed = seed
        self.random = Chance(seed)
        self.clock = Clock()
        self.board = Board(rules.size)
        self.snakes: list[Snake] = []
        self.mods: dict[str, Mod] = {}
        self.level: str | None = None
        self.round = 0
        self.round_ms = 0
        self.moves = 0
        self.last_meal = 0
        self.items_made = 0
        self.needs_food = False
        self.spawning = True
        self.ended: str | None = None
        self.winners: list[Snake] = []
        self.altered: set[str] = set()

        # What waits for the end of a phase, and so is empty between instants.
        self.doomed: list[Death] = []
        self.next_round: tuple[Level | None] | None = None
        self.ending: tuple[list[Snake], str] | None = None
        self.actions: list[tuple[Snake, str]] = []
        self.busy = False
        self.eating = False
        self.stirred = False  # a verb has been used

        # What has no effect on the game.
        self.events: deque[Event] = deque(maxlen=256)
        self.events_shown = 0
        self.commands: list[tuple[Any, ...]] = []
        self.ai_turns = bytearray()
        self.dictated: dict[tuple[int, int], Direction] | None = None
        """Turns by seat and move, which a replay gives in place of an AI that has changed."""
        self.checks: list[tuple[int, int, int]] = []
        self.origin: dict[str, Any] | None = None
        self.watcher: Callable[[str, dict[str, Any]], None] | None = None
        self.caches: dict[str, tuple[object, Any]] = {}

    def mod(self, mod_id: str) -> Mod:
        if mod_id not in self.mods:
            self.mods[mod_id] = Mod(self, mod_id)
        return self.mods[mod_id]

    @contextmanager
    def working(self) -> Iterator[None]:
        """Meanwhile a verb is part of the game's own course, and no timed command."""
        self.busy = True
        try:
            yield
        finally:
            self.busy = self.eating = False

    def in_play(self) -> list[Snake]:
        return [snake for snake in self.snakes if snake._lives]

    def rule(self, kind: str, full_id: str | None) -> Any:
        """A piece of Python content, unless its mod is silenced."""
        rule = self.contents.entries[kind].get(full_id or "")
        return None if rule is None or rule.run.mod in self.guard.silenced else rule

    def emit(self, hook: Callable[P, None], *_: P.args, **arguments: P.kwargs) -> None:
        """Tell the mods of an event. The hook's own signature types the arguments."""
        if self.watcher:
            self.watcher(hook.__name__, arguments)
        if caller := self.hooks.get(hook.__name__):
            caller(guard=self.guard, arguments=arguments)

    def ask(
        self, hook: Callable[P, Answer | None], *_: P.args, **arguments: P.kwargs
    ) -> Answer | None:
        caller = self.hooks.get(hook.__name__)
        return caller(guard=self.guard, arguments=arguments) if caller else None

    def cached(self, name: str, key: object, make: Callable[[], Answer]) -> Answer:
        """What `make` gave, for as long as the key stays the same."""
        if name not in self.caches or self.caches[name][0] != key:
            self.caches[name] = (key, make())
        value: Answer = self.caches[name][1]
        return value

    def show(
        self,
        kind: EventKind,
        cells: tuple[Cell, ...] = (),
        *,
        color: str | None = None,
        text: str = "",
        snake: Snake | None = None,
        sound: str | None = None,
    ) -> None:
        self.events_shown += 1
        seat = snake.seat if snake else None
        event = Event(self.events_shown, self.clock.now, kind, cells, color, text, seat, sound)
        self.events.append(event)
