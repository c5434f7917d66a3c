"""What pressing a button, a card or a menu's entry does."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any

from pydantic import Field

from glowsnake import limits


@dataclass(frozen=True, slots=True)
class Open:
    """Open a page."""

    page: str
    state: Mapping[str, Any] = field(default_factory=dict)
    """What its `player.state` starts as."""
    mod: str | None = None
    """A mod that is switched on for that page alone. The window asks before it runs new code."""


@dataclass(frozen=True, slots=True)
class Start:
    """Start a game. The choices that Play remembers stay as they are."""

    ruleset: str
    mod: str | None = None
    """A mod that is switched on for this game alone. The window asks before it runs new code."""
    seed: int | None = None
    rules: Mapping[str, Any] = field(default_factory=dict)
    seats: Sequence[str] | None = None
    shipped_only: bool = False
    """Play with none of the player's mods, config or profiles, so that it is the same for all."""
    state: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """By a mod's id, what its `player.state` starts as in that game. The game never sees it."""
    trial: bool = False
    """It leaves no score, replay or save. Escape, or its end, leads back to where it began."""
    catalog: Any = field(default=None, repr=False)
    """A `Catalog` in place of the player's, as from `with_folder`. Its games are all trials."""


@dataclass(frozen=True, slots=True)
class Run:
    """Run effects, written as in TOML: on the paused game if there is one, else on the profile."""

    effects: Any
    then: "Action | None" = None
    """What is done after them."""


@dataclass(frozen=True, slots=True)
class Copy:
    """Put a text on the clipboard, as it is. The window says that it has done so."""

    text: Annotated[str, Field(max_length=limits.COPIED_TEXT)]


@dataclass(frozen=True, slots=True)
class Back:
    """Close this page."""


@dataclass(frozen=True, slots=True)
class Restart:
    """Play the game that is paused or over again."""


@dataclass(frozen=True, slots=True)
class WatchReplay:
    """Show the replay of the game that is over."""


@dataclass(frozen=True, slots=True)
class StartScreen:
    """Leave for the start screen."""


@dataclass(frozen=True, slots=True)
class Call:
    """A mod's function or effects, once checked. Mods give the function or the `Run` itself."""

    mod: str
    what: Callable[..., Any] | Run
    catalog: Any = field(compare=False, repr=False)
    """The one that the mod was loaded in."""


Request = Open | Start | Copy | Back | Restart | WatchReplay | StartScreen
"""An action that only the frontend can carry out."""
Action = Request | Run | Call | Callable[..., Any]
"""A function may ask for `player`, `mod` and `value`, and may return another action."""
