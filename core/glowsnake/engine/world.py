"""The whole state of one game. The engine's functions work on it; mods see it through `Game`."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, ParamSpec, Protocol, TypeVar

from glowsnake.content.code import Callback, Spec
from glowsnake.content.contents import Contents
from glowsnake.content.effects import EffectCall
from glowsnake.content.fields import Color, Count
from glowsnake.content.kinds import Level
from glowsnake.content.ruleset import Ruleset
from glowsnake.engine.hooks import costs
from glowsnake.engine.hooks.guard import Budget, Guard
from glowsnake.engine.hooks.mod import Mod
from glowsnake.engine.hooks.proxies import ADDRESSED_HOOKS, ADDRESSEES
from glowsnake.engine.state.board import Board, Item
from glowsnake.engine.state.chance import Chance
from glowsnake.engine.state.clock import Clock
from glowsnake.engine.state.saved import Always, Number, Saved, SavedAs, Seed, Whole, Word
from glowsnake.engine.state.since import RULES_VERSION
from glowsnake.engine.state.snake import Snake
from glowsnake.grid import Cell, Direction

P = ParamSpec("P")
Answer = TypeVar("Answer")
_EVENTS_KEPT = 256
_PER_MOVE_HOOKS = ("snake_turns", "move_leads", "may_enter", "step_ended")
EventKind = Literal["eat", "score", "death", "burst", "text", "sound"]
Watcher = Callable[[str, dict[str, Any]], None]
Death = tuple[Snake, str, Snake | None]
"""A snake, the cause, and its killer."""
Pile = tuple[str, ...]
"""States to undo or redo to. See `saves/undo.py`."""


class Observing(Protocol):
    """What counts a game's events outside it, and so must follow its undoing."""

    def wrap_hooks(self) -> None:
        """The game has a new table of handlers."""

    def keep(self) -> None:
        """Play may come back to this moment."""

    def moved_on(self) -> None:
        """A move has begun from the moment last kept."""

    def jumped(self, moves: int) -> None:
        """So many moves have been redone, or undone if below 0."""


class Offer(NamedTuple):
    """One option of a choice."""

    id: Always[Word]
    name: Always[Word]
    description: Always[Word]
    color: Always[Color]
    icon: Saved[Word | None]
    effects: Saved[tuple[EffectCall, ...] | None]
    enabled: Saved[bool] = True
    """Whether it can be taken: its `if` holds."""
    condition: Saved[Word | None] = None


class Choice(NamedTuple):
    """A question that has been put to a seat, or a line of dialogue that it is to read."""

    seat: Always[Whole]
    title: Always[Word]
    """For a line, who speaks."""
    options: Always[list[Offer]]
    """For a line, Continue and Skip."""
    text: Saved[Word] = ""
    """The line. Empty for a question."""
    source: Saved[Item | None] = None
    event: Saved[dict[Word, bool | int | float | Word] | None] = None
    focus: Saved[dict[Word, bool | int | float | Word] | None] = None
    spot: Saved[tuple[Whole, Whole] | None] = None
    unasked: Saved[bool] = False
    """Set if it only holds the effects of `Game.after_choices`. No player ever sees it."""
    has_snake: Saved[bool] = True
    """False if those effects are for no snake."""


@dataclass(eq=False, repr=False, slots=True)
class World:
    contents: Contents
    rules: Ruleset
    seed: Annotated[Seed, SavedAs(always=True, forked=False)]
    strict: bool

    # The state of play. It is restored in this order, so a field may refer to those above it.
    random: Annotated[Chance, SavedAs(always=True, forked=False)] = field(init=False)
    level: Annotated[Word | None, SavedAs(kind="level")] = None
    round: Always[Count] = 0
    round_ms: Always[Whole] = 0
    moves: Always[Whole] = 0
    last_meal: Always[Whole] = 0
    items_made: Always[Whole] = 0
    needs_food: Always[bool] = False
    spawning: Always[bool] = True
    ended: Saved[Word | None] = None
    counters: Saved[dict[Word, Number]] = field(default_factory=dict)
    snakes: Annotated[list[Snake], SavedAs(form="inline")] = field(default_factory=list)
    winners: Always[list[Snake]] = field(default_factory=list)
    board: Annotated[Board, SavedAs(form="inline")] = field(init=False)
    clock: Annotated[Clock, SavedAs(form="inline")] = field(default_factory=Clock)
    choices: Saved[list[Choice]] = field(default_factory=list)
    ending: Saved[Word | None] = None
    """Why the game is about to end. Only a dialogue keeps that waiting past an instant."""
    will_win: Saved[list[Snake]] = field(default_factory=list)
    guard: Annotated[Guard, SavedAs(form="inline")] = field(init=False)
    budget: Saved[Budget] = field(default_factory=Budget)
    mods: Annotated[dict[str, Mod], SavedAs(form="inline")] = field(default_factory=dict)

    # Saved beside the state, and so not part of the digest.
    overrides: dict[str, Any] = field(default_factory=dict)
    altered: set[str] = field(default_factory=set)
    rules_version: int = RULES_VERSION
    """Lower only in an older replay, which must be played as it was recorded."""
    past: Pile = ()
    future: Pile = ()

    # Waiting for the end of a phase, and so empty between instants.
    doomed: list[Death] = field(default_factory=list)
    has_dying: bool = False
    next_round: tuple[Level | None] | None = None
    """The level of a round that has been asked for. In a tuple, since a round may have none."""
    actions: list[tuple[Snake, str, Cell | None]] = field(default_factory=list)
    event: dict[str, Any] = field(default_factory=dict)
    """The values of the event that the running effects react to."""
    focus: dict[str, Any] = field(default_factory=dict)
    spot: Cell | None = None
    """What the running effects are about, and where they act. See `Game.focus`."""
    busy: bool = False
    """Whether the engine is at work, in a step or in a verb."""
    eating: bool = False
    """True in the Eat phase, when growth shows at once."""
    verb_used: bool = False
    """Set by every verb, so that `fast_step` can tell whether a mod has changed anything."""

    # For the scene, the replay and tools. None of it affects play.
    events: list[tuple[Any, ...]] = field(default_factory=list)
    """The fields of the scene builder's `Event`. Most games that programs play are never drawn."""
    events_shown: int = 0
    commands: list[tuple[Any, ...]] = field(default_factory=list)
    rewound_ms: int = 0
    """How far undoing has left the clock behind the replay's, which only runs forward."""
    ai_turns: bytearray = field(default_factory=bytearray)
    recorded_turns: dict[tuple[int, int], Direction] | None = None
    """Turns by seat and move. A replay uses them in place of an AI that has changed."""
    levels_played: set[str] = field(default_factory=set)
    checks: list[tuple[int, int, int]] = field(default_factory=list)
    origin: dict[str, Any] | Callable[[], dict[str, Any]] | None = None
    """The snapshot that a replay starts from, or a function that makes it."""
    observers: tuple[Observing, ...] = ()
    """Each has wrapped `hooks`."""
    watcher: Watcher | None = None
    caches: dict[str, tuple[object, Any]] = field(default_factory=dict)

    hooks: dict[str, Callable[..., Any]] = field(init=False)
    walls_turn: Callback | None = field(init=False)
    turn_based: bool = field(init=False)
    """The ruleset's, where it is quicker to read."""
    allows_fast_step: bool = field(init=False)
    """Whether the only hook that mods hear on a plain move is `snake_moved`."""
    game: Any = field(init=False)
    """The public `Game`. The engine passes it to hooks, and never calls it."""
    adjust: Callable[..., None] = field(init=False)
    """The verb that runs when a mod assigns to `snake.score` or `snake.lives`."""

    def __post_init__(self) -> None:
        self.random = Chance(self.seed)
        self.board = Board(*self.rules.size)
        self.guard = Guard(self, strict=self.strict)
        self.connect()

    def connect(self) -> None:
        """Look up the handlers that apply under these rules."""
        self.hooks = self.contents.hooks.callers_in(self.rules, self.mods)
        walls = self.contents.entries["walls"].get(self.rules.walls or "")
        self.walls_turn = walls and walls.turn
        self.turn_based = self.rules.turn_based
        is_plain = self.hooks.keys().isdisjoint(_PER_MOVE_HOOKS)
        self.allows_fast_step = is_plain and not self.turn_based
        for observer in self.observers:
            observer.wrap_hooks()

    @property
    def played_ms(self) -> int:
        """The time in the replay."""
        return self.clock.now + self.rewound_ms

    def mod(self, mod_id: str) -> Mod:
        if mod_id not in self.mods:
            seed = f"{self.seed}/{self.contents.mods[mod_id].usual_id}"
            self.mods[mod_id] = Mod(mod_id, self.contents.settings[mod_id], seed, self.guard)
            if mod_id in self.contents.hooks.waiting_mods:
                self.connect()
        return self.mods[mod_id]

    @contextmanager
    def working(self) -> Iterator[None]:
        """Verbs that are called inside this block are not recorded in the replay.

        A step sets `busy` itself, since entering a block takes as long as a move.
        """
        self.busy = True
        try:
            yield
        finally:
            self.busy = self.eating = False

    @contextmanager
    def focusing(self, focus: dict[str, Any], spot: Cell | None) -> Iterator[None]:
        before = self.focus, self.spot
        self.focus, self.spot = focus, spot
        try:
            yield
        finally:
            self.focus, self.spot = before

    def in_play(self) -> list[Snake]:
        return [snake for snake in self.snakes if snake._lives]

    def ranked(self) -> list[Snake]:
        """The snakes that have a place in the result."""
        return [snake for snake in self.snakes if not (snake.follows or snake.left)]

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

    def emit_declared(self, spec: Spec, arguments: dict[str, Any]) -> Any:
        """Call a hook that a mod has declared. Only a question has an answer."""
        if not spec.question:
            self.guard.allow_change("game.emit")
            if self.watcher:
                self.watcher(spec.name, arguments)
        caller = self.hooks.get(spec.key)
        answer = caller(guard=self.guard, arguments=arguments) if caller else None
        return answer if spec.question else None

    def watch(self, watcher: Watcher | None) -> dict[str, float]:
        """Set the watcher, and start timing mods. Returns the seconds of each, kept up to date."""
        seconds = defaultdict[str, float](float)
        guard = self.guard
        if watcher is None:
            self.watcher = guard.seconds = None
            return seconds

        def tell(name: str, arguments: dict[str, Any]) -> None:
            work = guard.work  # no mod pays for what the watcher looks at
            watcher(name, arguments)
            guard.work = work

        self.watcher, guard.seconds = tell, seconds
        return seconds

    def listed(self, count: int) -> None:
        """Count the work of a list that is handed out."""
        self.guard.work += costs.LOOK + costs.LISTED * count

    def drop_idle_timers(self) -> None:
        timers = self.clock.timers
        self.listed(len(timers))
        self.clock.keep([timer for timer in timers if timer.task.matters(self, timer.at_ms)])

    def cached(self, name: str, key: object, make: Callable[[], Answer]) -> Answer:
        """The result of `make`, which is called again only when the key changes."""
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
        """Note something for the next scenes to show."""
        self.events_shown += 1
        serial = self.events_shown
        seat = snake.seat if snake else None
        self.events.append((serial, self.clock.now, kind, cells, color, text, seat, sound))
        if len(self.events) > _EVENTS_KEPT:
            del self.events[0]


class Task:
    """What a timer does when it is due. Each kind is a dataclass whose fields are `Saved`."""

    kind: ClassVar[str]
    """Its name in a save."""

    def matters(self, world: World, at_ms: int) -> bool:
        """False once running it would do nothing."""
        return True

    def run(self, world: World) -> None:
        raise NotImplementedError


def emit_to(world: World, hook: Callable[..., None], mods: Mapping[str, dict[str, Any]]) -> None:
    """Tell only these mods of an event, each with its own arguments besides the game."""
    assert hook.__name__ in ADDRESSED_HOOKS
    caller = world.hooks.get(hook.__name__)
    if mods and caller:
        caller(guard=world.guard, arguments={"game": world.game, ADDRESSEES: mods})
